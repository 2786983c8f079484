"""A token or another callee can call back while state that allowed the call is unchanged."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit
from evmassay.auditors.patterns.stale import stale_writes
from evmassay.auditors.patterns.steps import TracedContract


def find(contract: TracedContract) -> Iterator[Hit]:
    return stale_writes(contract, with_ether=False)


DETECTOR = Detector(
    id="reentrancy-call",
    severity="medium",
    bug_class="reentrancy",
    title="state is updated after an external call",
    advice="Update state before the call, or lock every function that uses that state.",
    find=find,
)
