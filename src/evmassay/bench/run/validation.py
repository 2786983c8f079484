"""Whether a suite can be trusted: every group is admitted, gold is never wrong, and null agents score 0."""

import asyncio
import json
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field

from evmassay.base.async_pool import AsyncPool
from evmassay.base.escape import terminal
from evmassay.bench.cases import Broken, titled
from evmassay.bench.measures import Measure
from evmassay.bench.record import ArmRecord
from evmassay.bench.run.admitting import refused, sanitized
from evmassay.bench.run.folder import RunFolder
from evmassay.bench.run.matrix import Matrix
from evmassay.bench.run.progress import Progress
from evmassay.bench.run.runner import pool_for, run_admitted
from evmassay.bench.run.saved import read_results
from evmassay.bench.statistics.metrics import mcc_of
from evmassay.bench.suite import Check, Results, Row
from evmassay.bench.verdicts import ArmKind
from evmassay.errors import ToolError

SCHEMA = 1
_EXPECTED = {"gold": 1, "null": 0}
_TINY = 1e-9


@dataclass(frozen=True)
class AgentCheck:
    name: str
    kind: ArmKind
    passed: bool
    wrong: tuple[str, ...]
    """The cases that gold got wrong, or the measures on which an agent is out of bounds."""
    mcc: float | None = None
    expected: int | None = None
    measures: dict[str, float | None] = field(default_factory=dict)
    totals: dict[str, float] = field(default_factory=dict)
    """Of the grades' values, for one pass over the cases."""


@dataclass(frozen=True)
class Validation:
    suite: str
    unit: str
    corpus: str
    admitted: tuple[str, ...]
    with_a_bug: int | None
    broken: tuple[Broken, ...]
    agents: tuple[AgentCheck, ...]
    checks: tuple[Check, ...]

    @property
    def passed(self) -> bool:
        checked = all(check.passed or check.warning for check in self.checks)
        return bool(self.admitted) and not self.broken and checked and all(a.passed for a in self.agents)

    def json(self) -> str:
        return json.dumps({"schema": SCHEMA, "passed": self.passed, **asdict(self)}, indent=2) + "\n"

    def text(self) -> str:
        admitted, bugs = len(self.admitted), self.with_a_bug
        lines = [
            f"{self.suite}, corpus {self.corpus[:12]}",
            f"Admitted {admitted} of {admitted + len(self.broken)}"
            + ("." if bugs is None else f": {bugs} with a bug, {admitted - bugs} without."),
            *(f"  {'Broken' if bugs is None else 'Not admitted'}: {broken}" for broken in self.broken),
            "",
        ]
        width = max((len(check.name) for check in self.agents), default=0)
        for agent in self.agents:
            failed = "NOT ok" if agent.expected is None else f"must be {agent.expected}"
            due = "" if agent.kind == "agent" else f"  {'ok' if agent.passed else failed}"
            lines.append(f"{agent.name:{width}}  {_figures(agent)}{due}")
            lines += [f"  Wrong: {case}" for case in agent.wrong]
        if self.checks:
            lines.append("")
        for check in self.checks:
            state = "ok" if check.passed else "warning" if check.warning else "FAILED"
            lines.append(f"{state:7}  {check.name}" + (f": {check.detail}" if check.detail else ""))
        lines += ["", "The suite is valid." if self.passed else "The suite is NOT valid."]
        return "".join(f"{terminal(line)}\n" for line in lines)


