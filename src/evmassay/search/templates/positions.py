"""Openings that take a position as a user does, and then put it to a use that users don't."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.scenario import abi
from evmassay.scenario.assets import APPROVE, TRANSFER, TRANSFER_FROM
from evmassay.scenario.expressions import ZERO, Encode, Items, Ref
from evmassay.scenario.model import Call
from evmassay.search.mutation.mutators import Mutators, Plan, at_the_end, filled

_COPIES = 3


def batches(mutators: Mutators) -> Iterator[Plan]:
    """One payment for several items, or for several calls that a function makes for her."""
    stage, actor = mutators.stage, mutators.account
    out = mutators.story.ways_out[actor]
    batching = [
        (t, f) for t, f in stage.services() if f.payable and "bytes[]" in abi.input_types(f.signature)
    ]
    for *before, call in mutators.ways_in(actor):
        if not isinstance(call, Call) or call.value == ZERO:
            continue
        types = abi.input_types(call.function)
        longer = tuple(
            Items(e.items * _COPIES) if isinstance(e, Items) and kind.endswith("[]") else e
            for e, kind in zip(call.arguments, types, strict=True)
        )
        if longer != call.arguments:
            yield at_the_end(*before, replace(call, arguments=longer), *out)
        calls = Items((Encode(call.function, call.arguments),) * _COPIES)
        for target, function in batching:
            outer = filled(actor, target, function, Ref(actor), ZERO)
            pairs = zip(outer.arguments, function.inputs, strict=True)
            arguments = tuple(calls if parameter.type == "bytes[]" else e for e, parameter in pairs)
            yield at_the_end(*before, replace(outer, arguments=arguments, value=call.value), *out)


def delegations(mutators: Mutators) -> Iterator[Plan]:
    """An accomplice who has nothing spends her tokens with her approval."""
    stage, actor, other = mutators.stage, mutators.account, mutators.puppet
    for token in (t for t in mutators.words.tokens if t.name in stage.audited and not t.is_nft):
        pooled = Call(other, token.name, TRANSFER, (Ref(actor), token.held_by(other)))
        approval = Call(actor, token.name, APPROVE, (Ref(other), token.held_by(actor)))
        for to in (actor, other):
            spending = Call(other, token.name, TRANSFER_FROM, (Ref(actor), Ref(to), token.held_by(actor)))
            yield at_the_end(pooled, approval, spending)
