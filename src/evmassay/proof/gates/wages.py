"""An attacker may be the payer. What she has set aside for another is no longer hers once it is earned."""

from dataclasses import replace

from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates import default
from evmassay.proof.losses import Loss, could_have
from evmassay.proof.verdict import Refusal
from evmassay.scenario.assets import APPROVE
from evmassay.scenario.model import Call, Wait, actor_of
from evmassay.scenario.rewrite import names_in


def as_a_payer(case: Case) -> Case | None:
    """The case whose control keeps her first payment for a user, and her approvals before it."""
    scenario, steps = case.scenario, case.scenario.steps
    paying = next((at for at in case.stakes if names_in(steps[at]).intersection(case.honest)), None)
    if paying is None or paying == case.last_attack or not any(isinstance(s, Wait) for s in steps[paying:]):
        return None
    marked = (
        replace(step, in_control=True)
        if isinstance(step, Call) and scenario.is_attack(step) and (at == paying or step.function == APPROVE)
        else step
        for at, step in enumerate(steps[: paying + 1])
    )
    paid = case.varied((*marked, *steps[paying + 1 :]))
    return None if paid.control.failure else paid


def is_her_payee(case: Case, victim: str) -> bool:
    steps = case.scenario.steps
    return any(case.scenario.is_in_control(steps[at]) and victim in names_in(steps[at]) for at in case.stakes)


def unearned(case: Case, loss: Loss) -> Refusal | None:
    """A payer may take back a present that has not been collected, and wages that are not yet due."""
    steps, scenario = case.scenario.steps, case.scenario
    back = next(at for at, step in enumerate(steps) if not scenario.is_in_control(step))
    at_first, by_then = (could_have(case, steps[:cut], loss) for cut in (case.stakes[0] + 1, back))
    if at_first >= policy.TRACE * by_then:
        reason = "the payer takes back what had not been earned, as a present may be withdrawn"
    elif by_then - case.net(case.attacked, (loss.victim,), loss.asset) < policy.MATERIAL * by_then:
        reason = "the payee keeps what she had earned, and the payer takes back only the rest"
    else:
        # She has not idled if it is taken back as soon as an honest call has made it hers.
        hers = tuple(step for step in scenario.way_out if actor_of(step) == loss.victim)
        alone = case.net(case.run(steps[: back - 1], hers), (loss.victim,), loss.asset)
        is_prompt = isinstance(steps[back - 1], Call) and alone < policy.TRACE * by_then
        return None if is_prompt else default.in_time(case, loss)
    return Refusal(
        "ordinary path", reason, "she would have to take back what time or work had made the payee's"
    )
