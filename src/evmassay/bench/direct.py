"""A suite as a task for plain `inspect eval`, where Inspect's log is the only record."""

import atexit
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace

from inspect_ai import Task

from evmassay.bench.folder import RunFolder
from evmassay.bench.matrix import Matrix, matrix_of
from evmassay.bench.runner import admitted, crew_for, examiner_of
from evmassay.bench.suite import AnySuite
from evmassay.bench.tasks import NO_MODEL, arm_task
from evmassay.toolchain.cache import scratch

_EVALUATIONS = "the evaluation's"


def direct_task(suite: AnySuite, agent: str) -> Task:
    """An agent with no model of its own uses the evaluation's."""
    request = replace(suite.request, agents=(agent,), models=(_EVALUATIONS,))
    matrix = matrix_of(suite, request)
    # Inspect may make tasks inside its event loop, where no other can be run.
    with ThreadPoolExecutor(1) as thread:
        matrix = thread.submit(_admitted, matrix).result()
    record, crew = matrix.record(), crew_for(matrix)
    at_exit = ExitStack()
    atexit.register(at_exit.close)
    at_exit.callback(crew.close)
    arm = record.arms[0]
    cells = [cell for cell in record.cells() if cell.arm == arm.name]
    examiner = examiner_of(matrix, record, RunFolder(at_exit.enter_context(scratch("run-"))), crew)
    return arm_task(
        record,
        arm,
        cells,
        examiner,
        model=None if arm.model == _EVALUATIONS else arm.model or NO_MODEL,
        at_once=request.jobs,
    )


def _admitted(matrix: Matrix) -> Matrix:
    with closing(crew_for(matrix)) as crew:
        return admitted(matrix, matrix.unadmitted, crew, lambda update: None)
