"""Which of an attack's plain calls are at fault, told by leaving them out and by cutting the attack short."""

from collections.abc import Iterable, Set
from dataclasses import replace

from evmassay.proof.case import Case
from evmassay.proof.policy import MOST
from evmassay.proof.twins import once_each, with_exit
from evmassay.proof.verdict import Harm
from evmassay.scenario.assets import APPROVE, APPROVE_ALL
from evmassay.scenario.expressions import Items, Noted, Ref, Sign
from evmassay.scenario.model import Call, Callback, Deploy, Door, Steps, door_of
from evmassay.scenario.rewrite import expressions, recast, rewrite
from evmassay.scenario.scratch import is_playable
from evmassay.scenario.stage import STRANGER


def at_fault(case: Case, harm: Harm, ordinary: Set[Door]) -> list[Call]:
    """The call at fault, and then a call of another function without which there would be no bug.

    The turning point is the call after which an ordinary exit already does the harm. An unusual call that
    the harm needs comes before it, since the turning point may only cash in on that.
    """
    needed = [(at, call) for at, call in _calls(case) if not _without(case, call).shows(harm)]
    needed = [(at, call) for at, call in needed or _calls(case) if not call.in_control] or _calls(case)
    turning = next(
        (each for each in needed if _has_turned(case, harm, each[0])), needed[-1] if needed else None
    )
    if turning is None:
        return []
    earlier = [(at, call) for at, call in needed if at <= turning[0] and door_of(call) != door_of(turning[1])]
    odd = [call for at, call in earlier if door_of(call) not in ordinary and at not in case.stakes]
    if door_of(turning[1]) in ordinary and odd:
        return [odd[-1], turning[1]]
    # The ordinary exit may itself have stumbled on the bug.
    later = [call for at, call in needed if at > turning[0] and door_of(call) not in ordinary]
    if not (later or any(case.attacked.flows[turning[0]])):
        later = [call for at, call in needed if at > turning[0] and not any(case.attacked.flows[at])]
    if door_of(turning[1]) in ordinary and later:
        return later[:2]
    if seizing := [call for call in odd if _installs_her(case, call) and _is_open(case, call)]:
        return [seizing[0], turning[1]]
    return [turning[1], *(odd or [call for _, call in earlier if door_of(call) not in ordinary])[-1:]]


def with_repeats(case: Case, harm: Harm) -> list[Call]:
    """Her calls that must have an item twice in a list."""
    return [call for at, call in _calls(case) if _needs_its_repeats(case, harm, at)]


def _needs_its_repeats(case: Case, harm: Harm, at: int) -> bool:
    """Whether the harm goes when each of the call's lists has each item once."""
    call = case.scenario.steps[at]
    single = rewrite(call, lambda e: Items(tuple(dict.fromkeys(e.items))) if isinstance(e, Items) else e)
    if not isinstance(call, Call) or single == call or "[]" not in call.function:
        return False
    other = case.with_step(at, single)
    # A later call may fail for want of an entry that a repeat has made.
    works = is_playable(other.scenario) and other.at(()).succeeds(other.scenario.steps[: at + 1])
    return works and not other.shows(harm)


def _calls(case: Case) -> list[tuple[int, Call]]:
    return [
        (at, call)
        for at, step in enumerate(case.scenario.steps)
        if case.scenario.is_attack(step)
        for call in (step.calls if isinstance(step, Callback) else (step,))
        if isinstance(call, Call)
        and call.target in case.stage.audited
        and call.function not in (APPROVE, APPROVE_ALL)
    ]


def _without(case: Case, call: Call) -> Case:
    """Without any call of that function by the attackers, since a repeat may stand in for the first."""
    steps: Steps = ()
    for step in case.scenario.steps:
        if isinstance(step, Callback):
            steps += (
                replace(step, calls=tuple(each for each in step.calls if door_of(each) != door_of(call))),
            )
        elif not (case.scenario.is_attack(step) and door_of(step) == door_of(call)):
            steps += (step,)
    return case.varied(steps)


def _has_turned(case: Case, harm: Harm, at: int) -> bool:
    scenario = case.scenario
    cut = tuple(step for n, step in enumerate(scenario.steps) if n <= at or scenario.is_in_control(step))
    if harm.kind != "theft":
        return case.varied(cut).shows(harm)
    asset = next(n for n, each in enumerate(case.assets) if each.name == harm.unit)
    # After a plain payment, any further call of her exit may be where the fault is.
    gain = case.gain(case.run(with_exit(case, cut)[: len(cut) + 1 if at in case.stakes else None]), asset)
    is_first = at == case.first_attack and at in case.stakes
    return gain >= MOST * case.gain(case.attacked, asset) or (
        not is_first and gain > 0 and case.varied(cut).shows(harm)
    )


def _is_open(case: Case, call: Call) -> bool:
    """Whether a stranger with nothing could make it before the attack."""
    at = next((n for n, each in _calls(case) if each == call), 0)
    past = (s for s in case.scenario.steps[:at] if case.scenario.is_in_control(s) or isinstance(s, Deploy))
    return case.at(tuple(past)).succeeds(recast((call,), call.actor, STRANGER))


def _installs_her(case: Case, call: Call) -> bool:
    """Whether it moves nothing, and names her or code of hers."""
    hers = {*case.attackers, *(step.name for step in case.scenario.attack if isinstance(step, Deploy))}
    flows = (
        flow for step, flow in zip(case.attacked.steps, case.attacked.flows, strict=True) if step == call
    )
    return not any(map(any, flows)) and any(Ref(name) in call.arguments for name in hers)


def admitted(case: Case, calls: Iterable[Call]) -> Call | None:
    """A call by which she appoints herself, and that is open to her only because she has paid in."""
    steps = case.scenario.steps
    for call in (
        call for call in calls if call in steps and _installs_her(case, call) and not _is_open(case, call)
    ):
        paid = (
            s
            for at, s in enumerate(steps[: steps.index(call)])
            if at in case.stakes or not case.scenario.is_attack(s)
        )
        if Ref(call.actor) in call.arguments and case.at(tuple(paid)).succeeds((call,)):
            return call
    return None


def plain_class(case: Case, harm: Harm, call: Call) -> str:
    """For a call whose arguments give nothing away."""
    single = once_each(case)
    if single != case.scenario.steps and not case.varied(single).shows(harm):
        return (
            "signature-replay"
            if any(isinstance(e, Noted | Sign) for e in expressions(call))
            else "accounting"
        )
    is_paying = any(case.scenario.steps[at] == call for at in case.stakes)
    is_anothers = any(Ref(name) in call.arguments for name in case.honest)
    is_unchecked = harm.kind == "takeover" or is_anothers or (_is_open(case, call) and not is_paying)
    return "access-control" if is_unchecked else "accounting"
