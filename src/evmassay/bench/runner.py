"""Starting, resuming and rescoring a run."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from evmassay.bench.admitting import refused
from evmassay.bench.answers import Answer
from evmassay.bench.attempt import attempt
from evmassay.bench.cases import Group, titled
from evmassay.bench.crew import Crew
from evmassay.bench.folder import RunFolder
from evmassay.bench.matrix import Matrix, shown
from evmassay.bench.record import CaseRecord, Cell, Grading, Record, conflicts
from evmassay.bench.sitting import Fault, Sitting, Solve
from evmassay.bench.standing import Progress
from evmassay.bench.suite import Suite
from evmassay.errors import InputError, ToolError
from evmassay.findings import Severity
from evmassay.report.model import counted


@dataclass(frozen=True)
class Relabelling:
    path: Path | None
    """None for the corpus that the run was made on, as it is now."""


def run(matrix: Matrix, folder: RunFolder, progress: Progress) -> list[str]:
    """Do what is left of the matrix, and give our own faults. The caller holds the folder's lock."""
    earlier = continued(matrix, folder)
    with closing(crew_for(matrix)) as crew:
        matrix = admitted(matrix, to_admit(matrix, earlier), crew, progress)
        return sit(matrix, folder, earlier, crew, progress)


def admitted(matrix: Matrix, groups: Sequence[Group], crew: Crew, progress: Progress) -> Matrix:
    """The matrix less those of `groups` that are refused. Raises InputError if that leaves none."""
    matrix = matrix.without(refused(matrix.suite, groups, crew, progress))
    if not matrix.groups:
        reasons = "".join(f"\n{broken}" for broken in matrix.broken)
        raise InputError(f"No {matrix.suite.unit} is left to run, since every one is broken.{reasons}")
    return matrix


def sit(
    matrix: Matrix, folder: RunFolder, earlier: Record | None, crew: Crew, progress: Progress
) -> list[str]:
    """Run a matrix whose groups are all admitted."""
    record = _carried_over(earlier, matrix.record()) if earlier else matrix.record()
    folder.write(record)
    if earlier and matrix.request.retry_unchecked:
        folder.set_unchecked_aside(record)
    sitting = Sitting(matrix.suite, folder, record, solver_of(matrix, crew), progress)
    if earlier:
        total = sum(1 for _ in record.cells())
        progress(f"Resuming: {total - len(sitting.pending)} of {counted(total, 'answer')} are saved already")
    return _told(sitting.hold(crew.size), record)


def continued(matrix: Matrix, folder: RunFolder) -> Record | None:
    """The run in the folder, if there is one. Raises InputError if the matrix can't go on from it."""
    if not folder.exists:
        return None
    earlier = folder.read()
    if reasons := list(conflicts(earlier, matrix.record())):
        raise InputError(
            f"{folder.path} holds a different run: {'; '.join(reasons)}.\n"
            "Give another --out. A run can only be resumed, or given more agents, cases, variants or repeats."
        )
    return earlier


def to_admit(matrix: Matrix, earlier: Record | None) -> list[Group]:
    known = earlier.copies() if earlier else set()
    return [group for group in matrix.unadmitted if (group.name, group.variant) not in known]


def crew_for(matrix: Matrix) -> Crew:
    request = matrix.request
    return Crew(request.jobs, [request.path.resolve()] if request.path else [])


def solver_of(matrix: Matrix, crew: Crew) -> Solve:
    agents, cases, request = {agent.name: agent for agent in matrix.agents}, matrix.cases, matrix.request

    async def solve(cell: Cell, proofs: Path | None) -> Answer:
        # Every case has the same seed, which therefore tells an agent nothing.
        seed = request.seed + cell.repeat
        agent, case = agents[cell.arm], cases[cell.case]
        return await attempt(matrix.suite, agent, case, crew, seed=seed, effort=request.effort, proofs=proofs)

    return solve


def rescore(
    suite: Suite, folder: RunFolder, severity: Severity | None, labels: Relabelling | None, progress: Progress
) -> None:
    """Grade every saved answer again. The old grades stand until all the new ones are in."""
    record = folder.read()
    old = record.grading
    cases, source = _relabelled(suite, record, labels) if labels else (record.cases, old.labels)
    rules = old.rules.model_copy(update={"severity": severity or old.rules.severity})
    grading = Grading(round=old.round + 1, rules=rules, labels=source)
    record = record.model_copy(update={"grading": grading, "cases": cases})
    folder.grades(record).path.unlink(missing_ok=True)
    if faults := _told(Sitting(suite, folder, record, None, progress).hold(1), record):
        raise ToolError(
            f"{faults[0]}\n{counted(len(faults), 'answer')} got no new grade, so the old ones stand."
        )
    folder.write(record)


def _relabelled(
    suite: Suite, record: Record, labels: Relabelling
) -> tuple[tuple[CaseRecord, ...], str | None]:
    path = labels.path or (Path(record.path) if record.path else None)
    materials = {variant: suite.load(path, variant) for variant in [None, *record.variants]}
    now = {
        (case.name, variant): case
        for variant, material in materials.items()
        for group in material.groups
        for case in group.cases
    }
    cases = []
    for case in record.cases:
        same = now.get((case.name, case.variant))
        if same is None or shown(same) != case.shown:
            raise InputError(
                f"{titled(case.name, case.variant)} is gone, or its files are not those that the agents saw. "
                "Only labels can change in a rescore: for new code, start a new run."
            )
        cases.append(case.model_copy(update={"label": same.label}))
    return tuple(cases), record.grading.labels if tuple(cases) == record.cases else materials[None].digest


def _carried_over(earlier: Record, record: Record) -> Record:
    """With the grading that the saved grades were given by."""
    before = {case.id: case for case in earlier.cases}
    cases = tuple(before.get(case.id, case) for case in record.cases)
    return record.model_copy(update={"grading": earlier.grading, "cases": cases})


def _told(faults: Sequence[Fault], record: Record) -> list[str]:
    names = {case.id: titled(case.name, case.variant) for case in record.cases}
    return [f"{fault.cell.arm} on {names[fault.cell.case]}: {fault.reason}" for fault in faults]
