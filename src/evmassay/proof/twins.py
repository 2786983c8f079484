"""An attack's twins: the same story with a well-meaning user's calls in the attacker's place."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from evmassay.plan.effort import AT_ONCE, QUICK
from evmassay.plan.examples import renamed
from evmassay.proof import policy
from evmassay.proof.case import Case, Run
from evmassay.proof.losses import Loss
from evmassay.proof.tricks import without_tricks
from evmassay.scenario.assets import TOKEN_PLUMBING
from evmassay.scenario.expressions import (
    ZERO,
    Expr,
    Items,
    Noted,
    Sign,
)
from evmassay.scenario.model import Call, Door, Step, Steps, Wait, actor_of, door_of
from evmassay.scenario.player import Unanswered
from evmassay.scenario.rewrite import (
    rewrite,
    walk,
)
from evmassay.scenario.stage import Stage

_COMPOUND = ("items", "text", "bytes", "encode", "sign")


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
