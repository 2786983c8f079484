"""The careful victim: she uses her own ids, sets her limits tight, looks at prices and acts in time."""

from dataclasses import replace
from itertools import product, takewhile

from evmassay.plan.entries import Newcomer, usual_amount
from evmassay.plan.leaving import QUICK, find_way_out
from evmassay.plan.timing import reads_block_number, waits
from evmassay.proof.case import Case
from evmassay.proof.gates.conduct import copies_at
from evmassay.proof.gates.ordinary import is_repeated
from evmassay.proof.losses import Loss, could_have, is_anyones, needs_stake, still_owed
from evmassay.proof.tricks import is_donation
from evmassay.proof.verdict import Harm, Refusal
from evmassay.scenario import abi
from evmassay.scenario.assets import TRANSFER
from evmassay.scenario.expressions import Expr, Num, Ref
from evmassay.scenario.model import Call, Force, Steps, Wait, actor_of, times_of
from evmassay.scenario.player import signed
from evmassay.scenario.rewrite import Place, leaves, placed, rewrite_expr
from evmassay.scenario.stage import Stage

_GATE = "careful victim"
_LARGEST_ID = 10**9


def victim(case: Case, loss: Loss) -> Refusal | None:
    reason = (
        stale_id(case, loss)
        or loose_limits(case, loss)
        or _blind_trade(case, loss)
        or _sale_for_nothing(case, loss)
        or _idleness(case, loss)
    )
    return Refusal(_GATE, reason) if reason else None


def too_slow(case: Case, harm: Harm) -> Refusal | None:
    """All that an attacker does while an honest call is pending must fit into one block."""
    start = copies_at(case.scenario)
    if start is None:
        return None
    turn = takewhile(case.scenario.is_attack, case.scenario.steps[start:])
    is_single = sum(times_of(step) for step in turn) == 1
    if is_single or (not reads_block_number(case.stage) and case.shown_frozen(harm.gauges, start)):
        return None
    return Refusal(_GATE, "the attacker may need more than one block, and a pending call does not wait")


def _entries_after_attacker(case: Case) -> list[int]:
    run = case.attacked
    return [
        at
        for at in range(case.first_attack, len(run.steps))
        if isinstance(run.steps[at], Call) and not case.scenario.is_attack(run.steps[at])
    ]


def stale_id(case: Case, loss: Loss) -> str | None:
    """An id that was written down beforehand may mean the attacker's entry once she has gone first."""
    steps = case.scenario.steps
    entries = sum(times_of(step) for step in case.scenario.attack)
    for at in _entries_after_attacker(case):
        call, stage = steps[at], case.at(steps[:at])
        assert isinstance(call, Call)
        given = leaves(abi.input_types(call.function), call.arguments)
        numbers = [(place, expr, stage.maybe(expr) or 0) for place, kind, expr in given if abi.is_uint(kind)]
        stage = case.at(tuple(step for step in steps[:at] if not case.scenario.is_attack(step)))
        fixed = [(place, expr, value) for place, expr, value in numbers if stage.maybe(expr) == value]
        for (place, stale, value), shift in product(fixed, {*range(1, min(entries, 8)), entries}):
            if value < _LARGEST_ID:
                moved = replace(call, arguments=placed(call.arguments, place, Num(value + shift)))
                later, way_out = steps[at + 1 :], case.scenario.way_out
                corrected = (_renumbered(part, call.actor, stale, value + shift) for part in (later, way_out))
                for rest, leaving in dict.fromkeys([(later, way_out), (*corrected,)]):
                    run = case.run((*steps[:at], moved, *rest), leaving)
                    if run.failure is None and not loss.shown_in(case, run):
                        return "the victim uses a fixed id that the attacker's own entry has taken"
    return None


def _renumbered(steps: Steps, actor: str, old: Expr, new: int) -> Steps:
    def change(step: Call) -> Call:
        arguments = (rewrite_expr(each, lambda e: Num(new) if e == old else e) for each in step.arguments)
        return replace(step, arguments=tuple(arguments))

    return tuple(change(step) if isinstance(step, Call) and step.actor == actor else step for step in steps)


def loose_limits(case: Case, loss: Loss) -> str | None:
    steps = list(case.scenario.steps)
    for at in _entries_after_attacker(case):
        step = steps[at]
        if isinstance(step, Call):
            honest_past = tuple(s for s in steps[:at] if not case.scenario.is_attack(s))
            steps[at] = _tightened(case, honest_past, step)
    tight = tuple(steps)
    if tight != case.scenario.steps and not loss.shown_in(case, case.run(tight)):
        return "the victim's call has a limit that protects her when it is set tight"
    return None


def has_a_limit(case: Case, past: Steps, call: Call) -> bool:
    return _tightened(case, past, call) != call


