"""It sends away all ether, and before Cancun it removes the code too."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit, at
from evmassay.auditors.patterns.guards import is_open
from evmassay.auditors.patterns.steps import TracedContract


def find(contract: TracedContract) -> Iterator[Hit]:
    for trace, step in contract.steps("call"):
        if step.call.name == "selfdestruct" and is_open(step):
            yield at(step, "No test of the caller comes before it.", trace)


DETECTOR = Detector(
    id="open-selfdestruct",
    severity="high",
    bug_class="selfdestruct",
    title="anyone can reach selfdestruct",
    advice="Remove it, or restrict the function to the owner.",
    find=find,
)
