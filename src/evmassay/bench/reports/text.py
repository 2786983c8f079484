"""The report for a terminal of 100 columns."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from evmassay.bench.reports import wording
from evmassay.bench.reports.sections import footnotes, sections
from evmassay.bench.reports.table import Cell, Section
from evmassay.bench.reports.wording import Figure
from evmassay.bench.statistics import Scores
from evmassay.report.escape import terminal

WIDTH = 100
_GAP = "  "
_NAME_WIDTHS = (60, 36, 28, 23, 20)

_Column = list[list[str]]
"""The lines of each cell, the header's first."""


def render(analysis: Scores) -> str:
    tables = list(sections(analysis))
    blocks = [[wording.SIGNATURE], _prose(analysis.title, wording.summary(analysis), *analysis.notes)]
    if decision := analysis.decision:
        verdict = f"Pre-registered result: {decision.outcome.upper()}"
        blocks.append(_prose(verdict, *wording.decision_lines(decision)))
    blocks.append(_prose(wording.status(analysis)))
    for table in tables:
        blocks.append(
            [*_prose(table.title + " (exploratory)" * bool(decision)), *_table(table), *_prose(table.remark)]
        )
    blocks.append(_prose(*footnotes(tables)))
    blocks += (_prose(f"Warning: {warning}") for warning in analysis.warnings)
    blocks.append(_prose(*(f"{key}: {value}" for key, value in analysis.about.items())))
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _wrapped(text: str, width: int) -> list[str]:
    if cell_len(text) <= width:
        return [text]
    return [line.plain.rstrip() for line in Text(text).wrap(Console(width=width), width, overflow="fold")]


def _prose(*paragraphs: str) -> list[str]:
    return [line for words in paragraphs if words for line in _wrapped(terminal(words), WIDTH)]


def _table(table: Section) -> Iterator[str]:
    """Names are wrapped only as far as it saves splitting the table."""
    parts = min((_split(table, room) for room in _NAME_WIDTHS), key=_misfit)
    for number, part in enumerate(parts):
        yield from [""] * bool(number)
        yield from _lines(part)


def _misfit(parts: Sequence[Sequence[_Column]]) -> tuple[bool, int]:
    return any(_span(part) > WIDTH for part in parts), len(parts)


def _split(table: Section, room: int) -> list[list[_Column]]:
    """Columns that don't fit go into further tables below, so that no figure is ever cut."""
    cells = list(zip(*table.rows, strict=True))
    columns = [_column(title, below, room) for title, below in zip(table.header, cells, strict=True)]
    if table.fixed == len(columns):  # All words: the last column takes what room is left.
        left = WIDTH - _span(columns[:-1]) - len(_GAP)
        columns[-1] = _column(table.header[-1], cells[-1], max(_NAME_WIDTHS[1], left))
    parts = [columns[: table.fixed]]
    for column in columns[table.fixed :]:
        if _span([*parts[-1], column]) > WIDTH and len(parts[-1]) > table.fixed:
            parts.append(columns[: table.fixed])
        parts[-1].append(column)
    return parts


def _span(columns: Sequence[_Column]) -> int:
    return sum(map(_width, columns)) + len(_GAP) * (len(columns) - 1)


def _column(title: str, cells: Sequence[Cell], room: int) -> _Column:
    figures = [cell for cell in cells if isinstance(cell, Figure)]
    if not figures:
        return [_wrapped(terminal(str(cell)), room) for cell in (title, *cells)]
    digits = max(len(cell.value) for cell in figures)
    lines = [f"{cell.value:>{digits}} {cell.interval}{cell.mark}".rstrip() for cell in figures]
    room = max(room - 20, 12, *map(len, lines))
    heading = _wrapped(terminal(title), room)
    if not any(cell.interval for cell in figures):
        width = max(digits, *map(cell_len, heading))
        return [
            [" " * (width - cell_len(line)) + line for line in heading],
            *([x.rjust(width)] for x in lines),
        ]
    return [heading, *([line] for line in lines)]


def _width(column: _Column) -> int:
    return max(cell_len(line) for cell in column for line in cell)


def _lines(columns: Sequence[_Column]) -> Iterator[str]:
    widths = list(map(_width, columns))
    for number, cells in enumerate(zip(*columns, strict=True)):
        for pieces in zip_longest(*cells, fillvalue=""):
            padded = (
                piece + " " * (width - cell_len(piece)) for piece, width in zip(pieces, widths, strict=True)
            )
            yield _GAP.join(padded).rstrip()
        if not number:
            yield _GAP.join("-" * width for width in widths)
