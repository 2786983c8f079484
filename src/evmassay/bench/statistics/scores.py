"""One arm's score, and the scores of its detectors."""

import math
from collections.abc import Callable, Iterable, Sequence

from evmassay.bench.statistics.intervals import Sample, estimate, resample
from evmassay.bench.statistics.metrics import F1, INFORMEDNESS, MCC, PRECISION, RECALL, SPECIFICITY, Metric
from evmassay.bench.statistics.options import Options
from evmassay.bench.statistics.results import Counts, Detectors, Score
from evmassay.bench.statistics.tallies import SPENDING, Groups, tally_by_rule
from evmassay.bench.verdicts import Arm, Verdict

THRESHOLD_METRICS = (MCC, F1, PRECISION, RECALL, SPECIFICITY)
DETECTOR_METRICS = (INFORMEDNESS, RECALL, SPECIFICITY)


def score(
    arm: Arm, sample: Sample, metrics: Iterable[Metric], options: Options, rows: Sequence[Verdict] = ()
) -> Score:
    counts = (round(float(sample.total[name]), 9) for name in ("tp", "fp", "fn", "tn", "unchecked"))
    spent = {name: [n for row in rows if (n := getattr(row, name)) is not None] for name in SPENDING}
    return Score(
        arm.name,
        arm.kind,
        Counts(*counts),
        {metric.key: estimate(metric, sample, options) for metric in metrics if sample.has(metric)},
        {"verdicts": len(rows), **{name: sum(each) for name, each in spent.items() if each}} if rows else {},
    )


def detectors(groups: Groups, arm: str, options: Options) -> Detectors | None:
    fired = [set(row.detectors) for group in groups for case in group for row in case.answers[arm]]
    names = sorted(set().union(*fired))
    if not names:
        return None

    def scored(name: str, flags: Callable[[Verdict], bool | None], metrics: Iterable[Metric]) -> Score:
        (sample,) = resample([tally_by_rule(groups, arm, flags)], options)
        return score(Arm(name), sample, metrics, options)

    def at_least(count: int) -> Score:
        return scored(
            f"{count} or more",
            lambda row: None if row.flagged is None else len(set(row.detectors)) >= count,
            THRESHOLD_METRICS,
        )

    def alone(name: str) -> Score:
        # Counting an unchecked case as wrong would have every detector fire on it.
        return scored(name, lambda row: name in row.detectors, DETECTOR_METRICS)

    return Detectors(
        arm,
        {count: at_least(count) for count in range(1, max(map(len, fired)) + 1)},
        tuple(ranked(map(alone, names), INFORMEDNESS)),
    )


def ranked(scores: Iterable[Score], metric: Metric) -> list[Score]:
    """The best first, and last those for which the metric is undefined."""

    def badness(one: Score) -> float:
        value = one.metrics[metric.key].value if metric.key in one.metrics else math.nan
        return math.inf if math.isnan(value) else round(-value if metric.higher_is_better else value, 9)

    return sorted(scores, key=badness)
