"""The tables that the terminal, Markdown and HTML reports share. No text in them is escaped yet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace

from evmassay.base.tables import Cell, Figure, Table
from evmassay.bench.reports import wording
from evmassay.bench.reports.wording import count, figure, floor, label, number, p_value
from evmassay.bench.statistics.metrics import F1, MCC, Metric
from evmassay.bench.statistics.results import (
    Analysis,
    ArmScore,
    Comparison,
    Detectors,
    McNemar,
    Measured,
    Score,
    Scores,
)
from evmassay.bench.statistics.scores import DETECTOR_METRICS, THRESHOLD_METRICS

_UNCHECKED = "A case that could not be checked is never right, and is no false alarm."
_IN_LEADERBOARD = 2


def sections(analysis: Scores) -> Iterator[Table]:
    if isinstance(analysis, Measured):
        yield _scored_leaderboard(analysis)
        yield scores(analysis)
        yield from [_differences(analysis)] if analysis.comparisons else []
        yield from _breakdowns(analysis)
    elif isinstance(analysis, Analysis):
        yield from _of_verdicts(analysis)
    yield from analysis.tables
    if analysis.spending:
        yield _spending(analysis)
    if analysis.leaks:
        yield _leaks(analysis)
    if analysis.unchecked:
        yield _unchecked(analysis)


def _of_verdicts(analysis: Analysis) -> Iterator[Table]:
    yield _leaderboard(analysis)
    yield scores(analysis)
    if analysis.comparisons:
        yield _differences(analysis)
        yield _tests(analysis)
    if any(one.crossover for one in analysis.comparisons):
        yield _crossovers(analysis)
    for detectors in analysis.detectors:
        yield from _detectors(analysis, detectors)


def footnotes(tables: Sequence[Table]) -> list[str]:
    return wording.footnotes(cell for table in tables for row in table.rows for cell in row)


def _leaderboard(analysis: Analysis) -> Table:
    headline = wording.headline_metric(analysis)
    metrics = [headline, F1 if headline is MCC else MCC]
    rows: list[list[Cell]] = [
        [label(arm), *_figures(arm, metrics), *(Figure(count(n)) for n in astuple(arm.counts))]
        for arm in wording.in_order(analysis.arms, headline)
    ]
    repeated = any(len(given) > 1 for case in analysis.cases for given in case.answers.values())
    remark = _UNCHECKED
    if repeated:
        remark += " Counts are means over each case's repeats and variants."
    header = ["Arm", *(metric.label for metric in metrics), "TP", "FP", "FN", "TN", "Unchecked"]
    return _with_cut_short(
        Table("Leaderboard", header, rows, remark), wording.in_order(analysis.arms, headline)
    )


def _figures(arm: ArmScore, metrics: Sequence[Metric]) -> list[Figure]:
    return [figure(arm.metrics.get(metric.key), metric.digits) for metric in metrics]


def scores(analysis: Scores) -> Table:
    arms, options = wording.contenders(analysis), analysis.options
    rows: list[list[Cell]] = [
        [metric.label, floor(analysis, metric), *(_figures(arm, [metric])[0] for arm in arms)]
        for metric in wording.shown_metrics(analysis)
    ]
    remark = (
        "The floor is the best that any null agent or constant answer gets on that metric. An analyst takes "
        f"{options.proof_minutes:g} minutes for a real bug with a proof and {options.claim_minutes:g} for "
        f"any other flag; the budget is {options.review_budget:g} minutes. All proved is as if "
        "every bug found had a proof, and no proofs as if none had."
    )
    if wording.has_proofs(analysis):
        remark += " The plain figures use the proofs on record."
    remark = _scored_remark(analysis) if isinstance(analysis, Measured) else remark
    return Table("Scores", ["Metric", "Floor", *(arm.name for arm in arms)], rows, remark, fixed=2)


def _differences(analysis: Scores) -> Table:
    pairs, shown = analysis.comparisons, wording.shown_metrics(analysis)
    # Supposing proofs for both arms, or for neither, adds little to a difference.
    metrics = [m for m in analysis.metrics if (m.family == "review" or m in shown) and "_proofs" not in m.key]
    rows: list[list[Cell]] = [
        [metric.label, *(figure(one.differences.get(metric.key), metric.digits, True) for one in pairs)]
        for metric in metrics
        if any(metric.key in one.differences for one in pairs)
    ]
    remark = f"Paired: both arms are scored on the same resamples by {analysis.unit}."
    remark += " The intervals are not corrected for multiple comparisons."
    titles = (
        (f"{one.effect.capitalize()} effect: " if one.effect else "") + f"{one.a} minus {one.b}"
        for one in pairs
    )
    return Table("Differences", ["Metric", *titles], rows, remark)


def _tests(analysis: Analysis) -> Table:
    several = len(analysis.comparisons) > 1

    def row(one: Comparison, unit: str, test: McNemar) -> list[Cell]:
        p = [p_value(test.p), *([p_value(test.p_holm)] if several else [])]
        return [f"{one.a} against {one.b}", unit, *map(Figure, (f"{test.a_better} to {test.b_better}", *p))]

    rows = []
    for one in analysis.comparisons:
        rows.append(row(one, "case", one.mcnemar))
        if analysis.groups < len(analysis.cases):
            rows.append(row(one, analysis.unit, one.mcnemar_by_group))
    header = ["Comparison", "By", "Did better", "p", *(["p after Holm"] if several else [])]
    remark = "Each unit has one vote, whatever its repeats and variants. The test is of accuracy, not of MCC."
    if analysis.groups < len(analysis.cases):
        remark += f" By case, it takes the cases of one {analysis.unit} to be independent."
    return Table("McNemar's exact test", header, rows, remark)


def _crossovers(analysis: Analysis) -> Table:
    found = filter(None, (one.crossover for one in analysis.comparisons))
    rows: list[list[Cell]] = [[one.quick, one.thorough, figure(one.minute, 0)] for one in found]
    remark = "The length of review from which the arm with more bugs and more false alarms yields more."
    return Table("Crossover", ["Ahead at first", "Overtaken by", "At minute"], rows, remark)


def _detectors(analysis: Analysis, found: Detectors) -> Iterator[Table]:
    def table(
        title: str, first: str, scores: Sequence[Score], metrics: Sequence[Metric], remark: str
    ) -> Table:
        rows: list[list[Cell]] = [[one.name, *_figures(one, metrics)] for one in scores]
        floors = [floor(analysis, m) if m in analysis.metrics else Figure("0.000") for m in metrics]
        header = [first, *(metric.label for metric in metrics)]
        return Table(f"{title} of {found.arm}", header, [*rows, ["(floor)", *floors]], remark)

    tuned = "A threshold picked from this table is tuned on these cases, and will do worse on others."
    yield table("Threshold sweep", "Detectors", list(found.thresholds.values()), THRESHOLD_METRICS, tuned)
    meaning = (
        "Discrimination is the share of vulnerable cases on which a detector fires, minus its share of "
        "safe ones. Detectors that never fired are not listed."
    )
    yield table("Detectors", "Detector", found.each, DETECTOR_METRICS, meaning)


def _unchecked(analysis: Scores) -> Table:
    times = Counter((row.arm, row.case, row.problem or "no cause was given") for row in analysis.unchecked)
    rows = [[arm, case, why + (f" ({n} times)" if n > 1 else "")] for (arm, case, why), n in times.items()]
    if isinstance(analysis, Measured):
        return Table("Failed answers", ["Arm", "Case", "Cause"], rows, fixed=3)
    return Table("Could not be checked", ["Arm", "Case", "Cause"], rows, _UNCHECKED, fixed=3)


def _spending(analysis: Scores) -> Table:
    rows: list[list[Cell]] = [
        [
            each.arm,
            "(its grader)" if each.judge else each.stage,
            *(
                Figure(f"{n:,}")
                for n in (each.spend.requests, each.spend.input_tokens, each.spend.output_tokens)
            ),
            Figure(wording.ABSENT if each.spend.dollars is None else f"{each.spend.dollars:.4f}"),
        ]
        for each in analysis.spending
    ]
    header = ["Arm", "Stage", "Requests", "Tokens in", "Tokens out", "US dollars"]
    remark = "Totals over the answers that are scored. What a grader spent is in no other figure."
    if cached := sum(each.spend.cached for each in analysis.spending):
        remark += f" {cached:,} of the requests had a saved reply, and count as they did at first."
    if unconfirmed := sum(each.spend.unconfirmed_dollars for each in analysis.spending):
        remark += f" Requests that brought no bill may have cost up to ${unconfirmed:.4f} more."
    return Table("Spending by stage", header, rows, remark, fixed=2)


def _leaks(analysis: Scores) -> Table:
    """Nearly all code names its project, so `identity` is only counted."""
    rows = [
        [case, leak.grade, f"{leak.where} ({leak.reason})"]
        for case, leak in analysis.leaks.items()
        if leak.grade != "identity"
    ]
    if named := len(analysis.leaks) - len(rows):
        rows.append([f"({named} in all)", "identity", "They name their project. The JSON report lists them."])
    remark = "The worst leak in each case, in what the agents were really given."
    return Table("Leaks", ["Case", "Grade", "Where"], rows, remark, fixed=3)


def _scored_leaderboard(analysis: Measured) -> Table:
    metrics = analysis.metrics[: min(_IN_LEADERBOARD, len(analysis.measures))]
    rows: list[list[Cell]] = [
        [
            wording.label(arm),
            *(figure(arm.metrics.get(metric.key), metric.digits) for metric in metrics),
            Figure(f"{arm.totals['failed']:.0f} of {arm.totals['verdicts']:.0f}"),
        ]
        for arm in wording.by_rank(analysis)
    ]
    remark = "An answer that failed is graded like any other, and stays in the denominator."
    table = Table("Leaderboard", ["Arm", *(metric.label for metric in metrics), "Failed"], rows, remark)
    return _with_cut_short(table, wording.by_rank(analysis))


def _with_cut_short(table: Table, arms: Sequence[ArmScore]) -> Table:
    """One more column, if a limit cut any answer short. The table has a row for each arm."""
    if not any("cut_short" in arm.totals for arm in arms):
        return table
    cells = (Figure(f"{arm.totals.get('cut_short', 0):.0f} of {arm.totals['verdicts']:.0f}") for arm in arms)
    rows = [[*row, cell] for row, cell in zip(table.rows, cells, strict=True)]
    return replace(table, header=[*table.header, "Cut short"], rows=rows)


def _scored_remark(analysis: Measured) -> str:
    notes = dict.fromkeys(each.note for each in analysis.measures if each.note)
    return " ".join(("The floor is the best that any null agent gets on that metric.", *notes))


def _breakdowns(analysis: Measured) -> Iterator[Table]:
    headline, names = analysis.metrics[0], [arm.name for arm in wording.contenders(analysis)]
    if analysis.categories:
        rows: list[list[Cell]] = []
        for category in analysis.categories:
            found = {arm.name: arm.metrics.get(headline.key) for arm in category.arms}
            figures = (figure(found[name], headline.digits) for name in names)
            rows.append([category.name, Figure(str(category.cases)), floor(category, headline), *figures])
        few = "Intervals over a few cases are rough."
        yield Table(f"{headline.label} by category", ["Category", "Cases", "Floor", *names], rows, few, 3)
    if analysis.repeats:
        most = max(len(each.values) for each in analysis.repeats)
        rows = [
            [
                each.arm,
                *(Figure(number(value, headline.digits)) for value in (each.deviation, *each.values)),
                *[Figure(wording.ABSENT)] * (most - len(each.values)),
            ]
            for each in analysis.repeats
        ]
        header = ["Arm", "SD", *(f"Repeat {n}" for n in range(most))]
        means = "Elsewhere, a case's figure is the mean of its repeats."
        yield Table(f"{headline.label} by repeat", header, rows, means)
