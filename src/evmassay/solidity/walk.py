"""The source files below a folder, under each name that may decide whether they are audited."""

import json
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from evmassay.errors import InputError
from evmassay.solidity import files, globs
from evmassay.solidity.layouts import Layouts

_OUT_FOLDER, _OUT_MARKER, _PROOF = "assay-out", ".assay-out", "proof.json"


@dataclass(frozen=True)
class FoundFile:
    """A file of any contract language, a link that leads to none, or the folder of a project."""

    path: Path
    is_foreign: bool = False
    """It is another's work, or a tool's output."""
    is_hidden: bool = False


def walk(top: Path, layouts: Layouts, role_of: Callable[[Path], Hashable]) -> Iterator[FoundFile]:
    """Links are followed last, so that a file is known by its own name where that will do.

    A folder is entered again through a link only if its role there is another: `src/core` is
    built, even if `shared`, where it leads, is not.
    """
    seen: set[tuple[Path, bool, Hashable]] = set()
    pending, links = [FoundFile(top)], list[FoundFile]()
    while pending or links:
        found = pending.pop() if pending else links.pop(0)
        if not files.is_folder(found.path):
            yield found
            continue
        real = files.real_path(found.path)
        is_loop = found.path != top and files.real_path(found.path.parent).is_relative_to(real)
        key = real, found.is_foreign or found.is_hidden, role_of(found.path)
        if is_loop or key in seen or real in top.parents:
            continue
        seen.add(key)
        if len(found.path.parts) - len(top.parts) > files.MAX_DEPTH:
            raise InputError(f"{top} nests folders more than {files.MAX_DEPTH} deep. Name a smaller folder.")
        if not (found.is_foreign or found.is_hidden) and files.holds(found.path, files.BUILD_CONFIGS):
            yield found
        for each in _below(found, top, layouts):
            (links if each.path.is_symlink() else pending).append(each)


def glob_names(path: Path, top: Path, layouts: Layouts) -> set[str]:
    """A glob may start at the project of the named folder or, in a monorepo, at the file's own."""
    folders = {layouts.project_folder(folder) or top for folder in (top, path.parent)}
    return {files.relative(path, folder) for folder in folders}


def _below(folder: FoundFile, top: Path, layouts: Layouts) -> Iterator[FoundFile]:
    try:
        entries = sorted(folder.path.iterdir(), reverse=True)
    except OSError as error:
        raise InputError(f"{folder.path} can't be read: {error.strerror}. Check its rights.") from None
    for entry in entries:
        found = replace(folder, path=entry)
        if entry.name.startswith("."):
            # The others are a tool's or an editor's, such as macOS's ._Vault.sol.
            if entry.name.startswith(("._", ".#", ".git")) or not _is_built(entry, layouts):
                continue
            found = replace(found, is_hidden=True)
        if files.is_folder(entry):
            found = replace(found, is_foreign=folder.is_foreign or _is_foreign(entry, layouts))
            if _is_entered(found, top, layouts):
                yield found
        elif files.is_solidity(entry) or files.other_language(entry) or _is_lost_source(entry, layouts):
            yield found


def _is_built(path: Path, layouts: Layouts) -> bool:
    """Whether it is in a folder that is set aside for sources."""
    project = layouts.project_folder(path.parent)
    sources = layouts.at(project).sources if project else ()
    return any(each != project and path.is_relative_to(each) for each in sources)


def _is_lost_source(entry: Path, layouts: Layouts) -> bool:
    if not entry.is_symlink():
        return False
    may_be_folder = not entry.suffix and not files.holds(entry.parent, [entry.name])
    return entry.suffix.lower() == ".sol" or (may_be_folder and _is_built(entry, layouts))


def _is_entered(found: FoundFile, top: Path, layouts: Layouts) -> bool:
    folder, options = found.path, layouts.options
    if folder.name == "__MACOSX" or _is_our_output(folder, layouts):
        return False
    names = glob_names(folder, top, layouts)
    # Not even its config is read, so that excluding a broken project of a monorepo is a cure.
    if files.holds(folder, files.BUILD_CONFIGS) and any(
        globs.matches(name, options.exclude) for name in names
    ):
        return False
    return not found.is_foreign or any(globs.may_match_below(name, options.include) for name in names)


def _is_our_output(folder: Path, layouts: Layouts) -> bool:
    """`--out` may have marked a folder of the user's, and other tools write a proof.json too."""
    is_marked = files.holds(folder, [_OUT_MARKER])
    if files.holds(folder, [_PROOF]) and (is_marked or _is_our_proof(folder / _PROOF)):
        return True
    return is_marked and folder.name == _OUT_FOLDER and not _is_built(folder, layouts)


def _is_our_proof(file: Path) -> bool:
    try:
        document = json.loads(files.read_config(file))
        return type(document["format"]) is int and "scenario" in document["proof"]
    except (InputError, ValueError, RecursionError, LookupError, TypeError):
        return False


def _is_foreign(folder: Path, layouts: Layouts) -> bool:
    if folder.name == "node_modules":
        return True
    project = layouts.project_folder(folder.parent)
    if project is None:
        return False
    layout = layouts.at(project)
    if any(each.is_relative_to(folder) for each in layout.sources):
        return False
    usual = ("out", "cache", "artifacts", *(("lib", "dependencies") if layout.tool == "foundry" else ()))
    return folder in (*layout.libraries, *layout.outputs) or (
        folder.parent == project and folder.name in usual
    )
