"""The report's notes on what an audit left out."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from evmassay.auditing.scope import CURE, base_of, imported_by
from evmassay.auditors.protocol import Scope
from evmassay.auditors.settings import Settings
from evmassay.base.words import counted, from_here
from evmassay.solidity.files import other_language
from evmassay.solidity.project import Project, Reason

_MOST_NAMES = 50
_WORDS: dict[Reason, str] = {
    "excluded": "by --exclude",
    "imported": "imported from outside the project's sources",
    "hidden": "with a hidden name",
    "not built": "that the project does not build",
    "mock": "of mocks",
    "script": "of scripts",
    "test": "of tests",
}
"""In the order of the note, which puts first what a reader is likeliest to miss."""


def notes_on(scope: Scope, settings: Settings) -> Iterator[str]:
    """What a reader needs to know to see how much was audited."""
    if settings.config and settings.configured:
        yield f"{from_here(settings.config)} sets {', '.join(settings.configured)}."
    yield from _notes_on_files(scope.project, base_of(scope.project, settings.paths))
    if settings.deploys and not settings.contracts and (unused := _unused(scope)):
        yield f"Not audited, since no audited contract imports them: {_listed(unused)}. {CURE}"
    if settings.auditor == "patterns" and any(target.kind == "library" for target in scope.targets):
        yield "Of a library that no contract uses, patterns reads only what its public functions reach."


def _unused(scope: Scope) -> list[str]:
    """The abstract contracts and libraries in scope whose files no target imports."""
    used = imported_by(scope.project, scope.targets)
    return [
        artifact.name
        for artifact in scope.project.artifacts
        if artifact.key in scope.answerable
        and artifact.kind in ("abstract", "library")
        and artifact.source not in used
    ]


def _notes_on_files(project: Project, base: Path) -> Iterator[str]:
    """Names are relative to `base`."""

    def paths(reason: Reason) -> list[Path]:
        return sorted(each.path for each in project.left_out if each.reason == reason)

    def name(path: Path) -> str:
        return os.fsencode(os.path.relpath(path, base)).decode(errors="backslashreplace")

    if groups := {reason: group for reason in _WORDS if (group := paths(reason))}:
        kinds = ", ".join(f"{counted(len(group), 'file')} {_WORDS[why]}" for why, group in groups.items())
        audited = [source.path for source in project.sources.values() if source.in_scope]
        places = _gathered([path for group in groups.values() for path in group], audited, base)
        names = _listed([name(place) + ("/" if is_folder else "") for place, is_folder in places])
        cure = "" if groups.keys() == {"excluded"} else " To audit one, name it or use --include."
        yield f"Left out: {kinds}. That is: {names}.{cure}"
    if others := paths("language"):
        names = _listed([f"{name(path)} ({other_language(path)})" for path in others])
        yield f"Not audited, since only Solidity can be: {names}."
    if links := paths("link"):
        names = _listed([name(path) for path in links])
        yield f"Not audited, as links to nothing, to another kind of file or out of bounds: {names}."
    for layout in project.layouts:
        if layout.assumed:
            yield layout.assumed if layout.folder == base else f"In {name(layout.folder)}, {layout.assumed}"


def _listed(names: Sequence[str]) -> str:
    more = f", and {len(names) - _MOST_NAMES:,} more" if len(names) > _MOST_NAMES else ""
    return ", ".join(names[:_MOST_NAMES]) + more


def _gathered(paths: Sequence[Path], audited: Sequence[Path], base: Path) -> list[tuple[Path, bool]]:
    """A folder stands for its files, if it has several and none of them is audited."""
    in_use = {base, *base.parents, *(folder for path in audited for folder in path.parents)}
    tops = [next((each for each in reversed(path.parents) if each not in in_use), path) for path in paths]
    counts = Counter(tops)
    places = (
        (top, True) if counts[top] > 1 else (path, False) for top, path in zip(tops, paths, strict=True)
    )
    return list(dict.fromkeys(places))
