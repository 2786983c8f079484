"""Starting from the work of others: old proofs are judged again, and corpora are replayed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from evmassay.errors import InputError
from evmassay.proof.prover import judge
from evmassay.proof.verdict import Proof
from evmassay.scenario.model import Call, Callback, Scenario, Step
from evmassay.search.events import OldAttack, SavedPlan
from evmassay.search.mutation.mutators import Plan
from evmassay.search.triage.tidy import tidied
from evmassay.system.model import System

_MOST_SAVED = 150
_MOST_WAITING = 2_000


def rechecked(attack: OldAttack, system: System, seed: int) -> Proof | None:
    """The old steps on today's deployment, if the prover still accepts them."""
    try:
        verdict = judge(replace(system.scenario, steps=attack.steps, way_out=attack.way_out), seed)
    except InputError:  # It names something that this system lacks.
        return None
    return tidied(verdict, seed) if isinstance(verdict, Proof) else None


def place_of(saved: SavedPlan, system: System) -> int | None:
    """Which of a campaign's stories a plan is for. None if it does not fit the system."""
    if saved.system not in (None, system.source):
        return None
    if not all(_fits(step, system.scenario) for _, step in saved.moves):
        return None
    if saved.test is None:
        return len(system.stories) + saved.story
    return next((at for at, story in enumerate(system.stories) if story.test == saved.test), None)


def sow(plans: Iterable[SavedPlan], system: System, inherited: dict[int, list[Plan]]) -> None:
    """Queues the plans that fit the system, for its campaign to inherit."""
    for saved in plans:
        if (place := place_of(saved, system)) is not None:
            waiting = inherited.setdefault(place, [])
            if len(waiting) < _MOST_WAITING:
                waiting.append(list(saved.moves))


def _fits(step: Step, scenario: Scenario) -> bool:
    if isinstance(step, Callback):
        return all(_fits(call, scenario) for call in step.calls)
    if isinstance(step, Call):
        code = scenario.contracts.get(step.target)
        is_offered = code is not None and (not step.function or step.function in code.by_signature)
        return is_offered and step.times == 1 and scenario.is_attack(step)
    return step.kind in ("force", "reject", "wait")


def portable(plan: SavedPlan, system: System) -> SavedPlan:
    """A plan for a campaign's story, as other shards and later runs can place it."""
    if plan.story < len(system.stories):
        return SavedPlan(0, plan.moves, system.source, system.stories[plan.story].test)
    return SavedPlan(plan.story - len(system.stories), plan.moves, system.source)


def harvest(
    system: System, corpora: Sequence[list[Plan]], inherited: dict[int, list[Plan]]
) -> Iterator[SavedPlan]:
    """The shortest plans of each story, and those that were inherited and never had their turn."""
    own = dict(enumerate(corpora))
    for story in sorted({*own, *inherited}):
        plans = dict.fromkeys(map(tuple, (*own.get(story, ()), *inherited.get(story, ()))))
        yield from (portable(SavedPlan(story, each), system) for each in sorted(plans, key=len)[:_MOST_SAVED])


def keeper(plan: SavedPlan, system: System, targets: Sequence[str]) -> str:
    """The target whose corpus keeps a plan: the first that it calls."""
    called = (system.artifacts.get(step.target) for _, step in plan.moves if isinstance(step, Call))
    return next((each.key for each in called if each and each.key in targets), targets[0])
