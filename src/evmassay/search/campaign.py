"""The search in one deployed world: stories in turn, plans from a shared corpus, signals to the prover."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from random import Random
from typing import Literal

from evmassay.chain.deadline import OutOfTime
from evmassay.errors import InputError
from evmassay.plan.usage import Usage
from evmassay.proof.harms.forgery import forgeable
from evmassay.proof.harms.takeover import Right
from evmassay.proof.prover import judge
from evmassay.proof.verdict import Proof
from evmassay.scenario.assets import Asset
from evmassay.scenario.examples import Examples
from evmassay.scenario.model import Call, Door, Steps, Wait, door_of
from evmassay.scenario.stage import Stage
from evmassay.scenario.validate import check_scenario
from evmassay.search.events import SavedPlan
from evmassay.search.executor import Executor
from evmassay.search.feedback import Trails
from evmassay.search.learning import Learning, Lesson
from evmassay.search.mutation import unaided
from evmassay.search.mutation.explorer import Explorer
from evmassay.search.mutation.honest_walks import Wanderings
from evmassay.search.mutation.mutators import LAST, Plan, resized
from evmassay.search.mutation.twists import Twist, twists
from evmassay.search.mutation.walks import Walks
from evmassay.search.root_cause.blame import Blame
from evmassay.search.stories.copies import Copies
from evmassay.search.stories.plots import Plots
from evmassay.search.stories.recorded import recall
from evmassay.search.stories.story import as_planned, learn
from evmassay.search.templates import FROM_PROCEDURES, IN_EACH_STORY, TEMPLATES, Template
from evmassay.search.templates.callbacks import impersonated_contracts
from evmassay.search.templates.openings import openings
from evmassay.search.templates.procedures import misused_procedures
from evmassay.search.triage.gravest import as_theft
from evmassay.search.triage.hearings import Triage
from evmassay.search.triage.shrink import with_unique_labels
from evmassay.search.triage.tidy import tidied
from evmassay.system.model import System

_BATCH = 120
_OPENINGS = 300
"""How many may come before a batch. A story's next turn can be far off."""
_TWISTS = 150
_WALKING = (1_800, 4_500, 7_000)
"""The transactions that a batch spends on walks: in a new story, in an old one, and in the main one."""
_WANDERING = 900
"""The same for walks of honest users."""
_EAGER = 12
"""After so many batches they get less, since what they find mostly takes few calls."""
_CORPUS = 400
_WITNESSES = 3_000
_EXPLORED = 2
_TEMPLATED = 5
_MISUSED = 3
"""How many stories, the first ones, get an explorer, the templates and the misused procedures."""
_HOSTS = 2
"""In how many stories, the first in which somebody can be robbed, she also follows each of the procedures.
She does in the first that has any one asset at stake, too, and in the first in which time passes."""
_SKIPPED = 8
"""How many stories in a row may turn out to be nothing new."""
_AT_FIRST = 8
_HEARINGS = 4
_TRACING = (40, 700)
"""What a batch may spend on tracing, in transactions: when that finds no new path, and when it does."""


Found = tuple[Proof, Blame | None]
"""A template knows its own cause."""


@dataclass
class _Pursuit:
    """What is still to be tried on purpose in one story."""

    openings: list[Plan]
    explorer: Explorer | None
    templates: list[Template]
    has_procedures: bool
    """Whether the costlier openings are still to be built."""
    is_host: bool
    twists: Iterator[Twist] | None = None
    detours: Iterator[tuple[Steps, Steps]] | None = None
    walks: Walks | None = None
    """These three are built once the planner has run."""
    turns: int = 0


