"""Division rounds down, and the product magnifies what was lost."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit, at
from evmassay.auditors.patterns.steps import TracedContract


def find(contract: TracedContract) -> Iterator[Hit]:
    for step in contract.written("compute"):
        if step.term.is_a("binary", "*"):
            for quotient, factor in (step.term.parts, step.term.parts[::-1]):
                # `a / b * b` rounds on purpose.
                if quotient.is_a("binary", "/") and quotient.parts[1].key != factor.key:
                    yield at(step, "What the division rounded away is multiplied too.")


DETECTOR = Detector(
    id="divide-first",
    severity="medium",
    bug_class="arithmetic",
    title="a quotient is multiplied",
    advice="Multiply before you divide.",
    find=find,
)
