"""The folder that holds a run.

run.json         the `format` (1), versions, settings, corpus hash and labels
answers.jsonl    one answer a line
grades-N.jsonl   one grade a line; each rescore adds a file
spending.jsonl   each request to a model, with its price
proofs/, files/  what each agent handed in
logs/            Inspect's transcripts; each holds one command's samples
report/          the scores in every format, and plots
"""

import json
import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import ValidationError

from evmassay.base.files import cure_for, keep_out_of_git, write_file
from evmassay.base.json_lines import append_line, read_lines, replace_lines
from evmassay.base.locks import locked
from evmassay.bench.answers import Answer, Grade, Stored
from evmassay.bench.cases import digest_of
from evmassay.bench.record import FORMAT, Cell, Record
from evmassay.errors import InputError

T = TypeVar("T", bound=Stored)
RECORD = "run.json"
_LOCK = ".lock"
_OURS = ("answers.jsonl", "retried.jsonl", "grades-*.jsonl", "logs", "proofs", "files", "report")


@dataclass(frozen=True)
class Journal(Generic[T]):
    """One line for each finished cell. Only whoever holds the run's lock may write."""

    path: Path
    kind: type[T]

    def read(self) -> dict[Cell, T]:
        return dict(self._entries())

    def counts(self) -> Counter[Cell]:
        return Counter(cell for cell, _ in self._entries())

    def add(self, cell: Cell, value: T) -> None:
        append_line(self.path, _line(cell, value))

    def drop(self, cells: Collection[Cell]) -> None:
        replace_lines(
            self.path, (_line(cell, value) for cell, value in self.read().items() if cell not in cells)
        )

    def _entries(self) -> list[tuple[Cell, T]]:
        try:
            return [self._parse(line, number) for number, line in read_lines(self.path)]
        except OSError as error:
            raise InputError(f"{self.path} can't be read: {error.strerror}.") from error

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


def _line(cell: Cell, value: Stored) -> str:
    return json.dumps({"format": FORMAT, **cell._asdict(), **value.model_dump(mode="json")})


@dataclass(frozen=True)
class Kept:
    """Where one attempt's proofs and files are saved."""

    proofs: Path
    files: Path


@dataclass(frozen=True)
class RunFolder:
    path: Path
    shares_with: Path | None = None
    """The folder of several runs that have one limit on their cost."""

    @property
    def ledger(self) -> Path:
        return (self.shares_with or self.path) / "spending.jsonl"

    @property
    def exists(self) -> bool:
        return os.path.lexists(self.path / RECORD)

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def reports(self) -> Path:
        return self.path / "report"

    @property
    def answers(self) -> Journal[Answer]:
        return Journal(self.path / "answers.jsonl", Answer)

    @property
    def retried(self) -> Journal[Answer]:
        return Journal(self.path / "retried.jsonl", Answer)

    def kept(self, cell: Cell) -> Kept:
        place = Path(file_name(cell.arm), f"{cell.case}-{cell.repeat}")
        return Kept(self.path / "proofs" / place, self.path / "files" / place)

    def set_unchecked_aside(self, record: Record) -> None:
        """So that they are tried again. In this order, a kill loses no answer and leaves no stale grade."""
        grades, answers = self.grades(record), self.answers.read()
        if record.measures:  # A wrong answer gets no second try, whatever its grade says of it.
            cells = {cell for cell, answer in answers.items() if answer.unchecked}
        else:
            cells = {cell for cell, grade in grades.read().items() if grade.flagged is None}
        with self._writing():
            for cell in sorted(cells & answers.keys()):
                self.retried.add(cell, answers[cell])
            self.answers.drop(cells)
            grades.drop(cells)

    def grades(self, record: Record) -> Journal[Grade]:
        return Journal(self.path / f"grades-{record.grading.round}.jsonl", Grade)

    def read(self) -> Record:
        file = self.path / RECORD
        cure = "Restore it, or start again with another --out."
        if not self.exists:
            raise InputError(f"{self.path} holds no run. Give the --out folder of `assay bench run`.")
        try:
            fields = json.loads(file.read_bytes())
            if isinstance(fields["format"], int) and fields["format"] > FORMAT:
                raise InputError(f"{file} has format {fields['format']}, from a newer evmassay. Upgrade it.")
            return Record.model_validate(fields)
        except OSError as error:
            raise InputError(f"{file} can't be read: {error.strerror}.") from error
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"]))
            raise InputError(f"{file} is damaged at {place}: {first['msg']}. {cure}") from error
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            raise InputError(f"{file} is damaged, or is not the record of a run. {cure}") from error

    def write(self, record: Record) -> None:
        text = json.dumps(record.model_dump(mode="json"), indent=2) + "\n"
        with self._writing():
            keep_out_of_git(self.path, (*_OURS, RECORD, _LOCK, "spending.jsonl"))
            write_file(self.path / RECORD, text.encode())

    @contextmanager
    def locked(self, progress: Callable[[str], None]) -> Iterator[None]:
        """Make the folder, and wait until no other command writes to it. A kill frees it too."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"--out {self.path} is a file. Give a folder.")
        waiting = f"Waiting for another command to finish with {self.path}"
        with ExitStack() as held:
            with self._writing():
                self.path.mkdir(parents=True, exist_ok=True)
                self._refuse_strangers()
                held.enter_context(locked(self.path / _LOCK, lambda: progress(waiting)))
            yield

    def _refuse_strangers(self) -> None:
        for taken in (path for pattern in _OURS for path in self.path.glob(pattern)):
            if taken.is_symlink() or not self.exists:
                raise InputError(f"{taken} is in the way of the run's own files. Give another --out.")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cure = cure_for(error, "Give a folder that you can write to.")
            raise InputError(f"{self.path} can't be written: {error.strerror}. {cure}") from error


def file_name(arm: str) -> str:
    plain = re.sub(r"^\W|[^\w.@-]", "_", arm, flags=re.ASCII)[:80]
    return arm if plain == arm else f"{plain}-{digest_of(arm)[:6]}"
