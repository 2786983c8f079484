"""Source lines for the HTML report, cut into pieces to colour."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass

from tree_sitter import Node

from evmassay.findings import FileCoverage
from evmassay.solidity.functions import DEFINITIONS
from evmassay.solidity.syntax import line_of, parse, walk

_KINDS = {"comment": "comment", "string": "string", "number_literal": "number", "primitive_type": "type"}
_LONGEST_LINE = 300
_REACH = 12
"""Of an excerpt, on each side of its line."""

Piece = tuple[str, str]
"""Its kind, empty for plain text, and the text."""


@dataclass(frozen=True)
class Row:
    number: int
    pieces: tuple[Piece, ...]
    mark: str


def excerpt(text: str, line: int) -> list[Row]:
    """The function around a line, as far as it fits."""
    functions = (node for node in walk(parse(text)) if node.type in DEFINITIONS)
    spans = ((line_of(node), node.end_point[0] + 1) for node in functions)
    first, last = next(((a, b) for a, b in spans if a <= line <= b), (line - 2, line + 4))
    shown = range(max(first, line - _REACH), min(last, line + _REACH) + 1)
    rows = enumerate(_lines(text), 1)
    return [
        Row(number, pieces, "fault" if number == line else "") for number, pieces in rows if number in shown
    ]


def listed(text: str, coverage: FileCoverage | None = None) -> list[Row]:
    marks = dict.fromkeys(coverage.run, "run") | dict.fromkeys(coverage.missed, "missed") if coverage else {}
    return [Row(number, pieces, marks.get(number, "")) for number, pieces in enumerate(_lines(text), 1)]


@functools.lru_cache(maxsize=16)
def _lines(text: str) -> list[tuple[Piece, ...]]:
    lines: list[list[Piece]] = [[]]
    for kind, piece in _pieces(text.removesuffix("\n")):
        first, *rest = piece.replace("\t", "    ").split("\n")
        lines[-1].append((kind, first))
        lines += ([(kind, part)] for part in rest)
    return list(map(_shortened, lines))


def _shortened(line: list[Piece]) -> tuple[Piece, ...]:
    whole = "".join(text for _, text in line)
    if len(whole) > _LONGEST_LINE:
        return (("", whole[:_LONGEST_LINE] + "..."),)
    return tuple(piece for piece in line if piece[1])


def _pieces(text: str) -> Iterator[Piece]:
    data, done = text.encode(), 0
    pending = [parse(text)]
    while pending:
        node = pending.pop()
        if kind := _kind(node):
            yield "", data[done : node.start_byte].decode(errors="replace")
            yield kind, data[node.start_byte : node.end_byte].decode(errors="replace")
            done = node.end_byte
        else:
            pending.extend(reversed(node.children))
    yield "", data[done:].decode(errors="replace")


def _kind(node: Node) -> str | None:
    return _KINDS.get(node.type) if node.is_named else "keyword" if node.type.isalpha() else None
