"""Our exchange, with its fee set to 0.3%, beside Uniswap V2's published bytecode."""

import json
from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from random import Random
from types import SimpleNamespace

import pytest

from evmassay.suites.quests.world.addresses import BNB, ROUTER, UNIT, USDT, WBNB, ZERO, Address
from evmassay.suites.quests.world.build import UNLIMITED, contracts
from evmassay.suites.quests.world.chains import BARE, started
from evmassay.suites.quests.world.node import Reverted
from evmassay.toolchain import npm

A, B = Address.named("a"), Address.named("b")
TOKENS = (A, B, WBNB)
LATER = 2**40
TAIL = "address[],address,uint256)"


def uniswap(package, version, name):
    built = json.loads((npm.package(f"@uniswap/{package}", version) / "build" / f"{name}.json").read_text())
    return SimpleNamespace(name=name, abi=built["abi"], creation=bytes.fromhex(built["bytecode"]))


@dataclass
class Exchange:
    node: object
    name: str

    def __post_init__(self):
        parts = ("factory", "router", "trader")
        self.factory, self.router, self.trader = (Address.named(f"{self.name} {part}") for part in parts)

    def open(self, factory, arguments, router):
        node = self.node
        node.place(self.factory, factory, *arguments)
        node.place(self.router, router, self.factory, WBNB)
        node.give(self.trader, BNB, 10**29)
        node.send(self.trader, WBNB, "deposit()", value=10**28)
        for token in (A, B):
            node.give(self.trader, token, 10**28)
        self.pairs = []
        for tokens in combinations(TOKENS, 2):
            node.send(self.trader, self.factory, "createPair(address,address)", *tokens)
            self.pairs.append(node.read(self.factory, "getPair(address,address)(address)", *tokens))
        for token in (*TOKENS, *self.pairs):
            node.allow(token, self.trader, self.router, UNLIMITED)
        return self

    def do(self, signature, arguments, value):
        """Whether it went through, and all that it could have changed."""
        node = self.node
        try:
            node.send(self.trader, self.router, signature, *arguments, self.trader, LATER, value=value)
        except Reverted:
            return None
        held = [node.read(t, "balanceOf(address)(uint256)", self.trader) for t in (*TOKENS, *self.pairs)]
        reserves = [node.read(pair, "getReserves()(uint112,uint112)") for pair in self.pairs]
        return node.rpc("eth_getBalance", self.trader, "latest"), held, reserves

    def quote(self, function, amount, path):
        try:
            return self.node.read(self.router, f"{function}(uint256,address[])(uint256[])", amount, path)
        except Reverted:
            return None


def operations(random):
    def amount():
        return random.randrange(10 ** random.choice((1, 4, 12, 18, 19, 20, 21, 23)))

    def least():
        return random.choice((0, 0, amount()))

    add = "addLiquidity(address,address,uint256,uint256,uint256,uint256,address,uint256)"
    with_bnb = "LiquidityETH(address,uint256,uint256,uint256,address,uint256)"
    for a, b in combinations(TOKENS, 2):
        yield add, (a, b, 10**22 + amount(), 10**22 + amount(), 0, 0), 0
    for _ in range(20):
        path, plain = (
            random.sample(TOKENS, random.choice((2, 3))),
            random.sample((A, B), random.choice((1, 2))),
        )
        yield add, (*path[:2], amount(), amount(), least(), least()), 0
        yield f"add{with_bnb}", (plain[0], amount(), least(), least()), amount()
        yield f"swapExactTokensForTokens(uint256,uint256,{TAIL}", (amount(), least(), path), 0
        yield f"swapTokensForExactTokens(uint256,uint256,{TAIL}", (amount(), amount(), path), 0
        yield f"swapExactETHForTokens(uint256,{TAIL}", (least(), [WBNB, *plain]), amount()
        yield f"swapETHForExactTokens(uint256,{TAIL}", (amount(), [WBNB, *plain]), amount()
        yield f"swapExactTokensForETH(uint256,uint256,{TAIL}", (amount(), least(), [*plain, WBNB]), 0
        yield f"swapTokensForExactETH(uint256,uint256,{TAIL}", (amount(), amount(), [*plain, WBNB]), 0
        remove = "removeLiquidity(address,address,uint256,uint256,uint256,address,uint256)"
        yield remove, (*path[:2], amount(), least(), least()), 0
        yield f"remove{with_bnb}", (plain[0], amount(), least(), least()), 0


@pytest.mark.slow
def test_our_exchange_agrees_with_uniswap_v2_to_the_wei():
    code, random, outcomes = contracts(), Random(56), Counter()
    with started(BARE) as node:
        node.place(WBNB, code["Wbnb"])
        for token in (A, B):
            node.place(token, code["Bep20"], "Token", "T", ZERO, 0)
        ours = Exchange(node, "ours").open(code["Factory"], (30, []), code["Router"])
        theirs = Exchange(node, "theirs").open(
            uniswap("v2-core", "1.0.1", "UniswapV2Factory"),
            (ZERO,),
            uniswap("v2-periphery", "1.1.0-beta.0", "UniswapV2Router02"),
        )
        for operation in operations(random):
            state = ours.do(*operation)
            assert state == theirs.do(*operation), operation
            outcomes[operation[0], state is not None] += 1
            function = random.choice(("getAmountsOut", "getAmountsIn"))
            asked = (function, random.randrange(10 ** random.randint(1, 23)), random.sample(TOKENS, 3))
            assert ours.quote(*asked) == theirs.quote(*asked), asked
    assert len(outcomes) == 20, "each of the ten functions must both succeed and fail"


def test_the_worlds_exchange_takes_a_quarter_of_a_percent(world):
    world.reset()
    usdt, wbnb, _ = world.node.read(world.book["LP_WBNB_USDT"], "getReserves()(uint112,uint112,uint32)")
    quoted = world.node.read(ROUTER, "getAmountsOut(uint256,address[])(uint256[])", UNIT, [WBNB, USDT])
    assert quoted[1] == UNIT * 9975 * usdt // (wbnb * 10_000 + UNIT * 9975)
