"""Working back from the value that a term should have to the arguments that give it."""

from collections.abc import Iterator

from evmassay.plan.tracing.terms import INPUT, Key, Term, applied, cleaned, taint_of
from evmassay.scenario.expressions import MAX_WORD

Solution = dict[Key, int]
"""New values for some arguments. Each may be a term, which says how to work it out in any run."""


def flipping(condition: int) -> Iterator[Solution]:
    """Ways to make a zero non-zero, or anything else zero."""
    if type(condition) is not Term or not condition.taint & INPUT:
        return
    op = condition.op
    a, b = condition.parts if len(condition.parts) == 2 else (0, 0)
    if op == "eq" and b == 0 and type(b) is not Term:
        yield from flipping(a)
    elif op in ("eq", "sub", "xor"):
        for one, other in ((a, b), (b, a)):
            yield from giving(one, other if a != b else applied("add", other, 1))
    elif op in ("lt", "slt", "gt", "sgt"):
        low, high = (a, b) if op.endswith("lt") else (b, a)
        gap = int(not condition)
        yield from giving(low, applied("sub", _settled(high), gap))
        yield from giving(high, applied("add", _settled(low), gap))
    elif op in ("and", "or") and max(a, b) <= 1:
        for part in (a, b):
            yield from flipping(part) if part == condition else ()
    else:
        yield from giving(condition, int(not condition))


def _settled(bound: int) -> int:
    """A bound is plainer as a number, unless it moves with the clock or another argument."""
    return bound if taint_of(bound) else int(bound)


def wrapping(term: Term) -> Iterator[Solution]:
    """Ways to make a sum, a difference or a product wrap."""
    a, b = term.parts
    if term.op == "sub":
        yield from giving(b, int(a) + 1 & MAX_WORD)
        return
    for one, other in ((a, b), (b, a)):
        if term.op == "add" and other:
            yield from giving(one, applied("sub", 0, _settled(other)))
        elif term.op == "mul" and other > 1:
            yield from giving(one, MAX_WORD // other + 1)


def giving(term: int, wanted: int) -> Iterator[Solution]:
    if type(term) is not Term or not term.taint & INPUT:
        return
    if term.op == "input":
        yield {term.key: wanted}
    elif term.op == "hash":
        yield from _same_preimage(term, wanted)
    elif term.op in ("eq", "lt", "gt", "slt", "sgt"):
        yield from flipping(term) if term != wanted else ()
    else:
        for part, value in _undone(term.op, term.parts[0], term.parts[1], wanted):
            yield from giving(part, value)


def _undone(op: str, a: int, b: int, wanted: int) -> Iterator[tuple[int, int]]:
    """An operand, and the value that it needs."""
    for one, other in ((a, b), (b, a)):
        if op == "add":
            yield one, applied("sub", wanted, other)
        elif op == "mul" and other:
            yield one, applied("div", wanted, other)
        elif op == "xor":
            yield one, wanted ^ other
        elif (op == "and" and not wanted & ~other) or (op == "or" and not other):
            yield one, wanted
        elif op == "or":
            yield one, wanted & ~other
    if op == "sub":
        yield a, applied("add", wanted, b)
        yield b, applied("sub", a, wanted)
    elif op == "div":
        yield a, applied("mul", wanted, b)
    elif op == "mod" and wanted < b:
        yield a, applied("add", wanted, a - a % b)
    elif op in ("shl", "shr") and a < 256:
        yield b, applied("div" if op == "shl" else "mul", wanted, 1 << a)
    elif op == "signextend":
        yield b, wanted


def _same_preimage(term: Term, wanted: int) -> Iterator[Solution]:
    """A hash can be matched only where it is known what went into the other."""
    other = cleaned(wanted)
    if other is not None and other.op == "hash" and len(other.source.data) == len(term.source.data):
        solution: Solution = {}
        for at in term.source.terms:
            if (ours := term.source.word(at)) != (theirs := other.source.word(at)):
                solution |= next(giving(ours, theirs), {})
        yield from [solution] * bool(solution)
