"""Clearing a proof of what its reader doesn't need: idle users, idle honest steps, failed ways out."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from evmassay.chain.deadline import OutOfTime
from evmassay.errors import InputError
from evmassay.plan.effort import QUICK, Effort
from evmassay.proof.case import Case
from evmassay.proof.gates.conduct import conduct
from evmassay.proof.prover import examine, judge
from evmassay.proof.verdict import HarmKind, Proof, Refusal
from evmassay.scenario.draw import Draw
from evmassay.scenario.model import Call, Door, Scenario, Step, Steps, actor_of
from evmassay.scenario.rewrite import expressions, names_in
from evmassay.scenario.stage import SetupFailed, staged
from evmassay.scenario.validate import check_scenario
from evmassay.search.triage import lean
from evmassay.search.triage.shrink import without_unused_labels

_BRIEF = replace(QUICK, transactions=300)


def judged_tidily(scenario: Scenario, seed: int, kind: HarmKind) -> Proof | Refusal:
    """A hearing can take seconds, so the scenario is tidied first, on quick looks that prove nothing."""
    if isinstance(hoped := _glance(scenario, kind, QUICK), Proof):
        tidy = _tidied(hoped, lambda each: _glance(each, kind, _BRIEF)).scenario
        if isinstance(verdict := judge(tidy, seed, [kind]), Proof):
            return _lean(verdict, seed)
    verdict = judge(scenario, seed, [kind])
    return tidied(verdict, seed) if isinstance(verdict, Proof) else verdict


def _glance(scenario: Scenario, kind: HarmKind, effort: Effort) -> Proof | Refusal:
    check_scenario(scenario)
    if refusal := conduct(scenario):
        return refusal
    try:
        with staged(scenario, Draw("glance")) as stage:
            return examine(Case(stage, stage.mark(), scenario), [kind], effort)
    except SetupFailed as failure:
        return Refusal("completion", str(failure))


def tidied(proof: Proof, seed: int) -> Proof:
    """Each tidier scenario goes before the prover again, and is kept only if it is accepted."""
    with suppress(OutOfTime):
        proof = _tidied(proof, lambda scenario: judge(scenario, seed, [proof.harm.kind]))
    return _lean(proof, seed)


def _lean(proof: Proof, seed: int) -> Proof:
    """Only after the prover has seen the whole system, in which the victim may have had another way out."""
    with suppress(OutOfTime):
        scenario = lean.leanest(proof) if proof.scenario.state.origin else proof.scenario
        if scenario != proof.scenario and isinstance(
            verdict := judge(scenario, seed, [proof.harm.kind]), Proof
        ):
            return verdict
    return proof


def _tidied(proof: Proof, hear: Callable[[Scenario], Proof | Refusal]) -> Proof:
    def try_with(scenario: Scenario) -> Proof:
        if scenario == proof.scenario:
            return proof
        try:
            verdict = hear(scenario)
        except InputError:  # What is left may use the result of what is not.
            return proof
        return verdict if isinstance(verdict, Proof) else proof

    attack = proof.scenario.attack
    needs_a_user = (
        proof.harm.kind in ("theft", "lock", "denial") and proof.harm.victim != proof.scenario.deployer
    )
    if attack and not needs_a_user and not proof.scenario.assumes:
        proof = try_with(proof.scenario.with_steps(attack))
    if proof.scenario.state.origin and (idle := lean.idle_steps(proof)):
        whole, gone = proof.scenario, list[int]()
        # The gates may need a step that the harm does not.
        for places in (idle, *([at] for at in idle)):
            shorter = whole.with_steps(lean.without(whole.steps, [*gone, *places]))
            if not set(places) <= set(gone) and (proof := try_with(shorter)).scenario.steps == shorter.steps:
                gone += places
    for user in proof.scenario.honest[-2::-1]:
        if user != proof.harm.victim and len(proof.scenario.honest) > 2:
            proof = try_with(_without(proof.scenario, user))
    for attacker in proof.scenario.attackers[:0:-1]:
        if not any(_involves(step, attacker) for step in proof.scenario.steps):
            proof = try_with(_without(proof.scenario, attacker))
    scenario = proof.scenario
    if proof.harm.kind != "denial":
        scenario = replace(scenario, way_out=_useful_way_out(scenario))
    steps, way_out = without_unused_labels(scenario.steps, scenario.way_out)
    return try_with(replace(scenario, steps=steps, way_out=way_out))


def with_innocent_users(proof: Proof, door: Door, seed: int) -> Proof | None:
    """The proof without any user's call of a function that is open by mistake, if it can do without."""
    scenario = proof.scenario

    def innocent(steps: Steps) -> Steps:
        users = scenario.honest[:-1]
        return tuple(
            s
            for s in steps
            if not (isinstance(s, Call) and s.actor in users and (s.target, s.function) == door)
        )

    other = replace(scenario, steps=innocent(scenario.steps), way_out=innocent(scenario.way_out))
    if other == scenario:
        return proof
    with suppress(InputError, OutOfTime):  # A later step may use that call's result.
        if isinstance(verdict := judge(other, seed, [proof.harm.kind]), Proof):
            return verdict if innocent(verdict.scenario.way_out) == verdict.scenario.way_out else None
    return None


def _involves(step: Step, actor: str) -> bool:
    return actor_of(step) == actor or actor in names_in(step)


def _without(scenario: Scenario, actor: str) -> Scenario:
    def kept(steps: Steps) -> Steps:
        return tuple(step for step in steps if not _involves(step, actor))

    needed = any(step.kind == "deploy" and _involves(step, actor) for step in scenario.setup)
    needed |= any(each.operator == actor for each in scenario.actors)
    labels = {getattr(step, "label", None) for step in scenario.steps if _involves(step, actor)} - {None}
    if needed or any(
        getattr(e, "step", None) in labels for step in kept(scenario.steps) for e in expressions(step)
    ):
        return scenario
    actors = tuple(each for each in scenario.actors if each.name != actor)
    # The prover finds a guessed way out again, and may not find a test's.
    way_out = kept(scenario.way_out) if scenario.state.origin else ()
    return replace(
        scenario, actors=actors, setup=kept(scenario.setup), steps=kept(scenario.steps), way_out=way_out
    )


def _useful_way_out(scenario: Scenario) -> Steps:
    """The way out without the steps that change how neither run ends."""
    with staged(scenario, Draw("tidy")) as stage:
        case = Case(stage, stage.mark(), scenario)
        way_out = scenario.way_out
        for at in reversed(range(len(way_out))):
            shorter = case.varied(way_out=way_out[:at] + way_out[at + 1 :])
            label = getattr(way_out[at], "label", None)
            needed = label and any(
                getattr(e, "step", None) == label for step in way_out for e in expressions(step)
            )
            if not needed and (shorter.attacked.end, shorter.control.end) == (
                case.attacked.end,
                case.control.end,
            ):
                way_out = shorter.scenario.way_out
        return way_out
