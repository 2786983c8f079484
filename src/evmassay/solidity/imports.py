"""From the text of an import to a file on disk."""

import json
import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from evmassay.errors import InputError
from evmassay.solidity import files
from evmassay.solidity.layout import Layout
from evmassay.solidity.layouts import Layouts
from evmassay.solidity.remappings import Remapping, fitting
from evmassay.solidity.tools.plain import listed_remappings
from evmassay.toolchain import npm

# deno takes the scope @jsr to mean another registry.
_PINNED = re.compile(r"(?!@jsr/)(@\w[\w.-]*/)?\w[\w.-]*@\d+\.\d+\.\d+", re.ASCII)


def is_relative(path: str) -> bool:
    return path.startswith(("./", "../"))


def package_of(path: str) -> str:
    return "/".join(path.split("/")[: 2 if path.startswith("@") else 1])


def unit_name(path: str, importer: str) -> str:
    """The name that solc makes of an import, before it remaps it."""
    if not is_relative(path):
        return path
    folder = posixpath.dirname(importer).split("/") if "/" in importer else []
    for part in path.split("/"):
        if part == "..":
            folder = folder[:-1]
        elif part not in ("", "."):
            folder.append(part)
    return "/".join(folder)


def remapped(path: str, importer: str, remappings: Iterable[Remapping]) -> str:
    """The name of the source that solc takes an import to mean."""
    name = unit_name(path, importer)
    return next((each.apply(name) for each in fitting(remappings, importer, name)), name)


def candidates(path: str, importer: Path, layout: Layout, layouts: Layouts) -> Iterator[Path]:
    """The files that `importer` may mean by `path`, best first. `layout` is that of the file being audited.

    Links are kept in the answers, so that a package linked into a project is named as part of it.
    Raises ToolError on reaching a pinned package that can't be installed.
    """
    if path.startswith("/"):
        return
    # A linked file or package may mean the neighbours of the place that the link leads to.
    for place in _places(importer):
        for folder, rest in _candidates(path, place, layout, layouts):
            if files.is_solidity(file := files.inside(folder, rest)):
                yield file


def _places(importer: Path) -> Iterator[Path]:
    yield importer
    if (real := files.real_path(importer)) != importer:
        yield real


def _candidates(path: str, importer: Path, layout: Layout, layouts: Layouts) -> Iterator[tuple[Path, str]]:
    top = layout.folder
    if is_relative(path):
        # solc remaps a relative import too, once it has made a name of it.
        if layout.remappings and (beside := files.inside(importer.parent, path)).is_relative_to(top):
            yield from _remapped(files.relative(beside, top), importer, top, layout.remappings)
        yield importer.parent, path
        return
    own = layouts.project_folder(importer.parent) or top
    own_remappings: list[Remapping] = []
    if own != top:
        with suppress(InputError):
            own_remappings = listed_remappings(own)
    steps = [(top, layout.remappings), (own, tuple(own_remappings))]
    # For Hardhat 3 a package's remappings are its own affair; for forge the project's hold everywhere.
    for folder, remappings in reversed(steps) if layout.tool == "hardhat" else steps:
        yield from _remapped(path, importer, folder, remappings)
    for folder in (top, *layout.include_paths, own):
        yield folder, path
    for folder in importer.parents:
        yield from _installed(path, folder / "node_modules")
    first, _, rest = path.partition("/")
    for library in (*layout.libraries, top / "lib", own / "lib"):
        yield library / first / "src", rest
        yield library, path
    yield from _pinned(path, importer)
    # With no build tool's file to mark it, solc may have been run from another folder on the way up.
    for folder in importer.parents:
        if folder.is_relative_to(top):
            yield folder, path
        if folder.name == first:
            yield folder, rest


def _remapped(
    path: str, importer: Path, project: Path, remappings: Iterable[Remapping]
) -> Iterator[tuple[Path, str]]:
    for each in fitting(remappings, files.relative(importer, project), path):
        yield project, each.apply(path)
        # Foundry forgives a slash that only one side of a remapping ends with.
        yield project / each.target, path.removeprefix(each.prefix).lstrip("/")
        if each.target.startswith("node_modules/"):
            for folder in (project, *project.parents):
                yield from _installed(each.apply(path).removeprefix("node_modules/"), folder / "node_modules")


def _installed(path: str, modules: Path) -> Iterator[tuple[Path, str]]:
    """A package's file, under its own name or the one that the package `exports` it by."""
    yield modules, path
    package = package_of(path)
    exports = _manifest(files.inside(modules, package)).get("exports")
    wanted = "." + path.removeprefix(package)
    for pattern, target in exports.items() if isinstance(exports, dict) else ():
        target = target.get("default") if isinstance(target, dict) else target
        before, star, after = pattern.partition("*")
        fits = wanted.startswith(before) and wanted.endswith(after) if star else wanted == pattern
        if isinstance(target, str) and fits:
            yield modules / package, target.replace("*", wanted.removeprefix(before).removesuffix(after))


def _pinned(path: str, importer: Path) -> Iterator[tuple[Path, str]]:
    """A package that a `package.json` pins exactly, and that nobody has installed, comes from our cache."""
    name = package_of(path)
    for folder in importer.parents:
        version = _dependencies(folder).get(name)
        if isinstance(version, str) and not (folder / "node_modules").exists():
            # The manifest is untrusted, and any other form of version may name a URL, a repository or a file.
            if _PINNED.fullmatch(f"{name}@{version}"):
                yield npm.package(name, version), path.removeprefix(name).lstrip("/")
            return


def _dependencies(folder: Path) -> dict[str, object]:
    sections = map(_manifest(folder).get, ("devDependencies", "dependencies"))
    return {name: each[name] for each in sections if isinstance(each, dict) for name in each}


def _manifest(folder: Path) -> dict[str, Any]:
    try:
        found = json.loads(files.read_config(folder / "package.json"))
    except (InputError, ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}
