"""Some tokens answer false instead of reverting."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit, at
from evmassay.auditors.patterns.steps import TracedContract

_ARGUMENTS = {"transfer": 2, "transferFrom": 3}


def find(contract: TracedContract) -> Iterator[Hit]:
    declared = (routine for unit in contract.program.units.values() for routine in unit.routines)
    answering = {routine.name for routine in declared if routine.returns}
    for step in contract.written("call"):
        call = step.call
        if call.discarded and call.name in answering and len(call.arguments) == _ARGUMENTS.get(call.name):
            yield at(
                step, f"The result of `{call.name}` is not used, and some tokens fail without reverting."
            )


DETECTOR = Detector(
    id="unchecked-transfer",
    severity="medium",
    bug_class="unchecked-call",
    title="a token's answer is ignored",
    advice="Use SafeERC20, or require that the transfer succeeded.",
    find=find,
)
