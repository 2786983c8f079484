"""An arm's verdicts as sums for each group: all that the bootstrap has to resample.

Every case weighs one, shared among its repeats and variants, so more of those never look like more cases.

Every case weighs one, shared among its repeats and variants.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import comb

import numpy as np

from evmassay.bench.statistics.cases import by_variant, is_right
from evmassay.bench.statistics.metrics import Array
from evmassay.bench.statistics.results import AnsweredCase
from evmassay.bench.verdicts import Verdict

SPENDING = ("requests", "tokens", "cost", "seconds")
_ALWAYS = ("tp", "fp", "fn", "tn", "flags", "vulnerable", "safe", "proved", "unchecked")

Groups = Sequence[Sequence[AnsweredCase]]
Rule = Callable[[Verdict], bool | None]
Amounts = Iterator[tuple[str, float]]


def tally(groups: Groups, arm: str, tries: Sequence[int] = ()) -> dict[str, Array]:
    def amounts(group: Sequence[AnsweredCase]) -> Amounts:
        for case in group:
            rows = case.answers[arm]
            for row in rows:
                for name, amount in (*_confusion(row, row.flagged), *_extras(row)):
                    yield name, amount / len(rows)
            for k in tries:
                yield from _at_k(rows, k)
        yield from _told_apart([row for case in group for row in case.answers[arm]])

    return summed(groups, amounts)


def tally_by_rule(groups: Groups, arm: str, flags: Rule) -> dict[str, Array]:
    """The confusion counts that the arm would have if `flags` gave its answers."""

    def amounts(group: Sequence[AnsweredCase]) -> Amounts:
        for rows in (case.answers[arm] for case in group):
            for row in rows:
                yield from ((name, amount / len(rows)) for name, amount in _confusion(row, flags(row)))

    return summed(groups, amounts)


def summed(
    groups: Groups, amounts: Callable[[Sequence[AnsweredCase]], Amounts], always: Sequence[str] = _ALWAYS
) -> dict[str, Array]:
    sums = {name: [0.0] * len(groups) for name in always}
    for index, group in enumerate(groups):
        for name, amount in amounts(group):
            if name not in sums:
                sums[name] = [0.0] * len(groups)
            sums[name][index] += amount
    return {name: np.array(column) for name, column in sums.items()}


def _confusion(row: Verdict, flagged: bool | None) -> Amounts:
    """A case that could not be checked stays in its label's denominator, and is no flag."""
    yield "vulnerable" if row.vulnerable else "safe", 1
    yield "flags", bool(flagged)
    if flagged is None:
        yield "unchecked", 1
    elif row.vulnerable:
        yield "tp" if flagged else "fn", 1
    else:
        yield "fp" if flagged else "tn", 1


def _extras(row: Verdict) -> Amounts:
    if row.vulnerable:
        yield "proved", bool(row.flagged and row.proved)
        if row.on_function is not None:
            yield "labelled", 1
            yield "on_function", bool(row.flagged and row.on_function)
    yield from spent(row)


def spent(row: Verdict) -> Amounts:
    for name in SPENDING:
        if (amount := getattr(row, name)) is not None:
            yield name, amount
            yield f"with_{name}", 1


def _at_k(rows: Sequence[Verdict], k: int) -> Amounts:
    """The unbiased chance that at least one of k repeats flags the case (Chen et al., 2021)."""
    vulnerable = rows[0].vulnerable
    chances = []
    for repeats in by_variant(rows):
        flags = sum(bool(row.flagged) for row in repeats)
        total = max(k, len(repeats))  # A repeat that is missing has flagged nothing.
        chances.append(1 - comb(total - flags, k) / comb(total, k))
    yield f"pass@{k}" if vulnerable else f"false_alarm@{k}", sum(chances) / len(chances)
    yield f"vulnerable@{k}" if vulnerable else f"safe@{k}", 1


def _told_apart(rows: Sequence[Verdict]) -> Amounts:
    """A group with both labels is told apart by a repeat that gets every case in it right."""
    if len({row.vulnerable for row in rows}) < 2:
        return
    trials: dict[tuple[int | None, int], list[Verdict]] = defaultdict(list)
    for row in rows:
        trials[row.variant, row.repeat].append(row)
    whole = [trial for trial in trials.values() if len({row.vulnerable for row in trial}) == 2]
    yield "pairs", 1
    yield "pairs_told_apart", sum(all(map(is_right, trial)) for trial in whole) / max(1, len(whole))
