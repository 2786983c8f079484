"""Measures how fast the quests' world starts and resets, and how long gold takes over all the problems.

    python benchmarks/quests.py [world] [gold] [command]

`gold` plays the gold answers alone. `command` times `assay bench run`, which also plays the four null agents
and draws the reports. Run it on an idle machine. It exits with 1 if a figure misses its target.
"""

import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import anyio

from evmassay.base.cache import scratch
from evmassay.suites.quests.playing.game import Game
from evmassay.suites.quests.playing.prompts import Library, PromptStyle
from evmassay.suites.quests.playing.quest import Quest
from evmassay.suites.quests.problem import Problem, read_problems
from evmassay.suites.quests.scripts.libraries import libraries
from evmassay.suites.quests.scripts.runner import ScriptRunner
from evmassay.suites.quests.speakers.gold import GoldPlayer
from evmassay.suites.quests.world.addresses import USDT, ZERO
from evmassay.suites.quests.world.chains import Worlds

JOBS = 2
READY = """from evmassay.suites.quests.world.chains import Worlds
with Worlds().lend() as world:
    world.node.height()"""

Figure = tuple[str, float, float]


def timed(*argv: object) -> float:
    began = time.monotonic()
    done = subprocess.run([sys.executable, *map(str, argv)], capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return time.monotonic() - began


def world() -> list[Figure]:
    resets = []
    with closing(Worlds()) as worlds, worlds.lend() as lent:
        for _ in range(200):
            lent.node.send(lent.book.me, USDT, "transfer(address,uint256)", ZERO, 1)
            began = time.perf_counter()
            lent.reset()
            resets.append(time.perf_counter() - began)
    return [
        ("world ready from the cache, in a new process, s", min(timed("-c", READY) for _ in range(3)), 2),
        ("reset after a transaction, median, ms", 1000 * statistics.median(resets), 2),
    ]


def gold_with(library: Library) -> float:
    began = time.monotonic()
    with closing(Worlds()) as worlds, scratch("deno-") as home, ThreadPoolExecutor(JOBS) as pool:

        def score(problem: Problem) -> float:
            with worlds.lend() as lent:
                game = Game(Quest(problem, lent, ScriptRunner(home), "0"), PromptStyle(library))
                anyio.run(game.play, GoldPlayer.of(game))
                return game.finish().score

        if (total := sum(pool.map(score, read_problems()))) != 10_700:
            sys.exit(f"Gold scored {total} with {library}.")
    return time.monotonic() - began


def gold() -> list[Figure]:
    return [(f"107 gold answers with {library}, s", gold_with(library), 90) for library in ("ethers", "viem")]


def command() -> list[Figure]:
    with scratch("quests-") as out:
        run = ("bench", "run", "quests", "--agent", "gold", "--jobs", JOBS, "--out", out / "run")
        return [("assay bench run quests --agent gold, s", timed("-m", "evmassay", *run), 90)]


def main() -> int:
    parts = {"world": world, "gold": gold, "command": command}
    if unknown := set(sys.argv[1:]) - parts.keys():
        sys.exit(f"There is no part {unknown.pop()}. Choose from: {', '.join(parts)}.")
    libraries()
    with closing(Worlds()) as worlds, worlds.lend():
        pass
    missed = False
    for part in sys.argv[1:] or parts:
        for name, value, target in parts[part]():
            missed |= value > target
            print(f"{name}: {value:.2f} (target {target}){' MISSED' * (value > target)}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
