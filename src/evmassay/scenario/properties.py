"""Reading the user's own properties. Their test has code only for the length of one reading."""

from functools import cache

from evmassay.chain.machine import Machine
from evmassay.scenario import abi
from evmassay.scenario.codes import OLDEST_HARDFORK, built_in_source
from evmassay.scenario.model import Origin
from evmassay.solidity.compiler import compile_sources
from evmassay.toolchain.solc import NEWEST

CHEATCODES = 0x7109709ECFA91A80626FF3989D68F67F5B1DD12D
HOLDS, BROKEN, UNKNOWN, EXHAUSTED = range(4)
"""The last two say nothing: it needs a cheatcode or a handler, or it runs out of gas."""
FAILED_ASSERT = "failed assert"
"""The label of a call that is meant to panic. No step can be given it, as it is no identifier."""


def failed_assert() -> bytes:
    return abi.selector("Panic(uint256)") + (1).to_bytes(32)


def verdicts(machine: Machine, origin: Origin, signatures: tuple[str, ...]) -> list[int]:
    # A handler keeps its own books of the calls that it made, and no call of ours goes through it.
    absent = b"\x63" + abi.selector("Unavailable()") + bytes.fromhex("5f526004601cfd")
    codes = {**dict.fromkeys(origin.handlers, absent), origin.address: origin.code, CHEATCODES: asserts()}
    answering = {each.signature for each in origin.properties if each.outputs}
    head = abi.selector("check(address,bytes4,bool)") + origin.address.to_bytes(32)
    calls = [head + abi.selector(s).ljust(32, b"\0") + (s in answering).to_bytes(32) for s in signatures]
    answers = machine.read_with(codes, CHEATCODES, calls)
    return [UNKNOWN if answer is None else int.from_bytes(answer) for answer in answers]


@cache
def asserts() -> bytes:
    sources = {"Asserts.sol": built_in_source("Asserts")}
    return compile_sources(sources, version=NEWEST, evm_version=OLDEST_HARDFORK, optimize=True)[0].runtime
