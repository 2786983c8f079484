"""A system's stories: simple ones, the planner's, and those with the attacker as a party."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from evmassay.plan.outside_world import price_moves
from evmassay.plan.reach import reach
from evmassay.plan.timing import PART_WAY, waits
from evmassay.plan.usage import Usage
from evmassay.scenario.assets import is_approval
from evmassay.scenario.expressions import ETHER, Expr, Num, Ref, View
from evmassay.scenario.model import Call, Step, Steps, Wait, actor_of, door_of
from evmassay.scenario.rewrite import (
    expressions,
    moves_a_price,
    names_in,
    placed,
    recast,
    rewrite_call,
    scaled_to,
)
from evmassay.scenario.stage import Mark, Stage
from evmassay.search.mutation.twists import in_turn, longest
from evmassay.search.stories.copies import Copies
from evmassay.search.stories.parties import with_her
from evmassay.search.stories.story import Story, each_plot
from evmassay.search.triage.shrink import with_unique_labels
from evmassay.system.model import System

_BEFORE_THE_PLANNER = 2
_PLANNING = 12_000
_FOR_EACH_FUNCTION = 700
"""The transactions that the planner may spend on a system: the first, or in a large one this for each."""
_PERSISTENCE = 3
_ALIKE = 10**16
_ABOVE_A_MINIMUM = 100
"""Then an attacker who pays the minimum risks only a crumb of what a user has at stake."""
_MOST_STORIES = 14
_MOST_WITH_HER = 10
_MOST_OUTCOMES = 4
_LAPS = 2

Plot = tuple[tuple[Steps, ...], bool]
"""A story's acts, and whether they are the planner's."""


class Plots:
    """Each is worked out when it is asked for."""

    def __init__(self, system: System, copies: Copies, origin: Mark, elsewhere: dict[object, Usage]) -> None:
        """`elsewhere` is what the planner has found in other guesses of the same system."""
        self._system, self._copies, self._origin, self._elsewhere = system, copies, origin, elsewhere
        self.is_planned = False
        self._outcomes: set[object] = set()
        simple = ((plot, False) for plot in each_plot(copies.stage, origin, system.numbers))
        self.first = islice(simple, _BEFORE_THE_PLANNER)
        """The simplest, in which most bugs show."""
        self.later = self._later(simple)

    def _later(self, simple: Iterator[Plot]) -> Iterator[Plot]:
        stage, origin, copies = self._copies.stage, self._origin, self._copies
        copies.usage, self.is_planned = self._usage(), True
        shared = map(self._apart, _honest(stage, origin, copies.usage))
        honest = _at_stake(stage, origin, map(self._with_stated_payments, shared), _MOST_STORIES)
        parties = _at_stake(stage, origin, map(self._with_stated_payments, with_her(copies)), _MOST_WITH_HER)
        found = ((tuple((step,) for step in steps), True) for steps in in_turn(honest, parties))
        yield from in_turn(found, found, found, simple)

    def _usage(self) -> Usage:
        stage = self._copies.stage
        stage.back(self._origin)
        doors = {(name, function.signature) for name, function in stage.services()}
        cast = stage.assets, tuple(stage.contracts)
        usage = self._elsewhere.get(cast)
        if not (usage and doors <= usage.calls.keys() and all(map(stage.works, usage.procedures))):
            usage = self._elsewhere[cast] = usage_of(stage, self._system)
        return usage

    def _apart(self, steps: Steps) -> Steps:
        """A user who lends to herself, or rents from herself, shares the parts with another."""
        first, second, *_ = self._copies.stage.scenario.honest
        hers = [at for at, step in enumerate(steps) if actor_of(step) == first and not is_approval(step)]
        paying = [at for at in hers if door_of(steps[at]) in self._copies.usage.stakes]
        if second in map(actor_of, steps) or len({door_of(steps[at]) for at in paying}) < 2:
            return steps
        approvals = recast(tuple(filter(is_approval, steps)), first, second)
        for his in (*([at] for at in paying), *([at for at in hers if at >= cut] for cut in paying[1:])):
            shared = tuple(_by(step, first, second) if at in his else step for at, step in enumerate(steps))
            if self._moves((*approvals, *shared)) == self._moves((*approvals, *steps)):
                return *approvals, *shared
        return self._made_out_to_another((*approvals, *steps), len(approvals) + paying[1]) or steps

    def _moves(self, steps: Steps) -> list[bool]:
        """For each step until one fails, whether it moves its caller's assets. One that asks for all of
        nothing works too."""
        stage, found = self._copies.stage, list[bool]()
        stage.back(self._origin)
        for step in steps:
            party = actor_of(step) or stage.scenario.deployer
            held = stage.holdings(party)
            if not stage.do(step).ok:
                break
            found.append(stage.holdings(party) != held)
        return found

    def _made_out_to_another(self, steps: Steps, cut: int) -> Steps:
        """She names him instead of herself, and from the cut on he makes each call that he can."""
        stage, (first, second, *_) = self._copies.stage, self._copies.stage.scenario.honest
        stage.back(self._origin)
        offer = tuple(
            replace(_by(step, first, second), actor=first) if actor_of(step) == first else step
            for step in steps[:cut]
        )

        def his(call: Call) -> Call:
            other = _by(call, first, second)
            return other if call.actor == first and stage.works((other,)) else call

        with stage.trial():
            stage.play(offer)
            rest = stage.restated(steps[cut:], his)
        return (*offer, *rest) if actor_of(rest[0]) == second and stage.succeeds((*offer, *rest)) else ()

    def _with_stated_payments(self, steps: Steps) -> Steps:
        """A buyer sends what she has seen, whatever the seller does. A user pays far more than a minimum."""
        stage, copies = self._copies.stage, self._copies

        def stated(call: Call) -> Call:
            if call.actor not in stage.scenario.honest[:-1]:
                return call
            if isinstance(call.value, View):
                price = stage.maybe(call.value) or 0
                larger = replace(call, value=Num(price * _ABOVE_A_MINIMUM, ETHER))
                is_a_minimum = not call.value.arguments and stage.works((larger,))
                return larger if is_a_minimum else replace(call, value=Num(price, ETHER))
            for place, kind, given in copies.holes(call):
                if kind == "amount" and isinstance(given, View) and not given.arguments:
                    flows = zip(stage.assets, stage.flow((call,), call.actor), strict=True)
                    for asset, n in (each for each in flows if 0 < -each[1] == stage.maybe(given)):
                        amount = Num(-n * _ABOVE_A_MINIMUM, asset.name)
                        larger = replace(call, arguments=placed(call.arguments, place, amount))
                        call = larger if stage.works((larger,)) else call
            return call

        stage.back(self._origin)
        told = stage.restated(steps, stated)
        stage.back(self._origin)
        return told if told == steps or stage.succeeds(told) else steps

    def is_new(self, story: Story) -> bool:
        """Stories in which the same people make the same calls, and end with about as much, are one.

        A wait that changes neither is no other story: the attacker can wait too. Where she is a party, it
        is one, since what she owes by then is no longer hers.
        """
        calls = frozenset((actor_of(step), door_of(step)) for step in (*story.steps, *story.way_out))
        moves = tuple(filter(None, (_course(self._copies.stage, step) for step in story.steps)))
        outcome = (
            calls,
            moves,
            any(map(self._system.scenario.is_attack, story.steps)) and isinstance(story.steps[-1], Wait),
            len(story.way_out),
            tuple(map(bool, story.at_stake)),
            tuple(n // _ALIKE for end in story.ends for n in end),
        )
        is_new = outcome not in self._outcomes
        self._outcomes.add(outcome)
        return is_new


def usage_of(stage: Stage, system: System) -> Usage:
    """What the planner finds, from the end of the set-up."""
    transactions = max(_PLANNING, _FOR_EACH_FUNCTION * len(list(stage.services())))
    stories = [story.steps for story in system.stories]
    return reach(stage, system.numbers, transactions, stories, _PERSISTENCE)


def _course(stage: Stage, step: Step) -> tuple[Expr, ...]:
    """Which way a price or an outcome goes by this step, if it does."""
    function = stage.function(step) if isinstance(step, Call) else None
    if not (isinstance(step, Call) and function):
        return ()
    given = zip(function.inputs, step.arguments, strict=True)
    return tuple(e for each, e in given if each.is_an_enum or moves_a_price(stage.scenario, step))


def _has_an_outcome(stage: Stage, steps: Steps) -> bool:
    return any(_course(stage, step) and not moves_a_price(stage.scenario, step) for step in steps)


def _by(step: Step, old: str, new: str) -> Call:
    """Another party's call, on the same entries."""
    assert isinstance(step, Call)
    return replace(rewrite_call(step, lambda e: Ref(new) if e == Ref(old) else e), actor=new)


