from dataclasses import replace
from pathlib import Path

import pytest

from evmassay.chain.engine import address_of
from evmassay.chain.machine import Genesis
from evmassay.chain.node import GAS_PRICE, CannotSend, node
from evmassay.errors import ToolError

KEY = b"\x01" * 32
ALICE = address_of(KEY)
GENESIS = Genesis((KEY,), 10**20, 1_800_000_000, 300, bytes(32))


def returning(opcodes: str) -> bytes:
    """Creation code for a contract that returns the word which these opcodes push."""
    code = bytes.fromhex(opcodes + "5f52595ff3")
    return bytes([0x60, len(code)]) + bytes.fromhex("8060095f395ff3") + code


def test_gas_is_really_paid_even_after_a_long_wait_and_balances_add_it_back() -> None:
    with node("osaka", GENESIS) as chain:
        chain.wait(1200, 100)
        assert chain.send(ALICE, 0xB0B, b"", 5).gas == 21_000
        assert chain.fees[ALICE] == 21_000 * GAS_PRICE
        balance_of_caller = int.from_bytes(chain.create(ALICE, returning("3331"), 0).output)
        seen_on_chain = int.from_bytes(chain.read(balance_of_caller, b"", ALICE))
        assert (chain.balance(ALICE), seen_on_chain) == (10**20 - 5, 10**20 - 5 - chain.fees[ALICE])


def test_only_an_account_with_a_key_and_no_code_can_send() -> None:
    with node("osaka", GENESIS) as chain:
        contract = int.from_bytes(chain.create(ALICE, returning("5f"), 10**18).output)
        with pytest.raises(CannotSend, match="has code"):
            chain.send(contract, ALICE, b"", 1)
        with pytest.raises(CannotSend, match="no one has the key"):
            chain.send(0xB0B, ALICE, b"", 0)


def test_prevrandao_differs_from_block_to_block_and_from_draw_to_draw() -> None:
    seen = []
    for later in range(2):
        with node("osaka", replace(GENESIS, timestamp=GENESIS.timestamp + later)) as chain:
            contract = int.from_bytes(chain.create(ALICE, returning("44"), 0).output)
            seen += [chain.send(ALICE, contract, b"", 0).output for _ in range(2)]
    assert len(set(seen)) == 4


def test_what_a_transaction_returned_can_still_be_read_after_many_blocks() -> None:
    with node("osaka", GENESIS) as chain:
        contract = int.from_bytes(chain.create(ALICE, returning("43"), 0).output)
        first = chain.send(ALICE, contract, b"", 0)
        chain.wait(7200, 600)
        second = chain.send(ALICE, contract, b"", 0)
        assert [int.from_bytes(receipt.output) for receipt in (first, second)] == [302, 903]


def test_code_over_the_size_limit_is_allowed() -> None:
    with node("osaka", GENESIS) as chain:
        contract = int.from_bytes(chain.create(ALICE, bytes.fromhex("6180005ff3"), 0).output)
        assert len(chain.code(contract)) == 0x8000


def test_proxies_in_the_environment_are_ignored(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, f"unusable://{tmp_path}")
    monkeypatch.setenv("no_proxy", "")
    with node("osaka", GENESIS) as chain:
        assert chain.balance(ALICE) == 10**20


def test_a_node_that_cannot_start_says_why() -> None:
    with (
        pytest.raises(ToolError, match=r"anvil stopped as it started: .*atlantis"),
        node("atlantis", GENESIS),
    ):
        pass
