"""Our privileged hold on a node: reading any block, and arranging its state."""

from typing import Any

from evmassay.chain.anvil import Anvil, Declined
from evmassay.chain.engine import abi_encode
from evmassay.errors import ToolError
from evmassay.scenario.abi import revert_reason
from evmassay.solidity.project import Artifact
from evmassay.suites.quests.world.abi import calldata, returned
from evmassay.suites.quests.world.addresses import BNB, Address

_GAS = hex(20_000_000)
_BUILDER = Address.named("builder")


class Reverted(ToolError):
    """A call failed, and the node is sound."""


class AdminNode:
    def __init__(self, anvil: Anvil) -> None:
        self.anvil = anvil
        self.rpc = anvil.rpc

    def number(self, method: str, *params: object) -> int:
        return int(self.rpc(method, *params), 16)

    def height(self) -> int:
        return self.number("eth_blockNumber")

    def header(self, field: str, block: int | None = None) -> int:
        return int(self.rpc("eth_getBlockByNumber", _tag(block), False)[field], 16)

    def has_code(self, address: Address) -> bool:
        return bool(self.rpc("eth_getCode", address, "latest") != "0x")

    def call(self, request: dict[str, str], block: int | None = None) -> bytes:
        try:
            return bytes.fromhex(self.rpc("eth_call", request, _tag(block))[2:])
        except Declined as declined:
            if declined.code == 3:
                raise Reverted(revert_reason(bytes.fromhex(str(declined.data or "0x")[2:]))) from None
            # anvil gives a halt the same code as a fork that does not answer.
            if declined.code == -32003 or declined.reason.startswith("EVM error"):
                raise Reverted(declined.reason) from None
            raise

    def read(self, to: Address, signature: str, *arguments: object, block: int | None = None) -> Any:
        data = "0x" + calldata(signature, arguments).hex()
        return returned(signature, self.call({"to": to, "data": data}, block))

    def send(self, sender: Address, to: Address, signature: str, *arguments: object, value: int = 0) -> None:
        """As any account, and free of charge."""
        self._transact(sender, to, calldata(signature, arguments), value, signature)

    def give(self, who: Address, asset: Address, amount: int) -> None:
        """Make `amount` the whole balance."""
        if asset == BNB:
            self.rpc("anvil_setBalance", who, hex(amount))
        else:
            self.rpc("anvil_dealERC20", who, asset, hex(amount))

    def allow(self, token: Address, owner: Address, spender: Address, amount: int) -> None:
        self.rpc("anvil_setERC20Allowance", owner, spender, token, hex(amount))

    def wait(self, seconds: int) -> None:
        self.rpc("evm_mine", self.header("timestamp") + seconds)

    def place(self, at: Address, contract: Artifact, *arguments: object) -> None:
        """Run the constructor at the very address, so that storage and immutables come out right."""
        inputs = next((entry["inputs"] for entry in contract.abi if entry["type"] == "constructor"), ())
        creation = contract.creation + abi_encode([each["type"] for each in inputs], arguments)
        self.rpc("anvil_setCode", at, "0x" + creation.hex())
        runtime = self.call({"from": _BUILDER, "to": at})
        self._transact(_BUILDER, at, b"", 0, f"the constructor of {contract.name}")
        self.rpc("anvil_setCode", at, "0x" + runtime.hex())
        self.rpc("anvil_setNonce", at, hex(1))

    def _transact(self, sender: Address, to: Address, data: bytes, value: int, what: str) -> None:
        request = {"from": sender, "to": to, "data": "0x" + data.hex(), "value": hex(value)}
        digest = self.rpc("eth_sendTransaction", {**request, "gas": _GAS, "gasPrice": "0x0"})
        self.rpc("evm_mine")
        receipt = self.rpc("eth_getTransactionReceipt", digest)
        if receipt is None or receipt["status"] != "0x1":
            raise Reverted(f"The set-up failed: {what} reverted at {to}.")


def _tag(block: int | None) -> str:
    return "latest" if block is None else hex(block)
