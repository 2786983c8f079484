"""Anyone can raise a balance, with a token transfer or by `selfdestruct`."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit, at
from evmassay.auditors.patterns.guards import sides
from evmassay.auditors.patterns.steps import TracedContract
from evmassay.auditors.patterns.terms import Term


def find(contract: TracedContract) -> Iterator[Hit]:
    for step in contract.written("compute"):
        for one, other in sides(step.term):
            # A balance is often compared with zero only to skip work.
            if _is_own_balance(one) and not other.is_a("literal", "0"):
                yield at(step, "Anyone can upset this equality by sending the contract a little more.")


def _is_own_balance(term: Term) -> bool:
    is_balance = term.is_a("member", "balance") or term.is_a("result", "balanceOf")
    return is_balance and any(part.is_a("global", "this") for part in term.parts[-1:])


DETECTOR = Detector(
    id="exact-balance",
    severity="medium",
    bug_class="forced-balance",
    title="a balance must be exactly some amount",
    advice="Compare with >= or <=, or keep your own count of what was paid in.",
    find=find,
)
