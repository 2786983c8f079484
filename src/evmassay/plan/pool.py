"""The typed value pool: what a party could pass for each parameter, as late-bound expressions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Literal

from evmassay.plan import guesses, knowledge
from evmassay.plan.filling import parts
from evmassay.plan.timing import YEAR
from evmassay.scenario import abi
from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.assets import minus, usual_amount
from evmassay.scenario.expressions import (
    ETHER,
    MAX_WORD,
    ZERO,
    Blob,
    Encode,
    Expr,
    Hash,
    Items,
    Logged,
    Math,
    Noted,
    Num,
    Recalled,
    Ref,
    Returned,
    Text,
    View,
)
from evmassay.scenario.model import Call, Steps
from evmassay.scenario.rewrite import Place, expressions, rewrite_expr, walk
from evmassay.scenario.stage import Stage

Kind = Literal[
    "id", "nft", "amount", "span", "moment", "setting", "choice", "person", "contract", "hash", "text", "data"
]
Slot = tuple[Place, Parameter]
"""One single value among a call's arguments."""

LARGEST_ID = 10**4
_LEAST_HASH = 2**160
_MOST_IDS = 4
_MOST_BOOKS = 8
_MOST_COUNTS = 3
_COUNTS = "count next last latest current id epoch round week period length nonce"
THE_ID = Num(-1)
"""In a view, it stands for the id that the call goes on to name."""


def kind_by_name(parameter: Parameter) -> Kind:
    """What its type and its name suggest. How the code uses it, where that is known, goes first."""
    name, abi_type = parameter.name, parameter.type
    if abi_type == "address":
        is_contract = parameter.declared.startswith("contract") or guesses.says(name, guesses.CONTRACTS)
        return "contract" if is_contract and not guesses.says(name, "owner holder") else "person"
    if abi_type in ("string", "bytes"):
        return "text" if abi_type == "string" else "data"
    if "int" not in abi_type:
        return "choice" if abi_type == "bool" else "hash"
    if guesses.says(name, "id"):
        return "nft" if guesses.says(name, "token nft item") else "id"
    if guesses.says(name, guesses.IDS) and not guesses.says(name, "amount per duration length"):
        return "id"
    if abi_type == "uint8":
        return "choice"
    return "setting" if guesses.for_a_user(parameter) else "amount"


def wants_an_nft(parameter: Parameter) -> bool:
    is_named = guesses.says(parameter.name, "nft collection") and "ERC20" not in parameter.declared
    return "721" in parameter.declared or is_named


def skeleton(parameter: Parameter, length: int) -> Expr:
    """A value of the parameter's shape, in which each list of free length is so long."""
    if array := abi.array_of(parameter.type):
        # A tree of one leaf has an empty proof.
        size = array[1] or (0 if array[0] == "bytes32" and guesses.says(parameter.name, "proof") else length)
        return Items((skeleton(replace(parameter, type=array[0]), length),) * size)
    if parameter.type.startswith("("):
        return Items(tuple(skeleton(part, length) for part in parts(parameter)))
    return ZERO


def slots(
    parameters: Sequence[Parameter], arguments: Sequence[Expr], place: Place = ()
) -> Iterator[tuple[Place, Parameter, Expr]]:
    """Each single value among the arguments, with its place and its parameter."""
    for at, (parameter, argument) in enumerate(zip(parameters, arguments, strict=True)):
        if isinstance(argument, Items):
            array = abi.array_of(parameter.type)
            inner = [replace(parameter, type=array[0])] * len(argument.items) if array else parts(parameter)
            yield from slots(inner, argument.items, (*place, at))
        else:
            yield (*place, at), parameter, argument


def ids_from(stage: Stage, call: Call) -> dict[int, Expr]:
    """The ids among what a call has returned and logged."""
    function = stage.function(call)
    is_a_flag = function is not None and [each.type for each in function.outputs] == ["bool"]
    results = (e for e in knowledge.results(stage, (call,)) if not (is_a_flag and isinstance(e, Returned)))
    found = knowledge.distinct(stage, results)
    return {value: expr for value, expr in found.items() if not LARGEST_ID < value < _LEAST_HASH}