class Campaign:
    def __init__(
        self, system: System, stage: Stage, random: Random, triage: Triage, learning: Learning
    ) -> None:
        self.system, self.stage, self.random, self.triage = system, stage, random, triage
        self.origin = stage.mark()
        stage.examples = Examples(system.examples)
        self.executors: list[Executor] = []
        self.witnesses: list[Steps] = []
        """Runs that between them take every path that was seen."""
        self.inherited: dict[int, list[Plan]] = {}
        """For each story, the plans of earlier runs and other shards that are still to be replayed."""
        self._runs = 0
        self._news: list[SavedPlan] = []
        self._learning = learning
        self._pursuits: list[_Pursuit] = []
        self._templates = dict.fromkeys((*TEMPLATES, *FROM_PROCEDURES, *IN_EACH_STORY), _HEARINGS)
        """How many more of its proposals each may put before the prover."""
        self._ledgers: list[Asset] | None = None
        self._copies = Copies(stage, Usage())
        self._detours = unaided.Detours(self._copies, self.origin)
        self._wanderings = Wanderings(self._copies, self.origin, random)
        self._plots = Plots(
            system, self._copies, self.origin, learning.usages if system.source is None else {}
        )
        self._prices: dict[tuple[int, int], float] = {}
        self._trails = Trails()
        self._retired: set[Door] = set()
        self._batches = self._latest = self._simple = 0

    @property
    def attacks(self) -> int:
        return self._runs + sum(pursuit.walks.fruitless for pursuit in self._pursuits if pursuit.walks)

    @property
    def ordinary(self) -> set[Door]:
        """The functions by which users get in and out. The planner's stories use all the others too."""
        usage, users = self._copies.usage, self.stage.scenario.honest[:-1]
        steps = [
            step for procedure in (*usage.deposits.values(), *usage.loans.values()) for step in procedure
        ]
        for story in (executor.story for executor in self.executors):
            steps += story.way_out
            steps += (s for s in story.steps if door_of(s) in usage.payments or door_of(s) not in usage.calls)
        return {(s.target, s.function) for s in steps if isinstance(s, Call) and s.actor in users}

    @property
    def _rights(self) -> list[Right]:
        """Those of the story in which nobody does anything. In others, a balance of his may pass for one."""
        return min((executor.story for executor in self.executors), key=lambda story: len(story.acts)).rights

    def _open_next_story(self) -> Iterator[Found]:
        """A story is learned when its turn first comes, so that a short budget goes to the search."""
        stage, numbers = self.stage, self.system.numbers
        self.rewind()
        recorded = self.system.stories[len(self.executors) :]
        lesson: Lesson = "recorded" if recorded else "first"
        with self._learning.turn(stage, lesson):
            self._ledgers = forgeable(stage) if self._ledgers is None else self._ledgers
            plot, is_planned = (
                (recorded[0].acts, False) if recorded else next(self._plots.first, (None, False))
            )
        if plot is None:
            with self._learning.turn(stage, lesson := "later"):
                plot, is_planned = next(self._plots.later, (None, False))
        # A poor trade of hers may have been taken for the price before the planner saw what users get.
        for assets, rate in self._copies.usage.rates.items():
            self._prices[assets] = max(rate, self._prices.get(assets, 0))
        if plot is None:
            return
        with self._learning.turn(stage, lesson):
            if recorded:
                story = recall(stage, self.origin, recorded[0])
            elif is_planned:
                story = as_planned(stage, self.origin, plot, self._copies, self._rights)
            else:
                story = learn(stage, self.origin, plot, numbers)
            if not (self._plots.is_new(story) and story.way_out) and is_planned:
                return
            # Where nobody gets in by a simple call, the planner's first story stands for the simple ones.
            is_simple = not is_planned or not any(each.story.way_out for each in self.executors)
            executor = Executor(stage, self.origin, story, self._ledgers, numbers, self.random, self._copies)
            executor.retired, executor.oracles.prices = self._retired, self._prices
            executor.others = () if self.system.stories else self.executors
            first = openings(executor.mutators) if is_simple else []
        explorer = None
        if is_simple and self._simple < _EXPLORED:
            explorer = Explorer(executor.mutators.words, executor.mutators.waits)
            for way_in in list(dict.fromkeys(story.ways_in[executor.mutators.account]))[:3]:
                explorer.start_from(way_in)
        rank = self._simple if is_simple else math.inf
        self._simple += is_simple
        hosts = [
            each for each in (*(e.story for e in self.executors), story) if each.acts and each.has_a_claim
        ]
        has_more = (
            n and not any(each.at_stake[at] for each in hosts[:-1]) for at, n in enumerate(story.at_stake)
        )
        timed = [each for each in hosts if each.has_waited]
        is_host = any(each is story for each in (*hosts[:_HOSTS], *hosts[-1:] * any(has_more), *timed[:1]))
        templates = list(TEMPLATES) * (rank < _TEMPLATED)
        self._pursuits.append(
            _Pursuit(first[::-1], explorer, templates, rank < _MISUSED, is_host or not self.executors)
        )
        self.executors.append(executor)
        self.witnesses += [(*story.steps, *story.way_out), *((*story.steps, r.call) for r in story.rights)]
        for scenario in unaided.suspects(stage, self.origin, story):
            if isinstance(verdict := judge(scenario, self.triage.seed), Proof):
                yield tidied(verdict, self.triage.seed), None
                return

    def batch(self, spent: Callable[[], bool], searched: int) -> Iterator[Found]:
        turn = self._next_turn()
        is_in_order = turn == self._latest + 1 or len(self.executors) < len(self.system.stories)
        is_recorded = len(self.executors) < len(self.system.stories)
        for _ in range(_SKIPPED if is_recorded or not turn or not self._learning.is_spent else 0):
            if turn == len(self.executors) and not (turn and spent()):
                yield from self._open_next_story()
        turn = turn if turn < len(self.executors) else min(1, len(self.executors) - 1)
        self._batches, self._latest = self._batches + 1, turn if is_in_order else self._latest
        executor, pursuit = self.executors[turn], self._pursuits[turn]
        executor.go_to_start()
        for (plan, needs), source in self._plans(turn):
            if spent():
                return
            execution = executor.run(plan, once=source in ("opening", "twist"), needs=needs)
            self._runs += 1
            if execution.novel:
                self._keep(executor, plan, execution.kept)
                if source == "own" and execution.kept:
                    self._news.append(SavedPlan(turn, tuple(execution.kept)))
            if execution.emptying and not execution.signals:
                larger = executor.run(resized(execution.kept, execution.emptying), once=True).signals
                execution.signals = [(replace(signal, is_at_once=True), steps) for signal, steps in larger]
            for signal, steps in execution.signals:
                if proof := self.triage.follow(
                    executor, signal, steps, searched, is_opening=source in ("opening", "twist")
                ):
                    yield self._gravest(executor, proof), None
        while not spent() and (waiting := self.triage.next_waiting(self.executors, searched)):
            self.rewind()
            if proof := self.triage.follow(*waiting, searched, is_opening=True):
                yield self._gravest(waiting[0], proof), None
        self.rewind()
        yield from self._without_an_attacker(executor, pursuit, spent, searched)
        while pursuit.templates and not spent():
            yield from self._play(pursuit.templates.pop(0), executor)

    def _next_turn(self) -> int:
        """Each recorded story has one. Then the main one comes round often."""
        if len(self.executors) < len(self.system.stories):
            return len(self.executors)
        every = 4 if self._plots.is_planned and self._batches >= _AT_FIRST else 2
        if self._batches % every:
            return self._latest + 1
        return self._richest if self._batches % (2 * every) else self._main

    @property
    def _richest(self) -> int:
        """The first in which the most assets can be taken, with no attacker in it."""

        def assets(at: int) -> int:
            story, is_attack = self.executors[at].story, self.stage.scenario.is_attack
            return sum(map(bool, story.at_stake)) * (
                story.has_a_claim and not any(map(is_attack, story.steps))
            )

        return max((self._main, *range(len(self.executors))), key=assets) if self.executors else 0

    @property
    def _main(self) -> int:
        """The first story in which somebody can be robbed. Most bugs show in it."""
        return next((at for at, each in enumerate(self.executors) if each.story.has_a_claim), 0)

    def _without_an_attacker(
        self, executor: Executor, pursuit: _Pursuit, spent: Callable[[], bool], searched: int
    ) -> Iterator[Found]:
        told = executor.scenario(executor.story.steps)
        if not self._plots.is_planned or told.attack or told.assumes:
            return
        pursuit.detours = pursuit.detours or self._detours.suspects(executor.story)
        wandering = _WANDERING if self._batches < _EAGER else _WANDERING // 4
        suspects = chain(pursuit.detours, self._wanderings.suspects(executor.story, wandering))
        while not spent() and self.triage.has_room(searched) and (suspect := next(suspects, None)):
            is_known = any(door_of(step) in self._retired for step in suspect[0])
            if not is_known and (proof := self.triage.unaided(executor, *suspect)):
                yield proof, None
            executor.go_to_start()

    def _gravest(self, executor: Executor, proof: Proof) -> Proof:
        with suppress(OutOfTime):
            for each in dict.fromkeys((executor, self.executors[0])):
                if (theft := as_theft(each, proof)) and (graver := self.triage.pursue(each, *theft)):
                    return graver
        return proof

    def take_news(self) -> list[SavedPlan]:
        news, self._news = self._news, []
        return news

    def _plans(self, turn: int) -> Iterator[tuple[Twist, Literal["opening", "twist", "inherited", "own"]]]:
        executor, pursuit, by_chance = self.executors[turn], self._pursuits[turn], _BATCH
        if pursuit.has_procedures and not pursuit.openings:
            executor.go_to_end()
            costly = [*misused_procedures(executor.mutators), *impersonated_contracts(executor.mutators)]
            pursuit.openings, pursuit.has_procedures = costly[::-1], False
        for _ in range(min(len(pursuit.openings), _OPENINGS)):
            yield Twist(pursuit.openings.pop()), "opening"
        if self._plots.is_planned:
            if pursuit.twists is None:
                executor.approve_as_users_do()
                pursuit.twists = twists(executor.mutators, with_procedures=pursuit.is_host)
                pursuit.walks = Walks(executor, self._trails)
                pursuit.templates += FROM_PROCEDURES if turn == self._main else ()
                pursuit.templates += IN_EACH_STORY
            by_chance = _BATCH if turn == self._main else _BATCH // 4
            is_main = turn in (self._main, self._richest)
            walking = _WALKING[2 if is_main else min(pursuit.turns, 1)]
            pursuit.turns += 1
            for plan in pursuit.walks.plans(walking, is_main=is_main) if pursuit.walks else ():
                yield Twist(plan), "twist"
            for twist in islice(pursuit.twists, _TWISTS * (1 + pursuit.is_host)):
                yield twist, "twist"
        for number in range(by_chance):
            if number % 4 and (inherited := self._inherit(turn)):
                yield Twist(inherited), "inherited"
            else:
                yield Twist(executor.mutators.next_plan(executor.corpus)), "own"
        explorer = pursuit.explorer
        cost = explorer.solver.cost if explorer else 0
        while explorer and explorer.solver.cost - cost < _TRACING[explorer.is_making_progress]:
            executor.go_to_end()
            plan = self.random.choice(executor.corpus or [[]])
            for steps in explorer.explore(tuple(step for _, step in plan if isinstance(step, Call | Wait))):
                yield Twist([(LAST, step) for step in steps]), "own"

    def _play(self, template: Template, executor: Executor) -> Iterator[Found]:
        for proposal in islice(template(executor), min(self._templates[template], _HEARINGS // 2)):
            self._templates[template] -= 1
            if proof := self.triage.hear(proposal):
                self._templates[template] = 0
                yield proof, proposal.blame
                return

    def _inherit(self, turn: int) -> Plan:
        """A saved plan is a file's content, and may rest on a story that has changed since."""
        story, waiting = self.executors[turn].story, self.inherited.get(turn, [])
        while waiting:
            plan = waiting.pop(0)
            with suppress(InputError):
                steps = with_unique_labels((*story.steps, *(step for _, step in plan)))
                check_scenario(self.stage.scenario.with_steps(steps))
                return plan
        return []

    def rewind(self) -> None:
        """To the end of the set-up, which spends every later snapshot."""
        for executor in self.executors:
            executor.go_to_start()
        self.stage.back(self.origin)

    def _keep(self, executor: Executor, plan: Plan, kept: Plan) -> None:
        corpus = executor.corpus
        if len(self.witnesses) < _WITNESSES:
            acts = [(at + 0.5, step) for at, act in enumerate(executor.story.acts) for step in act]
            self.witnesses.append(tuple(step for _, step in sorted([*acts, *plan], key=lambda move: move[0])))
        # A call that fails in a new way is close to something, so a short plan keeps it.
        entry = plan if len(plan) <= 3 else kept
        if len(corpus) >= _CORPUS:
            corpus[self.random.randrange(_CORPUS)] = entry
        elif entry:
            corpus += [entry] * (3 if len(entry) <= 3 and entry == kept else 1)

    def retire(self, door: Door) -> None:
        """Stop cashing out through a function that is known to be broken, or it would hide all else."""
        self._retired.add(door)
