"""Filling parameters of any ABI type from lists of likely values, the likeliest first."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import TypeVar

from evmassay.plan import guesses
from evmassay.scenario import abi
from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.expressions import Blob, Expr, Items, Num, Text

T = TypeVar("T")
Choices = Callable[[Parameter], Sequence[Expr]]
"""Candidates for a number, an address or a `bytesN`. Where it has none, defaults are used."""

_PER_COMPOUND = 8


def diagonal(lists: Sequence[Sequence[T]]) -> Iterator[tuple[T, ...]]:
    """The product of the lists, those that stray least from the first choices first."""
    if len(lists) < 2:
        return product(*lists)
    return _diagonal(lists)


def _diagonal(lists: Sequence[Sequence[T]]) -> Iterator[tuple[T, ...]]:
    room = [sum(len(rest) - 1 for rest in lists[at:]) for at in range(len(lists) + 1)]

    def straying(at: int, by: int) -> Iterator[tuple[T, ...]]:
        if at == len(lists) - 1:
            yield (lists[at][by],)
            return
        for index in range(max(0, by - room[at + 1]), min(by, len(lists[at]) - 1) + 1):
            for rest in straying(at + 1, by - index):
                yield (lists[at][index], *rest)

    if all(lists):
        for by in range(room[0] + 1):
            yield from straying(0, by)


def fillings(parameters: Sequence[Parameter], choices: Choices, limit: int) -> Iterator[tuple[Expr, ...]]:
    return islice(diagonal([options(parameter, choices) for parameter in parameters]), limit)


def options(parameter: Parameter, choices: Choices) -> Sequence[Expr]:
    if array := abi.array_of(parameter.type):
        element, length = array
        items = options(replace(parameter, type=element), choices)[:_PER_COMPOUND]
        if length is not None:
            return [varied(items, length), *(Items((item,) * length) for item in items)]
        return [*(Items((item,)) for item in items[:2]), varied(items, 3), varied(items, 2), Items(()),
                *(Items((item,)) for item in items[2:])]  # fmt: skip
    if parameter.type.startswith("("):
        return [Items(fill) for fill in fillings(parts(parameter), choices, 2 * _PER_COMPOUND)]
    if parameter.type == "bool":
        return [Num(1), Num(0)]
    if parameter.type == "bytes":
        return [Blob(b"")]
    return choices(parameter) or [Text("example") if parameter.type == "string" else Num(0)]


def varied(items: Sequence[Expr], length: int) -> Items:
    """Addresses in a list usually have to differ; amounts need not."""
    distinct = items[0].kind == "address"
    return Items(tuple(items[at % len(items) if distinct else 0] for at in range(length)))


def parts(struct: Parameter) -> tuple[Parameter, ...]:
    return struct.components or tuple(Parameter("", member) for member in abi.members(struct.type))


def plain_arguments(function: Function, party: Expr, amount: Expr) -> tuple[Expr, ...]:
    """One party for every address, and one amount for every number whose name suggests nothing else."""

    def choices(parameter: Parameter) -> Sequence[Expr]:
        if "int" in parameter.type:
            return guesses.for_a_user(parameter) or [amount]
        return [party] * (parameter.type == "address")

    return next(fillings(function.inputs, choices, 1))
