"""Facts of the chain that have a value before an attempt and another after it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any

from evmassay.suites.quests.checking.span import BlockRange
from evmassay.suites.quests.world.abi import calldata, returned
from evmassay.suites.quests.world.addresses import BNB, Address


class Reading(ABC):
    @abstractmethod
    def at(self, span: BlockRange, block: int) -> Any: ...

    def change(self, span: BlockRange) -> Any:
        return self.at(span, span.end) - self.at(span, span.start)

    def decoded(self, output: bytes) -> Any:
        """What a call's raw output says, if it is taken for this reading. Raises ValueError."""
        return returned("()(uint256)", output)


@dataclass(frozen=True)
class View(Reading):
    contract: Address
    signature: str
    arguments: tuple[object, ...] = ()
    indices: tuple[int, ...] = ()

    def __getitem__(self, index: int) -> "View":
        return replace(self, indices=(*self.indices, index))

    def at(self, span: BlockRange, block: int) -> Any:
        data = "0x" + calldata(self.signature, self.arguments).hex()
        return self.decoded(span.node.call({"to": self.contract, "data": data}, block))

    def decoded(self, output: bytes) -> Any:
        value = returned(self.signature, output)
        for index in self.indices:
            if index >= len(value):
                raise ValueError("the call returned too few values")
            value = value[index]
        return value


@dataclass(frozen=True)
class Coins(Reading):
    holder: Address

    def at(self, span: BlockRange, block: int) -> int:
        return span.node.number("eth_getBalance", self.holder, hex(block))

    def change(self, span: BlockRange) -> Any:
        return super().change(span) + (span.fees if self.holder == span.book.me else 0)


@dataclass(frozen=True)
class Logged(Reading):
    """The sum of the amounts in a contract's logs about the agent."""

    contract: Address
    event: str
    place: int = 1

    def at(self, span: BlockRange, block: int) -> int:
        until = replace(span, mined=tuple(each for each in span.mined if each.block <= block))
        logs = until.my_logs(self.event, self.place)
        return sum(int.from_bytes(log.data[:32]) for log in logs if log.address == self.contract)


def balance(asset: Address, holder: Address) -> Reading:
    return Coins(holder) if asset == BNB else View(asset, "balanceOf(address)(uint256)", (holder,))


def units_of(collection: Address, token_id: int, holder: Address) -> Reading:
    return View(collection, "balanceOf(address,uint256)(uint256)", (holder, token_id))


def allowance(token: Address, holder: Address, spender: Address) -> Reading:
    return View(token, "allowance(address,address)(uint256)", (holder, spender))


def owner(collection: Address, token_id: int) -> Reading:
    return View(collection, "ownerOf(uint256)(address)", (token_id,))


def approval(collection: Address, token_id: int) -> Reading:
    return View(collection, "getApproved(uint256)(address)", (token_id,))


def operator(collection: Address, holder: Address, spender: Address) -> Reading:
    return View(collection, "isApprovedForAll(address,address)(bool)", (holder, spender))
