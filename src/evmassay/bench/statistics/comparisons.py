"""Every agent against every other."""

from collections.abc import Mapping, Sequence

import numpy as np

from evmassay.bench.statistics.intervals import Sample, difference, percentiles
from evmassay.bench.statistics.mcnemar import holm, mcnemar, power
from evmassay.bench.statistics.metrics import Array, Metric, Sums, divide, review_minutes
from evmassay.bench.statistics.options import Options
from evmassay.bench.statistics.results import Comparison, Crossover
from evmassay.bench.statistics.tallies import Groups
from evmassay.bench.verdicts import Contrast


def compare(
    groups: Groups,
    contrasts: Sequence[Contrast],
    agents: Mapping[str, Sample],
    metrics: Sequence[Metric],
    options: Options,
) -> tuple[Comparison, ...]:
    pairs = [(each.a, each.b) for each in contrasts]
    cases = [[case] for group in groups for case in group]
    by_case = holm([mcnemar(cases, a, b) for a, b in pairs])
    by_group = holm([mcnemar(groups, a, b) for a, b in pairs])
    return tuple(
        Comparison(
            a,
            b,
            contrast.effect,
            {
                metric.key: difference(metric, agents[a], agents[b], options)
                for metric in metrics
                if agents[a].has(metric) and agents[b].has(metric)
            },
            case_test,
            group_test,
            # The strictest level that Holm's correction may ask of it.
            power(case_test, len(cases), len(groups), options.detect_share, options.alpha / len(pairs)),
            _crossover(a, b, agents, options) or _crossover(b, a, agents, options),
        )
        for contrast, (a, b), case_test, group_test in zip(contrasts, pairs, by_case, by_group, strict=True)
    )


def _crossover(quick: str, thorough: str, agents: Mapping[str, Sample], options: Options) -> Crossover | None:
    a, b = agents[quick], agents[thorough]
    minute = float(_overtaken(a.total, b.total, options))
    if not 0 < minute < np.inf:
        return None
    draws = _overtaken(a.resampled, b.resampled, options)
    return Crossover(quick, thorough, percentiles(minute, draws, options))


def _overtaken(quick: Sums, thorough: Sums, options: Options) -> Array:
    """The first whole minute at which `thorough` is ahead: 0 if it is never behind, infinite if never."""
    pace = divide(review_minutes(thorough, options), thorough["tp"])
    with np.errstate(invalid="ignore"):
        minutes = quick["tp"] * pace
        behind_at_first = minutes > review_minutes(quick, options) + 1e-9
    minute = np.where(behind_at_first, np.floor(minutes + 1e-9) + 1, 0.0)
    return np.where(thorough["tp"] > quick["tp"] + 1e-9, minute, np.inf)
