"""What became of a proof's functions in new code, and the proof's calls rewritten to follow them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from evmassay.plan import guesses
from evmassay.plan.filling import diagonal, fillings
from evmassay.scenario import abi
from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.expressions import MAX_WORD, ZERO, Balance, Encode, Expr, Num, Ref, Succeeds, View
from evmassay.scenario.model import Call, Callback, Code, Door, Scenario, Step, Steps, actor_of
from evmassay.scenario.rewrite import expressions, rewrite

_GUESSES_EACH = 6
_MOST_GUESSES = 24
"""Each may cost a hearing."""


@dataclass(frozen=True)
class Successor:
    """A function of the new code in the place of one that is gone."""

    function: Function
    sources: tuple[int | None, ...]
    """For each of its parameters, the old argument that it takes, if any."""
    guess: int = 0
    """Which of the likely values the others get."""

    @property
    def unknown(self) -> list[Parameter]:
        return [p for p, source in zip(self.function.inputs, self.sources, strict=True) if source is None]


class Changes:
    def __init__(self, old: Scenario, new: Scenario) -> None:
        """The two have the same steps, and differ in their code."""
        self._scenario = new
        self.added: set[Door] = set()
        self.plain: dict[Door, Successor] = {}
        """Renamed, or with its arguments reordered or fewer: nothing has to be guessed."""
        self.unclear: dict[Door, list[Successor]] = {}
        """Gone, with what may have taken its place. A view is here even if nothing has."""
        self.removed: set[Door] = set()
        for name, code in old.contracts.items():
            if not code.stand_in and name in new.contracts:
                self._compare(name, code, new.contracts[name])

    def _compare(self, name: str, old: Code, new: Code) -> None:
        self.added |= {(name, signature) for signature in new.by_signature.keys() - old.by_signature.keys()}
        gone = [f for f in old.functions if f.name and f.signature not in new.by_signature]
        added = [f for f in new.functions if f.name and f.signature not in old.by_signature]
        pairs = _pairs(gone, added)
        spare = [f for f in added if f not in pairs.values()]
        for function in gone:
            heir = pairs.get(function)
            others = [f for f in spare if f.is_view == function.is_view]
            if heir and heir.name == function.name:
                others = []
            successors = [_successor(function, each) for each in ([heir] if heir else []) + others]
            if heir and not successors[0].unknown and not others:
                self.plain[name, function.signature] = successors[0]
            elif successors or function.is_view:
                self.unclear[name, function.signature] = successors
            else:
                self.removed.add((name, function.signature))

    def used_in(self, steps: Steps) -> list[Door]:
        """The changed functions that these steps call or read."""
        used = (door for step in steps for door in self._doors(step))
        return [door for door in dict.fromkeys(used) if door in self.plain or door in self.unclear]

    def removed_from(self, steps: Steps) -> list[Door]:
        return [door for step in steps for door in self._doors(step) if door in self.removed]

    def _doors(self, step: Step) -> Iterator[Door]:
        for each in (*(step.calls if isinstance(step, Callback) else (step,)), *expressions(step)):
            if isinstance(each, Call | View | Succeeds):
                yield each.target, each.function
            elif isinstance(each, Encode):
                yield from (door for door in (*self.plain, *self.unclear) if door[1] == each.function)

    def guessed(self, doors: Sequence[Door]) -> Iterator[dict[Door, Successor]]:
        """Ways to follow these unclear changes, the likeliest first."""
        lists = [self.guesses_for(door) for door in doors]
        return (dict(zip(doors, each, strict=True)) for each in islice(diagonal(lists), _MOST_GUESSES))

    def guesses_for(self, door: Door) -> list[Successor]:
        heirs = self.unclear[door]
        return [replace(h, guess=n) for n in range(_GUESSES_EACH) for h in heirs if h.unknown or not n]

    def followed(self, scenario: Scenario, guessed: Mapping[Door, Successor]) -> Scenario:
        setup, steps, way_out = (
            self.rewritten(part, guessed) for part in (scenario.setup, scenario.steps, scenario.way_out)
        )
        return replace(scenario, setup=setup, steps=steps, way_out=way_out)

    def rewritten(self, steps: Steps, guessed: Mapping[Door, Successor]) -> Steps:
        return tuple(self._step(step, {**self.plain, **guessed}) for step in steps)

    def _step(self, step: Step, successors: Mapping[Door, Successor]) -> Step:
        actor = actor_of(step) or self._scenario.deployer

        def called(call: Call) -> Call:
            heir = successors.get((call.target, call.function))
            if heir is None:
                return call
            arguments = self._arguments(heir, call.arguments, actor, call.target)
            return replace(call, function=heir.function.signature, arguments=arguments)

        def inner(expr: Expr) -> Expr:
            if not isinstance(expr, View | Succeeds | Encode):
                return expr
            for (target, signature), heir in successors.items():
                if signature == expr.function and (isinstance(expr, Encode) or expr.target == target):
                    arguments = self._arguments(heir, expr.arguments, actor, target)
                    return replace(expr, function=heir.function.signature, arguments=arguments)
            return expr

        step = rewrite(step, inner)
        if isinstance(step, Callback):
            return replace(step, calls=tuple(map(called, step.calls)))
        return called(step) if isinstance(step, Call) else step

    def _arguments(self, heir: Successor, old: tuple[Expr, ...], actor: str, target: str) -> tuple[Expr, ...]:
        hers = (step for step in self._scenario.steps if actor_of(step) == actor)
        amounts = [e for step in hers for e in expressions(step) if isinstance(e, Num) and e.unit and e.value]

        def choices(parameter: Parameter) -> Sequence[Expr]:
            if "int" not in parameter.type:
                return [Ref(actor)] * (parameter.type == "address")
            return guesses.for_a_user(parameter) or [
                *amounts[:1],
                Balance(target),
                ZERO,
                Num(1),
                Num(MAX_WORD),
            ]

        *_, filling = fillings(heir.unknown, choices, heir.guess + 1)
        filled = iter(filling)
        return tuple(next(filled) if source is None else old[source] for source in heir.sources)


def _pairs(gone: Sequence[Function], added: Sequence[Function]) -> dict[Function, Function]:
    """Each function with the one other that has its name, or else its inputs and its kind."""

    def shape(function: Function) -> object:
        outputs = [p.type for p in function.outputs] if function.is_view else None
        return abi.input_types(function.signature), function.payable, outputs

    pairs: dict[Function, Function] = {}
    for key in (lambda function: function.name, shape):
        old, new = [f for f in gone if f not in pairs], [f for f in added if f not in pairs.values()]
        for function in old:
            alike = [each for each in new if key(each) == key(function)]
            if len(alike) == 1 and sum(key(each) == key(function) for each in old) == 1:
                pairs[function] = alike[0]
    return pairs


def _successor(old: Function, new: Function) -> Successor:
    """An argument goes to the parameter of its name, or else to the first free one of its type."""
    sources: list[int | None] = [None] * len(new.inputs)
    for by_name in (True, False):
        for at, wanted in enumerate(new.inputs):
            free = (
                n for n, given in enumerate(old.inputs) if n not in sources and _fits(given, wanted, by_name)
            )
            if sources[at] is None:
                sources[at] = next(free, None)
    return Successor(new, tuple(sources))


def _fits(given: Parameter, wanted: Parameter, by_name: bool) -> bool:
    if not by_name:
        return given.type == wanted.type
    are_numbers = abi.is_uint(given.type) and abi.is_uint(wanted.type)
    return bool(given.name) and given.name == wanted.name and (given.type == wanted.type or are_numbers)
