"""Which of the planner's procedures become stories, and which of them also with the attacker as a party."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest

from evmassay.plan.reach import PART_WAY, Usage
from evmassay.plan.timing import waits
from evmassay.proof.gates.dealings import uses
from evmassay.scenario.assets import APPROVE, APPROVE_ALL, TRANSFER
from evmassay.scenario.model import Call, Steps, Wait, actor_of, door_of
from evmassay.scenario.rewrite import names_in
from evmassay.scenario.stage import Mark, Stage
from evmassay.search.copies import Copies
from evmassay.search.twists import longest

_MOST_STORIES = 14
_MOST_DEALINGS = 10


def planned(copies: Copies, origin: Mark) -> Iterator[tuple[Steps, ...]]:
    """Each step is an act of its own."""
    stage = copies.stage
    honest = _at_stake(stage, origin, _honest(copies.usage), _MOST_STORIES)
    dealings = _at_stake(stage, origin, _dealings(copies), _MOST_DEALINGS)
    for steps in filter(None, chain.from_iterable(zip_longest(honest, dealings))):
        yield tuple((step,) for step in steps)


def _honest(usage: Usage) -> Iterator[Steps]:
    """The moment before each payment, a long life, and then the moments around each other call."""
    firsts = list({door_of(steps[-1]): steps for steps in usage.procedures[::-1]}.values())[::-1]
    by_length = sorted(usage.procedures, key=len, reverse=True)
    paying = [
        steps[:-1] for steps in sorted(firsts, key=len, reverse=True) if door_of(steps[-1]) in usage.payouts
    ]
    paying += [steps[:-1] for steps in by_length if door_of(steps[-1]) in usage.payouts]
    yield from paying[:1]
    yield usage.life
    for steps in (*sorted(firsts, key=len, reverse=True), *by_length):
        yield from (steps[: at + 1] for at, step in enumerate(steps) if isinstance(step, Wait))
        yield from (steps[:-1], steps) if door_of(steps[-1]) not in usage.payouts else (steps[:-1],)
    yield from longest(usage.procedures)


def _dealings(copies: Copies) -> Iterator[Steps]:
    """She takes a user's part, where another party buys from that user, pays her or is paid by her."""
    scenario = copies.stage.scenario
    her, users = scenario.attackers[0], scenario.honest[:2]
    procedures = [
        steps
        for steps in copies.usage.procedures
        if all(getattr(s, "function", "") != TRANSFER for s in steps)
    ]
    for steps in (*sorted(longest(procedures), key=len), *procedures):
        for user in users:
            told = copies.retold(steps, {user: her}, tag="deal")
            while len(told) > 1 and actor_of(told[-1]) not in (*scenario.honest, None):
                told = told[:-1]
            hers = {step.label for step in told if isinstance(step, Call) and step.actor == her}
            theirs = [step for step in told if actor_of(step) in scenario.honest]
            first = next((step for step in told if her in (actor_of(step), *names_in(step))), None)
            paying = [step for step in theirs if door_of(step) in copies.usage.deposits]
            if first in theirs and all(actor_of(step) == scenario.deployer for step in theirs):
                # What the owner does for her, he does for a user too.
                both = (
                    dict.fromkeys((a, b)) if user in (actor_of(a), *names_in(a)) else (a,)
                    for a, b in zip(steps, told, strict=False)
                )
                yield tuple(chain.from_iterable(both))
            elif any(her in names_in(step) or uses(step, hers) for step in paying) or any(
                actor_of(s) == her and door_of(s) in copies.usage.deposits and names_in(s).intersection(users)
                for s in told
            ):
                yield told


def _at_stake(stage: Stage, origin: Mark, stories: Iterator[Steps], most: int) -> Iterator[Steps]:
    """Those that differ, and leave something in the contracts. Where time tells, also a while later."""
    seen: set[object] = set()
    for steps in stories:
        calls = [
            step for step in steps if isinstance(step, Call) and step.function not in (APPROVE, APPROVE_ALL)
        ]
        outline = tuple(
            (actor_of(s), door_of(s), frozenset(names_in(s)))
            for s in steps
            if s in calls or isinstance(s, Wait)
        )
        stage.back(origin)
        if (
            outline in seen
            or len(seen) >= most
            or not (calls and stage.succeeds(steps) and any(stage.total(stage.audited)))
        ):
            continue
        seen.add(outline)
        is_timed = len(calls) > 1 or not names_in(calls[0]).isdisjoint(set(stage.actors) - {calls[0].actor})
        is_timed = is_timed and bool(waits(stage)) and not any(isinstance(step, Wait) for step in steps)
        yield steps
        if is_timed:
            yield *steps, replace(PART_WAY)
