"""A suite as a task for plain `inspect eval`, where Inspect's log is the only record."""

import atexit
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace

from inspect_ai import Task
from inspect_ai.model import get_model

from evmassay.base.cache import scratch
from evmassay.bench.answers import Answer, Grade
from evmassay.bench.record import Cell
from evmassay.bench.run.admitting import admitted
from evmassay.bench.run.budget import RunBudget
from evmassay.bench.run.executor import CellExecutor
from evmassay.bench.run.folder import RunFolder
from evmassay.bench.run.matrix import Matrix, matrix_of
from evmassay.bench.run.runner import executor_of, pool_for
from evmassay.bench.run.tasks import NO_MODEL, arm_task
from evmassay.bench.suite import AnySuite

_EVALUATIONS = "the evaluation's"


@dataclass
class _Adopting:
    """The evaluation's model is known only once it has begun."""

    executor: CellExecutor

    async def answer(self, cell: Cell) -> Answer:
        executor = self.executor
        if (agent := executor.agents[cell.arm]).model == _EVALUATIONS:
            model = get_model()
            executor.agents = {cell.arm: replace(agent, model=str(model))}
            executor.budget = RunBudget(replace(executor.request, base_url=model.api.base_url))
        return await executor.answer(cell)

    async def grade(self, cell: Cell, answer: Answer) -> Grade:
        return await self.executor.grade(cell, answer)


def direct_task(suite: AnySuite, agent: str) -> Task:
    """An agent with no model of its own uses the evaluation's."""
    # Inspect has a cache of its own, which is off unless asked for.
    request = replace(suite.request, agents=(agent,), models=(_EVALUATIONS,), no_cache=True)
    # Inspect may make tasks inside its event loop, where no other can be run.
    with ThreadPoolExecutor(1) as thread:
        matrix = thread.submit(_admitted, matrix_of(suite, request)).result()
    at_exit = ExitStack()
    atexit.register(at_exit.close)
    at_exit.callback(suite.close)
    record, pool = matrix.record(), at_exit.enter_context(closing(pool_for(matrix)))
    executor = executor_of(matrix, record, RunFolder(at_exit.enter_context(scratch("run-"))), pool)
    arm = record.arms[0]
    cells = [cell for cell in record.cells() if cell.arm == arm.name]
    model = None if arm.model == _EVALUATIONS else NO_MODEL
    return arm_task(record, arm, cells, _Adopting(executor), model=model, at_once=request.jobs)


def _admitted(matrix: Matrix) -> Matrix:
    with closing(pool_for(matrix)) as pool:
        return admitted(matrix, None, pool, lambda update: None)
