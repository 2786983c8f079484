"""Calls at the limit of what the code allows: the largest loan, the most leverage."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from evmassay.plan.kinds import Kinds
from evmassay.scenario.abi import input_types
from evmassay.scenario.expressions import Expr, Num
from evmassay.scenario.model import Call
from evmassay.scenario.rewrite import Place, leaves, placed
from evmassay.scenario.stage import Stage

_ROUND = sorted({n * 10**power // 10 for power in range(31) for n in (10, 15, 20, 30, 40, 50, 60, 70, 80)})
_DEARER = 2
"""A number that makes her pay so many times more is her stake, and not what she risks with it."""
_MOST_LEVERAGE = 1_000
"""A stake that may be this much smaller backs nothing."""


def largest(stage: Stage, call: Call, place: Place) -> Call:
    """With the largest round number that works at this place."""

    def fails(amount: int) -> bool:
        return not stage.works((_sized(call, place, amount),))

    # A small amount may fail too, as one below the least loan does.
    given = stage.maybe(_at(call, place)) or 0
    least = bisect_left(_ROUND, given) if given and not fails(given) else 0
    working = bisect_left(_ROUND, True, least, key=fails)
    return _sized(call, place, _ROUND[working - 1]) if working > least else call


def strained(stage: Stage, kinds: Kinds, call: Call) -> Iterator[Call]:
    """She asks for the most that her stake allows, or stakes the least for what she asks."""
    paid = min(stage.flow((call,), call.actor))
    for place, kind, given in kinds.holes(stage, call):
        if kind != "amount" or not (old := stage.maybe(given)):
            continue
        most = largest(stage, call, place)
        is_bounded = old < (stage.maybe(_at(most, place)) or 0) < _ROUND[-1]
        if is_bounded and min(stage.flow((most,), call.actor)) >= _DEARER * paid:
            yield most
        smaller = [_sized(call, place, n) for n in _ROUND if old // _MOST_LEVERAGE <= n < old and paid < 0]
        if 0 < (at := bisect_left(smaller, True, key=lambda each: stage.works((each,)))) < len(smaller):
            yield from [smaller[at]] * (min(stage.flow((smaller[at],), call.actor)) > paid)


def _at(call: Call, place: Place) -> Expr:
    return next(each for at, _, each in leaves(input_types(call.function), call.arguments) if at == place)


def _sized(call: Call, place: Place, amount: int) -> Call:
    old = _at(call, place)
    new = Num(amount, old.unit if isinstance(old, Num) else None)
    return replace(call, arguments=placed(call.arguments, place, new))
