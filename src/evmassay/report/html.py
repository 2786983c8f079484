"""The report for a browser."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from evmassay.base.pages import render_page
from evmassay.findings import SEVERITIES, Finding, Reading
from evmassay.report import model, spending, systems
from evmassay.report.model import Report
from evmassay.scenario import words
from evmassay.version import __version__

_MOST_LISTED_LINES = 20_000
"""Of the coverage listings together, so that the page of a large project still opens at once."""


def render(report: Report) -> str:
    from evmassay.report import listing  # It loads the parser, which `--help` can do without.

    def excerpt(finding: Finding) -> list[listing.Row]:
        source = report.sources.get(finding.file)
        return listing.excerpt(source.text, finding.line) if source else []

    listings, room = {}, _MOST_LISTED_LINES
    for file in (file for file in report.coverage if file.file in report.sources):
        text = report.sources[file.file].text
        if text.count("\n") <= room:
            listings[file.file] = listing.listed(text, file)
            room -= len(listings[file.file])

    run = sum(len(file.run) for file in report.coverage)
    lines = run + sum(len(file.missed) for file in report.coverage)
    return render_page(
        __package__,
        report=report,
        outcome=report.outcome,
        words=model,
        version=__version__,
        severities=SEVERITIES[::-1],
        counts=Counter(finding.severity for finding in report.outcome.findings),
        share_run=run / lines if lines else None,
        comparisons=comparisons,
        excerpt=excerpt,
        listed=listing.listed,
        listings=listings,
        spending=spending.table(report.outcome.spend),
        systems=systems,
        suspicions=list(map(model.suspicion, report.outcome.suspicions)),
        refusals=list(map(model.refusal, report.outcome.refused)),
    )


@dataclass(frozen=True)
class BalanceChange:
    text: str
    share: float = 0
    """Of the largest change in the same unit, from -1 to 1."""


@dataclass(frozen=True)
class BalanceRow:
    label: str
    attack: BalanceChange
    control: BalanceChange


def comparisons(readings: Sequence[Reading]) -> list[BalanceRow]:
    """An amount is given as its change since the set-up, which hands every wallet an arbitrary sum."""

    def cell(reading: Reading, end: str) -> BalanceChange:
        if reading.unit is None:
            return BalanceChange(_count(reading, end))
        change = int(end) - int(reading.start)
        if not change:
            return BalanceChange("no change")
        peers = (each for each in readings if each.unit == reading.unit)
        largest = max(abs(int(v) - int(each.start)) for each in peers for v in (each.attack, each.control))
        sign = "+" if change > 0 else "\N{MINUS SIGN}"
        return BalanceChange(
            sign + words.amount(abs(change), reading.unit, reading.decimals), change / largest
        )

    return [BalanceRow(each.label, cell(each, each.attack), cell(each, each.control)) for each in readings]


def _count(reading: Reading, digits: str) -> str:
    if {reading.attack, reading.control} <= {"0", "1"}:
        return "yes" if digits == "1" else "no"
    value = int(digits)
    return f"{value:,}" if abs(value) < 10**15 else f"{value:#x}"
