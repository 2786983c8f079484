"""Calls written as `name(inputs)(outputs)`, over words, strings and arrays of words."""

from collections.abc import Sequence
from typing import Any

from evmassay.chain.engine import abi_encode
from evmassay.scenario.abi import input_types, members, selector
from evmassay.suites.quests.world.addresses import Address


def calldata(signature: str, arguments: Sequence[object]) -> bytes:
    function = signature[: signature.index(")") + 1]
    return selector(function) + abi_encode(input_types(function), arguments)


def returned(signature: str, data: bytes) -> Any:
    """One output is given bare. Raises ValueError if `data` is too short."""
    values = decode(members(signature[signature.index(")") + 1 :]), data)
    return values[0] if len(values) == 1 else values


def decode(types: Sequence[str], data: bytes) -> tuple[Any, ...]:
    return tuple(_value(kind, data, 32 * index) for index, kind in enumerate(types))


def _value(kind: str, data: bytes, at: int) -> Any:
    word = int.from_bytes(_slice(data, at, 32))
    if kind == "string":
        return _slice(data, word + 32, _value("uint", data, word)).decode(errors="replace")
    if kind.endswith("[]"):
        length = _value("uint", data, word)
        return decode([kind[:-2]] * (len(_slice(data, word + 32, 32 * length)) // 32), data[word + 32 :])
    if kind == "address":
        return Address.of(word)
    if kind == "bool":
        return bool(word)
    if kind.startswith("uint"):
        return word
    raise ValueError(f"the type {kind} can't be read")


def _slice(data: bytes, at: int, length: int) -> bytes:
    if at + length > len(data):
        raise ValueError("the call returned too little data")
    return data[at : at + length]
