"""What all the conversations of one audit share: its deployments, and what has been proved."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from evmassay.auditors.agent.actions import Action, ToolAnswer, ToolRunner
from evmassay.auditors.agent.ascent import is_graver
from evmassay.auditors.agent.proposal import FoundryTest, Proposal
from evmassay.auditors.agent.worlds import World, deployed, described
from evmassay.auditors.protocol import Scope
from evmassay.auditors.settings import Settings
from evmassay.auditors.updates import Found, Update
from evmassay.errors import InputError
from evmassay.findings import Finding, Refused
from evmassay.report.folder import OutFolder
from evmassay.solidity.project import Artifact
from evmassay.system.deploy.planner import VARIANTS
from evmassay.system.poc import loading

EMPTY = "none"
_SUBMITTED = "Submitted.t.sol"


class Context(Protocol):
    """What a `Job` has, but for its models."""

    @property
    def scope(self) -> Scope: ...
    @property
    def settings(self) -> Settings: ...
    @property
    def out(self) -> OutFolder: ...
    @property
    def work(self) -> Callable[..., Awaitable[Any]]: ...
    @property
    def progress(self) -> Callable[[Update], None]: ...


class AuditState:
    def __init__(self, job: Context, proved: Iterable[Finding] = ()) -> None:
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
        text: str = await self.job.work(described, deployment) if deployment else "The chain is empty."
        return text

    async def answer(self, action: Action, proposal: Proposal, deployment: str) -> ToolAnswer:
        """A proof is on disk before anyone hears of it. Raises InputError for an unknown deployment."""
        world = await self._world(deployment)
        return self._kept(await self.job.work(self._runner.answer, action, proposal, world))

    async def answers(self, test: FoundryTest) -> list[ToolAnswer]:
        """The test is compiled in the project, and is never written there."""
        settings, project = self.job.settings, self.job.scope.project
        path = test.path or project.layout.tests / _SUBMITTED
        placed = loading.Placed(test.text, path, settings.paths, settings.load_options)
        return list(map(self._kept, await self.job.work(self._runner.answers, test, placed)))

    @property
    def _runner(self) -> ToolRunner:
        return ToolRunner(self.job.scope, self.job.settings.seed, dict(self.findings))

    def _kept(self, answer: ToolAnswer) -> ToolAnswer:
        self.faults += answer.faults
        self.refused += filter(None, [answer.refused])
        if answer.finding and answer.files is not None:
            earlier = self.findings.get(answer.finding.id)
            # Another branch may have proved the same meanwhile.
            if earlier is None or is_graver(answer.finding, earlier):
                proof = self._written(answer.finding, answer.files, earlier)
                self.findings[answer.finding.id] = finding = replace(answer.finding, proof=proof)
                self.job.progress(Found(finding))
                return replace(answer, finding=finding)
        return answer

    def _written(self, finding: Finding, files: Mapping[str, bytes], earlier: Finding | None) -> Path | None:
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
