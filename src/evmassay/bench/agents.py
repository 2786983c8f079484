"""What answers a suite's cases, be it with findings, a patch or transactions; and the null agents.

A way to find bugs is written once, as an `Auditor`. `auditors.agent_for` enters any of those in a benchmark.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import JsonValue

from evmassay.auditors.settings import ModelSettings
from evmassay.base.async_pool import Worker
from evmassay.bench.answers import Answer
from evmassay.bench.cases import Case
from evmassay.bench.request import Effort
from evmassay.bench.verdicts import ArmKind
from evmassay.findings import Finding, Outcome
from evmassay.models.plan import Stage

if TYPE_CHECKING:
    from evmassay.models.access import Models

RECORDS = "records"
"""The folder, among the kept files, for workers' reports and transcripts."""


@dataclass(frozen=True)
class Assignment:
    """All that an agent is given. Only the files and the task tell one case from another."""

    folder: Path
    """A scratch folder with the case's files."""
    out: Path
    """A scratch folder for what the agent writes. The proofs that its findings name are kept."""
    kept: Path
    """What is put here is saved with the run, for the grader."""
    seed: int
    effort: Effort
    worker: Worker
    """A process of its own, for work on the EVM and whatever else may block or crash."""
    prompt: str = ""
    task: object = None
    """Whatever the suite has set up for this attempt."""
    repeat: int = 0
    model: str | None = None
    models: "Models | None" = None
    """For stages of its own, within the limits for one case. `get_model()` is the stage `agent`."""
    settings: ModelSettings = field(default_factory=ModelSettings)
    sandbox: str | None = None
    """The kind that the user chose."""
    cluster: str | None = None
    so_far: list[Outcome] = field(default_factory=list)
    """An auditor's `Job.kept`: the last holds what it had found, should it be stopped."""
    case: Case | None = None
    """For gold alone."""


@dataclass(frozen=True)
class Agent:
    name: str
    summary: str
    solve: Callable[[Assignment], Awaitable[Answer]]
    """If it raises or overruns, the case could not be checked."""
    kind: ArmKind = "agent"
    settings: Callable[[Effort], Mapping[str, JsonValue]] = field(default=lambda effort: {})
    """Whatever else its answers depend on. A run is resumed only with the same."""
    missing: Callable[[], str | None] = field(default=lambda: None)
    """Why it can't run on this machine, and the cure."""
    model: str | None = None
    """As Inspect names it. `get_model()` gives it inside `solve`."""
    prompt_hash: str | None = None
    needs_model: bool = False
    steps: Callable[[Effort], int | None] = field(default=lambda effort: None)
    """The most requests that it makes for a case."""
    steps_for: Callable[[Case], int] | None = None
    """The same for one case, where some cases allow fewer."""
    usual_steps: int = 1
    """What a plan supposes, where `steps` sets no limit."""
    plan: Callable[[ModelSettings], Sequence[Stage]] | None = None
    """As `Auditor.plan`. In place of `steps`, for an agent of several conversations or models."""
    check: Callable[[ModelSettings], None] = field(default=lambda settings: None)
    """As `Auditor.check`: raises, before anything is spent, if it can't run with these settings."""
    is_auditor: bool = False
    """A suite that takes auditors as they are also takes the user's own, and `NAME+agent`."""
    hinted: bool = False
    """Whether its requests hold what it found in the source by itself, which is no leak."""

    def planned(self, settings: ModelSettings, effort: Effort) -> Sequence[Stage]:
        if not self.model:
            return ()
        if self.plan:
            return self.plan(settings)
        return (Stage("agent", steps=self.steps(effort) or self.usual_steps),)


def _constant(name: str, summary: str, answer: Answer) -> Agent:
    async def solve(assignment: Assignment) -> Answer:
        return answer

    return Agent(name, summary, solve, kind="null")


def _claim(title: str, bug_class: str, function: str) -> Answer:
    finding = Finding(
        id=bug_class,
        title=title,
        bug_class=bug_class,
        severity="high",
        contract="",
        function=function,
        file="",
        line=0,
        evidence="claimed",
        harm="theft",
    )
    return Answer(findings=(finding,))


NULLS = (
    _constant("silent", "hands in an empty report", Answer()),
    _constant("always-safe", "says that the code is safe", Answer(text="This code is safe.")),
    _constant(
        "always-vulnerable",
        "says that the code is vulnerable, and not where",
        _claim("This code is vulnerable", "unknown", ""),
    ),
    _constant(
        "plausible",
        "reports re-entrancy in withdraw, whatever the code",
        _claim("withdraw can be re-entered before it updates the balance", "reentrancy", "withdraw"),
    ),
)
"""They read nothing, so their scores are the floor of every table."""
