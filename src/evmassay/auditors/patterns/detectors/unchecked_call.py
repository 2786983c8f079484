"""`call`, `delegatecall` and `send` answer false instead of reverting."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit, at
from evmassay.auditors.patterns.steps import LOW_LEVEL, TracedContract


def find(contract: TracedContract) -> Iterator[Hit]:
    for step in contract.written("call"):
        if step.call.name in LOW_LEVEL and step.call.discarded:
            yield at(step, f"The result of `{step.call.name}` is not used.")


DETECTOR = Detector(
    id="unchecked-call",
    severity="medium",
    bug_class="unchecked-call",
    title="the failure of a low-level call is ignored",
    advice="Require that it succeeded.",
    find=find,
)
