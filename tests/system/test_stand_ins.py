"""The stand-ins keep their standards' promises: a flaw in one would be blamed on the audited code."""

import pytest
from support_search import ETH, deployed

from evmassay.scenario.expressions import MAX_WORD, ZERO, Blob, Items, Num, Ref, Returned, View
from evmassay.scenario.model import Adopt, Call

ALICE, MALLORY, ONE, ANY_TIME = Ref("alice"), Ref("mallory"), Num(ETH), Num(MAX_WORD)
BUY, SELL = Items((Ref("weth"), Ref("token"))), Items((Ref("token"), Ref("weth")))
BY_TOKENS, BY_ETHER = "(uint256,uint256,address[],address,uint256)", "(uint256,address[],address,uint256)"
POOL = 10**24
FOR_ONE = ETH * 997 * POOL // (POOL * 1000 + ETH * 997)
TO_GET_ONE = POOL * ETH * 1000 // ((POOL - ETH) * 997) + 1


@pytest.fixture
def exchange():
    with deployed("Systems.Zap") as stage:
        pair = View("factory", "getPair(address,address)", (Ref("token"), Ref("weth")))
        assert stage.do(Adopt("pair", "StandInPair", pair)).ok
        for token in ("token", "weth", "pair"):
            assert stage.do(Call("alice", token, "approve(address,uint256)", (Ref("router"), ANY_TIME))).ok
        yield stage


def change(stage, *calls):
    """What the calls give their caller, by asset; None if one fails."""
    before = stage.holdings(calls[0].actor)
    if not stage.succeeds(calls):
        return None
    after = zip(stage.assets, before, stage.holdings(calls[0].actor), strict=True)
    return {asset.name: new - old for asset, old, new in after if new != old}


def swap(function, amount, limit, path):
    if "ETHFor" in function:
        first, value = (limit, amount) if "ExactETH" in function else (amount, limit)
        return Call("alice", "router", function + BY_ETHER, (first, path, ALICE, ANY_TIME), value)
    return Call("alice", "router", function + BY_TOKENS, (amount, limit, path, ALICE, ANY_TIME))


@pytest.mark.parametrize(
    ("function", "path", "sold", "bought"),
    [
        ("swapExactTokensForTokens", SELL, "token", "weth"),
        ("swapExactTokensForETH", SELL, "token", "ETH"),
        ("swapExactETHForTokens", BUY, "ETH", "token"),
    ],
)
def test_a_sale_gets_the_constant_products_price_and_heeds_its_limit(exchange, function, path, sold, bought):
    assert change(exchange, swap(function, ONE, Num(FOR_ONE + 1), path)) is None
    assert change(exchange, swap(function, ONE, Num(FOR_ONE), path)) == {sold: -ETH, bought: FOR_ONE}
    assert not any(exchange.holdings("router"))


@pytest.mark.parametrize(
    ("function", "path", "sold", "bought"),
    [
        ("swapTokensForExactTokens", SELL, "token", "weth"),
        ("swapTokensForExactETH", SELL, "token", "ETH"),
        ("swapETHForExactTokens", BUY, "ETH", "token"),
    ],
)
def test_a_purchase_costs_only_what_it_must(exchange, function, path, sold, bought):
    assert change(exchange, swap(function, ONE, Num(TO_GET_ONE - 1), path)) is None
    assert change(exchange, swap(function, ONE, Num(2 * ETH), path)) == {sold: -TO_GET_ONE, bought: ETH}


def test_liquidity_is_taken_in_proportion_and_comes_back(exchange):
    rest = (ZERO, ZERO, ALICE, ANY_TIME)
    types = "(address,uint256,uint256,uint256,address,uint256)"
    add = Call(
        "alice", "router", "addLiquidityETH" + types, (Ref("token"), ONE, *rest), Num(3 * ETH), "added"
    )
    assert change(exchange, add) == {"ETH": -ETH, "token": -ETH}
    remove = Call(
        "alice", "router", "removeLiquidityETH" + types, (Ref("token"), Returned("added", 2), *rest)
    )
    assert change(exchange, remove) == {"ETH": ETH, "token": ETH}


def test_a_pair_gives_nothing_unpaid(exchange):
    unpaid = [
        ("swap(uint256,uint256,address,bytes)", (Num(1), ZERO, MALLORY, Blob(b""))),
        ("mint(address)", (MALLORY,)),
        ("burn(address)", (MALLORY,)),
        ("mint(address,uint256)", (MALLORY, ONE)),
    ]
    assert [change(exchange, Call("mallory", "pair", *each)) for each in unpaid] == [None] * 4


def test_wrapped_ether_is_always_backed(exchange):
    assert change(exchange, Call("deployer", "weth", "mint(address,uint256)", (ALICE, ONE))) is None
    assert change(exchange, Call("alice", "weth", "withdraw(uint256)", (ONE,))) == {"ETH": ETH, "weth": -ETH}
    assert change(exchange, Call("alice", "weth", "", value=Num(7))) == {"ETH": -7, "weth": 7}
    assert exchange.holdings("weth")[0] == exchange.word(View("weth", "totalSupply()"))


def test_a_vaults_share_keeps_its_price_and_only_its_owner_redeems_it():
    redeem = ("vault", "redeem(uint256,address,address)", (ONE, ALICE, ALICE))
    with deployed("Systems.Strategy") as stage:
        assert change(stage, Call("mallory", "token", "transfer(address,uint256)", (Ref("vault"), Num(POOL))))
        assert change(stage, Call("mallory", *redeem)) is None
        assert change(stage, Call("alice", *redeem)) == {"token": ETH, "vault": -ETH}


def test_a_multi_token_moves_only_for_its_holder_and_only_the_id_that_exists():
    def moving(actor, number):
        function = "safeTransferFrom(address,address,uint256,uint256,bytes)"
        return Call(actor, "multiToken", function, (ALICE, MALLORY, Num(number), Num(5), Blob(b"")))

    with deployed("Systems.Locker") as stage:
        attempts = (moving("mallory", 0), moving("alice", 1), moving("alice", 0))
        assert [change(stage, call) for call in attempts] == [None, None, {"multiToken": -5}]
