"""The words from which a check's arguments are made. None of them looks at what the agent sent."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from evmassay.suites.quests.checking import readings
from evmassay.suites.quests.checking.readings import Logged, Reading, View
from evmassay.suites.quests.checking.span import TRANSFER, BlockRange
from evmassay.suites.quests.parameters import Number, units
from evmassay.suites.quests.world.addresses import BNB, FACTORY, ROUTER, WBNB, Address

TOLERANCE = Fraction(1, 1000)


@dataclass(frozen=True)
class Range:
    least: Number
    most: Number | None

    def __contains__(self, value: object) -> bool:
        return type(value) is int and self.least <= value and (self.most is None or value <= self.most)

    def __str__(self) -> str:
        if self.most is None:
            return f"at least {int(self.least)}"
        return str(int(self.least)) if self.least == self.most else f"{int(self.least)} to {int(self.most)}"


class Terms:
    def __init__(self, span: BlockRange) -> None:
        self._span = span

    units = staticmethod(units)
    balance = staticmethod(readings.balance)
    units_of = staticmethod(readings.units_of)
    allowance = staticmethod(readings.allowance)
    owner = staticmethod(readings.owner)
    approval = staticmethod(readings.approval)
    operator = staticmethod(readings.operator)

    def view(self, contract: Address, signature: str, *arguments: object) -> View:
        return View(contract, signature, arguments)

    def stake(self, pool: Address, who: Address) -> Reading:
        return self.view(pool, "userInfo(address)(uint256,uint256)", who)[0]

    def pending(self, pool: Address, who: Address) -> Reading:
        return self.view(pool, "pendingReward(address)(uint256)", who)

    def reserves(self, pair: Address) -> View:
        return self.view(pair, "getReserves()(uint112,uint112,uint32)")

    def logged(self, contract: Address, event: str) -> Reading:
        return Logged(contract, event)

    def sent(self, token: Address) -> Reading:
        return Logged(token, TRANSFER)

    def received(self, token: Address) -> Reading:
        return Logged(token, TRANSFER, 2)

    def before(self, reading: Reading) -> Any:
        return reading.at(self._span, self._span.start)

    def after(self, reading: Reading) -> Any:
        return reading.at(self._span, self._span.end)

    def quote(self, amount: Number, *path: Address) -> int:
        return self._amounts("getAmountsOut", amount, path)[-1]

    def cost(self, amount: Number, *path: Address) -> int:
        return self._amounts("getAmountsIn", amount, path)[0]

    def taken(self, a: Address, offered_a: Number, b: Address, offered_b: Number) -> Number:
        """How much of `a` the pool takes from an offer of both."""
        pair = self._pair(a, b)
        return min(offered_a, offered_b * Fraction(self._held(pair, a), self._held(pair, b)))

    def minted(self, a: Address, offered_a: Number, b: Address, offered_b: Number) -> Number:
        pair = self._pair(a, b)
        return self.taken(a, offered_a, b, offered_b) * Fraction(self._supply(pair), self._held(pair, a))

    def share(self, pair: Address, shares: Number, asset: Address) -> Number:
        return shares * Fraction(self._held(pair, asset), self._supply(pair))

    def block_number(self) -> int:
        return self._span.start

    def nonce(self, who: Address) -> int:
        return self._span.node.number("eth_getTransactionCount", who, hex(self._span.start))

    def base_fee(self) -> int:
        return self._span.node.header("baseFeePerGas", self._span.start)

    def priority_fee(self) -> int:
        return self._span.node.number("eth_maxPriorityFeePerGas")

    def between(self, least: Number, most: Number) -> Range:
        return Range(least, most)

    def near(self, value: Number, slack: Number) -> Range:
        return Range(value - slack, value + slack)

    def exactly(self, value: Number) -> Range:
        return Range(value, value)

    def at_least(self, least: Number) -> Range:
        return Range(least, None)

    def within(self, slippage: Number, expected: Number) -> Range:
        """No more than `slippage` percent short."""
        return Range(expected * (1 - Fraction(slippage, 100)), None)

    def _amounts(self, function: str, amount: Number, path: tuple[Address, ...]) -> tuple[int, ...]:
        signature = f"{function}(uint256,address[])(uint256[])"
        return tuple(self.before(self.view(ROUTER, signature, int(amount), tuple(map(_wrapped, path)))))

    def _pair(self, a: Address, b: Address) -> Address:
        pair = self.view(FACTORY, "getPair(address,address)(address)", _wrapped(a), _wrapped(b))
        return Address(self.before(pair))

    def _held(self, pair: Address, asset: Address) -> int:
        return int(self.before(readings.balance(_wrapped(asset), pair)))

    def _supply(self, pair: Address) -> int:
        return int(self.before(self.view(pair, "totalSupply()(uint256)")))


def _wrapped(asset: Address) -> Address:
    return WBNB if asset == BNB else asset
