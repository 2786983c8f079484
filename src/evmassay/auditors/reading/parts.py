"""Cuts source that does not fit one request into parts that do. Every audited line is in some part."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from evmassay.auditors.claims import is_dependency
from evmassay.auditors.protocol import Scope
from evmassay.auditors.reading.tools import lines_of
from evmassay.models.prices import estimated_tokens
from evmassay.solidity.graph import closure
from evmassay.solidity.outline import outline
from evmassay.solidity.project import Artifact, Source

LEAST_ROOM = 200
_LONGEST_ROW = 120
"""In characters. Longer lines are folded, so that even a file of one line can be cut."""
_HEADING_TOKENS = 8


class NumberedLine(NamedTuple):
    file: str
    number: int
    text: str

    @property
    def tokens(self) -> int:
        return estimated_tokens(f"{self.number}| {self.text}\n")


@dataclass(frozen=True)
class Part:
    rows: tuple[NumberedLine, ...]
    recalled: tuple[NumberedLine, ...] = ()
    """The head of a contract that began in an earlier part."""

    @cached_property
    def files(self) -> frozenset[str]:
        return frozenset(row.file for row in self.rows)

    @property
    def tokens(self) -> int:
        headings = sum(_HEADING_TOKENS + estimated_tokens(file) for file in self.files)
        return headings + sum(row.tokens for row in (*self.recalled, *self.rows))

    def holds(self, file: str, line: int) -> bool:
        return any(row.file == file and row.number == line for row in self.rows)


class SourceParts:
    """The targets' files and all that they import, nearest first."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        names = dict.fromkeys(name for target in scope.targets for name in self._closure(target))
        self._sources: Mapping[str, Source] = {
            scope.files[name]: scope.project.sources[name] for name in names
        }
        self.installed = frozenset(file for file, source in self._sources.items() if is_dependency(source))
        self.whole = Part(tuple(row for file, source in self._sources.items() for row in _rows(file, source)))
        self._ends = {row.file: row.number for row in self.whole.rows}

    def files_of(self, target: Artifact) -> set[str]:
        return {self._scope.files[name] for name in self._closure(target)}

    def cut(self, part: Part, room: int) -> list[Part]:
        """Installed dependencies go first; then it is cut between files, or else between functions."""
        if part.tokens <= room:
            return [part]
        parts: list[Part] = []
        own = (row for row in part.rows if row.file not in self.installed)
        for file, group in groupby(own, lambda row: row.file):
            rows = tuple(group)
            if parts and (joined := Part((*parts[-1].rows, *rows), parts[-1].recalled)).tokens <= room:
                parts[-1] = joined
            else:
                parts += self._pieces(file, rows, room)
        return parts

    def shown(self, part: Part) -> str:
        """Each line starts with its number, so nothing in the source can pass for a heading."""
        lines = []
        for file, rows in groupby((*part.recalled, *part.rows), lambda row: row.file):
            lines.append(f"\nFile {file!r}{' (installed)' if file in self.installed else ''}:")
            last = 0
            for row in rows:
                lines += _gap(last, row.number)
                if row.number == last:
                    lines[-1] += row.text
                else:
                    lines.append(f"{row.number}| {row.text}")
                last = row.number
            lines += _gap(last, self._ends[file] + 1)
        return "\n".join(lines)

    def _pieces(self, file: str, rows: Sequence[NumberedLine], room: int) -> Iterator[Part]:
        contracts = outline(self._sources[file])
        ends = {each.end_line for each in contracts} | {
            f.end_line for each in contracts for f in each.functions
        }
        while rows:
            head = self._head(file, rows[0].number, room // 4)
            left = room - _HEADING_TOKENS - estimated_tokens(file) - sum(row.tokens for row in head)
            count = max(1, len(_within(rows, left)))
            if count < len(rows):
                between = (n for n in range(count, count // 3, -1) if rows[n - 1].number in ends)
                count = next(between, count)
            yield Part(tuple(rows[:count]), head)
            rows = rows[count:]

    def _head(self, file: str, line: int, room: int) -> tuple[NumberedLine, ...]:
        """What comes before the first function of the contract around a line: its bases and its state."""
        for contract in outline(self._sources[file]):
            if contract.line < line <= contract.end_line:
                end = min([line, *(function.line for function in contract.functions)])
                rows = (
                    row for row in self.whole.rows if row.file == file and contract.line <= row.number < end
                )
                return _within(rows, room)
        return ()

    def _closure(self, target: Artifact) -> tuple[str, ...]:
        return closure(self._scope.project.sources, target.source)


def _rows(file: str, source: Source) -> Iterator[NumberedLine]:
    for number, line in enumerate(map(str.rstrip, lines_of(source.text)), 1):
        yield from (
            NumberedLine(file, number, line[at : at + _LONGEST_ROW])
            for at in range(0, len(line) or 1, _LONGEST_ROW)
        )


def _within(rows: Iterable[NumberedLine], room: int) -> tuple[NumberedLine, ...]:
    taken = []
    for row in rows:
        if (room := room - row.tokens) < 0:
            break
        taken.append(row)
    return tuple(taken)


def _gap(last: int, following: int) -> list[str]:
    return [f"[Lines {last + 1} to {following - 1} are in another part.]"] if following > last + 1 else []
