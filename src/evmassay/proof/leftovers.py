"""The user's own set-up may leave assets lying in a contract, uncredited. No step shows such a gift."""

from evmassay.proof.case import Case
from evmassay.proof.gates.ordinary import can_be_credited
from evmassay.proof.verdict import Harm, Refusal


def only_leftovers(case: Case, harm: Harm) -> Refusal | None:
    scenario = case.scenario
    if not (scenario.state.origin and scenario.attack and harm.kind in ("theft", "lock")):
        return None
    lost = (at for at, asset in enumerate(case.assets) if asset.name == harm.unit)
    held = sum(case.stage.start[name][at] for at in lost for name in case.stage.audited)
    if held and can_be_credited(case):
        return Refusal(
            "ordinary path", "only assets that the set-up sent without their being credited are lost"
        )
    return None
