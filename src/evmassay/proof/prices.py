"""Reference prices, which the prover fixes, and what holdings are worth at them."""

from dataclasses import dataclass

from evmassay.proof.case import Case, Run, total_of
from evmassay.scenario.assets import Holdings
from evmassay.scenario.assumptions import MOVE_PRICE
from evmassay.scenario.codes import STAND_IN_FEED
from evmassay.scenario.expressions import Expr, Math, Num, View
from evmassay.scenario.model import Call, Step, Steps

_ONE = 10**18
_FEED_ONE = 10**8


@dataclass(frozen=True)
class Prices:
    base: int
    """The asset in which worth is counted."""
    each: tuple[int, ...]
    """For each asset, what 10**18 of its smallest units are worth; 0 if it has no price."""

    def worth(self, holdings: Holdings) -> int:
        return sum(held * price for held, price in zip(holdings, self.each, strict=True)) // _ONE

    def net(self, case: Case, run: Run, holders: tuple[str, ...]) -> int:
        return self.worth(tuple(case.net(run, holders, at) for at in range(len(self.each))))

    def held_by(self, case: Case, holders: tuple[str, ...]) -> Expr:
        total = total_of(holders, case.assets[self.base])
        for at, price in enumerate(self.each):
            if price and at != self.base:
                worth = Math("div", Math("mul", total_of(holders, case.assets[at]), Num(price)), Num(_ONE))
                total = Math("add", total, worth)
        return total


def is_move(case: Case, step: Step) -> bool:
    return isinstance(step, Call) and step.function == MOVE_PRICE and case.scenario.is_stand_in(step.target)


def feeds(case: Case) -> list[str]:
    contracts = case.stage.contracts.items()
    return [name for name, code in contracts if code.stand_in and code.contract == STAND_IN_FEED]


def of_feeds(case: Case, steps: Steps) -> Prices:
    """What the stand-in feeds say after these steps."""
    stage = case.at(steps)
    each = [_ONE] + [0] * (len(case.assets) - 1)
    for feed in feeds(case):
        token, answer = (stage.maybe(View(feed, view)) or 0 for view in ("token()", "latestAnswer()"))
        for at, asset in enumerate(case.assets):
            if at and stage.addresses[asset.name] == token and answer < 2**128:
                each[at] = answer * _ONE * _ONE // (_FEED_ONE * asset.whole)
    return Prices(0, tuple(each))


def of_trade(flow: Holdings) -> Prices | None:
    """The rate of a step that pays one asset and gets one other."""
    paid, got = ([at for at, n in enumerate(flow) if sign * n > 0] for sign in (-1, 1))
    if len(paid) != 1 or len(got) != 1:
        return None
    rates = {paid[0]: _ONE, got[0]: -flow[paid[0]] * _ONE // flow[got[0]]}
    return Prices(paid[0], tuple(rates.get(at, 0) for at in range(len(flow))))
