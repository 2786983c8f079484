"""Into how many shards a contract's search is cut."""

import math

CALLS_A_SHARD = 100_000
MOST_SHARDS = 8


def shards_for(calls: int) -> int:
    """It depends on nothing else, or results would vary with the machine."""
    return min(MOST_SHARDS, math.ceil(calls / CALLS_A_SHARD))
