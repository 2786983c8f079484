"""How hard a way out is looked for."""

import math
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Effort:
    fillings: int
    """Sets of arguments tried for each function."""
    openers: int
    """Calls that pay nothing but might open the way, tried before each look."""
    rounds: int
    transactions: int
    """How many one party may spend on looking for a way that is not open yet."""
    for_takers: int
    """The same for the deployer or a payee, who looks for whatever is left."""
    longest_wait: float = math.inf
    procedure: int = 0
    """How many more she may spend on a way of several calls, and again on a procedure such as a vote."""
    is_greedy: bool = False
    """Each party looks for all that the contracts hold, and not just for what she paid in."""


QUICK = Effort(fillings=16, openers=6, rounds=4, transactions=1_500, for_takers=1_500, procedure=800)
AT_ONCE = replace(QUICK, longest_wait=0, procedure=0)
