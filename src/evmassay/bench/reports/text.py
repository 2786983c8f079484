"""The report for a terminal of 100 columns."""

from evmassay.base.tables import prose, ruled
from evmassay.bench.reports import wording
from evmassay.bench.reports.sections import footnotes, sections
from evmassay.bench.statistics import Scores


def render(analysis: Scores) -> str:
    tables = list(sections(analysis))
    blocks = [[wording.SIGNATURE], prose(analysis.title, wording.summary(analysis), *analysis.notes)]
    if decision := analysis.decision:
        verdict = f"Pre-registered result: {decision.outcome.upper()}"
        blocks.append(prose(verdict, *wording.decision_lines(decision)))
    blocks.append(prose(wording.status(analysis)))
    for table in tables:
        title = f"{table.title} (exploratory)" if decision else table.title
        blocks.append([*prose(title), *ruled(table), *prose(table.remark)])
    blocks.append(prose(*footnotes(tables)))
    blocks += (prose(f"Warning: {warning}") for warning in analysis.warnings)
    blocks.append(prose(*(f"{key}: {value}" for key, value in analysis.about.items())))
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"
