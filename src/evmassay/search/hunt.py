"""The search in one deployed world: stories in turn, plans from a shared corpus, leads to the prover."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import cycle
from random import Random

from evmassay.errors import InputError
from evmassay.proof.harms.forgery import forgeable
from evmassay.proof.prover import judge
from evmassay.proof.verdict import Proof
from evmassay.search import unaided
from evmassay.search.arena import Arena
from evmassay.search.clues import Door
from evmassay.search.leads import Leads
from evmassay.search.shrink import with_unique_labels
from evmassay.search.stories import learn, plots
from evmassay.search.tactics import Plan
from evmassay.search.tidy import tidied
from evmassay.world.deploy.planner import Deployment
from evmassay.world.scenario import Call, Steps
from evmassay.world.stage import Stage
from evmassay.world.validate import check_scenario

_BATCH = 120
_CORPUS = 400
_WITNESSES = 3_000


class Hunt:
    def __init__(self, deployment: Deployment, stage: Stage, random: Random, leads: Leads) -> None:
        self.deployment, self.stage, self.random, self.leads = deployment, stage, random, leads
        self.origin = stage.mark()
        self.arenas: list[Arena] = []
        self.witnesses: list[Steps] = []
        """Runs that between them take every path that was seen."""
        self.inherited: dict[int, list[Plan]] = {}
        """For each story, an earlier run's plans that are still to be replayed."""
        self._ledgers = forgeable(stage)
        self._plots = plots(stage, self.origin, deployment.numbers)
        # The simplest story comes round every other turn: most bugs show in it.
        self._turns = cycle([each for at in range(len(self._plots)) for each in (0, at)][1:])

    @property
    def ordinary(self) -> set[Door]:
        steps = (step for arena in self.arenas for step in (*arena.story.steps, *arena.story.way_out))
        users = self.stage.scenario.honest[:-1]
        return {
            (step.target, step.function) for step in steps if isinstance(step, Call) and step.actor in users
        }

    def _open_next_arena(self) -> Iterator[Proof]:
        """A story is learned when its turn first comes, so that a short budget goes to the search."""
        numbers = self.deployment.numbers
        story = learn(self.stage, self.origin, self._plots[len(self.arenas)], numbers)
        self.arenas.append(Arena(self.stage, self.origin, story, self._ledgers, numbers, self.random))
        self.witnesses += [(*story.steps, *story.way_out), *((*story.steps, r.call) for r in story.rights)]
        for scenario in unaided.suspects(self.stage, self.origin, story):
            if isinstance(verdict := judge(scenario, self.leads.seed), Proof):
                yield tidied(verdict, self.leads.seed)
                return

    def batch(self, spent: Callable[[], bool], searched: int) -> Iterator[Proof]:
        turn = next(self._turns)
        if turn == len(self.arenas):
            yield from self._open_next_arena()
        arena = self.arenas[turn]
        arena.go_to_start()
        for _ in range(_BATCH):
            if spent():
                return
            plan = self._inherit(turn) or arena.tactics.next_plan(arena.corpus)
            bout = arena.run(plan)
            if bout.novel:
                self._keep(arena, plan, bout.kept)
            for sign, steps in bout.signs:
                if proof := self.leads.follow(arena, sign, steps, searched):
                    yield proof

    def _inherit(self, turn: int) -> Plan:
        """A saved plan is a file's content, and may rest on a story that has changed since."""
        story, waiting = self.arenas[turn].story, self.inherited.get(turn, [])
        while waiting:
            plan = waiting.pop(0)
            with suppress(InputError):
                steps = with_unique_labels((*story.steps, *(step for _, step in plan)))
                check_scenario(self.stage.scenario.with_steps(steps))
                return plan
        return []

    def rewind(self) -> None:
        """To the end of the set-up, which spends every later snapshot."""
        for arena in self.arenas:
            arena.go_to_start()
        self.stage.back(self.origin)

    def _keep(self, arena: Arena, plan: Plan, kept: Plan) -> None:
        corpus = arena.corpus
        if len(self.witnesses) < _WITNESSES:
            acts = [(at + 0.5, step) for at, act in enumerate(arena.story.acts) for step in act]
            self.witnesses.append(tuple(step for _, step in sorted([*acts, *plan], key=lambda move: move[0])))
        # A call that fails in a new way is close to something, so a short plan keeps it.
        entry = plan if len(plan) <= 3 else kept
        if len(corpus) >= _CORPUS:
            corpus[self.random.randrange(_CORPUS)] = entry
        elif entry:
            corpus += [entry] * (3 if len(entry) <= 3 and entry == kept else 1)

    def retire(self, door: Door) -> None:
        """Stop cashing out through a function that is known to be broken, or it would hide all else."""
        for arena in self.arenas:
            grabs = arena.story.grabs
            for actor, steps in grabs.items():
                grabs[actor] = tuple(
                    s for s in steps if not isinstance(s, Call) or (s.target, s.function) != door
                )
