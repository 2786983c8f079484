"""ABI types and functions, as far as calling them needs."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from evmassay.chain.engine import keccak


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    """Canonical, with structs spelled out: `(address,uint256)[]`."""
    components: tuple[Parameter, ...] = ()
    declared: str = ""
    """The compiler's `internalType`, such as `contract IERC20` or `struct Pool.Order[]`."""

    @property
    def is_an_enum(self) -> bool:
        return self.declared.startswith("enum ") and self.type == "uint8"


@dataclass(frozen=True)
class Function:
    name: str
    """Empty for `receive` and `fallback`. With inputs, it is one shape of data that `fallback` is sent."""
    inputs: tuple[Parameter, ...] = ()
    outputs: tuple[Parameter, ...] = ()
    mutability: str = "nonpayable"

    @cached_property
    def signature(self) -> str:
        return f"{self.name}({','.join(p.type for p in self.inputs)})" if self.name or self.inputs else ""

    @property
    def payable(self) -> bool:
        return self.mutability == "payable"

    @property
    def is_view(self) -> bool:
        return self.mutability in ("view", "pure")


def function_from_abi(entry: Mapping[str, Any]) -> Function:
    return Function(
        entry.get("name", ""),
        tuple(map(_parameter, entry.get("inputs", ()))),
        tuple(map(_parameter, entry.get("outputs", ()))),
        entry["stateMutability"],
    )


def _parameter(entry: Mapping[str, Any]) -> Parameter:
    components = tuple(map(_parameter, entry.get("components") or ()))
    spelled = entry["type"].replace("tuple", f"({','.join(c.type for c in components)})", 1)
    return Parameter(entry.get("name", ""), spelled, components, entry.get("internalType", ""))


@cache
def selector(signature: str) -> bytes:
    return keccak(signature.encode())[:4] if function_name(signature) else b""


def is_mentioned(signature: str, code: bytes) -> bool:
    """Whether the code holds its selector. The optimiser may push that without its last zero bits."""
    number = int.from_bytes(selector(signature))
    return selector(signature) in code or (number // (number & -number)).to_bytes(4) in code


def function_name(signature: str) -> str:
    return signature.partition("(")[0]


def is_for_fallback(signature: str) -> bool:
    """A signature with no name, such as `(bytes4,address)`, stands for data with no selector of its own."""
    return signature.startswith("(")


def shown_name(signature: str) -> str:
    return function_name(signature) or ("fallback" if signature else "receive")


def unpadded(signature: str) -> int:
    """How many arguments of a call to `fallback` come as they are, before the ABI-encoded rest."""
    first = input_types(signature)[0]
    return int(first.startswith("bytes") and array_of(first) is None)


@cache
def input_types(signature: str) -> tuple[str, ...]:
    return members(signature[signature.index("(") :]) if signature else ()


@cache
def members(struct: str) -> tuple[str, ...]:
    """The types inside `(a,(b,c),d)`."""
    found, depth, start = [], 0, 1
    for at, char in enumerate(struct):
        depth += (char == "(") - (char == ")")
        if (char == "," and depth == 1) or depth == 0:
            found.append(struct[start:at])
            start = at + 1
    return tuple(filter(None, found))


@cache
def array_of(abi_type: str) -> tuple[str, int | None] | None:
    """An array's element type and fixed length, or None for any other type."""
    if not abi_type.endswith("]"):
        return None
    element, _, length = abi_type[:-1].rpartition("[")
    return element, int(length) if length else None


@cache
def is_word(abi_type: str) -> bool:
    return abi_type not in ("bytes", "string") and abi_type[-1] not in "])"


@cache
def word_mask(abi_type: str) -> int:
    """The bits of a word that the type may use. Signed numbers use them all."""
    if abi_type == "address":
        return 2**160 - 1
    if abi_type == "bool":
        return 1
    if abi_type.startswith("uint"):
        return (1 << int(abi_type[4:] or 256)) - 1
    if abi_type.startswith("bytes") or abi_type == "function":
        bits = 8 * byte_width(abi_type)
        return ((1 << bits) - 1) << (256 - bits)
    return 2**256 - 1


def byte_width(abi_type: str) -> int:
    return 24 if abi_type == "function" else int(abi_type[5:])


def is_uint(abi_type: str) -> bool:
    return abi_type.startswith("uint") and is_word(abi_type)


def revert_reason(data: bytes, errors: tuple[Function, ...] = ()) -> str:
    """Revert data in words. The text comes from the audited code: treat it as untrusted."""
    if data[:4] == selector("Error(string)") and len(data) >= 68:
        return '"' + data[68 : 68 + min(int.from_bytes(data[36:68]), 200)].decode(errors="replace") + '"'
    if data[:4] == selector("Panic(uint256)"):
        return f"panic 0x{int.from_bytes(data[4:36]):02x}"
    for error in errors:
        if data[:4] == selector(error.signature):
            return error.signature
    return f"error 0x{data[:4].hex()}" if data else "no reason given"
