"""The files in scope and everything that they import, read and named."""

import os
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from evmassay.errors import InputError, ToolError
from evmassay.solidity import files
from evmassay.solidity.imports import is_relative, package_of, resolve
from evmassay.solidity.project import Source
from evmassay.solidity.syntax import Import, header
from evmassay.toolchain.cache import cache_dir


@dataclass(frozen=True)
class Graph:
    root: Path
    sources: Mapping[str, Source]
    faults: Mapping[str, str]
    """Why a source can't be given to the compiler: it is unreadable, or an import leads nowhere."""


@dataclass
class _File:
    path: Path
    top: Path
    in_scope: bool
    text: str = ""
    imports: dict[str, "_File"] = field(default_factory=dict)
    fault: str | None = None
    """The message, less the file's name, which is not known until every file has been found."""


def read_graph(paths: Sequence[Path]) -> Graph:
    if not paths:
        raise InputError("No path was given. Give the path of a .sol file or of a folder.")
    # Keyed by real path: a file that is reached under two names would declare everything twice.
    found: dict[Path, _File] = {}
    for path in paths:
        place = files.locate(path)
        folder = place if place.is_dir() else place.parent
        for target in files.targets(path):
            top = files.project_folder(target.parent) or folder
            found.setdefault(target.resolve(), _File(target, top, in_scope=True))
    pending = deque(found.values())
    unfetched: dict[tuple[Path, str], ToolError] = {}
    while pending:
        file = pending.popleft()
        for written, target in _read(file, unfetched).items():
            real = target.resolve()
            if real not in found:
                found[real] = _File(target, file.top, in_scope=False)
                pending.append(found[real])
            file.imports[written] = found[real]
    return _named(list(found.values()))


def closure(sources: Mapping[str, Source], name: str) -> tuple[str, ...]:
    """A source and all that it imports, directly or not, nearest first."""
    order, seen = [name], {name}
    for each in order:
        for imported in sources[each].imports.values():
            if imported not in seen:
                seen.add(imported)
                order.append(imported)
    return tuple(order)


def _read(file: _File, unfetched: dict[tuple[Path, str], ToolError]) -> dict[str, Path]:
    """`unfetched` holds each project's packages that could not be installed, so that each is tried once."""
    try:
        file.text = files.read_text(file.path)
    except OSError as error:
        file.fault = f" can't be read: {error.strerror}. Mend that, or leave the file out."
    targets = {}
    for each in header(file.text).imports:
        package = file.top, package_of(each.path)
        try:
            target = None if package in unfetched else resolve(each.path, file.path, file.top)
        except ToolError as error:
            target, unfetched[package] = None, error
        if target:
            targets[each.path] = target
        elif file.fault is None and package in unfetched:
            file.fault = f':{each.line} imports "{each.path}", but {unfetched[package]}'
        elif file.fault is None:
            file.fault = _unresolved(each)
    return targets


def _unresolved(missing: Import) -> str:
    path = missing.path
    if "://" in path or path.startswith(("/", "github.com/")):
        problem = "which is outside the project. Copy the file in, and import it by a relative path"
    elif not path.lower().endswith(".sol"):
        problem = "which is not a .sol file. Only those are read, so rename it"
    elif is_relative(path):
        problem = "which was not found. Correct the path, or add the file"
    else:
        problem = "which was not found. Run npm install or forge install, or add it to remappings.txt"
    return f':{missing.line} imports "{path}", {problem}.'


def _named(found: Sequence[_File]) -> Graph:
    cache = cache_dir() / "npm"
    fetched = {
        id(file) for file in found if file.path.is_relative_to(cache) and not file.top.is_relative_to(cache)
    }
    own = [file for file in found if id(file) not in fetched]
    root = Path(os.path.commonpath([folder for file in own for folder in (file.top, file.path.parent)]))

    def name(file: _File) -> str:
        if id(file) in fetched:
            # With its version, since two projects of one audit may pin different ones.
            package, *rest = file.path.relative_to(cache).parts
            return "/".join(("node_modules", *package.split("+"), *rest))
        # A file's name need not be valid Unicode, but a source's name must be.
        return os.fsencode(file.path.relative_to(root).as_posix()).decode(errors="backslashreplace")

    sources = {
        name(file): Source(
            name(file),
            file.path,
            file.text,
            file.in_scope,
            {written: name(target) for written, target in file.imports.items()},
        )
        for file in sorted(found, key=name)
    }
    return Graph(root, sources, {name(file): name(file) + file.fault for file in found if file.fault})
