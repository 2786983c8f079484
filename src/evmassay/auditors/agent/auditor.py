"""The search, and then a model that may add to it only what the prover accepts."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from evmassay.auditors.agent.conversation import STAGE, STEPS, Conversation
from evmassay.auditors.agent.state import AuditState
from evmassay.auditors.agent.tools import ModelToolbox
from evmassay.auditors.claims import outcome_of
from evmassay.auditors.protocol import Auditor, Job
from evmassay.auditors.reading.answers import merged
from evmassay.auditors.settings import Settings
from evmassay.base.words import counted
from evmassay.findings import ContractReport, Finding, Outcome
from evmassay.models.plan import Stage
from evmassay.solidity.outline import lineage
from evmassay.solidity.project import Artifact

_UNTRIED = "The model put no attack on it before the prover."


class AgentAuditor(Auditor):
    def plan(self, settings: Settings) -> list[Stage]:
        return [Stage(STAGE, steps=settings.max_steps or STEPS, each="file")]

    async def audit(self, job: Job) -> Outcome:
        searched = await job.model_free("search")
        return searched if searched.interrupted else await _Attack(job, searched, ()).on(job.scope.targets)


async def prove(job: Job, claims: Sequence[Finding]) -> Outcome:
    """Try to prove what another auditor has only claimed."""
    proved = tuple(finding for kept in job.kept for finding in kept.findings)
    before = replace(outcome_of("", job.scope, (), {}), findings=proved, analyser=None)
    attack = _Attack(job, before, claims)
    return await attack.on([target for target in job.scope.targets if attack.claims_on([target])])


class _Attack:
    def __init__(self, job: Job, before: Outcome, claims: Sequence[Finding]) -> None:
        self._job, self._before, self._claims = job, before, claims
        self._state = AuditState(job, before.findings)
        self._toolbox = ModelToolbox(self._state, lambda: job.keep(self._outcome()))
        self._talks: list[Conversation] = []

    async def on(self, targets: Sequence[Artifact]) -> Outcome:
        job, seats = self._job, asyncio.Semaphore(self._job.settings.worker_concurrency)
        for source in dict.fromkeys(target.source for target in targets):
            self._talks.append(Conversation(job, self._toolbox, [t for t in targets if t.source == source]))
        job.keep(self._outcome())
        job.progress(f"A model is attacking {counted(len(targets), 'contract')}")

        async def hold(talk: Conversation) -> None:
            async with seats:
                await talk.hold(self._before.findings, self.claims_on(talk.targets))

        async with asyncio.TaskGroup() as group:
            for talk in self._talks:
                group.create_task(hold(talk))
        return self._outcome()

    def claims_on(self, targets: Sequence[Artifact]) -> list[Finding]:
        """A claim on a library, or on something else that no target inherits, is for all of them."""
        scope = self._job.scope
        families = {t.key: {t.name, *(c.name for c in lineage(scope.project, t))} for t in scope.targets}
        theirs = {name for target in targets for name in families[target.key]}
        others = set[str]().union(*families.values()) - theirs
        return [claim for claim in self._claims if claim.contract not in others]

    def _outcome(self) -> Outcome:
        job, before, state = self._job, self._before, self._state
        suspicions = merged(state.unproved([*self._claims, *(s for t in self._talks for s in t.suspicions)]))
        reasons = {
            (job.scope.files[target.source], target.name): talk.failure or _UNTRIED
            for talk in self._talks
            for target in talk.targets
            if talk.failure or target.key not in self._toolbox.tried
        }

        def reported(contract: ContractReport) -> ContractReport:
            reason = reasons.get((contract.file, contract.name))
            if reason is None or contract.status == "skipped":
                return contract
            return replace(contract, status="skipped", reason=reason)

        withheld = f"{counted(len(suspicions), 'suspicion')} could not be proved; --allow-claims lists them."
        return replace(
            before,
            findings=merged(state.findings.values()),
            contracts=tuple(map(reported, before.contracts)),
            refused=tuple(dict.fromkeys((*before.refused, *state.refused))),
            faults=tuple(dict.fromkeys((*before.faults, *state.faults))),
            notes=(*before.notes, *([withheld] if suspicions and not job.settings.allow_claims else [])),
            suspicions=suspicions if job.settings.allow_claims else (),
        )


AUDITOR = AgentAuditor
