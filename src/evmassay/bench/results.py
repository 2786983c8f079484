"""A run's graded answers, as suites and reports read them. Reading needs neither Inspect nor the corpus."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from evmassay.bench.answers import Answer, Grade
from evmassay.bench.folder import RunFolder
from evmassay.bench.record import ArmRecord, CaseRecord, Cell, Record

if TYPE_CHECKING:
    from evmassay.bench.statistics.results import Scores


@dataclass(frozen=True)
class Row:
    arm: ArmRecord
    case: CaseRecord
    repeat: int
    answer: Answer
    grade: Grade
    files: Path
    """What was kept of the agent's files. It does not exist if nothing was."""


@dataclass(frozen=True)
class Results:
    path: Path
    record: Record
    rows: tuple[Row, ...]
    """Those that are graded, in the order in which they are run."""
    finished: bool
    scores: "Scores | None" = None
    """None while the run goes on."""


def read_results(folder: Path) -> Results:
    run = RunFolder(folder)
    record = run.read()
    # In this order, a run that is going on can't have a grade whose answer was not read.
    grades = run.grades(record).read()
    return results_of(run, record, run.answers.read(), grades)


def results_of(
    run: RunFolder, record: Record, answers: Mapping[Cell, Answer], grades: Mapping[Cell, Grade]
) -> Results:
    arms, cases = {arm.name: arm for arm in record.arms}, {case.id: case for case in record.cases}
    cells = list(record.cells())
    rows = tuple(
        Row(arms[cell.arm], cases[cell.case], cell.repeat, answers[cell], grades[cell], run.kept(cell).files)
        for cell in cells
        if cell in grades and cell in answers
    )
    return Results(run.path, record, rows, len(rows) == len(cells))
