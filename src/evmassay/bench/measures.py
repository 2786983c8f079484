"""How a scored suite's figures are pooled from its grades. A run records them, so reports need no suite."""

from collections.abc import Mapping
from typing import TypedDict, Unpack

from evmassay.bench.answers import Stored

CASES = "cases"
"""The value that is 1 for every case."""


class Measure(Stored):
    """One weighted sum of grades' values over another, each summed over the cases."""

    key: str
    label: str
    top: dict[str, float]
    bottom: dict[str, float]
    """Empty for a total."""
    higher_is_better: bool = True
    digits: int = 3
    note: str = ""
    gold: float | None = None
    """What a valid suite's gold agent reaches."""
    null: float | None = None
    """What none of its null agents beats."""

    @property
    def needs(self) -> set[str]:
        return {*self.top, *self.bottom} - {CASES}

    def parts(self, values: Mapping[str, float]) -> tuple[float, float]:
        """One grade's share of the top and of the bottom."""
        known = {**values, CASES: 1.0}
        top, bottom = (sum(known[name] * by for name, by in side.items()) for side in (self.top, self.bottom))
        return top, bottom

    def of(self, *grades: Mapping[str, float]) -> float:
        """NaN where it is undefined."""
        parts = list(map(self.parts, grades))
        top, bottom = sum(top for top, _ in parts), sum(bottom for _, bottom in parts)
        return top if not self.bottom else top / bottom if bottom else float("nan")


class Traits(TypedDict, total=False):
    higher_is_better: bool
    digits: int
    note: str
    gold: float | None
    null: float | None


def ratio(key: str, label: str, top: str, bottom: str, **traits: Unpack[Traits]) -> Measure:
    return Measure(key=key, label=label, top={top: 1}, bottom={bottom: 1}, **traits)


def mean(key: str, label: str, value: str, **traits: Unpack[Traits]) -> Measure:
    return ratio(key, label, value, CASES, **traits)


def total(key: str, label: str, value: str, **traits: Unpack[Traits]) -> Measure:
    """For one pass over the cases."""
    traits.setdefault("digits", 1)
    return Measure(key=key, label=label, top={value: 1}, bottom={}, **traits)


def pooled(prefix: str = "", label: str = "", **traits: Unpack[Traits]) -> tuple[Measure, Measure, Measure]:
    """F1, precision and recall, from the values `tp`, `fp` and `fn`, each after the prefix."""
    tp, fp, fn = (prefix + name for name in ("tp", "fp", "fn"))

    def measure(words: str, top: dict[str, float], bottom: dict[str, float]) -> Measure:
        title = label + words if label else words.capitalize()
        return Measure(key=prefix + words.lower(), label=title, top=top, bottom=bottom, **traits)

    return (
        measure("F1", {tp: 2}, {tp: 2, fp: 1, fn: 1}),
        measure("precision", {tp: 1}, {tp: 1, fp: 1}),
        measure("recall", {tp: 1}, {tp: 1, fn: 1}),
    )
