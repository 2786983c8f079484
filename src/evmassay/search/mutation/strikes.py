"""One call of each function on what the story's users have, by their ids or in their names."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product

from evmassay.plan.guesses import from_now
from evmassay.plan.sizing import in_full
from evmassay.plan.timing import YEAR
from evmassay.scenario.assets import APPROVE
from evmassay.scenario.expressions import MAX_WORD, Expr, Num, Ref
from evmassay.scenario.model import Call, Steps, door_of
from evmassay.scenario.rewrite import placed, rewrite_expr, scaled
from evmassay.search.mutation.mutators import Mutators

MOST_IDS = 3
_TERMS = (4 * YEAR, YEAR)
_SMALL = Fraction(1, 100)


def strikes(mutators: Mutators, example: Call) -> Iterator[Call]:
    copies = mutators.copies
    yield from _diverted(mutators, example)
    for call in copies.each_bound(example, mutators.account, copies.ids(mutators.story.steps)[:MOST_IDS]):
        calls = [call, in_full(call)]
        for victim in _victims(mutators):
            calls += _in_the_name_of(mutators, example, call, victim)
        amounts = [place for place, kind, _ in copies.holes(call) if kind == "amount"]
        calls += [replace(c, arguments=placed(c.arguments, p, Num(1))) for c in calls for p in amounts[:1]]
        calls += (each for call in list(calls) for each in _for_long(mutators, call))
        yield from dict.fromkeys(calls)


def _diverted(mutators: Mutators, example: Call) -> Iterator[Call]:
    """A user's own call, with her in the place of just one of the several people whom it names."""
    her = mutators.account
    people = [place for place, kind, _ in mutators.copies.holes(example) if kind == "person"]
    for place in people if len(people) > 1 else ():
        yield replace(example, actor=her, label=None, arguments=placed(example.arguments, place, Ref(her)))


def on_her_own_authority(mutators: Mutators) -> Iterator[tuple[Call, Call]]:
    """She names the victim by a call that costs nothing, as one names an operator, and then acts for her."""
    copies, actor = mutators.copies, mutators.account
    ids, usage = copies.ids(mutators.story.steps)[:MOST_IDS], copies.usage
    free = (each for each in copies.examples if door_of(each) not in usage.payments | usage.payouts)
    naming = [each for each in free if [kind for _, kind, _ in copies.holes(each)].count("person") == 1]
    tokens = (name for name, code in mutators.stage.audited.items() if APPROVE in code.by_signature)
    naming += (Call(actor, name, APPROVE, (Ref(actor), Num(MAX_WORD))) for name in tokens)
    for victim, first, example in product(_victims(mutators)[:2], naming, copies.examples):
        named = copies.bound(first, actor, ids[0] if ids else None, victim)
        for call in copies.each_bound(example, actor, ids) if example is not first else ():
            theirs = _in_the_name_of(mutators, example, call, victim)
            for each in dict.fromkeys((*theirs, *[in_full(call)] * copies.takes_an_id(example))):
                yield named, each


def joined_to_hers(mutators: Mutators) -> Iterator[Steps]:
    """She opens a small entry for a long term, and makes each call that takes it and a user's."""
    copies, her = mutators.copies, mutators.account
    for way_in, example in product(mutators.ways_in(her)[:2], copies.examples):
        places = [place for place, kind, _ in copies.holes(example) if kind == "id"]
        *before, entry = way_in
        keys = [*copies.ids(way_in)[:1], *copies.ids(mutators.story.steps)[:1]]
        if len(places) == len(keys) == 2 and isinstance(entry, Call):
            for opening, (one, other) in product((entry, *_for_long(mutators, entry)), (keys, keys[::-1])):
                call = in_full(copies.bound(example, her, one))
                yield *before, opening, replace(call, arguments=placed(call.arguments, places[1], other))


def _victims(mutators: Mutators) -> list[str]:
    return list(dict.fromkeys(each.name for each in mutators.words.victims if isinstance(each, Ref)))


def _in_the_name_of(mutators: Mutators, example: Call, call: Call, victim: str) -> Iterator[Call]:
    """Her call for all that the victim has, naming the victim in one place, or in all of them."""
    copies = mutators.copies
    holes, users = copies.holes(call), copies.users

    def the_victims(expr: Expr) -> Expr:
        """The example's books may be those of the party whom it names."""
        return Ref(victim) if isinstance(expr, Ref) and expr.name in users else expr

    people = [place for place, kind, _ in holes if kind == "person"]
    key = next((given for _, kind, given in holes if kind == "id"), None)
    whole = in_full(copies.bound(example, victim, key, call.actor))
    for places in (*([each] for each in people[:3]), *[people] * (len(people) > 1)):
        arguments = tuple(rewrite_expr(each, the_victims) for each in whole.arguments)
        for place in places:
            arguments = placed(arguments, place, Ref(victim))
        yield replace(call, arguments=arguments)
        # Where the victim is paid too, the harm is in the terms that she sets.
        for place, _, given in holes if places is people else ():
            if isinstance(given, Num):
                yield replace(call, arguments=placed(arguments, place, Num(MAX_WORD)))


def _for_long(mutators: Mutators, call: Call) -> Iterator[Call]:
    """With a small amount and a long term, which may hold for what a user has paid in too."""
    for place, kind, _ in mutators.copies.holes(call):
        for term in _TERMS if kind in ("span", "moment") else ():
            longer = placed(call.arguments, place, Num(term) if kind == "span" else from_now(term))
            [small] = scaled((replace(call, arguments=longer),), _SMALL)
            assert isinstance(small, Call)
            yield small
