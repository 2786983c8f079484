"""One case of the corpus, read from its folder."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from evmassay.bench.corpus.label import LABEL, Edit, read_label
from evmassay.errors import InputError
from evmassay.proof.verdict import HarmKind
from evmassay.solidity.files import is_solidity, read_text

SCRIPT = "story.assay"
_FIXED = "fixed"
_BUILD_FILES = ("package.json", "remappings.txt")
_MOST_FILES = 2_000


@dataclass(frozen=True)
class Half:
    name: Literal["vulnerable", "fixed", "safe"]
    files: Mapping[str, str] = field(hash=False)
    """All that an auditor may see, by relative path: no label, no script."""

    @property
    def vulnerable(self) -> bool:
        return self.name == "vulnerable"

    def write(self, folder: Path) -> None:
        for name, text in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8", newline="\n")


@dataclass(frozen=True)
class CorpusCase:
    name: str
    kind: Literal["pair", "decoy"]
    bug_class: str
    """For a decoy, the class that it resembles."""
    functions: tuple[tuple[str, str], ...]
    """Where the bug is, as (contract, function)."""
    halves: tuple[Half, ...]
    script: str
    harm: HarmKind | None = None
    summary: str = ""
    constants: Mapping[str, tuple[int, int]] = field(default_factory=dict, hash=False)
    keep: tuple[str, ...] = ()
    origin: str = ""


@contextmanager
def laid_out(entry: CorpusCase) -> Iterator[list[Path]]:
    """The halves on disk, side by side, each in a folder of its own name."""
    with TemporaryDirectory(prefix="evmassay-") as place:
        folders = [Path(place, half.name) for half in entry.halves]
        for half, folder in zip(entry.halves, folders, strict=True):
            half.write(folder)
            # It marks the project's top, so that nothing around the folder is taken for a part of it.
            (folder / "remappings.txt").touch()
        yield folders


def read_case(folder: Path, name: str) -> CorpusCase:
    """Raises InputError, with the file and the cure, if the case is malformed."""
    label = read_label(_text(folder, LABEL))
    script = _text(folder, SCRIPT)
    files = _sources(folder)
    overrides = {
        path.removeprefix(f"{_FIXED}/"): files.pop(path)
        for path in list(files)
        if path.startswith(f"{_FIXED}/")
    }
    if not any(path.lower().endswith(".sol") for path in files):
        raise InputError(f"there is no .sol file beside {LABEL}. Add the sources.")
    halves: tuple[Half, ...] = (Half("safe", files),)
    if label.kind == "pair":
        fixed = {**files, **overrides}
        for number, edit in enumerate(label.fix, 1):
            fixed[edit.file] = _edited(fixed, edit, f"{LABEL}: fix {number}")
        if fixed == files:
            raise InputError(
                f"the fix changes nothing. Add a [[fix]] to {LABEL}, or put the fixed files in {_FIXED}/."
            )
        halves = (Half("vulnerable", files), Half("fixed", fixed))
    elif overrides:
        raise InputError(f'a decoy has no {_FIXED}/ folder. Remove it, or write kind = "pair" in {LABEL}.')
    functions = tuple((each.partition(".")[0], each.partition(".")[2]) for each in label.functions)
    return CorpusCase(
        name,
        label.kind,
        label.bug_class,
        functions,
        halves,
        script,
        label.harm,
        label.summary,
        label.constants,
        label.keep,
        label.origin,
    )


def _text(folder: Path, name: str) -> str:
    path = folder / name
    try:
        # What is read here is shown to models, so a link must not fetch a file from elsewhere.
        if not path.resolve().is_relative_to(folder.resolve()):
            raise InputError(f"{name} is a link that leads out of the case's folder. Copy the file in.")
        if not path.is_file():
            raise InputError(f"{name} is missing. Every case has {LABEL}, {SCRIPT} and its .sol files.")
        return read_text(path)
    except (OSError, RuntimeError) as error:
        raise InputError(f"{name} can't be read: {getattr(error, 'strerror', error)}. Mend that.") from None


def _sources(folder: Path) -> dict[str, str]:
    names = []
    for parent, children, files in os.walk(folder):
        children[:] = [
            c for c in children if not c.startswith(".") and c not in ("node_modules", "assay-out")
        ]
        for path in (Path(parent, name) for name in files if not name.startswith(".")):
            if is_solidity(path) or path.name in _BUILD_FILES:
                names.append(path.relative_to(folder).as_posix())
        if len(names) > _MOST_FILES:
            raise InputError(
                f"it holds more than {_MOST_FILES:,} sources. Keep only those that the case needs."
            )
    return {name: _text(folder, name) for name in sorted(names)}


def _edited(files: Mapping[str, str], edit: Edit, place: str) -> str:
    if edit.file not in files:
        raise InputError(f"{place} names {edit.file}, which is not a source. Use one of: {', '.join(files)}.")
    count = files[edit.file].count(edit.old)
    if count != 1:
        cure = "Quote more of it" if count else "Copy it exactly, with its spaces"
        raise InputError(f"{place}: its old text occurs {count} times in {edit.file}, not once. {cure}.")
    return files[edit.file].replace(edit.old, edit.new)
