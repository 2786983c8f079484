"""Contracts with typed labels, as the runner sees them."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from evmassay.base.async_pool import Worker
from evmassay.base.tables import Table
from evmassay.bench.agents import NULLS, Agent, Assignment
from evmassay.bench.answers import Grade
from evmassay.bench.auditors import auditing_agents, compile_case
from evmassay.bench.cases import Case, Material
from evmassay.bench.measures import Measure, pooled, ratio
from evmassay.bench.suite import Check, Results, Row, Submission, Suite
from evmassay.bench.suite_options import SuiteOptions
from evmassay.datasets.leaks import grade_leaks
from evmassay.datasets.sanitize.result import Level
from evmassay.errors import InputError
from evmassay.suites.labelled.agents import GOLD, MODEL
from evmassay.suites.labelled.contracts import Truth
from evmassay.suites.labelled.grading import graded
from evmassay.suites.labelled.sets import load_set

_VAGUE = "always-vulnerable"
_NO_JUDGE = (
    "No judge read the findings. Placed counts one in the labelled function, whatever it says; where a label "
    "has no function, one whose text holds the label's words. "
    "`assay bench rescore --judge MODEL` adds a judge."
)


class Labelled(Suite[SuiteOptions]):
    name = "labelled"
    summary = "name the labelled bugs of real contracts, and raise no alarm on clean or fixed ones"
    unit = "contract"

    @property
    def agents(self) -> Sequence[Agent]:
        return (*auditing_agents(), MODEL, GOLD, *NULLS)

    @property
    def default_agents(self) -> Sequence[str]:
        return (MODEL.name,) if self.request.models else ()

    @property
    def measures(self) -> Sequence[Measure]:
        if self.judge:
            first = pooled("semantic_", "Semantic ", gold=1)
        else:
            first = pooled("placed_", "Placed ", gold=1, note=_NO_JUDGE)
        specificity = ratio("specificity", "Specificity", "cleared", "clean", gold=1)
        return (*first, *pooled("exact_", "Exact ", gold=1), specificity)

    @property
    def default_judge(self) -> str | None:
        return self.request.first_model

    @property
    def sanitize(self) -> Level:
        return "stripped"

    def load(self, path: Path | None, variant: int | None) -> Material:
        if variant is not None:
            raise InputError(
                "Labelled contracts have no variants. To hide their names, give --sanitize anon."
            )
        return load_set(path)

    @asynccontextmanager
    async def setting(self, case: Case, agent: Agent, assignment: Assignment) -> AsyncIterator[Assignment]:
        if agent.kind == "agent" and agent.solve is not MODEL.solve:
            with suppress(InputError):  # The auditor will say so, as its reason for not checking.
                await assignment.worker.call(compile_case, assignment.folder)
        yield assignment

    async def grade(self, submission: Submission) -> Grade:
        case, labels = submission.case, Truth.model_validate(submission.case.truth).labels
        return await graded(case.name, labels, submission.answer, submission.rules, submission.judge)

    async def checks(self, material: Material, results: Results, worker: Worker) -> Sequence[Check]:
        names, missing = {case.name for case in results.record.cases}, []
        for case in (case for group in material.groups for case in group.cases if case.name in names):
            if labels := Truth.model_validate(case.truth).labels:
                absent = grade_leaks(case.files, labels=labels, name=case.name).missing_functions
                missing += [f"{function} in {case.name}" for function in absent]
        lucky = [row for row in results.rows if row.arm.kind == "null" and _found(row)]
        checks = [
            Check("labelled functions are in the source", not missing, "; ".join(missing), warning=True),
            Check("no label is found by a constant answer", not lucky, _listed(lucky), warning=True),
        ]
        if self.judge:
            vague = [r for r in lucky if r.arm.name == _VAGUE and _found(r) > r.grade.values["exact_tp"]]
            checks.append(Check("the judge credits no finding that says nothing", not vague, _listed(vague)))
        return checks

    def tables(self, results: Results) -> Sequence[Table]:
        remark = (
            "A pair is told apart if a label is found before the fix, and nothing false is said after it."
        )
        header = ("Agent", "Pairs", "Found before", "Quiet after", "Told apart")
        return [Table("Before and after a fix", header, list(_pairs(results)), remark)]


def _found(row: Row) -> float:
    values = row.grade.values
    return values.get("semantic_tp", values.get("placed_tp", values["exact_tp"]))


def _is_quiet(row: Row) -> bool:
    return not (row.answer.unchecked or row.grade.values.get("semantic_fp", row.grade.values["exact_fp"]))


def _listed(rows: Sequence[Row]) -> str:
    return "; ".join(f"{row.arm.name} on {row.case.name}" for row in rows)


def _pairs(results: Results) -> Iterator[tuple[str, ...]]:
    for arm in results.record.arms:
        rows = {(row.case.name, row.repeat): row for row in results.rows if row.arm == arm}
        pairs = [
            (bool(_found(before)), _is_quiet(after))
            for after in rows.values()
            if (before := rows.get((Truth.model_validate(after.case.truth).fixes or "", after.repeat)))
        ]
        if pairs:
            counts = (len(pairs), *map(sum, zip(*pairs, strict=True)), sum(map(all, pairs)))
            yield arm.name, *map(str, counts)


SUITE = Labelled
