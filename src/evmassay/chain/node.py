"""A local node that we start, driven as any user would: by signed transactions that pay for gas."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any

from evmassay.chain.anvil import Chain, Declined, anvil
from evmassay.chain.engine import address_of, keccak, sign_transaction
from evmassay.chain.machine import CHAIN_ID, GAS_LIMIT, Account, Genesis, Log, Receipt, Result
from evmassay.errors import ToolError

GAS_PRICE = 10**9
"""What every transaction pays. The base fee decays over a long wait, which would make gas free."""

_BLOCK_HASH_HISTORY = "0x0000f90827f1c53a10cb7a02335b175320002935"  # EIP-2935
# No transaction fills half a block, so the base fee never rises above our price.
_BLOCK_GAS = 3 * GAS_LIMIT
# JSON-RPC's codes for "this call reverts" and "this transaction is invalid", and anvil's for a halt.
_CALL_FAILED = (3, -32003, -32603)
_REJECTED = -32003

_Rpc = Callable[..., Any]


class CannotSend(Exception):
    """No one could send this transaction on a real chain."""


class _Mined:
    """A receipt holds no return data. The trace that does can be large, so it is fetched on demand."""

    def __init__(self, rpc: _Rpc, receipt: dict[str, Any]) -> None:
        self._rpc = rpc
        self._receipt = receipt
        self.ok = int(receipt["status"], 16) == 1
        self.gas = int(receipt["gasUsed"], 16)
        self.logs = tuple(
            Log(int(log["address"], 16), tuple(map(_bytes, log["topics"])), _bytes(log["data"]))
            for log in receipt["logs"]
        )

    @cached_property
    def output(self) -> bytes:
        if self.ok and self._receipt["to"] is None:
            return _bytes(self._receipt["contractAddress"]).rjust(32, b"\0")
        outermost = self._rpc("trace_transaction", self._receipt["transactionHash"])[0]
        return _bytes((outermost["result"] or {}).get("output"))


class Node:
    """A `Machine` whose only privilege is to say when the next block is mined."""

    def __init__(self, rpc: _Rpc, genesis: Genesis) -> None:
        self.fees: Counter[int] = Counter()
        """What each account has paid for gas."""
        self._rpc = rpc
        self._keys = {address_of(key): key for key in genesis.keys}
        self._nonces: Counter[int] = Counter({a.address: a.nonce for a in genesis.accounts})
        self._time = genesis.timestamp

    def send(self, sender: int, to: int, data: bytes, value: int) -> Receipt:
        return self._transact(sender, {"to": _address(to), "data": data, "value": value})

    def create(self, sender: int, code: bytes, value: int) -> Receipt:
        return self._transact(sender, {"data": code, "value": value})

    def _transact(self, sender: int, fields: dict[str, object]) -> Receipt:
        # anvil does not hold to EIP-3607.
        if self.code(sender):
            raise CannotSend(f"{_address(sender)} has code, so it can't send a transaction")
        if sender not in self._keys:
            raise CannotSend(f"no one has the key of {_address(sender)}")
        terms = {"type": 0, "chainId": CHAIN_ID, "gas": GAS_LIMIT, "gasPrice": GAS_PRICE}
        raw = sign_transaction(self._keys[sender], {**fields, **terms, "nonce": self._nonces[sender]})
        try:
            digest = self._rpc("eth_sendRawTransaction", "0x" + raw.hex())
        except Declined as declined:
            if declined.code != _REJECTED:
                raise
            return Result(False, declined.reason.encode())
        self.wait(1, 1)
        receipt = self._rpc("eth_getTransactionReceipt", digest)
        if receipt is None:
            raise ToolError("anvil accepted a transaction and did not mine it.")
        mined = _Mined(self._rpc, receipt)
        self._nonces[sender] += 1
        self.fees[sender] += mined.gas * int(receipt["effectiveGasPrice"], 16)
        return mined

    def read(self, to: int, data: bytes, sender: int = 0) -> bytes | None:
        return self._call(to, data, sender)

    def read_with(self, codes: Mapping[int, bytes], to: int, calls: Sequence[bytes]) -> list[bytes | None]:
        overrides = {_address(account): {"code": "0x" + code.hex()} for account, code in codes.items()}
        return [self._call(to, data, 0, overrides) for data in calls]

    def _call(self, to: int, data: bytes, sender: int, *overrides: object) -> bytes | None:
        call = {
            "from": _address(sender),
            "to": _address(to),
            "data": "0x" + data.hex(),
            "gas": hex(GAS_LIMIT),
        }
        try:
            return _bytes(self._rpc("eth_call", call, "latest", *overrides))
        except Declined as declined:
            if declined.code not in _CALL_FAILED:
                raise
            return None

    def balance(self, account: int) -> int:
        return int(self._rpc("eth_getBalance", _address(account), "latest"), 16) + self.fees[account]

    def code(self, account: int) -> bytes:
        return _bytes(self._rpc("eth_getCode", _address(account), "latest"))

    def storage(self, account: int, slot: int) -> int:
        return int(self._rpc("eth_getStorageAt", _address(account), hex(slot), "latest"), 16)

    def now(self) -> int:
        return self._time

    def wait(self, seconds: int, blocks: int) -> None:
        if blocks > 1:
            self._rpc("anvil_mine", hex(blocks - 1), hex(1))
        self._time += seconds
        self._rpc("evm_mine", self._time)


@contextmanager
def node(hardfork: str, genesis: Genesis) -> Iterator[Node]:
    """A fresh anvil that stands at `genesis`, on a loopback port that the system chooses."""
    flags = f"--no-mining --gas-limit {_BLOCK_GAS} --disable-code-size-limit --prune-history"
    chain = Chain(hardfork=hardfork, genesis=_genesis_file(genesis), accounts=0, flags=tuple(flags.split()))
    with anvil(chain) as started:
        yield Node(started.rpc, genesis)


def _genesis_file(genesis: Genesis) -> dict[str, object]:
    accounts = {account.address: account for account in genesis.accounts}
    for address in map(address_of, genesis.keys):
        accounts[address] = replace(accounts.get(address, Account(address)), balance=genesis.balance)
    return {
        "config": {"chainId": CHAIN_ID},
        "number": hex(genesis.number),
        "timestamp": hex(genesis.timestamp),
        "gasLimit": hex(_BLOCK_GAS),
        "baseFeePerGas": hex(GAS_PRICE),
        "difficulty": "0x0",
        # Left out, it is the zero address, whose balance a contract may read.
        "coinbase": "0x" + keccak(genesis.entropy)[:20].hex(),
        "alloc": {
            **{_address(address): _allocation(account) for address, account in accounts.items()},
            # Filling this would make a long wait take quadratic time. The in-process EVM lacks it too.
            _BLOCK_HASH_HISTORY: {"balance": "0x0", "code": "0x00"},
        },
    }


def _allocation(account: Account) -> dict[str, object]:
    return {
        "balance": hex(account.balance),
        "nonce": hex(account.nonce),
        "code": "0x" + account.code.hex(),
        "storage": {f"0x{slot:064x}": f"0x{value:064x}" for slot, value in account.storage},
    }


def _address(address: int) -> str:
    return f"0x{address:040x}"


def _bytes(text: str | None) -> bytes:
    return bytes.fromhex((text or "").removeprefix("0x"))
