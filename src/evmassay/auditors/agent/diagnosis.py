"""Naming the cause of a model's proof. The model has no say in it."""

from collections.abc import Iterator

from evmassay.auditors.agent.proposal import own_contracts
from evmassay.chain.trace import Frame
from evmassay.proof.verdict import Proof
from evmassay.scenario import abi
from evmassay.scenario.assets import TOKEN_PLUMBING
from evmassay.scenario.model import Call, Door, Scenario
from evmassay.scenario.scratch import scratch_chain
from evmassay.search.blame import Blame, blame
from evmassay.search.causes import cause_of
from evmassay.search.events import Discovery
from evmassay.solidity.project import Project
from evmassay.system.model import System

_TELLING = ("delegatecall", "reentrancy", "untrusted-contract", "access-control", "accounting")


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
