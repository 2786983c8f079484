"""The constants of an analysis.

Review time can decide a comparison, so reports also show it as if all bugs had proofs, and as if none had.
"""

from dataclasses import dataclass
from typing import Annotated

from evmassay.base.options import Option, check


@dataclass(frozen=True)
class Options:
    """Each field is also a key of a pre-registration's `[constants]`."""

    # fmt: off
    proof_minutes: Annotated[float, Option(
        "--proof-minutes", "number", "statistics",
        "an analyst's minutes to confirm a real bug from its proof", "N", strictly=True,
    )] = 2.0
    claim_minutes: Annotated[float, Option(
        "--claim-minutes", "number", "statistics", "an analyst's minutes for any other flag, true or false",
        "N", strictly=True,
    )] = 15.0
    review_budget: Annotated[float, Option(
        "--review-budget", "number", "statistics", "an analyst's minutes for one pass over the cases", "N",
        strictly=True,
    )] = 60.0
    confidence: Annotated[float, Option(
        "--confidence", "number", "statistics", "of every interval; tests are at one minus this", "N",
        least=0.5, most=1, strictly=True,
    )] = 0.95
    # With a few dozen groups the figures move in steps, and 10,000 leave the second decimal to the seed.
    resamples: Annotated[int, Option(
        "--resamples", "count", "statistics", "of the bootstrap", "N", least=100, most=1_000_000,
    )] = 100_000
    bootstrap_seed: Annotated[int, Option(
        "--bootstrap-seed", "count", "statistics", "the same seed gives the same intervals", "N",
    )] = 0
    detect_share: Annotated[float, Option(
        "--detect-share", "number", "statistics",
        "the share of disagreements won by one arm that a comparison should be able to detect", "N",
        least=0.505, most=1, strictly=True,
    )] = 0.7
    # fmt: on

    def __post_init__(self) -> None:
        check(self)

    @property
    def alpha(self) -> float:
        return round(1 - self.confidence, 12)
