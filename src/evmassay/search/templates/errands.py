"""A function that takes an address and data is sent to a token, for its own holdings or a user's."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from evmassay.scenario import abi
from evmassay.scenario.assets import TRANSFER, TRANSFER_FROM
from evmassay.scenario.expressions import ZERO, Encode, Ref
from evmassay.scenario.rewrite import leaves, placed
from evmassay.search.mutation.mutators import Mutators, Plan, at_the_end, filled


def errands(mutators: Mutators) -> Iterator[Plan]:
    actor, words = mutators.account, mutators.words
    tokens = [token for token in words.tokens if not token.is_nft]
    for (target, function), token in product(dict.fromkeys(words.functions), tokens):
        if "address" not in function.signature or "bytes" not in function.signature:
            continue
        victim = words.victims[0]
        call = filled(actor, target, function, Ref(token.name), ZERO)
        found = leaves(abi.input_types(call.function), call.arguments)
        for place in [place for place, kind, _ in found if kind == "bytes"][:2]:
            for errand in (
                Encode(TRANSFER, (Ref(actor), token.held_by(target))),
                Encode(TRANSFER_FROM, (victim, Ref(actor), token.held_by(victim.name))),
            ):
                yield at_the_end(replace(call, arguments=placed(call.arguments, place, errand)))
