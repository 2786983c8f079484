"""The report for a README or a pull request."""

from collections.abc import Iterator

from evmassay.base.escape import markdown
from evmassay.base.tables import in_markdown
from evmassay.bench.reports import wording
from evmassay.bench.reports.sections import footnotes, sections
from evmassay.bench.statistics import Scores


def render(analysis: Scores) -> str:
    return "\n\n".join(filter(None, _blocks(analysis))) + "\n"


def _blocks(analysis: Scores) -> Iterator[str]:
    yield f"<!-- {wording.SIGNATURE} -->"
    yield f"# {markdown(analysis.title)}"
    yield from map(markdown, (wording.summary(analysis), *analysis.notes))
    if decision := analysis.decision:
        yield f"## Pre-registered result: {decision.outcome}"
        yield from map(markdown, wording.decision_lines(decision))
    yield wording.status(analysis)
    yield from (f"> **Warning.** {markdown(warning)}" for warning in analysis.warnings)
    tables = list(sections(analysis))
    for table in tables:
        yield f"## {markdown(table.title)}{' (exploratory)' if decision else ''}"
        yield in_markdown(table.header, table.rows)
        yield markdown(table.remark)
    yield from map(markdown, footnotes(tables))
    yield "\n".join(f"- {markdown(key)}: {markdown(value)}" for key, value in analysis.about.items())
