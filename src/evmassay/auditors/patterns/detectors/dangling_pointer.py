"""Before 0.5 such a variable points at the first slots, so writing to it overwrites other state."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit, at
from evmassay.auditors.patterns.steps import TracedContract


def find(contract: TracedContract) -> Iterator[Hit]:
    if contract.program.release < (0, 5):
        for step in contract.written("dangling"):
            yield at(step, f"`{step.term.name}` points at the contract's first storage slots.")


DETECTOR = Detector(
    id="dangling-pointer",
    severity="high",
    bug_class="storage",
    title="a storage pointer has no target",
    advice="Declare it `memory`, or assign it where it is declared.",
    find=find,
)
