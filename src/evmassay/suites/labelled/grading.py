"""Findings against labels, by string, and by the judge or else by place. One finding satisfies one label.

BRIDGE-bench's table of synonyms is not used, so our exact score differs from its string score.
"""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from evmassay.bench.answers import Answer, Grade, Rules
from evmassay.bench.judging.sheets import Sheet, assigned
from evmassay.datasets.leaks.answers import Answers
from evmassay.datasets.leaks.model import Label
from evmassay.findings import SEVERITIES, Finding

if TYPE_CHECKING:
    from inspect_ai.model import Model

_MOST_JUDGED = 50
_LONGEST = 3000
"""With these limits every answer fits a judge, so that none can escape its grade by its size."""


async def graded(
    case: str, labels: Sequence[Label], answer: Answer, rules: Rules, judge: "Model | None"
) -> Grade:
    counted = SEVERITIES[SEVERITIES.index(rules.severity) :]
    findings = [each for each in answer.findings if each.severity in counted]
    exact = assigned([[at for at, each in enumerate(findings) if _is(each, label)] for label in labels])
    others = [_told(each) for at, each in enumerate(findings) if at not in exact][:_MOST_JUDGED]
    sheet = Sheet(
        case=case, labels=len(labels), findings=len(findings), exact=len(exact), candidates=tuple(others)
    )
    found = {"exact": sheet.exact}
    if judge:
        from evmassay.bench.judging.judge import decided

        missed = [(label.type, _asked(label)) for at, label in enumerate(labels) if at not in exact.values()]
        sheet = sheet.model_copy(update={"decisions": await decided(judge, missed, others)})
        found["semantic"] = sheet.semantic
    else:
        fits = [[at for at, each in enumerate(findings) if _is_placed(each, label)] for label in labels]
        found["placed"] = len(assigned(fits))
    values = {"clean": float(not labels), "cleared": float(not (labels or findings or answer.unchecked))}
    for way, tp in found.items():
        values |= {f"{way}_tp": tp, f"{way}_fp": len(findings) - tp, f"{way}_fn": len(labels) - tp}
    return Grade(values=values, details=sheet.model_dump(mode="json"))


def _is(finding: Finding, label: Label) -> bool:
    placed = not label.functions or _bare(finding.function) in map(_bare, label.functions)
    return placed and _plain(finding.bug_class) == _plain(label.type)


def _is_placed(finding: Finding, label: Label) -> bool:
    if label.functions:
        return _bare(finding.function) in map(_bare, label.functions)
    return _is(finding, label) or Answers([label]).type_in(_told(finding)) is not None


def _plain(kind: str) -> str:
    return re.sub(r"[\W_]+", "", kind.casefold())


def _bare(function: str) -> str:
    """`Vault.withdraw(uint256)` is `withdraw`."""
    return re.split(r"[.:]", function.partition("(")[0])[-1].strip()


def _told(finding: Finding) -> str:
    place = ".".join(filter(None, (finding.contract, finding.function)))
    head = finding.bug_class + (f", in {place}" if place else "")
    words = (finding.title, *finding.story, finding.outcome, finding.advice)
    return "\n".join(filter(None, (head, *words)))[:_LONGEST]


def _asked(label: Label) -> str:
    place = f", in {' or '.join(label.functions)}" if label.functions else ""
    return label.type + place + (f": {label.description}" if label.description else "")
