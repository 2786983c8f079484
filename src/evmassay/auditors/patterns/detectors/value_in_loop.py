"""It is paid once, and stays the same in every turn and in every `delegatecall`."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit, at
from evmassay.auditors.patterns.steps import Step, TracedContract
from evmassay.auditors.patterns.terms import Term


def find(contract: TracedContract) -> Iterator[Hit]:
    for trace in (trace for trace in contract.transactions if "payable" in trace.entry.words):
        for step in (step for step in trace.steps if step.loops):
            if step.call.name == "delegatecall":
                yield at(step, "Each delegatecall in this loop sees the whole of msg.value.", trace)
            elif any(term.is_a("global", "msg.value") for term in _amounts(step)):
                yield at(step, "Every turn of this loop uses the whole of msg.value.", trace)


def _amounts(step: Step) -> list[Term]:
    credited = step.value.parts if step.value.is_a("binary", "+") else [step.value]
    priced = step.term.parts if step.kind == "check" and step.term.kind == "binary" else []
    return [*credited, *priced, *filter(None, [step.call.ether])]


DETECTOR = Detector(
    id="value-in-loop",
    severity="high",
    bug_class="accounting",
    title="msg.value is counted in every turn of a loop",
    advice="Add up what the turns cost, and compare the sum with msg.value once.",
    find=find,
)
