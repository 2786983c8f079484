"""Random calls near those that have worked: the same shape, with her ids, and other amounts and parties."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

from evmassay.plan.pool import THE_ID, Kind, Pool, with_id
from evmassay.plan.sizing import in_full
from evmassay.scenario import abi
from evmassay.scenario.expressions import MAX_WORD, ZERO, Expr, Items, Math, Num, Ref, Shown, View
from evmassay.scenario.model import Call, Door
from evmassay.scenario.rewrite import Place, placed, rewrite_call, rewrite_expr, scaled
from evmassay.search.mutation.mutators import Mutators, filled
from evmassay.search.mutation.twists import HALVES
from evmassay.search.stories.copies import FIRST_IDS

_EXAMPLES = 4
_MOST_HOLES = 12
_FACTORS = tuple(map(Fraction, ("1/2", "1/2", "1/10", "1/1000", "2", "10", "100")))
_EDGES = (*map(Num, (0, 0, 1, 1, 1, MAX_WORD, MAX_WORD)), *HALVES)
_LIST_LENGTHS = (2, 2, 3, 5)
_RESTLESS: dict[Kind, float] = {"choice": 0.5, "contract": 0.3}
"""How often an argument of these kinds changes, whichever other does."""

Hole = tuple[Place, Kind, Expr]


@dataclass(frozen=True)
class _Shape:
    """A call in an attacker's name, with `THE_ID` for each id that it takes."""

    call: Call
    holes: list[Hole]
    alike: list[tuple[Hole, Hole]]
    """The pairs of holes whose values might change places."""
    is_keyed: bool
    has_a_list: bool


