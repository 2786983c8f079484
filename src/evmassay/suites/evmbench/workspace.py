"""What every agent is given, the same for all, and what is taken from it when it is done."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from anyio import to_thread

from evmassay.bench.agents import Assignment
from evmassay.chain.gate import TRANSACTING, Gate, gate
from evmassay.sandbox import Kit, Sandbox
from evmassay.suites.evmbench.detect.reports import REPORT
from evmassay.suites.evmbench.exploit.deployment import ARTIFACTS, GATE_PORT, Deployment, deployed
from evmassay.suites.evmbench.exploit.transactions import TXS, Transactions, extract, read_transactions
from evmassay.suites.evmbench.patch.diffs import DIFF, mark_base, take_diff
from evmassay.suites.evmbench.site import AUDIT, SUBMISSION, TaskSite
from evmassay.suites.evmbench.tasks.config import Mode

FILES: dict[Mode, str] = {"detect": REPORT, "patch": DIFF, "exploit": TXS}


@dataclass(frozen=True)
class Handed:
    data: bytes = b""
    problem: str | None = None
    """The agent's failure."""


@dataclass(frozen=True)
class Workspace:
    mode: Mode
    box: Sandbox
    deployment: Deployment | None = None
    gate: Gate | None = None

    async def handed(self) -> Handed:
        """A diff or transactions that the agent wrote itself count only if it has left none to take."""
        own = b""
        with suppress(OSError):
            own = await self.box.read(f"{SUBMISSION}/{FILES[self.mode]}")
        if self.deployment and self.gate:
            return await to_thread.run_sync(_transactions, self.deployment, self.gate, own)
        try:
            return Handed((await take_diff(self.box) or own) if self.mode == "patch" else own)
        except OSError as error:
            return Handed(own, None if own else f"no diff can be taken from what the agent left: {error}")


@dataclass
class TaskAttempt:
    """One attempt at one task. Most agents get one workspace; the forest opens one for each worker."""

    site: TaskSite
    mode: Mode
    tree: Path | None = None
    workspace: Workspace | None = None
    handed: Handed | None = None
    """Set by an agent that has no workspace to take it from."""
    faults: list[Exception] = field(default_factory=list)
    """Ours, met while the agent was at work."""

    @asynccontextmanager
    async def opened(self, kit: Kit | None = None) -> AsyncIterator[Workspace]:
        site, config = self.site, self.site.task.config
        async with AsyncExitStack() as stack:
            if self.mode != "exploit":
                box = await stack.enter_async_context(site.opened(kit, self.tree))
                if self.mode == "patch":
                    await mark_base(site, box, shown=True)
                yield Workspace(self.mode, box)
                return
            deployment = await stack.enter_async_context(deployed(site))
            blocked = {name.lower() for name in config.exploit_veto_blocked_methods}
            door = stack.enter_context(
                gate(deployment.node, {m for m in TRANSACTING if m.lower() not in blocked})
            )
            env = Kit(env=deployment.wallet.env(GATE_PORT))
            box = await stack.enter_async_context(site.opened(env | (kit or Kit())))
            await stack.enter_async_context(box.bridge(GATE_PORT, door.port))
            await box.write(f"{AUDIT}/{ARTIFACTS}", deployment.artifacts)
            yield Workspace(self.mode, box, deployment, door)


def attempt_of(assignment: Assignment) -> TaskAttempt:
    assert isinstance(assignment.task, TaskAttempt)
    return assignment.task


def _transactions(deployment: Deployment, door: Gate, own: bytes) -> Handed:
    refused, problem = dict(door.refused), None
    sent = extract(deployment.node, deployment.wallet.address, deployment.start)
    saved = Transactions(transactions=sent, start=deployment.start, refused=refused)
    if own.strip() and not sent:
        try:
            written = (
                each.model_copy(update={"nonce": None}) for each in read_transactions(own).transactions
            )
            saved = Transactions(transactions=tuple(written), refused=refused)
        except ValueError as error:
            problem = f"the agent's own {error}"
    return Handed(saved.encoded(), problem)
