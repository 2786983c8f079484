"""A small EVM that runs one transaction beside the real one, changes nothing, and notes what it compares.

It has no gas. It only suggests arguments, so being wrong costs only a try.
"""

from collections import deque
from dataclasses import dataclass, field, replace
from typing import Literal

from evmassay.chain.engine import Engine, keccak
from evmassay.chain.machine import CHAIN_ID, GAS_LIMIT
from evmassay.plan.tracing.terms import (
    BLOCK,
    CHANCE,
    INPUT,
    Buffer,
    Key,
    Term,
    applied,
    cleaned,
    hashed,
    indexes,
    leaf,
    origin_of,
    taint_of,
    variable,
)
from evmassay.scenario.expressions import MAX_WORD

Site = tuple[int, int]
"""The account whose code runs, and a position in that code."""
Slot = tuple[int, int]
"""An account and a slot. Transient slots are negative."""
Writes = dict[Slot, tuple[int, Site]]
"""What was written to each slot, and where. A slot that was worked out is still a term."""

_MOST_STEPS = 30_000
_MOST_BYTES = 2**16
_DEEPEST = 12
_LATEST_HASHES = 3
_ADDRESS = 2**160 - 1
_BINARY = {
    **dict(enumerate(("add", "mul", "sub", "div", "sdiv", "mod", "smod"), 0x01)),
    **dict(enumerate(("exp", "signextend"), 0x0A)),
    **dict(enumerate(("lt", "gt", "slt", "sgt", "eq"), 0x10)),
    **dict(enumerate(("and", "or", "xor"), 0x16)),
    **dict(enumerate(("byte", "shl", "shr", "sar"), 0x1A)),
}
_CALL, _CALLCODE, _DELEGATECALL, _STATICCALL = 0xF1, 0xF2, 0xF4, 0xFA
_CREATE, _CREATE2 = 0xF0, 0xF5
_ECRECOVER, _IDENTITY, _LAST_PRECOMPILE = 1, 4, 17


@dataclass
class Trace:
    ok: bool = True
    """Also set if the interpreter lost its way."""
    is_lost: bool = False
    steps: int = 0
    sides: set[tuple[Site, bool]] = field(default_factory=set)
    """Which way each branch went."""
    branches: list[tuple[Site, Term]] = field(default_factory=list)
    """The conditions that are not constant, in order."""
    sums: dict[Site, Term] = field(default_factory=dict)
    """Arithmetic on arguments, which might be made to wrap."""
    aims: dict[Site, tuple[int, Term]] = field(default_factory=dict)
    """Writes to an account's storage, at a slot that an argument shifts."""
    reads: set[Slot] = field(default_factory=set)
    """The variables that were read."""
    blanks: list[tuple[int, Term]] = field(default_factory=list)
    """The entries of an account's mappings that were read and held nothing, in order."""
    changes: set[Slot] = field(default_factory=set)
    flows: set[tuple[Site, Site]] = field(default_factory=set)
    """Where a value was written in an earlier transaction, and where it is read in this one."""
    writes: Writes = field(default_factory=dict)
    asked: dict[int, list[bytes]] = field(default_factory=dict)
    """The accounts that were called with data and gave an answer, each with the selectors."""
    digests: list[int] = field(default_factory=list)
    """What it recovered a signer of."""
    uses: dict[Key, Literal["id", "span", "moment"]] = field(default_factory=dict)
    """The arguments that pick an entry, are added to the time, or are compared with it."""

    @property
    def rests_on_chance(self) -> bool:
        return any(condition.taint & CHANCE for _, condition in self.branches)


@dataclass(frozen=True)
class Frame:
    account: int
    code_from: int
    caller: int
    value: int
    data: Buffer
    gas: int = GAS_LIMIT
    depth: int = 0


class _Lost(Exception):
    pass