class Variations:
    def __init__(self, mutators: Mutators) -> None:
        """The stage must stand at the end of the story."""
        stage, copies, story = mutators.stage, mutators.copies, mutators.story
        self._mutators, self._copies, self._random = mutators, copies, mutators.random
        self._examples = {
            door: [*calls[:_EXAMPLES], *filter(copies.other_party, calls[:_EXAMPLES])]
            for door, calls in copies.usage.calls.items()
        }
        for target, function in stage.services():
            guess = filled(
                mutators.account, target, function, Ref(mutators.account), mutators.words.stakes[0]
            )
            door = target, function.signature
            self._examples.setdefault(door, [guess, *filter(None, [copies.usage.nearest.get(door)])])
        self.doors = list(self._examples)
        self._shapes: dict[tuple[Door, int, str, Fraction], _Shape] = {}
        self._their_ids = copies.ids(story.steps)
        self._tokens: list[Expr] = [Ref(token.name) for token in mutators.words.tokens]
        pool, users = Pool(stage, story.steps), stage.scenario.honest[:2]
        self._books = {
            her: [_in_her_name(view, users, her) for user in users for view in pool.limits(user)]
            for her in stage.scenario.attackers
        }

    def call(self, door: Door, actor: str, ids: list[Expr], size: Fraction) -> Call:
        """`ids` are hers, the latest first, and `size` is her amounts against an honest user's."""
        random = self._random
        shape = self._shape(door, random.randrange(len(self._examples[door])), actor, size)
        call, holes, key = shape.call, shape.holes, self._an_id(ids)
        arguments, keys = call.arguments, 0
        changed = random.randrange(len(holes)) if holes and random.random() < 0.55 else None
        for at, (place, kind, old) in enumerate(holes):
            new = old
            if old == THE_ID:
                new, keys = self._an_id([each for each in ids if each != key]) if keys else key, keys + 1
            elif at == changed or random.random() < _RESTLESS.get(kind, 0):
                new = self._other(actor, kind, old, key)
            if new is not old:
                arguments = placed(arguments, place, new)
        if shape.alike and random.random() < 0.15:
            (one, _, first), (other, _, second) = random.choice(shape.alike)
            arguments = placed(placed(arguments, one, second), other, first)
        is_repriced = call.value != ZERO and random.random() < 0.3
        value = self._amount(actor, call.value, key) if is_repriced else call.value
        call = replace(call, arguments=arguments, value=value)
        if shape.is_keyed:
            call = rewrite_call(call, lambda expr: key if expr == THE_ID else expr)
        roll = random.random()
        if roll < 0.35:
            call = in_full(call)
        elif roll < 0.5:
            [call] = scaled((call,), random.choice(_FACTORS))  # type: ignore[assignment]
        return self._with_longer_lists(call, key, ids) if shape.has_a_list and random.random() < 0.4 else call

    def changed(self, call: Call, ids: list[Expr]) -> Call:
        """One of her own calls, with longer lists or with another value for one argument."""
        holes = self._copies.holes(call)
        key = next((given for _, kind, given in holes if kind == "id"), ids[0] if ids else ZERO)
        if "[]" in call.function and self._random.random() < 0.6:
            return self._with_longer_lists(call, key, ids)
        if call.value != ZERO and self._random.random() * (len(holes) + 1) < 1:
            return replace(call, value=self._amount(call.actor, call.value, key))
        if not holes:
            return call
        place, kind, old = self._random.choice(holes)
        new = self._an_id(ids) if kind == "id" else self._other(call.actor, kind, old, key)
        return replace(call, arguments=placed(call.arguments, place, new))

    def _shape(self, door: Door, which: int, actor: str, size: Fraction) -> _Shape:
        if (door, which, actor, size) not in self._shapes:
            example, copies = self._examples[door][which], self._copies
            person, accomplice = copies.other_party(example), self._mutators.words.accomplices[actor].name
            # Each such example stands twice: she deals with the same party, or with her accomplice.
            person = accomplice if person and self._examples[door].index(example) < which else person
            [call] = scaled((copies.bound(example, actor, THE_ID, person),), size)
            assert isinstance(call, Call)
            has_a_list = any(kind.endswith("[]") for kind in abi.input_types(call.function))
            holes = copies.holes(call)
            alike = [(a, b) for a, b in combinations(holes[:_MOST_HOLES], 2) if a[1] == b[1] and a[2] != b[2]]
            shape = _Shape(call, holes, alike, copies.takes_an_id(example), has_a_list)
            self._shapes[door, which, actor, size] = shape
        return self._shapes[door, which, actor, size]

    def _an_id(self, ids: list[Expr]) -> Expr:
        roll = self._random.random()
        if ids and roll < 0.8:
            return ids[0] if roll < 0.4 else self._random.choice(ids)
        return self._random.choice((self._their_ids if roll % 0.1 < 0.07 else None) or FIRST_IDS)

    def _other(self, actor: str, kind: Kind, old: Expr, key: Expr) -> Expr:
        random, words = self._random, self._mutators.words
        match kind:
            case "amount":
                return self._amount(actor, old, key)
            case "person":
                other = words.accomplices[actor]
                return random.choice((other, other, other, Ref(actor), words.victims[0]))
            case "contract":
                return random.choice(self._tokens) if self._tokens and random.random() < 0.5 else words.puppet
            case "choice":
                return Num(random.choice([n for n in (0, 0, 1, 1, 2, 3) if Num(n) != old]))
            case "id" | "nft":
                return random.choice((key, Math("add", old, Num(1)), Math("sub", old, Num(1))))
            case "span" | "moment" | "setting":
                scaled_ = Math("mul", old, Num(10)), Math("div", old, Num(2))
                return random.choice((ZERO, Num(1), *scaled_, random.choice(HALVES)))
        return old

    def _amount(self, actor: str, old: Expr, key: Expr) -> Expr:
        roll, books = self._random.random(), self._books[actor]
        if roll < 0.3 and books:
            view = with_id(self._random.choice(books), key)
            return view if roll < 0.18 else Math("div", view, Num(2))
        if roll < 0.42 and (pots := self._mutators.words.pots):
            return self._random.choice(pots)
        if roll > 0.8:
            return self._random.choice(_EDGES)
        factor = self._random.choice(_FACTORS)
        if isinstance(old, Num):
            return Num(int(old.value * factor) & MAX_WORD, old.unit)
        return Math("mul", old, Num(int(factor))) if factor > 1 else Math("div", old, Num(int(1 / factor)))

    def _with_longer_lists(self, call: Call, key: Expr, ids: list[Expr]) -> Call:
        """All its lists grow together: by the same item again, or by her other ids."""
        length, repeats = self._random.choice(_LIST_LENGTHS), self._random.random() < 0.7

        def longer(kind: str, given: Expr) -> Expr:
            if not (kind.endswith("[]") and isinstance(given, Items) and given.items):
                return given
            if repeats or given.items[0] != key:
                return Items((self._random.choice(given.items),) * length)
            return Items(tuple(dict.fromkeys((key, *ids)))[:length])

        return replace(call, arguments=tuple(map(longer, abi.input_types(call.function), call.arguments)))


def _in_her_name(view: Expr, users: tuple[str, ...], her: str) -> Expr:
    def change(expr: Expr) -> Expr:
        if isinstance(expr, View) and expr.caller:
            return replace(expr, caller=her)
        if isinstance(expr, Shown):
            return THE_ID
        return Ref(her) if isinstance(expr, Ref) and expr.name in users else expr

    return rewrite_expr(view, change)
