"""Starting from the work of others: old proofs are judged again, and corpora are replayed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from evmassay.errors import InputError
from evmassay.proof.prover import judge
from evmassay.proof.verdict import Proof
from evmassay.search.events import OldAttack, SavedPlan
from evmassay.search.hunt import Hunt
from evmassay.search.tidy import tidied
from evmassay.world.scenario import Call, Callback, Step

_MOST_SAVED = 150
_MOST_WAITING = 2_000


def rechecked(attack: OldAttack, hunts: Sequence[Hunt], seed: int) -> tuple[Hunt, Proof] | None:
    """The old steps on today's deployment, if the prover still accepts them."""
    for hunt in hunts:
        try:
            verdict = judge(replace(hunt.stage.scenario, steps=attack.steps, way_out=attack.way_out), seed)
        except InputError:  # It names something that this world lacks.
            continue
        if isinstance(verdict, Proof):
            return hunt, tidied(verdict, seed)
    return None


def sow(plans: Sequence[SavedPlan], hunts: Sequence[Hunt]) -> int:
    """Queues each plan in every world that it fits. Returns how many fit none."""
    stale = 0
    for saved in plans:
        fitting = [hunt for hunt in hunts if all(_fits(step, hunt) for _, step in saved.moves)]
        stale += not fitting
        for hunt in fitting:
            waiting = hunt.inherited.setdefault(saved.story, [])
            if len(waiting) < _MOST_WAITING:
                waiting.append(list(saved.moves))
    return stale


def _fits(step: Step, hunt: Hunt) -> bool:
    if isinstance(step, Callback):
        return all(_fits(call, hunt) for call in step.calls)
    if isinstance(step, Call):
        code = hunt.stage.contracts.get(step.target)
        is_offered = code is not None and (not step.function or step.function in code.by_signature)
        return is_offered and step.times == 1 and hunt.stage.scenario.is_attack(step)
    return step.kind in ("force", "reject", "wait")


def harvest(hunts: Sequence[Hunt]) -> Iterator[SavedPlan]:
    """The shortest plans of each story, and those that were inherited and never had their turn."""
    for hunt in hunts:
        corpora = {at: arena.corpus for at, arena in enumerate(hunt.arenas)}
        for story in sorted({*corpora, *hunt.inherited}):
            plans = dict.fromkeys(map(tuple, (*corpora.get(story, ()), *hunt.inherited.get(story, ()))))
            yield from (SavedPlan(story, moves) for moves in sorted(plans, key=len)[:_MOST_SAVED])
