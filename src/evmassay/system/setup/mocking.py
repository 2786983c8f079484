"""Carrying `vm.mockCall` over: code that gives the mocked answers, before the account's own.

Only the very calls that the tests made are answered. A mock that answers whatever it is asked would also
vouch for an attacker, or pay her.
"""

from collections.abc import Iterator, Mapping, Sequence

from evmassay.chain.engine import keccak
from evmassay.scenario.model import Preset
from evmassay.scenario.properties import CHEATCODES
from evmassay.system.setup.cheats import CLEAR_MOCKS, MOCKING, cheats
from evmassay.system.setup.forge import place_of
from evmassay.system.setup.frames import Frame

Question = tuple[int, bytes]
"""An account, and calldata."""
_MOST_ANSWERS = 64
_LONGEST_ANSWER = 512
_HASH_CALLDATA = bytes.fromhex("365f5f37365f20")
_FORWARD = bytes.fromhex("5f5f365f73"), bytes.fromhex("5af43d5f5f3e61"), bytes.fromhex("573d5ffd5b3d5ff3")


def stated(mocks: Sequence[Frame]) -> dict[Question, bytes]:
    """What each mock answers to just the calldata that it names."""
    plain = [(frame.arguments(form)) for frame in mocks for form in MOCKING[:4] if frame.calls(form)]
    return {(int(each[0]), each[-2]): each[-1] for each in plain if each}


def observed(frames: Sequence[Frame]) -> Iterator[tuple[Question, bytes | None]]:
    """Each call to an account that is mocked at some time, with its answer if a mock gave it."""
    accounts, active = {frame.word(0) for frame in cheats(frames, *MOCKING)}, list[Question]()
    for frame in frames if accounts else ():
        if frame.address == CHEATCODES:
            active = [] if frame.calls(CLEAR_MOCKS) else [*active, *stated([frame])]
        elif frame.address in accounts and frame.ok:
            is_mocked = any(frame.address == at and frame.data.startswith(start) for at, start in active)
            yield (frame.address, frame.data), frame.output if is_mocked else None


def answering(answers: Mapping[Question, bytes], accounts: Sequence[Preset]) -> Iterator[Preset]:
    """The code to put at each mocked account, and its own code at another."""
    codes = {account.address: account.code for account in accounts}
    for address in dict.fromkeys(address for address, _ in answers):
        table = {
            data: out for (at, data), out in answers.items() if at == address and len(out) <= _LONGEST_ANSWER
        }
        home = place_of(f"evmassay.mocked.{address}") if len(codes.get(address, b"")) > 1 else None
        yield Preset(address, code=_code(dict(list(table.items())[:_MOST_ANSWERS]), home))
        if home:
            yield Preset(home, code=codes[address])


def _code(table: Mapping[bytes, bytes], home: int | None) -> bytes:
    test_size, answer_size = 39, 12
    start = len(_HASH_CALLDATA) + test_size * len(table)
    otherwise = b"\x00"
    if home:
        call, check, end = _FORWARD
        before = call + home.to_bytes(20) + check
        otherwise = before + (start + len(before) + 2 + end.index(b"\x5b")).to_bytes(2) + end
    first_answer = start + len(otherwise)
    offset = first_answer + answer_size * len(table)
    tests = answers = b""
    for at, (data, output) in enumerate(table.items()):
        # DUP1, PUSH32 hash, EQ, PUSH2 place, JUMPI
        tests += (
            b"\x80\x7f" + keccak(data) + b"\x14\x61" + (first_answer + answer_size * at).to_bytes(2) + b"\x57"
        )
        # JUMPDEST, PUSH2 size, DUP1, PUSH2 offset, PUSH0, CODECOPY, PUSH0, RETURN
        answers += (
            b"\x5b\x61" + len(output).to_bytes(2) + b"\x80\x61" + offset.to_bytes(2) + b"\x5f\x39\x5f\xf3"
        )
        offset += len(output)
    return _HASH_CALLDATA + tests + otherwise + answers + b"".join(table.values())
