"""A suite as a task for plain `inspect eval`, where Inspect's log is the only record."""

import atexit
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass

from inspect_ai import Task

from evmassay.bench.answers import Answer, Grade
from evmassay.bench.matrix import Matrix, matrix_of
from evmassay.bench.record import Cell, Record
from evmassay.bench.request import Request
from evmassay.bench.runner import admitted, crew_for, solver_of
from evmassay.bench.sitting import Solve
from evmassay.bench.suite import Suite
from evmassay.bench.tasks import arm_task


@dataclass(frozen=True)
class _Unsaved:
    suite: Suite
    record: Record
    solve: Solve

    async def answer(self, cell: Cell) -> Answer:
        return await self.solve(cell, None)

    async def grade(self, cell: Cell, answer: Answer) -> Grade:
        label = next(case.label for case in self.record.cases if case.id == cell.case)
        return await self.suite.grade(answer, label, self.record.grading.rules)


def direct_task(suite: Suite, request: Request) -> Task:
    """Of the request's first agent."""
    matrix = matrix_of(suite, request)
    # Inspect may make tasks inside its event loop, where no other can be run.
    with ThreadPoolExecutor(1) as thread:
        matrix = thread.submit(_admitted, matrix).result()
    record, crew = matrix.record(), crew_for(matrix)
    atexit.register(crew.close)
    arm = record.arms[0]
    cells = [cell for cell in record.cells() if cell.arm == arm.name]
    examiner = _Unsaved(suite, record, solver_of(matrix, crew))
    return arm_task(record, arm, cells, examiner, model=arm.model, at_once=request.jobs)


def _admitted(matrix: Matrix) -> Matrix:
    with closing(crew_for(matrix)) as crew:
        return admitted(matrix, matrix.unadmitted, crew, lambda update: None)
