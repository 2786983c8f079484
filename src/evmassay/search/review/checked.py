"""What a shard has checked, contract by contract and system by system."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain, groupby

from evmassay.chain.deadline import OutOfTime, until
from evmassay.findings import RefusedAttack, StoryReport, SystemReport
from evmassay.proof.amounts import Amounts
from evmassay.scenario import words
from evmassay.scenario.abi import Function
from evmassay.scenario.assets import APPROVE, APPROVE_ALL
from evmassay.scenario.model import Call, Step, Steps, Wait
from evmassay.scenario.stage import Stage
from evmassay.scenario.telling import Teller, how_often
from evmassay.scenario.widths import excess, too_wide
from evmassay.search.campaign import Campaign
from evmassay.search.events import Checked, Failure, Line, Usage
from evmassay.search.groups import Group, entry_points, instances
from evmassay.search.review.coverage import Coverage
from evmassay.search.review.observer import Observer
from evmassay.search.review.payments import Payments, payments_of
from evmassay.search.review.unreached import unreached
from evmassay.search.triage.refusals import Refusals
from evmassay.solidity.project import Artifact, Project
from evmassay.system.model import System

_LEAST_REPLAYED = 5_000
_SHARE_REPLAYED = 0.1
"""Witnesses are played again for so many transactions, and this share of what the search sent."""
_MOST_SENTENCES = 60


class Review:
    """It plays the stories and witnesses again when it is made, so it comes after the search."""

    def __init__(
        self, campaigns: Sequence[Campaign], stopped: Callable[[], bool], deadline: float = math.inf
    ) -> None:
        """A contract's status rests on the stories, so only the rest is cut short at `deadline`."""
        self.unfinished: set[str] = set()
        self._deadline = deadline
        self._observers = {campaign: Observer(campaign) for campaign in campaigns}
        self._stories: dict[Campaign, tuple[StoryReport, ...]] = {}
        for campaign, observer in self._observers.items():
            observer.watch_start()
            stories = [executor.story for executor in campaign.executors]
            self._stories[campaign] = tuple(
                StoryReport(story.test, _outline((*story.steps, *story.way_out)), observer.watch_story(story))
                for story in stories
            )
            for recorded in campaign.system.stories:
                if not any((story.test, story.acts) == (recorded.test, recorded.acts) for story in stories):
                    observer.watch_honest((*chain(*recorded.acts), *recorded.way_out))
        with self._part(1 / 3):
            for campaign, observer in self._observers.items():
                # A worker that is told to stop has only a few seconds.
                share = 0 if stopped() else _SHARE_REPLAYED
                more = _LEAST_REPLAYED // len(campaigns) + share * campaign.stage.chain.sent
                # The later a path was found, the deeper it lies.
                observer.watch(campaign.witnesses[::-1], _after(campaign.stage, more))

    @contextmanager
    def _part(self, share: float) -> Iterator[None]:
        """The work inside gets this share of the time that is left."""
        now = time.monotonic()
        moment = now + share * (self._deadline - now)
        with until(moment), suppress(OutOfTime):
            yield
        if time.monotonic() > moment:
            self.unfinished.add("the count of the lines and functions that ran, which may be too low")

    def contracts(self, group: Group, project: Project, coverage: Coverage) -> dict[str, Checked]:
        homes = {
            key: own
            for key in (*group.targets, *group.guests)
            if (own := [campaign for campaign in self._observers if instances(campaign.system, key)])
        }
        failures: dict[str, tuple[Failure, ...]] = {}
        with self._part(1 / 2):
            failures = {
                key: tuple(unreached(own, key, self._usage(key).succeeded, project, self._witness))
                for key, own in homes.items()
                if key in group.targets
            }
        covered: dict[str, set[Line]] = defaultdict(set)
        with self._part(1):
            for campaign, observer in self._observers.items():
                for key, ran in coverage.replay(campaign.system, campaign.stage.draw, observer.runs).items():
                    covered[key].update(ran)
        checked = {}
        for key, own in homes.items():
            usage, systems = self._usage(key), [campaign.system for campaign in own]
            artifact = _artifact(systems[0], key)
            wide = [function for function in too_wide(artifact) if not function.is_view]
            functions = {**entry_points(systems, key), **{f.signature: [(f, artifact)] for f in wide}}
            skipped = (Failure(f.signature, 0, "", f"It was skipped: {excess(f)}.") for f in wide)
            lines = frozenset().union(*(coverage.lines(_artifact(system, key)) for system in systems))
            checked[key] = Checked(
                lines=lines,
                covered=lines & covered[key],
                functions=frozenset(functions),
                payable=frozenset(name for name, [(f, _), *_] in functions.items() if f.payable),
                usage=usage,
                failures=(*failures.get(key, ()), *skipped),
                payments={} if usage.got_back else _payments(functions),
                attacks=sum(campaign.attacks for campaign in own),
            )
        return checked

    def system(self, campaign: Campaign, refusals: Refusals) -> SystemReport:
        stage = campaign.stage
        teller = Teller(stage.scenario, {asset.name: asset.decimals for asset in stage.assets})
        setup = [step for step in stage.scenario.setup if not _only_funds(step, stage)]
        refused = (
            RefusedAttack(
                each.harm, _told(each.attack, teller), each.gate, each.reason, times, each.explanation
            )
            for each, times in refusals.commonest()
        )
        return replace(
            bare_report(campaign.system),
            setup=_told(setup, teller),
            stories=self._stories[campaign],
            attacks=campaign.attacks,
            refused=tuple(refused),
        )

    def _usage(self, key: str) -> Usage:
        return Usage.merged(observer.usage[key] for observer in self._observers.values())

    def _witness(self, campaign: Campaign, steps: Steps) -> None:
        self._observers[campaign].watch([steps])


