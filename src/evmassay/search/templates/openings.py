"""Whole attacks that are worth trying once in every story, before anything is left to chance."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, islice, permutations, product, zip_longest

from evmassay.plan import knowledge
from evmassay.plan.effort import AT_ONCE
from evmassay.plan.examples import as_hers
from evmassay.plan.filling import options
from evmassay.plan.leaving import find_way_out
from evmassay.plan.timing import opcodes_used
from evmassay.scenario import abi
from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.assets import TRANSFER, minus
from evmassay.scenario.expressions import ETHER, Expr, Items, Math, Num, Ref
from evmassay.scenario.model import Call, Callback, Force, Step, Steps
from evmassay.scenario.rewrite import expressions, leaves, placed, scaled, scaled_to, with_amounts
from evmassay.search.mutation.mutators import Mutators, Plan, at_the_end, filled, numbers_of
from evmassay.search.templates.errands import errands
from evmassay.search.templates.positions import batches, delegations
from evmassay.search.templates.replays import impersonations, retellings, stand_ins
from evmassay.search.triage.shrink import BOUNDLESS

_MOST_HELPINGS = 16
_MOST_NESTED = 8
_MOST_DEALS = 160
_TSTORE = 0x5D


def _second_helpings(mutators: Mutators) -> Iterator[Plan]:
    """Only her account can sign, and only her contract is called back."""
    for actor in (mutators.account, mutators.puppet):
        out = mutators.story.ways_out[actor]
        # The owner's stock may hide the first few.
        for way_in, times in product(mutators.ways_in(actor), (2, _MOST_HELPINGS) if len(out) == 1 else (2,)):
            yield at_the_end(*way_in, *out * times)


def _nests(mutators: Mutators) -> Iterator[Plan]:
    """During each function, all the others, and so on inside those."""
    puppet, words = mutators.puppet, mutators.words
    amount = (words.pots or words.stakes)[0]
    calls = [filled(puppet, target, f, Ref(puppet), amount) for target, f in mutators.stage.services()]
    for outer in calls if len(calls) <= _MOST_NESTED else ():
        others = tuple(call for call in calls if call is not outer)
        yield from (at_the_end(Callback(puppet, each, len(each)), outer) for each in (others, others[::-1]))


def _in_one_transaction(mutators: Mutators) -> Iterator[Plan]:
    """Each two functions in one transaction, where the code keeps something for just that long."""
    stage, puppet, words = mutators.stage, mutators.puppet, mutators.words
    if _TSTORE not in opcodes_used(stage):
        return
    amount = (words.pots or words.stakes)[0]
    calls = [filled(puppet, target, f, Ref(puppet), amount) for target, f in stage.services()]
    for pair in islice(permutations(calls, 2), _MOST_DEALS):
        yield at_the_end(Callback(puppet, pair), Call(mutators.account, puppet, ""))


def _selfish(mutators: Mutators) -> Iterator[Plan]:
    """Each function, in her own favour and for all that there is."""
    actor, words = mutators.account, mutators.words
    for target, function in dict.fromkeys(words.functions):
        boundless: list[Expr] = [Num(BOUNDLESS)] * (mutators.stage.asset(target) is not None)
        for amount in (*boundless, *(words.pots or words.stakes)[:2]):
            yield at_the_end(filled(actor, target, function, Ref(actor), amount))


def _wraps(mutators: Mutators) -> Iterator[Plan]:
    """Two halves of 2**256, whose sum is next to nothing: for each of two recipients, or as two arguments."""
    actor, parties = mutators.account, [Ref(mutators.account), Ref(mutators.puppet)]

    def halves(half: Num, parameter: Parameter) -> Expr:
        if array := abi.array_of(parameter.type):
            length = array[1] or 2
            if array[0] == "address":
                return Items(tuple(parties[at % 2] for at in range(length)))
            return Items((halves(half, replace(parameter, type=array[0])),) * length)
        return half if parameter.type == "uint256" else options(parameter, choices)[0]

    def choices(parameter: Parameter) -> list[Expr]:
        return [parties[1]] * (parameter.type == "address")

    for target, function in dict.fromkeys(mutators.words.functions):
        # An amount in whole tokens is first multiplied by ten, and so by two, for each decimal.
        token = mutators.stage.asset(target)
        amounts = sorted({2**255, 2**255 + 1, 2**255 >> (token.decimals if token else 0)})
        for half in amounts if "uint256" in function.signature else ():
            arguments = (halves(Num(half), parameter) for parameter in function.inputs)
            yield at_the_end(Call(actor, target, function.signature, tuple(arguments)))


def _negative_gifts(mutators: Mutators) -> Iterator[Plan]:
    """She sends a user minus his balance, which moves it to her where sums wrap."""
    stage, her, victim = mutators.stage, mutators.account, mutators.words.victims[0]
    for target, function in dict.fromkeys(mutators.words.functions):
        people = [at for at, each in enumerate(function.inputs) if each.type == "address"]
        if (token := stage.asset(target)) and people and numbers_of(function):
            call = filled(her, target, function, Ref(her), Math("sub", Num(0), token.held_by(victim.name)))
            yield at_the_end(replace(call, arguments=placed(call.arguments, (people[-1],), victim)))


def _inflations(mutators: Mutators) -> Iterator[Plan]:
    """Be first in with a crumb, then give the pool about as much as the next user will."""
    actor = mutators.account
    for way_in in mutators.ways_in(actor) if mutators.story.acts else ():
        paid = next((e for step in way_in for e in expressions(step) if isinstance(e, Num) and e.unit), None)
        door = way_in[-1]
        if paid is None or not isinstance(door, Call):
            continue
        for crumb, halves in product((1, 1_001), (1, 2, 4)):
            gift = Num(paid.value * crumb * halves // 2, paid.unit)
            yield [(0, step) for step in (*with_amounts(way_in, crumb), gift_of(actor, door.target, gift))]


def gift_of(actor: str, target: str, amount: Num) -> Step:
    if amount.unit in (ETHER, None):
        return Force(actor, target, amount)
    return Call(actor, amount.unit or "", TRANSFER, (Ref(target), amount))


def _deals(mutators: Mutators) -> Iterator[Plan]:
    """Trade heavily with one contract, deal with another at the moved price, and trade back.

    The deal may also come inside the trade back, while the first contract's books are half done.
    """
    stage, actor = mutators.stage, mutators.puppet
    for way_in in mutators.ways_in(actor) if len(mutators.audited) > 1 else ():
        heavy = scaled(way_in, Fraction(100))
        with stage.trial():
            ok = stage.succeeds(heavy)
            gains = minus(stage.holdings(actor), stage.start[actor])
            bought = [at for at, gain in enumerate(gains) if gain > 0 and at]
            back = find_way_out(stage, heavy, AT_ONCE, [actor], "back").steps if ok and bought else ()
        if back:
            doors = {step.target for step in heavy[-1:] if isinstance(step, Call)}
            others = [(t, f) for t, f in stage.services() if t not in doors and numbers_of(f)]
            surplus = knowledge.surplus(stage, actor, bought[0])
            yield from islice(_at_the_price(mutators, heavy, others, surplus, back), _MOST_DEALS)


def _at_the_price(
    mutators: Mutators, heavy: Steps, others: list[tuple[str, Function]], surplus: Expr, back: Steps
) -> Iterator[Plan]:
    actor = mutators.puppet
    for part, (target, function) in product((100, 1_000), others):
        crumb = Math("div", surplus, Num(part))
        pots = [a.held_by(target) for a in mutators.stage.assets if mutators.stage.maybe(a.held_by(target))]
        for pot, at in product(pots, numbers_of(function)):
            deal = filled(actor, target, function, Ref(actor), crumb)
            deal = replace(deal, arguments=(*deal.arguments[:at], pot, *deal.arguments[at + 1 :]))
            pledges = [(filled(actor, t, f, Ref(actor), crumb),) for t, f in others if f is not function]
            for pledge in ((), *pledges):
                yield at_the_end(*heavy, *pledge, deal, *back)
                yield at_the_end(*heavy, *pledge, Callback(actor, (deal,)), *back)


def _past_the_widths(mutators: Mutators) -> Iterator[Plan]:
    """She asks for just where a narrow integer wraps. In a test's story she pays in so much first."""
    stage, actor = mutators.stage, mutators.account
    out, held = mutators.story.ways_out[actor], max(stage.total(stage.holders))
    asking = [(out[:at], step) for at, step in enumerate(out) if isinstance(step, Call)]
    asking += (((), as_hers(stage, calls[0], actor)) for calls in stage.examples.calls.values())
    for limit in mutators.widths:
        parts = (scaled_to(way_in, limit * 6 // 10) for way_in in mutators.ways_in(actor)[:2])
        twice = (part * 2 for part in parts if part not in mutators.ways_in(actor) and stage.works(part * 2))
        payments: Iterable[Steps] = twice if mutators.story.test else [()] * (held >= limit)
        for paying, (before, call) in product(payments, asking):
            given = leaves(abi.input_types(call.function), call.arguments)
            amounts = [at for at, kind, _ in given if kind == "uint256" and call.target in stage.audited]
            for place in amounts[:2]:
                wrapping = replace(call, arguments=placed(call.arguments, place, Num(limit)))
                yield at_the_end(*paying, *before, wrapping)


OPENINGS: list[Callable[[Mutators], Iterator[Plan]]] = [
    _second_helpings,
    _selfish,
    errands,
    _wraps,
    _negative_gifts,
    _nests,
    _in_one_transaction,
    _inflations,
    _deals,
    batches,
    delegations,
    impersonations,
    retellings,
    stand_ins,
    _past_the_widths,
]


def openings(mutators: Mutators) -> list[Plan]:
    """The stage must stand at the end of the story. The kinds take turns."""
    return list(filter(None, chain.from_iterable(zip_longest(*(list(kind(mutators)) for kind in OPENINGS)))))
