"""A contract can work out the same number in the same block, and act only if it wins."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit, at
from evmassay.auditors.patterns.steps import TracedContract
from evmassay.auditors.patterns.terms import Term

_BLOCK = ("block.timestamp", "block.number", "block.difficulty", "block.prevrandao", "block.coinbase")


def find(contract: TracedContract) -> Iterator[Hit]:
    for step in contract.written("compute"):
        if step.term.is_a("binary", "%", "&") and any(map(_is_entropy, step.term.parts[0].walk())):
            yield at(step, "Every contract in the same block can work out this number beforehand.")


def _is_entropy(term: Term) -> bool:
    """The time alone is not: `block.timestamp % 1 days` is a clock."""
    hashed = term.is_a("result", "keccak256", "sha256") and term.uses("global", *_BLOCK)
    return (
        hashed
        or term.is_a("result", "blockhash")
        or term.is_a("global", "block.difficulty", "block.prevrandao")
    )


DETECTOR = Detector(
    id="weak-randomness",
    severity="high",
    bug_class="randomness",
    title="a draw is made from block values",
    advice="Use a commit and reveal scheme, or a randomness oracle.",
    find=find,
)
