"""Honest use at a price that the attacker has pushed, in an outside pool, and then pushes back."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import permutations, product

from evmassay.scenario.assets import APPROVE
from evmassay.scenario.assumptions import PUSH_PRICE, PUSH_ROUTED
from evmassay.scenario.codes import STAND_IN_PAIR, STAND_IN_ROUTER
from evmassay.scenario.expressions import MAX_WORD, ZERO, Math, Num, Ref, Returned
from evmassay.scenario.model import Call, Steps, actor_of, door_of
from evmassay.scenario.rewrite import reserve_of, scaled
from evmassay.search.mutation.mutators import Mutators, Plan, at_the_end

_PUSH = 30
"""She sells this many times what the pool holds."""
_SMALL = Fraction(1, 20)
_MOST_IDS = 2


def at_pushed_prices(mutators: Mutators) -> Iterator[Plan]:
    """Each call of her uses, at either extreme of each pool's price."""
    stage, loans = mutators.stage, mutators.copies.usage.loans
    for (there, back), steps in product(_round_trips(mutators), _uses(mutators)):
        limit = Ref(there.target), Num(MAX_WORD)
        approvals = [Call(there.actor, token.name, APPROVE, limit) for token in mutators.words.tokens]
        for at, step in enumerate(steps):
            if isinstance(step, Call) and step.target in stage.audited:
                mutators.stretched = step if door_of(step) in loans else None
                yield at_the_end(*approvals, *steps[:at], there, step, back, *steps[at + 1 :])


def _round_trips(mutators: Mutators) -> Iterator[tuple[Call, Call]]:
    stage, actor = mutators.stage, mutators.account
    label, tokens = f"{actor}_push", [Ref(token.name) for token in mutators.words.tokens]
    for name, code in stage.contracts.items():
        for side in (0, 1) if code.name == STAND_IN_PAIR else ():
            there = Call(actor, name, PUSH_PRICE, (Num(1 - side), ZERO), label=label)
            back = Call(actor, name, PUSH_PRICE, (Num(side), Returned(label)))
            yield _sized(there, side), back
        for sold, bought in permutations(tokens, 2) if code.name == STAND_IN_ROUTER else ():
            there = Call(actor, name, PUSH_ROUTED, (sold, bought, ZERO), label=label)
            if stage.maybe(reserve_of(there, 0)):
                yield _sized(there, 0), Call(actor, name, PUSH_ROUTED, (bought, sold, Returned(label)))


def _sized(push: Call, side: int) -> Call:
    return replace(push, arguments=(*push.arguments[:-1], Math("mul", reserve_of(push, side), Num(_PUSH))))


def _uses(mutators: Mutators) -> Iterator[Steps]:
    """Her largest loan, her ways in and out, and each call that anybody may make, as a keeper does."""
    copies, actor, story = mutators.copies, mutators.account, mutators.story
    loans = (
        copies.retold(steps, {actor_of(steps[-1]) or "": actor}) for steps in copies.usage.loans.values()
    )
    visits = ((*way_in, *story.ways_out[actor]) for way_in in mutators.ways_in(actor))
    yield from (scaled(use, size) for use, size in product((*loans, *visits), (_SMALL, Fraction(1))))
    for example in (each for each in copies.examples if door_of(each) not in copies.usage.payments):
        people = dict.fromkeys((None, *copies.users_of(story.steps)[:1]))
        for person in people if copies.other_party(example) else (None,):
            yield from (
                (call,)
                for call in copies.each_bound(example, actor, copies.ids(story.steps)[:_MOST_IDS], person)
            )
