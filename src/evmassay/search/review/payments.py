"""What each function's code could do with assets, whether or not any call has made it do so.

It follows the bytecode from the function's selector, with a stack of which only the constants are known.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from evmassay.scenario import abi
from evmassay.scenario.assets import TRANSFER, TRANSFER_FROM
from evmassay.solidity.bytecode import instructions

TOKEN_TRANSFERS = (
    TRANSFER,
    TRANSFER_FROM,
    "safeTransferFrom(address,address,uint256)",
    "safeTransferFrom(address,address,uint256,bytes)",
    "safeTransferFrom(address,address,uint256,uint256,bytes)",
    "safeBatchTransferFrom(address,address,uint256[],uint256[],bytes)",
)

_MOST_INSTRUCTIONS = 300_000
"""For one function: a few tenths of a second, and dozens of times the size of any contract."""
_WORD = 2**256
_SOME_DATA = -1
"""The size of calldata that has a selector: 4 or more."""

_STOP, _LT, _GT, _ISZERO, _CALLDATALOAD, _CALLDATASIZE = 0x00, 0x10, 0x11, 0x15, 0x35, 0x36
_JUMP, _JUMPI, _JUMPDEST, _PUSH0, _PUSH32, _DUP1, _SWAP1, _LOG0 = (
    0x56,
    0x57,
    0x5B,
    0x5F,
    0x7F,
    0x80,
    0x90,
    0xA0,
)
_CALL, _CALLCODE, _RETURN, _DELEGATECALL, _SELFDESTRUCT = 0xF1, 0xF2, 0xF3, 0xF4, 0xFF
_COMPARISONS = (0x03, _LT, _GT, 0x14, 0x18)
_FOLDED: dict[int, Callable[[int, int], int]] = {
    0x03: operator.sub,
    0x04: lambda a, b: a // b if b else 0,
    0x0A: lambda a, b: pow(a, b, _WORD),
    _LT: operator.lt,
    _GT: operator.gt,
    0x14: operator.eq,
    0x16: operator.and_,
    0x18: operator.xor,
    0x1B: lambda by, a: a << min(by, 256),
    0x1C: lambda by, a: a >> min(by, 256),
}
"""Enough for every way in which solc picks a function, and for its jumps."""
_EFFECTS = {
    opcode: effect
    for effect, opcodes in {
        (0, 1): [0x30, 0x32, 0x33, 0x34, 0x36, 0x38, 0x3A, 0x3D, *range(0x41, 0x49), 0x4A, 0x58, 0x59, 0x5A],
        (1, 0): [0x50],
        (1, 1): [0x15, 0x19, 0x1E, 0x31, 0x35, 0x3B, 0x3F, 0x40, 0x49, 0x51, 0x54, 0x5C],
        (2, 0): [0x52, 0x53, 0x55, 0x5D, 0xA0],
        (2, 1): [
            *range(0x01, 0x08),
            0x0A,
            0x0B,
            *range(0x10, 0x15),
            0x16,
            0x17,
            0x18,
            *range(0x1A, 0x1E),
            0x20,
        ],
        (3, 0): [0x37, 0x39, 0x3E, 0x5E, 0xA1],
        (3, 1): [0x08, 0x09, 0xF0],
        (4, 0): [0x3C, 0xA2],
        (4, 1): [0xF5],
        (5, 0): [0xA3],
        (6, 0): [0xA4],
        (6, 1): [0xF4, 0xFA],
        (7, 1): [0xF1, 0xF2],
    }.items()
    for opcode in opcodes
}
"""How many words each instruction takes and leaves. One that is not here, or handled apart, halts."""

Stack = list[int | None]


@dataclass(frozen=True)
class Payments:
    ether: bool = False
    """It may send ether."""
    tokens: bool = False
    """It may transfer tokens, in or out."""
    calls: bool = False
    """It may call another contract, which may pay in its place."""
    delegates: bool = False
    """It may run code that is elsewhere, such as a linked library's."""
    ends_well: bool = False
    """Not every path reverts."""


@lru_cache(maxsize=4096)
def payments_of(runtime: bytes, signature: str) -> Payments:
    """With an empty signature, it is `receive` and `fallback` together."""
    return _Walk(runtime, signature).run()


@lru_cache(maxsize=4)
def _program(runtime: bytes) -> dict[int, tuple[int, bytes]]:
    return {pc: (opcode, data) for pc, opcode, data in instructions(runtime)}


