"""Any contract that the owner calls can act in their name."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit, at
from evmassay.auditors.patterns.guards import is_caller, sides
from evmassay.auditors.patterns.steps import TracedContract


def find(contract: TracedContract) -> Iterator[Hit]:
    for step in contract.written("compute"):
        for one, other in sides(step.term):
            if one.is_a("global", "tx.origin") and not is_caller(other):
                yield at(step, "Any contract that the right account calls passes this test too.")


DETECTOR = Detector(
    id="tx-origin",
    severity="medium",
    bug_class="tx-origin",
    title="tx.origin decides who may act",
    advice="Compare msg.sender instead.",
    find=find,
)
