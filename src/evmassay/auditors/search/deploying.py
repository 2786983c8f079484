"""Giving each target a system: a recorded one, or else a guess that a worker plans or the cache holds."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from evmassay.auditors.settings import Settings
from evmassay.base.workers import SILENCE_SECONDS, TimedTask
from evmassay.search.events import Guess, Order
from evmassay.search.groups import Group, group_of, held, recorded_groups
from evmassay.solidity.project import Artifact
from evmassay.system.deploy.builder import Undeployable
from evmassay.system.deploy.cache import SystemCache
from evmassay.system.deploy.planner import VARIANTS
from evmassay.system.model import Recording, System

_SECONDS_A_GUESS = 90.0
"""After that its worker is ended."""
_SECONDS_FOR_VARIANTS = 60.0
"""Once planning has taken this long, a contract that has one system gets no second."""


class Deploying:
    """Guesses are planned side by side but accepted in one order, so the groups don't depend on --jobs."""

    def __init__(self, recording: Recording, targets: Sequence[Artifact], settings: Settings) -> None:
        self._keys, self._settings = [target.key for target in targets], settings
        self._groups = recorded_groups(recording.systems, self._keys)
        self._cache = SystemCache(recording.project, settings.seed)
        self._waiting = deque(target.key for target in sorted(targets, key=_dependants_first))
        self._answers: dict[Guess, System | str] = {}
        self._began = time.monotonic()
        self.running: list[Guess] = []
        self.failures: dict[str, str] = {}
        """Why each contract that has no system has none."""
        self._accept()

    @property
    def left(self) -> int:
        """How many targets are still to be settled."""
        return len(self._waiting)

    @property
    def groups(self) -> list[Group]:
        return sorted(self._groups, key=lambda group: self._keys.index(group.key))

    def jobs(self, workers: int) -> Iterator[TimedTask[Order] | None]:
        """It ends when every target is settled."""
        # A run that must repeat can't have a busy machine decide what is deployed.
        limit = SILENCE_SECONDS if self._settings.calls else _SECONDS_A_GUESS
        while self._waiting:
            wanted = (guess for key in self._waiting for guess in self._open(key))
            guess = next((each for each in wanted if each not in self.running), None)
            if guess is None or len(self.running) >= workers:
                yield None
            else:
                self.running.append(guess)
                yield TimedTask(guess, limit)
            self._accept()

    def record(self, guess: Guess, answer: System | str, *, is_lasting: bool = True) -> None:
        """An answer that depends on this machine or this moment does not last."""
        self.running.remove(guess)
        self._answers[guess] = answer
        if is_lasting:
            self._cache.save(guess.target, guess.variant, answer)
        self._accept()

    def _guesses(self, key: str) -> list[Guess]:
        return [Guess(key, variant, self._settings.seed) for variant in range(VARIANTS)]

    def _open(self, key: str) -> list[Guess]:
        """The guesses that a target still waits for."""
        if self._is_placed(key):
            return []
        guesses = self._guesses(key)
        for guess in guesses:
            if guess not in self._answers and (saved := self._cache.load(key, guess.variant)):
                self._answers[guess] = saved
        is_late = not self._settings.calls and time.monotonic() - self._began > _SECONDS_FOR_VARIANTS
        if is_late and any(isinstance(self._answers.get(guess), System) for guess in guesses):
            return [guess for guess in guesses if guess in self.running]
        return [guess for guess in guesses if guess not in self._answers]

    def _is_placed(self, key: str) -> bool:
        return any(key in group.targets for group in self._groups)

    def _accept(self) -> None:
        while self._waiting and not self._open(self._waiting[0]):
            key = self._waiting.popleft()
            if self._is_placed(key):
                continue
            try:
                group = group_of(key, [self._answers[g] for g in self._guesses(key) if g in self._answers])
            except Undeployable as failure:
                self.failures[key] = str(failure)
                continue
            others = [other for other in held(group.systems, self._keys) if other != key]
            new = [other for other in others if not self._is_placed(other)]
            guests = tuple(other for other in others if other not in new)
            self._groups.append(replace(group, targets=(key, *new), guests=guests))
            self.failures = {other: why for other, why in self.failures.items() if other not in new}


def _dependants_first(artifact: Artifact) -> tuple[int, int]:
    """A contract that is given addresses, or is large, is likeliest to bring others into its system."""
    inputs = (each for entry in artifact.abi if entry["type"] == "constructor" for each in entry["inputs"])
    return -sum(each["type"].startswith("address") for each in inputs), -len(artifact.creation)
