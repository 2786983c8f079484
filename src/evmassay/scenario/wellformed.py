"""The smallest parts of a well-formed scenario: its names, types and signatures."""

import re
from functools import lru_cache

from evmassay.scenario import abi

DEEPEST = 48
_NAME = re.compile(r"[A-Za-z_$][A-Za-z0-9_$]*")
_ARRAYS = re.compile(r"(\[([1-9][0-9]{0,8})?\])*")
_PLAIN_TYPES = frozenset(
    {"address", "bool", "bytes", "string", "function"}
    | {f"{sign}int{8 * size}" for size in range(1, 33) for sign in ("", "u")}
    | {f"bytes{size}" for size in range(1, 33)}
)


class Malformed(Exception):
    """A cause, without the place."""


def require(holds: object, cause: str) -> None:
    if not holds:
        raise Malformed(cause)


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise Malformed(f"the name {name!r} is not a plain identifier")


@lru_cache(maxsize=4096)
def is_type(abi_type: str) -> bool:
    if abi_type.count("(") + abi_type.count("[") > 4 * DEEPEST:
        return False
    end = abi_type.rfind(")") + 1 or len(abi_type.partition("[")[0])
    base = abi_type[:end]
    return bool(_ARRAYS.fullmatch(abi_type, end)) and (
        base in _PLAIN_TYPES or (base != "()" and _is_list(base))
    )


def _is_list(types: str) -> bool:
    members = abi.members(types)
    return types == f"({','.join(members)})" and all(map(is_type, members))


@lru_cache(maxsize=4096)
def types_of(signature: str) -> tuple[str, ...]:
    name = abi.function_name(signature)
    is_named = _NAME.fullmatch(name) or (abi.is_for_fallback(signature) and signature != "()")
    if signature and not (is_named and _is_list(signature[len(name) :])):
        raise Malformed(f"{signature!r} is not a canonical signature such as transfer(address,uint256)")
    return abi.input_types(signature)
