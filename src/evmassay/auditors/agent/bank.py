"""What all the conversations of one audit share: its deployments, and what has been proved."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from evmassay.auditors.agent.desk import Action, Answer, Desk
from evmassay.auditors.agent.proposal import Proposal
from evmassay.auditors.agent.worlds import World, deployed, described
from evmassay.auditors.job import Job
from evmassay.auditors.protocol import Found
from evmassay.errors import InputError
from evmassay.findings import SEVERITIES, Finding, Refused
from evmassay.solidity.project import Artifact
from evmassay.system.deploy.planner import VARIANTS

EMPTY = "none"


class Bank:
    def __init__(self, job: Job, proved: Iterable[Finding] = ()) -> None:
        self.job = job
        self.findings = {finding.id: finding for finding in proved}
        self.refused: list[Refused] = []
        self.faults: list[str] = []
        self._worlds: dict[tuple[str, int], World] = {}
        self._deploying = asyncio.Lock()

    def name_of(self, target: Artifact) -> str:
        namesakes = sum(each.name == target.name for each in self.job.scope.targets)
        return target.key if namesakes > 1 else target.name

    def unproved(self, claims: Iterable[Finding]) -> list[Finding]:
        """Those that are not about a function with a proved finding."""
        proved = {(each.file, each.function) for each in self.findings.values()}
        return [claim for claim in claims if (claim.file, claim.function) not in proved]

    async def description(self, name: str) -> str:
        deployment = (await self._world(name)).deployment
        return await self.job.work(described, deployment) if deployment else "The chain is empty."

    async def answer(self, action: Action, proposal: Proposal, deployment: str) -> Answer:
        """A proof is on disk before anyone hears of it. Raises InputError for an unknown deployment."""
        job = self.job
        desk = Desk(job.scope, job.settings.seed, dict(self.findings))
        answer = await job.work(desk.answer, action, proposal, await self._world(deployment))
        self.faults += answer.faults
        self.refused += filter(None, [answer.refused])
        if answer.finding and answer.files is not None:
            earlier = self.findings.get(answer.finding.id)
            # Another branch may have proved the same meanwhile.
            if earlier is None or SEVERITIES.index(earlier.severity) < SEVERITIES.index(
                answer.finding.severity
            ):
                proof = self._written(answer.finding, answer.files, earlier)
                self.findings[answer.finding.id] = finding = replace(answer.finding, proof=proof)
                job.progress(Found(finding))
        return answer

    def _written(self, finding: Finding, files: dict[str, bytes], earlier: Finding | None) -> Path | None:
        try:
            return self.job.out.write_proof(finding, files, earlier.proof if earlier else None)
        except InputError as error:
            self.faults.append(f"A proof could not be written: {error}")
            return None

    async def _world(self, name: str) -> World:
        """`Vault`, or `Vault/2` for our second guess at it. With one contract, no name is needed."""
        if name == EMPTY:
            return World()
        job, (contract, second) = self.job, (name.removesuffix("/2"), name.endswith("/2") and VARIANTS > 1)
        targets = [each for each in job.scope.targets if contract in ("", each.name, each.key)]
        if len(targets) != 1:
            names = ", ".join((*map(self.name_of, job.scope.targets), EMPTY))
            raise InputError(f"Name the deployment, as one of: {names}.")
        key = targets[0].key, int(second)
        async with self._deploying:
            if key not in self._worlds:
                self._worlds[key] = await job.work(
                    deployed, job.scope.project, targets[0], key[1], job.settings
                )
        if failure := self._worlds[key].failure:
            raise InputError(f"{failure} You can write a set-up of your own, with the deployment {EMPTY}.")
        return self._worlds[key]
