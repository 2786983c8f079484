"""The constants of an analysis."""

import math
from dataclasses import dataclass, field, fields
from typing import Any

from evmassay.errors import InputError


def _option(default: float, meaning: str, above: float, below: float = math.inf) -> Any:
    return field(default=default, metadata={"help": meaning, "above": above, "below": below})


@dataclass(frozen=True)
class Options:
    """Each field is also a command-line option and a key of a pre-registration's `[constants]`."""

    proof_minutes: float = _option(2.0, "an analyst's minutes to confirm a real bug from its proof", 0)
    claim_minutes: float = _option(15.0, "an analyst's minutes for any other flag, true or false", 0)
    review_budget: float = _option(60.0, "an analyst's minutes for one pass over the cases", 0)
    confidence: float = _option(0.95, "of every interval; tests are at one minus this", 0.5, 1)
    # With a few dozen groups the figures move in steps, and 10,000 leave the second decimal to the seed.
    resamples: int = _option(100_000, "of the bootstrap", 99, 1_000_001)
    bootstrap_seed: int = _option(0, "the same seed gives the same intervals", -1)
    detect_share: float = _option(
        0.7, "the share of disagreements won by one arm that a comparison should be able to detect", 0.505, 1
    )

    def __post_init__(self) -> None:
        for option in fields(self):
            value, above, below = getattr(self, option.name), *map(option.metadata.get, ("above", "below"))
            if not above < value < below:
                bounds = f"above {above}" + (f" and below {below}" if below != math.inf else "")
                raise InputError(
                    f"{option.name.replace('_', '-')} is {value}. Give a number {bounds}, "
                    f"such as {option.default:g}."
                )

    @property
    def alpha(self) -> float:
        return round(1 - self.confidence, 12)
