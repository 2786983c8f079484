"""Words that remember how they were computed."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from evmassay.scenario.expressions import MAX_WORD
from evmassay.scenario.player import narrowed, signed
from evmassay.scenario.rewrite import Place

INPUT, BLOCK, CHANCE = 1, 2, 4
"""What a word depends on: an argument, a block value, or a block value that has been scrambled."""

Key = tuple[int, Place]
"""A step, and a place among its arguments. The payment comes after the last of them."""

_DEEPEST = 24
_PACKING = ("and", "or", "shl", "shr", "mul", "div")


class Term(int):
    """An `int`, so that the interpreter computes with it as with any other word."""

    op: str
    parts: tuple[int, ...] = ()
    taint = 0
    depth = 0
    key: Key
    """Of an `input`."""
    source: Buffer
    """Of a `hash`."""


def leaf(op: str, value: int, taint: int = 0, *parts: int) -> Term:
    term = Term(value)
    term.op, term.taint, term.parts = op, taint, parts
    return term


def taint_of(word: int) -> int:
    return word.taint if type(word) is Term else 0


def _quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1) if b else 0


OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "add": lambda a, b: (a + b) & MAX_WORD,
    "mul": lambda a, b: (a * b) & MAX_WORD,
    "sub": lambda a, b: (a - b) & MAX_WORD,
    "div": lambda a, b: a // b if b else 0,
    "sdiv": lambda a, b: _quotient(signed(a), signed(b)) & MAX_WORD,
    "mod": lambda a, b: a % b if b else 0,
    "smod": lambda a, b: (a - b * _quotient(signed(a), signed(b))) & MAX_WORD if b else 0,
    "exp": lambda a, b: pow(a, b, MAX_WORD + 1),
    "signextend": lambda a, b: narrowed(f"int{8 * min(a + 1, 32)}", b),
    "lt": lambda a, b: int(a < b),
    "gt": lambda a, b: int(a > b),
    "slt": lambda a, b: int(signed(a) < signed(b)),
    "sgt": lambda a, b: int(signed(a) > signed(b)),
    "eq": lambda a, b: int(a == b),
    "and": lambda a, b: a & b,
    "or": lambda a, b: a | b,
    "xor": lambda a, b: a ^ b,
    "byte": lambda a, b: b >> 248 - 8 * a & 0xFF if a < 32 else 0,
    "shl": lambda a, b: b << a & MAX_WORD if a < 256 else 0,
    "shr": lambda a, b: b >> min(a, 256),
    "sar": lambda a, b: signed(b) >> min(a, 256) & MAX_WORD,
}


def applied(op: str, a: int, b: int) -> int:
    value = OPERATIONS[op](a, b)
    depth = taint = -1
    if type(a) is Term:
        depth, taint = a.depth, a.taint
    if type(b) is Term:
        depth, taint = max(depth, b.depth), max(taint, 0) | b.taint
    if not 0 <= depth < _DEEPEST:
        return value
    term = Term(value)
    term.op, term.parts, term.depth = op, (a, b), depth + 1
    term.taint = taint | CHANCE if op == "mod" and taint & BLOCK else taint
    return term


class Buffer:
    """Memory, calldata or return data, with the terms that were written into it."""

    __slots__ = ("data", "terms")

    def __init__(self, data: bytes | bytearray = b"", terms: dict[int, Term] | None = None) -> None:
        self.data = bytearray(data)
        self.terms = terms or {}

    def word(self, at: int) -> int:
        value = int.from_bytes(self.data[at : at + 32].ljust(32, b"\0"))
        term = self.terms.get(at)
        # A term that has since been written over no longer has the value that is there.
        return term if term is not None and term == value else value

    def part(self, at: int, size: int) -> Buffer:
        terms = {where - at: term for where, term in self.terms.items() if at <= where < at + size}
        return Buffer(self.data[at : at + size].ljust(size, b"\0"), terms)

    def write(self, at: int, data: bytes | bytearray) -> None:
        if data:
            self.data += bytes(max(at - len(self.data), 0))
            self.data[at : at + len(data)] = data

    def paste(self, at: int, other: Buffer) -> None:
        self.write(at, other.data)
        self.terms.update((at + where, term) for where, term in other.terms.items())


def hashed(digest: int, source: Buffer) -> Term:
    term = leaf("hash", digest)
    term.source = source
    for each in source.terms.values():
        term.taint |= each.taint | (CHANCE if each.taint & BLOCK else 0)
        term.depth = max(term.depth, each.depth)
    return term


def cleaned(word: int) -> Term | None:
    """The term that the word is, but for the cleaning of its unused bits."""
    while type(word) is Term and word.op == "and":
        word = next((part for part in word.parts if type(part) is Term), 0)
    return word if type(word) is Term else None


def input_of(word: int) -> Key | None:
    term = cleaned(word)
    return term.key if term is not None and term.op == "input" else None


def inputs_in(word: int) -> Iterator[Key]:
    """All the arguments that it is computed or hashed from."""
    seen, parts = set[int](), [word]
    while parts:
        if type(term := parts.pop()) is Term and term.taint & INPUT and id(term) not in seen:
            seen.add(id(term))
            yield from [term.key] if term.op == "input" else ()
            parts += term.source.terms.values() if term.op == "hash" else term.parts


def origin_of(word: int) -> Key | None:
    """The argument that the word is, also after it has been packed into a slot and taken out again."""
    found, seen, parts = set[Key](), set[int](), [word]
    while parts:
        if type(term := parts.pop()) is Term and term.taint & INPUT and id(term) not in seen:
            seen.add(id(term))
            if term.op == "input" and term == word:
                found.add(term.key)
            elif term.op in _PACKING:
                parts += term.parts
    return found.pop() if len(found) == 1 else None


def inputs_of(word: int) -> Iterator[Key]:
    """The arguments that a comparison has on either side."""
    if key := input_of(word):
        yield key
    elif type(word) is Term and word.op in ("lt", "gt", "eq"):
        yield from (key for part in word.parts for key in inputs_of(part))


def indexes(slot: int) -> Iterator[Key]:
    """The arguments that are keys of the mappings, or indexes of the arrays, that a slot lies in."""
    if type(slot) is not Term or not slot.taint & INPUT:
        return
    if key := input_of(slot):
        yield key
    elif slot.op in ("add", "mul"):
        yield from (key for part in slot.parts for key in indexes(part))
    elif slot.op == "hash" and len(slot.source.data) == 64:
        yield from filter(None, [input_of(slot.source.word(0))])
        yield from indexes(slot.source.word(32))


def entry(slot: int) -> int:
    """The slot at which the struct begins that this one is a field of."""
    while type(slot) is Term and slot.op == "add":
        slot = max(slot.parts)
    return slot


def variable(slot: int) -> int:
    """The slot of the mapping or array that this slot belongs to."""
    while type(slot) is Term and slot.op in ("hash", "add"):
        slot = slot.source.word(max(len(slot.source.data) - 32, 0)) if slot.op == "hash" else max(slot.parts)
    return int(slot)
