"""State that is read, left as it is during a call, and only then brought up to date."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Hit, at
from evmassay.auditors.patterns.guards import facts
from evmassay.auditors.patterns.steps import EntryPointTrace, Step, TracedContract


def stale_writes(contract: TracedContract, *, with_ether: bool) -> Iterator[Hit]:
    for trace, write in contract.steps("write"):
        name = write.term.root.name
        for call in write.after:
            pays = call.call.ether is not None
            if pays == with_ether and name in _relied_on(call) and not _is_locked(trace, call):
                yield at(call, f"`{name}` is read before this call, and updated only after it.", trace)


def _relied_on(call: Step) -> set[str]:
    terms = (*call.checks, *call.call.arguments, call.call.target, *filter(None, [call.call.ether]))
    return {name for term in terms for name in term.names("state")}


def _is_locked(trace: EntryPointTrace, call: Step) -> bool:
    """By a modifier, or by a flag that is tested and then set to a constant before the call."""
    tested = {
        part.key
        for fact, _ in facts(call.checks)
        for part in (fact.parts if fact.is_a("binary", "==") else (fact,))
    }
    earlier = (step for step in trace.steps[: trace.steps.index(call)] if step.kind == "write")
    flags = (step.term for step in earlier if step.value.root.kind in ("literal", "name"))
    return call.locked or any(flag.kind == "state" and flag.key in tested for flag in flags)