def _tightened(case: Case, past: Steps, call: Call) -> Call:
    """The call with each limit one percent from where it would fail in the control."""
    stage = case.at(past)

    def effect(place: Place, value: int) -> object:
        with stage.trial():
            trial = replace(call, arguments=placed(call.arguments, place, Num(value)))
            return stage.do(trial).ok and stage.holdings(call.actor)

    for place, abi_type, argument in leaves(abi.input_types(call.function), call.arguments):
        given = stage.maybe(argument) if "int" in abi_type else None
        if given is None:
            continue
        largest = 2 ** (int(abi_type.partition("int")[2]) - abi_type.startswith("int")) - 1
        given = given if abi.is_uint(abi_type) else signed(given)
        usual = effect(place, given)
        for failing in (largest, 0 if abi.is_uint(abi_type) else -largest):
            working = given
            if effect(place, failing):
                continue
            while abs(failing - working) > max(min(abs(working), abs(failing)) // 1_000, 1):
                middle = (working + failing) // 2
                working, failing = (middle, failing) if effect(place, middle) == usual else (working, middle)
            # An amount or an id changes what the call does. A limit changes nothing until it bites.
            if working != given and not effect(place, failing):
                slack = abs(working) // 100 * (-1 if working > given else 1)
                call = replace(call, arguments=placed(call.arguments, place, Num(working + slack)))
                break
    return call


def _blind_trade(case: Case, loss: Loss) -> str | None:
    """A user who trades at a pool's price looks at the price. Only a deposit may be made blind."""
    run, control = case.attacked, case.control
    later = _entries_after_attacker(case)
    if not later or not needs_stake(case, loss.asset):
        return None
    paid = {asset for at in later for asset, flow in enumerate(run.flows[at]) if flow < 0}
    got = {asset for flows in control.flows for asset, flow in enumerate(flows) if flow > 0}
    if len(paid) > 1 or any(case.assets[asset].name not in case.stage.audited for asset in got):
        return "the victim trades one asset against another without looking at the price"
    donates = any(is_donation(case, loss, at) for at in range(len(run.steps)))
    if donates and sum(min(run.flows[at]) < 0 for at in later) > 1:
        return "it pays only if several users in a row deposit at a price that is plainly wrong"
    return None


def _sale_for_nothing(case: Case, loss: Loss) -> str | None:
    """A call that would pay her if the contract had a stock of another asset is a sale into an empty pool."""
    control = case.control
    for at, (step, flow) in enumerate(zip(control.steps, control.flows, strict=True)):
        is_unpaid = actor_of(step) == loss.victim and flow[loss.asset] < 0 and max(flow) <= 0
        if is_unpaid and isinstance(step, Call) and is_anyones(case, loss):
            stage = case.at(control.steps[:at])
            if any(_buys(stage, step, asset) for asset, paid in enumerate(flow) if not paid):
                return "the victim sells for nothing into an empty pool"
    return None


def _buys(stage: Stage, call: Call, asset: int) -> bool:
    """Whether it pays this asset once some has been sent in and, if need be, taken onto the books."""
    kind, actor = stage.assets[asset], call.actor
    stock = Num(usual_amount(kind, stage.holdings(actor)[asset]))
    by_token = Call(actor, kind.name, TRANSFER, (Ref(call.target), stock))
    with stage.trial():
        if not stage.do(by_token if asset else Force(actor, call.target, stock)).ok:
            return False
        for booking in ((), *(use.calls for use in Newcomer(stage, actor, label="stock").uses())):
            with stage.trial():
                if stage.succeeds(booking) and stage.flow((call,), actor)[asset] > 0:
                    return True
    return False


def _idleness(case: Case, loss: Loss) -> str | None:
    """An attack that needs time to pass must not rest on the victim letting it pass."""
    scenario, run = case.scenario, case.attacked
    steps = scenario.steps
    last_attack = max(at for at, step in enumerate(steps) if scenario.is_attack(step))
    pauses = [at for at, step in enumerate(steps[:last_attack]) if isinstance(step, Wait)]
    if not pauses or loss.recurs_in(
        case, case.run(tuple(s for at, s in enumerate(steps) if at not in pauses))
    ):
        return None
    cut = pauses[-1] + 1
    # Her own call is what the attack waits for, whenever she sends it.
    if (copies_at(scenario) or 0) >= cut:
        return None
    staked = needs_stake(case, loss.asset)
    announced = any(
        isinstance(step, Call) and scenario.is_attack(step) and min(flow) >= 0
        for step, flow in zip(steps[:cut], run.flows, strict=False)
    )
    if staked and loss.victim != scenario.deployer and _works_on_a_newcomer(case, loss, cut):
        return None
    if announced:
        return "the attacker shows her hand and then waits, and the honest parties had that time to answer"
    # An owner leaves a reserve lying so that it can be earned, but only once.
    if loss.victim == scenario.deployer and is_repeated(case, loss):
        return None
    if (staked and still_owed(case, loss)) or _opens_to_both_at_once(case, loss, pauses[-1]):
        return None
    return "the victim loses only by idling: she could have acted before the attacker's moment came"


def _works_on_a_newcomer(case: Case, loss: Loss, cut: int) -> bool:
    steps = case.scenario.steps
    early = [step for step in steps[:cut] if actor_of(step) in case.honest]
    rest = [step for step in steps[:cut] if actor_of(step) not in case.honest]
    run = case.run((*rest, *early, *steps[cut:]))
    return bool(early) and loss.recurs_in(case, run)


def _opens_to_both_at_once(case: Case, loss: Loss, pause: int) -> bool:
    """Whether the attack starts to work at the very moment at which the victim can first leave."""
    steps = case.scenario.steps
    before, wait = steps[:pause], steps[pause]
    assert isinstance(wait, Wait)
    if loss.due - could_have(case, steps[: pause + 1], loss.victim, loss.asset) > loss.short / 2:
        return False
    stage = case.at(before)
    sooner = [each for each in waits(stage) if each.seconds < 0.9 * wait.seconds]
    find_way_out(stage, before, replace(QUICK, longest_wait=0.9 * wait.seconds), prefix="early")
    if (
        loss.due - (stage.holdings(loss.victim)[loss.asset] - stage.start[loss.victim][loss.asset])
        < loss.short / 2
    ):
        return False
    earlier = (case.run((*before, each, *steps[pause + 1 :])) for each in (*sooner, Wait(wait.seconds // 2)))
    return not any(loss.recurs_in(case, run, share=0.01) for run in earlier)
