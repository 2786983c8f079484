"""A discovery in the words of a finding."""

import hashlib

from evmassay.auditors.scope import Scope
from evmassay.findings import SEVERITIES, Finding, Severity
from evmassay.proof.verdict import Proof
from evmassay.search.events import Discovery
from evmassay.world import words

_SEVERITY: dict[str, Severity] = {
    "theft": "high",
    "lock": "medium",
    "takeover": "high",
    "destruction": "high",
    "forgery": "high",
    "denial": "medium",
    "property": "medium",
}


def describe(discovery: Discovery, scope: Scope) -> Finding:
    """As far as the prover has taken it, and with no story, which has to be played."""
    proof, cause = discovery.proof, discovery.cause
    return Finding(
        id=hashlib.sha256(cause.key.encode(errors="backslashreplace")).hexdigest()[:8],
        title=cause.title,
        bug_class=cause.bug_class,
        severity=_severity(proof),
        contract=cause.artifact.rpartition(":")[2],
        function=cause.function,
        file=scope.files.get(cause.source, cause.source),
        line=cause.line,
        evidence="synthetic",
        harm=proof.harm.kind,
        assumes=proof.scenario.assumes,
        outcome=proof.harm.summary,
        loss=_loss(proof),
        notes=tuple(_stand_ins(proof)),
    )


def _severity(proof: Proof) -> Severity:
    level = SEVERITIES.index(_SEVERITY[proof.harm.kind])
    return SEVERITIES[max(0, level - bool(proof.scenario.assumes))]


def _loss(proof: Proof) -> str | None:
    harm = proof.harm
    if not harm.amount or harm.unit is None:
        return None
    decimals = next((unit.decimals for unit in proof.units if unit.name == harm.unit), 0)
    return words.amount(harm.amount, harm.unit, decimals)


def _stand_ins(proof: Proof) -> list[str]:
    return [
        f"{name} is a standard contract of ours that stands in for the real one."
        for name, code in proof.scenario.contracts.items()
        if code.stand_in
    ]
