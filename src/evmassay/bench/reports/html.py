"""One page that needs nothing else: no script, and no request."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from importlib.resources import files

from evmassay.bench.measures import Measure
from evmassay.bench.reports import sections, wording
from evmassay.bench.reports.plots import Plot, plots
from evmassay.bench.reports.table import Section
from evmassay.bench.statistics.cases import by_group, is_right
from evmassay.bench.statistics.measured import pooled_value
from evmassay.bench.statistics.results import Case, Measured, Scores
from evmassay.report.escape import terminal


@dataclass(frozen=True)
class Square:
    """One arm on one case, in the grid."""

    kind: str
    words: str
    detail: str


def render(analysis: Scores, drawn: Sequence[Plot] = ()) -> str:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, finalize=_visible
    )
    environment.tests["figure"] = lambda cell: isinstance(cell, wording.Figure)
    templates = files(__package__) / "templates"
    tables = list(sections.sections(analysis))
    page = environment.from_string((templates / "page.html").read_text("utf-8"))
    return page.render(
        analysis=analysis,
        wording=wording,
        style=(templates / "page.css").read_text("utf-8"),
        tables=tables,
        footnotes=sections.footnotes,
        plots={plot.name: plot for plot in drawn or plots(analysis)},
        base64=lambda text: base64.b64encode(text.encode()).decode(),
        groups=by_group(analysis.cases),
        scored=isinstance(analysis, Measured),
        square=partial(_scored, analysis.measures[0]) if isinstance(analysis, Measured) else _square,
        with_intervals=_with_intervals,
    )


def _visible(value: object) -> object:
    """Escaping markup would still let a bidi mark reorder a row. The style sheet is `Markup`, not `str`."""
    return terminal(value) if type(value) is str and not value.isprintable() else value


def _with_intervals(table: Section) -> list[bool]:
    """Such a column becomes two, so that values line up with values."""
    columns = zip(*table.rows, strict=True)
    return [any(isinstance(cell, wording.Figure) and cell.interval for cell in cells) for cells in columns]


def _scored(headline: Measure, case: Case, arm: str) -> Square:
    rows = case.answers[arm]
    value = pooled_value(headline, [rows])
    problems = [row.problem for row in rows if row.problem is not None]
    kind = "right" if value == headline.gold else "wrong" if value == 0 else "mixed" if value > 0 else ""
    words, detail = wording.number(value, headline.digits), "; ".join(dict.fromkeys(problems))
    return Square("unchecked" if len(problems) == len(rows) else kind, words, detail)


def _square(case: Case, arm: str) -> Square:
    rows = case.answers[arm]
    right = sum(map(is_right, rows))
    problems = [row.problem or "no cause was given" for row in rows if row.flagged is None]
    detail = "; ".join(dict.fromkeys(problems))
    if len(problems) == len(rows):
        return Square("unchecked", "unchecked", detail)
    if 0 < right < len(rows):
        return Square("mixed", f"{right} of {len(rows)} right", detail)
    if right:
        proved = all(row.proved for row in rows)
        return Square("right", ("proved" if proved else "found") if case.vulnerable else "passed", detail)
    return Square("wrong", "missed" if case.vulnerable else "false alarm", detail)
