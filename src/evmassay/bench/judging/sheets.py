"""A judge's decisions on one answer, saved as they were scored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from evmassay.bench.answers import Stored
from evmassay.bench.cases import digest_of

Formula = Literal["exact", "semantic", "original_string", "original_semantic"]


class JudgeDecision(Stored):
    label: str
    question: str
    """The label as the judge saw it."""
    said: bool
    matches: tuple[int, ...] = ()
    """The candidates that it named, counted from 1."""
    reason: str = ""


class Sheet(Stored):
    format: Literal[1] = 1
    case: str
    group: str = ""
    """What it is resampled with, if not alone."""
    labels: int
    findings: int | None
    """None where only recall is scored."""
    exact: int = 0
    """The labels that were matched with no judge."""
    candidates: tuple[str, ...] = ()
    """The other findings, as the judge saw them."""
    decisions: tuple[JudgeDecision, ...] = ()

    @property
    def semantic(self) -> int:
        return self.exact + len(assigned([each.matches for each in self.decisions]))

    def id_of(self, decision: JudgeDecision) -> str:
        """It changes with the question, so a gold label never passes to another one."""
        return digest_of(self.case, decision.question, self.candidates)[:12]


@dataclass(frozen=True)
class Scored:
    """One agent's answers."""

    name: str
    sheets: tuple[Sheet, ...]
    formulas: tuple[Formula, ...]
    judge: str | None = None
    file: str | None = None
    """The name of the file that it was imported from."""
    notes: tuple[str, ...] = ()


def assigned(fits: Sequence[Iterable[int]]) -> dict[int, int]:
    """As many labels as can each have a finding of their own, by finding. `fits` is by label."""
    owners: dict[int, int] = {}

    def place(label: int, tried: set[int]) -> bool:
        for finding in fits[label]:
            if finding not in tried:
                tried.add(finding)
                if finding not in owners or place(owners[finding], tried):
                    owners[finding] = label
                    return True
        return False

    for label in range(len(fits)):
        place(label, set())
    return owners
