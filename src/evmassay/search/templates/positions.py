"""Openings that take a position as a user does, and then put it to a use that users don't."""

from collections.abc import Iterator

from evmassay.scenario.assets import APPROVE, TRANSFER, TRANSFER_FROM
from evmassay.scenario.expressions import ZERO, Ref
from evmassay.scenario.model import Call
from evmassay.search.mutation.mutators import Mutators, Plan, at_the_end
from evmassay.search.mutation.twists import in_bulk


def batches(mutators: Mutators) -> Iterator[Plan]:
    """One payment for several items, or for several calls that a function makes for her."""
    out = mutators.story.ways_out[mutators.account]
    for *before, call in mutators.ways_in(mutators.account):
        if isinstance(call, Call) and call.value != ZERO:
            yield from (at_the_end(*before, each, *out) for each in in_bulk(mutators.stage, call))


def delegations(mutators: Mutators) -> Iterator[Plan]:
    """An accomplice who has nothing spends her tokens with her approval."""
    stage, actor, other = mutators.stage, mutators.account, mutators.puppet
    for token in (t for t in mutators.words.tokens if t.name in stage.audited and not t.is_nft):
        pooled = Call(other, token.name, TRANSFER, (Ref(actor), token.held_by(other)))
        approval = Call(actor, token.name, APPROVE, (Ref(other), token.held_by(actor)))
        for to in (actor, other):
            spending = Call(other, token.name, TRANSFER_FROM, (Ref(actor), Ref(to), token.held_by(actor)))
            yield at_the_end(pooled, approval, spending)
