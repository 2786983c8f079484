"""Before 0.8, and inside `unchecked`, a sum, difference or product wraps without reverting."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit, at
from evmassay.auditors.patterns.guards import facts, is_chosen, is_open
from evmassay.auditors.patterns.steps import EntryPointTrace, TracedContract
from evmassay.auditors.patterns.terms import Term


def find(contract: TracedContract) -> Iterator[Hit]:
    for trace, step in contract.steps("compute"):
        term = step.term
        if step.wraps and not step.borrowed and term.is_a("binary", "+", "-", "*"):
            chosen = [part for part in term.parts if is_chosen(part) and part.name != "length"]
            if chosen and is_open(step) and not _is_bounded(trace, term, chosen):
                yield at(step, f"`{term.name}` is unchecked here, and no comparison bounds its operands.")


def _is_bounded(trace: EntryPointTrace, result: Term, chosen: list[Term]) -> bool:
    """By a limit on an argument, or by a test of the result against an operand, as SafeMath makes."""
    operands = {part.key for part in result.parts}
    conditions = dict.fromkeys(check for step in trace.steps for check in step.checks)
    for fact, _ in facts(conditions):
        if fact.is_a("binary", "<", ">", "<=", ">=", "==") and all(part.name != "0" for part in fact.parts):
            compared = {part.key for part in fact.parts}
            retested = compared & operands and any(part.key == result.key for part in fact.walk())
            if retested or any(part.key in compared for part in chosen):
                return True
    return False


DETECTOR = Detector(
    id="overflow",
    severity="medium",
    bug_class="arithmetic",
    title="arithmetic on an argument can wrap",
    advice="Use checked arithmetic, or bound the operands first.",
    find=find,
)
