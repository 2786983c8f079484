"""An engine that also keeps the tree of calls of each transaction."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from evmassay.chain.engine import Engine, _failed, _Mined
from evmassay.chain.machine import GAS_LIMIT, Receipt
from evmassay.errors import InputError

_MOST_FRAMES = 200_000


@dataclass(frozen=True)
class Frame:
    kind: str
    """`call`, `staticcall`, `delegatecall`, `callcode`, `create` or `create2`."""
    sender: int
    to: int
    data: bytes
    value: int
    ok: bool
    output: bytes
    depth: int


class Tracer(Engine):
    def __init__(self, engine: Engine) -> None:
        """It works on the chain of `engine`."""
        super().__init__(engine._chain, engine.hardfork)
        self.traces: list[tuple[Frame, ...]] = []
        """Each transaction's frames, in the order in which they began."""

    def send(self, sender: int, to: int, data: bytes, value: int) -> Receipt:
        accounts = self._accounts
        return self._traced(sender, lambda: accounts[to].transact(data, value, accounts[sender], GAS_LIMIT))

    def create(self, sender: int, code: bytes, value: int) -> Receipt:
        options = {"from_": self._accounts[sender], "value": value, "gas_limit": GAS_LIMIT}
        return self._traced(sender, lambda: self._chain.deploy(code, return_tx=True, **options))

    def _traced(self, sender: int, transact: Callable[[], Any]) -> Receipt:
        try:
            tx = transact()
            receipt: Receipt = _Mined(tx)
        except self._failures as error:
            tx, receipt = error.tx, _failed(error)
        except (RuntimeError, OverflowError):
            return self._declined()
        if sum(map(len, self.traces[-1:])) * len(self.traces) > _MOST_FRAMES:
            raise InputError(f"One step makes more than {_MOST_FRAMES:,} calls. Repeat it less often.")
        if tx is not None:
            self.traces.append(tuple(_frames(tx.call_trace, sender)))
        return receipt


def frames_of(receipt: Receipt) -> tuple[Frame, ...]:
    """Those of the transaction that an `Engine` has just run, if it succeeded."""
    if not isinstance(receipt, _Mined):
        return ()
    return tuple(_frames(receipt._tx.call_trace, int(receipt._tx.from_.address)))


def _frames(root: Any, origin: int) -> Iterator[Frame]:
    pending = [(root, origin, 0)]
    while pending:
        call, sender, depth = pending.pop()
        kind, to = str(call.kind).lower(), int(call.address or 0)
        # wake knows no ABI of ours, so it gives the data whole. A precompile's it has taken apart.
        data, output = (_whole(each) for each in (call.arguments, call.return_value))
        yield Frame(kind, sender, to, data, int(call.value), call.status, call._revert_data or output, depth)
        acting = sender if kind in ("delegatecall", "callcode") else to
        pending += ((each, acting, depth + 1) for each in reversed(call.subtraces))


def _whole(parts: Any) -> bytes:
    return bytes(parts[0]) if parts and len(parts) == 1 and isinstance(parts[0], bytes | bytearray) else b""
