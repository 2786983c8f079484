"""The share of a budget that may go to learning how honest users behave."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from evmassay.plan.usage import Usage
from evmassay.scenario.stage import Stage

SHARE = 0.4
_FIRST = 0.08
"""Of that, the most for one turn before the planner's. In a large system they would leave it nothing."""
_ENOUGH = 5_000, 1.0
"""The calls and the seconds that such a turn has anyway."""

Lesson = Literal["recorded", "first", "later"]
"""A story from a test, one of those that come before the planner, or any other."""


class Learning:
    def __init__(self, calls: int | None = None, seconds: float | None = None, recorded: int = 0) -> None:
        """`recorded` is how many stories from tests wait to be learned."""
        self._calls = SHARE * (calls or math.inf)
        self._seconds = SHARE * (seconds or math.inf)
        self._least = self._calls / 20 if calls else 0, self._seconds / 20 if seconds else 0
        self._most: dict[Lesson, tuple[float, float]] = {
            "recorded": (self._calls / (2 + recorded), self._seconds / (2 + recorded)),
            "first": (max(_FIRST * self._calls, _ENOUGH[0]), max(_FIRST * self._seconds, _ENOUGH[1])),
            "later": (math.inf, math.inf),
        }
        self.usages: dict[object, Usage] = {}
        """What the planner has found in guessed systems. It mostly holds in another guess too."""

    @property
    def is_spent(self) -> bool:
        return self._calls <= self._least[0] or self._seconds <= self._least[1]

    @contextmanager
    def turn(self, stage: Stage, lesson: Lesson) -> Iterator[None]:
        """Once it has used half of what is left, the work inside is finished in a hurry."""
        chain = stage.chain
        sent, began = chain.sent, time.monotonic()
        calls, seconds = self._most[lesson]
        most, deadline = sent + min(self._calls / 2, calls), began + min(self._seconds / 2, seconds)
        before, stage.is_hurried = stage.is_hurried, lambda: chain.sent > most or time.monotonic() > deadline
        try:
            yield
        finally:
            stage.is_hurried = before
            self._calls -= chain.sent - sent
            self._seconds -= time.monotonic() - began
