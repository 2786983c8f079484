"""A judge measured on the decisions that were scored, and the scores corrected for its errors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from evmassay.bench.judging.agreement import Agreement, Repeated, compared
from evmassay.bench.judging.gold import GoldLabels, decisions_of
from evmassay.bench.judging.scores import JudgedScore, as_judged, corrected
from evmassay.bench.judging.sheets import Scored
from evmassay.bench.statistics.options import Options
from evmassay.errors import InputError

Sample = Literal["in-sample", "partly in-sample", "held out"]


@dataclass(frozen=True)
class Assessed:
    name: str
    cases: int
    decisions: int
    labelled: int
    sample: Sample | None
    """Whether the judge was measured on these decisions, or on others."""
    scores: dict[str, JudgedScore]
    borderline_flipped: dict[str, JudgedScore] = field(default_factory=dict)
    """The corrected scores, had every borderline gold label gone the other way."""


@dataclass(frozen=True)
class Disagreement:
    case: str
    label: str
    judge: bool
    reason: str
    note: str


@dataclass(frozen=True)
class Calibration:
    judge: str | None
    confidence: float
    scored: Agreement | None
    """Of the decisions behind the scores."""
    repeated: tuple[Repeated, ...]
    sets: tuple[Assessed, ...]
    disagreements: tuple[Disagreement, ...]
    notes: tuple[str, ...]


def judge_of(sets: Sequence[Scored]) -> str | None:
    judges = sorted({each.judge for each in sets if each.judge})
    if len(judges) > 1:
        raise InputError(f"These were scored by different judges: {', '.join(judges)}. Give one at a time.")
    return next(iter(judges), None)


def calibrate(
    sets: Sequence[Scored], gold: GoldLabels, repeated: Sequence[Repeated], options: Options
) -> Calibration:
    checked = [(*found, gold.labels[key]) for key, found in decisions_of(sets).items() if key in gold.labels]
    agreement = compared(((decision.said, bool(label.gold)) for _, decision, label in checked), options)
    assessed = tuple(_assessed(each, gold, agreement, options) for each in (*sets, *_pooled(sets)))
    return Calibration(
        judge_of(sets),
        options.confidence,
        agreement,
        tuple(repeated),
        assessed,
        tuple(
            Disagreement(sheet.case, decision.label, decision.said, decision.reason, label.note)
            for sheet, decision, label in checked
            if decision.said != label.gold
        ),
        (*(note for each in sets for note in each.notes), *_notes(assessed, gold, agreement, repeated)),
    )


def _pooled(sets: Sequence[Scored]) -> Iterator[Scored]:
    """Imported files that share no contract are parts of one benchmark."""
    sheets = tuple(sheet for each in sets for sheet in each.sheets)
    if len(sets) > 1 and all(each.file for each in sets) and len({s.case for s in sheets}) == len(sheets):
        yield replace(sets[0], name="pooled", sheets=sheets)


def _assessed(scored: Scored, gold: GoldLabels, agreement: Agreement | None, options: Options) -> Assessed:
    sheets, keys = scored.sheets, decisions_of([scored]).keys()
    own = [gold.labels[key] for key in keys if key in gold.labels]
    scores: dict[str, JudgedScore] = {name: as_judged(sheets, name, options) for name in scored.formulas}
    found = Assessed(scored.name, len({sheet.case for sheet in sheets}), len(keys), len(own), None, scores)
    if not (agreement and keys):
        return found
    names = {name: name.replace("semantic", "corrected") for name in scored.formulas if "semantic" in name}
    flipped = gold.labels | {
        key: label.model_copy(update={"gold": not label.gold, "matches": ()})
        for key, label in gold.labels.items()
        if label.borderline
    }
    plain, other = (
        {
            name: corrected(sheets, labels, agreement, options, strict=formula == "semantic")
            for formula, name in names.items()
            if labels
        }
        for labels in (gold.labels, flipped if any(label.borderline for label in own) else {})
    )
    sample: Sample = "in-sample" if len(own) == len(keys) else "partly in-sample" if own else "held out"
    return replace(found, sample=sample, scores=scores | plain, borderline_flipped=other)


def _notes(
    sets: Sequence[Assessed], gold: GoldLabels, scored: Agreement | None, repeated: Sequence[Repeated]
) -> Iterator[str]:
    if gold.strays:
        yield f"Gold labels of no decision that was scored, and so not used: {'; '.join(gold.strays)}."
    if not scored and any(each.decisions for each in sets):
        yield "With no gold labels the judge's errors are unknown. Start a file of them with --template FILE."
    for each in repeated:
        if scored and each.majority and each.majority.counts != scored.counts:
            yield (
                f"The judge of {each.source or '--repeats'} did not decide as the scored one did. "
                "Only the scored decisions say how far the scores can be trusted."
            )
    if any(each.sample in ("held out", "partly in-sample") for each in sets):
        yield "Where a decision has no gold label, the judge is taken to err as often as where it has one."
