"""Compares the search with forge's coverage-guided invariant fuzzer, on pairs of our corpus.

    python benchmarks/versus_forge.py [--seeds 5] [--seconds 20] [--only PAIR] [--out DIR]

Forge gets a handler and an invariant for each pair, from `handlers/`; the search gets only the source.
Both run on one core, without compiling, until they report a shrunk attack. The rates of calls are taken
on the fixed halves, where neither may find anything. Run the same command again to resume.
"""

import argparse
import json
import math
import re
import shutil
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from recall import auditor_digest, positive
from speed import forge_seconds

import evmassay.scenario
from evmassay.base.cache import scratch
from evmassay.base.process import run
from evmassay.bench.corpus.admission import projects_of
from evmassay.bench.corpus.case import CorpusCase
from evmassay.bench.corpus.load import load_corpus
from evmassay.search.events import Discovery, Task
from evmassay.search.groups import guessed_group
from evmassay.search.searcher import Shard
from evmassay.solidity.project import Project
from evmassay.toolchain import foundry, solc

HANDLERS = Path(__file__).resolve().parent / "handlers"
TOKEN = Path(evmassay.scenario.__file__).parent / "contracts" / "StandInToken.sol"
RATE_SECONDS = 10


@dataclass(frozen=True)
class Trial:
    found: bool
    seconds: float
    calls: int
    """With those that revert."""


def ours(project: Project, seed: int, seconds: int) -> Trial:
    own = [a for a in project.artifacts if a.kind == "contract" and project.sources[a.source].in_scope]
    [target] = own
    began = time.monotonic()
    with ExitStack() as chains:
        task = Task(guessed_group(project, target, seed), seed, 0, seconds)
        shard = Shard(project, task, lambda: False, chains)
        found = any(isinstance(event, Discovery) for event in shard.events())
        return Trial(found, time.monotonic() - began, shard.calls)


def forge(project: Project, pair: str, home: Path, seed: int, seconds: int) -> Trial:
    root = home / "project"
    for left_over in (root / "corpus", root / "cache" / "invariant"):
        shutil.rmtree(left_over, ignore_errors=True)
    files = {re.sub(r"@\d[^/]*", "", name): source.text for name, source in project.sources.items()}
    for path in (HANDLERS / f"{pair}.t.sol", HANDLERS / "Handler.sol", TOKEN):
        files[f"test/{path.name}"] = path.read_text(encoding="utf-8")
    files["foundry.toml"] = (
        '[profile.default]\noptimizer = true\nremappings = ["@openzeppelin/=node_modules/@openzeppelin/"]\n'
        f'[invariant]\nruns = 1000000000\ntimeout = {seconds}\ncorpus_dir = "corpus"\n'
    )
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    options = ["--offline", "--json", "--threads", "1", "--use", str(solc.executable(solc.NEWEST))]
    command = [foundry.forge(), "test", "--fuzz-seed", str(seed + 1), *options]
    done = run(command, cwd=root, env=foundry.environment(home), timeout=600 + seconds)
    try:
        [suite] = json.loads(done.stdout.splitlines()[-1]).values()
        test = suite["test_results"]["invariant_holds()"]
    except (ValueError, LookupError):
        sys.exit(f"forge failed on {pair}: {(done.stderr or done.stdout).decode(errors='replace')[-2000:]}")
    if test["status"] != "Success" and "the invariant is broken" not in (test["reason"] or ""):
        sys.exit(f"forge failed on {pair}: {test['reason']}")
    calls = test["kind"]["Invariant"]["calls"]
    return Trial(test["status"] != "Success", forge_seconds(test["duration"]), calls)


def saved(path: Path, trial: Callable[[], Trial]) -> Trial:
    if not path.is_file():
        result = json.dumps({"format": 1, **asdict(trial())})
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(result, encoding="utf-8")
    fields = json.loads(path.read_text(encoding="utf-8"))
    return Trial(fields["found"], fields["seconds"], fields["calls"])


def sides(entry: CorpusCase, options: argparse.Namespace) -> Iterator[tuple[float, list[float]]]:
    """For the search and then for forge: calls a second, and each seed's time to the bug."""
    projects = projects_of(entry)
    with scratch("versus-") as home:
        for name in (f"assay-{auditor_digest().hex()[:12]}", "forge"):

            def trial(half: str, seed: int, seconds: int, name: str = name) -> Trial:
                side = partial(forge, pair=entry.name, home=home) if name == "forge" else ours
                path = options.out / name / f"{entry.name}-{half}-{seed}-{seconds}.json"
                return saved(path, partial(side, projects[half], seed=seed, seconds=seconds))

            fixed = trial("fixed", 0, RATE_SECONDS)
            if fixed.found:
                sys.exit(f"{name} accuses the fixed half of {entry.name}.")
            tries = [trial("vulnerable", seed, options.seconds) for seed in range(options.seeds)]
            yield fixed.calls / fixed.seconds, [each.seconds if each.found else math.inf for each in tries]


def shown(times: list[float]) -> str:
    median = statistics.median(times)
    took = f"{median:.2f} s" if math.isfinite(median) else "missed"
    return f"{took} ({sum(map(math.isfinite, times))}/{len(times)})"


def main() -> int:
    pairs = sorted(path.name.removesuffix(".t.sol") for path in HANDLERS.glob("*.t.sol"))
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=positive, default=5)
    parser.add_argument("--seconds", type=positive, default=20, help="after which a try is a miss")
    parser.add_argument("--only", action="append", choices=pairs, metavar="PAIR")
    parser.add_argument("--out", type=Path, default=Path("assay-out/versus-forge"))
    options = parser.parse_args()
    row = "{:<28}{:>12}{:>12}{:>20}{:>20}".format
    print(row("", "calls/s", "forge's", "time to the bug", "forge's"))
    ratios, all_ours, all_theirs = [], [], []
    for entry in load_corpus().entries:
        if entry.name in (options.only or pairs):
            (rate, times), (peer_rate, peer_times) = sides(entry, options)
            print(
                row(entry.name, f"{rate:,.0f}", f"{peer_rate:,.0f}", shown(times), shown(peer_times)),
                flush=True,
            )
            ratios.append(rate / peer_rate)
            all_ours += times
            all_theirs += peer_times
    print(row("all", "", "", shown(all_ours), shown(all_theirs)))
    speed, wait = statistics.median(ratios), statistics.median(all_ours) / statistics.median(all_theirs)
    print(f"\ncalls a second: {speed:.2f} times forge's, the median of the pairs (target: at least 1.5)")
    print(f"median time to the bug: {wait:.2f} times forge's (target: at most 0.5)")
    return int(not (speed >= 1.5 and wait <= 0.5))


if __name__ == "__main__":
    sys.exit(main())