def _honest(stage: Stage, origin: Mark, usage: Usage) -> Iterator[Steps]:
    """The moments after a move of the price and before a payment, a long life, and those around calls."""
    firsts = list({door_of(steps[-1]): steps for steps in usage.procedures[::-1]}.values())[::-1]
    by_length = sorted(usage.procedures, key=len, reverse=True)
    firsts.sort(key=len, reverse=True)
    moves, long_wait = price_moves(stage), waits(stage)[-2:-1]
    # A position is at its weakest when the price has just moved.
    moved = (s[: at + 1] for s in firsts for at, step in enumerate(s) if moves_a_price(stage.scenario, step))
    yield from islice(moved, 1)
    # The simplest stories may have found no way out that takes a procedure.
    yield from islice(usage.deposits.values(), 1)
    earning = usage.deposits.values() if usage.earnings & usage.exits.keys() and long_wait else ()
    yield from ((*steps, replace(PART_WAY)) for steps in islice(earning, 1))
    paying = [steps for steps in (*firsts, *by_length) if door_of(steps[-1]) in usage.payouts]
    yield from [steps[:-1] for steps in paying][:1]
    yield from _stocked(stage, origin, usage)
    yield from _in_each_asset(usage)
    yield from islice(_busy(stage, origin, usage), 1)
    # Each outcome is paid by another formula.
    yield from [steps[:-1] for steps in paying if _has_an_outcome(stage, steps[:-1])][:_MOST_OUTCOMES]
    loans = [steps for steps in firsts if door_of(steps[-1]) in usage.loans]
    yield from ((*steps, *long_wait) for steps in loans[:1])
    yield usage.life
    yield from ((move,) for move in moves)
    for steps in (*firsts, *by_length):
        # A procedure that hands over a right pays nothing in, and would leave nothing to lose.
        if not any(door_of(step) in usage.payments for step in steps) and len(steps) > 2:
            steps = with_unique_labels((*next(iter(usage.deposits.values()), ()), *steps))
        yield from (steps[: at + 1] for at, step in enumerate(steps) if isinstance(step, Wait))
        yield from (steps[:-1], steps) if door_of(steps[-1]) not in usage.payouts else (steps[:-1],)
    yield from longest(usage.procedures)


