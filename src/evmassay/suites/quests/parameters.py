"""How a problem's parameters are drawn, and how they are written."""

import string
from decimal import Decimal
from fractions import Fraction
from random import Random

from evmassay.suites.quests.world.addresses import UNIT, Address, Book

Number = int | Fraction


class Amount(int):
    """Base units to a check, and whole tokens to a reader."""


def units(tokens: Number) -> Amount:
    return Amount(tokens * UNIT)


class Draws:
    def __init__(self, random: Random, book: Book) -> None:
        self._random = random
        self._book = book

    def account(self) -> Address:
        return Address.of(self._random.getrandbits(160))

    def integer(self, least: int, most: int) -> int:
        return self._random.randint(least, most)

    def number(self, least: Number, most: Number, decimals: int) -> Fraction:
        scale = 10**decimals
        return Fraction(self.integer(int(least * scale), int(most * scale)), scale)

    def amount_between(self, least: Number, most: Number, decimals: int) -> Amount:
        return units(self.number(least, most, decimals))

    def choice(self, *options: object) -> object:
        return self._random.choice(options)

    def text(self, length: int) -> str:
        ends = string.ascii_letters + string.digits
        return "".join(self._random.choice(ends + " " * (0 < at < length - 1)) for at in range(length))

    def symbol(self, token: Address) -> str:
        return self._book.name_of(token)

    units = staticmethod(units)


def written(value: object) -> str:
    if isinstance(value, Address):
        return value.checksummed()
    if isinstance(value, Amount):
        return written(Fraction(value, UNIT))
    if isinstance(value, Fraction):
        return f"{Decimal(value.numerator) / value.denominator:f}"
    return str(value)


def recorded(value: object) -> str | int | float:
    """As the original's `generated_params` has it."""
    if isinstance(value, Amount | Fraction):
        return float(written(value))
    return value if isinstance(value, int) else written(value)
