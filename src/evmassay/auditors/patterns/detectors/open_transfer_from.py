"""Anyone can spend what another account has approved to the contract."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit, at
from evmassay.auditors.patterns.guards import is_chosen, is_open, is_vetted
from evmassay.auditors.patterns.steps import TracedContract


def find(contract: TracedContract) -> Iterator[Hit]:
    for trace, step in contract.steps("call"):
        call = step.call
        if call.name in ("transferFrom", "safeTransferFrom") and len(call.arguments) >= 3:
            holder = call.arguments[0]
            if is_chosen(holder) and is_open(step) and not is_vetted(holder, step):
                yield at(step, "The holder is an argument, and nothing ties it to the caller.", trace)


DETECTOR = Detector(
    id="open-transfer-from",
    severity="high",
    bug_class="access-control",
    title="the caller chooses whose tokens are taken",
    advice="Take tokens from msg.sender, or require the consent of their holder.",
    find=find,
)
