"""The in-process EVM is a release candidate, so everything that we rely on is compared with anvil."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

import pytest
from support_ladder import CONTRACTS, compiled

from evmassay.chain.engine import Engine, address_of, engine
from evmassay.chain.machine import Genesis, Machine, Receipt
from evmassay.chain.node import Node, node
from evmassay.scenario.abi import selector

KEYS = (b"\x01" * 32, b"\x02" * 32)
ALICE, BOB = map(address_of, KEYS)
GENESIS = Genesis(KEYS, 10**24, 1_800_000_000, 300, bytes(32))
FUNCTIONS = ("add", "pay", "fail", "swallow", "spawn", "kill", "spawnAndKill", "look")
# Returns transient slot 0, and then sets it to 7.
TRANSIENT = bytes.fromhex("600b8060095f395ff3" + "5f5c5f5260075f5d595ff3")


@contextmanager
def both(hardfork: str) -> Iterator[tuple[Engine, Node]]:
    with engine(hardfork) as ours, node(hardfork, GENESIS) as theirs:
        ours.start(GENESIS)
        # The coinbase is cheaper to touch, and the contract touches the zero address.
        ours.set_coinbase(0xC01)
        yield ours, theirs


def deploy(chain: Machine) -> int:
    code = compiled((CONTRACTS / "Machinery.sol").read_text())["Machinery"].creation
    return int.from_bytes(chain.create(ALICE, code, 1000).output)


def data(function: str, word: int = 0) -> bytes:
    return selector(f"{function}(uint256)") + word.to_bytes(32)


def parts(receipt: Receipt) -> tuple[object, ...]:
    return receipt.ok, receipt.output, receipt.gas, tuple(receipt.logs)


def act(chain: Machine, contract: int, seed: float) -> tuple[object, ...]:
    """One random action, and all that can be seen after it."""
    dice = random.Random(seed)
    sender, value, roll = dice.choice((ALICE, BOB)), dice.choice((0, 0, 5)), dice.random()
    outcome = None
    if roll < 0.1:
        chain.wait(dice.randint(20, 10**7), dice.randint(1, 20))
    elif roll < 0.15:
        outcome = parts(chain.send(sender, BOB, b"", value))
    elif roll < 0.2:
        outcome = parts(chain.create(sender, dice.choice((b"\x33\xff", b"\x5f\x5f\xfd", b"")), value))
    else:
        outcome = parts(
            chain.send(sender, contract, data(dice.choice(FUNCTIONS), dice.randrange(400)), value)
        )
    return (
        outcome,
        chain.now(),
        [chain.balance(account) for account in (ALICE, BOB, contract)],
        [chain.storage(contract, slot) for slot in (0, 1)],
        chain.code(chain.storage(contract, 1)),
        [chain.read(contract, data(function, 1), sender) for function in ("look", "add", "fail")],
    )


@pytest.mark.parametrize("hardfork", ["shanghai", "cancun", "prague", "osaka"])
def test_random_transactions_do_the_same_on_both_chains_whatever_was_undone_between(hardfork: str) -> None:
    dice = random.Random(hardfork)
    with both(hardfork) as (ours, theirs):
        contract = deploy(ours)
        assert deploy(theirs) == contract
        for _ in range(80):
            before = ours.snapshot()
            for _ in range(dice.randrange(3)):
                act(ours, contract, dice.random())
                ours.restore(before)
            seed = dice.random()
            assert act(ours, contract, seed) == act(theirs, contract, seed)
        assert 0 < ours.succeeded < ours.sent


@pytest.mark.parametrize(("hardfork", "survives"), [("shanghai", False), ("cancun", True)])
def test_selfdestruct_removes_old_code_only_before_cancun(hardfork: str, survives: bool) -> None:
    with both(hardfork) as chains:
        for chain in chains:
            contract = deploy(chain)
            child = int.from_bytes(chain.send(ALICE, contract, data("spawn"), 9).output)
            assert chain.send(BOB, contract, data("kill"), 0).ok
            assert (bool(chain.code(child)), chain.balance(BOB)) == (survives, GENESIS.balance + 9)
            assert chain.send(BOB, contract, data("spawnAndKill"), 0).ok
            assert chain.code(chain.storage(contract, 1)) == b""


@pytest.mark.parametrize(("hardfork", "outputs"), [("shanghai", [b""] * 2), ("cancun", [bytes(32)] * 2)])
def test_transient_storage_comes_with_cancun_and_ends_with_its_transaction(
    hardfork: str, outputs: list[bytes]
) -> None:
    with both(hardfork) as chains:
        for chain in chains:
            contract = int.from_bytes(chain.create(ALICE, TRANSIENT, 0).output)
            assert [chain.send(ALICE, contract, b"", 0).output for _ in range(2)] == outputs


def test_a_transaction_that_its_sender_cannot_pay_for_changes_nothing() -> None:
    with both("osaka") as chains:
        for chain in chains:
            assert not chain.send(ALICE, BOB, b"", GENESIS.balance + 1).ok
            assert (chain.now(), chain.balance(ALICE)) == (GENESIS.timestamp, GENESIS.balance)
            assert chain.send(ALICE, BOB, b"", 1).ok


def test_an_endless_loop_ends_at_the_same_gas_limit() -> None:
    with both("osaka") as chains:
        for chain in chains:
            contract = int.from_bytes(
                chain.create(ALICE, bytes.fromhex("60038060095f395ff35b5f56"), 0).output
            )
            assert parts(chain.send(ALICE, contract, b"", 0)) == (False, b"", 2**24, ())
            assert chain.read(contract, b"") is None


def test_a_transaction_that_cannot_be_paid_for_leaves_no_trace_after_a_restore():
    with engine("cancun") as chain:
        chain.start(GENESIS)
        rich = chain.snapshot()
        assert chain.send(ALICE, BOB, b"", GENESIS.balance).ok
        assert not chain.send(ALICE, BOB, b"", 1).ok
        chain.restore(rich)
        assert chain.send(ALICE, BOB, b"", 1).ok
        assert chain.balance(ALICE) == GENESIS.balance - 1
