"""Getting one cell of a run answered, and graded."""

from collections import Counter
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, closing, nullcontext
from dataclasses import dataclass, field, replace

from evmassay.base.async_pool import AsyncPool, Worker
from evmassay.base.words import explain
from evmassay.bench.agents import Agent
from evmassay.bench.answers import Answer, Grade
from evmassay.bench.cases import Case, titled
from evmassay.bench.record import CaseRecord, Cell, Record
from evmassay.bench.request import Request
from evmassay.bench.run.attempt import Attempt
from evmassay.bench.run.budget import Halted, RunBudget, blameless, spent
from evmassay.bench.run.folder import RunFolder
from evmassay.bench.run.staging import Sanitizer
from evmassay.bench.suite import AnySuite, Submission
from evmassay.errors import ToolError
from evmassay.findings import Spend
from evmassay.models.access import acting
from evmassay.models.errors import Unavailable

_MOST_OUTAGES = 5


@dataclass
class CellExecutor:
    """What it raises is our own failure."""

    suite: AnySuite
    request: Request
    record: Record
    folder: RunFolder
    pool: AsyncPool
    budget: RunBudget
    sanitizer: Sanitizer
    cases: Mapping[str, Case]
    """By id."""
    agents: Mapping[str, Agent]
    """By arm. Empty where saved answers are only graded."""
    halted: str | None = None
    """Why no more attempts are started."""
    _outages: Counter[str] = field(default_factory=Counter)
    """By arm, how many attempts in a row its provider has failed."""

    def __post_init__(self) -> None:
        self._saved: Mapping[str, CaseRecord] = {case.id: case for case in self.record.cases}
        self._kinds = {arm.name: arm.kind for arm in self.record.arms}
        self._tries = self.folder.retried.counts()

    async def answer(self, cell: Cell) -> Answer:
        async with self.pool.borrowed() as worker:
            # Null agents cost nothing, and what is finished can't be scored without them.
            if self.halted and self._kinds[cell.arm] != "null":
                raise Halted(self.halted)
            try:
                answer = await self._attempted(cell, worker)
            except Exception as error:
                self._failed(cell, error)
                raise
            del self._outages[cell.arm]
            if answer.unchecked and not answer.findings:
                self._stop_if_asked(cell, answer.unchecked)
            return answer

    async def grade(self, cell: Cell, answer: Answer) -> Grade:
        try:
            async with self._grader() as worker:
                grade = await self._graded(cell, answer, worker)
        except Exception as error:
            self._failed(cell, error)
            raise
        if grade.problem:
            self._stop_if_asked(cell, grade.problem)
        return grade

    def title(self, cell: Cell) -> str:
        case = self._saved[cell.case]
        return f"{cell.arm} on {titled(case.name, case.variant)}"

    async def _attempted(self, cell: Cell, worker: Worker) -> Answer:
        agent, case, record = self.agents[cell.arm], self.cases[cell.case], self.record
        shown = await self.sanitizer.of(cell.case, case, worker) if agent.kind == "agent" else None
        draw = f"{record.seed}/{record.sanitize}/{cell.repeat}/{self._tries[cell]}"
        models = (
            self.budget.for_attempt(f"{cell.arm}/{cell.case}", agent.model, draw) if agent.model else None
        )
        attempt = Attempt(self.suite, self.request, agent, case, shown, cell.repeat, models)
        return await attempt.make(worker, self.folder.kept(cell))

    async def _graded(self, cell: Cell, answer: Answer, worker: Worker) -> Grade:
        record, rules, saved = self.record, self.record.grading.rules, self._saved[cell.case]
        account, draw = f"judge/{cell.arm}/{cell.case}", f"{record.seed}/{cell.repeat}"
        models = self.budget.for_judge(account, rules.judge, draw) if rules.judge else None
        judge = models.get("grading", judge=True) if models else None
        # The record's truth, which a rescore may have corrected.
        case = replace(self.cases.get(cell.case) or Case(saved.name), label=saved.label, truth=saved.truth)
        submission = Submission(
            case=case,
            answer=answer,
            files=self.folder.kept(cell).files,
            agent=cell.arm,
            kind=self._kinds[cell.arm],
            repeat=cell.repeat,
            seed=record.seed + cell.repeat,
            rules=rules,
            worker=worker,
            judge=judge,
        )
        with blameless(models), acting(judge) if judge else nullcontext():
            grade = await self.suite.grade(submission)
        if not record.measures:
            return grade
        if lacking := sorted({name for each in record.measures for name in each.needs} - grade.values.keys()):
            raise ToolError(f"the grade has no value for {', '.join(lacking)}")
        judging = sum(stages.values(), Spend()) if models and (stages := spent(models)) else None
        judged = {"judging": judging, "judge_sent": models.sent() if models else ()}
        return grade.model_copy(update={"problem": grade.problem or answer.unchecked, **judged})

    @asynccontextmanager
    async def _grader(self) -> AsyncIterator[Worker]:
        """A verdict takes no time, so it need not wait for its turn."""
        with closing(AsyncPool(1)) as spare:
            async with (self.pool if self.record.measures else spare).borrowed() as worker:
                yield worker

    def _failed(self, cell: Cell, error: Exception) -> None:
        if isinstance(error, Halted):
            self.halted = self.halted or str(error)
        elif isinstance(error, Unavailable):
            self._outages[cell.arm] += 1
            if self._outages[cell.arm] >= _MOST_OUTAGES:
                self.halted = self.halted or f"a model failed {cell.arm} on {_MOST_OUTAGES} cases in a row."
        self._stop_if_asked(cell, explain(error))

    def _stop_if_asked(self, cell: Cell, cause: str) -> None:
        if self.request.stop_on_failure and self._kinds[cell.arm] != "null":
            self.halted = self.halted or f"--stop-on-failure met {self.title(cell)}: {cause}"
