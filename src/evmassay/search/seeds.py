"""Starting from the work of others: old proofs are judged again, and corpora are replayed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from evmassay.errors import InputError
from evmassay.proof.prover import judge
from evmassay.proof.verdict import Proof
from evmassay.scenario.model import Call, Callback, Step
from evmassay.search.campaign import Campaign
from evmassay.search.events import OldAttack, SavedPlan
from evmassay.search.tidy import tidied

_MOST_SAVED = 150
_MOST_WAITING = 2_000


def rechecked(attack: OldAttack, campaigns: Sequence[Campaign], seed: int) -> tuple[Campaign, Proof] | None:
    """The old steps on today's deployment, if the prover still accepts them."""
    for campaign in campaigns:
        try:
            verdict = judge(
                replace(campaign.stage.scenario, steps=attack.steps, way_out=attack.way_out), seed
            )
        except InputError:  # It names something that this world lacks.
            continue
        if isinstance(verdict, Proof):
            return campaign, tidied(verdict, seed)
    return None


def sow(plans: Sequence[SavedPlan], campaigns: Sequence[Campaign]) -> int:
    """Queues each plan in every world that it fits. Returns how many fit none."""
    stale = 0
    for saved in plans:
        fitting = [
            campaign for campaign in campaigns if all(_fits(step, campaign) for _, step in saved.moves)
        ]
        stale += not fitting
        for campaign in fitting:
            waiting = campaign.inherited.setdefault(saved.story, [])
            if len(waiting) < _MOST_WAITING:
                waiting.append(list(saved.moves))
    return stale


def _fits(step: Step, campaign: Campaign) -> bool:
    if isinstance(step, Callback):
        return all(_fits(call, campaign) for call in step.calls)
    if isinstance(step, Call):
        code = campaign.stage.contracts.get(step.target)
        is_offered = code is not None and (not step.function or step.function in code.by_signature)
        return is_offered and step.times == 1 and campaign.stage.scenario.is_attack(step)
    return step.kind in ("force", "reject", "wait")


def harvest(campaigns: Sequence[Campaign]) -> Iterator[SavedPlan]:
    """The shortest plans of each story, and those that were inherited and never had their turn."""
    for campaign in campaigns:
        corpora = {at: executor.corpus for at, executor in enumerate(campaign.executors)}
        for story in sorted({*corpora, *campaign.inherited}):
            plans = dict.fromkeys(map(tuple, (*corpora.get(story, ()), *campaign.inherited.get(story, ()))))
            yield from (SavedPlan(story, moves) for moves in sorted(plans, key=len)[:_MOST_SAVED])
