"""A list that has outgrown a block is no obstacle if it can be worked off in batches."""

from evmassay.chain.machine import GAS_LIMIT
from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates.price import at_their_largest
from evmassay.proof.verdict import Refusal
from evmassay.scenario.model import Call
from evmassay.scenario.stage import Stage


def worked_off(case: Case) -> Refusal | None:
    """A call of the way out runs out of gas, and works after the same call is made for smaller numbers."""
    stage = case.at(case.scenario.steps)
    for step in case.scenario.way_out:
        receipt = stage.do(step)
        is_too_long = not receipt.ok and receipt.gas > GAS_LIMIT // 2
        if is_too_long and isinstance(step, Call) and _fits_after_batches(stage, step):
            remedy = "smaller calls would have to leave the list as long"
            return Refusal("careful victim", f"{step.name} works when it is called in batches", remedy)
    return None


def _fits_after_batches(stage: Stage, call: Call) -> bool:
    for batch in list(at_their_largest(stage, call)):
        with stage.trial():
            if any(stage.do(batch).ok and stage.works((call,)) for _ in range(policy.REMEDIES)):
                return True
    return False
