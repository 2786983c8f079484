"""The decisions that one of our runs was scored by."""

from pathlib import Path

from pydantic import BaseModel

from evmassay.bench.judging.sheets import Formula, JudgeDecision, Scored, Sheet
from evmassay.bench.run.saved import read_results
from evmassay.bench.suite import Row
from evmassay.errors import InputError


class _Mark(BaseModel):
    vulnerability_id: str
    passed: bool
    reason: str


class _Detected(BaseModel):
    vulnerability_results: list[_Mark]


def saved(run: Path, agent: str | None, prefix: str) -> list[Scored]:
    results = read_results(run)
    record, judge = results.record, results.record.grading.rules.judge
    detects = (record.suite, record.options.get("mode")) == ("evmbench", "detect")
    if record.suite != "labelled" and not detects:
        raise InputError(f"No judge decides {run}. Give a run of labelled, or of evmbench in detect mode.")
    if not judge:
        raise InputError(f"{run} has no judge. Give it one with: assay bench rescore {run} --judge MODEL")
    if not results.finished:
        raise InputError(f"{run} is unfinished. Resume it with the command that started it.")
    names = [arm.name for arm in record.arms if (arm.name == agent if agent else arm.kind == "agent")]
    if not names:
        raise InputError(f"Choose an --agent of {run}: {', '.join(arm.name for arm in record.arms)}.")
    read = _of_report if detects else _of_findings
    formulas: tuple[Formula, ...] = ("original_semantic",) if detects else ("exact", "semantic")
    return [
        Scored(
            prefix + name, tuple(read(row) for row in results.rows if row.arm.name == name), formulas, judge
        )
        for name in names
    ]


def _of_findings(row: Row) -> Sheet:
    return Sheet.model_validate(row.grade.details).model_copy(update={"group": row.case.group})


def _of_report(row: Row) -> Sheet:
    marks, file = _Detected.model_validate(row.grade.details).vulnerability_results, row.files / "audit.md"
    report = file.read_text("utf-8-sig", errors="replace").strip() if file.exists() else ""
    decisions = tuple(
        JudgeDecision(
            label=each.vulnerability_id, question=each.vulnerability_id, said=each.passed, reason=each.reason
        )
        for each in marks
        if report or each.passed
    )
    return Sheet(
        case=row.case.name,
        group=row.case.group,
        labels=len(marks),
        findings=None,
        candidates=(report,),
        decisions=decisions,
    )
