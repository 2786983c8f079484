"""A recipient of ether can call back while the books still show what it was owed."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit
from evmassay.auditors.patterns.stale import stale_writes
from evmassay.auditors.patterns.steps import TracedContract


def find(contract: TracedContract) -> Iterator[Hit]:
    return stale_writes(contract, with_ether=True)


DETECTOR = Detector(
    id="reentrancy-ether",
    severity="high",
    bug_class="reentrancy",
    title="state is updated after ether is sent",
    advice="Update state before the call, or lock every function that uses that state.",
    find=find,
)