def _busy(stage: Stage, origin: Mark, usage: Usage) -> Iterator[Steps]:
    """Trades go back and forth, so that their fees come to something while the price stays."""
    for *before, call in usage.procedures:
        door = door_of(call)
        stakes = [
            e.value
            for step in before
            for e in expressions(step)
            if isinstance(e, Num) and e.unit and e.value > 1
        ]
        if not (door in usage.stakes & usage.payouts and isinstance(call, Call) and stakes):
            continue
        stage.back(origin)
        stage.play(before)
        others = (recast((each,), each.actor, call.actor) for each in usage.calls[call.target, call.function])
        flow = stage.flow(there := scaled_to((call,), stakes[0] // 2), call.actor)
        for back in (scaled_to(each, max(flow)) for each in others if max(flow) > 0):
            if sum(a * b < 0 for a, b in zip(flow, stage.flow(back, call.actor), strict=True)) > 1:
                laps = (replace(each, label=None) for each in (*there, *back) if isinstance(each, Call))
                yield *before, *tuple(laps) * _LAPS


def _stocked(stage: Stage, origin: Mark, usage: Usage) -> Iterator[Steps]:
    """Users have paid in every asset, so that whichever an attack takes, somebody misses it."""
    story: Steps = ()
    held = {at for name in stage.holders for at, n in enumerate(stage.start[name]) if n}
    parts = 0
    for steps in (*usage.deposits.values(), *_in_each_asset(usage)):
        longer = with_unique_labels((*story, *steps))
        stage.back(origin)
        if (
            stage.succeeds(longer)
            and not (now := {at for at, n in enumerate(stage.total(stage.holders)) if n}) <= held
        ):
            story, held, parts = longer, held | now, parts + 1
    if parts > 1:
        yield story


def _in_each_asset(usage: Usage) -> Iterator[Steps]:
    """A function that takes several assets has its first procedure in only one of them."""
    known = set[int]().union(*(usage.assets[steps] for steps in usage.deposits.values()))
    for steps in usage.procedures:
        if door_of(steps[-1]) in usage.deposits and not usage.assets[steps] <= known:
            known |= usage.assets[steps]
            yield steps


def _at_stake(stage: Stage, origin: Mark, stories: Iterator[Steps], most: int) -> Iterator[Steps]:
    """Those that differ, and leave something in the contracts. Where time tells, also a while later."""
    seen: set[object] = set()
    for steps in stories:
        told = [step for step in steps if not is_approval(step)]
        calls = [step for step in told if isinstance(step, Call)]
        outline = tuple((actor_of(s), door_of(s), *sorted(names_in(s)), _course(stage, s)) for s in told)
        stage.back(origin)
        if (
            outline in seen
            or len(seen) >= most
            or not (calls and stage.succeeds(steps) and any(stage.total(stage.holders)))
        ):
            continue
        seen.add(outline)
        is_timed = len(calls) > 1 or not names_in(calls[0]).isdisjoint(set(stage.actors) - {calls[0].actor})
        is_timed = is_timed and bool(waits(stage)) and not any(isinstance(step, Wait) for step in steps)
        yield steps
        if is_timed:
            yield *steps, replace(PART_WAY)
