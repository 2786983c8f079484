"""Admission of many groups at once."""

import asyncio
from collections.abc import Sequence

from evmassay.bench.cases import Broken, Group
from evmassay.bench.crew import Crew, Overran, WorkerFailed, within
from evmassay.bench.standing import Progress, Standing
from evmassay.bench.suite import AnySuite
from evmassay.errors import InputError

_LONGEST_SECONDS = 600


def refused(suite: AnySuite, groups: Sequence[Group], crew: Crew, progress: Progress) -> list[Broken]:
    """Those that are not admitted. A ToolError is raised, since a missing tool is no fault of a group."""
    return asyncio.run(_refused(suite, groups, crew, progress)) if groups else []


async def _refused(suite: AnySuite, groups: Sequence[Group], crew: Crew, progress: Progress) -> list[Broken]:
    done = 0

    def show() -> None:
        progress(Standing("Admitting", ((f"{suite.unit}s", done, len(groups)),)))

    async def check(group: Group) -> str | None:
        nonlocal done
        async with crew.borrowed() as worker:
            try:
                reason = await within(_LONGEST_SECONDS, suite.admit(group, worker))
            except InputError as error:
                reason = str(error)
            except (WorkerFailed, Overran) as error:
                reason = f"it could not be checked: {error}"
        done += 1
        show()
        return reason

    show()
    reasons = await asyncio.gather(*map(check, groups))
    return [
        Broken(group.name, group.variant, reason)
        for group, reason in zip(groups, reasons, strict=True)
        if reason is not None
    ]
