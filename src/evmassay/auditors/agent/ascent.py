"""From a proposer's proof to a finding: its cause, in which she has no say, the ladder, and its files.

If the model brings its own contracts, the finding's class and function are less exact.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from evmassay.auditors.agent.proposal import own_contracts
from evmassay.auditors.protocol import Scope
from evmassay.auditors.search.attempt import Attempt
from evmassay.chain.trace import Frame
from evmassay.findings import SEVERITIES, Finding, Refused
from evmassay.proof.usage import Sources
from evmassay.proof.verdict import Proof, Refusal
from evmassay.scenario import abi
from evmassay.scenario.assets import TOKEN_PLUMBING
from evmassay.scenario.model import Call, Door, Scenario
from evmassay.scenario.scratch import scratch_chain
from evmassay.search.events import Discovery
from evmassay.search.root_cause.blame import Blame, blame
from evmassay.search.root_cause.places import cause_of
from evmassay.solidity.project import Project
from evmassay.system.model import System

_TELLING = ("delegatecall", "reentrancy", "untrusted-contract", "access-control", "accounting")


@dataclass(frozen=True)
class Ascent:
    """It has a finding, or a refusal, or else only faults."""

    finding: Finding | None = None
    files: Mapping[str, bytes] | None = None
    """None if the finding is one that is known already."""
    refusal: Refusal | None = None
    refused: Refused | None = None
    """If the refusal is a rung's."""
    faults: tuple[str, ...] = ()


@dataclass(frozen=True)
class Provenance:
    """What a finding says and keeps of its proposer."""

    notes: Sequence[str] = ()
    texts: Mapping[str, str] = field(default_factory=dict)
    """By their names in the proof's folder."""


def ascend(
    proof: Proof, sources: Sources, scope: Scope, provenance: Provenance, known: Mapping[str, Finding]
) -> Ascent:
    """One that is no graver than a `known` finding of the same cause is not put on the ladder."""
    discovery = discovery_of(proof, sources.system, sources.project)
    if discovery.cause.artifact not in scope.answerable:
        reason = f"the fault is in {discovery.cause.artifact}, which is not under audit"
        return Ascent(refusal=Refusal("scope", reason))
    attempt = Attempt(discovery, scope, (discovery.rank, "", 0, 0))
    finding = attempt.finding()
    if (earlier := known.get(finding.id)) and not is_graver(finding, earlier):
        return Ascent(earlier)
    attempt.climbed = attempt.climb()
    if refused := attempt.refused:
        return Ascent(refusal=Refusal(refused.rung, refused.reason), refused=refused)
    if attempt.faults and own_contracts(
        proof.scenario
    ):  # Breaking the export must be no way around the ladder.
        return Ascent(faults=attempt.faults)
    finding = attempt.finding()
    texts = {name: text.encode(errors="replace") for name, text in provenance.texts.items()}
    finding = replace(finding, notes=(*finding.notes, *provenance.notes))
    return Ascent(finding, {**attempt.files(), **texts}, faults=attempt.faults)


def is_graver(finding: Finding, other: Finding) -> bool:
    return SEVERITIES.index(finding.severity) > SEVERITIES.index(other.severity)


def discovery_of(proof: Proof, deployment: System, project: Project) -> Discovery:
    scenario = proof.scenario
    calls = (step for step in (*scenario.steps, *scenario.way_out) if isinstance(step, Call))
    ordinary = {(call.target, call.function) for call in calls if call.actor in scenario.honest[:-1]}
    # The search's blame looks at steps, and her own contracts make their calls out of its sight.
    suspects = list(_suspects(scenario, ordinary)) if own_contracts(scenario) else []
    found = min(suspects, key=lambda each: _TELLING.index(each.bug_class), default=None)
    return Discovery(proof, cause_of(found or blame(proof, ordinary), deployment, project), ())


def _suspects(scenario: Scenario, ordinary: set[Door]) -> Iterator[Blame]:
    with scratch_chain(scenario) as scratch:
        stage = scratch.stage
        run = [scratch.play(step) for step in scenario.steps]
        audited = {stage.addresses[name]: name for name in stage.audited}
        known = {stage.addresses[name] for name in (*stage.contracts, *scenario.honest)}

    def entry(frame: Frame) -> Call | None:
        """Her call into an audited contract, if it is one that changes anything."""
        if frame.to not in audited or frame.sender in known or frame.kind != "call" or not frame.ok:
            return None
        functions = scenario.contracts[audited[frame.to]].functions
        called = next((f for f in functions if abi.selector(f.signature) == frame.data[:4]), None)
        is_view = called is not None and called.is_view
        return (
            None
            if is_view
            else Call(scenario.attackers[0], audited[frame.to], called.signature if called else "")
        )

    for frames in (
        frames for played in run if scenario.is_attack(played.step) for frames in played.transactions
    ):
        outer: tuple[Call, int] | None = None
        for frame in frames:
            outer = outer if outer and frame.depth > outer[1] else None
            call = entry(frame)
            if outer and call and call.function not in TOKEN_PLUMBING:
                yield Blame("reentrancy", outer[0])
            elif (
                outer and frame.sender in audited and frame.to not in known and frame.to >> 16 and frame.data
            ):
                yield Blame(
                    "delegatecall" if frame.kind == "delegatecall" else "untrusted-contract", outer[0]
                )
            elif call and not outer:
                outer = call, frame.depth
                is_usual = (call.target, call.function) in ordinary or call.function in TOKEN_PLUMBING
                yield Blame("accounting" if is_usual else "access-control", call)
