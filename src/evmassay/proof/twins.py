"""An attack's twins: the same story with a well-meaning user's calls in the attacker's place."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, groupby

from evmassay.plan.effort import AT_ONCE, QUICK
from evmassay.plan.examples import renamed
from evmassay.proof import policy
from evmassay.proof.case import Case, Run
from evmassay.proof.gates.involvement import involving_her
from evmassay.proof.gates.secrets import borrows_a_note
from evmassay.proof.losses import Loss
from evmassay.scenario import abi
from evmassay.scenario.abi import function_name
from evmassay.scenario.assets import TOKEN_PLUMBING, is_bare_transfer
from evmassay.scenario.expressions import (
    ZERO,
    Balance,
    Expr,
    Hash,
    Items,
    Noted,
    Now,
    Num,
    Ref,
    Sign,
    Stored,
    View,
)
from evmassay.scenario.model import Call, Callback, Door, Force, Reject, Step, Steps, Wait, actor_of, door_of
from evmassay.scenario.player import Unanswered
from evmassay.scenario.rewrite import (
    expressions,
    leaves,
    placed,
    pushes_a_price,
    reserve_of,
    rewrite,
    rewrite_call,
    walk,
)
from evmassay.scenario.stage import STRANGER, Stage

_COMPOUND = ("items", "text", "bytes", "encode", "sign")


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


def with_exit(case: Case, steps: Steps) -> Steps:
    """The steps, after which the attackers take what is theirs by the ordinary way out."""
    return (*steps, *case.claim(steps, case.attackers, AT_ONCE, 0, afresh=True).steps)


def then_leaving(case: Case, steps: Steps) -> Run:
    return case.run(with_exit(case, steps))


def ordinary_twins(case: Case, loss: Loss) -> Iterator[Steps]:
    """She makes the same payments at the same moments, asks for nothing twice, and leaves as anyone does.

    A user's own way out shows which other calls are ordinary. The owner's does not, so against him all are.
    """
    plain = case.varied(without_tricks(case, loss))
    single = plain.varied(once_each(plain))
    is_owners = loss.victim == case.scenario.deployer
    if is_owners and case.stakes and (whole := _in_one_go(single)):
        yield whole
        return
    if is_owners:
        yield with_exit(case, single.scenario.steps)
        yield from filter(None, [_spread(plain)])
        return
    usual = _as_users_do(single)
    if whole := _in_one_go(case.varied(usual)):
        yield whole
        return
    yield with_exit(case, usual)
    if usual != single.scenario.steps:  # A call that was left out may have been only another way to leave.
        yield _with_whole_exit(case, usual)
    # The same call again may have been only another part of her exit.
    if single.scenario.steps != plain.scenario.steps and (whole := _in_one_go(plain)):
        yield whole


def _with_whole_exit(case: Case, steps: Steps) -> Steps:
    """She gets all that she can from the functions that users call, with one call of each."""
    # With no user in the story, her own calls show how one leaves.
    usual = _usual_doors(case) or set(map(door_of, case.scenario.attack))
    leaving = case.claim(steps, case.attackers, replace(QUICK, is_greedy=True), 0, afresh=True).steps
    first = (*steps, *_one_of_each(leaving, usual))
    # Where the way out takes a part and then the rest, its last call alone may take it all.
    last = (*steps, *_one_of_each(leaving[::-1], usual)[::-1])
    if last == first or (run := case.run(last)).failure:
        return first
    other = case.run(first)
    more = [case.gain(run, at) - case.gain(other, at) for at in range(len(case.assets))]
    return last if min(more) >= 0 < max(more) else first


def _one_of_each(steps: Steps, doors: set[Door | None]) -> Steps:
    kept, seen = list[Step](), set[object]()
    for step in steps:
        use = actor_of(step), door_of(step)
        kept += [step] * (isinstance(step, Wait) or (use[1] in doors and use not in seen))
        seen.add(use)
    return tuple(kept)


def _usual_doors(case: Case) -> set[Door | None]:
    told = (*case.scenario.steps, *case.scenario.way_out)
    return {door_of(step) for step in told if actor_of(step) in case.honest[:-1]}


def repeats_pay(case: Case, loss: Loss) -> bool:
    """Whether the victim loses much more when the attacker asks again at once than when she asks once."""
    once = once_each(case)
    if once == case.scenario.steps:
        return False
    gain = case.gain(case.attacked, loss.asset)
    for run in (then_leaving(case, once), *(case.run(each) for each in [_spread(case)] if each)):
        is_as_much = case.gain(run, loss.asset) >= policy.AS_MUCH * gain
        if is_as_much if gain > 0 else loss.shown_in(case, run, policy.AS_MUCH):
            return False
    return True


def _as_users_do(case: Case) -> Steps:
    """Without her calls of functions that no user calls, and with her in her accomplices' place."""
    scenario, run = case.scenario, case.attacked
    usual = _usual_doors(case)
    paying = [run.steps[at] for at in case.stakes]

    def all_can_pay(steps: list[Step]) -> bool:
        stage = case.at(())
        return all(stage.do(s).ok or (scenario.is_attack(s) and s not in paying) for s in steps)

    kept = list(run.steps)
    for at, step in reversed(list(enumerate(run.steps))):
        if not (isinstance(step, Call) and scenario.is_attack(step)):
            continue
        is_ordinary = step in paying or door_of(step) in usual
        own = renamed(step, case.attackers, step.actor)
        paying += [own] * (step in paying)
        changed = [
            *kept[:at],
            *[own] * (is_ordinary and step.function not in TOKEN_PLUMBING),
            *kept[at + 1 :],
        ]
        if changed != kept and all_can_pay(changed):
            kept = changed
    return tuple(kept)


