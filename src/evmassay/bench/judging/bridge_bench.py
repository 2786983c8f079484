"""BRIDGE-bench's saved results, its judge's decisions on them, and its report on that judge."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, NonNegativeInt, PositiveInt

from evmassay.bench.judging.agreement import Repeated, agreement_of, wilson
from evmassay.bench.judging.sheets import Formula, JudgeDecision, Scored, Sheet
from evmassay.bench.statistics.options import Options
from evmassay.errors import InputError

_NUMBER = re.compile(r"^\d+\.\s*")


class _Metrics(BaseModel):
    tp: NonNegativeInt
    missed: list[str]
    false_positives: list[str]


class _Contract(BaseModel):
    metrics: _Metrics


class _Section(BaseModel):
    method: str = ""
    per_contract: dict[str, _Contract]


class _Promotion(BaseModel):
    gt: str
    matched_finding: str | None = None
    why: str = ""


class _Judged(BaseModel):
    tp: NonNegativeInt
    fp: NonNegativeInt
    promoted: list[_Promotion]
    still_missed: list[str]

    def is_of(self, metrics: _Metrics) -> bool:
        asked = Counter([*(each.gt for each in self.promoted), *self.still_missed])
        return asked == Counter(metrics.missed) and self.tp == metrics.tp + len(self.promoted)


class Rescored(BaseModel):
    judge_model: str
    per_contract: dict[str, _Judged]


class _Counts(BaseModel):
    tp: NonNegativeInt
    fp: NonNegativeInt
    fn: NonNegativeInt
    tn: NonNegativeInt


class JudgeReport(BaseModel):
    judge_model: str
    K: PositiveInt
    majority: _Counts
    stability_unanimous: NonNegativeInt

    def repeated(self, file: Path, options: Options) -> Repeated:
        majority = agreement_of(**self.majority.model_dump(), options=options)
        if self.stability_unanimous > (total := sum(majority.counts)):
            raise InputError(f"{file} has more unanimous decisions than its {total} in all. Correct it.")
        unanimous = wilson(self.stability_unanimous, total, options)
        return Repeated(self.judge_model, self.K, total, unanimous, None, majority, file.name)


def sections_of(document: Mapping[str, Any]) -> dict[str, Any]:
    return {key: part for key, part in document.items() if isinstance(part, dict) and "per_contract" in part}


def imported(file: Path, document: Mapping[str, Any], rescored: Rescored | None) -> list[Scored]:
    """The method whose findings the judge saw or, with no judge, every method."""
    methods: dict[str, dict[str, _Metrics]] = {}
    for key, part in sections_of(document).items():
        section = _Section.model_validate(part)
        contracts = methods.setdefault(section.method or key, {})
        contracts |= {name: each.metrics for name, each in section.per_contract.items()}
    if rescored is None:
        return [
            Scored(f"{file.stem}: {name}", tuple(map(_sheet, each, each.values())), ("original_string",))
            for name, each in methods.items()
        ]
    judged = rescored.per_contract
    for results in sorted(methods.values(), key=lambda results: _misfits(results, judged)):
        if all(name in results and each.is_of(results[name]) for name, each in judged.items()):
            sheets = tuple(_sheet(name, results[name], each) for name, each in judged.items())
            notes = tuple(_notes(file, results, judged))
            formulas: tuple[Formula, ...] = ("original_string", "original_semantic", "semantic")
            return [Scored(file.stem, sheets, formulas, rescored.judge_model, file.name, notes)]
    raise InputError(f"The rescored file of {file} is of other results: their missed labels differ.")


def _sheet(name: str, metrics: _Metrics, judged: _Judged | None = None) -> Sheet:
    findings, promoted = (
        metrics.false_positives,
        {each.gt: each for each in judged.promoted} if judged else {},
    )

    def decision(label: str) -> JudgeDecision:
        if label not in promoted:
            return JudgeDecision(label=label, question=label, said=False)
        quoted = promoted[label].matched_finding or ""
        # The judge sometimes quotes a finding with its number in the list.
        at = [findings.index(each) + 1 for each in (quoted, _NUMBER.sub("", quoted)) if each in findings]
        return JudgeDecision(
            label=label, question=label, said=True, matches=tuple(at[:1]), reason=promoted[label].why
        )

    return Sheet(
        case=name,
        labels=metrics.tp + len(metrics.missed),
        findings=metrics.tp + len(findings),
        exact=metrics.tp,
        candidates=tuple(findings),
        decisions=tuple(map(decision, metrics.missed)) if judged and findings else (),
    )


def _misfits(results: Mapping[str, _Metrics], judged: Mapping[str, _Judged]) -> list[str]:
    """The contracts whose false positives, counted again, are not those that the file states."""
    sheets = (_sheet(name, results[name], each) for name, each in judged.items() if name in results)
    return [
        sheet.case
        for sheet in sheets
        if judged[sheet.case].fp
        != len(sheet.candidates) - len({n for d in sheet.decisions for n in d.matches})
    ]


def _notes(file: Path, results: Mapping[str, _Metrics], judged: Mapping[str, _Judged]) -> Iterator[str]:
    if others := [name for name in results if name not in judged]:
        yield f"{file.name}: left out, as by its rescored file: {', '.join(others)}."
    if misfits := _misfits(results, judged):
        yield f"{file.name}: its rescored file counts other false positives for {', '.join(misfits)}."
