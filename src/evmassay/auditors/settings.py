"""The options of one audit, checked."""

import math
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from evmassay.errors import InputError

DEFAULT_SECONDS_EACH = 20.0
DEFAULT_OUT = "assay-out"
DEFAULT_AUDITOR = "search"


@dataclass(frozen=True)
class Settings:
    paths: tuple[Path, ...]
    budget: float | None = None
    budget_each: float | None = None
    calls: int | None = None
    seed: int = 0
    jobs: int = 1
    contracts: tuple[str, ...] = ()
    out: Path = Path(DEFAULT_OUT)
    auditor: str = DEFAULT_AUDITOR

    def __post_init__(self) -> None:
        if not self.paths:
            raise InputError("No path was given. Name a .sol file or a folder that holds some.")
        if sum(limit is not None for limit in (self.budget, self.budget_each, self.calls)) > 1:
            raise InputError("Give only one of --budget, --budget-each and --calls.")
        _check_seconds("--budget", self.budget)
        _check_seconds("--budget-each", self.budget_each)
        _check_count("--calls", 1 if self.calls is None else self.calls, least=1)
        _check_count("--jobs", self.jobs, least=1)
        _check_count("--seed", self.seed, least=0)


def usable_cores() -> int:
    """The cores that this process may run on, within a container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(cores, math.ceil(quota / period))
    return cores


def _check_seconds(option: str, value: object) -> None:
    number = isinstance(value, int | float) and not isinstance(value, bool) and 0 < value < math.inf
    if value is not None and not number:
        raise InputError(f"{option} must be a number of seconds above 0, not {value!r}.")


def _check_count(option: str, value: object, least: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or value < least:
        raise InputError(f"{option} must be a whole number, {least} or more, not {value!r}.")
