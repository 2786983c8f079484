"""Runtime code: its instructions, and the source lines that they came from."""

import bisect
import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from evmassay.solidity.functions import DEFINITIONS
from evmassay.solidity.project import Artifact, Project
from evmassay.solidity.syntax import declarations, parse

_JUMP, _JUMPI, _JUMPDEST, _PUSH1, _PUSH32, _INVALID = 0x56, 0x57, 0x5B, 0x60, 0x7F, 0xFE
_STOP, _RETURN, _REVERT, _SELFDESTRUCT = 0x00, 0xF3, 0xFD, 0xFF
_NO_FALL_THROUGH = frozenset((_STOP, _JUMP, _RETURN, _REVERT, _INVALID, _SELFDESTRUCT))
_METADATA_START = re.compile(rb"[\xa1-\xa5](\x64ipfs|\x65bzzr[01]|\x64solc|\x6cexperimental)")


@dataclass(frozen=True)
class Block:
    pc: int
    lines: frozenset[tuple[str, int]]
    """Source name and line. Empty for code that no statement stands behind, such as dispatch."""


def instructions(code: bytes) -> Iterator[tuple[int, int, bytes]]:
    """Each position, opcode and immediate, to the end of `code`: data is read as if it were code."""
    pc = 0
    while pc < len(code):
        opcode = code[pc]
        size = opcode - _PUSH1 + 1 if _PUSH1 <= opcode <= _PUSH32 else 0
        yield pc, opcode, code[pc + 1 : pc + 1 + size]
        pc += 1 + size


def metadata(code: bytes) -> bytes:
    """The CBOR map that solc appends, without the two bytes of length after it."""
    length = int.from_bytes(code[-2:])
    tail = code[-2 - length : -2]
    return tail if len(tail) == length and _METADATA_START.match(tail) else b""


def opcodes(code: bytes) -> frozenset[int]:
    """The opcodes that may run: not those in strings, metadata or the contracts that this one creates."""
    tail = metadata(code)
    found: set[int] = set()
    is_live, may_be_over = True, False
    for _, opcode, _ in instructions(code[: -len(tail) - 2] if tail else code):
        if opcode == _JUMPDEST:
            is_live, may_be_over = True, False
        elif may_be_over:
            break
        if is_live:
            found.add(opcode)
            is_live = opcode not in _NO_FALL_THROUGH
        else:
            # solc puts a halting instruction that nothing reaches between the code and its data.
            may_be_over = opcode in (_STOP, _INVALID)
    return frozenset(found)


def blocks(project: Project, artifact: Artifact) -> tuple[Block, ...]:
    """The basic blocks of the runtime code. One starts at 0, at each JUMPDEST and after each JUMPI."""
    layouts = {
        index: (name, *_layout(project.sources[name].text))
        for index, name in artifact.source_names.items()
        if name in project.sources
    }
    found: list[tuple[int, set[tuple[str, int]]]] = []
    previous, is_live = _JUMPI, True
    for (pc, opcode, _), (start, file) in zip(
        instructions(artifact.runtime), _origins(artifact.source_map), strict=False
    ):
        if opcode == _JUMPDEST or (previous == _JUMPI and is_live):
            found.append((pc, set()))
            is_live = True
        elif previous in _NO_FALL_THROUGH:
            is_live = False
        previous = opcode
        if is_live and file in layouts and start >= 0:
            name, line_starts, definitions = layouts[file]
            if start not in definitions:
                found[-1][1].add((name, bisect.bisect_right(line_starts, start)))
    return tuple(Block(pc, frozenset(lines)) for pc, lines in found)


def _origins(source_map: str) -> Iterator[tuple[int, int]]:
    """Each instruction's start offset and file index. A field left empty repeats the one before."""
    start, file = -1, -1
    for entry in source_map.split(";") if source_map else ():
        fields = [*entry.split(":"), "", ""]
        start = int(fields[0]) if fields[0] else start
        file = int(fields[2]) if fields[2] else file
        yield start, file


@functools.lru_cache(maxsize=1024)
def _layout(text: str) -> tuple[list[int], frozenset[int]]:
    """The offsets at which lines start, and at which whole definitions do. solc counts bytes."""
    line_starts = [0, *(newline.end() for newline in re.finditer(b"\n", text.encode()))]
    root = parse(text)
    definitions = {node.start_byte for node in root.named_children}
    for contract, _ in declarations(root):
        body = contract.child_by_field_name("body") or contract
        whole = (*DEFINITIONS, "state_variable_declaration")
        definitions.update(node.start_byte for node in body.named_children if node.type in whole)
    return line_starts, frozenset(definitions)
