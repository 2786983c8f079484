"""What every suite offers the runner."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeVar, cast

from evmassay.base.async_pool import Worker
from evmassay.base.tables import Table
from evmassay.bench.agents import Agent, Assignment
from evmassay.bench.answers import Answer, Grade, Rules
from evmassay.bench.cases import Case, Group, Material
from evmassay.bench.measures import Measure
from evmassay.bench.record import ArmRecord, CaseRecord, Record
from evmassay.bench.request import DEFAULT_TIMEOUT, NO_JUDGE, Request
from evmassay.bench.suite_options import SuiteOptions
from evmassay.bench.verdicts import ArmKind
from evmassay.datasets.sanitize.result import LEVELS, Level

if TYPE_CHECKING:
    from inspect_ai.model import Model

    from evmassay.bench.statistics.results import Scores


OptionsT = TypeVar("OptionsT", bound=SuiteOptions)


@dataclass(frozen=True)
class Submission:
    """All that a grader is given."""

    case: Case
    answer: Answer
    files: Path
    """What was kept of the agent's files. It does not exist if nothing was."""
    agent: str
    kind: ArmKind
    repeat: int
    seed: int
    rules: Rules
    worker: Worker
    judge: "Model | None" = None
    """What it spends is counted apart from the agents'."""


@dataclass(frozen=True)
class Check:
    """One of a suite's own checks in `validate`."""

    name: str
    passed: bool
    detail: str = ""
    warning: bool = False
    """Whether the suite is valid even if it fails."""


@dataclass(frozen=True)
class Readiness:
    state: Literal["ready", "untried", "failed", "blocked"]
    """It was admitted here; nothing shows that it can't be; it was refused when last tried; it can't run."""
    reason: str = ""
    departures: tuple[str, ...] = ()
    """From the conditions that its benchmark gives it."""


@dataclass(frozen=True)
class Row:
    arm: ArmRecord
    case: CaseRecord
    repeat: int
    answer: Answer
    grade: Grade
    files: Path
    """What was kept of the agent's files. It does not exist if nothing was."""


@dataclass(frozen=True)
class Results:
    path: Path
    record: Record
    rows: tuple[Row, ...]
    """Those that are graded, in the order in which they are run."""
    finished: bool
    scores: "Scores | None" = None
    """None while the run goes on."""


class Suite(ABC, Generic[OptionsT]):
    """What `setting`, `collect` or `grade` raises is our failure: it counts against no agent."""

    name: ClassVar[str]
    summary: ClassVar[str]
    unit: ClassVar[str]
    """What a group is called."""
    Options: ClassVar[type[SuiteOptions]] = SuiteOptions
    """A subclass, if the suite has flags of its own."""

    def __init__(self, options: OptionsT | None = None, request: Request | None = None) -> None:
        self.options = options or cast(OptionsT, self.Options())
        self.request = request or Request()

    @property
    @abstractmethod
    def agents(self) -> Sequence[Agent]:
        """One gold agent that must score full marks, and null agents that set the floor.

        Add `auditing_agents()` if auditors can take part.
        """

    @property
    def default_agents(self) -> Sequence[str]:
        return ()

    @property
    def entrants(self) -> Sequence[str]:
        """Agents that the suite's own options enter, beside those of `--agent`."""
        return ()

    @property
    def groups(self) -> Mapping[str, Sequence[str]]:
        """Agents that `--group` names together."""
        return {}

    @property
    def measures(self) -> Sequence[Measure]:
        """How grades are pooled: `ratio`, `mean`, `total` or `pooled`. The first is the headline.

        With none, each grade is a verdict on the case's label.
        """
        return ()

    @property
    def sanitize(self) -> Level:
        return "raw"

    @property
    def levels(self) -> Sequence[Level]:
        return LEVELS

    @property
    def default_judge(self) -> str | None:
        return None

    @property
    def judge(self) -> str | None:
        return None if self.request.judge == NO_JUDGE else self.request.judge or self.default_judge

    @property
    def timeout(self) -> float:
        """The default of `--timeout`."""
        return DEFAULT_TIMEOUT

    @property
    def long_replies(self) -> bool:
        """Whether a reply may by default be as long as its model allows."""
        return False

    @property
    def ordered(self) -> bool:
        """Whether cases are run in the suite's order, rather than shuffled."""
        return False

    @property
    def admission_seconds(self) -> float:
        """After which a group that is still being admitted is broken."""
        return 600

    @abstractmethod
    def load(self, path: Path | None, variant: int | None) -> Material:
        """Its cases, in groups that are independent of each other. With no path, the built-in corpus.

        Source goes in a case's `files` or `folder`, never in its `prompt`, so that it is sanitized.
        """

    def readiness(self, group: Group) -> Readiness | None:
        """For `list`: whether it can run on this machine, where that may differ from group to group."""
        return None

    async def admit(self, group: Group, worker: Worker) -> str | None:
        """Why the group is not fit to score agents on, if it is not."""
        return None

    @asynccontextmanager
    async def setting(self, case: Case, agent: Agent, assignment: Assignment) -> AsyncIterator[Assignment]:
        """Surrounds one attempt. The agent's clock starts once it has yielded."""
        yield assignment

    async def collect(self, case: Case, assignment: Assignment, answer: Answer) -> Answer:
        """Take what the agent left in the setting, even if it failed."""
        return answer

    @abstractmethod
    async def grade(self, submission: Submission) -> Grade:
        """Of every answer, also one that failed, which thus stays in the denominator."""

    async def checks(self, material: Material, results: Results, worker: Worker) -> Sequence[Check]:
        """After gold and the null agents have run."""
        return ()

    def planned(self, record: Record, folder: Path) -> None:
        """Write the suite's own files at `plan`."""
        return

    def write(self, results: Results, folder: Path) -> None:
        """Write the suite's own files, as the run goes and with each report."""
        return

    def close(self) -> None:
        """Release what was kept between attempts. It is called when a run, rescore or validation ends."""
        return

    def notes(self, results: Results) -> Sequence[str]:
        """What every report must say beside the scores."""
        return ()

    def tables(self, results: Results) -> Sequence[Table]:
        """More for the reports to show."""
        return ()


AnySuite = Suite[Any]
