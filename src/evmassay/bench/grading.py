"""From an agent's findings to its verdict on a case."""

from evmassay.bench.answers import Answer, Grade, Rules
from evmassay.bench.cases import Label
from evmassay.findings import SEVERITIES, Finding


def grade_findings(answer: Answer, label: Label, rules: Rules) -> Grade:
    """A finding flags the case even if another part of it went unchecked."""
    flagging = SEVERITIES[SEVERITIES.index(rules.severity) :]
    findings = [finding for finding in answer.findings if finding.severity in flagging]
    unchecked = answer.unchecked is not None and not findings
    located = label.vulnerable and label.functions
    return Grade(
        flagged=None if unchecked else bool(findings),
        problem=answer.unchecked if unchecked else None,
        on_function=any(_names(finding, label) for finding in findings) if located else None,
        proved=any(finding.evidence != "claimed" for finding in findings),
        detectors=tuple(sorted({finding.detector for finding in findings if finding.detector})),
    )


def _names(finding: Finding, label: Label) -> bool:
    """A function alone is enough, which lets a guess at a common name show in the floor."""
    return any(
        finding.function == function and finding.contract in (contract, "")
        for contract, function in label.functions
    )
