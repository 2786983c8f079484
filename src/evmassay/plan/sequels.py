"""Procedures of several steps and parties: finding the calls that an earlier call has made possible."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from evmassay.plan import guesses, knowledge
from evmassay.plan.filling import diagonal, options, parts
from evmassay.plan.timing import waits
from evmassay.scenario.abi import Function, Parameter, word_mask
from evmassay.scenario.expressions import (
    ETHER,
    ZERO,
    Expr,
    Hash,
    Items,
    Math,
    Num,
    Recalled,
    Ref,
    Shown,
    Text,
    View,
)
from evmassay.scenario.model import Call, Steps, Wait
from evmassay.scenario.rewrite import rewrite_call
from evmassay.scenario.stage import Stage

_FILLINGS = 6
_LARGEST_COUNT = 10**4
_HASH = 2**160
_ID = "id index idx nonce sequence proposal"


class Carried:
    """Arguments that carry on from earlier calls. The stage must stand after them."""

    def __init__(self, stage: Stage, steps: Steps, *, in_part: bool = False) -> None:
        """With `in_part`, half of what was paid in is tried before all of it."""
        self._stage = stage
        calls = [step for step in steps if isinstance(step, Call)]
        self._given = [each for call in calls for each in _given(stage, call)]
        results = knowledge.distinct(stage, knowledge.results(stage, calls))
        counts = knowledge.distinct(stage, knowledge.public_views(stage))
        # A counter holds either the latest id or the next one.
        latest = (
            expr
            for value, view in counts.items()
            if 0 < value < _LARGEST_COUNT
            for expr in (Math("sub", view, Num(1)), view)
        )
        named = (expr for value, expr in results.items() if not _LARGEST_COUNT < value < _HASH)
        self._ids = knowledge.distinct(stage, (*named, *islice(latest, 4), ZERO, Num(1)))
        self._paid = [e for e in knowledge.literals(calls) if isinstance(e, Num) and e.unit]
        self._halves = [Num(e.value // 2, e.unit) for e in self._paid[:1] if in_part]

    def calls(self, actor: str, target: str, function: Function, label: str) -> Iterator[Call]:
        """The likeliest first."""
        lists = [self._options(actor, each, is_first=not at) for at, each in enumerate(function.inputs)]
        ether = [e for e in self._paid if e.unit == ETHER][:1] or [Num(10**18, ETHER)]
        values: list[Expr] = [*ether, ZERO] if function.payable else [ZERO]
        for *arguments, value in diagonal([*lists, values]):
            yield Call(actor, target, function.signature, tuple(arguments), value, label)

    def _options(self, actor: str, parameter: Parameter, *, is_first: bool) -> list[Expr]:
        def choices(part: Parameter) -> Sequence[Expr]:
            return list(dict.fromkeys((*self._echoes(part), *self._guesses(actor, part, is_first))))

        return list(dict.fromkeys((*self._echoes(parameter), *options(parameter, choices))))

    def _echoes(self, parameter: Parameter) -> Iterator[Expr]:
        """What an earlier call was given under this name, or as a record of this shape."""
        for earlier, expr in self._given:
            is_namesake = parameter.name.strip("_") and earlier.name.strip("_") == parameter.name.strip("_")
            if earlier.type == parameter.type and (is_namesake or parameter.type[-1] in ")]"):
                yield expr

    def _guesses(self, actor: str, parameter: Parameter, is_first: bool) -> list[Expr]:
        alike = [expr for earlier, expr in self._given if earlier.type == parameter.type]
        if parameter.type == "address":
            return [*alike, Ref(actor), *(Ref(asset.name) for asset in self._stage.assets[1:2])]
        if parameter.type == "string":
            return alike
        if "int" not in parameter.type:
            texts = (Hash(("string",), (e,), packed=True) for _, e in self._given if isinstance(e, Text))
            return [*(expr for value, expr in self._ids.items() if value >= _HASH), *texts, *alike, ZERO]
        if parameter.type == "uint8" and not guesses.says(parameter.name, _ID):
            return [*alike, Num(1), ZERO, Num(2)]
        ids = [expr for value, expr in self._ids.items() if value <= word_mask(parameter.type)]
        amounts: list[Expr] = [*self._halves, *self._paid[:1], *alike] or [Num(10**18, ETHER)]
        if guesses.says(parameter.name, _ID):
            return ids
        is_amount = guesses.says(parameter.name, "amount value share quantity price")
        if is_first and not is_amount:
            return [*ids[:2], *amounts]
        return [*guesses.for_a_user(parameter)[:1], *amounts, *ids[:2]]


def _given(stage: Stage, call: Call) -> Iterator[tuple[Parameter, Expr]]:
    function = stage.function(call)
    for parameter, argument in zip(function.inputs if function else (), call.arguments, strict=False):
        yield parameter, argument
        if parameter.type.endswith(")") and isinstance(argument, Items):
            yield from zip(parts(parameter), argument.items, strict=True)


class Sequels:
    """The stage must stand before the steps whenever this is asked, and it is left there."""

    in_part = False

    def __init__(self, stage: Stage, parties: Sequence[str], label: str, transactions: int) -> None:
        self.stage, self.parties, self._label = stage, parties, label
        self._limit = stage.chain.sent + transactions
        spans = waits(stage)[:-2] or waits(stage)
        self._pauses: list[tuple[Wait, ...]] = [(), *((wait,) for wait in spans[:4])]

    @property
    def is_spent(self) -> bool:
        return self.stage.chain.sent > self._limit or self.stage.is_hurried()

    def after(self, steps: Steps) -> Iterator[Steps]:
        """The steps and one more call that needs the last of them, for each function that is still unused."""
        used = {(step.target, step.function) for step in steps if isinstance(step, Call)}
        doors = [(t, f) for t, f in self.stage.services() if (t, f.signature) not in used and f.name]
        for pause in self._pauses:
            for door, longer in self._opened((*steps, *pause), doors):
                doors.remove(door)
                if self.follows(longer):
                    yield longer

    def label(self, party: str, steps: Steps) -> str:
        return f"{party}_{self._label}_{len(steps) + 1}"

    def follows(self, steps: Steps) -> bool:
        """Whether the last call fails without the latest use of another function, or names its result."""
        *before, call = steps
        assert isinstance(call, Call)
        stage, function = self.stage, self.stage.function(call)
        latest = next((step for step in before[::-1] if isinstance(step, Call)), None)
        if latest is None or function is None:
            return True
        for parameter, argument in zip(function.inputs, call.arguments, strict=True):
            is_result = isinstance(argument, Recalled) and argument.step == latest.label
            if is_result and guesses.says(parameter.name, _ID):
                return True
        with stage.trial():
            stage.play(before)
            stated = rewrite_call(call, self._looked_up)
        with stage.trial():
            stage.play(s for s in before if not isinstance(s, Call) or s.function != latest.function)
            return not stage.do(stated).ok

    def _looked_up(self, expr: Expr) -> Expr:
        return Num(self.stage.maybe(expr) or 0) if isinstance(expr, Shown | View) else expr

    def _opened(
        self, steps: Steps, doors: list[tuple[str, Function]]
    ) -> list[tuple[tuple[str, Function], Steps]]:
        stage, found = self.stage, []
        with stage.trial():
            if self.is_spent or not doors or not stage.succeeds(steps):
                return []
            carried, mark = Carried(stage, steps, in_part=self.in_part), stage.mark()
            for door in doors:
                calls = (
                    call
                    for party in self.parties
                    for call in islice(carried.calls(party, *door, self.label(party, steps)), _FILLINGS)
                )
                if not self.is_spent and (call := next((c for c in calls if stage.do(c).ok), None)):
                    found.append((door, (*steps, call)))
                stage.back(mark)
        return found

    def seconded(self, steps: Steps) -> Steps:
        """The last call is also made by each other party who can make it at no cost, as a vote is."""
        stage, call = self.stage, steps[-1]
        assert isinstance(call, Call)
        with stage.trial():
            stage.play(steps)
            for party in self.parties:
                theirs = replace(call, actor=party, label=self.label(party, steps))
                if party != call.actor and not any(stage.flow((theirs,), party)) and stage.do(theirs).ok:
                    steps += (theirs,)
        return steps
