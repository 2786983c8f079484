"""Version ranges, as solc reads them, and the releases that satisfy them."""

import functools
import re
from collections.abc import Iterable
from dataclasses import dataclass

from evmassay.toolchain.releases import NOT_ON_NPM, RELEASES, Version, numbers

_PART = r"(?:\d{1,9}|[xX*])"
_VERSION = rf"{_PART}(?:\.{_PART}){{0,2}}"
_TERM = re.compile(rf"\s*(>=|<=|[<>=^~])?\s*({_VERSION})")
_SPAN = re.compile(rf"\s*({_VERSION})\s*-\s*({_VERSION})\s*")
_ORDERS = {"": (0,), "=": (0,), "<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}


@dataclass(frozen=True)
class _Bound:
    operator: str
    parts: tuple[int | None, ...]
    """None is a wildcard; parts that were left out are not compared either."""

    def admits(self, version: Version) -> bool:
        if self.operator in ("^", "~"):
            fixed = 2 if self.operator == "~" or self.parts[0] == 0 else 1
            return _compare(version, self.parts) >= 0 and _compare(version, self.parts[:fixed]) <= 0
        return _compare(version, self.parts) in _ORDERS[self.operator]


def is_range(text: str) -> bool:
    return bool(_alternatives(text))


def satisfies(version: str, text: str) -> bool:
    return any(all(bound.admits(numbers(version)) for bound in bounds) for bounds in _alternatives(text))


def allowed(ranges: Iterable[str]) -> tuple[str, ...]:
    """The known releases in every range, newest first; if none, another one that may exist."""
    return _allowed(frozenset(ranges))


@functools.lru_cache(maxsize=1024)
def _allowed(ranges: frozenset[str]) -> tuple[str, ...]:
    def fits(version: str) -> bool:
        return all(satisfies(version, text) for text in ranges)

    if known := tuple(filter(fits, reversed(RELEASES))):
        return known
    named = {
        (*(part or 0 for part in bound.parts), 0, 0)[:3]
        for text in ranges
        for bounds in _alternatives(text)
        for bound in bounds
    }
    named |= {(major, minor, patch + 1) for major, minor, patch in named}
    later = (".".join(map(str, each)) for each in sorted(named) if each > numbers(RELEASES[-1]))
    return tuple(filter(fits, (*NOT_ON_NPM, *later)))[:1]


@functools.lru_cache(maxsize=1024)
def _alternatives(text: str) -> tuple[tuple[_Bound, ...], ...]:
    """Empty if the text is not a range."""
    alternatives = []
    for part in re.sub("[\"']", " ", text).split("||"):
        if span := _SPAN.fullmatch(part):
            terms = [(">=", span[1]), ("<=", span[2])]
        elif part.strip() and not _TERM.sub("", part).strip():
            terms = _TERM.findall(part)
        else:
            return ()
        alternatives.append(tuple(_Bound(operator, _parts(version)) for operator, version in terms))
    return tuple(alternatives)


def _parts(version: str) -> tuple[int | None, ...]:
    return tuple(int(part) if part.isdigit() else None for part in version.split("."))


def _compare(version: Version, parts: tuple[int | None, ...]) -> int:
    for have, want in zip(version, parts, strict=False):
        if want is not None and have != want:
            return 1 if have > want else -1
    return 0