class Pool:
    """It can be used only while the stage stands after `history`."""

    def __init__(self, stage: Stage, history: Steps, numbers: Sequence[int] = ()) -> None:
        self._stage, self._numbers = stage, numbers
        self._calls = [step for step in history if isinstance(step, Call)]
        self._books: dict[str, list[Expr]] = {}
        self._limits: dict[str, list[Expr]] = {}

    def choices(
        self, actor: str, parameter: Parameter, kind: Kind, rank: int, *, for_others: bool
    ) -> list[Expr]:
        """The likeliest first. Of a call's several ids, people or contracts, this has that `rank`.

        With `for_others`, other people, their ids and other tokens come before her and hers.
        """
        stage, echoes = self._stage, self._echoes(parameter)
        tokens: list[Expr] = [Ref(asset.name) for asset in stage.assets[1:]]
        people: list[Expr] = [Ref(name) for name in dict.fromkeys((actor, *stage.scenario.honest))]
        # A stand-in has the name of the parameter that it was made for.
        namesake = parameter.name.strip("_")
        is_served = namesake in stage.contracts and stage.contracts[namesake].stand_in
        served: list[Expr] = [Ref(namesake)] * bool(is_served)
        found: list[Expr]
        match kind:
            case "person":
                found = [*served, *_rotated(people, (rank + 1) * for_others), *echoes, *tokens[:2], ZERO]
            case "contract":
                wants_nft = wants_an_nft(parameter)
                fitting: list[Expr] = [Ref(a.name) for a in stage.assets[1:] if a.is_nft == wants_nft]
                # The token that she has last named under this name is likelier than any other.
                known = (each for each in echoes[: not rank] if each in fitting)
                usual = list(dict.fromkeys((*served, *known, *_rotated(fitting, rank))))
                # An account may stand for an asset of its own, as a creator does for her shares.
                named = [e for _, e in self._arguments if e in people][:1]
                found = [*_rotated(usual, for_others), *echoes, *named, *map(Ref, stage.contracts), ZERO]
                found += people[:1]
            case "text":
                found = [*echoes, Text(actor), Text(actor * 3)]
            case "data":
                found = [*(each for each in echoes if isinstance(each, Encode)), Blob(b"")]
            case "hash":
                hashes = [expr for value, expr in self._ids.items() if value >= _LEAST_HASH]
                own = Hash(("string",), (Text(actor),))
                found = [*echoes, *self._hashed(parameter), *hashes, own, *self._roles, ZERO]
            case "choice":
                is_a_flag = parameter.type == "bool"
                found = [Num(1), ZERO] if is_a_flag else _rotated([Num(1), ZERO, Num(2)], rank)
            case "id":
                ids = sorted(self.ids, key=lambda expr: is_hers(expr, actor) == for_others)
                owned = [n for each in (actor, *stage.audited) for n in knowledge.owned_ids(stage, each)[:1]]
                ids = _rotated(ids, rank)
                # The entry that was last dealt with is likelier than an older one, and a second id may be
                # a place in that entry's list.
                first = ids[: len(ids) > rank]
                found = [*first, *echoes[:1], *([ZERO] if rank else []), *ids, *self._counted, *owned]
                found += ZERO, Num(1), Num(2)
            case _:
                found = self._numbers_for(actor, parameter, kind)
                stated = [each for each in echoes if isinstance(each, Num)]
                found = [*self._revisions(parameter), *found[:1], *stated[:1], *found[1:]]
                found = guesses.fitting(parameter, found) or [ZERO]
        return list(dict.fromkeys(found))

    def _numbers_for(self, actor: str, parameter: Parameter, kind: Kind) -> list[Expr]:
        week = 7 * guesses.DAY
        match kind:
            case "nft":
                users = dict.fromkeys((actor, *self._stage.scenario.honest[:2], *self._stage.audited))
                hers, *theirs = (knowledge.owned_ids(self._stage, user) for user in users)
                others = (each for owned in theirs for each in owned[:1])
                return [*hers[:2], *self._echoes(parameter), *self.ids, *others, Num(1)]
            case "span":
                return [Num(n) for n in (week, guesses.DAY, 30 * guesses.DAY, YEAR, 3_600, 7)]
            case "moment":
                is_start = guesses.says(parameter.name, "start begin open opening launch")
                spans = (60, 2, week) if is_start else (week, 60 * guesses.DAY, 3_600, 60)
                return [*map(guesses.from_now, spans), ZERO, Num(1)]
            case "setting":
                hinted, amounts = guesses.for_a_user(parameter), self.amounts(actor)[:1]
                # The most that she pays may be just what she pays.
                bound = amounts * guesses.says(parameter.name, "max maximum")
                return [*hinted, *bound, *guesses.settings(parameter)[:4], *amounts]
        counts = [Num(2), Num(100)] if guesses.says(parameter.name, guesses.COUNTS) else []
        # A type that is too narrow for an amount mostly holds a time.
        moments = [guesses.from_now(week)] if abi.word_mask(parameter.type) < 2**64 else []
        rest = Num(100), Num(1), *self.ids[:1], Num(week), Num(MAX_WORD)
        return [*counts, *self.amounts(actor), *moments, *rest]

    def _hashed(self, parameter: Parameter) -> list[Expr]:
        """A `descriptionHash` is that of the `description` that an earlier call was given."""
        said = guesses.words(parameter.name)
        texts = (e for p, e in self._arguments if isinstance(e, Text) and guesses.words(p.name) <= said)
        return [Hash(("string",), (text,), packed=True) for text in islice(texts, 1)]

    def _revisions(self, parameter: Parameter) -> list[Expr]:
        """A `newPrice` is half or twice the `price` that an earlier call was given."""
        said = guesses.words(parameter.name)
        old = (e for p, e in self._arguments if "new" in said and guesses.words(p.name) == said - {"new"})
        return [
            Num(n, each.unit)
            for each in islice((e for e in old if isinstance(e, Num) and e.value > 1), 1)
            for n in (each.value // 2, each.value * 2)
        ]

    def amounts(self, actor: str) -> list[Expr]:
        """A usual amount, what the books give her, ever less, and then more."""
        stage, books = (
            self._stage,
            list(knowledge.distinct(self._stage, self.books(actor)).values()) or self.books(actor),
        )
        held = zip(stage.assets, stage.holdings(actor), strict=True)
        usual = [Num(usual_amount(a, n), a.name) for a, n in held if n and not a.is_nft][::-1]
        usual = list({each.value: each for each in usual[::-1]}.values())[::-1]
        smaller = (Num(usual[0].value // by, usual[0].unit) for by in (2, 10, 100, 10**4) if usual)
        larger = (Num(usual[0].value * by, usual[0].unit) for by in (100, 10**4) if usual)
        return [*usual[:1], *books[:2], *smaller, *list(self._prices)[:3], *larger, *usual[1:]]

    def usual(self, actor: str) -> dict[Expr, Num]:
        """For each token that she holds, as much as one pays in."""
        held = zip(self._stage.assets[1:], self._stage.holdings(actor)[1:], strict=True)
        return {Ref(a.name): Num(usual_amount(a, n), a.name) for a, n in held if n and not a.is_nft}

    def payments(self, *, for_an_entry: bool) -> list[Expr]:
        """Amounts of ether. The price of the entry that a call names comes before a usual amount."""
        paid = [call.value for call in self._calls if call.value != ZERO]
        stated = [view for view, value in self._prices.items() if 10**12 <= value <= 10**23]
        written = [Num(n, ETHER) for n in sorted(self._numbers, reverse=True) if 10**12 <= n <= 10**22]
        usual: list[Expr] = [Num(5 * 10**18, ETHER), *(Math("mul", each, Num(2)) for each in paid[-1:])]
        first = [*stated[:2], *usual] if for_an_entry else [*usual, *stated[:2]]
        rest = [*stated[2:4], *written[:5], *(Num(10**power, ETHER) for power in (17, 18, 20)), ZERO]
        return list(dict.fromkeys((*first, *rest)))

    @cached_property
    def ids(self) -> list[Expr]:
        """The newest first."""
        return [expr for value, expr in self._ids.items() if value < _LEAST_HASH or not self._given(value)][
            :_MOST_IDS
        ]

    def _given(self, value: int) -> bool:
        return any(self._stage.maybe(expr) == value for _, expr in self._arguments if isinstance(expr, Hash))

    @cached_property
    def _ids(self) -> dict[int, Expr]:
        """Each as the result of the call that first showed it."""
        found: dict[int, Expr] = {}
        for call in self._calls:
            fresh = {n: expr for n, expr in ids_from(self._stage, call).items() if n not in found}
            found = fresh | found
        return found

    @cached_property
    def _public(self) -> dict[int, Expr]:
        return knowledge.distinct(self._stage, knowledge.public_views(self._stage))

    @cached_property
    def _counted(self) -> list[Expr]:
        """A counter holds either the latest id or the next one."""
        views = (view for view in knowledge.public_views(self._stage) if isinstance(view, View))
        named = (view for view in views if guesses.says(abi.function_name(view.function), _COUNTS))
        found: list[Expr] = []
        for value, view in list(knowledge.distinct(self._stage, named).items())[:2]:
            # A large count follows the clock, which differs from run to run.
            if value < LARGEST_ID // 100:
                found += (Num(n) for n in (value, value - 1, value + 1) if n >= 0)
            elif value < 100 * LARGEST_ID:
                found += view, Math("sub", view, Num(1)), Math("add", view, Num(1))
        return found

    @cached_property
    def _roles(self) -> list[Expr]:
        return [view for value, view in self._public.items() if value >> 200][:3]

    @cached_property
    def _prices(self) -> dict[Expr, int]:
        """The amounts that the books show for an entry, and then for the contract as a whole."""
        views = (each for kind in ("uint256", "bytes32") for each in self._stage.views(kind))
        keyed = (word for name, view in views for word in knowledge.answers(name, view, THE_ID))
        return self._amounts_in((*keyed, *self._public.values()))

    def limits(self, actor: str) -> list[Expr]:
        """What may be the most that she can ask for."""
        if actor not in self._limits:
            entries = [view for view in self._prices if THE_ID in walk(view)]
            counts = list(self._amounts_in(self._her_views(actor), lambda n: 1 < n < LARGEST_ID))
            self._limits[actor] = [*self.books(actor), *entries[:3], *counts[:_MOST_COUNTS]]
        return self._limits[actor]

    def books(self, actor: str) -> list[Expr]:
        """The amounts that are in her name, but for the tokens that everybody starts with."""
        if actor not in self._books:
            self._books[actor] = list(self._amounts_in(self._her_views(actor)))[:_MOST_BOOKS]
        return self._books[actor]

    def _her_views(self, actor: str) -> Iterator[Expr]:
        stage, me = self._stage, Ref(actor)
        yield from knowledge.own_views(stage, actor)
        gained = enumerate(minus(stage.holdings(actor), stage.start[actor]))
        yield from (knowledge.surplus(stage, actor, at) for at, n in gained if at and n > 0)
        for shape, given in ((("uint256", "address"), (THE_ID, me)), (("address", "uint256"), (me, THE_ID))):
            yield from (e for name, f in stage.views(*shape) for e in knowledge.answers(name, f, *given))

    def _amounts_in(
        self, views: Iterable[Expr], fits: Callable[[int], bool] | None = None
    ) -> dict[Expr, int]:
        """Each view that gives an amount, for one of the latest ids if it takes one."""
        found = {}
        for view in views:
            keyed = dict.fromkeys(with_id(view, key) for key in (self.ids or self._counted or [ZERO])[:3])
            for value in filter(None, map(self._stage.maybe, keyed)):
                if fits(value) if fits else knowledge.is_an_amount(self._stage, value):
                    found[view] = value
                    break
        return found

    @cached_property
    def _arguments(self) -> list[tuple[Parameter, Expr]]:
        known = ((self._stage.function(call), call) for call in (*self._calls[::-1], *self._examples))
        return [
            (parameter, expr)
            for function, call in known
            if function
            for _, parameter, expr in slots(function.inputs, call.arguments)
        ]

    @cached_property
    def _examples(self) -> list[Call]:
        """Calls of the project's tests that need nothing from their own stories."""
        calls = (each[0] for each in self._stage.examples.calls.values())
        return [call for call in calls if not any(isinstance(e, Recalled | Noted) for e in expressions(call))]

    def _echoes(self, parameter: Parameter) -> list[Expr]:
        """What earlier calls were given under this name."""
        name = parameter.name.strip("_")
        alike = (e for p, e in self._arguments if p.type == parameter.type and p.name.strip("_") == name)
        return list(dict.fromkeys(alike))[:2]

    def records(self, function: Function) -> dict[int, Expr]:
        """For each struct that it takes, the latest of that type: it is mostly a key, as a market's is."""
        given = {
            kind: argument
            for call in (*self._examples, *self._calls)
            for kind, argument in zip(abi.input_types(call.function), call.arguments, strict=True)
            if kind.endswith(")") and (call.function != function.signature or call in self._examples)
        }
        found = ((at, given.get(each.type) or self._logged(each)) for at, each in enumerate(function.inputs))
        return {at: record for at, record in found if record}

    def _logged(self, struct: Parameter) -> Expr | None:
        """Code that keeps only a record's hash logs the record, and wants it back whole."""
        stage, fields = self._stage, parts(struct) if struct.type.endswith(")") else ()
        names = {address: Ref(name) for name, address in stage.addresses.items()}
        for label in (call.label for call in self._calls[::-1] if call.label in stage.receipts and fields):
            for log in (log for log in stage.receipts[label or ""].logs if log.topics):
                places = range(len(log.topics) - 1, len(log.topics) - 1 + len(log.data) // 32)
                words = [Logged(label or "", log.topics[0], at) for at in places]
                record = tuple(names.get(stage.word(word), word) for word in words)
                if [isinstance(e, Ref) for e in record] == [each.type == "address" for each in fields]:
                    return Items(record) if all(abi.is_word(each.type) for each in fields) else None
        return None


def with_id(expr: Expr, key: Expr) -> Expr:
    return (
        rewrite_expr(expr, lambda each: key if each == THE_ID else each) if isinstance(expr, View) else expr
    )


def is_hers(expr: Expr, actor: str) -> bool:
    """Whether it is the result of one of her own calls."""
    return isinstance(expr, Recalled) and expr.step.startswith(f"{actor}_")


def _rotated(items: list[Expr], by: int) -> list[Expr]:
    by %= len(items) or 1
    return [*items[by:], *items[:by]]
