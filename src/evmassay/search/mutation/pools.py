"""Honest use at a price that the attacker has pushed, in an outside pool, and then pushes back."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from evmassay.scenario.assets import APPROVE
from evmassay.scenario.assumptions import PUSH_PRICE
from evmassay.scenario.codes import STAND_IN_PAIR
from evmassay.scenario.expressions import MAX_WORD, Math, Num, Ref, Returned, View
from evmassay.scenario.model import Call, actor_of, door_of
from evmassay.scenario.rewrite import scaled
from evmassay.search.mutation.mutators import Mutators, Plan, at_the_end

_PUSH = 30
"""She sells this many times what the pool holds."""
_SMALL = Fraction(1, 20)


def at_pushed_prices(mutators: Mutators) -> Iterator[Plan]:
    """Each call of her ways in and out, and her largest loan, at either extreme of each pool's price."""
    stage, copies, actor = mutators.stage, mutators.copies, mutators.account
    pools = [name for name, code in stage.contracts.items() if code.name == STAND_IN_PAIR]
    loans = (
        copies.retold(steps, {actor_of(steps[-1]) or "": actor}) for steps in copies.usage.loans.values()
    )
    visits = ((*way_in, *mutators.story.ways_out[actor]) for way_in in mutators.ways_in(actor))
    for pool, use, side, size in product(pools, (*loans, *visits), (0, 1), (_SMALL, Fraction(1))):
        tokens = (token.name for token in mutators.words.tokens if stage.maybe(token.held_by(pool)))
        approvals = [Call(actor, token, APPROVE, (Ref(pool), Num(MAX_WORD))) for token in tokens]
        amount = Math("mul", View(pool, "getReserves()", word=side), Num(_PUSH))
        there = Call(actor, pool, PUSH_PRICE, (Num(1 - side), amount), label=f"{actor}_push")
        back = Call(actor, pool, PUSH_PRICE, (Num(side), Returned(f"{actor}_push")))
        steps = scaled(use, size)
        for at, step in enumerate(steps):
            if isinstance(step, Call) and step.target in stage.audited:
                mutators.stretched = step if door_of(step) in copies.usage.loans else None
                yield at_the_end(*approvals, *steps[:at], there, step, back, *steps[at + 1 :])
