"""The bootstrap by group, Wilson intervals, and what stands in where the bootstrap has nothing to say.

In reports, `*` means that every resample gave the same figure, so the interval comes from Wilson's or
Newcombe's method. `^` means that the figure was undefined in over 2.5% of resamples.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from evmassay.bench.statistics.metrics import Array, Metric, Sums
from evmassay.bench.statistics.options import Options
from evmassay.bench.statistics.results import Estimate

_DRAWS_AT_ONCE = 2_000_000
_LONG = 300
_TINY = 1e-9
_NO_INTERVAL = (math.nan, math.nan)


@dataclass(frozen=True)
class Sample:
    """One arm's sums."""

    groups: Sums
    total: Sums
    resampled: Sums

    def has(self, metric: Metric) -> bool:
        return metric.needs is None or metric.needs in self.total


def resample(tallies: Sequence[Sums], options: Options) -> list[Sample]:
    """Draws whole groups, and the same ones for every arm, which is what pairs the differences.

    `scipy.stats.bootstrap` would hold every resample of every column at once; weights on sums do not.
    """
    matrix = np.column_stack([column for tally in tallies for column in tally.values()])
    columns = iter(np.concatenate(list(_resampled_sums(matrix, options))).T)
    return [
        Sample(tally, {name: tally[name].sum() for name in tally}, {name: next(columns) for name in tally})
        for tally in tallies
    ]


def _resampled_sums(matrix: Array, options: Options) -> Iterator[Array]:
    size = len(matrix)
    random = np.random.default_rng(options.bootstrap_seed)
    kinds, counts = np.unique(matrix, axis=0, return_counts=True)
    # A long table has few distinct rows, and drawing how many of each is the same as drawing rows.
    by_kind = size > max(_LONG, 5 * len(kinds))
    step = max(1, _DRAWS_AT_ONCE // (len(kinds) if by_kind else size))
    for done in range(0, options.resamples, step):
        count = min(step, options.resamples - done)
        if by_kind:
            weights = random.multinomial(size, counts / size, count)
        else:
            drawn = random.integers(size, size=(count, size)) + size * np.arange(count)[:, None]
            weights = np.bincount(drawn.ravel(), minlength=count * size).reshape(count, size)
        # Not `@`: on a busy machine, BLAS's threads spend far longer waiting for each other than adding.
        yield np.einsum("rg,gs->rs", weights.astype(float), kinds if by_kind else matrix)


def percentiles(value: float, draws: Array, options: Options) -> Estimate:
    defined = draws[~np.isnan(draws)]
    if math.isnan(value) or not defined.size:
        return Estimate(value, *_NO_INTERVAL, "bootstrap", _NO_INTERVAL, 1.0)
    # No interpolation: minutes a bug is infinite in a resample with no bug.
    tails = [options.alpha / 2, 1 - options.alpha / 2]
    low, high = map(float, np.quantile(defined, tails, method="inverted_cdf"))
    return Estimate(value, low, high, "bootstrap", (low, high), 1 - defined.size / draws.size)


def estimate(metric: Metric, sample: Sample, options: Options) -> Estimate:
    value = float(metric.compute(sample.total, options))
    found = percentiles(value, metric.compute(sample.resampled, options), options)
    if math.isnan(value):
        return found
    if metric.share:
        top, bottom = (sample.groups[name] for name in metric.share)
        return Estimate(value, *wilson(top, bottom, options), "wilson", found.bootstrap)
    if is_flat(found) and metric.family != "spending":
        return Estimate(value, *_from_wilson(metric, sample, options), "widened", found.bootstrap)
    return found


def difference(metric: Metric, a: Sample, b: Sample, options: Options) -> Estimate:
    with np.errstate(invalid="ignore"):
        value = float(metric.compute(a.total, options) - metric.compute(b.total, options))
        draws = metric.compute(a.resampled, options) - metric.compute(b.resampled, options)
    found = percentiles(value, draws, options)
    if not is_flat(found) or metric.family == "spending":
        return found
    left, right = estimate(metric, a, options), estimate(metric, b, options)
    if math.isinf(value):  # One arm found no bug, which does not show that it never would.
        low, high = left.low - right.high, left.high - right.low
        return Estimate(value, low, high, "widened", found.bootstrap, found.undefined)
    return newcombe(found, left, right)


def newcombe(found: Estimate, left: Estimate, right: Estimate) -> Estimate:
    """A difference by square-and-add, as if the arms were independent."""
    down = math.hypot(left.value - left.low, right.high - right.value)
    up = math.hypot(left.high - left.value, right.value - right.low)
    return (
        replace(found, low=found.value - down, high=found.value + up, method="widened")
        if down + up
        else found
    )


def wilson(hits: Array, trials: Array, options: Options, at_most: float = math.inf) -> tuple[float, float]:
    """For a proportion summed over groups, at the number of independent cases that would vary as much."""
    from statsmodels.stats.proportion import proportion_confint

    size = float(trials.sum())
    share = min(1.0, float(hits.sum()) / size)
    spread, scale = float(np.square(hits - share * trials).sum()), share * (1 - share) * size**2
    if not _TINY < share < 1 - _TINY:  # All alike, which can't show whether cases go together.
        size = min(size, int(np.count_nonzero(trials)))
    elif spread * size > scale:
        size = scale / spread
    else:
        # Groups steadier than lone cases count as more, but only as if one contrary group had been seen too.
        size = max(size, scale / (spread + 1))
    size = min(size, at_most)
    low, high = proportion_confint(share * size, size, options.alpha, method="wilson")
    return max(0.0, min(share, float(low))), min(1.0, max(share, float(high)))


def is_flat(found: Estimate) -> bool:
    return math.isclose(found.low, found.high, abs_tol=_TINY)


def _from_wilson(metric: Metric, sample: Sample, options: Options) -> tuple[float, float]:
    """The metric's range as recall and specificity run over their Wilson intervals.

    Twenty right answers out of twenty resample to a perfect score every time, but don't prove one.
    """

    def bounds(right: str, label: str) -> Array:
        if not sample.total[label]:
            return np.zeros(2)
        shares = wilson(sample.groups[right], sample.groups[label], options)
        return np.array([sample.total[label] * share for share in shares])

    total = sample.total
    tp, tn = bounds("tp", "vulnerable"), bounds("tn", "safe")

    def wrong(right: Array, name: str, label: str, opposite: str) -> Array:
        """Of the answers that are not right, as large a share stays unchecked as now."""
        others = total[label] - total[opposite]
        return (total[label] - right) * (total[name] / others if others > _TINY else 1)

    fn, fp = wrong(tp, "fn", "vulnerable", "tp"), wrong(tn, "fp", "safe", "tn")
    corners = {
        "tp": tp,
        "fn": fn,
        "tn": tn,
        "fp": fp,
        "vulnerable": total["vulnerable"],
        "safe": total["safe"],
    }
    corners["unchecked"] = np.maximum(total["vulnerable"] + total["safe"] - tp - fn - tn - fp, 0)
    corners["proved"] = tp * (total["proved"] / total["tp"] if total["tp"] else 0)
    values = np.append(metric.compute(corners, options), metric.compute(total, options))
    return float(np.nanmin(values)), float(np.nanmax(values))
