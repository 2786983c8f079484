"""An agent's score by each formula, as judged and as corrected, with bootstrap intervals.

A decision with no gold label is true with a chance drawn from Beta(TP+1/2, FP+1/2) after a yes, or
Beta(FN+1/2, TN+1/2) after a no. The interval comes from resampling contracts. Where gold lists no `matches`,
the score is the highest that the labels allow.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from evmassay.bench.judging.agreement import Agreement, Statistic
from evmassay.bench.judging.gold import GoldLabel
from evmassay.bench.judging.sheets import Formula, Sheet, assigned
from evmassay.bench.statistics.metrics import Array
from evmassay.bench.statistics.options import Options

_Count = Callable[[Sheet], tuple[Array | int, int]]
"""A sheet's true positives, in each draw if they are uncertain, and those with its false ones."""


@dataclass(frozen=True)
class JudgedScore:
    """A corrected score's counts are expected values."""

    tp: float
    fp: float | None
    fn: float
    f1: Statistic
    precision: Statistic
    recall: Statistic


def as_judged(sheets: Sequence[Sheet], formula: Formula, options: Options) -> JudgedScore:
    def count(sheet: Sheet) -> tuple[int, int]:
        findings = sheet.findings or 0
        if formula != "original_semantic":
            return sheet.semantic if formula == "semantic" else sheet.exact, findings
        # A finding may satisfy several labels, and is then a true positive several times.
        promoted = sum(each.said for each in sheet.decisions)
        used = {number for each in sheet.decisions for number in each.matches}
        return sheet.exact + promoted, findings + promoted - len(used)

    return _score(sheets, count, np.random.default_rng(options.bootstrap_seed), options)


def corrected(
    sheets: Sequence[Sheet],
    gold: Mapping[str, GoldLabel],
    judge: Agreement,
    options: Options,
    *,
    strict: bool,
) -> JudgedScore:
    """Gold replaces each decision that has one. Any other is right as often as those like it were."""
    random = np.random.default_rng(options.bootstrap_seed)
    # Jeffreys' prior, which carries the doubt of a small gold set into the interval.
    if_yes = random.beta(judge.tp + 0.5, judge.fp + 0.5, options.resamples)
    if_no = random.beta(judge.fn + 0.5, judge.tn + 0.5, options.resamples)

    def count(sheet: Sheet) -> tuple[Array, int]:
        known = [gold[key] for key in map(sheet.id_of, sheet.decisions) if key in gold]
        others = [each for each in sheet.decisions if sheet.id_of(each) not in gold]
        every = range(1, len(sheet.candidates) + 1)
        true: list[Iterable[int]] = [each.matches or every for each in known if each.gold]
        sure, yes = len(true), sum(each.said for each in others)
        no = len(others) - yes
        if strict:
            sure = len(assigned(true))
            yes = len(assigned([*true, *(each.matches for each in others)])) - sure
        found = sure + random.binomial(yes, if_yes) + random.binomial(no, if_no)
        limited = np.minimum(found, len(every)) if strict else found
        return (sheet.exact + limited).astype(float), sheet.findings or 0

    return _score(sheets, count, random, options)


def _score(sheets: Sequence[Sheet], count: _Count, random: Generator, options: Options) -> JudgedScore:
    groups: dict[str, list[Sheet]] = {}
    for sheet in sheets:
        groups.setdefault(sheet.group or sheet.case, []).append(sheet)
    whole, drawn = np.zeros(3), np.zeros((3, options.resamples))
    left = np.full(options.resamples, len(groups))
    for done, (_, group) in enumerate(sorted(groups.items())):
        # The multinomial, a group at a time, so that memory does not grow with the set.
        times = random.binomial(left, 1 / (len(groups) - done))
        left -= times
        for sheet in group:
            for row, part in enumerate((*count(sheet), sheet.labels)):
                whole[row] += np.mean(part)
                drawn[row] += times * part

    def figure(by_claims: int, by_labels: int) -> Statistic:
        weights = np.array([0, by_claims, by_labels]) / (by_claims + by_labels)
        bottom, bottoms = weights @ whole, np.einsum("k,kr->r", weights, drawn)
        if not bottom:
            return Statistic(None)
        draws = drawn[0][bottoms > 0] / bottoms[bottoms > 0]
        low, high = np.quantile(draws, [options.alpha / 2, 1 - options.alpha / 2]).tolist()
        # Draws that are all alike show no certainty, only that the bootstrap has nothing to say.
        return Statistic(float(whole[0] / bottom), *((low, high) if high - low > 1e-9 else ()))

    tp, claims, labels = whole.tolist()
    if any(sheet.findings is None for sheet in sheets):
        return JudgedScore(tp, None, labels - tp, Statistic(None), Statistic(None), figure(0, 1))
    return JudgedScore(tp, claims - tp, labels - tp, figure(1, 1), figure(1, 0), figure(0, 1))
