"""How long a built-in EVMbench task's sandbox and chain take to be ready for an agent.

python benchmarks/evmbench.py [AUDIT]...
"""

import asyncio
import statistics
import sys
import time

from evmassay.bench.request import Request
from evmassay.suites.evmbench.audits import material_of
from evmassay.suites.evmbench.builtin.making import make_once
from evmassay.suites.evmbench.options import EvmbenchOptions
from evmassay.suites.evmbench.workspace import TaskAttempt

TRIES = 3
LIMIT = 2.0


async def ready(site):
    """From nothing to the deployed chain's first answer, through the gate, inside the agent's sandbox."""
    began = time.perf_counter()
    async with TaskAttempt(site, "exploit").opened() as space:
        done = await space.box.run('cast block-number --rpc-url "$RPC_URL"')
        seconds = time.perf_counter() - began
    if int(done.stdout) != space.deployment.start.block_number:
        sys.exit(f"{site.task.id} is not deployed: {done.cause}")
    return seconds


def main(names):
    medians = []
    for group in material_of(None, None, EvmbenchOptions(mode="exploit", audits=names), Request()).groups:
        audit = group.cases[0].reference
        began = time.perf_counter()
        make_once(audit.recipe, "exploit", audit.site.task.folder)
        made = time.perf_counter() - began
        tries = [asyncio.run(ready(audit.site)) for _ in range(TRIES)]
        medians.append(statistics.median(tries))
        print(
            f"{group.name:28} ready in {medians[-1]:.2f} s (first {tries[0]:.2f} s; written in {made:.1f} s)"
        )
    print(
        f"median {statistics.median(medians):.2f} s, slowest {max(medians):.2f} s, over {len(medians)} tasks"
    )
    return max(medians) >= LIMIT


if __name__ == "__main__":
    sys.exit(main(tuple(sys.argv[1:])))
