"""A calibration, for the terminal."""

from collections.abc import Iterator, Mapping

from evmassay.base import tables
from evmassay.base.escape import terminal
from evmassay.base.words import counted
from evmassay.bench.judging.agreement import Agreement, Repeated, Statistic
from evmassay.bench.judging.calibration import Assessed, Calibration
from evmassay.bench.judging.scores import JudgedScore

_FORMULAS = {
    "exact": "exact string",
    "semantic": "semantic, one to one",
    "corrected": "corrected, one to one",
    "original_string": "original's string",
    "original_semantic": "original's semantic",
    "original_corrected": "original's corrected",
}


def render(found: Calibration) -> str:
    parts = [list(_set(each)) for each in found.sets]
    if found.scored:
        title = f"The judge {found.judge}, on the scored decisions that have gold labels"
        parts.append([title, *_agreement(found.scored)])
    parts += [list(_repeated(each)) for each in found.repeated]
    wrong = [f"  {'yes' if d.judge else 'no ':3} to {d.label} in {d.case}" for d in found.disagreements]
    if wrong:
        parts.append(["Against gold, the judge said", *wrong])
    method = f"Intervals are {found.confidence:.0%}: by bootstrap for scores, and Wilson's for the judge."
    parts.append([*found.notes, method])
    return "\n".join("".join(f"{terminal(line.rstrip())}\n" for line in part) for part in parts)


def _set(found: Assessed) -> Iterator[str]:
    gold = f", {found.labelled} with gold labels: {found.sample}" if found.sample else ""
    yield f"{found.name}: {counted(found.cases, 'case')}, {counted(found.decisions, 'decision')}{gold}"
    header = ("", "", "TP/FP/FN", "F1", "Precision", "Recall")
    flipped = _rows(found.borderline_flipped, ", borderlines flipped")
    yield from tables.aligned([header, *_rows(found.scores, ""), *flipped])


def _rows(scores: Mapping[str, JudgedScore], suffix: str) -> Iterator[tuple[tables.Cell, ...]]:
    for name, score in scores.items():
        counts = "/".join("-" if n is None else f"{round(n, 1):g}" for n in (score.tp, score.fp, score.fn))
        figures = (_figure(each, ".1%") for each in (score.f1, score.precision, score.recall))
        yield "", _FORMULAS[name] + suffix, *map(tables.Figure, (counts, *figures))


def _agreement(found: Agreement) -> Iterator[str]:
    kappa = _figure(Statistic(found.kappa))
    yield f"  TP/FP/FN/TN {'/'.join(map(str, found.counts))}, κ {kappa}"
    yield f"  precision {_figure(found.precision)}, recall {_figure(found.recall)}"
    yield f"  specificity {_figure(found.specificity)}, accuracy {_figure(found.accuracy)}"


def _repeated(found: Repeated) -> Iterator[str]:
    source = f", as {found.source} reports" if found.source else ""
    yield f"The majority of {found.repeats} other runs of {found.judge}{source}"
    same = f", as scored {_figure(found.as_scored)}" if found.as_scored else ""
    yield f"  {counted(found.decisions, 'decision')}: unanimous {_figure(found.unanimous)}{same}"
    yield from _agreement(found.majority) if found.majority else ()


def _figure(figure: Statistic, form: str = ".3f") -> str:
    if figure.value is None:
        return "n/a"
    interval = "" if figure.low is None else f" [{figure.low:{form}}, {figure.high:{form}}]"
    return f"{figure.value:{form}}{interval}"
