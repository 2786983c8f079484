"""Every agent against every other: McNemar's exact test, Holm's correction, and the power of the test.

By default, the report warns when the test has under 80% power to detect an arm that wins 70% of
disagreements. That takes 49 disagreements.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from evmassay.bench.statistics.cases import is_right
from evmassay.bench.statistics.intervals import Sample, difference, percentiles
from evmassay.bench.statistics.metrics import Array, Metric, Sums, divide, review_minutes
from evmassay.bench.statistics.options import Options
from evmassay.bench.statistics.results import AnsweredCase, Comparison, Crossover, McNemar, Power
from evmassay.bench.statistics.tallies import Groups
from evmassay.bench.verdicts import Contrast

WANTED_POWER = 0.8
_MOST_DISCORDANT = 2**18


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


def mcnemar(units: Iterable[Sequence[AnsweredCase]], a: str, b: str) -> McNemar:
    """Each unit casts one vote, for the arm that was right more often in it, however many repeats it has."""
    from statsmodels.stats.contingency_tables import mcnemar as exact

    leads = [sum(_lead(case, a, b) for case in unit) for unit in units]
    a_better, b_better = sum(lead > 1e-9 for lead in leads), sum(lead < -1e-9 for lead in leads)
    p = float(exact([[0, a_better], [b_better, 0]], exact=True).pvalue)
    return McNemar(a_better, b_better, p, p)


def _lead(case: AnsweredCase, a: str, b: str) -> float:
    # As many tries of each: one try beats the mean of ten more often than not, at the same high skill.
    tries = list(zip(case.answers[a], case.answers[b], strict=False))
    return sum(is_right(left) - is_right(right) for left, right in tries) / len(tries)


def holm(tests: Sequence[McNemar]) -> list[McNemar]:
    from statsmodels.stats.multitest import multipletests

    if len(tests) < 2:
        return list(tests)
    adjusted = multipletests([test.p for test in tests], method="holm")[1]
    return [replace(test, p_holm=float(p)) for test, p in zip(tests, adjusted, strict=True)]


def power(test: McNemar, cases: int, groups: int, share: float, alpha: float) -> Power:
    """The chance of detecting an arm that truly wins `share` of the disagreements."""
    from scipy.optimize import brentq

    def at(true_share: float) -> float:
        return float(_power(np.array(float(test.discordant)), true_share, alpha))

    def scaled(discordant: int | None, size: int) -> int | None:
        return math.ceil(discordant * size / test.discordant) if discordant and test.discordant else None

    needed = _discordant_needed(share, alpha) or _MOST_DISCORDANT
    detectable = brentq(lambda s: at(s) - WANTED_POWER, 0.5, 1) if at(1) > WANTED_POWER > at(0.5) else None
    observed = max(test.a_better, test.b_better) / max(1, test.discordant)
    return Power(
        power=at(share),
        enough=test.discordant >= needed,
        detectable_share=detectable,
        discordant_needed=needed,
        cases_needed=scaled(needed, cases),
        groups_needed=scaled(needed, groups),
        cases_needed_for_observed=scaled(_discordant_needed(observed, alpha), cases),
    )


def _power(discordant: Array, share: float, alpha: float) -> Array:
    from scipy.stats import binom

    most_by_chance = binom.isf(alpha / 2, discordant, 0.5)
    return np.asarray(binom.sf(most_by_chance, discordant, share))


def _discordant_needed(share: float, alpha: float) -> int | None:
    start = 1
    while share > 0.5 and start < _MOST_DISCORDANT:
        enough = _power(np.arange(start, 2 * start, dtype=float), share, alpha) >= WANTED_POWER
        if enough.any():
            return start + int(enough.argmax())
        start *= 2
    return None