def validate(matrix: Matrix, folder: RunFolder, progress: Progress) -> Validation:
    """The caller holds the lock of the folder, which has no run yet."""
    with closing(matrix.suite), closing(pool_for(matrix)) as pool:
        matrix = matrix.without(refused(matrix.suite.admit, matrix.groups, matrix.suite, pool, progress))
        matrix = sanitized(matrix, None, pool, progress)
        results = Results(folder.path, matrix.record(), (), finished=True)
        if matrix.groups:
            if faults := run_admitted(matrix, folder, None, pool, progress):
                raise ToolError("\n".join(["The suite could not be validated.", *faults[:5]]))
            results = read_results(folder.path)
        checks = asyncio.run(_own_checks(matrix, results, pool))
    record = results.record
    matrix = matrix.without(_failed_by_gold(results))
    rows = {arm.name: [row for row in results.rows if row.arm == arm] for arm in record.arms}
    return Validation(
        suite=record.suite,
        unit=record.unit,
        corpus=record.corpus,
        admitted=tuple(titled(group.name, group.variant) for group in matrix.groups),
        with_a_bug=None if record.measures else sum(group.has_bug for group in matrix.groups),
        broken=matrix.broken,
        agents=tuple(
            _scored(arm, rows[arm.name], record.measures, record.repeats)
            if record.measures
            else _verdicts(arm, rows[arm.name])
            for arm in record.arms
            if rows[arm.name]
        ),
        checks=tuple(checks),
    )


async def _own_checks(matrix: Matrix, results: Results, pool: AsyncPool) -> Sequence[Check]:
    async with pool.borrowed() as worker:
        return await matrix.suite.checks(matrix.materials[None], results, worker)


def _verdicts(arm: ArmRecord, rows: Sequence[Row]) -> AgentCheck:
    truths = [(row, row.case.label.vulnerable) for row in rows if row.case.label]
    mcc = mcc_of(Counter((truth, row.grade.flagged) for row, truth in truths))
    wrong = tuple(
        titled(row.case.name, row.case.variant) + (f": {row.grade.problem}" if row.grade.problem else "")
        for row, truth in truths
        if arm.kind == "gold" and row.grade.flagged != truth
    )
    # Where all cases are of one kind MCC is 0 even for gold, so gold is judged by its mistakes.
    passed = mcc == 0 if arm.kind == "null" else not wrong
    return AgentCheck(arm.name, arm.kind, passed, wrong, mcc, _EXPECTED.get(arm.kind))


def _scored(arm: ArmRecord, rows: Sequence[Row], measures: Sequence[Measure], repeats: int) -> AgentCheck:
    grades = [row.grade.values for row in rows]
    values = {each.key: each.of(*grades) / (1 if each.bottom else repeats) for each in measures}
    wrong = tuple(fault for each in measures for fault in _out_of_bounds(arm.kind, each, values[each.key]))
    names = sorted(set().union(*grades))
    return AgentCheck(
        arm.name,
        arm.kind,
        not wrong,
        wrong,
        measures={key: None if math.isnan(value) else round(value, 10) for key, value in values.items()},
        totals={name: round(sum(grade.get(name, 0) for grade in grades) / repeats, 10) for name in names},
    )


def _out_of_bounds(kind: ArmKind, of: Measure, value: float) -> Iterator[str]:
    """An undefined value, such as the precision of silence, is within any."""
    better = 1 if of.higher_is_better else -1
    if kind == "gold" and of.gold is not None and better * (of.gold - value) > _TINY:
        yield f"{of.label} is {value:g}, and gold must reach {of.gold:g}"
    if kind == "null" and of.null is not None and better * (value - of.null) > _TINY:
        yield f"{of.label} is {value:g}, and no null agent may beat {of.null:g}"


def _failed_by_gold(results: Results) -> list[Broken]:
    broken: dict[tuple[str, int | None], Broken] = {}
    for row in (row for row in results.rows if row.arm.kind == "gold"):
        for each in (each for each in results.record.measures if each.bottom):
            for fault in _out_of_bounds("gold", each, each.of(row.grade.values)):
                case = row.case
                reason = f"gold fails on {case.name}: {row.grade.problem or fault}"
                broken.setdefault((case.group, case.variant), Broken(case.group, case.variant, reason))
    return list(broken.values())


def _figures(agent: AgentCheck) -> str:
    if agent.mcc is not None:
        return f"MCC {agent.mcc:6.3f}"
    return ", ".join(
        f"{key} {'n/a' if n is None else f'{round(n, 4):,g}'}" for key, n in agent.measures.items()
    )
