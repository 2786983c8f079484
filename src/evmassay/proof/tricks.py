"""The steps of an attack that no well-meaning user takes, and the same story without them."""

from dataclasses import replace
from itertools import combinations

from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates.involvement import involving_her
from evmassay.proof.gates.secrets import borrows_a_note
from evmassay.proof.losses import Loss
from evmassay.scenario import abi
from evmassay.scenario.abi import function_name
from evmassay.scenario.assets import is_bare_transfer
from evmassay.scenario.expressions import (
    Balance,
    Expr,
    Hash,
    Now,
    Num,
    Ref,
    Stored,
    View,
)
from evmassay.scenario.model import Call, Callback, Force, Reject, Step, Steps
from evmassay.scenario.rewrite import (
    expressions,
    leaves,
    placed,
    pushes_a_price,
    reserve_of,
    rewrite_call,
    walk,
)
from evmassay.scenario.stage import STRANGER, Stage


def without_tricks(case: Case, loss: Loss) -> Steps:
    """The story without callbacks, others' signatures, and what the attacker gives away uncredited."""
    steps = case.scenario.steps
    return tuple(step for at, step in enumerate(steps) if not is_trick(case, loss, at))


def is_trick(case: Case, loss: Loss, at: int) -> bool:
    step = case.scenario.steps[at]
    is_anothers = borrows_a_note(case.scenario, step) and not involving_her(case.scenario)
    is_technical = isinstance(step, Callback | Reject) or is_anothers or _is_a_round_trip(case, step)
    return is_technical or is_donation(case, loss, at) or _trades_it_for_itself(case, at)


def _trades_it_for_itself(case: Case, at: int) -> bool:
    """Whether she names one asset twice, in a call that trades two when the second is another."""
    call, flow = case.scenario.steps[at], case.attacked.flows[at]
    if not (isinstance(call, Call) and case.scenario.is_attack(call) and sum(map(bool, flow)) == 1):
        return False
    stage, paid = case.at(case.scenario.steps[:at]), flow.index(next(filter(None, flow)))
    given = [
        (p, kind, stage.maybe(e))
        for p, kind, e in leaves(abi.input_types(call.function), call.arguments)
        if abi.is_word(kind)
    ]
    for (_, *first), (place, kind, value) in combinations(given, 2):
        tokens: list[Expr] = [Ref(asset.name) for asset in case.assets[1:]]
        others = tokens if kind == "address" else map(Num, range(len(tokens)))
        is_a_choice = kind == "address" or (value or 0) < len(tokens)
        for other in others if first == [kind, value] and is_a_choice else ():
            traded = stage.flow((replace(call, arguments=placed(call.arguments, place, other)),), call.actor)
            if traded[paid] < 0 < max(traded):
                return True
    return False


def _is_a_round_trip(case: Case, step: Step) -> bool:
    """Whether the step moves an outside pool's price, which she moves back within her one turn."""
    scenario = case.scenario
    if not (pushes_a_price(scenario, step) and scenario.is_one_turn and isinstance(step, Call)):
        return False
    before, after = (
        [case.at(steps).maybe(reserve_of(step, side)) or 0 for side in (0, 1)]
        for steps in (case.control_steps, scenario.steps)
    )
    return all(abs(new - old) <= policy.SLACK * old for old, new in zip(before, after, strict=True))


def is_donation(case: Case, loss: Loss, at: int) -> bool:
    steps, contracts = case.scenario.steps, case.stage.contracts
    step = steps[at]
    if isinstance(step, Force):
        return case.scenario.is_attack(step)
    if not (isinstance(step, Call) and case.scenario.is_attack(step) and is_bare_transfer(step, contracts)):
        return False
    if not function_name(step.function):
        return min(case.attacked.flows[at]) < 0 and _is_uncredited(case, loss, at, step)
    following = next((n for n in range(at, len(steps)) if not is_bare_transfer(steps[n], contracts)), None)
    credited = following is not None and case.scenario.is_attack(steps[following])
    return not (credited and following is not None and max(case.attacked.flows[following]) > 0)


def _is_uncredited(case: Case, loss: Loss, at: int, step: Call) -> bool:
    """`receive` may be a way in. It is not if forcing the ether in, or a stranger's gift, does as well."""
    steps, payer = case.scenario.steps, case.attackers[0]
    forced = case.run((*steps[:at], Force(payer, step.target, step.value), *steps[at + 1 :]))
    sent = Num(-case.attacked.flows[at][0])
    handed = (Force(payer, STRANGER, sent), replace(step, actor=STRANGER, value=sent))
    by_stranger = case.run((*steps[:at], *handed, *steps[at + 1 :]))
    gain = case.gain(case.attacked, loss.asset)
    return loss.recurs_in(case, forced, share=policy.SAME) or (
        gain > 0 and case.gain(by_stranger, loss.asset) >= policy.SAME * gain
    )


def unrolled(case: Case) -> list[Steps]:
    """The story with the calls of each callback made openly, after a step that could have set them off.

    A plain call is no trick just because a callback makes it. Calls that fail there are left out.
    """
    steps = case.scenario.steps
    last = max((at for at, step in enumerate(steps) if isinstance(step, Callback)), default=len(steps))
    return list(dict.fromkeys(_unrolled(case, after) for after in range(last, len(steps))))


def _unrolled(case: Case, after: int) -> Steps:
    stage, steps = case.at(()), case.scenario.steps
    callbacks: list[tuple[Callback, dict[Expr, int | None]]] = []
    told: list[Step] = []
    for at, step in enumerate(steps):
        if isinstance(step, Callback):
            read = (e for e in expressions(step) if isinstance(e, View | Balance | Stored))
            callbacks.append((step, {e: stage.maybe(e) for e in read}))
        else:
            stage.do(step)
            told.append(step)
        for callback, readings in callbacks if at == after else ():
            for _ in range(min(callback.times, policy.MOST_UNROLLED)):
                calls = (_as_read(stage, call, readings) for call in callback.calls)
                made = [call for call in calls if stage.do(call).ok]
                told += made
                if not made:
                    break
    return tuple(told)


def _as_read(stage: Stage, call: Call, readings: dict[Expr, int | None]) -> Call:
    """A callback's arguments are fixed when it is set, so a reading that has moved since is written out."""

    def fixed(expr: Expr) -> Expr:
        then = readings.get(expr)
        return expr if then is None or then == stage.maybe(expr) else Num(then)

    return rewrite_call(call, fixed)


def needs_foreknowledge(case: Case, loss: Loss) -> bool:
    """Whether she works a number out by hashing what the chain shows, and gains nothing with the next one."""
    steps, flows = case.scenario.steps, case.attacked.flows
    for at, call in enumerate(steps):
        if not (isinstance(call, Call) and case.scenario.is_attack(call)):
            continue
        for place, abi_type, given in leaves(abi.input_types(call.function), call.arguments):
            hashed = (inner for e in walk(given) if isinstance(e, Hash) for inner in walk(e))
            if (abi.is_uint(abi_type) or abi_type == "bool") and any(
                isinstance(e, View | Now | Stored) for e in hashed
            ):
                other = Num((case.at(steps[:at]).maybe(given) or 0) ^ 1)
                run = case.with_step(
                    at, replace(call, arguments=placed(call.arguments, place, other))
                ).attacked
                only_unpaid = run.failure is None or max(flows[run.steps.index(run.failure[0])]) > 0
                if only_unpaid and not loss.shown_in(case, run, policy.TRACE):
                    return True
    return False
