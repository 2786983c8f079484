"""The one valuation: what holdings are worth, for the prover, the search's oracles and tuning alike."""

from dataclasses import dataclass
from functools import cached_property, reduce

from evmassay.scenario.assets import Asset, Holdings
from evmassay.scenario.expressions import Expr, Math, Num
from evmassay.scenario.stage import Stage

ONE = 10**18
"""The rate of the base asset itself."""


@dataclass(frozen=True)
class Valuation:
    """Assets that have a rate are counted in the base asset. Each of the others stands alone."""

    base: int
    rates: tuple[int, ...]
    """For each of the stage's assets, what 10**18 of its smallest units are worth; 0 if it has no price."""

    @cached_property
    def converted(self) -> tuple[int, ...]:
        return tuple(at for at, rate in enumerate(self.rates) if rate and at != self.base)

    def of(self, holdings: Holdings) -> Holdings:
        """An asset that is counted in the base keeps its place, with nothing in it."""
        if not self.converted:
            return holdings
        worth = list(holdings)
        for at in self.converted:
            worth[self.base] += holdings[at] * self.rates[at] // ONE
            worth[at] = 0
        return tuple(worth)

    def held_by(self, holders: tuple[str, ...], assets: tuple[Asset, ...], asset: int) -> Expr:
        """The same number, as an expression that any chain can read."""
        parts = [total_of(holders, assets[asset])]
        for at in self.converted if asset == self.base else ():
            held, rate = total_of(holders, assets[at]), self.rates[at]
            parts.append(held if rate == ONE else Math("div", Math("mul", held, Num(rate)), Num(ONE)))
        return _sum(parts)


def at_par(stage: Stage) -> Valuation:
    """With no market prices: ether and wrapped ether are one asset."""
    return Valuation(0, tuple(ONE * (not at or at in stage.wrapped) for at in range(len(stage.assets))))


def total_of(holders: tuple[str, ...], asset: Asset) -> Expr:
    return _sum([asset.held_by(holder) for holder in holders])


def _sum(parts: list[Expr]) -> Expr:
    return reduce(lambda left, right: Math("add", left, right), parts)
