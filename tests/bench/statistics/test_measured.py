import math

import numpy as np
import pytest
from scipy.stats import bootstrap

from evmassay.bench.measures import mean, pooled, ratio
from evmassay.bench.reports import FORMATS, render
from evmassay.bench.statistics import Options, analyse
from evmassay.bench.statistics.merge import merge
from evmassay.bench.verdicts import Arm, Verdict, Verdicts
from evmassay.errors import InputError

SCORE = ratio("score", "Score", "points", "most")
OPTIONS = Options(resamples=20_000)


def scored(arms, measures=(SCORE,), *, repeats=1, tokens=None, **about):
    """Each arm has a list of groups, each a list of its cases' values."""
    rows = (
        Verdict(arm, f"{g}/{c}", str(g), False, None, repeat, values=values, tokens=(tokens or {}).get(arm))
        for arm, groups in arms.items()
        for g, group in enumerate(groups)
        for c, values in enumerate(group)
        for repeat in range(repeats)
    )
    return Verdicts("toy", "audit", tuple(Arm(arm, **about) for arm in arms), tuple(rows), measures=measures)


def audits(points, most):
    return [[{"points": float(a), "most": float(b)}] for a, b in zip(points, most, strict=True)]


def test_intervals_and_paired_differences_agree_with_scipys_bootstrap():
    random = np.random.default_rng(1)
    most = random.integers(1, 9, 40)
    a = random.binomial(most, random.uniform(size=40))
    b = np.maximum(a - random.binomial(1, 0.3, 40), 0)
    scores = analyse(scored({"a": audits(a, most), "b": audits(b, most)}), OPTIONS)
    for found, top in (
        (scores.arms[0].metrics["score"], a),
        (scores.comparisons[0].differences["score"], a - b),
    ):
        expected = bootstrap(
            (top, most),
            lambda x, y, axis: x.sum(axis) / y.sum(axis),
            paired=True,
            method="percentile",
            random_state=0,
        ).confidence_interval
        assert found.value == pytest.approx(top.sum() / most.sum())
        assert (found.low, found.high) == pytest.approx(tuple(expected), abs=0.006)


def test_repeats_and_cases_that_go_together_never_narrow_an_interval():
    groups = audits([0, 1, 1, 0, 1, 1, 1, 0], [1] * 8)
    found = [
        analyse(verdicts, OPTIONS).arms[0].metrics["score"]
        for verdicts in (
            scored({"a": groups}),
            scored({"a": groups}, repeats=5),
            scored({"a": [group * 4 for group in groups]}),
        )
    ]
    assert [(each.low, each.high) for each in found] == [pytest.approx((0.25, 0.875), abs=0.13)] * 3
    assert (
        (found[1].low, found[1].high)
        == (found[2].low, found[2].high)
        == pytest.approx((found[0].low, found[0].high))
    )


def test_precision_recall_and_f1_are_pooled_and_precision_may_be_undefined():
    found = [[{"tp": 20, "fp": 10, "fn": 0}], [{"tp": 3, "fp": 50, "fn": 18}]]
    silent = [[{"tp": 0, "fp": 0, "fn": 20}], [{"tp": 0, "fp": 0, "fn": 21}]]
    a, b = analyse(scored({"a": found, "b": silent}, pooled()), OPTIONS).arms
    assert [a.metrics[key].value for key in ("f1", "precision", "recall")] == [46 / 124, 23 / 83, 23 / 41]
    assert math.isnan(b.metrics["precision"].value) and b.metrics["f1"].value == 0


def test_full_marks_on_ten_cases_are_not_certain_on_any_scale():
    measures = (SCORE, mean("mean", "Mean", "points", gold=100))
    metrics = analyse(scored({"a": audits([100] * 10, [100] * 10)}, measures), OPTIONS).arms[0].metrics
    assert (metrics["score"].low, metrics["mean"].low) == pytest.approx((0.7225, 72.25), rel=1e-3)


@pytest.mark.parametrize(("settings", "warned"), [({}, True), ({"max-tokens-each": 9000}, False)])
def test_an_arm_that_used_far_more_tokens_is_named_unless_one_limit_bound_all(settings, warned):
    arms = dict.fromkeys("ab", audits([1], [2]))
    verdicts = scored(arms, tokens={"a": 100, "b": 900}, model="m", settings=settings)
    assert any("b used 9.0 times" in each for each in analyse(verdicts, OPTIONS).warnings) == warned


def test_runs_with_other_measures_are_not_compared():
    arms = {"a": audits([1], [2])}
    with pytest.raises(InputError, match="not scored by the same measures"):
        merge({"one": scored(arms), "two": scored(arms, (mean("mean", "Mean", "points"),))})


@pytest.mark.parametrize("format", sorted(FORMATS.keys() - {"json", "csv"}))
def test_a_name_stays_text_in_a_scored_report(format, monkeypatch):
    monkeypatch.setattr("evmassay.bench.reports.plots.svg", lambda *arguments: "<svg/>")
    name = "<script>\\input{x}\x1b[2J"
    page = render(analyse(scored({name: audits([1, 0], [2, 2])}), Options(resamples=100)), format)
    assert "script" in page and "\x1b" not in page
    assert {"html": "<script>", "markdown": "| <script>", "latex": "\\input"}.get(format, "\x1b") not in page
