"""New names for a variant: of the same meaning and style as the old, so that the code still reads as code."""

import hashlib
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import count
from typing import Literal, TypeVar

Role = Literal["type", "event", "error", "action", "view", "modifier", "variable"]

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_TRIES = 6
_T = TypeVar("_T")


@dataclass(frozen=True)
class Dice:
    """Choices that follow from the seed and the question alone, so that both halves get the same answers."""

    seed: str

    def roll(self, *question: object) -> int:
        return int.from_bytes(hashlib.sha256(repr((self.seed, question)).encode()).digest())

    def choose(self, options: Sequence[_T], *question: object) -> _T:
        return options[self.roll(*question) % len(options)]


@dataclass(frozen=True)
class Vocabulary:
    kept: frozenset[str]
    vault: frozenset[str]
    stand_ins_declare: frozenset[str]
    stand_ins_use: frozenset[str]
    synonyms: Mapping[str, Sequence[str]]
    affixes: Mapping[str, Sequence[str]]


@cache
def vocabulary() -> Vocabulary:
    table = tomllib.loads(files("evmassay.bench.corpus").joinpath("vocabulary.toml").read_text("utf-8"))
    groups = [line.split() for line in table["synonyms"].splitlines()]
    synonyms = {word: [other for other in group if other != word] for group in groups for word in group}
    lists = {
        key: frozenset(table[key].split()) for key in ("kept", "vault", "stand_ins_declare", "stand_ins_use")
    }
    return Vocabulary(**lists, synonyms=synonyms, affixes=table["affixes"])


def new_names(roles: Mapping[str, Role], taken: set[str], dice: Dice) -> dict[str, str]:
    """A different name for each, none of them `taken` and no two alike."""
    used = {*taken, *roles, *vocabulary().kept}
    names = {}
    for name, role in sorted(roles.items()):
        names[name] = next(each for each in _candidates(name, role, dice) if each not in used)
        used.add(names[name])
    return names


def _candidates(name: str, role: Role, dice: Dice) -> Iterator[str]:
    # The first try asks only about the word, so that `deposit` and `MAX_DEPOSIT` change alike.
    reworded = [_reworded(name, dice, attempt) for attempt in range(_TRIES)]
    yield from reworded
    for attempt in range(_TRIES):
        yield _affixed(reworded[0], dice.choose(vocabulary().affixes[role], name, attempt))
    yield from (f"{reworded[0]}{number}" for number in count(2))


def _reworded(name: str, dice: Dice, attempt: int) -> str:
    def reword(found: re.Match[str]) -> str:
        word = found[0]
        options = vocabulary().synonyms.get(word.lower())
        new = dice.choose(options, word.lower(), attempt) if options else word
        return new.upper() if word.isupper() else new.capitalize() if word[0].isupper() else new

    return _WORD.sub(reword, name)


def _affixed(name: str, pattern: str) -> str:
    core = name.strip("_") or name
    before, _, after = pattern.partition("{}")
    if core.isupper() and len(core) > 1:
        new = "_".join(filter(None, (before.upper(), core, after.upper())))
    else:
        new = before + (core[0].upper() + core[1:] if before else core) + after
        new = (new[0].upper() if core[0].isupper() else new[0].lower()) + new[1:]
    return name.replace(core, new, 1)
