"""What the attacker can know: no note and no preimage, until an honest transaction has shown it."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.proof import policy
from evmassay.proof.gates.involvement import (
    grants,
    involving_her,
    price_paid,
    whole_story,
)
from evmassay.scenario import assumptions as assumed
from evmassay.scenario.expressions import (
    ZERO,
    Blob,
    Expr,
    Hash,
    Noted,
    Num,
    Sign,
    Text,
    View,
)
from evmassay.scenario.model import Note, Scenario, Step
from evmassay.scenario.rewrite import children, expressions, rewrite, roots, walk


def borrows_a_note(scenario: Scenario, step: Step) -> bool:
    """Whether an attacker's step uses something that an honest party signed or worked out."""
    theirs = {s.label for s in whole_story(scenario) if isinstance(s, Note) and not scenario.is_attack(s)}
    return scenario.is_attack(step) and any(
        isinstance(expr, Noted) and expr.step in theirs for expr in expressions(step)
    )


def copies_at(scenario: Scenario) -> int | None:
    """The first of the steps in which the attacker uses what only a pending call shows."""
    if assumed.VISIBLE_MEMPOOL not in scenario.assumes:
        return None
    blind = replace(scenario, assumes=tuple(set(scenario.assumes) - {assumed.VISIBLE_MEMPOOL}))
    for at, step in enumerate(scenario.steps):
        so_far = replace(blind, steps=scenario.steps[: at + 1], way_out=())
        if scenario.is_attack(step) and any((*private_notes(so_far), *known_secrets(so_far))):
            return at
    return None


def _in_the_clear(step: Step) -> Iterator[Expr]:
    """What a transaction shows to anyone who reads it. A hash does not show what went into it."""

    def shown(expr: Expr) -> Iterator[Expr]:
        yield expr
        for child in () if isinstance(expr, Hash | Sign | View) else children(expr):
            yield from shown(child)

    for root in () if isinstance(step, Note) else roots(step):
        yield from shown(root)


def published(scenario: Scenario, at: int) -> set[Expr]:
    """What honest transactions have shown by this place in the whole story, or are about to."""
    told = whole_story(scenario)
    seen = list(told[:at])
    if assumed.VISIBLE_MEMPOOL in scenario.assumes:
        seen += [step for step in told[at:] if not (scenario.is_attack(step) or isinstance(step, Note))][:1]
    return {expr for step in seen if not scenario.is_attack(step) for expr in _in_the_clear(step)}


def private_notes(scenario: Scenario) -> Iterator[str]:
    given = (*grants(scenario), *involving_her(scenario))
    hers = {step.label for step in (*given, *scenario.attack) if isinstance(step, Note)}
    # What she is handed comes with the message that was signed.
    hers |= {e.step for step in given for e in expressions(step) if isinstance(e, Noted)}
    # A seller may have come by her goods through a signed quote. The control then has that call too.
    sale = price_paid(scenario)
    stocking = range(len(scenario.setup), len(scenario.setup) + (sale[0] if sale else 0))
    for at, step in enumerate(whole_story(scenario)):
        if borrows_a_note(scenario, step) and at not in stocking:
            public = published(scenario, at)
            for expr in expressions(step):
                if isinstance(expr, Noted) and expr.step not in hers:
                    halves = {Noted(expr.step, "r"), Noted(expr.step, "s")}
                    if not (expr in public or Noted(expr.step) in public or halves <= public):
                        yield f"the attacker uses {expr.step}, which no honest transaction has shown her"


def unsigned(step: Step) -> Iterator[Expr]:
    """Its expressions, without the messages that it signs. A signature hides only the key."""
    return expressions(rewrite(step, lambda expr: ZERO if isinstance(expr, Sign) else expr))


def known_secrets(scenario: Scenario) -> Iterator[str]:
    """A literal that the honest side has only ever hashed is a secret, unless the code holds it too."""
    told = whole_story(scenario)
    hashed = {
        inner
        for step in told
        if not scenario.is_attack(step)
        for expr in unsigned(step)
        if isinstance(expr, Hash)
        for inner in walk(expr)
        if (data := unguessable(inner))
        and not any(data[:32] in code.creation for code in scenario.public_codes)
    }

    def guesses(expr: Expr, public: set[Expr]) -> bool:
        return expr not in public and (expr in hashed or any(guesses(e, public) for e in children(expr)))

    for at, step in enumerate(told if hashed else ()):
        if scenario.is_attack(step) and any(guesses(root, published(scenario, at)) for root in roots(step)):
            yield "the attacker knows a secret that the honest side has only ever hashed"


def is_round(value: int) -> bool:
    near = (n for n in (value - 1, value, value + 1) if n)
    return any(len(str(n).rstrip("0")) <= policy.ROUND_DIGITS or n.bit_count() == 1 for n in near)


def unguessable(expr: Expr) -> bytes:
    if isinstance(expr, Text | Blob):
        return expr.value.encode() if isinstance(expr.value, str) else expr.value
    if (
        isinstance(expr, Num)
        and not expr.unit
        and expr.value >= policy.GUESSABLE
        and not is_round(expr.value)
    ):
        return expr.value.to_bytes(32).strip(b"\0")
    return b""
