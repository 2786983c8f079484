"""What the tools do. Each function runs in a worker process, and keeps nothing between calls."""

import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

from evmassay.auditors.agent.diagnosis import discovery_of
from evmassay.auditors.agent.proposal import Draft, Proposal, drafted, own_contracts
from evmassay.auditors.agent.trace import Reporter
from evmassay.auditors.agent.tuning import tuned
from evmassay.auditors.agent.worlds import World, widened
from evmassay.auditors.scope import Scope
from evmassay.auditors.search.attempt import Attempt
from evmassay.errors import InputError
from evmassay.findings import SEVERITIES, Finding, Refused
from evmassay.proof.prover import judge
from evmassay.proof.usage import Sources
from evmassay.proof.verdict import Proof, Refusal
from evmassay.scenario.codes import OWN_SOURCE
from evmassay.scenario.scratch import scratch_chain
from evmassay.scenario.stage import SetupFailed
from evmassay.search.tidy import tidied
from evmassay.system.model import System

Action = Literal["try", "submit", "tune"]

_CPU_SECONDS = 180
_OWN_CODE = (
    f"A model wrote the attacker's contracts, in {OWN_SOURCE}. Read them before you run the test with "
    "secrets or ffi: under forge any contract can call cheatcodes."
)


@dataclass(frozen=True)
class Answer:
    text: str
    tried: frozenset[str] = frozenset()
    """The `Artifact.key` of each contract that an attack before the prover has called."""
    finding: Finding | None = None
    files: dict[str, bytes] | None = None
    """None if the finding is one that is known already."""
    refused: Refused | None = None
    faults: tuple[str, ...] = ()


@dataclass(frozen=True)
class Desk:
    scope: Scope
    seed: int
    known: Mapping[str, Finding]
    """What is proved so far, by id."""

    def answer(self, action: Action, proposal: Proposal, world: World) -> Answer:
        """What is wrong with a proposal is an answer, and no error."""
        try:
            with _limited():
                return self._answer(action, proposal, world)
        except InputError as error:
            return Answer(f"NOT RUN: {error}")
        except _Overran:
            return Answer(f"NOT JUDGED: it took more than {_CPU_SECONDS} s. Make it shorter.")

    def _answer(self, action: Action, proposal: Proposal, world: World) -> Answer:
        project = world.project or self.scope.project
        draft = drafted(proposal, project, world.deployment.scenario if world.deployment else None)
        if action != "try" and (refusal := draft.unfit):
            return Answer(draft.told(refusal))
        deployment = widened(world.deployment, draft.scenario, project)
        trace, tried = _traced(draft, deployment)
        if action == "try":
            return Answer(trace)
        sources, steps = Sources(project, deployment), draft.scenario.steps
        refusals = []
        for attempt in chain([steps], tuned(deployment, steps, self.seed) if action == "tune" else ()):
            verdict = judge(draft.scenario.with_steps(attempt), self.seed, sources=sources)
            if isinstance(verdict, Proof):
                return replace(self._climbed(verdict, draft, sources), tried=tried)
            refusals.append(draft.told(verdict))
        first, *others = dict.fromkeys(refusals)
        closest = f" The closest was {others[0]}" if others else ""
        tuning = f"\nNo other amounts or order made it a proof.{closest}" * (action == "tune")
        return Answer(f"{first}{tuning}\n\n{trace}", tried)

    def _climbed(self, proof: Proof, draft: Draft, sources: Sources) -> Answer:
        has_own_code = bool(own_contracts(proof.scenario))
        # Tidying takes steps out of the set-up, and a suggested one must stay as it was checked.
        proof = proof if draft.script.setup_lines or has_own_code else tidied(proof, self.seed)
        discovery = discovery_of(proof, sources.system, sources.project)
        if discovery.cause.artifact not in self.scope.answerable:
            return Answer(
                f"REFUSED (scope): the fault is in {discovery.cause.artifact}, which is not under audit."
            )
        attempt = Attempt(discovery, self.scope, (discovery.rank, "", 0, 0))
        finding = attempt.finding()
        earlier = self.known.get(finding.id)
        if earlier and SEVERITIES.index(earlier.severity) >= SEVERITIES.index(finding.severity):
            return Answer(f"KNOWN: it has the cause of a proved finding: {earlier.title}.", finding=earlier)
        attempt.climbed = attempt.climb()
        if refused := attempt.refused:
            return Answer(draft.told(Refusal(refused.rung, refused.reason)), refused=refused)
        if attempt.faults and has_own_code:  # Breaking the export must not be a way around the ladder.
            return Answer("NOT JUDGED: it could not be run under forge and anvil.", faults=attempt.faults)
        finding, files = attempt.finding(), dict(attempt.files())
        notes = ["A model proposed this attack.", *[_OWN_CODE] * has_own_code]
        if suggested := dict.fromkeys(line.text for line in draft.script.setup_lines):
            notes.append(
                f"It also suggested this set-up, so check that yours is like it: {'; '.join(suggested)}"
            )
        files |= {OWN_SOURCE: f"{draft.solidity}\n".encode(errors="replace")} if has_own_code else {}
        text = "\n".join((f"PROVED ({finding.id}): {finding.title}.", *finding.story, finding.outcome))
        finding = replace(finding, notes=(*finding.notes, *notes))
        return Answer(text, finding=finding, files=files, faults=attempt.faults)


def _traced(draft: Draft, deployment: System) -> tuple[str, frozenset[str]]:
    scenario, script = draft.scenario, draft.script
    try:
        with scratch_chain(scenario) as scratch:
            reporter = Reporter(scratch)
            headings = (f"{line.line}: {line.text}" for line in script.attack_lines)
            trace = reporter.run(list(zip(headings, scenario.steps, strict=True)))
    except SetupFailed as failure:
        line = next((f"`{each.text}`" for each in script.setup_lines if each.item is failure.step), "a step")
        raise InputError(f"In the set-up, {line} fails: {failure}.") from None
    hers = (each for each in reporter.played if scenario.is_attack(each.step) or scenario.assumes)
    reached = {frame.to for each in hers for frames in each.transactions for frame in frames}
    addresses = scratch.stage.addresses
    return trace, frozenset(a.key for name, a in deployment.artifacts.items() if addresses[name] in reached)


class _Overran(BaseException):
    """Not an Exception, which the code that it stops might catch."""


@contextmanager
def _limited() -> Iterator[None]:
    """In CPU time, so that neither a busy machine nor a wait for forge counts."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def stop(*_: object) -> None:
        raise _Overran

    usual = signal.signal(signal.SIGPROF, stop)
    # It repeats, because Python drops an exception that is raised inside a finaliser.
    signal.setitimer(signal.ITIMER_PROF, _CPU_SECONDS, 0.5)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, usual)
