"""How often a judge agrees with gold labels, and with itself.

Precision and recall have Wilson intervals, which treat decisions as independent.
"""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist

from evmassay.bench.statistics.options import Options


@dataclass(frozen=True)
class Statistic:
    """What is undefined is None."""

    value: float | None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Agreement:
    tp: int
    fp: int
    fn: int
    tn: int
    precision: Statistic
    recall: Statistic
    specificity: Statistic
    accuracy: Statistic
    kappa: float | None

    @property
    def counts(self) -> tuple[int, int, int, int]:
        return self.tp, self.fp, self.fn, self.tn


@dataclass(frozen=True)
class Repeated:
    """Further runs of a judge. They are not what was scored, so no score is corrected by them."""

    judge: str
    repeats: int
    decisions: int
    unanimous: Statistic
    as_scored: Statistic | None
    """The decisions on which the majority is the scored one."""
    majority: Agreement | None
    source: str | None = None
    """The report that it was read from, if it was not measured here."""


def wilson(hits: int, trials: int, options: Options) -> Statistic:
    """The plain interval, as papers give it. statsmodels takes seconds to import."""
    if not trials:
        return Statistic(None)
    share, z = hits / trials, NormalDist().inv_cdf(1 - options.alpha / 2)
    middle = (hits + z * z / 2) / (trials + z * z)
    half = z * math.sqrt(hits * (1 - share) + z * z / 4) / (trials + z * z)
    return Statistic(share, middle - half if hits else 0.0, middle + half if hits < trials else 1.0)


def agreement_of(tp: int, fp: int, fn: int, tn: int, options: Options) -> Agreement:
    total = tp + fp + fn + tn
    chance = (tp + fp) * (tp + fn) + (fn + tn) * (fp + tn)
    kappa = (total * (tp + tn) - chance) / (total**2 - chance) if total**2 > chance else None
    shares = ((tp, tp + fp), (tp, tp + fn), (tn, tn + fp), (tp + tn, total))
    precision, recall, specificity, accuracy = (wilson(*share, options) for share in shares)
    return Agreement(tp, fp, fn, tn, precision, recall, specificity, accuracy, kappa)


def compared(verdicts: Iterable[tuple[bool, bool]], options: Options) -> Agreement | None:
    """Of what the judge said, and what gold says."""
    seen = Counter(verdicts)
    counts = seen[True, True], seen[True, False], seen[False, True], seen[False, False]
    return agreement_of(*counts, options) if seen else None
