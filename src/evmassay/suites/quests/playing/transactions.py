"""The transaction that a script asks for, checked, signed by the harness and mined."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from evmassay.chain.anvil import Declined
from evmassay.chain.engine import sign_transaction
from evmassay.suites.quests.checking.checks import whole_number
from evmassay.suites.quests.checking.span import Log, Mined
from evmassay.suites.quests.scripts.runner import UnusableAnswer
from evmassay.suites.quests.world.addresses import CHAIN_ID, Address
from evmassay.suites.quests.world.chains import World
from evmassay.suites.quests.world.node import Reverted

_GWEI = 10**9
_DEFAULT_GAS = 500_000
_LARGEST_DATA = 128 * 1024
_NODE_FAULT = -32603


@dataclass(frozen=True)
class Transaction:
    to: Address
    data: bytes
    value: int
    gas: int
    fees: Mapping[str, int]

    def as_call(self, sender: Address) -> dict[str, str]:
        call = {"from": sender, "to": self.to, "data": "0x" + self.data.hex()}
        return {**call, "value": hex(self.value), "gas": hex(self.gas)}


def transaction_of(answer: object) -> Transaction:
    if not isinstance(answer, dict):
        raise _malformed("the script must return an object")
    fields = {name: value for name, value in answer.items() if value is not None}
    data = fields.get("data") or "0x"
    if not isinstance(data, str) or not re.fullmatch(r"0x([0-9a-fA-F]{2})*", data[: 2 * _LARGEST_DATA + 3]):
        raise _malformed(f"`data` must be 0x and whole bytes in hexadecimal, {_LARGEST_DATA} at most")

    def number(name: str, default: int, bits: int) -> int:
        given = fields.get(name, default)
        value = whole_number(given) if isinstance(given, str) else given
        if type(value) is not int or not 0 <= value < 2**bits:
            raise _malformed(f"`{name}` must be a whole number from 0 to 2^{bits}, not {given!r:.80}")
        return value

    if fields.get("type") in (2, "2", "0x2", "0x02", "eip1559") or "maxFeePerGas" in fields:
        most = number("maxFeePerGas", 2 * _GWEI, 96)
        tip = number("maxPriorityFeePerGas", min(most, _GWEI), 96)
        fees = {"type": 2, "maxFeePerGas": most, "maxPriorityFeePerGas": tip}
    else:
        fees = {"type": 0, "gasPrice": number("gasPrice", _GWEI, 96)}
    gas = number("gasLimit" if "gasLimit" in fields else "gas", _DEFAULT_GAS, 63)
    return Transaction(address_in(fields, "to"), bytes.fromhex(data[2:]), number("value", 0, 256), gas, fees)


def address_in(fields: Mapping[str, object], name: str) -> Address:
    text = fields.get(name)
    if not isinstance(text, str) or not re.fullmatch(r"0x[0-9a-fA-F]{40}", text):
        raise _malformed(f"`{name}` must be an address, not {text!r:.80}")
    return Address(text)


def mine(world: World, transaction: Transaction) -> Mined:
    node = world.node
    fields = {
        **transaction.fees,
        "chainId": CHAIN_ID,
        "nonce": node.number("eth_getTransactionCount", world.book.me, "latest"),
        "to": str(transaction.to),
        "data": transaction.data,
        "value": transaction.value,
        "gas": transaction.gas,
    }
    if transaction.fees["type"] == 2:
        fields["accessList"] = []
    try:
        digest = node.rpc("eth_sendRawTransaction", "0x" + sign_transaction(world.key, fields).hex())
    except Declined as declined:
        if declined.code == _NODE_FAULT:
            raise
        raise UnusableAnswer(f"The node refused the transaction: {declined.reason}") from None
    node.rpc("evm_mine")
    if (receipt := node.rpc("eth_getTransactionReceipt", digest)) is None:
        node.rpc("anvil_dropAllTransactions")
        raise UnusableAnswer("The transaction was not valid for a block: check its gas limit and fees.")
    return Mined(
        hash=digest,
        block=int(receipt["blockNumber"], 16),
        to=transaction.to,
        data=transaction.data,
        value=transaction.value,
        ok=receipt["status"] == "0x1",
        fee=int(receipt["gasUsed"], 16) * int(receipt["effectiveGasPrice"], 16),
        logs=tuple(map(_log, receipt["logs"])),
    )


def why_reverted(world: World, transaction: Transaction, block: int) -> str:
    try:
        world.node.call(transaction.as_call(world.book.me), block - 1)
    except Reverted as reverted:
        return str(reverted)
    return "no reason given"


def _log(log: Mapping[str, Any]) -> Log:
    topics = tuple(int(topic, 16) for topic in log["topics"])
    return Log(Address(log["address"]), topics, bytes.fromhex(log["data"][2:]))


def _malformed(reason: str) -> UnusableAnswer:
    return UnusableAnswer(f"The answer is malformed: {reason}.")
