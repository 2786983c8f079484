"""Remappings, as solc reads and applies them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from evmassay.errors import InputError


@dataclass(frozen=True)
class Remapping:
    context: str
    prefix: str
    target: str

    def __str__(self) -> str:
        return f"{self.context}{':' if self.context else ''}{self.prefix}={self.target}"

    def apply(self, path: str) -> str:
        return self.target + path.removeprefix(self.prefix)


def parse_remapping(text: str, place: str) -> Remapping:
    left, equals, target = text.partition("=")
    context, _, prefix = left.strip().rpartition(":")
    if not (equals and prefix and text.isprintable()):
        raise InputError(
            f"{place} has {text.strip()!r:.80}, which is not a remapping. "
            "Write it as prefix=target, such as @oz/=lib/oz/contracts/."
        )
    return Remapping(context, prefix, target.strip())


def forward_slashes(text: str) -> str:
    """On Windows, forge takes a backslash in a remapping as a slash."""
    return re.sub(r"\\+", "/", text)


def parse_remappings(text: str, place: str) -> list[Remapping]:
    """The lines of a `remappings.txt`."""
    lines = enumerate(map(str.strip, text.replace("\t", " ").split("\n")), 1)
    return [
        parse_remapping(forward_slashes(line), f"{place}:{number}")
        for number, line in lines
        if line and not line.startswith(("#", "//"))
    ]


def fitting(remappings: Iterable[Remapping], importer: str, path: str) -> list[Remapping]:
    """Those that apply to an import, best first: the longest context, then the longest prefix."""
    found = (
        each for each in remappings if path.startswith(each.prefix) and importer.startswith(each.context)
    )
    return sorted(found, key=lambda each: (-len(each.context), -len(each.prefix)))
