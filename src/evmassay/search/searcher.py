"""What a worker does: plan a system, or search one shard of a group from its set-up to its coverage."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from random import Random

from evmassay.chain.deadline import OutOfTime, until, working_on
from evmassay.proof.prover import KINDS
from evmassay.proof.verdict import Proof
from evmassay.scenario.stage import SetupFailed, staged
from evmassay.search import seeds
from evmassay.search.campaign import Campaign
from evmassay.search.events import (
    Discovery,
    Event,
    Guess,
    Guessed,
    Order,
    Progress,
    SavedPlan,
    Searched,
    Skipped,
    Task,
    Tip,
)
from evmassay.search.groups import dealt, draw_for, guess, held
from evmassay.search.learning import Learning
from evmassay.search.mutation.mutators import Plan
from evmassay.search.review.checked import Review, transactions_to_review
from evmassay.search.review.coverage import Coverage
from evmassay.search.root_cause.blame import Blame, blame
from evmassay.search.root_cause.places import cause_of
from evmassay.search.triage.hearings import Triage
from evmassay.search.triage.refusals import Refusals
from evmassay.search.triage.tidy import with_innocent_users
from evmassay.solidity.project import Artifact, Project
from evmassay.system.model import System

_REPORT_EVERY = 0.25
_MOST_TIPS = 64
_OWN_SYSTEM = 3
_GRACE = 3.0
"""Seconds past a timed budget in which a hearing under way, and then the review, may still end."""
_SHORTEST_REVIEW = 1.5
"""Seconds that the review has even after a hearing has used all the grace."""
_MOST_FOR_REVIEW = 0.2
"""The share of a timed budget that may be kept for a review that would outlast the grace."""


class Searcher:
    """A process can have only one, since it counts coverage with process-wide tables."""

    def __init__(self, project: Project, recorded: Iterable[Artifact] = ()) -> None:
        """`recorded` is the code that recorded systems run, which need not be the project's."""
        self._project = project
        self._coverage = Coverage(project, recorded)
        self._tips: deque[Tip] = deque(maxlen=_MOST_TIPS)

    def hear(self, tip: Tip) -> None:
        self._tips.append(tip)

    def run(self, task: Order, emit: Callable[[Event], None], stopped: Callable[[], bool]) -> None:
        if isinstance(task, Guess):
            target = next(artifact for artifact in self._project.artifacts if artifact.key == task.target)
            emit(Guessed(guess(self._project, target, task.variant, task.seed)))
            return
        with ExitStack() as chains:
            shard = Shard(self._project, task, stopped, chains)
            shard.tips = self._tips
            for event in shard.events():
                emit(event)
            if not shard.campaigns and shard.failure:
                emit(Skipped(shard.failure))
                return
            calls, seconds = shard.calls, time.monotonic() - shard.began
            succeeded = sum(campaign.stage.chain.succeeded for campaign in shard.campaigns)
            deadline = max(shard.end + _GRACE, time.monotonic() + _SHORTEST_REVIEW)
            review = Review(shard.campaigns, stopped, deadline)
            checked = review.contracts(task.group, self._project, self._coverage)
            systems = {s.place: review.system(s.campaign, s.refusals) for s in shard.seats if s.campaign}
            unfinished = (*shard.unfinished, *review.unfinished)
            plans, rechecked = shard.harvest(), tuple(shard.rechecked)
            emit(Searched(calls, succeeded, seconds, checked, plans, rechecked, systems, unfinished))


@dataclass(eq=False)
class _Seat:
    """A system's part in the shard. It gets a chain and a campaign when its first turn comes."""

    place: int
    system: System
    campaign: Campaign | None = None
    inherited: dict[int, list[Plan]] = field(default_factory=dict)
    refusals: Refusals = field(default_factory=Refusals)
    turns: int = 0
    weight: int = 1
    is_out: bool = False
    """It can't be set up, or has nothing to attack."""

    @property
    def served(self) -> float:
        return self.turns / (self.weight + len(self.system.stories))


