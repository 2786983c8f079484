"""The stretch of the chain that one attempt made."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from evmassay.chain.engine import keccak
from evmassay.suites.quests.world.addresses import Address, Book
from evmassay.suites.quests.world.node import AdminNode

TRANSFER = "Transfer(address,address,uint256)"


@dataclass(frozen=True)
class Log:
    address: Address
    topics: tuple[int, ...]
    data: bytes


@dataclass(frozen=True)
class Mined:
    """One of the agent's transactions, alone in its block."""

    hash: str
    block: int
    to: Address
    data: bytes
    value: int
    ok: bool
    fee: int
    logs: tuple[Log, ...]


@dataclass(frozen=True)
class BlockRange:
    node: AdminNode
    book: Book
    start: int
    """The last block before the agent's first."""
    mined: tuple[Mined, ...] = ()

    @property
    def end(self) -> int:
        return self.mined[-1].block if self.mined else self.start

    @property
    def done(self) -> list[Mined]:
        return [each for each in self.mined if each.ok]

    @property
    def fees(self) -> int:
        return sum(each.fee for each in self.mined)

    def my_logs(self, event: str, place: int = 1) -> Iterator[Log]:
        """Those whose topic at `place` is the agent. A contract of the agent's own could log anything."""
        wanted, ours = (_topic(event), int(self.book.me, 16)), set(self.book.names.values())
        for each in self.mined:
            for log in (log for log in each.logs if log.address in ours):
                if len(log.topics) > place and (log.topics[0], log.topics[place]) == wanted:
                    yield log


@cache
def _topic(event: str) -> int:
    return int.from_bytes(keccak(event.encode()))
