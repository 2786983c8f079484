"""What a scenario needs from a chain, so that the same player runs in process and on a node."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

CHAIN_ID = 31337
GAS_LIMIT = 2**24
"""Osaka's cap on one transaction, used on every hard fork."""


def executed(gas: int, data: bytes) -> int:
    """A transaction's gas without the price of the data, which varies with an address or an amount."""
    # Since Prague a cheap call pays a floor price that depends on its data alone.
    if gas == 21_000 + 40 * len(data) - 30 * data.count(0):
        return 1
    return gas - 16 * len(data) + 12 * data.count(0)


@dataclass(frozen=True, slots=True)
class Log:
    emitter: int
    topics: tuple[bytes, ...]
    data: bytes


class Receipt(Protocol):
    @property
    def ok(self) -> bool: ...

    @property
    def output(self) -> bytes:
        """Return data, revert data, or for a creation the new address as one word."""

    @property
    def gas(self) -> int: ...

    @property
    def logs(self) -> Sequence[Log]: ...


@dataclass(frozen=True, slots=True)
class Result:
    """A receipt whose parts are all known."""

    ok: bool
    output: bytes = b""
    gas: int = 0
    logs: tuple[Log, ...] = ()


@dataclass(frozen=True)
class Account:
    address: int
    balance: int = 0
    nonce: int = 0
    code: bytes = b""
    storage: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Genesis:
    keys: tuple[bytes, ...]
    balance: int
    """What each key starts with. Its account may be among `accounts` too."""
    timestamp: int
    number: int
    entropy: bytes
    """32 bytes that decide block hashes, where the chain lets us."""
    accounts: tuple[Account, ...] = ()
    """What else is there from the start."""


class Machine(Protocol):
    """Addresses are integers. Each transaction, failed or not, is one block and one second."""

    def send(self, sender: int, to: int, data: bytes, value: int) -> Receipt: ...

    def create(self, sender: int, code: bytes, value: int) -> Receipt: ...

    def read(self, to: int, data: bytes, sender: int = 0) -> bytes | None:
        """Run a call on the latest block and keep nothing of it. None if it fails."""

    def read_with(self, codes: Mapping[int, bytes], to: int, calls: Sequence[bytes]) -> list[bytes | None]:
        """Read each call as if these accounts had this code. Nothing is kept."""

    def balance(self, account: int) -> int:
        """The account's ether, with any fees that it paid for gas added back."""

    def code(self, account: int) -> bytes: ...

    def storage(self, account: int, slot: int) -> int: ...

    def now(self) -> int:
        """The latest block's time."""

    def wait(self, seconds: int, blocks: int) -> None:
        """Mine `blocks` empty blocks (at least one), the last of them `seconds` after the latest."""
