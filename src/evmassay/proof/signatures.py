"""A signature that is nobody's, in a call that refuses a stranger's."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Literal, get_args

from evmassay.proof.case import Case
from evmassay.scenario import abi
from evmassay.scenario.expressions import Blob, Expr, Num, Sign
from evmassay.scenario.model import Call
from evmassay.scenario.rewrite import Place, leaves, placed

_Part = Literal["bytes", "v", "r", "s"]
_LAYOUTS: dict[tuple[str, ...], tuple[_Part, ...]] = {
    ("uint8", "bytes32", "bytes32"): ("v", "r", "s"),
    ("bytes32", "bytes32", "uint8"): ("r", "s", "v"),
}
_LENGTH = 65
VOID: list[dict[str, Expr]] = [
    {"r": Num(r), "s": Num(s), "v": Num(v), "bytes": Blob(r.to_bytes(32) + s.to_bytes(32) + bytes([v]))}
    for r, s, v in ((1, 1, 29), (0, 1, 27))
]
"""The parts of signatures for which `ecrecover` answers the zero address. Code may check `v` first."""


def is_void(case: Case, at: int) -> bool:
    """Whether the attacker's call works with a signature that nobody has made, and fails with her own.

    A permit that is only tried works either way, and so does a call that needs no signature.
    """
    call = case.scenario.steps[at]
    if not (isinstance(call, Call) and case.scenario.is_attack(call) and call.target in case.stage.audited):
        return False
    hers = {part: Sign(case.attackers[0], Num(1), part) for part in get_args(_Part)}
    for places in _places(call):
        stage = case.at(case.scenario.steps[:at])
        is_taken = any(stage.works((with_parts(call, places, void),)) for void in VOID)
        if is_taken and not stage.works((with_parts(call, places, hers),)):
            return True
    return False


def has_a_void_one(case: Case) -> bool:
    return any(is_void(case, at) for at in range(len(case.scenario.steps)))


def _places(call: Call) -> Iterator[dict[Place, _Part]]:
    """Where it may carry a signature that no party has made, with the part that each place holds."""
    given = list(leaves(abi.input_types(call.function), call.arguments))
    for place, _, each in given:
        if isinstance(each, Blob) and len(each.value) == _LENGTH:
            yield {place: "bytes"}
    for three in zip(given, given[1:], given[2:], strict=False):
        parts = _LAYOUTS.get(tuple(abi_type for _, abi_type, _ in three))
        if parts and isinstance(three[parts.index("v")][2], Num):
            yield {place: part for (place, _, _), part in zip(three, parts, strict=True)}


def with_parts(call: Call, places: Mapping[Place, str], parts: Mapping[str, Expr]) -> Call:
    arguments = call.arguments
    for place, part in places.items():
        arguments = placed(arguments, place, parts[part])
    return replace(call, arguments=arguments)
