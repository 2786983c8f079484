"""Which of an attack's plain calls are at fault, told by leaving them out and by cutting the attack short."""

from collections.abc import Set
from dataclasses import replace

from evmassay.proof.case import Case
from evmassay.proof.policy import MOST
from evmassay.proof.twins import once_each, with_exit
from evmassay.proof.verdict import Harm
from evmassay.scenario.assets import APPROVE, APPROVE_ALL
from evmassay.scenario.expressions import Noted, Sign
from evmassay.scenario.model import Call, Callback, Door, Steps, door_of
from evmassay.scenario.rewrite import expressions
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
    if odd and _is_open(case, odd[0]) and not _is_open(case, turning[1]):
        return [odd[0], turning[1]]
    return [turning[1], *(odd or [call for _, call in earlier if door_of(call) not in ordinary])[-1:]]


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
    gain = case.gain(case.run(with_exit(case, cut)), asset)
    is_first = at == case.first_attack and at in case.stakes
    return gain >= MOST * case.gain(case.attacked, asset) or (
        not is_first and gain > 0 and case.varied(cut).shows(harm)
    )


def _is_open(case: Case, call: Call) -> bool:
    """Whether a stranger with nothing could make it before the attack."""
    at = next((n for n, each in _calls(case) if each == call), 0)
    return case.at(case.usual_past(at)).succeeds((replace(call, actor=STRANGER),))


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
    return (
        "access-control"
        if harm.kind == "takeover" or (_is_open(case, call) and not is_paying)
        else "accounting"
    )
