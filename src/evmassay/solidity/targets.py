"""Which files below a folder are audited."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Literal

from evmassay.errors import InputError
from evmassay.solidity import files, globs
from evmassay.solidity.bounds import may_build
from evmassay.solidity.layout import Layout
from evmassay.solidity.layouts import Layouts
from evmassay.solidity.options import LoadOptions
from evmassay.solidity.project import LeftOut, Reason
from evmassay.solidity.tools.foundry import is_match
from evmassay.solidity.walk import FoundFile, glob_names, walk

Role = Literal["test", "script", "mock", "not built"]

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
    outlying: tuple[Path, ...] = ()
    """The source folders outside the named one that its projects build."""


def select(path: Path, layouts: Layouts, named: Sequence[Path] = ()) -> Selection:
    """The files to audit at a path that the user named. `named` are all the places that she did."""
    top = files.locate(path)
    if not top.is_dir():
        return Selection((top,))
    roots, found = [top], list[tuple[FoundFile, Path]]()
    for root in roots:
        for each in _walk(root, top, layouts):
            if files.is_folder(each.path):
                roots += _outlying(each.path, roots, named, layouts)
            elif len(found) < files.MAX_FILES:
                found.append((each, root))
            else:
                raise InputError(
                    f"{path} holds more than {files.MAX_FILES:,} Solidity files. Name a smaller folder."
                )
    targets, left_out = _judged(found, top, layouts)
    if not targets:
        raise nothing_to_audit(path, left_out, layouts.options)
    return Selection(tuple(targets), tuple(left_out), tuple(roots[1:]))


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
    if others := [each.path for each in left_out if each.reason == "language"]:
        return InputError(
            f"{path} holds no Solidity to audit. {files.relative(others[0], path.resolve())} is "
            f"{files.other_language(others[0])}, and only Solidity can be audited."
        )
    example = f", such as {files.relative(left_out[0].path, path.resolve())}," if left_out else ""
    return InputError(
        f"{path} holds no Solidity to audit. Give a folder with .sol files. Dependencies, tests, scripts, "
        f"mocks and files that the project does not build{example} are left out "
        "unless you name or --include them."
    )


def _walk(root: Path, top: Path, layouts: Layouts) -> Iterator[FoundFile]:
    def role_of(folder: Path) -> Role | None:
        return _role(folder / "Any.sol", root, layouts.of(folder, top))

    return walk(root, layouts, role_of)


def _outlying(project: Path, roots: Sequence[Path], named: Sequence[Path], layouts: Layouts) -> list[Path]:
    """The source folders that a project keeps outside those that are being searched."""
    folders = [each for each in layouts.adopt_outlying(project) if not any(map(each.is_relative_to, roots))]
    for folder in folders:
        if not (may_build(project, folder) or any(map(files.real_path(folder).is_relative_to, named))):
            raise InputError(
                f"The config in {project} has its sources in {files.relative(folder, project)}, which is too "
                "far outside the project to be read unasked. If you trust it, name that folder as well."
            )
    return folders


def _judged(
    found: Sequence[tuple[FoundFile, Path]], top: Path, layouts: Layouts
) -> tuple[list[Path], list[LeftOut]]:
    """Of a file's names, one that is excluded decides; then the first that makes it a target."""
    verdicts: dict[Path, list[tuple[Path, Reason | None]]] = {}
    for each, root in found:
        names = glob_names(each.path, top, layouts)
        is_included = any(globs.matches(name, layouts.options.include) for name in names)
        if each.is_foreign and not is_included:
            continue
        reason: Reason | None = None
        if any(globs.matches(name, layouts.options.exclude) for name in names):
            reason = "excluded"
        elif not is_included:
            reason = _role(each.path, root, layouts.of(each.path.parent, top))
            reason = reason or ("hidden" if each.is_hidden else None)
        if reason in (None, "not built") and files.other_language(each.path):
            reason = "language"
        elif reason is None and not files.is_solidity(each.path):
            reason = "link"
        verdicts.setdefault(files.real_path(each.path), []).append((each.path, reason))
    chosen = [min(each, key=lambda v: (v[1] != "excluded", v[1] is not None)) for each in verdicts.values()]
    return (
        [path for path, reason in chosen if reason is None],
        [LeftOut(path, reason) for path, reason in chosen if reason],
    )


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
    is_whole_project = layout.folder.is_relative_to(top)
    holds_sources = layout.knows_sources and any(
        (is_whole_project or folder.is_relative_to(top)) and files.is_folder(folder)
        for folder in layout.sources
    )
    is_skipped = any(is_match(files.relative(file, layout.folder), glob) for glob in layout.skip)
    return "not built" if is_skipped or (holds_sources and not built) else None
