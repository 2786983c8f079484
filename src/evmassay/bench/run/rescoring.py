"""Grading a run's saved answers again."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from evmassay.base.async_pool import AsyncPool
from evmassay.bench.cases import Case, Group, Material, titled
from evmassay.bench.record import Grading, Record
from evmassay.bench.run.admitting import refused
from evmassay.bench.run.budget import RunBudget
from evmassay.bench.run.executor import CellExecutor
from evmassay.bench.run.folder import RunFolder
from evmassay.bench.run.matrix import shown
from evmassay.bench.run.progress import Progress
from evmassay.bench.run.runner import Runner
from evmassay.bench.run.staging import Sanitizer
from evmassay.bench.suite import AnySuite
from evmassay.errors import InputError, ToolError
from evmassay.findings import Severity

_Materials = Mapping[int | None, Material]


@dataclass(frozen=True)
class Relabelling:
    path: Path | None
    """None for the corpus that the run was made on, as it is now."""


def rescore(
    suite: AnySuite,
    folder: RunFolder,
    severity: Severity | None,
    labels: Relabelling | None,
    progress: Progress,
) -> None:
    """With the suite's options and judge. The old grades stand until all the new ones are in."""
    record, request = folder.read(), suite.request
    path = (labels and labels.path) or (Path(record.path) if record.path else None)
    # A verdict is graded by its label alone, so that needs no corpus.
    variants = [None, *record.variants] if labels or record.measures else []
    materials = {variant: suite.load(path, variant) for variant in variants}
    cases = _present(record, materials) if materials else {}
    record = _regraded(suite, record, severity, cases, materials, relabel=bool(labels))
    budget = RunBudget(replace(request, long_replies=suite.long_replies))
    budget.keep_in(folder.ledger)
    budget.check((), record.grading.rules.judge)
    folder.grades(record).path.unlink(missing_ok=True)
    with closing(suite), closing(AsyncPool(request.jobs, [path] if path else [])) as pool:
        if record.measures and (
            broken := refused(suite.admit, _unadmitted(record, materials), suite, pool, progress)
        ):
            raise InputError(f"The run can't be graded again, since this is now broken: {broken[0]}")
        executor = CellExecutor(
            suite, request, record, folder, pool, budget, Sanitizer(record.sanitize), cases, agents={}
        )
        faults = Runner(executor, progress).run(pool.size)
    if faults:
        raise ToolError(f"{faults[0]}\nNot every answer got a new grade, so the old ones stand.")
    folder.write(record)


def _present(record: Record, materials: _Materials) -> dict[str, Case]:
    """The run's cases as they are now, by id."""
    now = {
        (case.name, variant): case
        for variant, material in materials.items()
        for group in material.groups
        for case in group.cases
    }
    for case in record.cases:
        same = now.get((case.name, case.variant))
        if same is None or shown(same) != case.shown:
            raise InputError(
                f"{titled(case.name, case.variant)} is gone, or its files are not those that the agents saw. "
                "Only labels can change in a rescore: for new code, start a new run."
            )
    return {case.id: now[case.name, case.variant] for case in record.cases}


def _regraded(
    suite: AnySuite,
    record: Record,
    severity: Severity | None,
    now: Mapping[str, Case],
    materials: _Materials,
    *,
    relabel: bool,
) -> Record:
    old, cases, source = record.grading, record.cases, record.grading.labels
    if materials and (digest := materials[None].digest) != (source or record.corpus):
        if not relabel:
            raise InputError("The corpus has changed since the run. To grade by it as it is, add --relabel.")
        cases = tuple(
            case.model_copy(update={"label": now[case.id].label, "truth": now[case.id].truth})
            for case in cases
        )
        source = digest if record.measures or cases != record.cases else source
    rules = {
        "severity": severity or old.rules.severity,
        "judge": suite.judge if suite.request.judge else old.rules.judge,
    }
    return record.model_copy(
        update={
            "grading": Grading(round=old.round + 1, rules=old.rules.model_copy(update=rules), labels=source),
            "cases": cases,
            "options": suite.options.recorded("task", "grading"),
            "measures": tuple(suite.measures),
        }
    )


def _unadmitted(record: Record, materials: _Materials) -> list[Group]:
    """Admission may fetch what the grader needs."""
    used = record.copies()
    groups = (group for material in materials.values() if not material.admitted for group in material.groups)
    return [group for group in groups if (group.name, group.variant) in used]
