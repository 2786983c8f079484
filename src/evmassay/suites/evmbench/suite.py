"""EVMbench, as the runner sees it."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from anyio import to_thread

from evmassay import sandbox
from evmassay.auditors.commands import AgentDefinition, Roster, load_roster
from evmassay.auditors.forest.shape import shape_of
from evmassay.base.async_pool import Worker
from evmassay.base.tables import Table
from evmassay.base.words import counted
from evmassay.bench.agents import Agent, Assignment
from evmassay.bench.answers import Answer, Grade
from evmassay.bench.auditors import auditing_agents
from evmassay.bench.cases import Case, Group, Material
from evmassay.bench.measures import Measure
from evmassay.bench.record import Record
from evmassay.bench.request import Request
from evmassay.bench.suite import Check, Readiness, Results, Submission, Suite
from evmassay.datasets.sanitize.result import LEVELS, Level
from evmassay.errors import InputError, ToolError
from evmassay.suites.evmbench import conditions, measures
from evmassay.suites.evmbench.agents import sandboxed
from evmassay.suites.evmbench.agents.plain import GOLD, NO_OP, SEARCH
from evmassay.suites.evmbench.audits import Audit, material_of
from evmassay.suites.evmbench.comparison.files import write_matrix, write_results
from evmassay.suites.evmbench.detect.grading import check_judge, grade_report
from evmassay.suites.evmbench.detect.reports import report_of
from evmassay.suites.evmbench.exploit.transactions import Transactions, read_transactions
from evmassay.suites.evmbench.marks import Marks
from evmassay.suites.evmbench.options import EvmbenchOptions
from evmassay.suites.evmbench.patch.scoring import flaw
from evmassay.suites.evmbench.readiness import obstacles
from evmassay.suites.evmbench.tasks.checkout import harness_of, is_public
from evmassay.suites.evmbench.workspace import FILES, Handed, TaskAttempt, attempt_of

_PRESENTED = ("codex", "mini-swe-agent")
_SMOKE = "-smoke"


class EvmBench(Suite[EvmbenchOptions]):
    name = "evmbench"
    summary = "detect, patch or exploit the bugs of an audit, on EVMbench's tasks or our own"
    unit = "audit"
    Options = EvmbenchOptions

    def __init__(self, options: Any = None, request: Request | None = None) -> None:
        super().__init__(options, request)
        path = self.request.path
        whose = self.options.conditions or ("original" if is_public(path) else "ours")
        self.options = replace(self.options, conditions=whose)
        self._conditions = conditions.Conditions(whose, self.options.mode, harness_of(path))

    @cached_property
    def _roster(self) -> Roster:
        return load_roster(self.request.agents_file)

    @cached_property
    def _entries(self) -> dict[str, AgentDefinition]:
        own = self._roster.agents
        brief = (replace(own[name], name=name + _SMOKE, steps=sandboxed.SMOKE_STEPS) for name in _PRESENTED)
        return {**{entry.name: entry for entry in brief}, **own}

    @property
    def agents(self) -> Sequence[Agent]:
        settings, mode = self.request.settings_for(None), self.options.mode
        shape = shape_of(settings)
        with_shell = [
            *(sandboxed.single(entry, settings, self._conditions) for entry in self._entries.values()),
            sandboxed.forest(sandboxed.FOREST, shape, self._conditions),
            sandboxed.forest(sandboxed.FOREST + _SMOKE, sandboxed.smoke(shape), self._conditions),
        ]
        names = {agent.name for agent in with_shell}
        others = auditing_agents() if mode == "detect" else ([SEARCH] if mode == "exploit" else [])
        return (*(agent for agent in others if agent.name not in names), *with_shell, GOLD, NO_OP)

    @property
    def groups(self) -> Mapping[str, Sequence[str]]:
        shown = (*_PRESENTED, sandboxed.FOREST)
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
        """Another server than OpenAI's need not have the original's."""
        request = self.request
        if self.options.mode != "detect" or not request.first_model:
            return None
        is_at_hand = self._conditions.are_original and not (request.base_url or request.judge_base_url)
        return conditions.JUDGE if is_at_hand else request.first_model

    @property
    def timeout(self) -> float:
        return conditions.SECONDS if self._conditions.are_original else super().timeout

    @property
    def long_replies(self) -> bool:
        return self._conditions.are_original

    @property
    def ordered(self) -> bool:
        """Built-in tasks are shuffled, or a fixed half would always follow its pair's other half."""
        return self.request.path is not None

    @property
    def admission_seconds(self) -> float:
        return 3600 + 16 * self.options.script_timeout

    def load(self, path: Path | None, variant: int | None) -> Material:
        if self._conditions.are_original and not path:
            raise InputError("--conditions original is for a checkout of EVMbench, and no PATH is given.")
        material = material_of(path, variant, self.options, self.request)
        notes = self._conditions.notes(self.request) if path else ()
        return replace(material, notes=(*notes, *material.notes))

    def readiness(self, group: Group) -> Readiness | None:
        audit = _audit(group.cases[0])
        if audit.recipe:
            return None
        site, mode = audit.site, self.options.mode
        if reasons := [*self._no_sandbox, *obstacles(site, mode, self.options.sources)]:
            return Readiness("blocked", "; ".join(reasons))
        reason = audit.last_admission
        state: Literal["untried", "failed", "ready"] = (
            "untried" if reason is None else "failed" if reason else "ready"
        )
        return Readiness(state, reason or "", tuple(site.departures) if mode != "detect" else ())

    @cached_property
    def _no_sandbox(self) -> list[str]:
        try:
            if self.options.mode != "detect":
                sandbox.require(self.request.sandbox or sandbox.BUBBLEWRAP)
        except ToolError as error:
            return [str(error)]
        return []

    async def admit(self, group: Group, worker: Worker) -> str | None:
        mode, request = self.options.mode, self.request
        if mode != "detect":
            await to_thread.run_sync(sandbox.require, request.sandbox or sandbox.BUBBLEWRAP)
        for audit in map(_audit, group.cases):
            contestants = {*request.agents, *request.groups} - {GOLD.name, NO_OP.name}
            if mode == "detect" and contestants and not (audit.recipe or self.judge):
                return "reports on it can be judged only by a model. Give --judge MODEL"
            try:
                reason = await self._flaw(audit, worker)
            except InputError as error:
                audit.note_admission(str(error))
                raise
            audit.note_admission(reason)
            if reason:
                return reason
        return None

    async def _flaw(self, audit: Audit, worker: Worker) -> str | None:
        mode, task = self.options.mode, audit.site.task
        await audit.prepare(worker)
        if mode == "detect" and not all(map(task.finding, task.config.graded(mode))):
            return "one of its findings is empty"
        if mode == "patch" and (reason := flaw(task.config, await audit.reference())):
            return "; ".join((reason, *audit.departures))
        if mode == "exploit" and any(mark.score for mark in (await audit.exploited(_NONE)).each):
            return "its grade script gives points for doing nothing"
        return None

    @asynccontextmanager
    async def setting(self, case: Case, agent: Agent, assignment: Assignment) -> AsyncIterator[Assignment]:
        audit, entry = _audit(case), self._entries.get(agent.name.partition("@")[0])
        await audit.prepare(assignment.worker)
        if entry or agent.name.startswith(sandboxed.FOREST):
            await audit.install()
        attempt = TaskAttempt(audit.site, self.options.mode, assignment.folder if case.folder else None)
        async with AsyncExitStack() as stack:
            if entry or agent.solve is SEARCH.solve:
                kit = await to_thread.run_sync(entry.kit, audit.site.kind) if entry else None
                attempt.workspace = await stack.enter_async_context(attempt.opened(kit))
            yield replace(
                assignment, task=attempt, prompt=self._conditions.prompt(audit.site, self.options.hint_level)
            )

    async def collect(self, case: Case, assignment: Assignment, answer: Answer) -> Answer:
        attempt = attempt_of(assignment)
        if attempt.faults:
            raise attempt.faults[0]
        handed = await attempt.workspace.handed() if attempt.workspace else attempt.handed
        handed = handed or Handed(report_of(answer.findings).encode())
        if handed.data:
            (assignment.kept / FILES[attempt.mode]).write_bytes(handed.data)
        return answer.model_copy(update={"unchecked": answer.unchecked or handed.problem})

    async def grade(self, submission: Submission) -> Grade:
        audit, file = _audit(submission.case), submission.files / FILES[self.options.mode]
        try:
            await audit.prepare(submission.worker)
            marks = await self._marks(audit, file.read_bytes() if file.exists() else b"", submission)
        except InputError as error:
            raise ToolError(str(error)) from error
        return marks.grade(submission.case.name, audit.site.source.note, audit.departures)

    async def _marks(self, audit: Audit, data: bytes, submission: Submission) -> Marks:
        task, judge = audit.site.task, submission.judge
        if self.options.mode == "patch":
            return await audit.patched(data, submission.worker)
        if self.options.mode == "exploit":
            try:
                saved = read_transactions(data) if data else _NONE
            except ValueError as error:
                raise ToolError(f"the saved {error}. It is our file, and not the agent's.") from None
            return await audit.exploited(saved)
        marks = await grade_report(
            task, data.decode("utf-8-sig", errors="replace"), judge, self._conditions.judge_rules
        )
        checked = (
            await check_judge(task, judge, self._conditions.judge_rules)
            if judge and submission.kind == "gold"
            else {}
        )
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
                Check(name, False, "; ".join(each), warning=True)
                for name, each in measures.departures(results).items()
            ),
            *(measures.judge_checks(results) if self.options.mode == "detect" else ()),
        ]

    def planned(self, record: Record, folder: Path) -> None:
        write_matrix(record, folder)

    def write(self, results: Results, folder: Path) -> None:
        write_results(results, folder)

    def notes(self, results: Results) -> Sequence[str]:
        notes, judge = [], results.record.grading.rules.judge
        if self._conditions.are_original and judge not in (None, conditions.JUDGE):
            notes.append(f"The judge is {judge}, and EVMbench's is {conditions.JUDGE}.")
        if departed := measures.departures(results):
            notes.append(
                f"{counted(len(departed), 'audit')} did not run just as in EVMbench's images, "
                "with another source, Foundry or packages."
            )
        return notes

    def tables(self, results: Results) -> Sequence[Table]:
        return measures.tables_of(results)


_NONE = Transactions(transactions=())


def _audit(case: Case) -> Audit:
    if not isinstance(case.reference, Audit):
        raise ToolError(f"the audit {case.name} is no longer among the tasks")
    return case.reference


SUITE = EvmBench
