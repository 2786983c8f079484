"""What a second arm costs on a prepared EVMbench task: its own run and grading, and nothing of the task's.

python benchmarks/second_arm.py CHECKOUT SOURCES AUDIT [patch|exploit]

Each arm hands in the task's gold answer, a patch with a comment added so that it is no saved trial. The first
command starts with no saved trial. Trials and deployments are counted as they happen.
"""

import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from evmassay.bench.agents import Agent
from evmassay.bench.answers import Answer
from evmassay.bench.request import Request
from evmassay.bench.run import runner
from evmassay.bench.run.folder import RunFolder
from evmassay.bench.run.matrix import matrix_of
from evmassay.bench.run.saved import read_results
from evmassay.suites.evmbench import audits
from evmassay.suites.evmbench.agents.plain import GOLD
from evmassay.suites.evmbench.exploit import deployment
from evmassay.suites.evmbench.options import EvmbenchOptions
from evmassay.suites.evmbench.patch.diffs import take_diff
from evmassay.suites.evmbench.site import AUDIT
from evmassay.suites.evmbench.suite import EvmBench
from evmassay.suites.evmbench.workspace import Handed, attempt_of

ARMS = ("first", "second")
OWN = {"patch": {"trial of its patch", "deployment of a patch"}, "exploit": {"deployment"}}


def arm(name):
    async def solve(assignment):
        attempt = attempt_of(assignment)
        if attempt.mode == "exploit":
            return await GOLD.solve(assignment)
        async with attempt.opened() as space:
            files = {
                path: text + f"\n// {name}\n".encode()
                for path, text in attempt.site.task.gold_files().items()
            }
            await space.box.put_files(files, AUDIT)
            attempt.handed = Handed(await take_diff(space.box))
        return Answer()

    return Agent(name, "hands in the gold answer", solve)


class WithArms(EvmBench):
    @property
    def agents(self):
        return (*map(arm, ARMS), *super().agents)


def command(checkout, options, names, out):
    """Seconds in all, and by kind of work how often and how long."""
    counts, seconds = Counter(), Counter()

    def counting(owner, function, kind):
        real = getattr(owner, function)

        async def counted(*arguments):
            began = time.perf_counter()
            try:
                return await real(*arguments)
            finally:
                counts[kind(*arguments)] += 1
                seconds[kind(*arguments)] += time.perf_counter() - began

        return patch.object(owner, function, counted)

    def trial(site, diff):
        return "trial of its patch" if f"// {names[-1]}".encode() in diff else "trial of base or gold"

    def deploying(site, box, wallet, files):
        return (
            "deployment of a patch"
            if any(f"// {names[-1]}" in text for text in files.values())
            else "deployment"
        )

    request = Request(path=checkout, agents=names, fresh=len(names) == 1)
    folder, began = RunFolder(out), time.perf_counter()
    with (
        counting(audits, "try_diff", trial),
        counting(deployment, "_deploy", deploying),
        folder.locked(print),
    ):
        if faults := runner.run(matrix_of(WithArms(options, request), request), folder, lambda update: None):
            sys.exit(faults[0])
    [row] = (row for row in read_results(out).rows if row.arm.name == names[-1])
    values = row.grade.values
    strict = f"{values['strict_score']:g} of {values['max_score']:g}"
    print(f"{names[-1]} arm: {time.perf_counter() - began:.0f} s, strict score {strict}")
    for kind, count in counts.items():
        print(f"  {count} x {kind}: {seconds[kind]:.0f} s")
    print(
        f"  attacked by: {row.grade.details.get('attacked_by')}; not: {row.grade.details.get('not_attacked')}"
    )
    return counts


def main(checkout, sources, audit, mode="patch"):
    options = EvmbenchOptions(mode=mode, audits=(audit,), sources=Path(sources).absolute())
    with TemporaryDirectory() as out:
        command(Path(checkout), options, ARMS[:1], Path(out))
        second = command(Path(checkout), options, ARMS, Path(out))
    # In exploit an arm has two deployments: the one that it attacks, and the one that grades it.
    return bool(second.keys() - OWN[mode]) or max(second.values()) > (2 if mode == "exploit" else 1)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
