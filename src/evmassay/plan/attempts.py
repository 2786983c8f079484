"""Making one function succeed: change one argument at a time, for as long as the call gets further."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from types import MappingProxyType

from evmassay.chain.machine import Receipt
from evmassay.plan.examples import as_hers, examples_of
from evmassay.plan.forms import OTHER_IDS, Form, Picks
from evmassay.plan.kinds import A_READ, Kinds, refusal
from evmassay.plan.pool import Kind, Pool, skeleton, slots, with_id
from evmassay.plan.sizing import in_its_unit, of_a_usual_size, with_bounded_terms
from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.expressions import ZERO, Expr, Math, Now, Num, Recalled, View
from evmassay.scenario.model import Call, Door
from evmassay.scenario.rewrite import Place, placed, walk
from evmassay.scenario.stage import Stage

TRIES = 40
_STUBBORN = 2
"""After so many vain attempts that began with one refusal, only a few neighbours are tried."""
_NEAR = 16
"""So many neighbours of a call that succeeds are tried for its goal."""
_GLANCES = 12
_BEFORE_ZERO = 2
"""So many amounts are tried for a second number, which may be the other way to say the first."""
_PLENTY = 10**15
"""Shares may have many more digits than assets."""
_A_WHOLE = 10**18
_CLOSE = 20
"""A view is a limit if a call fails for this part more: interest may have accrued since."""
_A_FIXED_DATE = Num(1_900_000_000)
"""Later than any run starts, and near enough to be waited for."""

Goal = Callable[[Call], bool]
"""What a call that succeeds is also meant to do."""


class Attempts:
    """Nothing that it tries is kept on the stage."""

    def __init__(self, stage: Stage, kinds: Kinds, tries: int = TRIES) -> None:
        self._stage, self._kinds, self._tries = stage, kinds, tries
        self._vain: Counter[tuple[Door, str, bytes]] = Counter()
        self._missed: Counter[tuple[Door, str]] = Counter()
        self.nearest: Call | None = None
        """If no call has met the goal, the one that got furthest and failed."""

    def working(
        self,
        pool: Pool,
        actor: str,
        target: str,
        function: Function,
        label: str,
        *,
        goal: Goal = lambda _: True,
        for_others: bool = False,
        in_part: bool = False,
        given: Mapping[Place, Expr] = MappingProxyType({}),
    ) -> Call | None:
        """Her most natural call that succeeds, and if possible one that meets the goal.

        With `for_others` it names other people, and else herself. With `in_part` it stays within her limits.
        Some arguments may be `given`.
        """
        stage, self.nearest = self._stage, None
        for length in self._lengths(target, function):
            shape = tuple(skeleton(parameter, length) for parameter in function.inputs)
            blank = Call(actor, target, function.signature, shape, label=label)
            form = self._form(pool, blank, function, for_others).with_only(given)
            if for_others and form.choices == self._form(pool, blank, function, False).choices:
                return None
            picks, works = self._descend(form)
            while self._kinds.learn(stage, form.filled(picks)):
                other = self._form(pool, blank, function, for_others).with_only(given)
                better, still_works = self._descend(other)
                if still_works or not works:
                    form, picks, works = other, better, still_works
            if not works and not given and (counted := self._counted(form)):
                form, (picks, works) = counted, self._descend(counted)
            if works:
                picks = self._towards(goal, form, picks)
                call = self._sized(pool, form, picks) if in_part else form.filled(picks)
                amounts = [form.places[at] for at in form.holes("amount")[:-1] or form.holes("setting")[:1]]
                return with_bounded_terms(stage, in_its_unit(stage, of_a_usual_size(stage, call, amounts)))
            self.nearest = self.nearest or form.filled(picks)
        return None if for_others or given else self._as_in_a_test(actor, target, function, label)

    def _counted(self, form: Form) -> Form | None:
        """With 1, 2 and 4 in its first list of numbers, if that gets further: they may be parts of a set."""
        listed = [form.places[at] for at in form.holes("amount", "setting")[:-1] if form.is_list(at)]
        first = [place for place in listed if len(place) == 2 and place[0] == listed[0][0]]
        other = form.with_only({place: Num(1 << at) for at, place in enumerate(first)})
        starts = (self._tried(each.filled((0,) * len(each.choices))) for each in (form, other))
        return other if len(first) > 1 and len(set(map(refusal, starts))) > 1 else None

    def _towards(self, goal: Goal, form: Form, picks: Picks) -> Picks:
        """A call may succeed and do next to nothing, as for an amount of 2 or with the old setting."""
        self.nearest, key = None, ((form.call.target, form.call.function), form.call.actor)
        if goal(form.filled(picks)):
            return picks
        others = chain(form.in_step(picks), form.around(picks, list(range(len(picks)))))
        for other in islice(others, min(self._tries, _NEAR if self._missed[key] < _STUBBORN else OTHER_IDS)):
            if not form.has_repeats(other) and self._tried(call := form.filled(other)).ok and goal(call):
                del self._missed[key]
                return other
        self._missed[key] += 1
        first = form.filled((0,) * len(picks))
        self.nearest = None if self._tried(first).ok else first
        return picks

    def _as_in_a_test(self, actor: str, target: str, function: Function, label: str) -> Call | None:
        for example in examples_of(self._stage, target, function.signature):
            hers = example if example.actor == actor else as_hers(self._stage, example, actor)
            if self._tried(call := replace(hers, label=label)).ok:
                return call
        return None

    def _lengths(self, target: str, function: Function) -> Picks:
        """Of its lists. Two items make a truer story than one, but she may have only one id."""
        door = target, function.signature
        listed = {self._kinds.of(door, each) for each in leaves_of(function) if each.name in _lists(function)}
        return (1,) if not listed else (1, 2, 3) if listed & {"id", "nft", "hash", "data"} else (2, 1, 3)

    def depends_on_others(self, target: str, function: Function) -> bool:
        """Whether it takes a person, an id or a token, of which there may be several to choose from."""
        kinds = (self._kinds.of((target, function.signature), each) for each in leaves_of(function))
        return not {"person", "id", "contract"}.isdisjoint(kinds)

    def joins_two(self, target: str, function: Function) -> bool:
        return [self._kinds.of((target, function.signature), each) for each in leaves_of(function)].count(
            "id"
        ) > 1

    def _sized(self, pool: Pool, form: Form, picks: Picks) -> Call:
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

    def _form(self, pool: Pool, blank: Call, function: Function, for_others: bool) -> Form:
        door, ranks = (blank.target, blank.function), Counter[Kind]()
        records = pool.records(function)
        arguments = tuple(records.get(at, each) for at, each in enumerate(blank.arguments))
        form = Form(replace(blank, arguments=arguments), [], [], [], pool.usual(blank.actor))
        for place, parameter, given in slots(function.inputs, arguments):
            kind = self._kinds.of(door, parameter)
            form.places.append(place)
            form.kinds.append(kind)
            choices = pool.choices(blank.actor, parameter, kind, ranks[kind], for_others=for_others)
            choices[:0] = filter(None, [self._kinds.sizes.get((door, parameter))])
            # Beside another number or a payment, it may be a limit.
            if kind == "amount" and (function.payable or function.signature.count("int") > 1):
                choices.insert(_BEFORE_ZERO if ranks[kind] else len(choices), ZERO)
            if place[1:] and Now() in walk(choices[0]) and self._is_a_key(function.inputs[place[0]]):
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

    def _descend(self, form: Form) -> tuple[Picks, bool]:
        """The choices that work, or else those that get furthest, and whether they work."""
        start = (0,) * len(form.choices)
        receipt = self._tried(form.filled(start))
        if receipt.ok and not form.has_repeats(start):
            return self._busiest(form, start, receipt.gas), True
        vain = (form.call.target, form.call.function), form.call.actor, refusal(receipt)
        is_stubborn = self._vain[vain] >= _STUBBORN
        everywhere = list(range(len(start)))
        tried, refusals = {start}, {refusal(receipt)}
        nearby = form.glances(start) if is_stubborn else form.around(start, everywhere)
        bases: list[tuple[int, Picks, Iterator[Picks]]]
        bases = [
            (
                receipt.gas,
                start,
                chain(form.paired(start), islice(nearby, len(start)), form.in_step(start), nearby),
            )
        ]
        furthest = receipt.gas, start
        while bases and len(tried) < (min(_GLANCES, self._tries) if is_stubborn else self._tries):
            base = max(bases[::-1], key=lambda each: each[0] // A_READ)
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
                is_further = receipt.gas > furthest[0] + A_READ
                if is_further or refusal(receipt) not in refusals:
                    refusals.add(refusal(receipt))
                    bases.append((receipt.gas, picks, form.around(picks, everywhere)))
                    furthest = (receipt.gas, picks) if receipt.gas > furthest[0] else furthest
                    is_stubborn = is_stubborn and not is_further
        self._vain[vain] += 1
        return furthest[1], False

    def _asks_for_nothing(self, form: Form, picks: Picks) -> bool:
        """Whether her amount is read from a book that is empty. That works, and shows nothing."""
        amounts = (
            with_id(form.choices[at][picks[at]], form.key(picks)) for at in form.holes("amount")[:-1][:1]
        )
        return any(isinstance(each, View) and not self._stage.maybe(each) for each in amounts)

    def _busiest(self, form: Form, picks: Picks, gas: int) -> Picks:
        """A call with the wrong id may succeed and do nothing."""
        best = picks
        for other in list(form.around(picks, form.holes("id")[:1]))[:OTHER_IDS]:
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


def _lists(function: Function) -> set[str]:
    lists = [each for each in function.inputs if "[]" in each.type]
    return {each.name for each in leaves_of(replace(function, inputs=tuple(lists)))}
