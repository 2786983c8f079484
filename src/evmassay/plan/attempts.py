"""Making one function succeed: change one argument at a time, for as long as the call gets further."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise, product

from evmassay.chain.machine import Receipt
from evmassay.plan.examples import as_hers, examples_of
from evmassay.plan.guesses import RATIOS, says
from evmassay.plan.pool import Kind, Pool, kind_by_name, skeleton, slots, with_id
from evmassay.plan.sizing import in_its_unit, of_a_usual_size, with_bounded_terms
from evmassay.plan.timing import comparisons
from evmassay.plan.tracing.solver import Solver
from evmassay.plan.tracing.terms import Key, Term, input_of, inputs_of
from evmassay.scenario.abi import Function, Parameter, input_types, selector
from evmassay.scenario.assets import dust
from evmassay.scenario.expressions import ZERO, Expr, Math, Num, Recalled, Shown, View
from evmassay.scenario.model import Call, Door
from evmassay.scenario.rewrite import Place, placed
from evmassay.scenario.stage import Stage

_TRIES = 40
_STUBBORN = 2
"""After so many vain attempts that began with one refusal, only ids and people are varied."""
_OTHER_IDS = 3
_GLANCES = 12
_BEFORE_ZERO = 2
"""So many amounts are tried for a second number, which may be the other way to say the first."""
_FEW = 8
_PLENTY = 10**15
"""Shares may have many more digits than assets."""
_A_WHOLE = 10**18
_CLOSE = 20
"""A view is a limit if a call fails for this part more: interest may have accrued since."""
_A_READ = 2_000
"""A call that uses this much more gas has read another slot, so it has passed another check."""
_A_FIXED_DATE = Num(1_900_000_000)
"""Later than any run starts, and near enough to be waited for."""
_NO_ENTRY = bytes.fromhex("4e487b71") + (0x32).to_bytes(32)
"""Solidity's panic for an index past the end of an array."""

Kinds = dict[tuple[Door, Parameter], Kind]
"""What the code has been seen to do with each parameter."""


def kind_of(kinds: Kinds, door: Door, parameter: Parameter) -> Kind:
    return kinds.get((door, parameter)) or kind_by_name(parameter)


def holes(stage: Stage, kinds: Kinds, call: Call) -> list[tuple[Place, Kind, Expr]]:
    """Each single value among its arguments, and what the code takes it for."""
    function, door = stage.function(call), (call.target, call.function)
    found = slots(function.inputs, call.arguments) if function else ()
    return [(place, kind_of(kinds, door, parameter), expr) for place, parameter, expr in found]


def takes_an_id(stage: Stage, kinds: Kinds, call: Call) -> bool:
    return any(kind == "id" or isinstance(expr, Shown) for _, kind, expr in holes(stage, kinds, call))


