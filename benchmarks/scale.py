"""Measures the time and memory that an audit takes before it searches, at one size and at ten times that.

    python benchmarks/scale.py

Run it on an idle machine. It exits with 1 if a figure misses its target.
"""

import json
import os
import resource
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from evmassay.auditing.audit import audit
from evmassay.auditors.updates import Status, Update
from evmassay.base.cache import cache_dir, scratch
from evmassay.solidity.graph import Graph, read_graph

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
COPIES = 10
ABOUT = 1.1


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float


def size(graph: Graph) -> int:
    return sum(len(source.text) for source in graph.sources.values())


def grown(example: Graph, folder: Path, copies: int) -> Path:
    """A Foundry project in which each copy has its own copy of every dependency too, so nothing is shared."""
    remappings = set()
    for copy in range(copies):
        places = {
            name: f"{'src' if source.in_scope else 'lib'}/copy{copy}/{name.replace('node_modules/', '')}"
            for name, source in example.sources.items()
        }
        for name, source in example.sources.items():
            (folder / places[name]).parent.mkdir(parents=True, exist_ok=True)
            (folder / places[name]).write_text(f"{source.text}\n// {folder.name} {copy}\n", encoding="utf-8")
            context = "/".join(places[name].split("/")[:2])
            remappings |= {
                f"{context}/:{written}={places[target]}"
                for written, target in source.imports.items()
                if not written.startswith(".")
            }
    (folder / "remappings.txt").write_text("\n".join(sorted(remappings)), encoding="utf-8")
    (folder / "foundry.toml").write_text("[profile.default]\n", encoding="utf-8")
    return folder


def until_searching(project: Path, cache: Path) -> Cost:
    """From the start of a new process to its first report of a search under way."""
    began = time.monotonic()
    command, env = [sys.executable, __file__, str(project)], {**os.environ, "ASSAY_CACHE": str(cache)}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout
        line, seconds = child.stdout.readline(), time.monotonic() - began
        child.stdout.read()
    if not line or child.returncode:
        sys.exit(f"The audit of {project} failed, or never searched.")
    return Cost(seconds, *json.loads(line))


def audit_and_tell(project: Path) -> None:
    """The figures cover the audit and its compilers, but not its workers, which are still running."""

    def tell(update: Update) -> None:
        if isinstance(update, Status) and update.searching:
            usages = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
            peak = sum(each.ru_maxrss for each in usages) / (2**20 if sys.platform == "darwin" else 2**10)
            print(json.dumps([sum(each.ru_utime + each.ru_stime for each in usages), peak]), flush=True)

    audit(project, budget=5, jobs=1, fresh=True, out=project / "assay-out", progress=tell)


def main() -> int:
    folders = [folder for folder in sorted(EXAMPLES.iterdir()) if folder.is_dir()]
    largest = max(folders, key=lambda folder: size(read_graph([folder])))
    example = read_graph([largest])
    with scratch("scale-") as home:
        # The tools are shared with the usual cache; no compiled result is.
        (cache := home / "cache").mkdir()
        for name in ("npm", "solc", "deno"):
            (cache_dir() / name).mkdir(exist_ok=True)
            (cache / name).symlink_to(cache_dir() / name)
        until_searching(grown(read_graph([EXAMPLES / "vault"]), home / "warm", 1), cache)
        small = until_searching(grown(example, home / "small", 1), cache)
        large = until_searching(grown(example, home / "large", COPIES), cache)
        again = until_searching(home / "large", cache)
    print(
        f"examples/{largest.name}: {len(example.sources)} files and {size(example) // 1000} kB, with imports"
    )
    for name, cost in (
        ("1 copy", small),
        (f"{COPIES} copies", large),
        (f"{COPIES} copies, second run", again),
    ):
        print(f"{name:<26}{cost.seconds:6.1f} s{cost.cpu_seconds:7.1f} s of CPU{cost.megabytes:7.0f} MB")
    rows = [
        ("growth of time", large.seconds / small.seconds, COPIES * ABOUT),
        ("growth of memory", large.megabytes / small.megabytes, COPIES * ABOUT),
        ("second run, seconds", again.seconds, 2),
    ]
    for name, figure, target in rows:
        print(f"{name:<26}{figure:6.1f}{'' if figure <= target else '   misses its target'}")
    return int(any(figure > target for _, figure, target in rows))


if __name__ == "__main__":
    if sys.argv[1:]:
        audit_and_tell(Path(sys.argv[1]))
    else:
        sys.exit(main())
