"""A recipient that rejects ether reverts the payments of all the others."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit, at
from evmassay.auditors.patterns.guards import facts
from evmassay.auditors.patterns.steps import EntryPointTrace, Step, TracedContract


def find(contract: TracedContract) -> Iterator[Hit]:
    for trace, step in contract.steps("call"):
        if step.loops and step.call.ether and step.call.target.root.kind == "state" and _reverts(trace, step):
            yield at(step, "The loop pays stored addresses, and reverts if one of them rejects ether.", trace)


def _reverts(trace: EntryPointTrace, payment: Step) -> bool:
    required = (fact for step in trace.of("check") for fact, _ in facts([step.term]))
    return payment.call.name == "transfer" or any(fact.key == payment.term.key for fact in required)


DETECTOR = Detector(
    id="payout-in-loop",
    severity="medium",
    bug_class="rejecting-recipient",
    title="one recipient can block a loop of payments",
    advice="Record what each is owed, and let them withdraw it themselves.",
    find=find,
)
