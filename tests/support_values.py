"""Random ABI types with values, and one scenario that uses every kind of expression."""

import random

from evmassay.chain.engine import keccak
from evmassay.scenario import abi
from evmassay.scenario import expressions as x
from evmassay.scenario.expressions import MAX_WORD, Expr, Num, Ref, View
from evmassay.scenario.model import Call, Steps

WORDS = (
    "address",
    "bool",
    "uint8",
    "uint112",
    "uint256",
    "int8",
    "int136",
    "int256",
    "bytes1",
    "bytes20",
    "bytes32",
)
TEXTS = ("", "plain", 'a "quote" \\ and\na line', "é, 日本 and \u202e", "x" * 70)


def random_type(dice: random.Random, depth: int = 3) -> str:
    roll = dice.random() if depth else 1
    if roll < 0.25:
        return f"({','.join(random_type(dice, depth - 1) for _ in range(dice.randint(1, 3)))})"
    if roll < 0.55:
        return random_type(dice, depth - 1) + dice.choice(("[]", "[]", "[1]", "[2]"))
    return dice.choice((*WORDS, "bytes", "string", "bytes", "string"))


def random_value(dice: random.Random, abi_type: str) -> Expr:
    """Numbers are often too large for their type, which must cut them as Solidity's conversions do."""
    if array := abi.array_of(abi_type):
        return x.Items(tuple(random_value(dice, array[0]) for _ in range(array[1] or dice.randrange(3))))
    if abi_type.endswith(")"):
        return x.Items(tuple(random_value(dice, member) for member in abi.members(abi_type)))
    if abi_type == "string":
        return x.Text(dice.choice(TEXTS))
    if abi_type == "bytes":
        return x.Blob(dice.randbytes(dice.choice((0, 1, 32, 33))))
    edges = (0, 1, -1, 127, 128, 2**64, -(2**64), 15 * 10**17, -(2**255), MAX_WORD, dice.getrandbits(256))
    number = Num(dice.choice(edges), dice.choice((None, "ETH")))
    return number if dice.random() < 0.6 else x.Math("add", number, Num(dice.randrange(2)))


def _same(left: Expr, right: Expr | int) -> Call:
    return Call(
        "alice", "recorder", "same(uint256,uint256)", (left, Num(right) if isinstance(right, int) else right)
    )


def every_expression() -> Steps:
    """Each step succeeds only if a Recorder named `recorder` sees the value that is written beside it."""
    noted = keccak(b"Noted(uint256,bytes32,uint256)")
    digest = x.Hash(("string", "address"), (x.Text("hello"), Ref("alice")))
    signature = tuple(x.Sign("alice", digest, part) for part in ("v", "r", "s", "bytes"))
    alice, contract = (Ref("alice"),), (Ref("malloryContract"),)
    packed = x.Hash(
        ("uint8", "int16", "string", "bytes2"), (Num(1), Num(-2), x.Text("ab"), Num(0xCDEF << 240)), True
    )
    call = x.Hash(("bytes",), (x.Encode("f(uint8[])", (x.Items((Num(7),)),)),), packed=True)
    words = b"".join(number.to_bytes(32) for number in (32, 1, 7))
    return (
        Call("alice", "recorder", "note(uint256)", (Num(10),), label="noted"),
        _same(x.Returned("noted"), 11),
        _same(x.Returned("noted", 1), -3),
        *(_same(x.Logged("noted", noted, word), 10 * (word + 1)) for word in range(3)),
        _same(View("recorder", "pair()", word=1), 0xDEADBEEF << 224),
        _same(View("recorder", "small()"), -2),
        _same(View("recorder", "isCaller(address)", alice, caller="alice"), 1),
        _same(View("recorder", "isCaller(address)", alice), 0),
        _same(View("recorder", "isCaller(address)", (Num(0),)), 1),
        _same(x.Math("add", View("recorder", "count()"), View("recorder", "count()")), 2),
        _same(x.Succeeds("alice", "recorder", "only(address)", alice), 1),
        _same(x.Succeeds("mallory", "recorder", "only(address)", alice), 0),
        _same(x.Succeeds("malloryContract", "recorder", "only(address)", contract), 1),
        _same(x.Math("add", Num(MAX_WORD), Num(3)), 2),
        _same(x.Math("sub", Num(1), Num(2)), MAX_WORD),
        _same(x.Math("mul", Num(2**255 + 2), Num(2)), 4),
        _same(x.Math("div", Num(7), Num(2)), 3),
        _same(x.Math("div", Num(7), Num(0)), 0),
        _same(x.Math("min", Num(7), Num(2)), 2),
        _same(x.Math("gt", Num(7), Num(2)), 1),
        _same(x.Math("gt", Num(2), Num(2)), 0),
        _same(packed, int.from_bytes(keccak(bytes.fromhex("01fffe6162cdef")))),
        _same(x.Hash(("uint8[]",), (x.Items((Num(7),)),)), int.from_bytes(keccak(words))),
        _same(x.Hash(("int8[]",), (x.Items((Num(-1),)),), True), int.from_bytes(keccak(b"\xff" * 32))),
        _same(call, int.from_bytes(keccak(abi.selector("f(uint8[])") + words))),
        Call(
            "alice",
            "recorder",
            "signedBy(address,bytes32,uint8,bytes32,bytes32,bytes)",
            (*alice, digest, *signature),
        ),
        Call("alice", "recorder", "ticked(uint256)", (x.Now(),)),
        Call("alice", "recorder", "sentBy(address,address)", alice * 2),
        Call("malloryContract", "recorder", "sentBy(address,address)", (*contract, Ref("mallory"))),
        Call("alice", "recorder", "", value=Num(9)),
        _same(x.Balance("recorder"), 9),
        _same(x.Stored("recorder", 0), View("recorder", "digest()")),
        _same(x.Math("gt", x.CodeSize("recorder"), x.CodeSize("alice")), 1),
    )
