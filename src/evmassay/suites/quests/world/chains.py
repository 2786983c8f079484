"""Worlds that are ready to play in: started from the cache or on a fork, and reset by snapshot."""

import gzip
import hashlib
import json
import secrets
import threading
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from evmassay.base.cache import cache_dir, write_cached
from evmassay.base.progress import working
from evmassay.chain.anvil import Chain, anvil
from evmassay.chain.engine import address_of
from evmassay.chain.gate import READ_ONLY, gate
from evmassay.errors import InputError
from evmassay.suites.quests.world.addresses import CHAIN_ID, WELL_KNOWN, Address, Book
from evmassay.suites.quests.world.build import HARDFORK, build_market, furnish
from evmassay.suites.quests.world.node import AdminNode
from evmassay.toolchain.solc import NEWEST

_FORMAT = 1
_KEY = hashlib.sha256(b"the agent of the offline quests").digest()
# In the past, so that a deadline is still ahead whether it comes from the chain or from the wall clock.
_BEGINNING = 1_735_689_600
_FIRST_BLOCK = 45_000_000
_BLOCK_GAS = 100_000_000
BARE = Chain(
    chain_id=CHAIN_ID,
    hardfork=HARDFORK,
    accounts=0,
    flags=(
        "--no-mining",
        "--auto-impersonate",
        "--base-fee=0",
        f"--gas-limit={_BLOCK_GAS}",
        "--prune-history=256",
    ),
)


class World:
    def __init__(self, node: AdminNode, book: Book, key: bytes, url: str) -> None:
        self.node = node
        self.book = book
        self.key = key
        self.url = url
        """Of the read-only gate."""
        self._snapshot = node.rpc("evm_snapshot")

    def reset(self) -> None:
        self.node.rpc("evm_revert", self._snapshot)
        self._snapshot = self.node.rpc("evm_snapshot")


class Worlds:
    """Lends identical worlds, and starts another only when all are in use."""

    def __init__(self, fork_url: str | None = None) -> None:
        self._fork = None if fork_url is None else replace(BARE, hardfork=None, fork_url=fork_url)
        # On a real chain, anyone could have used a key that is published here.
        self._key = _KEY if fork_url is None else secrets.token_bytes(32)
        self._idle: list[tuple[World, ExitStack]] = []
        self._starting = threading.Lock()

    @contextmanager
    def lend(self) -> Iterator[World]:
        """A world whose borrower raised is not trusted again."""
        try:
            world, running = self._idle.pop()
        except IndexError:
            world, running = self._start()
        with running:
            yield world
            world.reset()
            self._idle.append((world, running.pop_all()))

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    def _start(self) -> tuple[World, ExitStack]:
        with self._starting, ExitStack() as running:
            if self._fork is None:
                cached = _cached()
                book = Book(Address(cached["agent"]))
                node = running.enter_context(started(replace(BARE, genesis=cached["genesis"])))
            else:
                book = Book(Address.of(address_of(self._key)))
                node = running.enter_context(started(self._fork))
                self._fork = replace(self._fork, fork_block=node.height())
                _check_fork(node)
                furnish(node, book)
            url = running.enter_context(gate(node.anvil, READ_ONLY)).url
            return World(node, book, self._key, url), running.pop_all()


@contextmanager
def started(chain: Chain) -> Iterator[AdminNode]:
    """Time passes only by a second a block, so rewards and gas repeat exactly."""
    with anvil(chain) as running:
        running.rpc("anvil_setBlockTimestampInterval", 1)
        running.rpc("anvil_setNextBlockBaseFeePerGas", "0x0")
        yield AdminNode(running)


def digest() -> str:
    folder = Path(__file__).parent
    files = [*sorted(folder.glob("*.py")), *sorted(folder.glob("contracts/*.sol"))]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files) + NEWEST.encode()).hexdigest()


def _cached() -> dict[str, Any]:
    file = cache_dir() / "quests" / f"world-{_FORMAT}-{digest()[:16]}.json.gz"
    try:
        # The checksum of the compression tells a damaged file.
        cached: dict[str, Any] = json.loads(gzip.decompress(file.read_bytes()))
    except (OSError, EOFError, ValueError, zlib.error):
        with working("Building the quests' world"):
            cached = _built()
        write_cached(file, gzip.compress(json.dumps(cached).encode()))
    return cached


def _built() -> dict[str, Any]:
    book = Book(Address.of(address_of(_KEY)))
    with started(replace(BARE, timestamp=_BEGINNING)) as node:
        build_market(node)
        furnish(node, book)
        dump = json.loads(gzip.decompress(bytes.fromhex(node.rpc("anvil_dumpState")[2:])))
        genesis = {
            "config": {"chainId": CHAIN_ID},
            "number": hex(_FIRST_BLOCK),
            "timestamp": hex(node.header("timestamp")),
            "gasLimit": hex(_BLOCK_GAS),
            "baseFeePerGas": "0x0",
            "difficulty": "0x0",
            "alloc": dump["accounts"],
        }
    return {"format": _FORMAT, "agent": book.me, "genesis": genesis}


def _check_fork(node: AdminNode) -> None:
    for name, address in WELL_KNOWN.items():
        if not node.has_code(address):
            raise InputError(
                f"The chain behind --fork-url has no {name} at {address.checksummed()}. "
                "Name a node of BNB Smart Chain, or leave the option out."
            )
