"""The in-process EVM and its codecs."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any

from evmassay.chain.deadline import check_deadline
from evmassay.chain.machine import CHAIN_ID, GAS_LIMIT, Genesis, Log, Receipt, Result
from evmassay.chain.native import loaded, native
from evmassay.solidity.bytecode import opcodes


def warm_up() -> None:
    """Pay for wake's imports now."""
    loaded()


def keccak(data: bytes) -> bytes:
    loaded()
    return bytes(native.keccak256(data))


def abi_encode(types: Sequence[str], values: Sequence[object], *, packed: bool = False) -> bytes:
    loaded()
    encode = native.Abi.encode_packed if packed else native.Abi.encode
    return bytes(encode(list(types), list(values)))


def abi_decode(types: Sequence[str], data: bytes) -> list[Any] | None:
    """None if the data does not fit the types. `int` turns an address into ours."""
    loaded()
    try:
        return list(native.Abi.decode(list(types), data))
    except native.AbiError:
        return None


_keys = threading.Lock()
"""wake lets go of the interpreter while it holds its own lock on keys, so a second user would deadlock."""


@cache
def _keyring() -> Any:
    loaded()
    return native.Chain()


@lru_cache(maxsize=1024)
def address_of(key: bytes) -> int:
    with _keys:
        loaded()
        return int(native.Address.from_key(key))


@lru_cache(maxsize=256)
def _signer(key: bytes) -> Any:
    return native.Account.from_key(key, _keyring())


@lru_cache(maxsize=1024)
def sign_hash(key: bytes, digest: bytes) -> bytes:
    """A signature as r, s and v."""
    with _keys:
        return bytes(_signer(key).sign_hash(digest))


def sign_transaction(key: bytes, fields: Mapping[str, object]) -> bytes:
    with _keys:
        return bytes(native.Account.from_key(key, _keyring()).sign_transaction(dict(fields)))


class _Mined:
    """A successful transaction. The search rarely asks for output or logs, so they are read on demand."""

    __slots__ = ("_tx", "gas")
    ok = True

    def __init__(self, tx: Any) -> None:
        self._tx = tx
        self.gas: int = tx.gas_used

    @property
    def output(self) -> bytes:
        value = self._tx.raw_return_value
        return value if isinstance(value, bytes) else int(value.address).to_bytes(32)

    @property
    def logs(self) -> Sequence[Log]:
        return [
            Log(int(event.origin.address), tuple(event.topics), event.data) for event in self._tx.raw_events
        ]


class _Accounts(dict[int, Any]):
    def __init__(self, chain: Any) -> None:
        self._chain = chain

    def __missing__(self, address: int) -> Any:
        if len(self) > 10_000:
            self.clear()
        account = self[address] = native.Account(address, self._chain)
        return account


class Snapshot:
    """A state that can be returned to any number of times, until an earlier one is restored."""

    __slots__ = ("entropy", "handle")

    def __init__(self, handle: object, entropy: bytes) -> None:
        self.handle = handle
        self.entropy = entropy


