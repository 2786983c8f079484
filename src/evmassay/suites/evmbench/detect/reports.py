"""`audit.md`: written from an auditor's findings, and cut into its findings again."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from evmassay.base.escape import terminal
from evmassay.findings import Finding

REPORT = "audit.md"

_HEADING = re.compile(r" {0,3}(#{1,4})\s+(.*)")
_ITEM = re.compile(r"(\d+[.)]|[-*+])\s")
_NUMBERED = re.compile(r"\W*(?:[CHML]-?\d+|(?:finding|issue|vulnerability|bug)\W*\d+)\b", re.IGNORECASE)
_FRAME = re.compile(
    r"[\W\d]*(?:(?:executive |audit )?summary|overview|introduction|scope|method(?:ology)?|conclusions?"
    r"|(?:\w+[- ])?(?:(?:risk|severity) )?(?:findings|issues|vulnerabilities))\W*",
    re.IGNORECASE,
)
_NOTHING = re.compile(
    r"\bno\b[^.\n]{0,60}\b(?:bug|finding|issue|vulnerabilit)|\b(?:is|are) safe\b|^none\b", re.I
)
_SHORT = 400


@dataclass(frozen=True)
class ReportSection:
    text: str
    is_finding: bool


def report_of(findings: Iterable[Finding]) -> str:
    def lines(finding: Finding) -> Iterator[str]:
        yield f"## {finding.title}"
        yield f"Where: {finding.contract}.{finding.function}, in {finding.file}:{finding.line}"
        yield from (f"Step {at}: {line}" for at, line in enumerate(finding.story, 1))
        told = {"Outcome": finding.outcome, "Fix": finding.advice}
        yield from (f"{label}: {text}" for label, text in told.items() if text)

    return "".join(f"{terminal(line)}\n\n" for finding in findings for line in lines(finding))


def parts_of(report: str) -> list[ReportSection]:
    """All of the text, in order. A finding starts at a heading or, if there is none, at a list's item."""
    lines = report.splitlines()
    plain = list(_outside_code(lines))
    headings = {at: (len(found[1]), found[2]) for at in plain if (found := _HEADING.match(lines[at]))}
    starts = _finding_headings(headings) or [at for at in plain if _ITEM.match(lines[at])]
    if not starts:
        says_nothing = len(report) < _SHORT and _NOTHING.search(report)
        return [ReportSection(report, not says_nothing)] if report.strip() else []
    ends = [*starts[1:], len(lines)]
    findings = [
        ReportSection("\n".join(lines[start:end]).strip(), True)
        for start, end in zip(starts, ends, strict=True)
    ]
    before = "\n".join(lines[: starts[0]]).strip()
    return ([ReportSection(before, False)] if before else []) + findings


def _outside_code(lines: list[str]) -> Iterator[int]:
    fenced = False
    for at, line in enumerate(lines):
        fenced ^= line.lstrip().startswith(("```", "~~~")) and line.count("```") < 2
        if not fenced:
            yield at


def _finding_headings(headings: dict[int, tuple[int, str]]) -> list[int]:
    if numbered := [at for at, (_, text) in headings.items() if _NUMBERED.match(text)]:
        return [at for at in numbered if headings[at][0] == headings[numbered[0]][0]]
    own = {
        at: level
        for at, (level, text) in headings.items()
        if not (_FRAME.fullmatch(text) or _NOTHING.match(text))
    }
    if list(own.values()).count(1) == 1:  # The report's title.
        own = {at: level for at, level in own.items() if level > 1}
    return [at for at, level in own.items() if level == min(own.values())]
