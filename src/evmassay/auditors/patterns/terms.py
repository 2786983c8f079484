"""Expressions as small trees, in which detectors ask what a value was made from."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

TermKind = Literal[
    # As written:
    "name", "literal", "member", "index", "call", "option", "cast", "new",
    "unary", "binary", "assign", "ternary", "tuple",
    # Once names have been followed:
    "state", "slot", "input", "global", "either", "result",
]  # fmt: skip

_MARKED = ("state", "input", "global", "result", "binary")
_LONGEST_KEY = 200


@dataclass(frozen=True, eq=False, repr=False)
class Term:
    """Terms share their parts, so what detectors ask most is worked out once, on the way up."""

    kind: TermKind
    name: str = ""
    """The identifier, member, operator, type or literal."""
    parts: tuple["Term", ...] = ()
    line: int = 0
    marks: frozenset[tuple[str, str]] = field(init=False)
    key: str = field(init=False)
    """Equal for terms that are spelled alike."""

    def __post_init__(self) -> None:
        own = {(self.kind, self.name)} if self.kind in _MARKED else set()
        key = f"{self.kind} {self.name}({','.join(part.key for part in self.parts)})"
        if len(key) > _LONGEST_KEY:
            key = hashlib.sha256(key.encode()).hexdigest()[:24]
        object.__setattr__(self, "marks", frozenset(own).union(*(part.marks for part in self.parts)))
        object.__setattr__(self, "key", key)

    def is_a(self, kind: TermKind, *names: str) -> bool:
        return self.kind == kind and (not names or self.name in names)

    def names(self, kind: TermKind) -> frozenset[str]:
        """Of the state variables, inputs, globals, called functions or operators that it is made from."""
        return frozenset(name for marked, name in self.marks if marked == kind)

    def uses(self, kind: TermKind, *names: str) -> bool:
        found = self.names(kind)
        return not found.isdisjoint(names) if names else bool(found)

    def walk(self) -> Iterator["Term"]:
        pending, seen = [self], set()
        while pending:
            if (term := pending.pop()).key not in seen:
                seen.add(term.key)
                yield term
                pending.extend(term.parts)

    def member(self, position: int, count: int) -> "Term":
        """What one of `count` variables gets when this is assigned to them all."""
        return self.parts[position] if self.kind == "tuple" and len(self.parts) == count else self

    @property
    def root(self) -> "Term":
        """`a` of `a[b].c`."""
        term = self
        while term.kind in ("member", "index"):
            term = term.parts[0]
        return term


NOTHING = Term("literal")


def either(*terms: Term) -> Term:
    distinct = tuple({term.key: term for term in terms}.values())
    return Term("either", parts=distinct) if len(distinct) > 1 else next(iter(distinct), NOTHING)


def negated(term: Term) -> Term:
    return Term("unary", "!", (term,))
