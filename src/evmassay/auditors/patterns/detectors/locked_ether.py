"""The contract has a payable function, and no code that sends ether."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit
from evmassay.auditors.patterns.steps import TracedContract
from evmassay.solidity.syntax import line_of


def find(contract: TracedContract) -> Iterator[Hit]:
    calls = (step.call for _, step in contract.steps("call"))
    if any(call.ether or call.name in ("selfdestruct", "delegatecall", "callcode") for call in calls):
        return
    for entry in (trace.entry for trace in contract.transactions if trace.returns):
        if "payable" in entry.words:
            yield Hit(entry.name, entry, line_of(entry.node), "It is payable, and no function sends ether.")


DETECTOR = Detector(
    id="locked-ether",
    severity="medium",
    bug_class="locked-ether",
    title="ether can come in and never leave",
    advice="Add a way to withdraw, or remove `payable`.",
    find=find,
)
