"""Typed expressions: the arguments of a scenario's steps, evaluated afresh in every run.

An expression takes its type from the parameter that it fills. Every one but `Items`, `Text`, `Blob`,
`Encode` and a whole signature is a 256-bit word, and arithmetic wraps.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, PlainSerializer

ETHER = "ETH"
MAX_WORD = 2**256 - 1


def _from_hex(value: object) -> object:
    return bytes.fromhex(value.removeprefix("0x")) if isinstance(value, str) else value


# Many JSON readers round integers past 2**53, so these are saved as decimal strings.
BigInt = Annotated[int, PlainSerializer(str, return_type=str, when_used="json")]
Hex = Annotated[
    bytes,
    BeforeValidator(_from_hex),
    PlainSerializer(lambda value: "0x" + value.hex(), return_type=str, when_used="json"),
]


@dataclass(frozen=True, slots=True)
class Num:
    """A number, a truth value (0 or 1), a fixed address, or the word of a `bytesN`."""

    value: BigInt
    unit: str | None = None
    """`ETH` or a token's name when the number is an amount of it. Only amounts are scaled and rounded."""
    kind: Literal["number"] = "number"


@dataclass(frozen=True, slots=True)
class Blob:
    """Literal `bytes`."""

    value: Hex
    kind: Literal["bytes"] = "bytes"


@dataclass(frozen=True, slots=True)
class Text:
    value: str
    kind: Literal["text"] = "text"


@dataclass(frozen=True, slots=True)
class Items:
    """An array or a struct."""

    items: tuple[Expr, ...]
    kind: Literal["items"] = "items"


@dataclass(frozen=True, slots=True)
class Ref:
    """The address of an actor or a contract."""

    name: str
    kind: Literal["address"] = "address"


@dataclass(frozen=True, slots=True)
class Returned:
    """One word of what the earlier call with this label returned."""

    step: str
    word: int = 0
    kind: Literal["returned"] = "returned"


@dataclass(frozen=True, slots=True)
class Logged:
    """One word of the first log with this first topic in an earlier call: later topics, then data."""

    step: str
    topic: Hex
    word: int
    kind: Literal["logged"] = "logged"


@dataclass(frozen=True, slots=True)
class View:
    """One word of a view's answer. `caller` matters only to views that read `msg.sender`."""

    target: str
    function: str
    arguments: tuple[Expr, ...] = ()
    word: int = 0
    caller: str | None = None
    kind: Literal["view"] = "view"


@dataclass(frozen=True, slots=True)
class Balance:
    """The ether of an actor or a contract."""

    of: str
    kind: Literal["balance"] = "balance"


@dataclass(frozen=True, slots=True)
class Now:
    """The latest block's time."""

    kind: Literal["now"] = "now"


@dataclass(frozen=True, slots=True)
class Math:
    """`div` by zero is zero; `gt` is 1 or 0."""

    op: Literal["add", "sub", "mul", "div", "min", "gt"]
    left: Expr
    right: Expr
    kind: Literal["math"] = "math"


@dataclass(frozen=True, slots=True)
class Encode:
    """The calldata of a call, as `bytes`."""

    function: str
    arguments: tuple[Expr, ...] = ()
    kind: Literal["encode"] = "encode"


@dataclass(frozen=True, slots=True)
class Hash:
    """keccak256 of `abi.encode`, or of `abi.encodePacked`."""

    types: tuple[str, ...]
    arguments: tuple[Expr, ...]
    packed: bool = False
    kind: Literal["hash"] = "hash"


@dataclass(frozen=True, slots=True)
class Sign:
    """An actor's signature of a digest: its 65 bytes, or one of their parts."""

    signer: str
    digest: Expr
    part: Literal["bytes", "v", "r", "s"] = "bytes"
    kind: Literal["sign"] = "sign"


@dataclass(frozen=True, slots=True)
class Succeeds:
    """1 if the actor could make this call now, else 0. Nothing of the call is kept."""

    actor: str
    target: str
    function: str
    arguments: tuple[Expr, ...] = ()
    kind: Literal["succeeds"] = "succeeds"


@dataclass(frozen=True, slots=True)
class Noted:
    """What the earlier note with this label holds, or one part of it if that is a signature."""

    step: str
    part: Literal["whole", "v", "r", "s"] = "whole"
    kind: Literal["noted"] = "noted"


@dataclass(frozen=True, slots=True)
class Worked:
    """1 if the earlier call with this label succeeded, else 0."""

    step: str
    kind: Literal["worked"] = "worked"


@dataclass(frozen=True, slots=True)
class CodeSize:
    of: str
    kind: Literal["code-size"] = "code-size"


@dataclass(frozen=True, slots=True)
class Stored:
    """A storage slot of a contract."""

    of: str
    slot: BigInt
    kind: Literal["stored"] = "stored"


@dataclass(frozen=True, slots=True)
class Broken:
    """1 if this property of the user's test fails now, and 0 if it holds or can't be read."""

    function: str
    kind: Literal["broken"] = "broken"


Expr = Annotated[
    Num
    | Blob
    | Text
    | Items
    | Ref
    | Returned
    | Logged
    | View
    | Balance
    | Now
    | Math
    | Encode
    | Hash
    | Sign
    | Succeeds
    | Noted
    | Worked
    | CodeSize
    | Stored
    | Broken,
    Field(discriminator="kind"),
]

ZERO = Num(0)

Shown = Returned | Logged
"""A word that an earlier call has shown, such as an id. A note may hold a signature, which is no word."""

Recalled = Shown | Noted | Worked
"""The expressions that name an earlier step by its label."""


def extremes(one: Expr, other: Expr) -> tuple[Expr, Expr]:
    """The lesser and the greater."""
    least = Math("min", one, other)
    return least, Math("sub", Math("add", one, other), least)


def is_signature(expr: Expr) -> bool:
    return isinstance(expr, Sign) and expr.part == "bytes"
