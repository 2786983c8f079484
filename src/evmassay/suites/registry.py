"""The suites as Inspect tasks. Inspect imports this whenever it starts, so it loads no suite until asked."""

from pathlib import Path

from inspect_ai import Task, task

from evmassay.auditors.settings import DEFAULT_AUDITOR, usable_cores
from evmassay.bench.request import DEFAULT_CALLS, DEFAULT_TIMEOUT, Effort, Request
from evmassay.suites import open_suite


@task
def pairs(
    agent: str = DEFAULT_AUDITOR,
    path: str | None = None,
    only: str | list[str] | None = None,
    limit: int | None = None,
    variant: int | None = None,
    seed: int = 0,
    calls: int = DEFAULT_CALLS,
    budget: float | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    jobs: int | None = None,
) -> Task:
    """Vulnerable contracts, their fixes and safe decoys. Each argument is the option of `assay bench run`."""
    from evmassay.bench.direct import direct_task

    request = Request(
        path=None if path is None else Path(str(path)),
        agents=(agent,),
        only=tuple(map(str, only if isinstance(only, list) else [] if only is None else [only])),
        limit=limit,
        variants=(variant,),
        seed=seed,
        effort=Effort(budget, calls, timeout),
        jobs=usable_cores() if jobs is None else jobs,
    )
    return direct_task(open_suite("pairs"), request)
