"""One command's work on a run: the cells that have no grade yet, as an Inspect evaluation."""

import signal
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import inspect_ai

from evmassay.bench.answers import Answer, Grade
from evmassay.bench.confinement import confined
from evmassay.bench.examining import Examiner
from evmassay.bench.folder import file_name
from evmassay.bench.record import Cell
from evmassay.bench.results import results_of
from evmassay.bench.standing import Progress, Standing
from evmassay.bench.tasks import NO_MODEL, arm_task
from evmassay.errors import ToolError
from evmassay.report.model import explain

_FREE_AT_ONCE = 32
_LOG_BUFFER = 25


@dataclass(frozen=True)
class Fault:
    """A failure of ours, which leaves a cell for the next sitting and counts against nobody."""

    cell: Cell
    reason: str


class Sitting:
    """The caller holds the folder's lock. With no agents, only saved answers are graded."""

    def __init__(self, examiner: Examiner, progress: Progress) -> None:
        self._examiner, self._progress = examiner, progress
        self._folder, self._record = folder, record = examiner.folder, examiner.record
        self._solve = bool(examiner.agents)
        self._grades = folder.grades(record)
        folder.answers.mend()
        self._grades.mend()
        self._answers = folder.answers.read()
        self._graded = self._grades.read()
        graded = self._graded.keys()
        if orphans := graded - self._answers.keys():
            self._grades.drop(orphans)  # Or one could pass for the grade of the next answer.
        self._graded = {cell: grade for cell, grade in self._graded.items() if cell not in orphans}
        self._cells = [cell for cell in record.cells() if self._solve or cell in self._answers]
        self.pending = [cell for cell in self._cells if cell not in self._graded]
        self._left = set(self.pending)
        self._faults: list[Fault] = []
        self._began = self._write_due = time.monotonic()
        # Null agents take no time, so they would only spoil the estimate.
        self._shown = [arm.name for arm in record.arms if arm.kind != "null"]

    def hold(self, jobs: int) -> list[Fault]:
        """Raises KeyboardInterrupt if it was interrupted, with all that was finished saved."""
        if not self.pending:
            return []
        self._show()
        with confined(), _ending_gently():
            tasks = [
                arm_task(
                    self._record,
                    arm,
                    cells,
                    self,
                    name=f"{self._record.suite}-{file_name(arm.name)}",
                    model=(self._solve and arm.model) or NO_MODEL,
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
        unexplained = self._left - {fault.cell for fault in self._faults}
        return [*self._faults, *(Fault(cell, f"see {self._folder.logs}") for cell in sorted(unexplained))]

    async def answer(self, cell: Cell) -> Answer:
        if cell not in self._answers:
            try:
                answer = await self._examiner.answer(cell)
                self._folder.answers.add(cell, answer)
            except Exception as error:
                self._faults.append(Fault(cell, f"it could not be set up or saved: {explain(error)}"))
                raise
            self._answers[cell] = answer
        return self._answers[cell]

    async def grade(self, cell: Cell, answer: Answer) -> Grade:
        try:
            grade = await self._examiner.grade(cell, answer)
            self._grades.add(cell, grade)
        except Exception as error:
            self._faults.append(Fault(cell, f"its answer could not be graded: {explain(error)}"))
            raise
        self._left.discard(cell)
        self._graded[cell] = grade
        if cell.arm in self._shown:
            self._show()
            if self._solve and time.monotonic() >= self._write_due:
                with suppress(Exception):  # It is tried again at the end, where a failure is told.
                    self.write()
        return grade

    def write(self) -> None:
        """The suite's own files, which may take no more than a tenth of the time."""
        began = time.monotonic()
        results = results_of(self._folder, self._record, self._answers, self._graded)
        self._examiner.suite.write(results, self._folder.path)
        self._write_due = began + 10 * (time.monotonic() - began)

    def _show(self) -> None:
        total, asked, left = (
            Counter(cell.arm for cell in cells) for cells in (self._cells, self.pending, self._left)
        )
        if not (to_do := sum(asked[arm] for arm in self._shown)):
            return
        done = to_do - sum(left[arm] for arm in self._shown)
        self._progress(
            Standing(
                "Running" if self._solve else "Grading",
                tuple((arm, total[arm] - left[arm], total[arm]) for arm in self._shown),
                (time.monotonic() - self._began) * (to_do - done) / done if done else None,
            )
        )


@contextmanager
def _ending_gently() -> Iterator[None]:
    """asyncio turns Ctrl-C into a cancellation. SIGTERM must go the same way, or Inspect would swallow it."""
    main = threading.current_thread() is threading.main_thread()
    if not main or signal.getsignal(signal.SIGTERM) is not signal.default_int_handler:
        yield
        return
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts deaf to it.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        signal.signal(signal.SIGINT, before)
