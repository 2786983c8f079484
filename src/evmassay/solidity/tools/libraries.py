"""The remappings that forge infers from the folders of libraries."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from evmassay.solidity.files import MAX_DEPTH

_LIBRARY_FOLDERS = ("lib", "node_modules")
_SOURCE_FOLDERS = ("src", "contracts")
_IGNORED = ("test", "tests", "demo")


def detect(libraries: Sequence[Path]) -> dict[str, Path]:
    """Each package's name -> the folder that the name stands for. Of namesakes, the least nested wins."""
    found: dict[str, Path] = {}
    for library in libraries:
        seen = {os.path.realpath(library)}
        for package in _folders(str(library), seen):
            for name, folder in _package(package, 0, seen):
                if name not in found or _rank(folder) < _rank(found[name]):
                    found[name] = folder
    return {name: found[name] for name in sorted(found) if name not in (*_SOURCE_FOLDERS, "lib")}


def _rank(folder: Path) -> tuple[int, bool]:
    return len(folder.parts), folder.name != "src"


def _package(path: str, depth: int, seen: set[str]) -> list[tuple[str, Path]]:
    """A package and those inside it. The rules are odd, but they are what forge was seen to do."""
    nested: list[tuple[str, Path]] = []
    package, sources = Path(path), _sources(path, path, depth, seen, nested)
    own = [(package.name, Path(source)) for source in sources]
    if own and package.parent.name == "node_modules":
        return [(package.name, package), *nested]
    if len(own) > 1 or path in sources:
        named_src = [(name, folder) for name, folder in (*own, *nested) if folder.name == "src"]
        return named_src if len(named_src) == 1 else [(package.name, package), *nested]
    return [*((name, package if at.parent.name in _SOURCE_FOLDERS else at) for name, at in own), *nested]


def _sources(folder: str, meant: str, depth: int, seen: set[str], nested: list[tuple[str, Path]]) -> set[str]:
    """For each Solidity file of a package, the nearest source folder above it, or else the package."""
    if depth > MAX_DEPTH:
        return set()
    entries = _entries(folder)
    found = {meant} if any(each.name.endswith(".sol") and _is_file(each) for each in entries) else set()
    for entry in _enterable(entries, seen):
        if entry.name in _LIBRARY_FOLDERS:
            nested += [
                each for path in _folders(entry.path, seen) for each in _package(path, depth + 2, seen)
            ]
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