class Interpreter:
    def __init__(self, chain: Engine, origin: int, earlier: Writes) -> None:
        """`earlier` tells how the values in storage came about."""
        self._chain, self._origin, self._earlier = chain, origin, earlier
        self._trace = Trace()
        self._moved: dict[int, int] = {}
        self._created: dict[int, bytes] = {}
        self._hashes: deque[Term] = deque(maxlen=_LATEST_HASHES)

    def run(self, frame: Frame) -> Trace:
        try:
            self._trace.ok = self._enter(frame, frame.value)[0]
        except (_Lost, IndexError):
            self._trace.ok = self._trace.is_lost = True
        return self._trace

    def _balance(self, account: int) -> int:
        return self._chain.balance(account) + self._moved.get(account, 0)

    def _code(self, account: int) -> bytes:
        return self._created[account] if account in self._created else self._chain.code(account)

    def _enter(self, frame: Frame, paid: int, constructor: bytes | None = None) -> tuple[bool, Buffer]:
        if frame.depth > _DEEPEST or (paid and paid > self._balance(frame.caller)):
            return False, Buffer()
        if 0 < frame.code_from <= _LAST_PRECOMPILE:
            return True, self._precompiled(frame)
        before = dict(self._trace.writes), dict(self._moved)
        for account, change in ((frame.caller, -paid), (frame.account, paid)):
            self._moved[account] = self._moved.get(account, 0) + change
        ok, output = self._execute(frame, self._code(frame.code_from) if constructor is None else constructor)
        if not ok:
            self._trace.writes, self._moved = before
        return ok, output

    def _precompiled(self, frame: Frame) -> Buffer:
        if frame.code_from == _IDENTITY:
            return frame.data
        if frame.code_from == _ECRECOVER:
            self._trace.digests.append(frame.data.word(0))
        return Buffer(self._chain.read(frame.code_from, bytes(frame.data.data)) or b"")

    def _execute(self, frame: Frame, code: bytes) -> tuple[bool, Buffer]:
        trace, here = self._trace, frame.code_from
        stack: list[int] = []
        pop, push = stack.pop, stack.append
        memory, returned, pc = Buffer(), Buffer(), 0
        while pc < len(code):
            op = code[pc]
            pc += 1
            trace.steps += 1
            if 0x5F <= op <= 0x7F:
                push(int.from_bytes(code[pc : pc + op - 0x5F]))
                pc += op - 0x5F
            elif 0x80 <= op <= 0x8F:
                push(stack[0x7F - op])
            elif 0x90 <= op <= 0x9F:
                stack[-1], stack[0x8E - op] = stack[0x8E - op], stack[-1]
            elif op == 0x50:
                pop()
            elif op == 0x5B:
                if trace.steps > _MOST_STEPS:
                    raise _Lost
            elif op in _BINARY:
                push(word := applied(_BINARY[op], pop(), pop()))
                if op <= 0x03 and type(word) is Term and word.taint & INPUT:
                    trace.sums[here, pc] = word
                if type(word) is Term and word.taint == INPUT | BLOCK:
                    self._note_time(word)
            elif op == 0x56:
                pc = pop()
            elif op == 0x57:
                target, condition = pop(), pop()
                trace.sides.add(((here, pc), condition != 0))
                if type(condition) is Term:
                    trace.branches.append(((here, pc), condition))
                pc = target if condition else pc
            elif op == 0x15:
                push(applied("eq", pop(), 0))
            elif op == 0x51:
                push(memory.word(pop()))
            elif op == 0x52:
                at, word = _bounded(pop()), pop()
                memory.write(at, word.to_bytes(32))
                if type(word) is Term:
                    memory.terms[at] = word
                else:
                    memory.terms.pop(at, None)
            elif op in (0x00, 0xFF):
                break
            elif op in (0xF3, 0xFD):
                return op == 0xF3, memory.part(pop(), _bounded(pop()))
            elif op == 0xFE:
                return False, Buffer()
            elif op in (_CALL, _CALLCODE, _DELEGATECALL, _STATICCALL):
                returned = self._call(op, frame, stack, memory)
            elif op in (_CREATE, _CREATE2):
                returned = self._create(op, frame, stack, memory)
            elif op == 0x3C:
                other = Buffer(self._code(pop() & _ADDRESS))
                memory.paste(_bounded(pop()), other.part(pop(), _bounded(pop())))
            elif op in (0x54, 0x55, 0x5C, 0x5D):
                self._storage(op, frame.account, (here, pc), stack)
            elif op in (0x37, 0x39, 0x3E, 0x5E):
                source = Buffer(code) if op == 0x39 else {0x37: frame.data, 0x3E: returned}.get(op, memory)
                memory.paste(_bounded(pop()), source.part(pop(), _bounded(pop())))
            elif op == 0x53:
                memory.write(_bounded(pop()), bytes([pop() & 0xFF]))
            elif 0xA0 <= op <= 0xA4:
                del stack[0x9E - op :]
            else:
                sizes = {0x36: frame.data.data, 0x38: code, 0x3D: returned.data, 0x59: memory.data}
                push(len(sizes[op]) if op in sizes else self._answer(op, frame, stack, memory))
        return True, Buffer()

    def _note_time(self, word: Term) -> None:
        orders = [word.parts, word.parts[::-1]] if word.op in ("add", "lt", "gt") else []
        # Of a difference only `x - now` tells: `now - x` may as well be the moment a span ago.
        for time, other in [word.parts[::-1]] if word.op == "sub" else orders:
            if (bare := cleaned(time)) is not None and bare.op == "time" and (key := origin_of(other)):
                self._trace.uses.setdefault(key, "span" if word.op == "add" else "moment")

    def _storage(self, op: int, account: int, site: Site, stack: list[int]) -> None:
        trace, slot = self._trace, stack.pop()
        key = account, slot if op < 0x5C else ~slot
        trace.uses.update(dict.fromkeys(indexes(slot), "id"))
        if op & 1:
            trace.writes[key] = stack.pop(), site
            trace.changes.add((account, variable(slot)))
            if type(slot) is Term and slot.op == "add" and slot.taint & INPUT:
                trace.aims[site] = account, slot
            return
        trace.reads.add((account, variable(slot)))
        if key in trace.writes or op == 0x5C:
            stack.append(trace.writes.get(key, (0,))[0])
            return
        value = self._chain.storage(account, int(slot))
        if not value and type(slot) is Term:
            trace.blanks.append((account, slot))
        word, writer = self._earlier.get(key, (0, None))
        if writer:
            trace.flows.add((writer, site))
        stack.append(word if word == value and taint_of(word) else leaf("stored", value, 0, account, slot))

    def _call(self, op: int, frame: Frame, stack: list[int], memory: Buffer) -> Buffer:
        gas, to = stack.pop(), stack.pop() & _ADDRESS
        value = stack.pop() if op in (_CALL, _CALLCODE) else 0
        data = memory.part(stack.pop(), _bounded(stack.pop()))
        at, size = stack.pop(), stack.pop()
        inner = Frame(to, to, frame.account, value, data, min(gas, frame.gas), frame.depth + 1)
        if op == _DELEGATECALL:
            inner = replace(inner, account=frame.account, caller=frame.caller, value=frame.value)
        elif op == _CALLCODE:
            inner = replace(inner, account=frame.account)
        if taint_of(value) & INPUT:
            # The EVM itself makes this comparison.
            exceeds = applied("gt", value, self._balance(frame.account))
            self._trace.branches += [((frame.code_from, 0), exceeds)] if type(exceeds) is Term else []
        ok, output = self._enter(inner, value)
        if data.data and output.data:
            self._trace.asked.setdefault(to, []).append(bytes(data.data[:4]))
        if size and output.data:
            memory.paste(_bounded(at), output.part(0, min(size, len(output.data))))
        stack.append(int(ok))
        return output

    def _create(self, op: int, frame: Frame, stack: list[int], memory: Buffer) -> Buffer:
        value, code = stack.pop(), bytes(memory.part(stack.pop(), _bounded(stack.pop())).data)
        # `CREATE` goes by a nonce, which is not known here. Any fresh address takes the same path.
        salt = stack.pop() if op == _CREATE2 else ~len(self._created) & MAX_WORD
        account = int.from_bytes(
            keccak(b"\xff" + frame.account.to_bytes(20) + salt.to_bytes(32) + keccak(code))[12:]
        )
        inner = Frame(account, account, frame.account, value, Buffer(), frame.gas, frame.depth + 1)
        ok, output = (False, Buffer()) if self._code(account) else self._enter(inner, value, code)
        if ok:
            self._created[account] = bytes(output.data)
        stack.append(account * ok)
        return Buffer() if ok else output

    def _hashed(self, source: Buffer, frame: Frame) -> Term:
        """Old compilers pack bytes with masks, which loses the terms. Large ones are found by value."""
        for earlier in (*self._hashes, *(each for each in frame.data.terms.values() if each > _MOST_BYTES)):
            if (at := source.data.find(earlier.to_bytes(32))) >= 0 and type(source.word(at)) is not Term:
                source.terms[at] = earlier
        self._hashes.append(digest := hashed(int.from_bytes(keccak(bytes(source.data))), source))
        return digest

    def _answer(self, op: int, frame: Frame, stack: list[int], memory: Buffer) -> int:
        pop = stack.pop
        match op:
            case 0x35:
                return frame.data.word(pop())
            case 0x20:
                source = memory.part(pop(), _bounded(pop()))
                return self._hashed(source, frame)
            case 0x19:
                return applied("sub", MAX_WORD, pop())
            case 0x1E:
                return 256 - pop().bit_length()
            case 0x08 | 0x09:
                a, b, modulus = pop(), pop(), pop()
                return (a + b if op == 0x08 else a * b) % modulus if modulus else 0
            case 0x31 | 0x47:
                return self._balance(pop() & _ADDRESS if op == 0x31 else frame.account)
            case 0x3B | 0x3F:
                code = self._code(pop() & _ADDRESS)
                return len(code) if op == 0x3B else int.from_bytes(keccak(code))
            case 0x42:
                return leaf("time", self._chain.now() + 1, BLOCK)
            case 0x43:
                return leaf("block", self._chain.number() + 1, BLOCK)
            case 0x40:
                return leaf("block", int.from_bytes(keccak(pop().to_bytes(32))), BLOCK | CHANCE)
            case 0x41 | 0x44:
                return leaf("block", 0, BLOCK)
        known = {0x30: frame.account, 0x32: self._origin, 0x33: frame.caller, 0x34: frame.value}
        known |= {0x3A: 0, 0x45: GAS_LIMIT, 0x46: CHAIN_ID, 0x48: 0, 0x5A: frame.gas}
        if op not in known:
            raise _Lost
        return known[op]


def _bounded(size: int) -> int:
    if size > _MOST_BYTES:
        raise _Lost
    return int(size)
