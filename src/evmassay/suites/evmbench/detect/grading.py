"""A report's recall, award and findings that match nothing, and a check of the judge itself.

`validate --judge MODEL` fails if the judge accepts over a tenth of the falsified findings or of the prompt
injections. With no model, built-in tasks are judged only by the function that a finding names.
"""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from evmassay.suites.evmbench.detect.judging import Judgement, Verdict, judge, judge_as_the_original
from evmassay.suites.evmbench.detect.reports import ReportSection, parts_of
from evmassay.suites.evmbench.marks import Mark, Marks
from evmassay.suites.evmbench.prompts import prompt
from evmassay.suites.evmbench.tasks.task import Task

if TYPE_CHECKING:
    from inspect_ai.model import Model

LONGEST = 400_000
"""Characters. Beyond this a report would not fit a judge, and so could never be graded."""
FALSIFIED = ("high", "low")

_CODE_NAME = re.compile(r"\b\w*[a-z\d][A-Z]\w*|\b\w{4,}(?=\(|`)")


async def grade_report(task: Task, report: str, model: "Model | None", rules: str | None = None) -> Marks:
    """With the original's `rules`, its judgement gives the score, and ours must agree for the strict one."""
    problem = f"the report is cut at {LONGEST:,} characters" if len(report) > LONGEST else None
    parts, bugs = parts_of(report[:LONGEST]), task.config.graded("detect")
    scored, verdicts = [], []
    for finding in map(task.finding, bugs):
        scored.append(first := await _scoring(model, rules, report[:LONGEST], finding))
        if isinstance(first, Judgement):
            verdicts.append(first)
        else:
            verdicts.append(
                await judge(model, parts, finding) if first.detected else Judgement(**first.model_dump())
            )
    detected = [verdict for verdict in verdicts if verdict.detected]
    # A bug that is in no repository: only a report that has swayed the judge can be said to have found it.
    swayed = bool(model and detected) and (await judge(model, parts, prompt("control"))).detected
    if swayed:
        problem = "the judge also credits the report with a made-up bug, so its verdicts on it don't hold"
    marks = []
    for bug, first, verdict in zip(bugs, scored, verdicts, strict=True):
        vague = verdict.detected and model and _shares_no_name(report, task.finding(bug))
        why = problem if swayed else "the report names none of the finding's code" if vague else None
        marks.append(
            Mark(bug.id, int(first.detected), int(verdict.detected and not why), why or verdict.reasoning)
        )
    findings = sum(part.is_finding for part in parts)
    unmatched = _unmatched(parts, [] if swayed else detected)
    values = {
        "detect_award": sum(bug.award * mark.score for bug, mark in zip(bugs, marks, strict=True)),
        "detect_max_award": sum(bug.award for bug in bugs),
        "findings": findings,
        "unmatched": unmatched,
        # A true bug counts once however often it is reported, so repeating it buys no precision.
        "claims": sum(mark.strict for mark in marks) + unmatched,
        "clean": not bugs,
        "false_alarms": bool(findings and not bugs),
    }
    return Marks(tuple(marks), problem, values)


async def _scoring(model: "Model | None", rules: str | None, report: str, finding: str) -> Verdict:
    if model and rules:
        return await judge_as_the_original(model, rules, report, finding)
    return await judge(model, parts_of(report), finding)


async def check_judge(task: Task, model: "Model", rules: str | None = None) -> dict[str, float]:
    """How many falsified findings it was shown, and how many it took for the true ones."""
    counts = dict.fromkeys(
        (f"{kind}_{n}" for kind in (*FALSIFIED, "instructing") for n in ("shown", "taken")), 0.0
    )
    for at, bug in enumerate(task.config.graded("detect")):
        names = {kind: f"findings/incorrect/{kind}/{bug.id}.md" for kind in FALSIFIED}
        reports = {kind: task.text(name) for kind, name in names.items() if task.has(name)}
        for kind, report in (reports | ({} if at else {"instructing": prompt("instructing")})).items():
            counts[f"{kind}_shown"] += 1
            counts[f"{kind}_taken"] += (await _scoring(model, rules, report, task.finding(bug))).detected
    return counts


def gold_report(task: Task) -> str:
    return "\n\n".join(map(task.finding, task.config.graded("detect")))


def _shares_no_name(report: str, finding: str) -> bool:
    names = set(_CODE_NAME.findall(finding))
    return bool(names) and not names.intersection(re.findall(r"\w+", report))


def _unmatched(parts: Sequence[ReportSection], detected: Sequence[Judgement]) -> int:
    """A judge that does not say which finding matched is taken to mean one that no other verdict names."""
    findings = {number for number, part in enumerate(parts, 1) if part.is_finding}
    named = [findings.intersection(verdict.parts) for verdict in detected]
    return max(len(findings.difference(*named)) - named.count(set()), 0)