def _in_one_go(case: Case) -> Steps:
    """Where she leaves in parts, she leaves once instead. Empty unless that gets her back what she paid."""
    run, scenario = case.attacked, case.scenario
    paying = case.stakes
    if not paying:
        return ()
    last = max(at for at in paying if door_of(run.steps[at]) == door_of(run.steps[paying[0]]))
    rest = run.steps[last + 1 :]
    turns = [
        [
            (step.actor, door_of(step))
            for step in turn
            if isinstance(step, Call) and scenario.is_attack(step)
            for _ in range(min(step.times, 2))
        ]
        for _, turn in groupby(rest, lambda step: isinstance(step, Wait))
    ]
    # To come back after a wait is ordinary.
    each_once = [use for turn in turns for use in set(turn)]
    if len(each_once) == sum(map(len, turns)) or len(each_once) > len(set(each_once)):
        return ()
    first = next(at for at in range(last + 1, len(run.steps)) if scenario.is_attack(run.steps[at]))
    if any(actor_of(step) in case.honest for step in run.steps[first:]):
        return ()
    if _repays(case, told := _with_whole_exit(case, run.steps[:first])):
        return told
    # A way out through a queue may be too long to find afresh. Her last request may ask for it all.
    leaving = run.steps[first:]
    told = (*run.steps[:first], *_one_of_each(leaving[::-1], set(map(door_of, leaving)))[::-1])
    return told if _repays(case, told) else ()


def _repays(case: Case, steps: Steps) -> bool:
    left = case.run(steps)
    return all(case.gain(left, at) >= -policy.SLACK * case.outlay(left, at) for at in range(len(case.assets)))


def _spread(case: Case) -> Steps:
    """Her last repeated call is spread over the wait before it, as by one who collects often."""
    steps = case.scenario.steps
    pause = max(
        (at for at, step in enumerate(steps[: case.last_attack]) if isinstance(step, Wait)), default=None
    )
    if pause is None or not isinstance(wait := steps[pause], Wait):
        return ()
    later = [step for step in steps[pause:] if isinstance(step, Call) and case.scenario.is_attack(step)]
    counts = {call: min(later.count(call) * call.times, policy.MOST_UNROLLED) for call in later}
    call = max(counts, key=counts.__getitem__, default=None)
    if call is None or counts[call] == 1:
        return ()
    part = Wait(max(wait.seconds // counts[call], 1), max(wait.blocks // counts[call], 1))
    rest = (step for step in steps[pause + 1 :] if step != call)
    return (*steps[:pause], *(part, replace(call, times=1)) * counts[call], *rest)


def once_each(case: Case) -> Steps:
    """The story in which the attacker asks for nothing twice between one payment or wait and the next."""

    def deduplicated(expr: Expr) -> Expr:
        if not isinstance(expr, Items) or len({item.kind for item in expr.items}) > 1:
            return expr
        return Items(
            tuple({stage.maybe(i) if i.kind not in _COMPOUND else i: i for i in expr.items}.values())
        )

    stage, run = case.at(()), case.attacked
    kept: list[Step] = []
    seen: set[object] = set()
    for step, flow in zip(run.steps, run.flows, strict=True):
        if isinstance(step, Wait) or min(flow) < 0:
            seen.clear()
        elif isinstance(step, Call) and case.scenario.is_attack(step):
            single = rewrite(step, deduplicated)
            step = (
                single
                if isinstance(single, Call) and "[]" in step.function and "((" not in step.function
                else step
            )
            step = replace(step, times=1)
            transaction = _transaction(stage, step)
            if transaction in seen:
                continue
            seen.add(transaction)
        kept.append(step)
        stage.do(step)
    return tuple(kept)


def _transaction(stage: Stage, call: Call) -> object:
    """A signature has two forms, so calls that differ only in theirs ask for the same."""

    def unsigned(given: Expr) -> Expr:
        is_part = any(isinstance(e, Noted | Sign) and e.part in ("v", "r", "s") for e in walk(given))
        return ZERO if is_part and given.kind not in _COMPOUND else given

    try:
        return stage.transaction(replace(call, arguments=tuple(map(unsigned, call.arguments))))
    except Unanswered:
        return call
