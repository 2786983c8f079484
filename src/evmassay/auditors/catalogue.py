"""Finds an auditor that uses a model by its name, and runs it so that a failure is never "clean"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

from inspect_ai.util import SandboxEnvironmentType

from evmassay.auditors import AUDITORS, MODEL_AUDITORS, commands
from evmassay.auditors.claims import outcome_of
from evmassay.auditors.job import Job, ModelAuditor
from evmassay.auditors.settings import Settings
from evmassay.errors import InputError
from evmassay.findings import Outcome
from evmassay.models.access import Access
from evmassay.models.errors import CouldNotCheck
from evmassay.models.plan import Stage
from evmassay.report.model import explain

_PROVER = "+agent"


def model_auditor(settings: Settings) -> ModelAuditor:
    """The one that `settings.auditor` names."""
    name = settings.auditor
    if name in MODEL_AUDITORS:
        module: Any = import_module(MODEL_AUDITORS[name])
        found: ModelAuditor = module
        return found
    if name.endswith(_PROVER):
        first = name.removesuffix(_PROVER)
        return _ThenProved(
            first, None if first in AUDITORS else model_auditor(replace(settings, auditor=first))
        )
    others = commands.auditors(settings)
    if name not in others:
        names = ", ".join((*AUDITORS, *MODEL_AUDITORS, *others))
        raise InputError(f"There is no auditor {name!r}. Choose from: {names}; or NAME{_PROVER}.")
    return others[name]


def check(auditor: ModelAuditor, settings: Settings, access: Access) -> None:
    """Raises InputError, with nothing sent, unless each of its models can be used."""
    for stage in stages_of(auditor, settings):
        access.open(stage.model or "")


def stages_of(auditor: ModelAuditor, settings: Settings) -> list[Stage]:
    """Each with its model named."""
    stages = [replace(stage, model=stage.model or settings.model) for stage in auditor.plan(settings)]
    if not all(stage.model for stage in stages):
        raise InputError(f"The auditor {settings.auditor} needs a model, as in: --model openai/gpt-5")
    return stages


def sandbox_of(auditor: ModelAuditor | None, settings: Settings) -> SandboxEnvironmentType | None:
    spec: SandboxEnvironmentType | None = getattr(auditor, "sandbox", lambda settings: None)(settings)
    return spec


async def conduct(auditor: ModelAuditor, job: Job) -> Outcome:
    """Raises only InputError. What was kept before a failure is reported with it."""
    try:
        outcome = await auditor.audit(job)
    except InputError:
        raise
    except Exception as raised:
        error: BaseException = raised
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if isinstance(error, CouldNotCheck):
            outcome = unfinished(job, str(error))
        else:
            outcome = unfinished(job, "The auditor failed; see the faults.")
            fault = f"{job.settings.auditor} failed: {explain(error)}"
            outcome = replace(outcome, faults=(*outcome.faults, fault))
    return replace(outcome, seed=job.settings.seed, spend=job.models.spend())


def unfinished(job: Job, reason: str) -> Outcome:
    """What was found so far, with no contract counted as checked."""
    nothing = replace(outcome_of("", job.scope, (), {}), analyser=None)
    outcome = job.kept[-1] if job.kept else nothing
    contracts = (
        each if each in job.scope.skipped else replace(each, status="skipped", reason=reason)
        for each in outcome.contracts
    )
    return replace(outcome, contracts=tuple(contracts))


@dataclass(frozen=True)
class _ThenProved:
    """Hands another auditor's claims to `agent`. What is proved already stays."""

    name: str
    first: ModelAuditor | None
    """None for one that uses no model."""

    def plan(self, settings: Settings) -> Sequence[Stage]:
        first = self.first.plan(self._own(settings)) if self.first else ()
        return (*first, *import_module(MODEL_AUDITORS["agent"]).plan(settings))

    def sandbox(self, settings: Settings) -> SandboxEnvironmentType | None:
        return sandbox_of(self.first, self._own(settings)) if self.first else None

    async def audit(self, job: Job) -> Outcome:
        if self.first:
            first = await conduct(self.first, replace(job, settings=self._own(job.settings), kept=[]))
        else:
            first = await job.model_free(self.name)
        claims = (*(each for each in first.findings if each.evidence == "claimed"), *first.suspicions)
        proved = tuple(each for each in first.findings if each.evidence != "claimed")
        listed = claims if job.settings.allow_claims else ()
        job.keep(replace(first, findings=proved, suspicions=listed, analyser=None))
        if not claims:
            return replace(first, notes=(*first.notes, f"{self.name} made no claim for agent to prove."))
        second: Outcome = await import_module(MODEL_AUDITORS["agent"]).prove(job, claims)
        untried = {(each.file, each.name): each for each in second.contracts if each.status == "skipped"}
        contracts = (
            each if each.status == "skipped" else untried.get((each.file, each.name), each)
            for each in first.contracts
        )
        return replace(
            second,
            findings=tuple({each.id: each for each in (*second.findings, *proved)}.values()),
            contracts=tuple(contracts),
            refused=(*first.refused, *second.refused),
            faults=(*first.faults, *second.faults),
            notes=(*first.notes, *second.notes),
            systems=first.systems,
        )

    def _own(self, settings: Settings) -> Settings:
        return replace(settings, auditor=self.name, allow_claims=True)
