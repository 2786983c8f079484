"""Honest users mix the planner's calls in new orders, until one call leaves a user with less."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice, product
from random import Random

from evmassay.plan.sizing import in_full
from evmassay.plan.timing import PART_WAY, waits
from evmassay.scenario.model import Call, Door, Step, Steps, Wait, actor_of, door_of
from evmassay.scenario.rewrite import moves_a_price
from evmassay.scenario.stage import Mark
from evmassay.search.mutation.unaided import LONGEST, is_short, length, nets, with_stated_amounts
from evmassay.search.stories.copies import FIRST_IDS, Copies
from evmassay.search.stories.departure import Departure
from evmassay.search.stories.story import Story, planned_way_out
from evmassay.search.triage.screens import is_due

_TRIES = 5
_EXAMPLES = 2


class Wanderings:
    def __init__(self, copies: Copies, origin: Mark, random: Random) -> None:
        """It must not be used before the planner has run."""
        self._copies, self._stage, self._origin, self._random = copies, copies.stage, origin, random
        self._met: Counter[object] = Counter()
        self._suspected: set[tuple[Door | None, frozenset[Door | None]]] = set()
        self._waiting: list[Steps] = []

    @cached_property
    def _procedures(self) -> list[Steps]:
        scenario, procedures = self._stage.scenario, self._copies.usage.procedures
        return [steps for steps in procedures if not any(moves_a_price(scenario, step) for step in steps)]

    @cached_property
    def _untried(self) -> Iterator[Steps]:
        """Each function's longest short procedure, with a pause or any other call before its last."""
        copies, users = self._copies, self._stage.scenario.honest[:2]
        short = sorted((steps for steps in self._procedures if length(steps) < LONGEST), key=length)
        last = {door_of(steps[-1]): steps for steps in short[::-1] if length(steps) > 1}
        yield from ((*steps[:-1], replace(PART_WAY), steps[-1]) for steps in last.values())
        examples = [call for calls in copies.usage.calls.values() for call in calls[:_EXAMPLES]]
        mixes = list(product(last.values(), examples, users))
        for (*before, call), example, user in self._random.sample(mixes, len(mixes)):
            yield *before, self._call(example, user, before, newest=True), call

    def suspects(self, story: Story, transactions: int) -> Iterator[tuple[Steps, Steps]]:
        """Each with the way out that the users would take without its last call."""
        stage = self._stage
        limit = stage.chain.sent + transactions
        while self._procedures and stage.chain.sent < limit:
            if not self._waiting:
                steps = next(self._untried, None) or self._at_random(story)
                self._waiting += self._by_either(self._shortest(steps))
            else:
                found = self._waiting.pop()
                stage.back(self._origin)
                stage.play(found[:-1])
                way_out = planned_way_out(self._copies, found[:-1])
                yield with_stated_amounts(self._copies, self._origin, found), way_out

    def _by_either(self, steps: Steps) -> list[Steps]:
        """What a user's own call costs her may be her choice. So the other user makes it too, if he can."""
        users = self._stage.scenario.honest[:2]
        if not (steps and isinstance(last := steps[-1], Call) and last.actor in users):
            return [steps] * bool(steps)
        his = (*steps[:-1], replace(last, actor=users[last.actor == users[0]]))
        return [steps, his] if self._costs(his) else [steps]

    def _at_random(self, story: Story) -> Steps:
        """A call or two more, after the story or before the end of a procedure."""
        stage, random = self._stage, self._random
        *steps, call = random.choice(self._procedures)
        end: Steps = (call,)
        if random.random() < 0.5 and length(story.steps) <= LONGEST:
            steps, end = list(story.steps), ()
        stage.back(self._origin)
        stage.play(steps)
        for _ in range(random.randint(1, 3)):
            steps += islice((step for step in self._next_steps(steps) if stage.do(step).ok), 1)
        return *steps, *end

    def _next_steps(self, steps: list[Step]) -> Iterator[Step]:
        random = self._random
        if waits(self._stage) and steps and not isinstance(steps[-1], Wait) and random.random() < 0.3:
            yield replace(PART_WAY)
        for _ in range(_TRIES):
            example = random.choice(random.choice(list(self._copies.usage.calls.values())))
            call = self._call(example, random.choice(self._stage.scenario.honest[:2]), steps, newest=False)
            yield in_full(call) if random.random() < 0.5 else call

    def _call(self, example: Call, user: str, before: list[Step], *, newest: bool) -> Call:
        """The user's call like this one, or the owner's if no user has made it."""
        copies, (first, second, *_, owner) = self._copies, self._stage.scenario.honest
        is_open = any(each.actor != owner for each in copies.usage.calls[example.target, example.function])
        actor, ids = user if is_open else owner, copies.ids(before) or FIRST_IDS
        other = (second if user == first else first) if copies.other_party(example) else None
        call = copies.bound(example, actor, ids[0] if newest else self._random.choice(ids), other)
        return replace(call, label=f"{actor}_more{len(before)}")

    def _shortest(self, steps: Steps) -> Steps:
        """The fewest of the steps after which the last one still costs a user. Empty if that is no news."""
        self._stage.back(self._origin)
        if len(steps) < 2 or isinstance(last := steps[-1], Wait) or not self._stage.succeeds(steps):
            return ()
        outline = door_of(last), door_of(steps[-2]), actor_of(steps[-2]) == actor_of(last)
        if not (is_due(self._met, outline) and self._costs(steps)):
            return ()
        for at in reversed(range(len(steps) - 1)):
            steps = shorter if self._costs(shorter := (*steps[:at], *steps[at + 1 :])) else steps
        kind = door_of(last), frozenset(map(door_of, steps))
        is_new = kind not in self._suspected
        self._suspected.add(kind)
        return steps if is_new and len(steps) > 1 else ()

    def _costs(self, steps: Steps) -> bool:
        """Whether a user ends short when all leave after the last call, and not when they leave before it."""
        if not self._leave(steps[:-1]):
            return False
        usual = nets(self._stage)
        return self._leave(steps) and is_short(self._stage, usual)

    def _leave(self, steps: Steps) -> bool:
        stage, honest = self._stage, self._stage.scenario.honest
        stage.back(self._origin)
        if not stage.succeeds(steps):
            return False
        for parties in (honest[:2], honest[-1:]):
            self._departure.take(parties, self._copies.ids(steps))
        return True

    @cached_property
    def _departure(self) -> Departure:
        return Departure(self._copies)
