"""What the outside world does between users' calls: prices move, and income arrives."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from evmassay.scenario.assets import TRANSFER, usual_amount
from evmassay.scenario.assumptions import MOVE_PRICE
from evmassay.scenario.codes import STAND_IN_FEED, STAND_IN_ORACLE
from evmassay.scenario.expressions import Num, Ref, View
from evmassay.scenario.model import Call
from evmassay.scenario.stage import Stage

_PRICE = "latestAnswer()"
_MILDER = (2, 4, 6, 7, 8, 9)
"""Tenths of a move of the price."""


def price_moves(stage: Stage) -> list[Call]:
    """Each market's price halves or doubles."""
    feeds = [name for name, code in stage.contracts.items() if code.name in (STAND_IN_FEED, STAND_IN_ORACLE)]
    prices = {feed: stage.maybe(View(feed, _PRICE)) or 0 for feed in feeds}
    return [
        Call(stage.scenario.deployer, feed, MOVE_PRICE, (Num(new),))
        for feed, price in prices.items()
        for new in (price // 2, price * 2)
    ]


def milder_moves(stage: Stage, move: Call) -> list[Call]:
    """The mildest first. The stage must stand before the move."""
    old, new = stage.word(View(move.target, _PRICE)), stage.word(move.arguments[0])
    return [replace(move, arguments=(Num(old + (new - old) * tenths // 10),)) for tenths in _MILDER]


def income(stage: Stage) -> Iterator[Call]:
    """Yield and revenue arrive as plain transfers, also where an outside contract keeps the assets."""
    owner = stage.scenario.deployer
    homes = [name for name in stage.holders if name in stage.audited or any(stage.holdings(name))]
    tokens = zip(stage.assets[1:], stage.holdings(owner)[1:], strict=True)
    for (asset, held), name in product(tokens, homes):
        if held and not asset.is_nft and asset.name not in stage.audited:
            yield Call(owner, asset.name, TRANSFER, (Ref(name), Num(usual_amount(asset, held), asset.name)))
