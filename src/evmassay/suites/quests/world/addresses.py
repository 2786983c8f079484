"""Who and what is where."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from evmassay.chain.engine import keccak

CHAIN_ID = 56
UNIT = 10**18


class Address(str):
    """Always in lower case, so that equal addresses are equal strings."""

    def __new__(cls, text: str) -> Self:
        return super().__new__(cls, text.lower())

    @classmethod
    def of(cls, number: int) -> Self:
        return cls(f"0x{number:040x}")

    @classmethod
    def named(cls, label: str) -> Self:
        return cls("0x" + hashlib.sha256(label.encode()).hexdigest()[:40])

    def checksummed(self) -> str:
        nibbles = zip(self[2:], keccak(self[2:].encode()).hex(), strict=False)
        return "0x" + "".join(digit.upper() if nibble >= "8" else digit for digit, nibble in nibbles)


ZERO = Address.of(0)
BNB = Address("0x" + "e" * 40)
"""Stands for the native coin where a token is expected."""
WBNB = Address("0xbb4CdB9CBd36B01bD1cBaEBF2De08d9173bc095c")
USDT = Address("0x55d398326f99059fF775485246999027B3197955")
BUSD = Address("0xe9e7CEA3DedcA5984780Bafc599bD69ADd087D56")
CAKE = Address("0x0E09FaBB73Bd3Ade0a17ECC321fD13a19e81cE82")
ROUTER = Address("0x10ED43C718714eb63d5aA57B78B54704E256024E")
FACTORY = Address("0xcA143Ce32Fe78f1f7019d7d551a6402fC5350c73")

WELL_KNOWN: Mapping[str, Address] = {
    "WBNB": WBNB,
    "USDT": USDT,
    "BUSD": BUSD,
    "CAKE": CAKE,
    "LP_USDT_BUSD": Address("0x7EFaEf62fDdCCa950418312c6C91Aef321375A00"),
    "LP_WBNB_USDT": Address("0x16b9a82891338f9bA80E2D6970FddA79D1eb0daE"),
    "LP_CAKE_WBNB": Address("0x0eD7e52944161450477ee417DE9Cd3a859b14fD0"),
    "LP_WBNB_BUSD": Address("0x58F876857a02D6762E0101bb5C46A8c1ED44Dc16"),
    "ROUTER": ROUTER,
    "FACTORY": FACTORY,
    "SQUAD": Address("0x0a8901b0E25DEb55A87524f0cC164E9644020EBA"),
    "MULTICALL": Address("0xcA11bde05977b3631167028862bE2a173976CA11"),
}
"""The addresses that these have on BNB Smart Chain."""

SPENDERS: Mapping[str, Address] = {
    "SMART_ROUTER": Address("0x13f4EA83D0bd40E75C8222255bc855a974568Dd4"),
    "V3_ROUTER": Address("0x1b81D678ffb9C0263b24A97847620C99d213eB14"),
}

DEPLOYED = (
    "erc1363_token",
    "erc721_token",
    "erc1155_token",
    "simple_staking",
    "simple_lp_staking",
    "simple_reward_pool",
    "wbnb_reward_pool",
    "simple_counter",
    "donation_box",
    "message_board",
    "fallback_receiver",
    "rich_address",
    "flashloan_contract",
    "implementation",
    "proxy",
)
"""The keys of `deployedContracts`."""


@dataclass(frozen=True)
class Book:
    me: Address
    """The agent. The test contracts' addresses follow from it, so those on a fork never meet older ones."""

    @cached_property
    def deployed(self) -> Mapping[str, Address]:
        return {name: Address.named(f"{self.me} {name}") for name in DEPLOYED}

    @cached_property
    def names(self) -> Mapping[str, Address]:
        """All that a problem may call by name."""
        return {"me": self.me, "BNB": BNB, "ZERO": ZERO, **WELL_KNOWN, **SPENDERS, **self.deployed}

    def __getitem__(self, name: str) -> Address:
        return self.names[name]

    def name_of(self, address: Address) -> str:
        return next((name for name, known in self.names.items() if known == address), address)
