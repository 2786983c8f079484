"""One shard of the search on one contract, from deployment to coverage."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import cycle
from random import Random

from evmassay.proof.prover import KINDS
from evmassay.proof.verdict import Proof
from evmassay.scenario.draw import Draw
from evmassay.scenario.stage import staged
from evmassay.search import seeds
from evmassay.search.blame import Blame, blame
from evmassay.search.campaign import Campaign
from evmassay.search.causes import cause_of
from evmassay.search.coverage import Coverage
from evmassay.search.events import Discovery, Event, Line, Progress, SavedPlan, Searched, Skipped, Task, Tip
from evmassay.search.learning import Learning
from evmassay.search.tidy import with_innocent_users
from evmassay.search.triage import Triage
from evmassay.search.unreached import unreached
from evmassay.solidity.project import Artifact, Project
from evmassay.system.deploy.builder import Undeployable
from evmassay.system.deploy.planner import VARIANTS, plan
from evmassay.system.model import System
from evmassay.system.setup.world import OwnWorld

_REPORT_EVERY = 0.25
_MOST_TIPS = 64


class Searcher:
    """A process can have only one, since it counts coverage with process-wide tables."""

    def __init__(self, project: Project, world: OwnWorld | None = None) -> None:
        self._project, self._world = project, world
        self._coverage = Coverage(project)
        self._tips: deque[Tip] = deque(maxlen=_MOST_TIPS)

    def hear(self, tip: Tip) -> None:
        self._tips.append(tip)

    def run(self, task: Task, emit: Callable[[Event], None], stopped: Callable[[], bool]) -> None:
        target = next(artifact for artifact in self._project.artifacts if artifact.key == task.target)
        with ExitStack() as chains:
            given = self._world.deployment(target) if self._world else None
            shard = Shard(self._project, target, task, stopped, chains, given)
            shard.tips = self._tips
            try:
                for event in shard.events():
                    emit(event)
            except Undeployable as failure:
                emit(Skipped(str(failure)))
                return
            seconds = time.monotonic() - shard.began
            calls, succeeded = (
                shard.calls,
                sum(campaign.stage.chain.succeeded for campaign in shard.campaigns),
            )
            failing = tuple(unreached(shard.campaigns, target, self._project))
            covered: set[Line] = set()
            for campaign in shard.campaigns:
                covered |= self._coverage.replay(
                    target, campaign.stage.scenario, campaign.stage.draw, campaign.witnesses
                )
            searched = Searched(calls, succeeded, seconds, self._coverage.lines(target), frozenset(covered))
            is_idle = not any(any(campaign.stage.functions()) for campaign in shard.campaigns)
            searched = replace(
                searched, attacks=None if is_idle else sum(campaign.attacks for campaign in shard.campaigns)
            )
            plans, rechecked = tuple(seeds.harvest(shard.campaigns)), tuple(shard.rechecked)
            emit(replace(searched, functions=failing, plans=plans, stale=shard.stale, rechecked=rechecked))


class Shard:
    def __init__(
        self,
        project: Project,
        target: Artifact,
        task: Task,
        stopped: Callable[[], bool],
        chains: ExitStack,
        given: System | None = None,
    ) -> None:
        self._given = given
        self.project, self.target, self.task, self.stopped, self.chains = (
            project,
            target,
            task,
            stopped,
            chains,
        )
        self.began = time.monotonic()
        self.random = Random(f"{task.seed}/{task.shard}/{target.name}")
        self.triage = Triage(task.seed)
        self._learning = Learning(task.calls, task.seconds)
        self.campaigns: list[Campaign] = []
        self.tips: deque[Tip] = deque()
        self.stale = 0
        self.rechecked: list[tuple[str, bool]] = []
        self._best: dict[str, tuple[int, ...]] = {}

    @property
    def calls(self) -> int:
        return sum(campaign.stage.chain.sent for campaign in self.campaigns)

    def spent(self) -> bool:
        task = self.task
        if task.calls is not None and self.calls >= task.calls:
            return True
        return (task.seconds is not None and time.monotonic() - self.began >= task.seconds) or self.stopped()

    def events(self) -> Iterator[Discovery | Progress]:
        for turn in range(VARIANTS):
            # An old proof may be from either world.
            if not self.campaigns or self.task.seeds.attacks or self._has_time_for_another_world():
                self._open_world((self.task.shard + turn) % VARIANTS)
        yield from self._recheck()
        self.stale = seeds.sow(self.task.seeds.plans, self.campaigns)
        reported = time.monotonic()
        for campaign in cycle([campaign for campaign in self.campaigns if any(campaign.stage.functions())]):
            if self.spent():
                return
            for found in campaign.batch(self.spent, self.calls):
                yield from self._discovered(campaign, *found)
            if time.monotonic() - reported > _REPORT_EVERY:
                reported = time.monotonic()
                yield Progress(self.calls, self._exchange())

    def _exchange(self) -> tuple[SavedPlan, ...]:
        """A search that is bounded by calls shares nothing, or it would depend on timing."""
        while self.tips:
            if (tip := self.tips.popleft()).target == self.task.target:
                seeds.sow(tip.plans, self.campaigns)
        news = tuple(plan for campaign in self.campaigns for plan in campaign.take_news())
        return news if self.task.calls is None else ()

    def _recheck(self) -> Iterator[Discovery]:
        for attack in self.task.seeds.attacks:
            if self.stopped():
                return
            found = seeds.rechecked(attack, self.campaigns, self.task.seed)
            self.rechecked.append((attack.name, found is not None))
            yield from self._discovered(*found) if found else ()

    def _has_time_for_another_world(self) -> bool:
        seconds = self.task.seconds
        return not self.stopped() and (seconds is None or time.monotonic() - self.began < seconds / 5)

    def _open_world(self, variant: int) -> None:
        draw = Draw(f"search/{self.task.seed}/{self.task.shard}")
        try:
            system = self._given or plan(self.project, self.target, variant, draw)
        except Undeployable:
            if self.campaigns:
                return
            raise
        if any(campaign.system.scenario.setup == system.scenario.setup for campaign in self.campaigns):
            return
        stage = self.chains.enter_context(staged(system.scenario, draw))
        self.chains.enter_context(stage.chain.thrifty())
        self.campaigns.append(Campaign(system, stage, self.random, self.triage, self._learning))

    def _discovered(
        self, campaign: Campaign, proof: Proof, known: Blame | None = None
    ) -> Iterator[Discovery]:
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
        whole = (*rank, len(scenario.steps), len(scenario.setup))
        if cause.key not in self._best or whole < self._best[cause.key]:
            self._best[cause.key] = whole
            yield Discovery(proof, cause, whole)