@dataclass(frozen=True)
class _Form:
    """A call with holes, and the candidates for each. The last hole is the payment."""

    call: Call
    places: list[Place]
    kinds: list[Kind]
    choices: list[list[Expr]]

    def filled(self, picks: tuple[int, ...]) -> Call:
        arguments, key = self.call.arguments, self.key(picks)
        *given, value = (
            with_id(choices[pick], key) for choices, pick in zip(self.choices, picks, strict=True)
        )
        for place, each in zip(self.places, given, strict=True):
            arguments = placed(arguments, place, each)
        return replace(self.call, arguments=arguments, value=value)

    def key(self, picks: tuple[int, ...]) -> Expr:
        return next((self.choices[at][picks[at]] for at in self.holes("id", "nft")), ZERO)

    def around(self, picks: tuple[int, ...], holes: list[int]) -> Iterator[tuple[int, ...]]:
        """Those that differ in one of these holes, each hole's likelier choices first."""
        for rank in range(max(map(len, self.choices))):
            for at in holes:
                if rank < len(self.choices[at]) and rank != picks[at]:
                    yield (*picks[:at], rank, *picks[at + 1 :])

    def glances(self, picks: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        """Only a small amount, one from the books, other payments, and other ids and people."""
        for at in self.holes("amount")[:-1][:1]:
            sizes = [
                (e.value, rank) for rank, e in enumerate(self.choices[at]) if isinstance(e, Num) and e.unit
            ]
            for rank in {min(sizes, default=(0, 0))[1], min(1, len(self.choices[at]) - 1)}:
                yield (*picks[:at], rank, *picks[at + 1 :])
        yield from islice(self.around(picks, [len(picks) - 1]), _OTHER_IDS)
        yield from self.around(picks, self.holes("id", "person"))

    def paired(self, picks: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        """With other values for its first two ids at once: each may fail the same check."""
        for first, second in pairwise(self.holes("id")[:2]):
            for one, other in product(*(range(len(self.choices[at]))[:_OTHER_IDS] for at in (first, second))):
                yield tuple({**dict(enumerate(picks)), first: one, second: other}.values())

    def has_repeats(self, picks: tuple[int, ...]) -> bool:
        """Whether a list names one id or one token twice, as no honest party would."""
        inside = (at for at in self.holes("id", "nft", "contract") if len(self.places[at]) == 2)
        listed = [(self.places[at][0], self.choices[at][picks[at]]) for at in inside if self.is_list(at)]
        return len(set(listed)) < len(listed)

    def is_list(self, hole: int) -> bool:
        return input_types(self.call.function)[self.places[hole][0]].endswith("[]")

    def holes(self, *kinds: Kind) -> list[int]:
        return [at for at, kind in enumerate(self.kinds) if kind in kinds]


class Attempts:
    """Nothing that it tries is kept on the stage."""

    def __init__(self, stage: Stage, kinds: Kinds) -> None:
        self._stage, self._kinds = stage, kinds
        self._solver = Solver(stage)
        self._watched: set[tuple[Door, bytes, int]] = set()
        self._vain: Counter[tuple[Door, str, bytes]] = Counter()
        self.nearest: Call | None = None
        """After a failure, the call that got furthest."""

    def working(
        self, pool: Pool, actor: str, target: str, function: Function, label: str, *, for_others: bool
    ) -> Call | None:
        """Her most natural call that succeeds. With `for_others` it names other people, and else herself."""
        self.nearest = None
        for length in self._lengths(target, function):
            shape = tuple(skeleton(parameter, length) for parameter in function.inputs)
            blank = Call(actor, target, function.signature, shape, label=label)
            form = self._form(pool, blank, function, for_others)
            if for_others and form.choices == self._form(pool, blank, function, False).choices:
                return None
            picks, works = self._descend(form)
            while self._learn(form.filled(picks), function):
                other = self._form(pool, blank, function, for_others)
                better, still_works = self._descend(other)
                if still_works or not works:
                    form, picks, works = other, better, still_works
            if works and (uncounted := self._without_a_false_count(form, picks)):
                better, still_works = self._descend(uncounted)
                form, picks = (uncounted, better) if still_works else (form, picks)
            if works:
                stage, call = self._stage, self._sized(pool, form, picks)
                amounts = [form.places[at] for at in form.holes("amount")[:-1] or form.holes("setting")[:1]]
                return with_bounded_terms(stage, in_its_unit(stage, of_a_usual_size(stage, call, amounts)))
            self.nearest = self.nearest or form.filled(picks)
        return None if for_others else self._as_in_a_test(actor, target, function, label)

    def _without_a_false_count(self, form: _Form, picks: tuple[int, ...]) -> _Form | None:
        """A number that was taken for a count is an amount if so many wei move."""
        stage = self._stage
        for at in form.holes("amount")[:-1]:
            given = form.choices[at][picks[at]]
            if not picks[at] and isinstance(given, Num) and given.value and not given.unit:
                flows = zip(stage.assets, stage.flow((form.filled(picks),), form.call.actor), strict=True)
                if any(abs(n) == given.value < dust(asset) for asset, n in flows):
                    amounts = [each for each in form.choices[at] if not isinstance(each, Num) or each.unit]
                    return replace(
                        form, choices=[*form.choices[:at], amounts or [given], *form.choices[at + 1 :]]
                    )
        return None

    def _as_in_a_test(self, actor: str, target: str, function: Function, label: str) -> Call | None:
        for example in examples_of(self._stage, target, function.signature):
            hers = example if example.actor == actor else as_hers(self._stage, example, actor)
            if self._tried(call := replace(hers, label=label)).ok:
                return call
        return None

    def _lengths(self, target: str, function: Function) -> tuple[int, ...]:
        """Of its lists. Two items make a truer story than one, but she may have only one id."""
        door = target, function.signature
        listed = {
            kind_of(self._kinds, door, each) for each in leaves_of(function) if each.name in _lists(function)
        }
        return (1,) if not listed else (1, 2, 3) if listed & {"id", "nft", "hash", "data"} else (2, 1, 3)

    def depends_on_others(self, target: str, function: Function) -> bool:
        """Whether it takes a person, an id or a token, of which there may be several to choose from."""
        kinds = (kind_of(self._kinds, (target, function.signature), each) for each in leaves_of(function))
        return not {"person", "id", "contract"}.isdisjoint(kinds)

    def joins_two(self, target: str, function: Function) -> bool:
        return [
            kind_of(self._kinds, (target, function.signature), each) for each in leaves_of(function)
        ].count("id") > 1

    def _sized(self, pool: Pool, form: _Form, picks: tuple[int, ...]) -> Call:
        """Where something limits her amount, she asks for half of her own, or for most of what she may."""
        call = form.filled(picks)
        for at in form.holes("amount")[:-1][:1]:
            given = with_id(form.choices[at][picks[at]], form.key(picks))
            amount = self._stage.maybe(given) or 0

            def sized(new: Expr, place: Place = form.places[at]) -> Call:
                return replace(call, arguments=placed(call.arguments, place, new))

            def fails(new: Expr) -> bool:
                return not self._tried(sized(new)).ok

            if not amount or not fails(Num(max(amount, _A_WHOLE) * _PLENTY)):
                break
            views = [with_id(each, form.key(picks)) for each in pool.limits(call.actor)]
            # Of views that show the same, one that is keyed by more of the call's arguments is more her own.
            views.sort(key=lambda view: -len(view.arguments) if isinstance(view, View) else 0)
            for view in views:
                limit = self._stage.maybe(view) or 0
                if limit and fails(Num(limit + limit // _CLOSE + 1)) and not fails(view):
                    half = Math("div", view, Num(2))
                    return call if fails(half) else sized(half)
            if picks[at] and isinstance(given, Num) and max(self._stage.flow((call,), call.actor)) > 0:
                larger = (Num(amount * n // 2, given.unit) for n in (16, 12, 8, 6, 4, 3))
                return sized(next((each for each in larger if not fails(each)), given))
        return call

    def _form(self, pool: Pool, blank: Call, function: Function, for_others: bool) -> _Form:
        door, ranks = (blank.target, blank.function), Counter[Kind]()
        records = pool.records(function)
        arguments = tuple(records.get(at, each) for at, each in enumerate(blank.arguments))
        form = _Form(replace(blank, arguments=arguments), [], [], [])
        for place, parameter, given in slots(function.inputs, arguments):
            kind = kind_of(self._kinds, door, parameter)
            form.places.append(place)
            form.kinds.append(kind)
            choices = pool.choices(blank.actor, parameter, kind, ranks[kind], for_others=for_others)
            # Beside another number or a payment, it may be a limit.
            if kind == "amount" and (function.payable or function.signature.count("int") > 1):
                choices.insert(_BEFORE_ZERO if ranks[kind] else len(choices), ZERO)
            if kind == "moment" and place[1:] and self._is_a_key(function.inputs[place[0]]):
                choices.insert(0, _A_FIXED_DATE)
            form.choices.append([given] if place[0] in records else choices)
            ranks[kind] += place[0] not in records
        form.kinds.append("amount")
        form.choices.append(pool.payments(for_an_entry="id" in form.kinds) if function.payable else [ZERO])
        return form

    def _is_a_key(self, struct: Parameter) -> bool:
        """Whether several functions take it, so that it may have to be the same each time."""
        takers = (f for _, f in self._stage.services() if any(p.type == struct.type for p in f.inputs))
        return struct.type.endswith(")") and len(list(takers)) > 1

    def _learn(self, call: Call, function: Function) -> bool:
        """Watch what a call that ends in a new way does with its arguments. Returns whether that is news."""
        door = call.target, call.function
        if "int" not in call.function and "address" not in call.function:
            return False
        receipt = self._tried(call)
        # The length of an array is read once, so a second index that is too large costs little more.
        step = _A_READ // 10 if receipt.output == _NO_ENTRY else _A_READ
        ending = door, b"ok" if receipt.ok else _refusal(receipt), 0 if receipt.ok else receipt.gas // step
        if ending in self._watched:
            return False
        self._watched.add(ending)
        with self._solver.traced((call,)) as traced:
            uses = traced.trace.uses
            for _, bound in traced.trace.branches[-1:] if receipt.output == _NO_ENTRY else ():
                uses |= dict.fromkeys(inputs_of(bound), "id")
            choices = {key for _, check in traced.trace.branches[-1:] for key in _few_valued(check)}
            caller = self._stage.addresses[call.actor]
            people = {key for _, check in traced.trace.branches for key in _compared_with(check, caller)}
        before = dict(self._kinds)
        for place, parameter, _ in slots(function.inputs, call.arguments):
            if (0, place) in people and kind_by_name(parameter) == "contract":
                others = (f for name, f in self._stage.functions() if name == call.target)
                self._kinds.update({((call.target, each.signature), parameter): "person" for each in others})
            use: Kind | None = "choice" if (0, place) in choices and not receipt.ok else uses.get((0, place))
            named = kind_of(self._kinds, door, parameter)
            is_open = (door, parameter) not in self._kinds and named not in ("nft", "choice", use)
            # A fee tier or a ratio may be a key too, but it is nobody's entry.
            is_a_tier = use == "id" and says(parameter.name, RATIOS)
            if use and "int" in parameter.type and is_open and not is_a_tier:
                self._kinds[door, parameter] = use
        if self._kinds != before:
            self._watched.remove(ending)
        return self._kinds != before

    def _descend(self, form: _Form) -> tuple[tuple[int, ...], bool]:
        """The choices that work, or else those that get furthest, and whether they work."""
        start = (0,) * len(form.choices)
        receipt = self._tried(form.filled(start))
        if receipt.ok and not form.has_repeats(start):
            return self._busiest(form, start, receipt.gas), True
        vain = (form.call.target, form.call.function), form.call.actor, _refusal(receipt)
        is_stubborn = self._vain[vain] >= _STUBBORN
        everywhere = list(range(len(start)))
        tried, refusals = {start}, {_refusal(receipt)}
        nearby = form.glances(start) if is_stubborn else form.around(start, everywhere)
        bases: list[tuple[int, tuple[int, ...], Iterator[tuple[int, ...]]]]
        bases = [(receipt.gas, start, chain(form.paired(start), nearby))]
        furthest = receipt.gas, start
        while bases and len(tried) < (_GLANCES if is_stubborn else _TRIES):
            base = max(bases[::-1], key=lambda each: each[0] // _A_READ)
            picks = next(base[2], None)
            if picks is None:
                bases.remove(base)
            elif picks not in tried and not (form.has_repeats(picks) or self._asks_for_nothing(form, picks)):
                tried.add(picks)
                receipt = self._tried(form.filled(picks))
                if receipt.ok and is_stubborn:
                    del self._vain[vain]
                    return self._descend(form)
                if receipt.ok:
                    return picks, True
                is_further = receipt.gas > furthest[0] + _A_READ
                if is_further or _refusal(receipt) not in refusals:
                    refusals.add(_refusal(receipt))
                    bases.append((receipt.gas, picks, form.around(picks, everywhere)))
                    furthest = (receipt.gas, picks) if receipt.gas > furthest[0] else furthest
                    is_stubborn = is_stubborn and not is_further
        self._vain[vain] += 1
        return furthest[1], False

    def _asks_for_nothing(self, form: _Form, picks: tuple[int, ...]) -> bool:
        """Whether her amount is read from a book that is empty. That works, and shows nothing."""
        amounts = (
            with_id(form.choices[at][picks[at]], form.key(picks)) for at in form.holes("amount")[:-1][:1]
        )
        return any(isinstance(each, View) and not self._stage.maybe(each) for each in amounts)

    def _busiest(self, form: _Form, picks: tuple[int, ...], gas: int) -> tuple[int, ...]:
        """A call with the wrong id may succeed and do nothing."""
        best = picks
        for other in list(form.around(picks, form.holes("id")[:1]))[:_OTHER_IDS]:
            receipt = self._tried(call := form.filled(other))
            is_known = any(isinstance(each, Recalled) for each in call.arguments)
            if receipt.ok and receipt.gas > gas * (1.1 if is_known else 1.3):
                best, gas = other, receipt.gas
        return best

    def _tried(self, call: Call) -> Receipt:
        with self._stage.trial():
            return self._stage.do(call)


def leaves_of(function: Function) -> list[Parameter]:
    shape = [skeleton(parameter, 1) for parameter in function.inputs]
    return [parameter for _, parameter, _ in slots(function.inputs, shape)]


def _few_valued(check: int) -> Iterator[Key]:
    """The arguments that a check wants below a small number, as it does an index of a pool's tokens."""
    for one, other in comparisons(check):
        if type(other) is int and 1 < other <= _FEW < one and (key := input_of(one)):
            yield key


def _compared_with(check: int, value: int) -> Iterator[Key]:
    """The arguments that a check wants to be this value."""
    if type(check) is Term and check.op in ("eq", "sub", "xor"):
        for one, other in (check.parts, check.parts[::-1]):
            if other == value and (key := input_of(one)):
                yield key
            elif other == 0:
                yield from _compared_with(one, value)


def _lists(function: Function) -> set[str]:
    lists = [each for each in function.inputs if "[]" in each.type]
    return {each.name for each in leaves_of(replace(function, inputs=tuple(lists)))}


def _refusal(receipt: Receipt) -> bytes:
    """What tells one failed check from another: its message, or with none, how far the call got."""
    if not receipt.output:
        return (receipt.gas // 1_000).to_bytes(4)
    is_whole = receipt.output[:4] in (selector("Error(string)"), selector("Panic(uint256)"))
    return receipt.output if is_whole else receipt.output[:4]
