"""What a detector is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from evmassay.auditors.patterns.program import Routine
from evmassay.auditors.patterns.steps import EntryPointTrace, Step, TracedContract
from evmassay.findings import Severity


@dataclass(frozen=True)
class Hit:
    function: str
    routine: Routine
    line: int
    reason: str


@dataclass(frozen=True)
class Detector:
    id: str
    severity: Severity
    bug_class: str
    title: str
    advice: str
    find: Callable[[TracedContract], Iterable[Hit]]

    @property
    def example(self) -> Path:
        """Beside the detector. It flags the contracts named `Flagged...`, and not those named `Passed...`."""
        return Path(__file__).with_name("detectors") / f"{self.id.replace('-', '_')}.sol"


def at(step: Step, reason: str, entry: EntryPointTrace | None = None) -> Hit:
    """With `entry`, the fault is that of the entry point; without, of the function that holds the line."""
    return Hit((entry.entry if entry else step.routine).name, step.routine, step.line, reason)
