"""Random changes within a walk that has been kept. Its later steps then meet another state."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from evmassay.plan.timing import PART_WAY
from evmassay.scenario.assets import is_approval
from evmassay.scenario.model import Call, Step
from evmassay.search.mutation.mutators import Mutators, Plan
from evmassay.search.mutation.variations import Variations

_TIMES = (1, 1, 2, 4, 7)

_Change = Callable[[Plan, int, Call, Fraction], Plan]
"""It is given a walk, one of its calls with its place, and the walk's size."""


class Havoc:
    def __init__(self, mutators: Mutators, variations: Variations) -> None:
        self._variations, self._random, self._copies = variations, mutators.random, mutators.copies
        self._acts = len(mutators.story.acts)
        self._pauses = [PART_WAY, *mutators.waits[:-1]] * bool(mutators.waits)
        weights: list[tuple[_Change, int]] = [
            (self._other_argument, 8),
            (self._variant_before, 3),
            (self._one_more, 4),
            (self._again_later, 2),
            (self._left_out, 1),
            (self._swapped, 1),
            (self._pause, 1 * bool(self._pauses)),
            (self._earlier, 1 * bool(self._acts)),
        ]
        self._changes = [change for change, weight in weights for _ in range(weight)]

    def changed(self, plan: Plan, size: Fraction) -> Plan:
        """With one change, or two."""
        for _ in range(1 + (self._random.random() < 0.35)):
            calls = [(at, s) for at, (_, s) in enumerate(plan) if isinstance(s, Call) and not is_approval(s)]
            if calls:
                plan = self._random.choice(self._changes)(plan, *self._random.choice(calls), size)
        return plan

    def _varied(self, plan: Plan, at: int, call: Call) -> Call:
        return self._variations.changed(call, self._copies.ids(step for _, step in plan[:at]))

    def _other_argument(self, plan: Plan, at: int, call: Call, _: Fraction) -> Plan:
        return [*plan[:at], (plan[at][0], self._varied(plan, at, call)), *plan[at + 1 :]]

    def _variant_before(self, plan: Plan, at: int, call: Call, _: Fraction) -> Plan:
        """The same function first, perhaps several times, with one other argument."""
        variant = replace(self._varied(plan, at, call), label=None)
        return _before(plan, at, *(variant,) * self._random.choice(_TIMES))

    def _one_more(self, plan: Plan, at: int, call: Call, size: Fraction) -> Plan:
        door, ids = (
            self._random.choice(self._variations.doors),
            self._copies.ids(s for _, s in plan[: at + 1]),
        )
        more = self._variations.call(door, call.actor, ids, size)
        more = replace(more, label=f"{call.actor}_more{len(plan)}") if more.label else more
        return [*plan[: at + 1], (plan[at][0], more), *plan[at + 1 :]]

    def _again_later(self, plan: Plan, at: int, call: Call, _: Fraction) -> Plan:
        later = self._random.randrange(at, len(plan))
        return [*plan[: later + 1], (plan[later][0], replace(call, label=None)), *plan[later + 1 :]]

    def _left_out(self, plan: Plan, at: int, _call: Call, _: Fraction) -> Plan:
        return [*plan[:at], *plan[at + 1 :]]

    def _swapped(self, plan: Plan, at: int, call: Call, _: Fraction) -> Plan:
        rest = [*plan[:at], *plan[at + 1 :]]
        return _before(rest, self._random.randrange(len(rest)), call) if rest else plan

    def _pause(self, plan: Plan, at: int, _call: Call, _: Fraction) -> Plan:
        return _before(plan, at, replace(self._random.choice(self._pauses)))

    def _earlier(self, plan: Plan, at: int, _call: Call, _: Fraction) -> Plan:
        """Up to this call, she acts before the story has ended."""
        gap = self._random.randrange(self._acts)
        return [(min(gap, old) if n <= at else old, step) for n, (old, step) in enumerate(plan)]


def _before(plan: Plan, at: int, *steps: Step) -> Plan:
    return [*plan[:at], *((plan[at][0], step) for step in steps), *plan[at:]]
