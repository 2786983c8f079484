"""Starting and resuming a run: the cells that have no grade yet, as one Inspect evaluation."""

import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress

import inspect_ai

from evmassay.base.async_pool import AsyncPool
from evmassay.base.words import counted, explain
from evmassay.bench.answers import Answer, Grade
from evmassay.bench.record import Cell, Record, conflicts
from evmassay.bench.run.admitting import admitted
from evmassay.bench.run.budget import Halted
from evmassay.bench.run.executor import CellExecutor
from evmassay.bench.run.folder import RunFolder, file_name
from evmassay.bench.run.matrix import Matrix
from evmassay.bench.run.progress import Progress, ProgressLine
from evmassay.bench.run.saved import results_of
from evmassay.bench.run.tasks import NO_MODEL, arm_task
from evmassay.bench.statistics.spending import mismatches
from evmassay.errors import InputError, ToolError
from evmassay.models.confinement import confined, ending_gently
from evmassay.toolchain.inspect_internals import without_needless_work

_FREE_AT_ONCE = 32
_LOG_BUFFER = 25


def run(matrix: Matrix, folder: RunFolder, progress: Progress) -> list[str]:
    """Do what is left of the matrix, and give our own faults. The caller holds the folder's lock."""
    earlier = continued(matrix, folder)
    with closing(matrix.suite), closing(pool_for(matrix)) as pool:
        return run_admitted(admitted(matrix, earlier, pool, progress), folder, earlier, pool, progress)


def run_admitted(
    matrix: Matrix, folder: RunFolder, earlier: Record | None, pool: AsyncPool, progress: Progress
) -> list[str]:
    """Run a matrix whose groups are all admitted."""
    record = _carried_over(earlier, matrix.record()) if earlier else matrix.record()
    matrix.budget.keep_in(folder.ledger)
    folder.write(record)
    for warning in mismatches([arm.compared for arm in record.arms if arm.kind == "agent"]):
        progress(f"Warning: {warning}")
    if earlier and matrix.request.retry_unchecked:
        folder.set_unchecked_aside(record)
    runner = Runner(executor_of(matrix, record, folder, pool), progress)
    if earlier:
        total = sum(1 for _ in record.cells())
        progress(f"Resuming: {total - len(runner.pending)} of {counted(total, 'answer')} are saved already")
    try:
        return runner.run(pool.size)
    finally:
        runner.write()


def continued(matrix: Matrix, folder: RunFolder) -> Record | None:
    """The run in the folder, if there is one. Raises InputError if the matrix can't go on from it."""
    if not folder.exists:
        return None
    earlier = folder.read()
    earlier = earlier.model_copy(
        update={"options": earlier.options | matrix.suite.Options.lacking(earlier.options)}
    )
    if reasons := list(conflicts(earlier, matrix.record())):
        raise InputError(
            f"{folder.path} holds a different run: {'; '.join(reasons)}.\n"
            "Give another --out. A run can only be resumed, or given more agents, cases, variants or repeats."
        )
    return earlier


def pool_for(matrix: Matrix) -> AsyncPool:
    request = matrix.request
    return AsyncPool(request.jobs, [request.path.resolve()] if request.path else [])


def executor_of(matrix: Matrix, record: Record, folder: RunFolder, pool: AsyncPool) -> CellExecutor:
    agents = {agent.name: agent for agent in matrix.agents}
    return CellExecutor(
        matrix.suite,
        matrix.request,
        record,
        folder,
        pool,
        matrix.budget,
        matrix.sanitizer,
        matrix.cases,
        agents,
    )


def _carried_over(earlier: Record, record: Record) -> Record:
    """With the grading that the saved grades were given by."""
    before = {case.id: case for case in earlier.cases}
    cases = tuple(before.get(case.id, case) for case in record.cases)
    kept = {"grading": earlier.grading, "measures": earlier.measures, "started": earlier.started}
    return record.model_copy(update={**kept, "cases": cases})


