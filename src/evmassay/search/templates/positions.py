"""Openings that take a position as a user does, and then put it to a use that users don't."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import islice, product

from evmassay.plan import knowledge
from evmassay.scenario import abi
from evmassay.scenario.assets import APPROVE, TRANSFER, TRANSFER_FROM
from evmassay.scenario.expressions import ETHER, ZERO, Encode, Expr, Items, Num, Ref
from evmassay.scenario.model import Call, Steps, Wait
from evmassay.scenario.rewrite import scaled
from evmassay.scenario.stage import Stage
from evmassay.search.mutators import Mutators, Plan, at_the_end, filled, numbers_of

_COPIES = 3
_MOST_LIMITS = 3


def batches(mutators: Mutators) -> Iterator[Plan]:
    """One payment for several items, or for several calls that a function makes for her."""
    stage, actor = mutators.stage, mutators.account
    out = mutators.story.ways_out[actor]
    batching = [
        (t, f) for t, f in stage.services() if f.payable and "bytes[]" in abi.input_types(f.signature)
    ]
    for *before, call in mutators.ways_in(actor):
        if not isinstance(call, Call) or call.value == ZERO:
            continue
        types = abi.input_types(call.function)
        longer = tuple(
            Items(e.items * _COPIES) if isinstance(e, Items) and kind.endswith("[]") else e
            for e, kind in zip(call.arguments, types, strict=True)
        )
        if longer != call.arguments:
            yield at_the_end(*before, replace(call, arguments=longer), *out)
        calls = Items((Encode(call.function, call.arguments),) * _COPIES)
        for target, function in batching:
            outer = filled(actor, target, function, Ref(actor), ZERO)
            pairs = zip(outer.arguments, function.inputs, strict=True)
            arguments = tuple(calls if parameter.type == "bytes[]" else e for e, parameter in pairs)
            yield at_the_end(*before, replace(outer, arguments=arguments, value=call.value), *out)


def handovers(mutators: Mutators) -> Iterator[Plan]:
    """She passes her receipts to an accomplice, who claims on them as if he had always held them."""
    stage, actor, other = mutators.stage, mutators.account, mutators.puppet
    claims = [step for step in mutators.story.ways_out[other] if isinstance(step, Call)]
    for way_in in mutators.ways_in(actor):
        for at in (at for at, gain in enumerate(stage.flow(way_in, actor)) if at and gain > 0):
            token = stage.assets[at]
            there = Call(actor, token.name, TRANSFER, (Ref(other), knowledge.surplus(stage, actor, at)))
            back = Call(other, token.name, TRANSFER, (Ref(actor), knowledge.surplus(stage, other, at)))
            for claim in () if token.is_nft else claims:
                yield at_the_end(*way_in, there, claim, back, *mutators.story.ways_out[actor])


def delegations(mutators: Mutators) -> Iterator[Plan]:
    """An accomplice who has nothing spends her tokens with her approval."""
    stage, actor, other = mutators.stage, mutators.account, mutators.puppet
    for token in (t for t in mutators.words.tokens if t.name in stage.audited and not t.is_nft):
        pooled = Call(other, token.name, TRANSFER, (Ref(actor), token.held_by(other)))
        approval = Call(actor, token.name, APPROVE, (Ref(other), token.held_by(actor)))
        for to in (actor, other):
            spending = Call(other, token.name, TRANSFER_FROM, (Ref(actor), Ref(to), token.held_by(actor)))
            yield at_the_end(pooled, approval, spending)


def limits(mutators: Mutators) -> Iterator[Plan]:
    """She takes out all that her stake allows, and a little later tries each function on herself."""
    stage, actor = mutators.stage, mutators.account
    for steps, taken in islice(_drawn_to_the_limit(mutators), _MOST_LIMITS):
        for (target, function), pause in product(stage.services(), (Wait(60), *mutators.waits[-2:-1])):
            if any(parameter.type == "address" for parameter in function.inputs):
                for amount in (taken, Num(taken.value * 2, taken.unit)):
                    call = filled(actor, target, function, Ref(actor), amount)
                    value: Expr = amount if function.payable and taken.unit == ETHER else ZERO
                    yield at_the_end(*steps, pause, replace(call, value=value))


def _drawn_to_the_limit(mutators: Mutators) -> Iterator[tuple[Steps, Num]]:
    """A stake in one asset, and a call that takes out as much of another as the stake lets her."""
    stage, actor = mutators.stage, mutators.account
    for way_in in mutators.ways_in(actor):
        staked = stage.flow(way_in, actor)
        for (target, function), at in product(stage.services(), range(len(stage.assets))):
            asset, pot = stage.assets[at], stage.holdings(target)[at]
            if staked[at] or asset.is_nft or not pot or len(numbers_of(function)) != 1:
                continue
            call = filled(actor, target, function, Ref(actor), Num(pot // 10**4, asset.name))
            if stage.flow((*way_in, call), actor)[at] != pot // 10**4:
                continue
            # The largest stake under which her own limit binds, and not the pot.
            for size in (Fraction(2) ** n for n in range(10, -11, -1)):
                stake = scaled(way_in, size)
                if 0 < (most := _most(stage, stake, call, pot)) < pot:
                    amount = Num(most, asset.name)
                    yield (*stake, filled(actor, target, function, Ref(actor), amount)), amount
                    break


def _most(stage: Stage, before: Steps, call: Call, pot: int) -> int:
    """The largest amount, up to `pot`, for which the call works."""

    def works(amount: int) -> bool:
        arguments = tuple(Num(amount) if isinstance(e, Num) and e.unit else e for e in call.arguments)
        with stage.trial():
            return stage.do(replace(call, arguments=arguments)).ok

    with stage.trial():
        if not stage.succeeds(before):
            return 0
        low, high = (pot, pot) if works(pot) else (0, pot)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if works(middle) else (low, middle)
        return low
