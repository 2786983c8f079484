"""The remappings that forge infers from the folders of libraries."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from evmassay.solidity.files import MAX_DEPTH

_LIBRARY_FOLDERS = ("lib", "node_modules")
_SOURCE_FOLDERS = ("src", "contracts")
_IGNORED = ("test", "tests", "demo")


@dataclass(frozen=True)
class Package:
    folder: Path
    sources: Path
    """The folder that its name stands for."""
    owner: Path | None = None
    """The package among whose libraries it is; None for one of the project's."""

    @property
    def name(self) -> str:
        return self.folder.name


def packages(libraries: Sequence[Path]) -> list[Package]:
    """Those in these folders, and in their libraries in turn."""
    found: list[Package] = []
    for library in libraries:
        seen = {os.path.realpath(library)}
        for path in _folders(str(library), seen):
            found += _package(path, None, 0, seen)
    return [each for each in found if each.name not in (*_SOURCE_FOLDERS, "lib")]


def closest(found: Sequence[Package]) -> list[Package]:
    """One for each name. Of namesakes, the least nested wins."""
    chosen: dict[str, Package] = {}
    for each in sorted(found, key=lambda each: (len(each.sources.parts), each.sources.name != "src")):
        chosen.setdefault(each.name, each)
    return [chosen[name] for name in sorted(chosen)]


def _package(path: str, owner: Path | None, depth: int, seen: set[str]) -> list[Package]:
    """A package and those inside it. The rules are odd, but they are what forge was seen to do."""
    nested: list[Package] = []
    folder, sources = Path(path), _sources(path, path, depth, seen, nested)
    whole = Package(folder, folder, owner)
    own = [Package(folder, Path(source), owner) for source in sources]
    if own and folder.parent.name == "node_modules":
        return [whole, *nested]
    if len(own) > 1 or path in sources:
        named_src = [each for each in (*own, *nested) if each.sources.name == "src"]
        return named_src if len(named_src) == 1 else [whole, *nested]
    return [*(whole if each.sources.parent.name in _SOURCE_FOLDERS else each for each in own), *nested]


def _sources(folder: str, meant: str, depth: int, seen: set[str], nested: list[Package]) -> set[str]:
    """For each Solidity file of a package, the nearest source folder above it, or else the package."""
    if depth > MAX_DEPTH:
        return set()
    entries = _entries(folder)
    found = {meant} if any(each.name.endswith(".sol") and _is_file(each) for each in entries) else set()
    for entry in _enterable(entries, seen):
        if entry.name in _LIBRARY_FOLDERS:
            for path in _folders(entry.path, seen):
                nested += _package(path, Path(folder), depth + 2, seen)
        elif entry.name not in _IGNORED:
            below = entry.path if entry.name in _SOURCE_FOLDERS else meant
            found |= _sources(entry.path, below, depth + 1, seen, nested)
    return found


def _folders(parent: str, seen: set[str]) -> list[str]:
    return [entry.path for entry in _enterable(_entries(parent), seen)]


def _enterable(entries: Sequence[os.DirEntry[str]], seen: set[str]) -> Iterator[os.DirEntry[str]]:
    """Each link is followed once, and never to a folder that holds it."""
    for entry in entries:
        if entry.is_symlink():
            real = os.path.realpath(entry.path)
            if real in seen or Path(entry.path).parent.resolve().is_relative_to(real):
                continue
            if os.access(f"{real}/.", os.F_OK):
                seen.add(real)
                yield entry
        elif entry.is_dir():
            yield entry


def _is_file(entry: os.DirEntry[str]) -> bool:
    return not entry.is_dir(follow_symlinks=False)


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted((each for each in entries if each.name[0] != "."), key=lambda each: each.name)
    except OSError:
        return []
