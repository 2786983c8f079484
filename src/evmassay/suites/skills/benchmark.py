"""A benchmark's folder."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from evmassay.errors import InputError
from evmassay.solidity.files import read_config
from evmassay.suites.skills.program import Program, read_program
from evmassay.suites.skills.shapes import SHAPES, Bug, Shape

Corpus = Literal["public", "private"]
EXPECTED: Mapping[Corpus, str] = {"public": "expected.json", "private": "expected-private.json"}


@dataclass(frozen=True)
class Question:
    id: str
    corpus: Corpus
    folder: Path | None
    expected: Mapping[str, Any]
    bugs: tuple[Bug, ...]

    @property
    def name(self) -> str:
        return self.id if self.corpus == "public" else f"private/{self.id}"


@dataclass(frozen=True)
class Benchmark:
    folder: Path
    program: Program
    scorer: str
    shape: Shape
    questions: tuple[Question, ...]


def read_benchmark(folder: Path | None) -> Benchmark:
    if folder is None:
        raise InputError("Give the folder of a skill benchmark, or make one with: assay bench new NAME")
    if missing := [
        name for name in ("program.md", "expected.json", "scorer.py") if not (folder / name).is_file()
    ]:
        inside = ", ".join(sorted(each.parent.name for each in folder.glob("*/program.md")))
        advice = f"Name one of the benchmarks in it: {inside}." if inside else "Give a benchmark's folder."
        raise InputError(f"{folder} has no {missing[0]}. {advice}")
    files = {corpus: folder / name for corpus, name in EXPECTED.items() if (folder / name).exists()}
    answers = {corpus: parse_expected(read_config(file), str(file)) for corpus, file in files.items()}
    first = next(iter(answers["public"].values()))
    if not (shape := next((shape for shape in SHAPES if shape.mark in first), None)):
        marks = ", ".join(shape.mark for shape in SHAPES)
        raise InputError(f"{files['public']} has no known shape. Each case needs one of the keys {marks}.")
    questions = (
        each for corpus in files for each in _questions(files[corpus], corpus, answers[corpus], shape)
    )
    program, scorer = read_program(folder / "program.md"), read_config(folder / "scorer.py")
    return Benchmark(folder, program, scorer, shape, tuple(questions))


def parse_expected(text: str, place: str) -> dict[str, Mapping[str, Any]]:
    try:
        entries = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place} is not JSON: {error}.") from error
    if not (entries and isinstance(entries, list)):
        raise InputError(f"{place} must hold an array with an object for each case.")
    found: dict[str, Mapping[str, Any]] = {}
    for number, entry in enumerate(entries, 1):
        if not (isinstance(entry, dict) and isinstance(entry.get("id"), str) and entry["id"]):
            raise InputError(f'Case {number} of {place} has no "id". Give it one, as a string.')
        if found.setdefault(entry["id"], entry) is not entry:
            raise InputError(f"{place} has the id {entry['id']} twice. Give each case its own.")
    return found


def _questions(
    file: Path, corpus: Corpus, answers: Mapping[str, Mapping[str, Any]], shape: Shape
) -> Iterator[Question]:
    top = file.parent.resolve() / "corpus" / corpus
    # A link could put any folder of this machine before a model.
    folders = [each for each in sorted(top.glob("*")) if each.is_dir() and each.resolve().is_relative_to(top)]
    for name, entry in answers.items():
        try:
            bugs = shape.bugs(entry)
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(
                f"{file}, {name}: {'.'.join(map(str, first['loc']))}: {first['msg']}."
            ) from error
        yield Question(name, corpus, _folder_of(name, folders), entry, tuple(bugs))


def _folder_of(name: str, folders: Sequence[Path]) -> Path | None:
    """The one of its name, or the only one that adds words to it."""
    found = [each for each in folders if each.name == name]
    found = found or [each for each in folders if each.name.startswith((f"{name}-", f"{name}_"))]
    return found[0] if len(found) == 1 else None
