"""The spans of time after which something may have changed in a world."""

from collections.abc import Iterator
from functools import lru_cache

from evmassay.plan import knowledge
from evmassay.plan.guesses import DAY
from evmassay.plan.tracing.interpreter import Trace
from evmassay.plan.tracing.terms import CHANCE, Term
from evmassay.scenario.model import Wait
from evmassay.scenario.stage import Stage
from evmassay.solidity.bytecode import opcodes

YEAR = 365 * DAY
CENTURY = 100 * YEAR
PART_WAY = Wait(3 * DAY)
"""Less than the week that terms are given, so that a stream or a reward is half done."""
MAX_BLOCKS = 10_000
"""Every block of a wait is really mined, on the node too, so a test's longer jumps are cut short."""

_BLOCKHASH, _TIMESTAMP, _NUMBER, _PREVRANDAO = 0x40, 0x42, 0x43, 0x44
_SLACK = 60
_MOST = 5
_MOST_BLOCKS = 1_200
_MOST_AWAITED_BLOCKS = 60_000
"""Where a check names its block. A week has 50,400."""
_LONGEST_TERM = 5 * YEAR
_LAST_CHECKS = 2
_opcodes = lru_cache(maxsize=256)(opcodes)


def opcodes_used(stage: Stage) -> frozenset[int]:
    return frozenset().union(*(_opcodes(stage.chain.code(stage.addresses[name])) for name in stage.audited))


def reads_block_number(stage: Stage) -> bool:
    return _NUMBER in opcodes_used(stage)


def reads_block_values(stage: Stage) -> bool:
    return not opcodes_used(stage).isdisjoint(range(_BLOCKHASH, _PREVRANDAO + 1))


def waits(stage: Stage) -> list[Wait]:
    """From short to long, ending with more than a year and with a century. Empty if time is never read."""
    used = opcodes_used(stage)
    found = []
    if _NUMBER in used:
        found += [Wait(12 * blocks, blocks) for blocks in (5, 120, _MOST_BLOCKS)]
    if _TIMESTAMP in used:
        now = stage.chain.now()
        spans = {span for code in stage.audited.values() for span in code.durations}
        for value in knowledge.distinct(stage, knowledge.public_views(stage)):
            if now < value < now + 20 * YEAR:
                spans.add(value - now)
            elif 600 <= value <= 4 * YEAR and value % 600 == 0:
                spans.add(value)
        kept: list[int] = []
        for span in sorted((s for s in spans | {7 * DAY} if 60 <= s < YEAR), reverse=True):
            if not kept or span < kept[-1] * 0.9:
                kept.append(span)
        found += [Wait(_rounded_up(span + _SLACK)) for span in sorted(kept[:_MOST])]
        blocks = _MOST_BLOCKS if _NUMBER in used else 1
        found += [Wait(400 * DAY, blocks), Wait(CENTURY, blocks)]
    return found


def until_open(trace: Trace) -> Wait | None:
    """For a call that fails since it comes too early, the wait after which that check passes."""
    for _, condition in trace.branches[: -_LAST_CHECKS - 1 : -1]:
        for clock, bound in comparisons(condition):
            unit, tick = _clock_of(clock) or (None, 1)
            gap = (bound - clock + (tick > 1)) * tick
            if unit == "time" and 0 <= gap < _LONGEST_TERM:
                return Wait(_rounded_up(gap + _SLACK))
            if unit == "block" and 0 <= gap < _MOST_AWAITED_BLOCKS:
                return Wait(12 * (gap + 1), gap + 1)
    return None


def comparisons(condition: int) -> Iterator[tuple[int, int]]:
    """The two sides, both ways round."""
    if type(condition) is Term and condition.op in ("lt", "gt"):
        low, high = condition.parts
        yield from ((low, high), (high, low))
    elif type(condition) is Term and condition.op in ("eq", "and", "or"):
        yield from (sides for part in condition.parts for sides in comparisons(part))


def _clock_of(word: int) -> tuple[str, int] | None:
    """The block's time or number, if the word counts it, and by how much that grows for each count."""
    if type(word) is not Term or word.taint & CHANCE:
        return None
    if word.op in ("add", "and", "sub"):
        return next(filter(None, map(_clock_of, word.parts[: 1 if word.op == "sub" else 2])), None)
    if word.op == "div" and word.parts[1] and (inner := _clock_of(word.parts[0])):
        return inner[0], inner[1] * int(word.parts[1])
    return (word.op, 1) if word.op in ("time", "block") else None


def _rounded_up(seconds: int) -> int:
    step = 3_600 if seconds > DAY else 60
    return -(-seconds // step) * step
