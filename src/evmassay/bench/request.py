"""The options of one benchmark run, checked."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from evmassay.errors import InputError

Level = Literal["raw", "stripped", "anon"]
LEVELS: tuple[Level, ...] = ("raw", "stripped", "anon")

DEFAULT_CALLS = 20_000
DEFAULT_TIMEOUT = 600.0


@dataclass(frozen=True)
class Effort:
    """What an agent may spend on one case."""

    budget: float | None = None
    """Seconds of search, in place of `calls`."""
    calls: int = DEFAULT_CALLS
    """Transactions of search for each contract."""
    timeout: float = DEFAULT_TIMEOUT
    """Seconds, beyond the budget, after which the agent is stopped."""

    def __post_init__(self) -> None:
        for option, seconds in (("--budget", self.budget), ("--timeout", self.timeout)):
            if seconds is not None and not 0 < seconds < math.inf:
                raise InputError(f"{option} must be a number of seconds above 0, not {seconds}.")
        _at_least(1, "--calls", self.calls)

    @property
    def deadline(self) -> float:
        return self.timeout + (self.budget or 0)


@dataclass(frozen=True)
class Request:
    path: Path | None = None
    """None for the suite's built-in corpus."""
    agents: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    limit: int | None = None
    variants: tuple[int | None, ...] = (None,)
    """None is the corpus as written."""
    repeats: int = 1
    seed: int = 0
    effort: Effort = field(default_factory=Effort)
    preregistration: Path | None = None
    retry_unchecked: bool = False
    jobs: int = 1
    """How many cases are worked on at once."""
    groups: tuple[str, ...] = ()
    """Of agents."""
    models: tuple[str, ...] = ()
    """For the agents that are not given their own."""
    base_url: str | None = field(default=None, repr=False)
    api_key: str | None = field(default=None, repr=False)
    judge: str | None = None
    judge_base_url: str | None = field(default=None, repr=False)
    sandbox: str | None = None
    sanitize: Level | None = None
    """None for the suite's default."""
    max_cost: float | None = None
    stop_on_failure: bool = False

    def __post_init__(self) -> None:
        _at_least(1, "--limit", self.limit)
        _at_least(1, "--repeats", self.repeats)
        _at_least(1, "--jobs", self.jobs)
        _at_least(0, "--seed", self.seed)
        if self.retry_unchecked and self.preregistration:
            raise InputError("A pre-registered run gives no second tries. Leave out --retry-unchecked.")
        for variant in self.variants:
            _at_least(0, "--variant", variant)


def _at_least(least: int, option: str, value: int | None) -> None:
    if value is not None and value < least:
        raise InputError(f"{option} must be a whole number, {least} or more, not {value}.")
