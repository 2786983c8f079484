"""How wide a call's arguments may be. One of 4,096 words costs as much as hundreds of ordinary calls."""

from collections.abc import Iterator
from functools import cache

from evmassay.scenario import abi
from evmassay.scenario.abi import Function, function_from_abi
from evmassay.solidity.project import Artifact

MOST_WORDS = 256
"""Enough for a Merkle path of any depth, or a zero-knowledge proof."""
MOST_CONSTRUCTOR_WORDS = 1_536
"""No chain takes more: EIP-3860 limits creation code and its arguments to 49,152 bytes."""

_USUAL_LENGTH = 2
"""What is counted for an array whose length the caller chooses."""


@cache
def values_in(abi_type: str, of: str | None = None) -> int:
    """How many single values it holds, of one type or of any."""
    if array := abi.array_of(abi_type):
        return (array[1] or _USUAL_LENGTH) * values_in(array[0], of)
    if abi_type.startswith("("):
        return sum(values_in(member, of) for member in abi.members(abi_type))
    return int(of in (None, abi_type))


def width(function: Function) -> int:
    return sum(values_in(parameter.type) for parameter in function.inputs)


def too_wide(artifact: Artifact) -> Iterator[Function]:
    """The functions that are never called."""
    functions = (function_from_abi(entry) for entry in artifact.abi if entry["type"] == "function")
    return (function for function in functions if width(function) > MOST_WORDS)


def excess(function: Function, limit: int = MOST_WORDS) -> str:
    return f"its arguments take {width(function):,} words, and the limit is {limit:,}"
