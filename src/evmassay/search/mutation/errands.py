"""A function that takes an address and data is sent to a token, for its own holdings or a user's."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from evmassay.scenario import abi
from evmassay.scenario.assets import TRANSFER, TRANSFER_FROM, Asset
from evmassay.scenario.expressions import ZERO, Encode, Expr, Num, Ref
from evmassay.scenario.model import Call
from evmassay.scenario.rewrite import leaves, placed
from evmassay.search.mutation.mutators import Mutators, Plan, at_the_end, filled

_MOST_PLACES = 5


def errands(mutators: Mutators) -> Iterator[Plan]:
    actor, words = mutators.account, mutators.words
    tokens = [token for token in words.tokens if not token.is_nft]
    for (target, function), token in product(dict.fromkeys(words.functions), tokens):
        if "address" not in function.signature or "bytes" not in function.signature:
            continue
        victim = words.victims[0]
        for call in (
            filled(actor, target, function, Ref(token.name), ZERO),
            *_planned(mutators, target, function, token),
        ):
            found = leaves(abi.input_types(call.function), call.arguments)
            for place in [place for place, kind, _ in found if kind == "bytes"][:2]:
                for errand in (
                    Encode(TRANSFER, (Ref(actor), token.held_by(target))),
                    Encode(TRANSFER_FROM, (victim, Ref(actor), token.held_by(victim.name))),
                ):
                    yield at_the_end(replace(call, arguments=placed(call.arguments, place, errand)))


def _planned(mutators: Mutators, target: str, function: abi.Function, token: Asset) -> Iterator[Call]:
    """The planner's call, which passes the first checks, with the token for each address in turn."""
    copies, door = mutators.copies, (target, function.signature)
    for example in copies.usage.calls.get(door, [])[:1] or filter(None, [copies.usage.nearest.get(door)]):
        call = copies.bound(example, mutators.account, None)
        holes = copies.holes(call)
        addresses = [place for place, kind, _ in holes if kind in ("person", "contract")][:_MOST_PLACES]
        amounts = [place for place, kind, _ in holes if kind == "amount"]
        sizes: tuple[Expr, ...] = ZERO, Num(1)
        for address, size in product(addresses, sizes):
            arguments = placed(call.arguments, address, Ref(token.name))
            for place in amounts:
                arguments = placed(arguments, place, size)
            yield replace(call, arguments=arguments)