class Runner:
    """The caller holds the folder's lock. With no agents, only saved answers are graded."""

    def __init__(self, executor: CellExecutor, progress: Progress) -> None:
        self._executor, self._progress = executor, progress
        self._folder, self._record = folder, record = executor.folder, executor.record
        self._solve = bool(executor.agents)
        self._grades = folder.grades(record)
        self._answers = folder.answers.read()
        self._graded = self._grades.read()
        graded = self._graded.keys()
        if orphans := graded - self._answers.keys():
            self._grades.drop(orphans)  # Or one could pass for the grade of the next answer.
        self._graded = {cell: grade for cell, grade in self._graded.items() if cell not in orphans}
        self._cells = [cell for cell in record.cells() if self._solve or cell in self._answers]
        self.pending = [cell for cell in self._cells if cell not in self._graded]
        self._left = set(self.pending)
        self._faults: dict[Cell, str | None] = {}
        self._began = self._write_due = time.monotonic()
        # Null agents take no time, so they would only spoil the estimate.
        self._shown = [arm.name for arm in record.arms if arm.kind != "null"]

    def run(self, jobs: int) -> list[str]:
        """Gives our own failures, which leave their cells for the next command and count against nobody.

        Raises KeyboardInterrupt if it was interrupted, with all that was finished saved.
        """
        if not self.pending:
            return []
        self._show()
        uses_models = bool(self._record.grading.rules.judge or any(arm.model for arm in self._record.arms))
        with confined(), ending_gently(), without_needless_work(uses_models=uses_models):
            tasks = [
                arm_task(
                    self._record,
                    arm,
                    cells,
                    self,
                    name=f"{self._record.suite}-{file_name(arm.name)}",
                    model=NO_MODEL,
                    at_once=jobs if self._solve and arm.kind != "null" else _FREE_AT_ONCE,
                )
                for arm in self._record.arms
                if (cells := [cell for cell in self.pending if cell.arm == arm.name])
            ]
            logs = inspect_ai.eval(
                tasks,
                model=None,
                log_dir=str(self._folder.logs),
                log_format="eval",
                log_realtime=False,
                # Each write copies the whole log, which is worth it only for a model's transcripts.
                log_buffer=1 if any(arm.model for arm in self._record.arms) else _LOG_BUFFER,
                log_header_only=True,
                display="none",
                ctl_server=False,
                max_tasks=len(tasks),
            )
        if failure := next((log.error for log in logs if log.status == "error" and log.error), None):
            raise ToolError(f"Inspect failed: {failure.message}. The answers so far are saved.")
        if len(logs) < len(tasks) or any(log.status != "success" for log in logs):
            raise KeyboardInterrupt
        unexplained = sorted(self._left - self._faults.keys())
        faults = {**self._faults, **dict.fromkeys(unexplained, f"see {self._folder.logs}")}
        told = [f"{self._executor.title(cell)}: {reason}" for cell, reason in faults.items() if reason]
        halted = self._executor.halted if self._left else None
        return (
            [f"Stopped with {counted(len(self._left), 'answer')} to go: {halted}", *told] if halted else told
        )

    async def answer(self, cell: Cell) -> Answer:
        if cell not in self._answers:
            async with self._noting(cell, "it could not be checked"):
                answer = await self._executor.answer(cell)
                self._folder.answers.add(cell, answer)
            self._answers[cell] = answer
        return self._answers[cell]

    async def grade(self, cell: Cell, answer: Answer) -> Grade:
        async with self._noting(cell, "its answer could not be graded"):
            grade = await self._executor.grade(cell, answer)
            self._grades.add(cell, grade)
        self._left.discard(cell)
        self._graded[cell] = grade
        if cell.arm in self._shown:
            self._show()
            if self._solve and time.monotonic() >= self._write_due:
                with suppress(Exception):  # It is tried again at the end, where a failure is told.
                    self.write()
        await self._close_if_over()
        return grade

    @asynccontextmanager
    async def _noting(self, cell: Cell, what: str) -> AsyncIterator[None]:
        try:
            yield
        except Exception as error:
            self._faults[cell] = None if isinstance(error, Halted) else f"{what}: {explain(error)}"
            await self._close_if_over()
            raise

    async def _close_if_over(self) -> None:
        """Connections belong to the evaluation's event loop, which has no hook for its end."""
        if len(self._left) == len(self._faults):
            await self._executor.budget.aclose()

    def write(self) -> None:
        """The suite's own files, which may take no more than a tenth of the time."""
        began = time.monotonic()
        results = results_of(self._folder, self._record, self._answers, self._graded)
        self._executor.suite.write(results, self._folder.path)
        self._write_due = began + 10 * (time.monotonic() - began)

    def _show(self) -> None:
        total, asked, left = (
            Counter(cell.arm for cell in cells) for cells in (self._cells, self.pending, self._left)
        )
        if not (to_do := sum(asked[arm] for arm in self._shown)):
            return
        done = to_do - sum(left[arm] for arm in self._shown)
        self._progress(
            ProgressLine(
                "Running" if self._solve else "Grading",
                tuple((arm, total[arm] - left[arm], total[arm]) for arm in self._shown),
                (time.monotonic() - self._began) * (to_do - done) / done if done else None,
            )
        )
