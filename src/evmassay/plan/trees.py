"""Merkle trees for honest parties: how a contract hashes a leaf, and a root and proofs for two of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from evmassay.plan.tracing.solver import Solver
from evmassay.plan.tracing.terms import Term, cleaned
from evmassay.scenario import abi
from evmassay.scenario.expressions import Expr, Hash, Items, Text, extremes
from evmassay.scenario.model import Call, Scenario, Steps
from evmassay.scenario.rewrite import expressions, leaves, placed, with_another
from evmassay.scenario.stage import Stage

PROOF = "bytes32[]"
_LAST_CHECKS = 4
"""The comparison with the root is among so many last branches of a call that it stops."""
_PAIR = ("bytes32", "bytes32")


@dataclass(frozen=True)
class Leaf:
    claim: Call
    """With an empty proof."""
    hash: Expr
    root: Expr
    """The made-up root that the contract has compared it with."""

    def beside(self, sibling: "Leaf") -> Call:
        at = abi.input_types(self.claim.function).index(PROOF)
        return replace(self.claim, arguments=placed(self.claim.arguments, (at,), Items((sibling.hash,))))


def made_up_roots(stage: Stage, steps: Steps) -> dict[int, Expr]:
    """The hashes that were guessed for the steps, by their values. Nobody can open them as they are."""
    hashes = (e for step in steps for e in expressions(step) if isinstance(e, Hash))
    return {stage.word(e): e for e in hashes if all(isinstance(each, Text) for each in e.arguments)}


def rooted(scenario: Scenario, old: Expr, new: Expr) -> Scenario:
    """With another hash in the place of a made-up one."""
    setup, steps = (
        tuple(with_another(s, old, new) for s in each) for each in (scenario.setup, scenario.steps)
    )
    return replace(scenario, setup=setup, steps=steps)


def leaf_of(stage: Stage, claim: Call, roots: dict[int, Expr]) -> Leaf | None:
    """With an empty proof, the leaf itself is compared with the root. `roots` are by their values."""
    with Solver(stage).traced((claim,)) as traced:
        checks = [] if traced.trace.ok else [check for _, check in traced.trace.branches[-_LAST_CHECKS:]]
        for term in (each for check in checks[::-1] for each in _within(check)):
            for own, other in product(term.parts, repeat=2):
                bare = cleaned(own)
                is_a_hash = bare is not None and bare.op == "hash" and bare == own
                if is_a_hash and other in roots and isinstance(spelled := traced.spelling.of(own), Hash):
                    return Leaf(claim, spelled, roots[other])
    return None


def _within(word: int) -> Iterator[Term]:
    if type(word) is Term:
        yield word
        for part in word.parts:
            yield from _within(part)


def roots_of(first: Leaf, second: Leaf) -> list[Expr]:
    """Most contracts sort a pair before they hash it. The others go by the bits of an index."""
    return [Hash(_PAIR, extremes(first.hash, second.hash)), Hash(_PAIR, (first.hash, second.hash))]


def numbers_in(claim: Call) -> list[tuple[tuple[int, ...], Expr]]:
    found = leaves(abi.input_types(claim.function), claim.arguments)
    return [(place, given) for place, kind, given in found if abi.is_uint(kind)]
