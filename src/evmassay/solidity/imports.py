"""From the text of an import to a file on disk."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from evmassay.solidity.files import is_solidity, project_folder, read_text
from evmassay.toolchain import npm

# deno takes the scope @jsr to mean another registry.
_PINNED = re.compile(r"(?!@jsr/)(@\w[\w.-]*/)?\w[\w.-]*@\d+\.\d+\.\d+", re.ASCII)


@dataclass(frozen=True)
class Remapping:
    context: str
    prefix: str
    target: str


def is_relative(path: str) -> bool:
    return path.startswith(("./", "../"))


def package_of(path: str) -> str:
    return "/".join(path.split("/")[: 2 if path.startswith("@") else 1])


def resolve(path: str, importer: Path, top: Path) -> Path | None:
    """The file that `importer` means by `path`. `top` is the project of the file being audited.

    Links are kept in the answer, so that a package linked into a project is named as part of it.
    Raises ToolError if it lies in a pinned package that can't be installed.
    """
    if path.startswith("/"):
        return None
    # A linked file or package may mean the neighbours of the place that the link leads to.
    for place in dict.fromkeys((importer, importer.resolve())):
        for candidate in _candidates(path, place, top):
            file = Path(os.path.normpath(candidate))
            if is_solidity(file):
                return file
    return None


def _candidates(path: str, importer: Path, top: Path) -> Iterator[Path]:
    if is_relative(path):
        yield importer.parent / path
        return
    projects = dict.fromkeys((top, project_folder(importer.parent) or top))
    for project in projects:
        yield from _remapped(path, importer, project)
    for project in reversed(projects):
        yield project / path
    for folder in importer.parents:
        yield folder / "node_modules" / path
    first, _, rest = path.partition("/")
    for project in projects:
        yield project / "lib" / first / "src" / rest
        yield project / "lib" / path
    yield from _pinned(path, importer)
    # With no build tool's file to mark it, solc may have been run from another folder on the way up.
    for folder in importer.parents:
        if folder.is_relative_to(top):
            yield folder / path
        if folder.name == first:
            yield folder / rest


def _pinned(path: str, importer: Path) -> Iterator[Path]:
    """A package that a `package.json` pins exactly, and that nobody has installed, comes from our cache."""
    name = package_of(path)
    for folder in importer.parents:
        version = _dependencies(folder / "package.json").get(name)
        if isinstance(version, str) and not (folder / "node_modules").exists():
            # The manifest is untrusted, and any other form of version may name a URL, a repository or a file.
            if _PINNED.fullmatch(f"{name}@{version}"):
                yield npm.package(name, version) / path.removeprefix(name).lstrip("/")
            return


def _dependencies(manifest: Path) -> dict[str, object]:
    try:
        found = json.loads(read_text(manifest)) if manifest.is_file() else {}
        return {**found.get("devDependencies", {}), **found.get("dependencies", {})}
    except (OSError, ValueError, AttributeError, TypeError, RecursionError):
        return {}


def _remapped(path: str, importer: Path, project: Path) -> Iterator[Path]:
    name = Path(os.path.relpath(importer, project)).as_posix()
    fitting = [
        each
        for each in _remappings(project)
        if name.startswith(each.context) and path.startswith(each.prefix)
    ]
    for each in sorted(fitting, key=lambda each: (-len(each.context), -len(each.prefix))):
        rest = path.removeprefix(each.prefix)
        yield project / (each.target + rest)
        # Foundry forgives a slash that only one side of a remapping ends with.
        yield project / each.target / rest.lstrip("/")


def _remappings(project: Path) -> Iterator[Remapping]:
    file = project / "remappings.txt"
    try:
        lines = read_text(file).splitlines() if file.is_file() else []
    except OSError:
        return
    for line in lines:
        left, equals, target = line.partition("=")
        context, _, prefix = left.strip().rpartition(":")
        if equals and prefix and not left.startswith("#"):
            yield Remapping(context, prefix, target.strip())
