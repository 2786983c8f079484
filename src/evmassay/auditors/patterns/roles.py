"""Writes, open to anyone, to the state that access checks read."""

from collections.abc import Iterator

from evmassay.auditors.patterns.guards import authorities, is_caller, is_chosen, is_open
from evmassay.auditors.patterns.steps import EntryPointTrace, Step, TracedContract
from evmassay.auditors.patterns.terms import Term


def role_grants(contract: TracedContract) -> Iterator[tuple[EntryPointTrace, Step, bool]]:
    """Each with whether it can happen only once."""
    guards = (step.checks for trace in contract.transactions for step in trace.steps)
    roles = {_shape(role) for checks in dict.fromkeys(guards) for role in authorities(checks)}
    for trace, step in contract.steps("write"):
        if _shape(step.term) in roles and _is_for_the_taking(step) and is_open(step):
            is_bought = any(check.uses("global", "msg.value") for check in step.checks)
            if not is_bought:
                yield trace, step, _is_once(trace, step)


def _shape(place: Term) -> str:
    """`orders[].maker` for `orders[id].maker`."""
    if place.kind in ("index", "member"):
        return _shape(place.parts[0]) + (f".{place.name}" if place.name else "[]")
    return place.name if place.kind == "state" else place.key


def _is_for_the_taking(write: Step) -> bool:
    """An entry that the caller makes for itself, such as a deposit or an approval, is no role."""
    if write.term.kind == "state":
        return is_caller(write.value) or is_chosen(write.value)
    keys = [part.parts[-1] for part in write.term.walk() if part.kind == "index"]
    grants = write.value.is_a("literal", "true", "1") and not any(map(is_caller, keys))
    return grants and any(map(is_chosen, keys))


def _is_once(trace: EntryPointTrace, write: Step) -> bool:
    """It tests state that the same function then changes."""
    changed = {step.term.root.name for step in trace.of("write")}
    return any(changed & check.names("state") for check in write.checks)
