"""One page that needs nothing else: no script, and no request."""

from collections import Counter
from importlib.resources import files

from evmassay.findings import SEVERITIES, Finding
from evmassay.report import model, spending, systems
from evmassay.report.escape import terminal
from evmassay.report.model import Report
from evmassay.report.readings import comparisons
from evmassay.version import __version__

_MOST_LISTED_LINES = 20_000
"""Of the coverage listings together, so that the page of a large project still opens at once."""


def render(report: Report) -> str:
    # Too slow to import for `--help`.
    from jinja2 import Environment, StrictUndefined
    from markupsafe import Markup

    from evmassay.report import listing

    def excerpt(finding: Finding) -> list[listing.Row]:
        source = report.sources.get(finding.file)
        return listing.excerpt(source.text, finding.line) if source else []

    listings, room = {}, _MOST_LISTED_LINES
    for file in (file for file in report.coverage if file.file in report.sources):
        text = report.sources[file.file].text
        if text.count("\n") <= room:
            listings[file.file] = listing.listed(text, file)
            room -= len(listings[file.file])

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, finalize=_visible
    )
    templates = files(__package__) / "templates"
    run = sum(len(file.run) for file in report.coverage)
    lines = run + sum(len(file.missed) for file in report.coverage)
    return environment.from_string((templates / "page.html").read_text("utf-8")).render(
        report=report,
        outcome=report.outcome,
        words=model,
        version=__version__,
        style=Markup((templates / "page.css").read_text("utf-8")),
        severities=SEVERITIES[::-1],
        counts=Counter(finding.severity for finding in report.outcome.findings),
        share_run=run / lines if lines else None,
        comparisons=comparisons,
        excerpt=excerpt,
        listed=listing.listed,
        listings=listings,
        spending=spending,
        systems=systems,
        suspicions=list(map(model.suspicion, report.outcome.suspicions)),
        refusals=list(map(model.refusal, report.outcome.refused)),
    )


def _visible(value: object) -> object:
    """Escaping markup would still let a bidi mark reorder a line. Our own markup is no plain `str`."""
    return terminal(value) if type(value) is str and not value.isprintable() else value
