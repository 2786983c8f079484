"""A file that gains one line for each finished cell, so that a kill loses only the work in hand."""

import json
import os
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from evmassay.bench.answers import Stored
from evmassay.bench.record import FORMAT, Cell
from evmassay.errors import InputError

T = TypeVar("T", bound=Stored)


@dataclass(frozen=True)
class Journal(Generic[T]):
    path: Path
    kind: type[T]

    def read(self) -> dict[Cell, T]:
        return dict(self._entries())

    def counts(self) -> Counter[Cell]:
        return Counter(cell for cell, _ in self._entries())

    def _entries(self) -> list[tuple[Cell, T]]:
        try:
            *lines, _unfinished = self.path.read_bytes().split(b"\n")
        except FileNotFoundError:
            return []
        except OSError as error:
            raise InputError(f"{self.path} can't be read: {error.strerror}.") from error
        return [self._parse(line, number) for number, line in enumerate(lines, 1) if line.strip()]

    def mend(self) -> None:
        """Drop a last line that was cut short. Only whoever holds the run's lock may."""
        if self.path.exists():
            os.truncate(self.path, self.path.read_bytes().rfind(b"\n") + 1)

    def add(self, cell: Cell, value: T) -> None:
        line = _line(cell, value)
        with self.path.open("ab", buffering=0) as file:
            end = file.tell()
            if file.write(line) < len(line):
                file.truncate(end)  # Or the next line would be joined to this part of one.
                raise OSError(f"{self.path} could not be written: the disk is full")

    def drop(self, cells: Collection[Cell]) -> None:
        draft = self.path.with_name(f".{self.path.name}")
        draft.unlink(missing_ok=True)
        draft.write_bytes(b"".join(_line(*entry) for entry in self.read().items() if entry[0] not in cells))
        draft.replace(self.path)

    def _parse(self, line: bytes, number: int) -> tuple[Cell, T]:
        try:
            fields = json.loads(line)
            if fields["format"] != FORMAT:
                raise ValueError("another format")
            cell = Cell(str(fields["arm"]), str(fields["case"]), int(fields["repeat"]))
            return cell, self.kind.model_validate(fields)
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            raise InputError(
                f"{self.path}:{number} is damaged. Delete that line, and run the same command again."
            ) from error


def _line(cell: Cell, value: Stored) -> bytes:
    return json.dumps({"format": FORMAT, **cell._asdict(), **value.model_dump(mode="json")}).encode() + b"\n"
