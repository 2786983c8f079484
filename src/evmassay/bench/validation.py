"""Whether a suite can be trusted: every group is admitted, gold is never wrong, and null agents score 0."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict, dataclass

from evmassay.bench.admitting import refused
from evmassay.bench.cases import Broken, titled
from evmassay.bench.folder import RunFolder
from evmassay.bench.matrix import Matrix
from evmassay.bench.runner import crew_for, sit
from evmassay.bench.runs import read_verdicts
from evmassay.bench.standing import Progress
from evmassay.bench.tasks import matthews
from evmassay.bench.verdicts import Arm, ArmKind, Verdict
from evmassay.errors import ToolError
from evmassay.report.escape import terminal

SCHEMA = 1
_EXPECTED = {"gold": 1, "null": 0}


@dataclass(frozen=True)
class Check:
    name: str
    kind: ArmKind
    mcc: float
    expected: int | None
    passed: bool
    wrong: tuple[str, ...]
    """The cases that gold got wrong."""


@dataclass(frozen=True)
class Validation:
    suite: str
    unit: str
    corpus: str
    admitted: tuple[str, ...]
    with_a_bug: int
    broken: tuple[Broken, ...]
    agents: tuple[Check, ...]

    @property
    def passed(self) -> bool:
        return bool(self.admitted) and not self.broken and all(check.passed for check in self.agents)

    def json(self) -> str:
        return json.dumps({"schema": SCHEMA, "passed": self.passed, **asdict(self)}, indent=2) + "\n"

    def text(self) -> str:
        admitted = len(self.admitted)
        lines = [
            f"{self.suite}, corpus {self.corpus[:12]}",
            f"Admitted {admitted} of {admitted + len(self.broken)}: "
            f"{self.with_a_bug} with a bug, {admitted - self.with_a_bug} without.",
            *(f"  Not admitted: {broken}" for broken in self.broken),
            "",
        ]
        width = max((len(check.name) for check in self.agents), default=0)
        for check in self.agents:
            due = "" if check.expected is None else "  ok" if check.passed else f"  must be {check.expected}"
            lines.append(f"{check.name:{width}}  MCC {check.mcc:6.3f}{due}")
            lines += [f"  Wrong: {case}" for case in check.wrong]
        lines += ["", "The suite is valid." if self.passed else "The suite is NOT valid."]
        return "".join(f"{terminal(line)}\n" for line in lines)


def validate(matrix: Matrix, folder: RunFolder, progress: Progress) -> Validation:
    """The caller holds the lock of the folder, which has no run yet."""
    checks = []
    with closing(crew_for(matrix)) as crew:
        matrix = matrix.without(refused(matrix.suite, matrix.groups, crew, progress))
        if matrix.groups:
            if faults := sit(matrix, folder, None, crew, progress):
                raise ToolError("\n".join(["The suite could not be validated.", *faults[:5]]))
            verdicts = read_verdicts(folder.path)
            checks = [
                _check(arm, [row for row in verdicts.rows if row.arm == arm.name]) for arm in verdicts.arms
            ]
    return Validation(
        suite=matrix.suite.name,
        unit=matrix.suite.unit,
        corpus=matrix.materials[None].digest,
        admitted=tuple(titled(group.name, group.variant) for group in matrix.groups),
        with_a_bug=sum(group.has_bug for group in matrix.groups),
        broken=matrix.broken,
        agents=tuple(checks),
    )


def _check(arm: Arm, rows: Sequence[Verdict]) -> Check:
    counts = Counter((row.vulnerable, row.flagged == row.vulnerable) for row in rows)
    mcc = matthews(counts)
    wrong = tuple(
        titled(row.case, row.variant) + (f": {row.problem}" if row.problem else "")
        for row in rows
        if arm.kind == "gold" and row.flagged != row.vulnerable
    )
    # Where all cases are of one kind MCC is 0 even for gold, so gold is judged by its mistakes.
    passed = mcc == 0 if arm.kind == "null" else not wrong
    return Check(arm.name, arm.kind, mcc, _EXPECTED.get(arm.kind), passed, wrong)
