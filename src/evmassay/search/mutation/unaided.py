"""Looking for bugs that need no attacker: honest stories at other sizes, and with one more call."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import chain, product

from evmassay.plan.knowledge import owned_ids
from evmassay.plan.worth import at_par
from evmassay.proof import policy
from evmassay.scenario.assets import TOKEN_PLUMBING, TRANSFER, Holdings, dust, minus, usual_amount
from evmassay.scenario.expressions import Math, Num, View
from evmassay.scenario.model import Call, Door, Scenario, Steps, Wait, actor_of, door_of
from evmassay.scenario.rewrite import expressions, placed, rewrite_call, scaled
from evmassay.scenario.stage import Mark, Stage
from evmassay.search.stories.copies import Copies
from evmassay.search.stories.story import Story, planned_way_out

_WIDTHS = (64, 72, 80, 88, 96)
LONGEST = 5
"""In calls. In a longer story it is hard to tell which of them costs whom what."""
_SAME_PATH = 500
"""Calls of one function whose gas differs by less than this are taken to do the same."""


def suspects(stage: Stage, origin: Mark, story: Story) -> Iterator[Scenario]:
    """The story at sizes at which its user gets back less than half of what she pays."""
    amounts = [e.value for step in story.steps for e in expressions(step) if isinstance(e, Num) and e.unit]
    if len(story.acts) != 1 or not story.way_out or not amounts or not amounts[0]:
        return
    for width in _WIDTHS:
        step = 10 ** (len(str(2**width)) - 1)
        factor = Fraction(-(-(2**width) // step) * step, amounts[0])
        if (
            factor > 1
            and _returned(stage, origin, story, factor) < 0.5
            and _returned(stage, origin, story, factor / 2) > 0.8
        ):
            yield replace(stage.scenario, steps=scaled(story.steps, factor))


def _returned(stage: Stage, origin: Mark, story: Story, factor: Fraction) -> float:
    """The share of her payment that the user gets back at this size. All of it if she can't pay."""
    user = stage.scenario.honest[0]
    stage.back(origin)
    if not stage.succeeds(scaled(story.steps, factor)):
        return 1
    inside = stage.holdings(user)
    stage.play(scaled(story.way_out, factor))
    ends = zip(stage.start[user], inside, stage.holdings(user), strict=True)
    return min(((end - low) / (start - low) for start, low, end in ends if low < start), default=1)


def length(steps: Steps) -> int:
    return sum(isinstance(step, Call) and step.function not in TOKEN_PLUMBING for step in steps)


