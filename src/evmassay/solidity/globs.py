"""Globs over names with forward slashes."""

import functools
from collections.abc import Iterable
from fnmatch import fnmatchcase


def matches(name: str, globs: Iterable[str]) -> bool:
    """A glob that matches a folder matches all below it; one with no slash, a file or folder at any depth."""
    parts = name.split("/")
    return any(_reach(parts, _segments(glob))[0] for glob in globs)


def may_match_below(folder: str, globs: Iterable[str]) -> bool:
    """Whether a glob spells out a way into this folder. A leading `**` does not."""
    parts = folder.split("/")
    return any(
        any(_reach(parts, segments)) if segments[:1] != ("**",) else _names(parts, segments)
        for segments in map(_segments, globs)
    )


def _names(parts: list[str], segments: tuple[str, ...]) -> bool:
    return not set(segments).isdisjoint(parts)


@functools.cache
def _segments(glob: str) -> tuple[str, ...]:
    parts = tuple(part for part in glob.split("/") if part not in ("", "."))
    return parts if "/" in glob.rstrip("/") or not parts else ("**", *parts)


def _reach(parts: list[str], segments: tuple[str, ...]) -> tuple[bool, bool]:
    """Whether the glob was used up on the way, and whether it could go on. No backtracking, so no blow-up."""
    states = {0}
    for part in [*parts, None]:
        for at in range(len(segments)):
            if at in states and segments[at] == "**":
                states.add(at + 1)
        if len(segments) in states:
            return True, True
        if part is not None:
            states = {
                at if segments[at] == "**" else at + 1
                for at in states
                if part == segments[at] or fnmatchcase(part, segments[at])
            }
    return False, bool(states)
