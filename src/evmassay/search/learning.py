"""The share of a budget that may go to learning how honest users behave."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from evmassay.plan.usage import Usage
from evmassay.scenario.stage import Stage

SHARE = 0.4


class Learning:
    def __init__(self, calls: int | None = None, seconds: float | None = None, recorded: int = 0) -> None:
        """`recorded` is how many stories from tests wait to be learned."""
        self._calls = SHARE * (calls or math.inf)
        self._seconds = SHARE * (seconds or math.inf)
        self._least = self._calls / 20 if calls else 0, self._seconds / 20 if seconds else 0
        self._most = self._calls / (2 + recorded), self._seconds / (2 + recorded)
        """For one recorded story, so that the last has its turn too."""
        self.usages: dict[object, Usage] = {}
        """What the planner has found in guessed systems. It mostly holds in another guess too."""

    @property
    def is_spent(self) -> bool:
        return self._calls <= self._least[0] or self._seconds <= self._least[1]

    @contextmanager
    def turn(self, stage: Stage, *, is_recorded: bool = False) -> Iterator[None]:
        """Once it has used half of what is left, the work inside is finished in a hurry."""
        chain = stage.chain
        sent, began = chain.sent, time.monotonic()
        calls, seconds = self._most if is_recorded else (math.inf, math.inf)
        most, deadline = sent + min(self._calls / 2, calls), began + min(self._seconds / 2, seconds)
        before, stage.is_hurried = stage.is_hurried, lambda: chain.sent > most or time.monotonic() > deadline
        try:
            yield
        finally:
            stage.is_hurried = before
            self._calls -= chain.sent - sent
            self._seconds -= time.monotonic() - began