def transactions_to_review(campaigns: Sequence[Campaign]) -> float:
    """About how many. A witness is played once to be watched, and once more for its lines."""
    steps = sum(len(witness) for campaign in campaigns for witness in campaign.witnesses)
    most = _LEAST_REPLAYED + _SHARE_REPLAYED * sum(campaign.stage.chain.sent for campaign in campaigns)
    return 2 * min(steps, most)


def bare_report(system: System) -> SystemReport:
    """As of a system that had no turn."""
    codes = system.scenario.contracts
    own = (artifact.name for name, artifact in system.artifacts.items() if not codes[name].stand_in)
    stand_ins = (name for name, code in codes.items() if code.stand_in)
    return SystemReport(system.source, tuple(dict.fromkeys(own)), tuple(stand_ins), len(system.stories))


def _after(stage: Stage, transactions: float) -> Callable[[], bool]:
    last = stage.chain.sent + transactions
    return lambda: stage.chain.sent > last


def _artifact(system: System, key: str) -> Artifact:
    return system.artifacts[instances(system, key)[0]]


def _payments(functions: Mapping[str, list[tuple[Function, Artifact]]]) -> dict[str, Payments]:
    return {name: payments_of(code.runtime, f.signature) for name, [(f, code), *_] in functions.items()}


def _only_funds(step: Step, stage: Stage) -> bool:
    return isinstance(step, Call) and (
        step.function in (APPROVE, APPROVE_ALL) or stage.scenario.is_stand_in(step.target)
    )


def _told(steps: Sequence[Step], teller: Teller) -> tuple[str, ...]:
    return _shortened([teller.step(Amounts().relabelled(step)) for step in steps])


def _outline(steps: Steps) -> tuple[str, ...]:
    """Who calls what, with no arguments: a story is known by its shape."""

    def parts() -> Iterator[str]:
        for step in steps:
            if isinstance(step, Call):
                yield f"{words.person(step.actor)} calls {step.name}"
            elif isinstance(step, Wait):
                yield f"a wait of {words.duration(step.seconds)}"

    return _shortened([text + how_often(len(list(same))) for text, same in groupby(parts())])


def _shortened(sentences: list[str]) -> tuple[str, ...]:
    more = len(sentences) - _MOST_SENTENCES
    return (*sentences[:_MOST_SENTENCES], f"({more:,} more steps)") if more > 1 else tuple(sentences)
