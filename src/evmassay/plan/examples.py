"""Calls that are known to work, from a project's tests, as patterns for anybody else's."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from evmassay.plan.filling import Choices
from evmassay.scenario import abi
from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.assets import is_open_to_all
from evmassay.scenario.expressions import ZERO, Expr, Math, Noted, Num, Recalled, Ref, Shown, Sign, View
from evmassay.scenario.model import Call, Note, Step, Steps
from evmassay.scenario.rewrite import leaves, placed, recast, rewrite, rewrite_expr
from evmassay.scenario.stage import Stage

_EACH = 3
"""Examples of one function."""
_CHOICES = 5
_SHARES = ((999, 1_000), (9, 10), (1, 2))
"""Of an amount that no longer comes out whole."""


def examples_of(stage: Stage, target: str, signature: str) -> list[Call]:
    return stage.examples.calls.get((target, signature), [])[:_EACH]


def adopted(stage: Stage, steps: Steps, old: str, new: str) -> Steps:
    """The steps in another's name. She signs for herself, and goes on using results that are not theirs."""
    own = {step.label for step in steps if isinstance(step, Call)}
    signer = stage.operators.get(new, new)

    def resigned(expr: Expr) -> Expr:
        note = stage.examples.notes.get(expr.step) if isinstance(expr, Noted) else None
        if isinstance(expr, Noted) and note and note.actor == old and isinstance(note.value, Sign):
            return Sign(signer, note.value.digest, "bytes" if expr.part == "whole" else expr.part)
        return expr

    def foreign(expr: Expr) -> Expr:
        """`recast` goes by a label's first word."""
        return (
            replace(expr, step="=" + expr.step)
            if isinstance(expr, Recalled) and expr.step not in own
            else expr
        )

    def restored(expr: Expr) -> Expr:
        return replace(expr, step=expr.step.removeprefix("=")) if isinstance(expr, Recalled) else expr

    kept = tuple(rewrite(rewrite(step, resigned), foreign) for step in steps if not isinstance(step, Note))
    return tuple(rewrite(step, restored) for step in recast(kept, old, new))


def as_hers(stage: Stage, call: Call, actor: str) -> Call:
    """The call by this actor, with her in the place of everyone whom it names."""
    [mine] = adopted(stage, (call,), call.actor, actor)
    hers = renamed(mine, stage.scenario.honest, actor)
    assert isinstance(hers, Call)
    return replace(hers, actor=actor, label=None, joined=False)


def renamed(step: Step, names: Collection[str], new: str) -> Step:
    return rewrite(step, lambda expr: Ref(new) if isinstance(expr, Ref) and expr.name in names else expr)


def with_known_structs(stage: Stage, function: Function, arguments: tuple[Expr, ...]) -> tuple[Expr, ...]:
    """A struct is mostly a key, such as a market's, which no guess of its parts would hit."""
    known = (stage.examples.values.get(p.type) if p.type.endswith(")") else None for p in function.inputs)
    return tuple(values[0] if values else guess for values, guess in zip(known, arguments, strict=True))


def pays_in(stage: Stage, steps: Steps, actor: str) -> bool:
    """Whether she would give up something of which newcomers have plenty, as no receipt is."""
    plenty = stage.start[stage.scenario.honest[0]]
    return any(n < 0 < held for n, held in zip(stage.flow(steps, actor), plenty, strict=True))


def variations(stage: Stage, actor: str, choices: Choices) -> Iterator[Call]:
    """Each example in her name: as it is, with what the books give her for an amount, or for less."""
    for calls in stage.examples.calls.values():
        hers = dict.fromkeys(
            as_hers(stage, call, actor)
            for call in calls[:_EACH]
            if call.value == ZERO and is_open_to_all(stage.scenario, call)
        )
        if not any(pays_in(stage, (call,), actor) for call in hers):
            yield from dict.fromkeys(
                other for call in hers for other in (call, *_resized(stage, call, choices))
            )


def _resized(stage: Stage, call: Call, choices: Choices) -> Iterator[Call]:
    found = list(leaves(abi.input_types(call.function), call.arguments))
    open_ = [
        (place, kind, e)
        for place, kind, e in found
        if _is_open(e) and kind != "address" and abi.is_word(kind)
    ]
    function = stage.function(call)
    for place, kind, old in open_[:2]:
        name = function.inputs[place[0]].name if function else ""
        for new in (*_like(old, kind), *choices(Parameter(name, kind))[:_CHOICES]):
            yield replace(call, arguments=placed(call.arguments, place, new))
    # Of two numbers side by side, such as assets and shares, it may be one or the other.
    for place, kind, _ in open_[:1]:
        beside = (
            p
            for p, k, e in found
            if k == kind and e == ZERO and abs(p[-1] - place[-1]) == 1 and p[:-1] == place[:-1]
        )
        for other in beside:
            for new in choices(Parameter("", kind))[:_CHOICES]:
                yield replace(call, arguments=placed(placed(call.arguments, place, ZERO), other, new))


def _is_open(expr: Expr) -> bool:
    """Whether it is an amount or an id, which would be another for another user or at another time."""
    return isinstance(expr, View | Shown | Math) or (isinstance(expr, Num) and expr.unit is not None)


def _like(old: Expr, abi_type: str) -> Sequence[Expr]:
    if not abi.is_uint(abi_type):
        return ()
    whole = rewrite_expr(old, lambda e: e.left if isinstance(e, Math) and e.op == "div" else e)
    return [whole, *(Math("div", Math("mul", whole, Num(part)), Num(of)) for part, of in _SHARES)]
