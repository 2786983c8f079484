"""The spans of time after which something may have changed in a world."""

from functools import lru_cache

from evmassay.plan import knowledge
from evmassay.plan.guesses import DAY
from evmassay.scenario.model import Wait
from evmassay.scenario.stage import Stage
from evmassay.solidity.bytecode import opcodes

YEAR = 365 * DAY
CENTURY = 100 * YEAR
MAX_BLOCKS = 10_000
"""Every block of a wait is really mined, on the node too, so longer block locks are out of reach."""

_BLOCKHASH, _TIMESTAMP, _NUMBER, _PREVRANDAO = 0x40, 0x42, 0x43, 0x44
_SLACK = 60
_MOST = 5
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
        found += [Wait(12 * blocks, blocks) for blocks in (5, 120, 1_200)]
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
        blocks = 1_200 if _NUMBER in used else 1
        found += [Wait(400 * DAY, blocks), Wait(CENTURY, blocks)]
    return found


def _rounded_up(seconds: int) -> int:
    step = 3_600 if seconds > DAY else 60
    return -(-seconds // step) * step
