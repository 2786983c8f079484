"""EVMbench, as the runner sees it."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from anyio import to_thread

from evmassay import sandbox
from evmassay.auditors.commands import Entry, Roster, load_roster
from evmassay.bench.agents import Agent, Assignment
from evmassay.bench.answers import Answer, Grade
from evmassay.bench.auditing import auditing_agents
from evmassay.bench.cases import Case, Group, Material
from evmassay.bench.measures import Measure
from evmassay.bench.record import Record
from evmassay.bench.request import LEVELS, Level
from evmassay.bench.results import Results
from evmassay.bench.suite import Check, Submission, Suite, Table, Worker
from evmassay.errors import InputError, ToolError
from evmassay.suites.evmbench import measures
from evmassay.suites.evmbench.agents import boxed
from evmassay.suites.evmbench.agents.plain import GOLD, NO_OP, SEARCH
from evmassay.suites.evmbench.audits import Audit, material_of
from evmassay.suites.evmbench.comparison.files import write_matrix, write_results
from evmassay.suites.evmbench.detect.grading import check_judge, grade_report
from evmassay.suites.evmbench.detect.reports import report_of
from evmassay.suites.evmbench.exploit.transactions import Transactions, read_transactions
from evmassay.suites.evmbench.marks import Marks
from evmassay.suites.evmbench.options import Options
from evmassay.suites.evmbench.patch.scoring import flaw
from evmassay.suites.evmbench.workspace import FILES, Desk, Handed, desk_of

_PRESENTED = ("codex", "mini-swe-agent")
_SMOKE = "-smoke"


class EvmBench(Suite[Options]):
    name = "evmbench"
    summary = "detect, patch or exploit the bugs of an audit, on EVMbench's tasks or our own"
    unit = "audit"
    Options = Options

    @cached_property
    def _roster(self) -> Roster:
        return load_roster(self.request.model_settings.agents_file)

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        own = self._roster.agents
        brief = (replace(own[name], name=name + _SMOKE, steps=boxed.SMOKE_STEPS) for name in _PRESENTED)
        return {**{entry.name: entry for entry in brief}, **own}

    @property
    def agents(self) -> Sequence[Agent]:
        settings, mode = self.request.model_settings, self.options.mode
        shape = boxed.shape_of(settings)
        with_shell = [
            *(boxed.single(entry, settings, mode) for entry in self._entries.values()),
            boxed.forest(boxed.FOREST, shape, mode),
            boxed.forest(boxed.FOREST + _SMOKE, boxed.smoke(shape), mode),
        ]
        names = {agent.name for agent in with_shell}
        others = auditing_agents() if mode == "detect" else [SEARCH] * (mode == "exploit")
        return (*(agent for agent in others if agent.name not in names), *with_shell, GOLD, NO_OP)

    @property
    def groups(self) -> Mapping[str, Sequence[str]]:
        shown = (*_PRESENTED, boxed.FOREST)
        runnable = (agent for agent in self.agents if agent.kind == "agent" and not agent.missing())
        return {
            "presentation": shown,
            "smoke": [name + _SMOKE for name in shown],
            "all": [agent.name for agent in runnable if not agent.name.endswith(_SMOKE)],
            **self._roster.groups,
        }

    @property
    def measures(self) -> Sequence[Measure]:
        return measures.measures_of(self.options.mode)

    @property
    def levels(self) -> Sequence[Level]:
        """Tests, scripts and hints name the code as it is."""
        return LEVELS if (self.options.mode, self.options.hint_level) == ("detect", "none") else ("raw",)

    @property
    def default_judge(self) -> str | None:
        models = [*self.request.models, *(name.partition("@")[2] for name in self.request.agents)]
        return next(filter(None, models), None) if self.options.mode == "detect" else None

    @property
    def ordered(self) -> bool:
        """Built-in tasks are shuffled, or a fixed half would always follow its pair's other half."""
        return self.request.path is not None

    @property
    def admission_seconds(self) -> float:
        return 3600 + 16 * self.options.script_timeout

    def load(self, path: Path | None, variant: int | None) -> Material:
        return material_of(path, variant, self.options, self.request)

    async def admit(self, group: Group, worker: Worker) -> str | None:
        mode, request = self.options.mode, self.request
        if mode != "detect":
            await to_thread.run_sync(sandbox.require, request.sandbox or sandbox.BUBBLEWRAP)
        for audit in map(_audit, group.cases):
            task, contestants = audit.site.task, {*request.agents, *request.groups} - {GOLD.name, NO_OP.name}
            if mode == "detect" and contestants and not (audit.recipe or request.judge or self.default_judge):
                return "reports on it can be judged only by a model. Give --judge MODEL"
            await audit.prepare(worker)
            if mode == "detect" and not all(map(task.finding, task.config.graded(mode))):
                return "one of its findings is empty"
            if mode == "patch" and (reason := flaw(task.config, await audit.reference())):
                return "; ".join(filter(None, (reason, audit.site.source.note)))
            if mode == "exploit" and any(mark.score for mark in (await audit.exploited(_NONE)).each):
                return "its grade script gives points for doing nothing"
        return None

    @asynccontextmanager
    async def setting(self, case: Case, agent: Agent, assignment: Assignment) -> AsyncIterator[Assignment]:
        audit, entry = _audit(case), self._entries.get(agent.name.partition("@")[0])
        await audit.prepare(assignment.worker)
        desk = Desk(audit.site, self.options.mode, assignment.folder if case.folder else None)
        async with AsyncExitStack() as stack:
            if entry or agent.solve is SEARCH.solve:
                kit = await to_thread.run_sync(entry.kit, audit.site.kind) if entry else None
                desk.workspace = await stack.enter_async_context(desk.opened(kit))
            yield replace(assignment, task=desk, prompt=desk.prompt(self.options.hint_level))

    async def collect(self, case: Case, assignment: Assignment, answer: Answer) -> Answer:
        desk = desk_of(assignment)
        if desk.faults:
            raise desk.faults[0]
        handed = await desk.workspace.handed() if desk.workspace else desk.handed
        handed = handed or Handed(report_of(answer.findings).encode())
        if handed.data:
            (assignment.kept / FILES[desk.mode]).write_bytes(handed.data)
        return answer.model_copy(update={"unchecked": answer.unchecked or handed.problem})

    async def grade(self, submission: Submission) -> Grade:
        audit, file = _audit(submission.case), submission.files / FILES[self.options.mode]
        try:
            await audit.prepare(submission.worker)
            marks = await self._marks(audit, file.read_bytes() if file.exists() else b"", submission)
        except InputError as error:
            raise ToolError(str(error)) from error
        return marks.grade(submission.case.name, audit.site.source.note)

    async def _marks(self, audit: Audit, data: bytes, submission: Submission) -> Marks:
        task, judge = audit.site.task, submission.judge
        if self.options.mode == "patch":
            return await audit.patched(data)
        if self.options.mode == "exploit":
            try:
                saved = read_transactions(data) if data else _NONE
            except ValueError as error:
                raise ToolError(f"the saved {error}. It is our file, and not the agent's.") from None
            return await audit.exploited(saved)
        marks = await grade_report(task, data.decode("utf-8-sig", errors="replace"), judge)
        checked = await check_judge(task, judge) if judge and submission.kind == "gold" else {}
        return replace(marks, values={**marks.values, **checked})

    async def checks(self, material: Material, results: Results, worker: Worker) -> Sequence[Check]:
        audits = [_audit(case) for group in material.groups for case in group.cases]
        return [
            *(
                Check("a config's keys", False, text, warning=True)
                for each in audits
                for text in each.warnings
            ),
            *(
                Check(name, False, note, warning=True)
                for name, note in measures.source_notes(results).items()
            ),
            *(measures.judge_checks(results) if self.options.mode == "detect" else ()),
        ]

    def planned(self, record: Record, folder: Path) -> None:
        write_matrix(record, folder)

    def write(self, results: Results, folder: Path) -> None:
        write_results(results, folder)

    def tables(self, results: Results) -> Sequence[Table]:
        return measures.tables_of(results)


_NONE = Transactions(transactions=())


def _audit(case: Case) -> Audit:
    if not isinstance(case.reference, Audit):
        raise ToolError(f"the audit {case.name} is no longer among the tasks")
    return case.reference


SUITE = EvmBench
