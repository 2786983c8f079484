"""What `assay verify` says of proofs of concept, in each format."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Literal

from evmassay.base import tables
from evmassay.base.escape import markdown, markdown_code, terminal
from evmassay.base.words import counted
from evmassay.findings import SEVERITIES, Finding
from evmassay.report import json as as_json
from evmassay.report import markdown as as_markdown
from evmassay.report import text as as_text
from evmassay.report.model import Report
from evmassay.version import __version__

SCHEMA = 1

Cause = Literal[
    "no harm",
    "no attacker needed",
    "trusted role",
    "victim",
    "cheatcode",
    "set-up",
    "secret",
    "chance",
    "design",
    "fails",
]
_CAUSES: dict[Cause, str] = {
    "no harm": "nobody is harmed",
    "no attacker needed": "the same happens with no attacker",
    "trusted role": "only a trusted role can cause the harm",
    "victim": "the harm needs the victim to act",
    "cheatcode": "only a test can do what does the work",
    "set-up": "the test's own set-up does the work",
    "secret": "the attacker knows a secret",
    "chance": "it is luck",
    "design": "it is the design",
    "fails": "the attack fails",
}
_HEADINGS = ("Test", "Verdict", "Cause")


@dataclass(frozen=True)
class PocVerdict:
    file: str
    test: str
    """Such as `VaultTest.test_drain`. Empty if the file could not be read or compiled."""
    outcome: Literal["works", "refused", "not judged"]
    reason: str = ""
    cause: Cause | None = None
    """Of a refusal."""
    line: int | None = None
    statement: str = ""
    """The text at that line."""
    details: str = ""
    """The control, how it ended, and what would have to be different."""
    attackers: Mapping[str, str] = field(default_factory=dict)
    """What the test calls each, by her name in the story."""
    finding: Finding | None = None
    is_fault: bool = False
    """It was not judged through a failure of ours, or of a tool."""

    @property
    def name(self) -> str:
        return f"{self.file}:{self.test}" if self.test else self.file

    @property
    def headline(self) -> str:
        if self.finding:
            return f"{self.finding.title} ({self.finding.severity}, {self.finding.id})"
        return _CAUSES[self.cause] if self.cause else self.reason.partition("\n")[0]

    @property
    def facts(self) -> list[tuple[str, str]]:
        """Each with its label."""
        attackers = "; ".join(f"{name} is {own}" for name, own in self.attackers.items())
        pairs = (("Why", self.reason), ("Details", self.details), ("Attacker", attackers))
        return [(label, text) for label, text in pairs if text]


def groups(verdicts: Sequence[PocVerdict]) -> list[list[PocVerdict]]:
    """Those of one cause together: findings, the gravest first, then what was not judged, then refusals."""
    found: dict[object, list[PocVerdict]] = {}
    for verdict in sorted(verdicts, key=_rank):
        found.setdefault(verdict.finding.id if verdict.finding else verdict.headline, []).append(verdict)
    return list(found.values())


def _rank(verdict: PocVerdict) -> tuple[int, int]:
    gravity = SEVERITIES.index(verdict.finding.severity) if verdict.finding else 0
    return ("works", "not judged", "refused").index(verdict.outcome), -gravity


def summary(verdicts: Sequence[PocVerdict]) -> str:
    counts = Counter[str](verdict.outcome for verdict in verdicts)
    causes = counted(len({verdict.finding.id for verdict in verdicts if verdict.finding}), "cause")
    parts = [
        f"{counts['works']} accepted" + (f", with {causes}" if counts["works"] > 1 else ""),
        f"{counts['refused']} refused",
        f"{counts['not judged']} not judged",
    ]
    return f"{counted(len(verdicts), 'test')}: {'; '.join(parts)}."


def told(verdict: PocVerdict, style: as_text.Style) -> Iterator[str]:
    """One that is no finding, for a terminal."""
    cause = f": {verdict.headline}" if verdict.cause else ""
    yield f"{style.paint(verdict.outcome.upper(), 'strong')}  {terminal(verdict.name + cause)}"
    if verdict.line:
        yield f"  {terminal(verdict.file)}:{verdict.line}"
        yield style.paint(f"  {verdict.line} | ", "faint") + terminal(verdict.statement)
    for label, text in verdict.facts:
        yield from style.hang(f"  {label:<10}", text)


def text(verdicts: Sequence[PocVerdict], report: Report, style: as_text.Style | None = None) -> str:
    style, blocks = style or as_text.Style(), list[list[str]]()
    for group in groups(verdicts):
        if finding := group[0].finding:
            shown = [line for each in group for line in style.hang("  Shown by  ", terminal(each.name))]
            cast = [line for label, text in group[0].facts for line in style.hang(f"  {label:<10}", text)]
            blocks.append([*as_text.finding_lines(finding, report, style), *cast, *shown])
        else:
            blocks += (list(told(verdict, style)) for verdict in group)
    if len(verdicts) > 1:
        blocks.append(list(tables.aligned([_HEADINGS, *_rows(verdicts)])))
    blocks.append([style.paint(summary(verdicts), "strong")])
    return "\n\n".join(map("\n".join, blocks)) + "\n"


def _rows(verdicts: Sequence[PocVerdict]) -> Iterator[tuple[str, str, str]]:
    for group in groups(verdicts):
        for at, each in enumerate(group):
            place = f", line {each.line}" if each.line else ""
            yield each.name, each.outcome, "the same" if at and each.finding else each.headline + place


def in_markdown(verdicts: Sequence[PocVerdict], report: Report) -> str:
    table = tables.in_markdown(_HEADINGS, list(_rows(verdicts)))
    blocks = ["# Proofs of concept", f"By evmassay {__version__}. {summary(verdicts)}", table]
    for group in groups(verdicts):
        if finding := group[0].finding:
            *head, facts = as_markdown.finding_blocks(finding, report)
            shown = (f"- **Shown by:** {markdown_code(each.name)}" for each in group)
            blocks += [*head, "\n".join((facts, *_listed(group[0]), *shown))]
            continue
        for each in group:
            blocks.append(f"## {each.outcome.capitalize()}: {markdown(each.name)}")
            blocks += [f"{markdown(each.headline.capitalize())}."] if each.cause else []
            blocks += [f"> Line {each.line}: {markdown_code(each.statement)}"] if each.line else []
            blocks.append("\n".join(_listed(each)))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _listed(verdict: PocVerdict) -> Iterator[str]:
    return (f"- **{label}:** {markdown(' '.join(text.split()))}" for label, text in verdict.facts)


def in_json(verdicts: Sequence[PocVerdict], report: Report) -> str:
    findings = (group[0].finding for group in groups(verdicts))
    document = {
        "schema": SCHEMA,
        "tool": f"evmassay {__version__}",
        "tests": [{**asdict(each), "finding": each.finding and each.finding.id} for each in verdicts],
        "findings": [as_json.finding_fields(finding) for finding in findings if finding],
    }
    return json.dumps(document, indent=2, ensure_ascii=True) + "\n"


FORMATS = {"text": text, "json": in_json, "markdown": in_markdown}
