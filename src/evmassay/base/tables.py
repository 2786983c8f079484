"""Tables, and how they look in a terminal and in Markdown. Text is escaped here, and not before."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from evmassay.base.escape import markdown, terminal

WIDTH = 100
"""Of a terminal."""
_GAP = "  "
_NAME_WIDTHS = (60, 36, 28, 23, 20)

_Column = list[list[str]]
"""The lines of each cell, the header's first."""


@dataclass(frozen=True)
class Figure:
    """A cell that is set to the right. It is our own text, and needs no escaping."""

    value: str
    interval: str = ""
    mark: str = ""

    def __str__(self) -> str:
        return f"{self.value} {self.interval}{self.mark}".strip()


Cell = str | Figure


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    remark: str = ""
    fixed: int = 1
    """How many columns on the left are repeated when the table has to be split."""

    def in_parts(self, most: int) -> Iterator["Table"]:
        """Tables of about equal width, each with at most `most` columns after the fixed ones."""
        free = len(self.header) - self.fixed
        step = math.ceil(free / math.ceil(free / most)) if free else 1
        for start in range(self.fixed, self.fixed + max(1, free), step):
            header = [*self.header[: self.fixed], *self.header[start : start + step]]
            rows = [[*row[: self.fixed], *row[start : start + step]] for row in self.rows]
            yield replace(self, header=header, rows=rows)


def in_markdown(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> str:
    def escaped(cell: Cell) -> str:
        return str(cell).replace("*", r"\*") if isinstance(cell, Figure) else markdown(cell)

    rule = ["---:" if isinstance(cell, Figure) else "---" for cell in (rows[0] if rows else header)]
    lines = [map(markdown, header), rule, *(map(escaped, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def aligned(rows: Sequence[Sequence[Cell]]) -> Iterator[str]:
    """For a terminal, with no rule and no wrapping. A heading is set as the cells below it are."""
    columns = list(zip_longest(*rows, fillvalue=""))
    widths = [max(_len(terminal(str(cell))) for cell in column) for column in columns]
    to_right = [any(isinstance(cell, Figure) for cell in column) for column in columns]
    for row in rows:
        texts = (terminal(str(cell)) for cell in row)
        yield _GAP.join(map(_padded, texts, widths, to_right)).rstrip()


def prose(*paragraphs: str) -> list[str]:
    return [line for words in paragraphs if words for line in _wrapped(terminal(words), WIDTH)]


def ruled(table: Table) -> Iterator[str]:
    """For a terminal, with a rule under the header. Names are wrapped only to save splitting the table."""
    parts = min((_split(table, room) for room in _NAME_WIDTHS), key=_misfit)
    for number, part in enumerate(parts):
        if number:
            yield ""
        yield from _lines(part)


def _misfit(parts: Sequence[Sequence[_Column]]) -> tuple[bool, int]:
    return any(_span(part) > WIDTH for part in parts), len(parts)


def _split(table: Table, room: int) -> list[list[_Column]]:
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
        width = max(digits, *map(_len, heading))
        return [
            [_padded(line, width, to_right=True) for line in heading],
            *([x.rjust(width)] for x in lines),
        ]
    return [heading, *([line] for line in lines)]


def _width(column: _Column) -> int:
    return max(_len(line) for cell in column for line in cell)


def _lines(columns: Sequence[_Column]) -> Iterator[str]:
    widths = list(map(_width, columns))
    for number, cells in enumerate(zip(*columns, strict=True)):
        for pieces in zip_longest(*cells, fillvalue=""):
            yield _GAP.join(map(_padded, pieces, widths)).rstrip()
        if not number:
            yield _GAP.join("-" * width for width in widths)


def _wrapped(text: str, width: int) -> list[str]:
    if _len(text) <= width:
        return [text]
    from rich.console import Console
    from rich.text import Text

    return [line.plain.rstrip() for line in Text(text).wrap(Console(width=width), width, overflow="fold")]


def _padded(text: str, width: int, to_right: bool = False) -> str:
    padding = " " * (width - _len(text))
    return padding + text if to_right else text + padding


def _len(text: str) -> int:
    """In a terminal's cells, of which a Chinese character takes two."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # `--help` can do without it.

    return cell_len(text)
