"""Which files below a folder are audited."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Literal

from evmassay.errors import InputError
from evmassay.solidity import files, globs
from evmassay.solidity.layout import Layout
from evmassay.solidity.layouts import Layouts
from evmassay.solidity.options import LoadOptions
from evmassay.solidity.project import LeftOut
from evmassay.solidity.tools.foundry import is_match

Role = Literal["test", "script", "mock", "not built"]

_OUR_OUTPUT_MARKERS = (".assay-out", "proof.json")
_FOLDER_ROLES: dict[str, Role] = {
    **dict.fromkeys(("test", "tests"), "test"),
    **dict.fromkeys(("script", "scripts"), "script"),
    **dict.fromkeys(("mock", "mocks"), "mock"),
}
_MOCK = re.compile(r"Mocks?(?![a-z]).*|.+Mocks?(V?\d+)?")


@dataclass(frozen=True)
class Selection:
    targets: tuple[Path, ...]
    left_out: tuple[LeftOut, ...] = ()


def select(path: Path, layouts: Layouts) -> Selection:
    """The files to audit at a path that the user named."""
    top, options = files.locate(path), layouts.options
    if not top.is_dir():
        return Selection((top,))
    targets, left_out = list[Path](), list[LeftOut]()
    for count, (file, is_foreign) in enumerate(_search(top, layouts)):
        if count >= files.MAX_FILES:
            raise InputError(
                f"{path} holds more than {files.MAX_FILES:,} Solidity files. Name a smaller folder."
            )
        names = _glob_names(file, top, layouts)
        is_included = any(globs.matches(name, options.include) for name in names)
        if is_foreign and not is_included:
            continue
        if any(globs.matches(name, options.exclude) for name in names):
            left_out.append(LeftOut(file, "excluded"))
        elif not is_included and (role := _role(file, top, layouts.of(file.parent, top))):
            left_out.append(LeftOut(file, role))
        else:
            targets.append(file)
    if not targets:
        raise nothing_to_audit(path, left_out, options)
    return Selection(tuple(targets), tuple(left_out))


def role_by_name(name: PurePath) -> Role | None:
    """What a file is, judged by its name and by those of the folders in its relative path."""
    lowered = name.name.lower()
    if lowered.endswith((".t.sol", ".s.sol")):
        return "test" if lowered.endswith(".t.sol") else "script"
    roles = (_FOLDER_ROLES.get(part.lower()) for part in name.parent.parts)
    return next(filter(None, roles), "mock" if _MOCK.fullmatch(name.stem) else None)


def nothing_to_audit(path: Path, left_out: list[LeftOut], options: LoadOptions) -> InputError:
    if any(each.reason == "excluded" for each in left_out):
        return InputError(f"{path} holds no Solidity to audit once {', '.join(options.exclude)} is excluded.")
    example = f", such as {files.relative(left_out[0].path, path.resolve())}," if left_out else ""
    return InputError(
        f"{path} holds no Solidity to audit. Give a folder with .sol files. Dependencies, tests, scripts, "
        f"mocks and files that the project does not build{example} are left out "
        "unless you name or --include them."
    )


def _glob_names(path: Path, top: Path, layouts: Layouts) -> set[str]:
    """A glob may start at the project of the named folder or, in a monorepo, at the file's own."""
    folders = {layouts.project_folder(folder) or top for folder in (top, path.parent)}
    return {files.relative(path, folder) for folder in folders}


def _role(file: Path, top: Path, layout: Layout) -> Role | None:
    """Whatever holds for the named folder itself is no reason: the user has chosen it."""

    def lies_in(folder: Path | None) -> bool:
        return folder is not None and file.is_relative_to(folder) and not top.is_relative_to(folder)

    built = [folder for folder in layout.sources if file.is_relative_to(folder)]
    for folder, role in ((layout.tests, "test"), (layout.scripts, "script")):
        if lies_in(folder) and folder not in built:
            return _FOLDER_ROLES[role]
    start = max((top, *built), key=lambda folder: len(folder.parts))
    if role_found := role_by_name(file.relative_to(start)):
        return role_found
    holds_sources = any(folder.is_relative_to(top) and files.is_folder(folder) for folder in layout.sources)
    name = files.relative(file, layout.folder)
    is_skipped = any(is_match(name, glob) or is_match(file.name, glob) for glob in layout.skip)
    return "not built" if is_skipped or (holds_sources and not built) else None


def _search(top: Path, layouts: Layouts) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether it is another's work or a tool's output.

    Links are followed last, so that a file is known by its own name where it has one here.
    """
    seen: set[Path] = set()
    pending, links = [(top, False)], list[tuple[Path, bool]]()
    while pending or links:
        path, is_foreign = pending.pop() if pending else links.pop(0)
        real = files.real_path(path)
        if real in seen or real in top.parents:
            continue
        seen.add(real)
        if files.is_solidity(path):
            yield path, is_foreign
            continue
        if len(path.parts) - len(top.parts) > files.MAX_DEPTH:
            raise InputError(f"{top} nests folders more than {files.MAX_DEPTH} deep. Name a smaller folder.")
        for entry in _entries(path):
            is_below_foreign = is_foreign
            if files.is_folder(entry):
                is_below_foreign = is_foreign or _is_foreign(entry, top, layouts)
                if not _is_entered(entry, is_below_foreign, top, layouts):
                    continue
            elif not files.is_solidity(entry):
                continue
            (links if entry.is_symlink() else pending).append((entry, is_below_foreign))


def _entries(folder: Path) -> list[Path]:
    try:
        return [entry for entry in sorted(folder.iterdir(), reverse=True) if not entry.name.startswith(".")]
    except OSError as error:
        raise InputError(f"{folder} can't be read: {error.strerror}. Check its rights.") from None


def _is_entered(folder: Path, is_foreign: bool, top: Path, layouts: Layouts) -> bool:
    if folder.name == "__MACOSX" or files.holds(folder, _OUR_OUTPUT_MARKERS):
        return False
    names, options = _glob_names(folder, top, layouts), layouts.options
    # Not even its config is read, so that excluding a broken project of a monorepo is a cure.
    if files.holds(folder, files.BUILD_CONFIGS) and any(
        globs.matches(name, options.exclude) for name in names
    ):
        return False
    return not is_foreign or any(globs.may_match_below(name, options.include) for name in names)


def _is_foreign(folder: Path, top: Path, layouts: Layouts) -> bool:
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
