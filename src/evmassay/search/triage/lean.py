"""A proof from a project's tests, without the steps, contracts and funds that it does not need."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from evmassay.errors import InputError
from evmassay.proof.case import Case
from evmassay.proof.verdict import Proof
from evmassay.scenario.draw import Draw
from evmassay.scenario.expressions import Num
from evmassay.scenario.model import Adopt, Call, Deploy, Scenario, Steps
from evmassay.scenario.rewrite import control_of, names_in
from evmassay.scenario.stage import SetupFailed, staged
from evmassay.scenario.validate import check_scenario

_DRAW = Draw("lean")
Course = list[tuple[bool, int]]
"""Whether each step of both runs succeeds, and the gas that it uses."""


def idle_steps(proof: Proof) -> list[int]:
    """The places of honest steps that the harm does not need, the last first."""
    scenario, found = proof.scenario, list[int]()
    with staged(scenario, _DRAW) as stage:
        case = Case(stage, stage.mark(), scenario)
        for at in reversed(range(len(scenario.steps))):
            shorter = case.varied(without(scenario.steps, [*found, at]))
            is_honest = not scenario.is_attack(scenario.steps[at])
            if is_honest and _is_well_formed(shorter.scenario) and shorter.shows(proof.harm, completely=True):
                found.append(at)
    return found


def without(steps: Steps, places: list[int]) -> Steps:
    return tuple(step for at, step in enumerate(steps) if at not in places)


def leanest(proof: Proof) -> Scenario:
    """A part of the set-up goes if both runs take exactly the same course without it."""
    scenario = proof.scenario
    gauged = (Call("", "", "", (gauge.value,)) for gauge in proof.harm.gauges)
    used = {name for step in (*scenario.steps, *scenario.way_out, *gauged) for name in names_in(step)}
    course = _course(scenario)
    for cut in _cuts(scenario, used):
        shorter = cut(scenario)
        if shorter != scenario and _is_well_formed(shorter) and _course(shorter) == course:
            scenario = shorter
    named = {step.code for step in (*scenario.setup, *scenario.steps) if isinstance(step, Adopt | Deploy)}
    return replace(scenario, codes=tuple(code for code in scenario.codes if code.name in named))


def _cuts(scenario: Scenario, used: set[str]) -> Iterator[Callable[[Scenario], Scenario]]:
    """Funds and approvals go for all actors at once, since an attacker may have only what users have."""
    calls = (step for step in scenario.setup[::-1] if isinstance(step, Call))
    yield from (partial(_without_calls, kind) for kind in dict.fromkeys(_kind(scenario, c) for c in calls))
    for step in scenario.setup[::-1]:
        if isinstance(step, Adopt | Deploy) and step.name not in used:
            yield partial(_without_contract, step)
    kept = {actor.address for actor in scenario.actors}
    for account in scenario.state.accounts:
        if account.address not in kept and not (account.code or account.storage):
            yield partial(_without_account, account.address)


def _kind(scenario: Scenario, call: Call) -> object:
    """What it is the same as for every actor."""
    return call.target, call.function, frozenset(names_in(call) & scenario.contracts.keys())


def _without_calls(kind: object, scenario: Scenario) -> Scenario:
    kept = (step for step in scenario.setup if not (isinstance(step, Call) and _kind(scenario, step) == kind))
    return replace(scenario, setup=tuple(kept))


def _without_contract(step: Adopt | Deploy, scenario: Scenario) -> Scenario:
    kept = (each for each in scenario.setup if each != step and step.name not in names_in(each))
    shorter = replace(scenario, setup=tuple(kept))
    if isinstance(step, Adopt) and isinstance(step.address, Num):
        return _without_account(step.address.value, shorter)
    return shorter


def _without_account(address: int, scenario: Scenario) -> Scenario:
    state, origin = scenario.state, scenario.state.origin
    assert origin
    if address == origin.address or origin.properties:
        return scenario
    origin = replace(
        origin,
        folded=tuple(patch for patch in origin.folded if patch.address != address),
        cheats=tuple(cheat for cheat in origin.cheats if cheat[0] != address),
    )
    accounts = tuple(account for account in state.accounts if account.address != address)
    return replace(scenario, state=replace(state, accounts=accounts, origin=origin))


def _course(scenario: Scenario) -> Course | None:
    try:
        with staged(scenario, _DRAW) as stage:
            course: Course = []
            for steps in (scenario.steps, control_of(scenario).steps):
                with stage.trial():
                    course += ((r.ok, r.gas) for r in stage.play((*steps, *scenario.way_out)))
            return course
    except SetupFailed:
        return None


def _is_well_formed(scenario: Scenario) -> bool:
    try:
        check_scenario(scenario)
    except InputError:
        return False
    return True
