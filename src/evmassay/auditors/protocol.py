"""What every auditor offers, and what it is given.

The same under `assay audit` and `assay bench`, with a model or without.
"""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ParamSpec, Protocol, TypeVar, final

from evmassay.auditors import built_in, uses_model
from evmassay.auditors.settings import Settings
from evmassay.auditors.updates import Update
from evmassay.base.words import explain
from evmassay.errors import InputError
from evmassay.findings import ContractReport, Outcome
from evmassay.models.errors import CouldNotCheck
from evmassay.models.plan import Stage
from evmassay.report.folder import OutFolder
from evmassay.solidity.project import Artifact, Project, Source

if TYPE_CHECKING:
    from evmassay.models.access import Models

P = ParamSpec("P")
R = TypeVar("R")


@dataclass(frozen=True)
class Scope:
    project: Project
    targets: tuple[Artifact, ...]
    skipped: tuple[ContractReport, ...]
    """Contracts that were asked for and could not be compiled."""
    answerable: frozenset[str]
    """The `Artifact.key` of each contract whose faults are reported."""
    files: Mapping[str, str]
    """What reports call each source, whatever the working folder."""

    @property
    def paths(self) -> list[Path]:
        return [source.path for source in self.project.sources.values() if source.in_scope]

    @cached_property
    def sources_by_file(self) -> dict[str, Source]:
        return {file: self.project.sources[name] for name, file in self.files.items()}


class Work(Protocol):
    """Runs a picklable function in another process. It may be any process, and a new one each time."""

    def __call__(
        self, function: Callable[P, R], /, *arguments: P.args, **keywords: P.kwargs
    ) -> Awaitable[R]: ...


async def in_this_process(function: Callable[P, R], /, *arguments: P.args, **keywords: P.kwargs) -> R:
    return function(*arguments, **keywords)


@dataclass(frozen=True)
class Job:
    scope: Scope
    settings: Settings
    """With a model, its paths are absolute."""
    out: OutFolder
    access: "Models | None" = None
    work: Work = in_this_process
    """For the EVM, the compiler, and whatever else may block or crash."""
    progress: Callable[[Update], None] = lambda update: None
    kept: list[Outcome] = field(default_factory=list)

    @property
    def models(self) -> "Models":
        assert self.access, "an auditor that asks a model is listed with `uses_model`"
        return self.access

    def keep(self, outcome: Outcome) -> None:
        """What to report, as interrupted, should the auditor be stopped before it returns."""
        self.kept[:] = [outcome]

    def unfinished(self, reason: str) -> Outcome:
        """What was kept so far, with no contract counted as checked."""
        scope = self.scope
        targets = (ContractReport(each.name, scope.files[each.source], "skipped") for each in scope.targets)
        outcome = self.kept[-1] if self.kept else Outcome((), (*targets, *scope.skipped))
        contracts = (
            each if each in scope.skipped else replace(each, status="skipped", reason=reason)
            for each in outcome.contracts
        )
        return replace(outcome, contracts=tuple(contracts))

    async def model_free(self, auditor: str) -> Outcome:
        """Run search, patterns or slither in a worker, on the same scope, into the same folder."""
        return await self.work(_in_a_worker, replace(self.settings, auditor=auditor), self.scope, self.out)


class Auditor(ABC):
    """A strategy writes `audit`, and `plan` if it asks a model."""

    def plan(self, settings: Settings) -> Sequence[Stage]:
        """Every stage that asks a model. It raises InputError for settings that can't work."""
        return ()

    def check(self, settings: Settings) -> None:
        """Raises if it can't run on this machine. It is called before anything is spent."""
        return

    def opened(self, settings: Settings) -> AbstractContextManager[None]:
        """Surrounds the compiling and an `audit` with no model, so that it can get ready meanwhile."""
        return nullcontext()

    @abstractmethod
    async def audit(self, job: Job) -> Outcome:
        """Report on every target of the scope, and pass on its skipped contracts."""

    @final
    async def run(self, job: Job) -> Outcome:
        """From an event loop. A model's failure is never "clean": what was kept is reported with it."""
        if not uses_model(job.settings.auditor):
            return await job.model_free(job.settings.auditor)
        try:
            outcome = await self.audit(job)
        except InputError:
            raise
        except Exception as error:
            outcome = _failed(job, error)
        return replace(outcome, seed=job.settings.seed, spend=job.models.spend())

    @final
    def run_here(self, job: Job) -> Outcome:
        """With no model it never waits. So it needs no event loop, which would take Ctrl-C from it."""
        with closing(self.audit(job)) as audit:
            try:
                audit.send(None)
            except StopIteration as end:
                outcome: Outcome = end.value
                return outcome
        raise AssertionError("an auditor that waits is listed with `uses_model`")


def _failed(job: Job, error: BaseException) -> Outcome:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, CouldNotCheck):
        return job.unfinished(str(error))
    outcome = job.unfinished("The auditor failed; see the faults.")
    return replace(outcome, faults=(*outcome.faults, f"{job.settings.auditor} failed: {explain(error)}"))


def _in_a_worker(settings: Settings, scope: Scope, out: OutFolder) -> Outcome:
    from evmassay.base.async_pool import tell  # It loads asyncio, which a plain audit can do without.

    auditor = built_in(settings.auditor)
    auditor.check(settings)
    with auditor.opened(settings):
        return auditor.run_here(Job(scope, settings, out, progress=tell))
