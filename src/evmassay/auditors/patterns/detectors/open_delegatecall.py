"""The caller's own code runs with the contract's storage and funds."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit, at
from evmassay.auditors.patterns.guards import is_chosen, is_open, is_vetted
from evmassay.auditors.patterns.steps import TracedContract


def find(contract: TracedContract) -> Iterator[Hit]:
    for trace, step in contract.steps("call"):
        target = step.call.target
        delegates = step.call.name in ("delegatecall", "callcode")
        if delegates and is_chosen(target) and is_open(step) and not is_vetted(target, step):
            yield at(step, "The target is an argument, and neither it nor the caller is tested.", trace)


DETECTOR = Detector(
    id="open-delegatecall",
    severity="high",
    bug_class="delegatecall",
    title="the caller chooses the code of a delegatecall",
    advice="Fix the target, or allow only targets on a list that the owner keeps.",
    find=find,
)
