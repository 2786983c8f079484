"""Short random walks of calls that work, watched for a step after which the attackers could leave with more.

Most of a walk loses her money, so its end says little. What counts is a rise of her claim from one step to
the next. The steps that the rise does not need are then dropped. A walk that takes a new route is kept, and
others go on from its end.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from evmassay.plan.worth import at_par
from evmassay.scenario.assets import Holdings, dust, is_approval, minus
from evmassay.scenario.model import Call, Steps, Wait, actor_of, door_of
from evmassay.scenario.rewrite import moves_a_price, names_in, scaled
from evmassay.search.executor import Executor, emptying
from evmassay.search.feedback import Path, Trails, route_of
from evmassay.search.mutation.havoc import Havoc
from evmassay.search.mutation.mutators import LAST, Plan, at_the_end, resized
from evmassay.search.mutation.splices import Splices
from evmassay.search.mutation.stepping import Stepping
from evmassay.search.mutation.twists import shadows
from evmassay.search.mutation.variations import Variations

_BRANCHES = 4
"""How many walks go on from one state."""
_LENGTHS = (1, 1, 2, 2, 3, 5)
_SIZES = tuple(map(Fraction, ("1", "1/2", "1/2", "1/5", "1/5", "10")))
"""Her amounts against an honest user's. The pot must be able to pay what a bug adds to them."""
_LONGEST_KEPT = 16
_MOST_KEPT = 1_000
_CANDIDATES = 12
"""Of the states that are kept, so many are drawn, and the most promising is returned to."""
_FINEST = 10**4
"""A rise of less than one in so many of the story's stake is a rounding."""
_SAME_RISE = 2_000
"""Gas by which two calls may differ, whose rises have one cause."""
_WHOLE_WALKS = 0.04
"""The share of walks that are run again whole, for the harms that pay her nothing."""
_MUTATED = 0.4
"""Of the returns to a kept walk, the share that change it instead of going on from it."""
_MOST_REPEATS = 400
_LARGER = (Fraction(5), Fraction(50))


@dataclass
class _State:
    plan: Plan
    paths: tuple[Path, ...]
    claim: Holdings
    size: Fraction
    visits: int = 0


