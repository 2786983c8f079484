"""Getting one cell of a run answered, and graded."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from evmassay.bench.agents import Agent
from evmassay.bench.answers import Answer, Grade
from evmassay.bench.attempt import attempt
from evmassay.bench.cases import Case
from evmassay.bench.crew import Crew
from evmassay.bench.folder import RunFolder
from evmassay.bench.record import Cell, Record
from evmassay.bench.request import Request
from evmassay.bench.suite import AnySuite, Submission
from evmassay.errors import ToolError


@dataclass(frozen=True)
class Examiner:
    """What it raises is our own failure."""

    suite: AnySuite
    request: Request
    record: Record
    folder: RunFolder
    crew: Crew
    cases: Mapping[str, Case]
    """By id."""
    agents: Mapping[str, Agent]
    """By arm. Empty where saved answers are only graded."""

    async def answer(self, cell: Cell) -> Answer:
        agent, case, kept = self.agents[cell.arm], self.cases[cell.case], self.folder.kept(cell)
        async with self.crew.borrowed() as worker:
            return await attempt(self.suite, agent, case, worker, self.request, cell.repeat, kept)

    async def grade(self, cell: Cell, answer: Answer) -> Grade:
        from inspect_ai.model import get_model

        record, rules = self.record, self.record.grading.rules
        # The record's truth, which a rescore may have corrected.
        saved = next(case for case in record.cases if case.id == cell.case)
        case = replace(self.cases.get(cell.case) or Case(saved.name), label=saved.label, truth=saved.truth)
        # A verdict takes no time, so it need not wait for its turn.
        async with self.crew.borrowed() if record.measures else self.crew.unlimited() as worker:
            grade = await self.suite.grade(
                Submission(
                    case=case,
                    answer=answer,
                    files=self.folder.kept(cell).files,
                    agent=cell.arm,
                    kind=next(arm.kind for arm in record.arms if arm.name == cell.arm),
                    repeat=cell.repeat,
                    seed=record.seed + cell.repeat,
                    rules=rules,
                    worker=worker,
                    judge=get_model(rules.judge) if rules.judge else None,
                )
            )
        if lacking := sorted({name for each in record.measures for name in each.needs} - grade.values.keys()):
            raise ToolError(f"the grade has no value for {', '.join(lacking)}")
        return (
            grade.model_copy(update={"problem": grade.problem or answer.unchecked})
            if record.measures
            else grade
        )
