"""Nothing that the signature covers, and nothing that is tested, changes when it is used."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit, at
from evmassay.auditors.patterns.guards import RECOVERY, facts, is_signed
from evmassay.auditors.patterns.steps import EntryPointTrace, TracedContract


def find(contract: TracedContract) -> Iterator[Hit]:
    for trace in contract.transactions:
        effects = (
            step for step in trace.steps if step.kind == "write" or step.call.hands_over or step.call.ether
        )
        if (step := next(filter(is_signed, effects), None)) and not _is_spent(trace):
            yield at(step, "This rests on a signature, and nothing records that it was used.", trace)


def _is_spent(trace: EntryPointTrace) -> bool:
    """A counter that is signed moves on, or a flag that is tested is set."""
    signed = (step.term for step in trace.of("compute") if step.term.is_a("result", *RECOVERY))
    covered = {name for term in signed for name in term.names("state")}
    tested = {
        part.root.name
        for fact, _ in facts(step.term for step in trace.of("check"))
        for part in (fact.parts if fact.is_a("binary", "==") else (fact,))
    }
    return any(step.term.root.name in covered | tested for step in trace.of("write"))


DETECTOR = Detector(
    id="signature-replay",
    severity="high",
    bug_class="signature",
    title="a signature can be used again",
    advice="Sign a nonce, the chain id and this address, and use the nonce up.",
    find=find,
)
