"""The caller can spend the contract's tokens, and what others have approved to it."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit, at
from evmassay.auditors.patterns.guards import is_chosen, is_open, is_vetted
from evmassay.auditors.patterns.steps import TracedContract


def find(contract: TracedContract) -> Iterator[Hit]:
    for trace, step in contract.steps("call"):
        call = step.call
        chosen = is_chosen(call.target) and any(map(is_chosen, call.arguments))
        if call.name == "call" and chosen and is_open(step) and not is_vetted(call.target, step):
            yield at(step, "Both are arguments, and neither the target nor the caller is tested.", trace)


DETECTOR = Detector(
    id="open-call",
    severity="high",
    bug_class="arbitrary-call",
    title="the caller chooses the target and data of a call",
    advice="Allow only known targets and functions, or make the call from a contract that holds no rights.",
    find=find,
)
