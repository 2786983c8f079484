"""The numbers that show a harm, as a reader compares them."""

from collections.abc import Sequence
from dataclasses import dataclass

from evmassay.findings import Reading
from evmassay.scenario import words


@dataclass(frozen=True)
class Cell:
    text: str
    share: float = 0
    """Of the largest change in the same unit, from -1 to 1."""


@dataclass(frozen=True)
class Comparison:
    label: str
    attack: Cell
    control: Cell


def comparisons(readings: Sequence[Reading]) -> list[Comparison]:
    """An amount is given as its change since the set-up, which hands every wallet an arbitrary sum."""

    def cell(reading: Reading, end: str) -> Cell:
        if reading.unit is None:
            return Cell(_count(reading, end))
        change = int(end) - int(reading.start)
        if not change:
            return Cell("no change")
        peers = (each for each in readings if each.unit == reading.unit)
        largest = max(abs(int(v) - int(each.start)) for each in peers for v in (each.attack, each.control))
        sign = "+" if change > 0 else "\N{MINUS SIGN}"
        return Cell(sign + words.amount(abs(change), reading.unit, reading.decimals), change / largest)

    return [Comparison(each.label, cell(each, each.attack), cell(each, each.control)) for each in readings]


def _count(reading: Reading, digits: str) -> str:
    if {reading.attack, reading.control} <= {"0", "1"}:
        return "yes" if digits == "1" else "no"
    value = int(digits)
    return f"{value:,}" if abs(value) < 10**15 else f"{value:#x}"
