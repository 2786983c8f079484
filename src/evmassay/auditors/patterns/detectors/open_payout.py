"""Ether goes to the caller or their nominee, whatever the caller has paid in or is owed."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit, at
from evmassay.auditors.patterns.guards import is_caller, is_chosen, is_open
from evmassay.auditors.patterns.steps import EntryPointTrace, Step, TracedContract
from evmassay.auditors.patterns.terms import Term


def find(contract: TracedContract) -> Iterator[Hit]:
    for trace, step in contract.steps("call"):
        ether, recipient = step.call.ether, step.call.target
        named = is_caller(recipient) or is_chosen(recipient)
        if ether and named and is_open(step) and not _keeps_account(trace, step, ether):
            yield at(step, "Neither the amount nor any test depends on who calls or on what they pay.", trace)


def _keeps_account(trace: EntryPointTrace, payout: Step, ether: Term) -> bool:
    terms = [ether, *(step.term for step in trace.steps if step.kind in ("check", "write"))]
    keys = (part.parts[-1] for term in terms for part in term.walk() if part.kind == "index")
    takes = any(
        is_caller(argument)
        for step in trace.of("call")
        if step is not payout
        for argument in step.call.arguments
    )
    is_paid = takes or any(term.uses("global", "msg.value") for term in terms)
    return is_paid or any(is_caller(key) or key.key == payout.call.target.key for key in keys)


DETECTOR = Detector(
    id="open-payout",
    severity="high",
    bug_class="access-control",
    title="anyone can have ether sent where they like",
    advice="Restrict the function, or take the amount from the caller's own balance.",
    find=find,
)
