"""How a budget of time or calls becomes shards."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from evmassay.auditors.search.shards import shards_for
from evmassay.auditors.settings import DEFAULT_SECONDS_EACH, Settings
from evmassay.search.events import Task

SHORTEST_SHARED_TURN = 10.0
"""Every shard deploys and learns the contract anew, so a shorter turn is better spent on one core."""


class Schedule:
    """The tasks of a run. A whole-run budget is shared out as they start, so time that one leaves is used."""

    def __init__(
        self, targets: Sequence[str], settings: Settings, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._waiting = deque(task for target in targets for task in _tasks(target, len(targets), settings))
        self._budget = settings.budget
        self._clock = clock
        self._ends: dict[Task, float] = {}
        self._deadline: float | None = None
        self.size = len(self._waiting)
        self.workers = min(settings.jobs, self.size)
        self.ran_out = False

    def __iter__(self) -> Iterator[Task]:
        while self._waiting:
            task, now = self._waiting[0], self._clock()
            if self._budget is not None:
                if self._deadline is None:
                    self._deadline = now + self._budget
                if now >= self._deadline:
                    self.ran_out = True
                    return
                task = replace(task, seconds=(self._deadline - now) / self._rounds_left())
            self._waiting.popleft()
            self._ends[task] = now + (task.seconds or 0)
            yield task

    def ended(self, task: Task) -> None:
        self._ends.pop(task, None)

    @property
    def is_starting(self) -> bool:
        return self.size - len(self._waiting) < self.workers and not self.ran_out

    @property
    def running(self) -> list[Task]:
        return list(self._ends)

    def standing(self, calls_of: Callable[[Task], int]) -> tuple[float, float | None]:
        """The share that is done, and the seconds left where time is the limit."""
        now = self._clock()
        if self._budget is not None:
            left = self._budget if self._deadline is None else max(0, self._deadline - now)
            return 1 - left / self._budget, left
        tasks = [*self._ends, *self._waiting]
        if not tasks:
            return 1, 0
        if each := tasks[0].seconds:
            left = sum(max(0, end - now) for end in self._ends.values()) + each * len(self._waiting)
            return 1 - left / (each * self.size), left / min(self.workers, len(tasks))
        return 1 - sum(max(0, 1 - calls_of(task) / (task.calls or 1)) for task in tasks) / self.size, None

    def _rounds_left(self) -> int:
        return math.ceil(len(self._waiting) / self.workers)


def _tasks(target: str, targets: int, settings: Settings) -> list[Task]:
    if settings.calls is not None:
        shards = shards_for(settings.calls)
        each, extra = divmod(settings.calls, shards)
        return [Task(target, settings.seed, shard, calls=each + (shard < extra)) for shard in range(shards)]
    if settings.budget is None:
        seconds = settings.budget_each or DEFAULT_SECONDS_EACH
        return [Task(target, settings.seed, shard, seconds) for shard in range(settings.jobs)]
    roomy = settings.budget / targets >= SHORTEST_SHARED_TURN
    shards = settings.jobs if roomy else max(1, settings.jobs // targets)
    return [Task(target, settings.seed, shard) for shard in range(shards)]
