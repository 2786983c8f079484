"""Before a fix is called one: a brief search of the new code, which starts from the old attack."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from evmassay.proof.changes import Changes
from evmassay.proof.fix import FixCheck, check_fix
from evmassay.proof.verdict import Proof
from evmassay.scenario.assets import TOKEN_PLUMBING
from evmassay.scenario.draw import Draw
from evmassay.scenario.model import CAST, Actor, Call, Scenario, Step, Wait, actor_of
from evmassay.scenario.rewrite import names_in, recast
from evmassay.scenario.stage import SetupFailed, staged
from evmassay.search import seeds
from evmassay.search.campaign import Campaign
from evmassay.search.events import SavedPlan
from evmassay.search.learning import Learning
from evmassay.search.mutation.mutators import LAST
from evmassay.search.root_cause.blame import Blame, blame
from evmassay.search.triage.hearings import Triage
from evmassay.solidity.outline import lineage
from evmassay.solidity.project import Project
from evmassay.system.model import System

CALLS = 20_000
"""A few seconds. It is not timed, so that the same fix always gets the same answer."""

_DRAW = Draw("search/fix")
_SEEDED_STORIES = 3


def check_and_search(proof: Proof, project: Project) -> FixCheck:
    """As `check_fix`, but any attack through the same function, or a new one, counts as the saved one."""
    check = check_fix(proof, project)
    if check.scenario is None or check.outcome not in ("stopped", "no longer applies"):
        return check
    changes = Changes(proof.scenario, check.scenario)
    [old] = changes.rewritten((blame(proof, set()).call,), {})
    doors = changes.added | ({(old.target, old.function)} if isinstance(old, Call) else set())
    notes = dict.fromkeys(check.notes)
    try:
        for found, cause in _attacks(check.scenario, project):
            if (cause.call.target, cause.call.function) in doors:
                notes["The saved attack fails, and a search from it found this one."] = None
                return FixCheck("still works", found.harm.summary, found, tuple(notes), is_changed=True)
            notes[f"The search also proved an attack through {cause.call.name}. Run assay audit for it."] = (
                None
            )
    except SetupFailed as failure:
        return FixCheck("no longer applies", f"its set-up fails with the search's actors: {failure}")
    return replace(check, notes=tuple(notes))


def _attacks(old: Scenario, project: Project) -> Iterator[tuple[Proof, Blame]]:
    system = System(_with_the_whole_cast(old), {}, _numbers(old, project))
    with staged(system.scenario, _DRAW) as stage, stage.chain.thrifty():
        triage = Triage(0)
        campaign = Campaign(system, stage, Random("fix"), triage, Learning(CALLS))
        seeds.sow(_plans(old), system, campaign.inherited)

        def spent() -> bool:
            return stage.chain.sent >= CALLS

        while any(stage.functions()) and not spent():
            for proof, known in campaign.batch(spent, stage.chain.sent):
                cause = known or blame(proof, campaign.ordinary)
                yield proof, cause
                triage.known.append((cause, proof.harm.kind))
                campaign.retire((cause.call.target, cause.call.function))


def _numbers(scenario: Scenario, project: Project) -> tuple[int, ...]:
    names = {code.contract for code in scenario.codes if not code.stand_in}
    contracts = (c for each in project.artifacts if each.name in names for c in lineage(project, each))
    return tuple(sorted({number for contract in contracts for number in contract.numbers}))


def _plans(old: Scenario) -> Iterator[SavedPlan]:
    """The old attack, around each of the first honest stories."""
    moves, gap = [], 0
    for step in old.steps:
        code = old.contracts.get(step.target) if isinstance(step, Call) else None
        if not (old.is_attack(step) or isinstance(step, Wait)):
            gap = LAST
        elif not isinstance(step, Call) or (code and step.function in code.by_signature):
            moves.append((gap, step))
    for story in range(_SEEDED_STORIES if moves else 0):
        yield SavedPlan(story, tuple(moves))


def _with_the_whole_cast(old: Scenario) -> Scenario:
    """The set-up alone. A proof has lost its idle actors, and the search needs them back, funded alike."""
    users = [a for a in old.actors if a.role == "user" and not a.operator]
    account = next((a for a in old.actors if a.role == "attacker" and not a.operator), CAST[3])
    puppet = Actor(f"{account.name}Contract", "attacker", account.name)
    puppet = next((a for a in old.actors if a.operator == account.name), puppet)
    taken = {*old.contracts, *(actor.name for actor in old.actors)}
    free = [Actor(name, "user") for name in ("alice", "bob", "carol", "dave") if name not in taken]
    users += free[: max(0, 2 - len(users))]
    actors = (*(a for a in old.actors if a.role == "deployer"), *users, account, puppet)
    dropped = {actor.name for actor in old.actors if actor not in actors}
    setup = tuple(step for step in old.setup if dropped.isdisjoint({actor_of(step), *names_in(step)}))
    scenario = replace(old, actors=actors, setup=setup, steps=(), way_out=(), assumes=())
    # An attacker gets only what a user has, and no role that the set-up gave one.
    hers = tuple(s for s in setup if _is_funding(s, old) and users[0].name in {actor_of(s), *names_in(s)})
    newcomers = (actor for actor in actors if actor not in old.actors)
    copies = [step for actor in newcomers for step in recast(hers, users[0].name, actor.name)]
    with staged(scenario, _DRAW) as stage:
        return replace(scenario, setup=(*setup, *(step for step in copies if stage.do(step).ok)))


def _is_funding(step: Step, scenario: Scenario) -> bool:
    if not isinstance(step, Call) or step.label:
        return False
    return scenario.is_stand_in(step.target) or step.function in TOKEN_PLUMBING
