"""Arguments for a fuzz test. Forge's own are mostly edges, and a story needs a user's amounts."""

from collections.abc import Iterator
from itertools import count
from random import Random

from evmassay.chain.engine import abi_encode, keccak
from evmassay.scenario import abi
from evmassay.scenario.abi import Function
from evmassay.system.setup.forge import place_of

_E18 = 10**18
_SIZES = ((100 * _E18, 1 / 2), (10 * _E18, 2), (5_000 * 10**6, 1 / 2), (_E18 // 2, 1), (100, 1 / 2))
"""The first number of a run, and how each next one follows from it. Tests often assume an order."""
RUNS = len(_SIZES) + 1
"""The last run draws each number by itself."""
_MOST_ITEMS = 64


def calls_of(test: Function) -> list[bytes]:
    """The same for every audit, so that a recording can be kept."""
    if not test.inputs:
        return [abi.selector(test.signature)]
    types = abi.input_types(test.signature)
    runs = (_Run(number, Random(f"{test.signature}/{number}")) for number in range(RUNS))
    try:
        calls = [abi_encode(types, [run.value(each) for each in types]) for run in runs]
    except _TooWide:
        return []
    return [abi.selector(test.signature) + data for data in dict.fromkeys(calls)]


class _TooWide(Exception):
    pass


class _Run:
    def __init__(self, number: int, random: Random) -> None:
        self._number, self._random = number, random
        self._values, self._amounts = count(), self._each_amount()

    def value(self, abi_type: str) -> object:
        at = next(self._values)
        if at > _MOST_ITEMS:
            raise _TooWide
        if array := abi.array_of(abi_type):
            return [self.value(array[0]) for _ in range(array[1] or 2)]
        if abi_type.startswith("("):
            return tuple(map(self.value, abi.members(abi_type)))
        if abi_type == "address":
            return place_of(f"user{at}")
        if abi_type == "bool":
            return self._number % 2 == 0
        if abi_type == "string":
            return "example"
        if "int" in abi_type:
            return self._fitting(int(abi_type.partition("int")[2]) - abi_type.startswith("i"))
        return b"" if abi_type == "bytes" else keccak(bytes([at]))[: abi.byte_width(abi_type)]

    def _each_amount(self) -> Iterator[int]:
        if self._number == len(_SIZES):
            while True:
                yield self._random.randint(1, 9) * 10 ** self._random.randint(3, 24)
        first, ratio = _SIZES[self._number]
        yield from (max(int(first * ratio ** (at % 8)), 1) for at in count())

    def _fitting(self, bits: int) -> int:
        """A byte is mostly a choice or a count, and a few more hold a span of time or a rate."""
        if bits <= 8:
            return (1, 0, 2, 3, 10, 50)[self._number % 6]
        amount = next(self._amounts)
        while amount >> bits:
            amount //= 1_000
        return amount