class Walks:
    def __init__(self, executor: Executor, trails: Trails) -> None:
        executor.go_to_end()
        mutators, stage = executor.mutators, executor.stage
        self._executor, self._stage, self._random = executor, stage, mutators.random
        self._copies, self._attackers, self._trails = mutators.copies, executor.attackers, trails
        variations = Variations(mutators)
        self._stepping, self._havoc = Stepping(executor, variations, trails), Havoc(mutators, variations)
        self._splices = Splices(executor)
        self._unspliced = self._splices.each()
        self._shadow = [move for plan in shadows(mutators) for move in plan if move[0] != LAST]
        self._states: list[_State] = []
        self._routes = trails.routes
        self.fruitless = 0
        """How many walks have been watched to their end, and have left no plan to run again."""
        # To be in before time passes or a price moves is another matter than to come after.
        turns = (isinstance(s, Wait) or moves_a_price(stage.scenario, s) for s in executor.story.steps)
        self._early = 0.6 if any(turns) else 0.2
        self._rises: Counter[Path] = Counter()
        self._falls: Counter[Path] = Counter()
        self._suspects: list[Plan] = []
        """Walks after which a user's claim has fallen."""
        self._worth = at_par(stage).of
        stakes = zip(stage.assets, executor.story.at_stake, strict=True)
        self._least = [max(dust(asset), stake // _FINEST) for asset, stake in stakes]
        self._start = tuple(map(sum, zip(*(stage.start[name] for name in self._attackers), strict=True)))

    def plans(self, transactions: int, *, is_main: bool = False) -> Iterator[Plan]:
        """The attacks that so many transactions of walking suggest.

        A main story keeps each route that is new in it. The others keep those that are new in all.
        """
        if is_main and self._routes is self._trails.routes:
            self._routes = {route_of(state.paths) for state in self._states}
        while transactions > 0 and self._stepping.doors:
            before = self._stage.chain.sent
            found = self._walks()
            transactions -= max(self._stage.chain.sent - before, 1)
            suspects, self._suspects = self._suspects, []
            yield from (*found, *suspects)

    def _walks(self) -> list[Plan]:
        random, stage = self._random, self._stage
        if self._states and random.random() < 0.55:
            state = min(random.choices(self._states, k=_CANDIDATES), key=self._cost)
            state.visits += 1
            if random.random() < _MUTATED:
                return [plan for _ in range(_BRANCHES) for plan in self._mutant(state)]
            self._executor.replay(state.plan)
        else:
            state = self._new_state()
            if (found := self._followed_up(state.plan, state.claim, list(state.paths))) is not None:
                return found
        mark, wholes = stage.mark(), list[Plan]()
        for _ in range(_BRANCHES):
            plan, found = self._walk(state)
            # Following a rise up has spent the mark.
            if found is not None:
                return found + wholes
            wholes += [plan] * self._is_run_again(plan)
            stage.back(mark)
        return wholes

    def _mutant(self, parent: _State) -> list[Plan]:
        """The attacks that a change within a kept walk suggests."""
        plan, paths = self._stepping.replayed(self._havoc.changed(parent.plan, parent.size))
        if not (plan and paths) or plan == parent.plan:
            return []
        is_new = route_of(paths) not in self._routes
        news = [path for path in paths if path not in parent.paths] or list(paths[-1:])
        with self._stage.trial():
            claim = self._leave(plan)[0]
            if is_new and self._costs_a_user(news):
                self._suspects.append(list(plan))
        self._keep(_State(plan, paths, claim, parent.size))
        # To undo a loss is no gain.
        is_more = any(
            now - max(then, 0) >= least
            for now, then, least in zip(claim, parent.claim, self._least, strict=True)
        )
        found = self._followed_up(plan, claim, news) if is_more else None
        return found or [plan] * self._is_run_again(plan)

    def _is_run_again(self, plan: Plan) -> bool:
        """What her laps leave behind may show only in what she can borrow."""
        has_laps = len({step for _, step in plan}) < len(plan) - 1 and bool(self._copies.usage.loans)
        is_run_again = self._random.random() < _WHOLE_WALKS * (1 + 10 * has_laps)
        self.fruitless += not is_run_again
        return is_run_again

    def _cost(self, state: _State) -> float:
        """Short ones come first, that end on a rare path, and that have seldom been returned to."""
        taken = self._trails.taken[state.paths[-1]] if state.paths[-1][0] else math.inf
        rarest = min(taken, 2 * min(self._trails.taken[path] or math.inf for path in state.paths), 100)
        return (1 + state.visits) * len(state.paths) * math.sqrt(1 + rarest)

    def _new_state(self) -> _State:
        size, actor = self._random.choice(_SIZES), self._random.choice(self._attackers)
        plan = self._executor.replay(self._beginning(actor, size))
        if not plan:
            self._executor.go_to_end()
        paths = tuple((door_of(step), 1) for _, step in plan if not is_approval(step))
        state = _State(plan, paths, self._claim(plan)[0], size)
        self._keep(state)
        return state

    def _keep(self, state: _State) -> bool:
        route = route_of(state.paths)
        if not state.paths or route in self._routes:
            return False
        self._routes.add(route)
        self._trails.routes.add(route)
        if len(self._states) >= _MOST_KEPT:
            self._states.remove(max(self._random.choices(self._states, k=_CANDIDATES), key=self._cost))
        self._states += [state] * (len(state.plan) <= _LONGEST_KEPT)
        return True

    def _walk(self, start: _State) -> tuple[Plan, list[Plan] | None]:
        """It ends early at a rise that is followed up, and then comes with the attacks that this suggests."""
        random, trails = self._random, self._trails
        plan, paths, claim, unwatched = list(start.plan), start.paths, start.claim, list[Path]()
        actor = next((s.actor for _, s in plan[::-1] if isinstance(s, Call)), random.choice(self._attackers))
        for left in reversed(range(random.choice(_LENGTHS))):
            actor = random.choice(self._attackers) if random.random() < 0.15 else actor
            steps, path = self._stepping.move(plan, actor, start.size, is_last_turn=True)
            plan += at_the_end(*steps)
            unwatched += [path] * bool(steps)
            is_idle = not steps or trails.idle.get(path, False)
            paths += (path,) * (not is_idle)
            is_new = not is_idle and route_of(paths) not in self._routes
            if unwatched and (is_new or not left):
                with self._stage.trial():
                    before, claim = claim, self._leave(plan)[0]
                    if is_new and self._costs_a_user(unwatched):
                        self._suspects.append(list(plan))
                if is_new:
                    self._keep(_State(list(plan), paths, claim, start.size))
                if (found := self._followed_up(plan, minus(claim, before), unwatched)) is not None:
                    return plan, found
                unwatched = []
        return plan, None

    def _beginning(self, actor: str, size: Fraction) -> Plan:
        """A procedure, what the story's users do, a way in, calls within the story, or nothing."""
        random, executor = self._random, self._executor
        acts, ways_in = executor.story.acts, executor.mutators.ways_in(actor)
        if self._copies.usage.procedures and random.random() < 0.6:
            return at_the_end(*(next(self._unspliced, ()) or self._splices.any(actor, size)))
        if self._shadow and random.random() < self._early / 2:
            return resized(self._shadow, size)
        gap = random.randrange(len(acts)) if acts and random.random() < self._early else LAST
        steps = scaled(random.choice(ways_in), size) if ways_in and random.random() < 0.6 else ()
        plan = [(gap, step) for step in steps]
        if gap != LAST:
            executor.go_to_gap(gap)
            self._stage.play(steps)
            for _ in range(random.randint(not plan, 2)):
                plan += (
                    (gap, step) for step in self._stepping.move(plan, actor, size, is_last_turn=False)[0]
                )
        return plan

    def _claim(self, plan: Plan) -> tuple[Holdings, Steps]:
        """What the attackers would end with if they left now, and how they would leave."""
        with self._stage.trial():
            return self._leave(plan)

    def _leave(self, plan: Plan) -> tuple[Holdings, Steps]:
        steps = [step for _, step in plan]
        involved = {name for step in steps for name in (actor_of(step), *names_in(step))}
        parties = [name for name in self._attackers if name in involved] or self._attackers[:1]
        leaving = self._executor.departure.take(parties, self._executor.her_ids(steps))
        return self._worth(minus(self._stage.total(self._attackers), self._start)), leaving

    def _costs_a_user(self, paths: list[Path]) -> bool:
        """Whether one ends short who leaves now, though the attackers may be none the richer."""
        signal = self._executor.oracles.on_leaving()
        return signal is not None and not signal.faint and self._is_due(self._falls, paths)

    def _followed_up(self, plan: Plan, change: Holdings, paths: list[Path]) -> list[Plan] | None:
        """The attacks that a change of her claim suggests. None if the stage is still after the plan."""
        gains = [at for at, n in enumerate(change) if n >= self._least[at]]
        costs = [at for at, n in enumerate(change) if -n >= self._least[at]]
        is_a_bargain = (
            gains and len(costs) == 1 and self._executor.oracles.bargain(change, gains[0], costs[0])
        )
        if not (paths and gains and (is_a_bargain or not costs) and self._is_due(self._rises, paths)):
            return None
        if costs:
            return [[*plan, *at_the_end(*self._claim(plan)[1])]]
        return [*self._pumped(plan), *self._pruned(plan, gains[0])]

    def _pumped(self, plan: Plan) -> list[Plan]:
        """A call that pays for nothing may pay again, until that outweighs what it has cost to get there."""
        gap, call = plan[-1]
        if not (isinstance(call, Call) and gap == LAST):
            return []
        stage, times = self._stage, 0
        with stage.trial():
            held = stage.total(self._attackers)
            while times < _MOST_REPEATS and stage.do(call).ok:
                flow = minus(now := stage.total(self._attackers), held)
                if not min(flow) >= 0 < max(flow):
                    break
                held, times = now, times + 1
        return [[*plan[:-1], (gap, replace(call, times=call.times + times))]] * (times > 1)

    def _is_due(self, met: Counter[Path], paths: list[Path]) -> bool:
        """A change on the same paths is followed up ever more rarely: most are earnings, or a freed stake."""
        alike = {(door, gas // _SAME_RISE) for door, gas in paths}
        met.update(alike)
        times = min(met[path] for path in alike)
        return times & (times - 1) == 0

    def _pruned(self, plan: Plan, asset: int) -> list[Plan]:
        """Without the steps that do not add to her gain, if it then is one. Also at larger sizes."""

        def gain(claim: Holdings) -> tuple[int, int]:
            costs = sum(-n >= self._least[at] for at, n in enumerate(claim) if at != asset)
            return -costs, claim[asset] // self._least[asset]

        best, leaving = self._claim(plan)
        for at in reversed(range(len(plan))):
            if at < len(plan) and (shorter := self._executor.replay([*plan[:at], *plan[at + 1 :]])):
                claim, steps = self._claim(shorter)
                if gain(claim) >= gain(best):
                    plan, best, leaving = shorter, claim, steps
        if gain(best) <= (0, 0):
            return []
        whole = [*plan, *((LAST, step) for step in leaving)]
        self._executor.go_to_end()
        pot = self._worth(self._stage.total(self._stage.holders))[asset]
        sizes = (*_LARGER, *[emptying(pot, best[asset])] * (pot > 2 * best[asset]))
        return [whole, *(resized(whole, by) for by in sizes)]
