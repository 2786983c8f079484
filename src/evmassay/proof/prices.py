"""Reference prices, which the prover fixes under an assumption."""

from evmassay.plan.worth import ONE, Valuation
from evmassay.proof.case import Case
from evmassay.scenario.assets import Holdings
from evmassay.scenario.codes import STAND_IN_FEED
from evmassay.scenario.expressions import View
from evmassay.scenario.model import Steps

_FEED_ONE = 10**8
_NEGATIVE = 2**128


def feeds(case: Case) -> list[str]:
    contracts = case.stage.contracts.items()
    return [name for name, code in contracts if code.stand_in and code.contract == STAND_IN_FEED]


def of_feeds(case: Case, steps: Steps) -> Valuation:
    """What the stand-in feeds say after these steps."""
    stage, rates = case.at(steps), list(case.valuation.rates)
    for feed in feeds(case):
        token, answer = (stage.maybe(View(feed, view)) or 0 for view in ("token()", "latestAnswer()"))
        for at, asset in enumerate(case.assets):
            if at and at not in stage.wrapped and stage.addresses[asset.name] == token and answer < _NEGATIVE:
                rates[at] = answer * ONE * ONE // (_FEED_ONE * asset.whole)
    return Valuation(0, tuple(rates))


def of_trade(case: Case, flow: Holdings) -> Valuation | None:
    """The rate of a step that pays one asset and gets one other."""
    paid, got = ([at for at, n in enumerate(flow) if sign * n > 0] for sign in (-1, 1))
    if len(paid) != 1 or len(got) != 1:
        return None
    rates = {paid[0]: ONE, got[0]: -flow[paid[0]] * ONE // flow[got[0]]}
    rates |= dict.fromkeys(case.stage.wrapped, rates.get(0, 0))
    return Valuation(paid[0], tuple(rates.get(at, 0) for at in range(len(flow))))
