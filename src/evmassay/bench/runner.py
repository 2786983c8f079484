"""Starting and resuming a run."""

from collections.abc import Sequence
from contextlib import closing

from evmassay.bench.admitting import refused
from evmassay.bench.cases import Group, titled
from evmassay.bench.crew import Crew
from evmassay.bench.examining import Examiner
from evmassay.bench.folder import RunFolder
from evmassay.bench.matrix import Matrix
from evmassay.bench.record import Record, conflicts
from evmassay.bench.sitting import Fault, Sitting
from evmassay.bench.standing import Progress
from evmassay.errors import InputError
from evmassay.report.model import counted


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
    sitting = Sitting(examiner_of(matrix, record, folder, crew), progress)
    if earlier:
        total = sum(1 for _ in record.cells())
        progress(f"Resuming: {total - len(sitting.pending)} of {counted(total, 'answer')} are saved already")
    try:
        return told(sitting.hold(crew.size), record)
    finally:
        sitting.write()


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


def examiner_of(matrix: Matrix, record: Record, folder: RunFolder, crew: Crew) -> Examiner:
    agents = {agent.name: agent for agent in matrix.agents}
    return Examiner(matrix.suite, matrix.request, record, folder, crew, matrix.cases, agents)


def _carried_over(earlier: Record, record: Record) -> Record:
    """With the grading that the saved grades were given by."""
    before = {case.id: case for case in earlier.cases}
    cases = tuple(before.get(case.id, case) for case in record.cases)
    return record.model_copy(update={"grading": earlier.grading, "started": earlier.started, "cases": cases})


def told(faults: Sequence[Fault], record: Record) -> list[str]:
    names = {case.id: titled(case.name, case.variant) for case in record.cases}
    return [f"{fault.cell.arm} on {names[fault.cell.case]}: {fault.reason}" for fault in faults]
