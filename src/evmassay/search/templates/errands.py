"""A function that takes an address and data is sent on an errand: to move tokens, or to use a right."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from evmassay.scenario import abi
from evmassay.scenario.assets import TRANSFER, TRANSFER_FROM
from evmassay.scenario.expressions import ZERO, Encode, Ref
from evmassay.scenario.rewrite import leaves, placed, rewrite_call
from evmassay.search.mutation.mutators import Mutators, Plan, at_the_end, filled

_MOST_RIGHTS = 8


def errands(mutators: Mutators) -> Iterator[Plan]:
    for target, function in dict.fromkeys(mutators.words.functions):
        takes_a_call = "address" in function.signature and "bytes" in function.signature
        for callee, errand in _wanted_of(mutators, target) if takes_a_call else ():
            call = filled(mutators.account, target, function, Ref(callee), ZERO)
            found = leaves(abi.input_types(call.function), call.arguments)
            for place in [place for place, kind, _ in found if kind == "bytes"][:2]:
                yield at_the_end(replace(call, arguments=placed(call.arguments, place, errand)))


def _wanted_of(mutators: Mutators, sender: str) -> Iterator[tuple[str, Encode]]:
    """Calls in her favour that the contract may be trusted with, each with its callee."""
    words, her, his = mutators.words, Ref(mutators.account), Ref(mutators.stage.scenario.deployer)
    for token, victim in product((token for token in words.tokens if not token.is_nft), words.victims[:1]):
        yield token.name, Encode(TRANSFER, (her, token.held_by(sender)))
        yield token.name, Encode(TRANSFER_FROM, (victim, her, token.held_by(victim.name)))
    for right in mutators.story.rights[:_MOST_RIGHTS]:
        call = rewrite_call(right.call, lambda expr: her if expr == his else expr)
        yield call.target, Encode(call.function, call.arguments)
