"""The attacker has the contracts trade for a user, at a price that she has pushed in an outside pool."""

from dataclasses import replace
from math import isqrt

from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates.careful import CARE
from evmassay.proof.losses import Loss
from evmassay.proof.verdict import Refusal
from evmassay.scenario import abi
from evmassay.scenario.assets import Holdings, is_approval
from evmassay.scenario.expressions import Num
from evmassay.scenario.model import Call, Steps, Wait
from evmassay.scenario.rewrite import Place, leaves, placed, pushes_a_price


def _unpushed(case: Case) -> Steps:
    return tuple(Wait(1) if pushes_a_price(case.scenario, step) else step for step in case.scenario.steps)


def is_sold_short(case: Case, loss: Loss) -> bool:
    """Whether the same calls get the victim far more in exchange when the pool is left alone."""
    steps, victim = case.scenario.steps, (loss.victim,)
    plain = _unpushed(case)
    if plain == steps or not case.scenario.is_one_turn or (fair := case.run(plain)).failure:
        return False
    gets = (
        (case.net(case.attacked, victim, at), case.net(fair, victim, at)) for at in range(len(case.assets))
    )
    return any(usual >= policy.BELOW_THE_PRICE * max(now, 1) for now, usual in gets)


def unlimited(case: Case, loss: Loss) -> Refusal | None:
    """She would have given her order any limit that stops the attack, and lets it through at a fair price."""
    steps = case.scenario.steps
    if _unpushed(case) == steps:
        return None
    for at, call in enumerate(steps[: case.first_attack]):
        if not isinstance(call, Call) or call.actor != loss.victim or is_approval(call):
            continue
        for place, kind, _ in leaves(abi.input_types(call.function), call.arguments):
            for extreme in (0, abi.word_mask(kind)) if abi.is_uint(kind) else ():
                tight = _with(steps, at, place, _tightest(case, loss, at, place, extreme))
                if not loss.recurs_in(case, case.run(tight)):
                    reason = (
                        f"the victim's call to {call.name} has a limit that protects her when it is set tight"
                    )
                    return Refusal("careful victim", reason, CARE)
    return None


def _with(steps: Steps, at: int, place: Place, number: int) -> Steps:
    call = steps[at]
    assert isinstance(call, Call)
    return *steps[:at], replace(call, arguments=placed(call.arguments, place, Num(number))), *steps[at + 1 :]


def _tightest(case: Case, loss: Loss, at: int, place: Place, extreme: int) -> int:
    """The number nearest to the extreme with which she ends the same while the pool is left alone."""
    plain = _unpushed(case)

    def end(steps: Steps) -> Holdings | None:
        run = case.run(steps)
        return None if run.failure else run.end[loss.victim]

    call, usual = plain[at], end(plain)
    assert isinstance(call, Call)
    given = {each: expr for each, _, expr in leaves(abi.input_types(call.function), call.arguments)}[place]
    working, failing = case.at(plain[:at]).maybe(given) or 0, extreme
    if end(_with(plain, at, place, extreme)) == usual:
        return extreme
    while abs(failing - working) > max(policy.SLACK * min(working, failing), 1):
        # A limit may be of any size, so the halves are those of its digits.
        middle = max(isqrt(max(working, 1) * max(failing, 1)), min(working, failing) + 1)
        working, failing = (
            (middle, failing) if end(_with(plain, at, place, middle)) == usual else (working, middle)
        )
    return working
