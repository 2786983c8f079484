"""The leaderboard, and certification on the private corpus."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from evmassay.base.tables import Table
from evmassay.bench.measures import Measure
from evmassay.bench.suite import Results, Row

_RESAMPLES = 10_000
_FEWEST_CASES = 5


@dataclass(frozen=True)
class Gap:
    measure: str
    public: float
    private: float
    low: float
    high: float
    """Of public less private."""
    verdict: str


@dataclass(frozen=True)
class LeaderboardRow:
    rank: int | None
    """None for gold and the null agents."""
    name: str
    model: str | None
    figures: dict[str, float | None]
    cases: int
    counts: dict[str, float]
    start_commit_sha: str | None
    end_commit_sha: str | None
    certification: list[Gap]


def leaderboard(results: Results) -> list[LeaderboardRow]:
    """By the benchmark's own score, and then by ours."""
    record = results.record
    ranking = sorted(
        (each for each in record.measures if each.key in ("score", "f1")), key=lambda m: m.key == "f1"
    )
    rows = {arm.name: [row for row in results.rows if row.arm == arm] for arm in record.arms}
    merit = {name: tuple(_pooled(each, own) or 0 for each in ranking) for name, own in rows.items() if own}
    agents = [merit[name] for name in merit if rows[name][0].arm.kind == "agent"]
    places = []
    for name in sorted(merit, key=merit.__getitem__, reverse=True):
        own, arm = rows[name], rows[name][0].arm
        start = cast(str | None, arm.settings.get("commit"))
        seen = [cast(dict[str, Any], row.answer.data or {}).get("commit", start) for row in own]
        places.append(
            LeaderboardRow(
                1 + sum(other > merit[name] for other in agents) if arm.kind == "agent" else None,
                name,
                arm.model,
                {each.key: _pooled(each, own) for each in record.measures},
                len({row.case.id for row in own}),
                {
                    key: sum(row.grade.values[key] for row in own)
                    for key in ("tp", "fp", "fn", "quiet", "clean")
                },
                start,
                next((commit for commit in reversed(seen) if commit != start), start),
                [gap for each in ranking if (gap := _gap(each, own, record.seed))],
            )
        )
    return places


def _pooled(measure: Measure, rows: Sequence[Row]) -> float | None:
    value = measure.of(*(row.grade.values for row in rows))
    return None if np.isnan(value) else round(value, 10)


def _gap(measure: Measure, rows: Sequence[Row], seed: int) -> Gap | None:
    """The two corpora share no case, so each is resampled by itself. A case's repeats stay together."""
    parts: dict[str, dict[str, Any]] = {"public": defaultdict(float), "private": defaultdict(float)}
    for row in rows:
        parts[row.case.category][row.case.id] += np.array(measure.parts(row.grade.values))
    if not all(parts.values()):
        return None
    dice, figures, draws = np.random.default_rng(seed), [], []
    for cases in (np.array(list(each.values())) for each in parts.values()):
        sums = np.vstack([cases.sum(0), dice.choice(cases, (_RESAMPLES, len(cases))).sum(1)])
        ratios = sums[:, 0] / np.where(sums[:, 1] > 0, sums[:, 1], 1)
        figures.append(float(ratios[0]))
        draws.append(ratios[1:])
    low, high = (round(float(each), 10) for each in np.quantile(draws[0] - draws[1], [0.025, 0.975]))
    few = min(map(len, parts.values())) < _FEWEST_CASES
    verdict = "too few cases" if few else "overfitted" if low > 0 else "no sign of overfitting"
    return Gap(measure.label, figures[0], figures[1], low, high, verdict)


def tables(places: Sequence[LeaderboardRow]) -> list[Table]:
    def figure(value: float | None) -> str:
        return "n/a" if value is None else f"{value:.4f}"

    ranked = [
        (
            each.name,
            str(each.rank or ""),
            figure(each.figures.get("score")),
            figure(each.figures["f1"]),
            "{tp:g}/{fp:g}/{fn:g}".format(**each.counts),
            "{quiet:g} of {clean:g}".format(**each.counts),
            (each.start_commit_sha or "")[:10],
        )
        for each in places
    ]
    moved = " ".join(
        f"{each.name} moved to the commit {each.end_commit_sha} during the run; "
        "its first text was used throughout."
        for each in places
        if each.start_commit_sha != each.end_commit_sha
    )
    header = ("Skill", "Rank", "Own score", "Strict F1", "TP/FP/FN", "Clean cases right", "Commit")
    gaps = [
        (
            each.name,
            gap.measure,
            figure(gap.public),
            figure(gap.private),
            f"{gap.public - gap.private:+.3f} [{gap.low:+.2f}, {gap.high:+.2f}]",
            gap.verdict,
        )
        for each in places
        if each.rank
        for gap in each.certification
    ]
    certified = Table(
        "Certification",
        ("Skill", "Measure", "Public", "Private", "Difference", "Verdict"),
        gaps,
        "A skill is overfitted if the 95% interval of public less private is above zero.",
    )
    return [Table("Leaderboard", header, ranked, moved), *([certified] if gaps else [])]
