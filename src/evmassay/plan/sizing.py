"""Putting a working call's numbers right by what they turn out to do, whatever the parameters are called."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice, product

from evmassay.plan.tracing.solver import trace_of
from evmassay.scenario import abi
from evmassay.scenario.assets import TOKEN_PLUMBING, Holdings, usual_amount
from evmassay.scenario.expressions import ETHER, MAX_WORD, ZERO, Expr, Items, Math, Num, Ref
from evmassay.scenario.model import Call
from evmassay.scenario.rewrite import Place, expressions, leaves, names_in, placed, rewrite_call, scaled
from evmassay.scenario.stage import Stage

CRUMB = 1_000
"""Less than one in so many of a usual amount is no payment."""
_LARGEST_COUNT = 10**6
_FAR = 50
"""A payment of so many times a usual amount, or such a part of it, is no usual one."""
_LARGER = tuple(10**power for power in (1, 2, 3, 5, 8))
_MOST_ETHER = 10**5
_ETHER_STAKE = 5 * 10**18
_SIGNS_FOR_ETHER = (0, int("ee" * 20, 16))
_A_TERM = 10**18
"""One for one, in the usual fixed point."""


def usual_amounts(stage: Stage) -> Holdings:
    """Of each asset, what a user deals in."""
    held = stage.start[stage.scenario.honest[0]]
    return tuple(usual_amount(asset, n or MAX_WORD) for asset, n in zip(stage.assets, held, strict=True))


def is_material(stage: Stage, flow: Holdings) -> bool:
    return any(n and abs(n) * CRUMB >= usual for n, usual in zip(flow, usual_amounts(stage), strict=True))


def of_a_usual_size(stage: Stage, call: Call, amounts: list[Place]) -> Call:
    """A number of lots, or a price that is multiplied, is chosen so that she pays about a usual amount."""
    if not amounts or call.value != ZERO:
        return call
    flow, held = stage.flow((call,), call.actor), stage.holdings(call.actor)
    paid = min(range(len(flow)), key=flow.__getitem__)
    if flow[paid] >= 0 or stage.assets[paid].is_nft:
        return call
    usual = usual_amount(stage.assets[paid], held[paid])
    if usual <= -flow[paid] * _FAR and -flow[paid] <= usual * _FAR:
        return call
    given = {place: e for place, _, e in leaves(abi.input_types(call.function), call.arguments)}
    numbers = {place: stage.maybe(given[place]) or 0 for place in amounts}
    # A payment that is one of the numbers has been made as large as works.
    if -flow[paid] in numbers.values() and -flow[paid] > _LARGEST_COUNT:
        return call
    for place in sorted(numbers, key=numbers.__getitem__, reverse=usual < -flow[paid]):
        resized = Num(numbers[place] * usual // -flow[paid], stage.assets[paid].name)
        other = replace(call, arguments=placed(call.arguments, place, resized))
        if usual <= -2 * stage.flow((other,), call.actor)[paid] <= 4 * usual:
            return other
    return call


def in_its_unit(stage: Stage, call: Call) -> Call:
    """An amount is of the asset that it turns out to move, and has as many whole units as were meant."""
    moved = sorted(zip(stage.flow((call,), call.actor), stage.assets, strict=True), key=lambda each: -each[0])
    # Of two assets that move by as much, it is rather the one that she pays.
    assets = {abs(n): asset for n, asset in moved if n}
    held = dict(zip(stage.assets, stage.holdings(call.actor), strict=True))

    def named(expr: Expr, *, resizes: bool) -> Expr:
        old = stage.asset(expr.unit) if isinstance(expr, Num) and expr.unit else None
        if not (isinstance(expr, Num) and old and (new := assets.get(expr.value))):
            return expr
        is_off = resizes and new.decimals != old.decimals and expr.value == usual_amount(old, held[old])
        return Num(usual_amount(new, held[new]) if is_off and held[new] else expr.value, new.name)

    resized, renamed = (
        replace(rewrite_call(call, partial(named, resizes=each)), value=call.value) for each in (True, False)
    )
    return resized if resized == renamed or stage.works((resized,)) else renamed


def with_bounded_terms(stage: Stage, call: Call) -> Call:
    """A limit that is kept, and not just checked, is an offer to others. Nobody leaves that boundless."""
    given = leaves(abi.input_types(call.function), call.arguments)
    boundless = [place for place, _, expr in given if expr == Num(MAX_WORD)]
    if not boundless or call.function in TOKEN_PLUMBING:
        return call
    if all(word != MAX_WORD for word, _ in trace_of(stage, call).writes.values()):
        return call
    for place in boundless:
        bounded = replace(call, arguments=placed(call.arguments, place, Num(_A_TERM)))
        call = bounded if stage.works((bounded,)) else call
    return call


def in_full(call: Call) -> Call:
    """With all of an amount of which the planner took half."""
    return rewrite_call(
        call, lambda e: e.left if isinstance(e, Math) and (e.op, e.right) == ("div", Num(2)) else e
    )


def enlarged(call: Call) -> Iterator[Call]:
    """Ever larger. A number of tokens may have to grow much more than the ether that pays for it."""
    for factor in _LARGER:
        [goods], [price] = (scaled((call,), Fraction(each)) for each in (factor, min(factor, _MOST_ETHER)))
        assert isinstance(goods, Call)
        assert isinstance(price, Call)
        yield replace(goods, value=price.value)


def with_more(call: Call, amounts: list[tuple[Place, Expr]]) -> Iterator[Call]:
    """With half of what it pays, or less, for an amount that is zero. Then all larger, for a minimum."""
    paid = (
        given for given in (call.value, *(e for _, e in amounts)) if isinstance(given, Num) and given.unit
    )
    for first in islice(paid, 1):
        zeros = (place for place, given in amounts if given == ZERO)
        for place, factor, part in product(zeros, (1, *_LARGER[:2]), (Fraction(11, 20), Fraction(1, 10))):
            [other] = scaled(
                (_with(call, place, Num(int(first.value * part), first.unit)),), Fraction(factor)
            )
            assert isinstance(other, Call)
            yield other


def without_floors(stage: Stage, call: Call) -> Call:
    """A floor that was guessed as an amount would make the call fail at other sizes and prices."""
    given = leaves(abi.input_types(call.function), call.arguments)
    numbers = [place for place, kind, expr in given if abi.is_uint(kind) and expr != ZERO]
    if not numbers or (len(numbers) == 1 and call.value == ZERO):
        return call
    flow = stage.flow((call,), call.actor)
    for place in numbers if max(flow) > 0 else ():
        unlimited = _with(call, place, ZERO)
        is_idle = stage.flow((unlimited,), call.actor) == flow
        if is_idle and any(_binds_at(stage, call, place, n) for n in flow):
            call = unlimited
    return call


def _binds_at(stage: Stage, call: Call, place: Place, received: int) -> bool:
    exact, more = ((_with(call, place, Num(n)),) for n in (received, received + 1))
    return received > 0 and stage.works(exact) and not stage.works(more)


def _with(call: Call, place: Place, number: Expr) -> Call:
    return replace(call, arguments=placed(call.arguments, place, number))


def paid_in_ether(stage: Stage, call: Call) -> Iterator[Call]:
    """With each usual sign for ether in the place of its tokens, and the ether that its amounts then name."""
    stake = Num(_ETHER_STAKE, ETHER)

    def changed(expr: Expr, sign: int) -> Expr:
        if isinstance(expr, Ref) and stage.asset(expr.name):
            return Num(sign)
        return stake if isinstance(expr, Num) and expr.unit else expr

    given = zip(abi.input_types(call.function), call.arguments, strict=True)
    singles = (Items(e.items[:1]) if isinstance(e, Items) and t.endswith("[]") else e for t, e in given)
    call = replace(call, arguments=tuple(singles))
    for sign in _SIGNS_FOR_ETHER:
        other = rewrite_call(call, partial(changed, sign=sign))
        amounts = sum(expr == stake for expr in expressions(replace(other, value=ZERO)))
        if amounts and any(map(stage.asset, names_in(call) - {call.target})):
            yield replace(other, value=Num(amounts * _ETHER_STAKE, ETHER))