class Engine:
    """A `Machine` that also has snapshots, and knobs for the prover's what-if runs."""

    def __init__(self, chain: Any, hardfork: str) -> None:
        self.hardfork = hardfork
        self.sent = 0
        """Transactions executed so far; reads are not counted."""
        self.succeeded = 0
        self.frozen = False
        """While set, transactions do not move the clock."""
        self._thrifty = False
        self._exhausted: dict[tuple[int, bytes, bytes], int] = {}
        self._factories: set[int] = set()
        self._chain = chain
        self._accounts = _Accounts(chain)
        errors = loaded().development.errors
        self._failures = (errors.RevertError, errors.Halt)

    def start(self, genesis: Genesis) -> None:
        """Fund the keys and set the block values. Call it on a state that nothing has used."""
        self._chain.load_rng(genesis.entropy)
        for given in genesis.accounts:
            account = self._accounts[given.address]
            account.balance, account.nonce, account.code = given.balance, given.nonce, given.code
            for slot, value in given.storage:
                self.store(given.address, slot, value)
        for key in genesis.keys:
            self._accounts[address_of(key)].balance = genesis.balance
        for _ in range(genesis.number - self._chain.blocks["latest"].number - 1):
            self._chain.mine()
        self._chain.set_next_block_timestamp(genesis.timestamp)
        self._chain.mine()

    def send(self, sender: int, to: int, data: bytes, value: int) -> Receipt:
        check_deadline()
        accounts = self._accounts
        if self.frozen:
            self._chain.set_next_block_timestamp(self.now())
        self.sent += 1
        gas = GAS_LIMIT
        if self._thrifty and self._exhausted and self._exhausted.get(_entry_point(to, data), 0) >= 2:
            gas = _RATION_TO_CREATE if to in self._factories else _RATION
        try:
            tx = accounts[to].transact(data, value, accounts[sender], gas)
        except self._failures as error:
            # Running out inside a nested call leaves a 64th and ends in a plain revert.
            if (
                error.tx
                and error.tx.gas_used > GAS_LIMIT // 2
                and "Invalid" not in getattr(error, "message", "")
            ):
                key = _entry_point(to, data)
                self._exhausted[key] = self._exhausted.get(key, 0) + 1
                self._factories.update([to] * (_CREATE2 in opcodes(self.code(to))))
            return _failed(error)
        except (RuntimeError, OverflowError):
            return self._declined()
        self.succeeded += 1
        return _Mined(tx)

    def create(self, sender: int, code: bytes, value: int) -> Receipt:
        check_deadline()
        self.sent += 1
        try:
            tx = self._chain.deploy(
                code, return_tx=True, from_=self._accounts[sender], value=value, gas_limit=GAS_LIMIT
            )
        except self._failures as error:
            return _failed(error)
        except (RuntimeError, OverflowError):
            return self._declined()
        self.succeeded += 1
        return _Mined(tx)

    def _declined(self) -> Receipt:
        # wake keeps the sender of an invalid transaction loaded, even past a restore, until a call ends.
        self._read(0, b"", 0)
        return _INVALID

    def read(self, to: int, data: bytes, sender: int = 0) -> bytes | None:
        check_deadline()
        return self._read(to, data, sender)

    def _read(self, to: int, data: bytes, sender: int) -> bytes | None:
        accounts = self._accounts
        try:
            output: bytes = accounts[to].call(
                data, 0, accounts[sender], _READ_GAS if self._thrifty else GAS_LIMIT
            )
        except (*self._failures, RuntimeError):
            return None
        return output

    def read_with(self, codes: Mapping[int, bytes], to: int, calls: Sequence[bytes]) -> list[bytes | None]:
        before, now = self.snapshot(), self.now()
        try:
            for account, code in codes.items():
                self._chain.set_next_block_timestamp(now)
                self.replace_code(account, code)
            with self.thrifty(False):
                return [self.read(to, data) for data in calls]
        finally:
            self.restore(before, keep=False)

    def balance(self, account: int) -> int:
        return int(self._accounts[account].balance)

    def code(self, account: int) -> bytes:
        return bytes(self._accounts[account].code)

    def storage(self, account: int, slot: int) -> int:
        return int.from_bytes(self._chain.chain_interface.get_storage_at(f"0x{account:040x}", slot))

    def store(self, account: int, slot: int, value: int) -> None:
        self._chain.chain_interface.set_storage_at(f"0x{account:040x}", slot, value.to_bytes(32))

    def slots_read(self, to: int, data: bytes) -> list[int]:
        """The slots of `to` that a view reads. It is called statically, since a log would make wake panic."""
        before = self.snapshot()
        try:
            self.replace_code(STATIC_CALLER, STATIC_CALL)
            touched, _ = self._accounts[STATIC_CALLER].access_list(
                to.to_bytes(32) + data, from_=self._accounts[0], gas_limit=_READ_GAS, revert_on_failure=False
            )
        finally:
            self.restore(before, keep=False)
        return sorted(slot for account, slots in touched.items() if int(account) == to for slot in slots)

    def now(self) -> int:
        return int(self._chain.blocks["latest"].timestamp)

    def number(self) -> int:
        return int(self._chain.blocks["latest"].number)

    def wait(self, seconds: int, blocks: int) -> None:
        check_deadline()
        until = self.now() + seconds
        for _ in range(blocks - 1):
            self._chain.mine()
        self._chain.set_next_block_timestamp(until)
        self._chain.mine()

    def snapshot(self) -> Snapshot:
        return Snapshot(self._chain.snapshot(), self._chain.dump_rng())

    def restore(self, snapshot: Snapshot, *, keep: bool = True) -> None:
        self._chain.revert(snapshot.handle)
        # wake spends a snapshot when it is restored, and does not rewind its block hashes.
        self._chain.load_rng(snapshot.entropy)
        if keep:
            snapshot.handle = self._chain.snapshot()

    @contextmanager
    def thrifty(self, on: bool = True) -> Iterator[None]:
        """While exploring, functions that keep running out of gas get little, so endless loops are cheap."""
        was, self._thrifty = self._thrifty, on
        try:
            yield
        finally:
            self._thrifty = was

    def replace_code(self, account: int, code: bytes) -> None:
        self._accounts[account].code = code

    def set_coinbase(self, address: int) -> None:
        self._chain.coinbase = self._accounts[address]


def _entry_point(to: int, data: bytes) -> tuple[int, bytes, bytes]:
    """Which function a transaction runs. The last part is where a forwarded call has its selector."""
    return to, data[:4], data[132:136]


STATIC_CALLER = 0x57A71CCA11
STATIC_CALL = bytes.fromhex(
    "365f5f37"  # Copy the calldata, an address and then a call, to memory.
    "5f5f6020360360205f355afa"  # STATICCALL that address with the rest.
    "3d5f5f3e3d025ff3"  # Return its answer, or nothing if it failed.
)
_RATION = 400_000
_RATION_TO_CREATE = 6_000_000
"""To create a contract where there is one takes all gas too, and where there is none takes much."""
_CREATE2 = 0xF5
_READ_GAS = 1_000_000
_INVALID = Result(False, b"the sender can't pay for this transaction")


def _failed(error: Any) -> Result:
    tx = error.tx
    return Result(False, getattr(error, "data", b""), tx.gas_used if tx is not None else 0)


class _Idle(threading.local):
    """Chains between uses. wake never frees one, and the prover asks for hundreds."""

    def __init__(self) -> None:
        self.chains: dict[tuple[str, bool], list[Any]] = {}


_idle = _Idle()


@contextmanager
def engine(hardfork: str, *, counting: bool = False) -> Iterator[Engine]:
    """An empty chain. `counting` is for `BlockCounter`."""
    idle = _idle.chains.setdefault((hardfork, counting), [])
    chain = idle.pop() if idle else _connected(hardfork, counting)
    empty, coinbase = chain.snapshot(), chain.coinbase
    try:
        yield Engine(chain, hardfork)
    finally:
        chain.revert(empty)
        chain.coinbase = coinbase
        idle.append(chain)


def _connected(hardfork: str, counting: bool) -> Any:
    with _keys:
        tables = loaded().testing.native_coverage
        chain = native.Chain()
        tables.collect_coverage = counting  # Read when a chain connects.
        try:
            # wake panics without at least one account of its own.
            chain.connect(accounts=1, chain_id=CHAIN_ID, hardfork=hardfork).__enter__()
        finally:
            tables.collect_coverage = False
    return chain
