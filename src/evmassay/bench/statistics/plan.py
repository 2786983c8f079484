"""What a pre-registration fixes. `bench.preregistration` reads one from its file."""

import hashlib
from dataclasses import dataclass
from typing import Literal

from evmassay.bench.statistics.metrics import Metric
from evmassay.bench.statistics.options import Options


@dataclass(frozen=True)
class Rule:
    margin: float
    """How far from zero the whole interval of the difference must lie."""
    mcnemar_alpha: float | None
    mcnemar_by: Literal["group", "case"]
    min_discordant: int


@dataclass(frozen=True)
class Preregistration:
    text: str
    split: tuple[str, ...] | None
    """The groups that it covers, or None for all."""
    arms: tuple[str, ...]
    """The candidate, then its baseline, then any that are only explored."""
    metric: Metric
    rule: Rule
    options: Options

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()