class _Walk:
    def __init__(self, runtime: bytes, signature: str) -> None:
        self._program = _program(runtime)
        self._targets = {pc for pc, (opcode, _) in self._program.items() if opcode == _JUMPDEST}
        self._head = int.from_bytes(abi.selector(signature).ljust(32, b"\0"))
        self._size = _SOME_DATA if signature else None
        self._known: dict[tuple[int | None, ...], Stack] = {}
        self._pending: list[tuple[int, Stack]] = [(0, [])]
        self._seen: set[str] = set()
        self._left = _MOST_INSTRUCTIONS

    def run(self) -> Payments:
        while self._pending and self._left > 0:
            pc, stack = self._pending.pop()
            try:
                self._follow(pc, stack)
            except IndexError:  # The stack ran out, on a path that no call can take.
                continue
        seen = self._seen
        return Payments(
            ether="ether" in seen,
            tokens={"transfer", "call"} <= seen,
            calls="call" in seen,
            delegates="delegate" in seen,
            ends_well="end" in seen or bool(self._pending),
        )

    def _follow(self, pc: int, stack: Stack) -> None:
        while pc in self._program:
            opcode, data = self._program[pc]
            pc, self._left = pc + 1 + len(data), self._left - 1
            if _PUSH0 <= opcode <= _PUSH32:
                stack.append(int.from_bytes(data))
                if len(data) >= 4 and _is_a_transfer(data) and not self._is_compared(pc):
                    self._seen.add("transfer")
            elif _DUP1 <= opcode < _SWAP1:
                stack.append(stack[_DUP1 - 1 - opcode])
            elif _SWAP1 <= opcode < _LOG0:
                other = _SWAP1 - 2 - opcode
                stack[-1], stack[other] = stack[other], stack[-1]
            elif opcode in (_JUMP, _JUMPI):
                to, condition = stack.pop(), stack.pop() if opcode == _JUMPI else 1
                if condition != 0 and to in self._targets:
                    self._jump(to, list(stack))
                if condition not in (0, None):
                    return
            elif opcode in _EFFECTS:
                taken, left = _EFFECTS[opcode]
                result = self._result(opcode, [stack.pop() for _ in range(taken)])
                stack += [result] * left
            elif opcode != _JUMPDEST:
                if opcode in (_STOP, _RETURN, _SELFDESTRUCT):
                    self._seen.add("end")
                return

    def _jump(self, to: int, stack: Stack) -> None:
        """Paths with the same return addresses are merged, and keep the constants on which they agree."""
        context = (to, *(each if each in self._targets else None for each in stack))
        if (earlier := self._known.get(context)) is not None:
            stack = [a if a == b else None for a, b in zip(earlier, stack, strict=True)]
        if stack != earlier:
            self._known[context] = stack
            self._pending.append((to, list(stack)))

    def _result(self, opcode: int, words: Stack) -> int | None:
        if opcode in (_CALL, _CALLCODE):
            self._seen.update(("call",) if words[2] == 0 else ("call", "ether"))
        elif opcode == _DELEGATECALL:
            self._seen.add("delegate")
        elif opcode == _CALLDATASIZE:
            return self._size
        elif opcode == _CALLDATALOAD and words == [0]:
            return self._head
        elif opcode == _ISZERO and words[0] is not None:
            return int(words[0] == 0)
        elif opcode in _FOLDED:
            a, b = words
            if a is not None and b is not None and _SOME_DATA not in words:
                return _FOLDED[opcode](a, b) % _WORD
            if (opcode, a, b) in ((_LT, _SOME_DATA, 4), (_GT, 4, _SOME_DATA)):
                return 0
            if (opcode, a, b) in ((_GT, _SOME_DATA, 3), (_LT, 3, _SOME_DATA)):
                return 1
        return None

    def _is_compared(self, pc: int) -> bool:
        """As a token's dispatcher does with the selectors of its own functions."""
        first, second = (self._program.get(at, (_STOP, b""))[0] for at in (pc, pc + 1))
        return first in _COMPARISONS or (first == _DUP1 + 1 and second in _COMPARISONS)


@lru_cache(maxsize=4096)
def _is_a_transfer(constant: bytes) -> bool:
    """A selector, however it is shifted; the hash that it starts; or the signature itself."""
    number = int.from_bytes(constant)
    return any(
        _odd_part(number) == _odd_part(int.from_bytes(abi.selector(each)))
        or constant.startswith((abi.selector(each), each.encode()[:32]))
        for each in TOKEN_TRANSFERS
    )


def _odd_part(number: int) -> int:
    return number // (number & -number) if number else 0