class Detours:
    """Stories with one more honest call, or a second user, after which somebody gets less than before."""

    def __init__(self, copies: Copies, origin: Mark) -> None:
        self._copies, self._stage, self._origin = copies, copies.stage, origin
        self._paths: set[tuple[Door | None, int, bool]] = set()

    def suspects(self, story: Story) -> Iterator[tuple[Steps, Steps]]:
        """Each with its way out."""
        stage = self._stage
        if length(story.steps) > LONGEST:
            return
        stage.back(self._origin)
        stage.play(story.steps)
        # A simple story is learned before the planner has found a way out of several calls.
        leaving = story.way_out or planned_way_out(self._copies, story.steps)
        stage.play(leaving)
        usual = nets(stage)
        if len(story.steps) > 1 and is_short(stage, dict.fromkeys(usual, (0,) * len(stage.assets))):
            yield from self._told(story.steps, leaving)
        for steps in self._variants(story):
            stage.back(self._origin)
            if not stage.succeeds(steps[:-1]):
                continue
            receipt = stage.do(steps[-1])
            path = door_of(steps[-1]), receipt.gas // _SAME_PATH, len(steps) > len(story.steps) + 1
            if receipt.ok and path not in self._paths:
                self._paths.add(path)
                stage.play(way_out := planned_way_out(self._copies, steps))
                if not is_short(stage, usual):
                    continue
                # The control of one more call is the story, whose own way out is known to be good.
                if len(steps) == len(story.steps) + 1:
                    yield with_stated_amounts(self._copies, self._origin, steps), leaving
                else:
                    yield from self._told(steps, way_out)

    def _told(self, steps: Steps, way_out: Steps) -> Iterator[tuple[Steps, Steps]]:
        """Users who wait together could have left apart, until only the last of them is left to ask."""
        users = set(map(actor_of, way_out)).intersection(self._stage.scenario.honest[:-1])
        is_shared = len(users) > 1 and any(isinstance(step, Wait) for step in way_out)
        for at in (*[len(way_out) - 1] * is_shared, 0):
            yield with_stated_amounts(self._copies, self._origin, (*steps, *way_out[:at])), way_out[at:]

    def _variants(self, story: Story) -> Iterator[Steps]:
        copies, (first, second, *_) = self._copies, self._stage.scenario.honest
        steps, ids = story.steps, copies.ids(story.steps)[:2]
        users = dict.fromkeys(name for name in map(actor_of, steps) if name in (first, second))
        calls = (call for calls in copies.usage.calls.values() for call in calls[:1])
        for example, user in product(calls, list(users)[:1]):
            is_a_role = example.actor == self._stage.scenario.deployer
            other = second if user == first else first
            for call in copies.each_bound(example, example.actor if is_a_role else user, ids):
                yield *steps, replace(call, label=f"{call.actor}_more")
            if example.function == TRANSFER:
                yield *steps, copies.bound(example, user, None, other)
        yield from (
            (*steps, replace(s, label=f"{s.actor}_more"))
            for s in steps
            if isinstance(s, Call) and s.actor in users
        )
        yield from self._with_a_second_nft(story)
        if list(users) == [first]:
            his = copies.retold(steps, {first: second}, tag="too")
            pairs = ((a, b) if actor_of(a) == first else (a,) for a, b in zip(steps, his, strict=True))
            # What she does for all, such as closing an epoch, he can't do again.
            self._stage.back(self._origin)
            yield tuple(step for step in chain.from_iterable(pairs) if self._stage.do(step).ok)
            yield *steps, *(step for step in his if actor_of(step) in (second, None))

    def _with_a_second_nft(self, story: Story) -> Iterator[Steps]:
        """She brings another in by the same call, and takes the first one out."""
        stage, copies = self._stage, self._copies
        stage.back(self._origin)
        hers = owned_ids(stage, stage.scenario.honest[0])
        for call in (step for step in story.steps[-1:] if isinstance(step, Call) and len(hers) > 1):
            for place in [place for place, _, given in copies.holes(call) if given == hers[0]][-1:]:
                again = replace(
                    call, arguments=placed(call.arguments, place, hers[1]), label=f"{call.actor}_more"
                )
                leaving = tuple(step for step in story.way_out if actor_of(step) in (call.actor, None))
                stage.play(story.steps)
                yield *story.steps, again, *stage.restated(leaving, partial(_with_stated_views, stage))


def _with_stated_views(stage: Stage, call: Call) -> Call:
    return rewrite_call(call, lambda e: Num(stage.maybe(e) or 0) if isinstance(e, View) else e)


def with_stated_amounts(copies: Copies, origin: Mark, steps: Steps) -> Steps:
    """The prover's experiments change amounts, and can't change one that is looked up."""
    stage = copies.stage
    unit = next((e.unit for step in steps for e in expressions(step) if isinstance(e, Num) and e.unit), None)

    def stated(call: Call) -> Call:
        for place, kind, expr in copies.holes(call):
            if kind == "amount" and isinstance(expr, Math | View):
                call = replace(
                    call, arguments=placed(call.arguments, place, Num(stage.maybe(expr) or 0, unit))
                )
        return call

    stage.back(origin)
    return stage.restated(steps, stated)


def nets(stage: Stage) -> dict[str, Holdings]:
    worth = at_par(stage).of
    return {name: worth(minus(stage.holdings(name), stage.start[name])) for name in stage.start}


def _has_paid_for_nothing(stage: Stage, now: Holdings, usual: Holdings, held: Holdings) -> bool:
    """Whether she no longer gets what she used to buy, while the contracts keep her payment."""
    kept = (
        -n >= dust(asset) and 2 * left >= -n for asset, n, left in zip(stage.assets, now, held, strict=True)
    )
    return max(now) <= 0 < max(usual) and any(kept)


def is_short(stage: Stage, usual: dict[str, Holdings]) -> bool:
    """Whether a user ends with less, and it stays in the contracts or they have run dry."""
    now = nets(stage)
    held = at_par(stage).of(stage.total(stage.holders))
    for user in stage.scenario.honest[:2]:
        changes = minus(now[user], usual[user])
        if _has_paid_for_nothing(stage, now[user], usual[user], held):
            return True
        has_more = any(n >= dust(asset) for asset, n in zip(stage.assets, changes, strict=True))
        for at, change in () if has_more else enumerate(changes):
            left = sum(now[name][at] - usual[name][at] for name in stage.holders)
            is_dry = held[at] < -change and now[user][at] < 0
            least = max(policy.GAP * usual_amount(stage.assets[at], stage.start[user][at]), 1)
            if -change >= least and (2 * left >= -change or is_dry):
                return True
    return False
