"""Which JSON-RPC requests may reach a node. What is not listed, letter for letter, may not."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NoReturn

READ_ONLY = frozenset(
    """
    eth_blobBaseFee eth_blockNumber eth_call eth_chainId eth_createAccessList eth_estimateGas eth_feeHistory
    eth_gasPrice eth_getAccount eth_getAccountInfo eth_getBalance eth_getBlockByHash eth_getBlockByNumber
    eth_getBlockReceipts eth_getBlockTransactionCountByHash eth_getBlockTransactionCountByNumber eth_getCode
    eth_getFilterChanges eth_getFilterLogs eth_getLogs eth_getProof eth_getRawTransactionByHash
    eth_getStorageAt eth_getTransactionByBlockHashAndIndex eth_getTransactionByBlockNumberAndIndex
    eth_getTransactionByHash eth_getTransactionCount eth_getTransactionReceipt eth_maxPriorityFeePerGas
    eth_newBlockFilter eth_newFilter eth_newPendingTransactionFilter eth_subscribe eth_syncing
    eth_uninstallFilter eth_unsubscribe net_listening net_version trace_block trace_transaction
    web3_clientVersion web3_sha3
    """.split()  # noqa: SIM905
)
SENDING = frozenset({"eth_sendRawTransaction", "eth_sendRawTransactionSync"})
TRANSACTING = READ_ONLY | SENDING
"""What a public node offers: the node signs nothing, and nothing but a transaction changes its state."""

LARGEST_BATCH = 1000

_NOT_JSON, _INVALID, _NOT_ALLOWED = -32700, -32600, -32601
_LONGEST_NAME = 80

Message = dict[str, Any]


@dataclass(frozen=True)
class Screened:
    batch: bool
    passed: tuple[Message, ...] = ()
    """Built anew from what was checked, so the node can't read the text in another way than we did."""
    errors: tuple[Message, ...] = ()
    refused: tuple[str, ...] = ()


def screen(body: str | bytes, allowed: Collection[str]) -> Screened:
    """Each member of a batch is judged by itself: libraries batch calls that have nothing in common."""
    try:
        parsed = json.loads(body, object_pairs_hook=_without_repeats, parse_constant=_no_constant)
    except (ValueError, RecursionError) as problem:
        return Screened(False, errors=(error(None, _NOT_JSON, f"The request is not valid JSON: {problem}"),))
    batch = isinstance(parsed, list)
    members = parsed if batch else [parsed]
    if not 0 < len(members) <= LARGEST_BATCH:
        return Screened(False, errors=(error(None, _INVALID, f"A batch holds 1 to {LARGEST_BATCH} calls."),))
    passed, errors, refused = [], [], []
    for member in members:
        if not _is_call(member):
            errors.append(error(None, _INVALID, "A call has a method, and may have an id and params."))
        elif member["method"] in allowed:
            kept = {key: member[key] for key in ("id", "method", "params") if key in member}
            passed.append({"jsonrpc": "2.0", **kept})
        else:
            refused.append(name := member["method"][:_LONGEST_NAME])
            errors.append(error(member.get("id"), _NOT_ALLOWED, f"The method {name} is not allowed here."))
    return Screened(batch, tuple(passed), tuple(errors), tuple(refused))


def error(id: object, code: int, message: str) -> Message:
    return {"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}}


def _is_call(member: object) -> bool:
    return (
        isinstance(member, dict)
        and isinstance(member.get("method"), str)
        and isinstance(member.get("id"), str | int | None)
        and isinstance(member.get("params"), list | dict | None)
    )


def _without_repeats(pairs: list[tuple[str, Any]]) -> Message:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise ValueError("a key is repeated")
    return members


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")
