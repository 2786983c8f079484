"""Honest calls that are known to work, sorted for whoever wants to make more like them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from evmassay.scenario import abi
from evmassay.scenario.expressions import Expr, Items, Noted
from evmassay.scenario.model import Call, Note, Step
from evmassay.scenario.rewrite import walk

T = TypeVar("T")


class Examples:
    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self.calls: dict[tuple[str, str], list[Call]] = {}
        """By target and signature."""
        self.notes: dict[str, Note] = {}
        self.values: dict[str, list[Expr]] = {}
        """Their arguments and the parts of those, by ABI type. None holds a signature."""
        for step in steps:
            if isinstance(step, Note):
                self.notes.setdefault(step.label, step)
            elif isinstance(step, Call):
                _add(self.calls.setdefault((step.target, step.function), []), replace(step, joined=False))
                self._take(abi.input_types(step.function), step.arguments)

    def _take(self, types: tuple[str, ...], arguments: tuple[Expr, ...]) -> None:
        for abi_type, argument in zip(types, arguments, strict=True):
            if not any(isinstance(expr, Noted) for expr in walk(argument)):
                _add(self.values.setdefault(abi_type, []), argument)
            if isinstance(argument, Items):
                array = abi.array_of(abi_type)
                self._take(
                    (array[0],) * len(argument.items) if array else abi.members(abi_type), argument.items
                )


def _add(items: list[T], item: T) -> None:
    if item not in items:
        items.append(item)
