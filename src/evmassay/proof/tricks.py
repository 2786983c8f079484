"""What sets an attack apart from plain use, and its twin: the same story without any of that."""

from dataclasses import replace

from evmassay.plan.leaving import AT_ONCE, find_way_out
from evmassay.proof.case import Case, Run
from evmassay.proof.gates.conduct import borrows_a_note
from evmassay.proof.losses import Loss
from evmassay.scenario.abi import function_name
from evmassay.scenario.assets import is_bare_transfer
from evmassay.scenario.expressions import Num
from evmassay.scenario.model import Call, Callback, Force, Reject, Step, Steps
from evmassay.scenario.stage import STRANGER

_MOST_UNROLLED = 200


def without_tricks(case: Case, loss: Loss) -> Steps:
    """The story without callbacks, others' signatures, and what the attacker gives away uncredited."""
    steps = case.scenario.steps
    return tuple(step for at, step in enumerate(steps) if not is_trick(case, loss, at))


def is_trick(case: Case, loss: Loss, at: int) -> bool:
    step = case.scenario.steps[at]
    is_technical = isinstance(step, Callback | Reject) or borrows_a_note(case.scenario, step)
    return is_technical or is_donation(case, loss, at)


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
    return loss.recurs_in(case, forced, share=0.9) or (
        gain > 0 and case.gain(by_stranger, loss.asset) >= 0.9 * gain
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
    callbacks = [step for step in steps if isinstance(step, Callback)]
    told: list[Step] = []
    for at, step in enumerate(steps):
        if not isinstance(step, Callback):
            stage.do(step)
            told.append(step)
        for callback in callbacks if at == after else ():
            for _ in range(min(callback.times, _MOST_UNROLLED)):
                made = [call for call in callback.calls if stage.do(call).ok]
                told += made
                if not made:
                    break
    return tuple(told)


def then_leaving(case: Case, steps: Steps) -> Run:
    """A run in which the attackers, after these steps, also take the ordinary way out."""
    leaving = find_way_out(case.at(steps), steps, AT_ONCE, case.attackers, prefix="twin").steps
    return case.run((*steps, *leaving))