class Shard:
    def __init__(self, project: Project, task: Task, stopped: Callable[[], bool], chains: ExitStack) -> None:
        self.project, self.task, self.stopped, self.chains = project, task, stopped, chains
        self.began = time.monotonic()
        self.random = Random(f"{task.seed}/{task.shard}/{task.group.key.rpartition(':')[2]}")
        self.triage = Triage(task.seed)
        seats = [_Seat(*each) for each in enumerate(dealt(task.group.systems, task.shard, task.shards))]
        first = task.shard % len(seats)
        self.seats = [*seats[first:], *seats[:first]]
        # Each shard looks most at a system of its own, so that two do not try the same things first.
        self.seats[0].weight = 1 if self.seats[0].system.source else _OWN_SYSTEM
        self._learning = Learning(task.calls, task.seconds, sum(len(s.system.stories) for s in self.seats))
        self.campaigns: list[Campaign] = []
        self.tips: deque[Tip] = deque()
        self.rechecked: list[tuple[str, bool]] = []
        self.failure: str | None = None
        """Why a system could not be set up."""
        self.unfinished: list[str] = []
        """What the end of a timed budget cut short."""
        self._kept_for_review = 0.0
        self._best: dict[str, tuple[int, ...]] = {}

    @property
    def end(self) -> float:
        return math.inf if self.task.seconds is None else self.began + self.task.seconds

    @property
    def calls(self) -> int:
        return sum(campaign.stage.chain.sent for campaign in self.campaigns)

    def spent(self) -> bool:
        task = self.task
        if task.calls is not None and self.calls >= task.calls:
            return True
        return time.monotonic() >= self.end - self._kept_for_review or self.stopped()

    def events(self) -> Iterator[Discovery | Progress]:
        self._sow(self.task.seeds.plans)
        self._open(self.seats[0])
        self.began = time.monotonic()
        try:
            with until(self.end + _GRACE):
                yield from self._recheck()
                yield from self._search()
        except OutOfTime as cut:
            self.unfinished += [cut.unfinished] if cut.unfinished else []
        self._open_for_the_idle()

    def _search(self) -> Iterator[Discovery | Progress]:
        reported = time.monotonic()
        while not self.spent() and (seats := [seat for seat in self.seats if not seat.is_out]):
            seat = min(seats, key=lambda seat: seat.served)
            seat.turns += 1
            if (campaign := self._open(seat)) and not seat.is_out:
                self.triage.refusals = seat.refusals
                for found in campaign.batch(self.spent, self.calls):
                    yield from self._discovered(campaign, *found)
            if time.monotonic() - reported > _REPORT_EVERY:
                reported = time.monotonic()
                self._keep_time_for_review()
                yield Progress(self.calls, self._exchange())

    def _keep_time_for_review(self) -> None:
        pace = (time.monotonic() - self.began) / max(self.calls, 1)
        needed = pace * transactions_to_review(self.campaigns) - _GRACE
        self._kept_for_review = min(max(needed, 0), _MOST_FOR_REVIEW * (self.task.seconds or 0))

    def harvest(self) -> dict[str, tuple[SavedPlan, ...]]:
        targets = self.task.group.targets
        kept: dict[str, list[SavedPlan]] = {key: [] for key in targets}
        for seat in self.seats:
            corpora = [executor.corpus for executor in seat.campaign.executors] if seat.campaign else []
            for plan in seeds.harvest(seat.system, corpora, seat.inherited):
                kept[seeds.keeper(plan, seat.system, targets)].append(plan)
        return {key: tuple(plans) for key, plans in kept.items()}

    def _sow(self, plans: tuple[SavedPlan, ...]) -> None:
        for seat in self.seats:
            seeds.sow(plans, seat.system, seat.inherited)

    def _exchange(self) -> tuple[SavedPlan, ...]:
        """A search that is bounded by calls shares nothing, or it would depend on timing."""
        while self.tips:
            if (tip := self.tips.popleft()).group == self.task.group.key:
                self._sow(tip.plans)
        news = [seeds.portable(plan, each.system) for each in self.campaigns for plan in each.take_news()]
        # No other shard has a recorded story of ours.
        return tuple(plan for plan in news if plan.test is None) if self.task.calls is None else ()

    def _recheck(self) -> Iterator[Discovery]:
        attacks = self.task.seeds.attacks
        for at, attack in enumerate(attacks):
            waiting = ", ".join(each.name for each in attacks[at:])
            for seat in self.seats:
                if self.stopped():
                    return
                with working_on(f"the hearing of old proofs ({waiting})"):
                    proof = seeds.rechecked(attack, seat.system, self.task.seed)
                with until(math.inf):
                    campaign = self._open(seat) if proof else None
                if proof and campaign:
                    self.rechecked.append((attack.name, True))
                    yield from self._discovered(campaign, proof)
                    break
            else:
                self.rechecked.append((attack.name, False))

    def _open(self, seat: _Seat) -> Campaign | None:
        if seat.campaign or seat.is_out:
            return seat.campaign
        try:
            draw = draw_for(self.task.seed, self.task.shard)
            stage = self.chains.enter_context(staged(seat.system.scenario, draw))
        except SetupFailed as failure:
            seat.is_out = True
            self.failure = f"Its deployment fails with other keys and block values: {failure}"
            return None
        self.chains.enter_context(stage.chain.thrifty())
        seat.campaign = Campaign(seat.system, stage, self.random, self.triage, self._learning)
        seat.campaign.inherited, seat.is_out = seat.inherited, not any(stage.functions())
        self.campaigns.append(seat.campaign)
        return seat.campaign

    def _open_for_the_idle(self) -> None:
        """A contract with no function to attack needs no turn, but its views are read."""
        idle = set(self.task.group.targets) - set(self.task.group.active)
        for seat in self.seats:
            seen = held((campaign.system for campaign in self.campaigns), idle)
            if not self.stopped() and held([seat.system], idle.difference(seen)):
                self._open(seat)

    def _discovered(
        self, campaign: Campaign, proof: Proof, known: Blame | None = None
    ) -> Iterator[Discovery]:
        with until(math.inf):  # What the prover has accepted is never lost to the clock.
            found = known or blame(proof, campaign.ordinary)
        door, is_clumsy = (found.call.target, found.call.function), False
        cause = cause_of(found, campaign.system, self.project)
        if found.bug_class == "access-control":
            innocent = with_innocent_users(proof, door, self.task.seed)
            proof, is_clumsy = innocent or proof, innocent is None
        # A story in which the victim uses the bug too gets a second chance to be told better.
        if not known and (not is_clumsy or cause.key in self._best):
            self.triage.known.append((found, proof.harm.kind))
            for each in self.campaigns:
                each.retire(door)
        scenario = proof.scenario
        for_the_owner = proof.harm.victim == scenario.deployer
        rank = (len(scenario.assumes), is_clumsy, KINDS.index(proof.harm.kind), for_the_owner)
        # An attack's last call mostly only collects what another has credited.
        collects = len(scenario.attack) > 1 and scenario.attack[-1] == found.call
        whole = (*rank, collects, len(scenario.steps), len(scenario.setup))
        if cause.key not in self._best or whole < self._best[cause.key]:
            self._best[cause.key] = whole
            yield Discovery(proof, cause, whole)
