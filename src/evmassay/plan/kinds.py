"""What the code does with each parameter. That decides what it is given, ahead of its name."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from evmassay.chain.machine import Receipt
from evmassay.plan.guesses import RATIOS, says
from evmassay.plan.pool import Kind, kind_by_name, slots
from evmassay.plan.timing import comparisons
from evmassay.plan.tracing.solver import Solver
from evmassay.plan.tracing.terms import Key, Term, input_of, inputs_of
from evmassay.scenario.abi import Parameter, selector
from evmassay.scenario.expressions import Expr, Shown
from evmassay.scenario.model import Call, Door, Steps
from evmassay.scenario.rewrite import Place
from evmassay.scenario.stage import Stage

A_READ = 2_000
"""A call that uses this much more gas has read another slot, so it has passed another check."""
_FEW = 8
_NO_ENTRY = bytes.fromhex("4e487b71") + (0x32).to_bytes(32)
"""Solidity's panic for an index past the end of an array."""


@dataclass
class Kinds:
    seen: dict[tuple[Door, Parameter], Kind] = field(default_factory=dict)
    sizes: dict[tuple[Door, Parameter], Expr] = field(default_factory=dict)
    """Numbers, such as rates, at which a later call moves a usual amount."""
    _keys: set[tuple[str, Parameter]] = field(default_factory=set)
    _watched: set[tuple[Door, bytes, int]] = field(default_factory=set)

    def of(self, door: Door, parameter: Parameter) -> Kind:
        """A number that one of a contract's functions takes for a key is a key in the others too."""
        kind = self.seen.get((door, parameter)) or kind_by_name(parameter)
        return "id" if kind == "amount" and (door[0], parameter) in self._keys else kind

    def holes(self, stage: Stage, call: Call) -> list[tuple[Place, Kind, Expr]]:
        """Each single value among its arguments, and what the code takes it for."""
        function, door = stage.function(call), (call.target, call.function)
        found = slots(function.inputs, call.arguments) if function else ()
        return [(place, self.of(door, parameter), expr) for place, parameter, expr in found]

    def takes_an_id(self, stage: Stage, call: Call) -> bool:
        return any(kind == "id" or isinstance(expr, Shown) for _, kind, expr in self.holes(stage, call))

    def learn(self, stage: Stage, call: Call) -> bool:
        """Watch what a call that ends in a new way does with its arguments. Returns whether that is news."""
        door, function = (call.target, call.function), stage.function(call)
        if function is None or ("int" not in call.function and "address" not in call.function):
            return False
        with stage.trial():
            receipt = stage.do(call)
        # The length of an array is read once, so a second index that is too large costs little more.
        step = A_READ // 10 if receipt.output == _NO_ENTRY else A_READ
        ending = door, b"ok" if receipt.ok else refusal(receipt), 0 if receipt.ok else receipt.gas // step
        if ending in self._watched:
            return False
        with Solver(stage).traced((call,)) as traced:
            uses = traced.trace.uses
            for _, bound in traced.trace.branches[-1:] if receipt.output == _NO_ENTRY else ():
                uses |= dict.fromkeys(inputs_of(bound), "id")
            choices = {key for _, check in traced.trace.branches[-1:] for key in _few_valued(check)}
            caller = stage.addresses[call.actor]
            people = {key for _, check in traced.trace.branches for key in _compared_with(check, caller)}
        before = dict(self.seen)
        for place, parameter, _ in slots(function.inputs, call.arguments):
            if (0, place) in people and kind_by_name(parameter) == "contract":
                others = (f for name, f in stage.functions() if name == call.target)
                self.seen.update({((call.target, each.signature), parameter): "person" for each in others})
            use: Kind | None = "choice" if (0, place) in choices and not receipt.ok else uses.get((0, place))
            self._note(door, parameter, use)
        if self.seen == before:
            self._watched.add(ending)
        return self.seen != before

    def learn_from(self, stage: Stage, steps: Steps) -> bool:
        """A number that one call stores shows that it is a time only when a later call reads the clock.

        The stage must stand before the steps. Returns whether that is news.
        """
        with Solver(stage).traced(steps) as traced:
            uses = {key: use for key, use in traced.trace.uses.items() if use != "id"}
        before = dict(self.seen)
        for at, call in enumerate(steps):
            if isinstance(call, Call) and (function := stage.function(call)):
                for place, parameter, _ in slots(function.inputs, call.arguments):
                    self._note((call.target, call.function), parameter, uses.get((at, place)))
        return self.seen != before

    def _note(self, door: Door, parameter: Parameter, use: Kind | None) -> None:
        is_open = (door, parameter) not in self.seen and kind_by_name(parameter) not in ("nft", "choice", use)
        # A fee tier or a ratio may be a key too, but it is nobody's entry.
        is_a_tier = use == "id" and says(parameter.name, RATIOS)
        if use and "int" in parameter.type and is_open and not is_a_tier:
            self.seen[door, parameter] = use
            if use == "id" and parameter.name:
                self._keys.add((door[0], parameter))


_ON_STAGE = WeakKeyDictionary[Stage, Kinds]()


def kinds_on(stage: Stage) -> Kinds:
    """Tracing is slow, so all who try calls on one stage share what it has shown."""
    return _ON_STAGE.setdefault(stage, Kinds())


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


def refusal(receipt: Receipt) -> bytes:
    """What tells one failed check from another: its message, or with none, how far the call got."""
    if not receipt.output:
        return (receipt.gas // 1_000).to_bytes(4)
    is_whole = receipt.output[:4] in (selector("Error(string)"), selector("Panic(uint256)"))
    return receipt.output if is_whole else receipt.output[:4]
