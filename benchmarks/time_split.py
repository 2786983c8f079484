"""Measures what the search spends its time on: attacks, hearings, or learning how a system is used.

    python benchmarks/time_split.py PROJECT... [--budget SECONDS] [--jobs N] [--out DIR]

It needs `py-spy` on PATH. Each project is audited afresh, and its workers are sampled without being stopped.
Compiling, deploying, recording tests and the ladder are left out. The reports stay in DIR, if one is given.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

PARTS = {
    "hearings": ("search/triage/", "search/root_cause/", "proof/prover.py"),
    "learning": ("_open_next_story ",),
}
"""A sample counts for the first part that has one of these in its stack, and else for attacks."""


def stacks(sampler: str, project: Path, arguments: list[str], out: Path) -> Counter[str]:
    out.mkdir(parents=True, exist_ok=True)
    sampled = out / "stacks.txt"
    sampling = [
        "record",
        "--subprocesses",
        "--nonblocking",
        "--full-filenames",
        "--rate",
        "5",
        "--format",
        "raw",
        "-o",
    ]
    audit = [sys.executable, "-m", "evmassay", "audit", ".", "--fresh", "--out", str(out / "audit")]
    with (out / "log.txt").open("w") as log:
        subprocess.run(
            [sampler, *sampling, sampled, "--", *audit, *arguments], cwd=project, stdout=log, stderr=log
        )
    rows = [line.rpartition(" ") for line in sampled.read_text().splitlines()] if sampled.exists() else []
    found = Counter(
        {
            stack: int(count)
            for stack, _, count in rows
            if "Campaign.batch" in stack or "Shard._discovered" in stack
        }
    )
    return found or sys.exit(f"The search of {project} gave no samples.\n{(out / 'log.txt').read_text()}")


def part_of(stack: str) -> str:
    return next((part for part, marks in PARTS.items() if any(mark in stack for mark in marks)), "attacks")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("projects", nargs="+", type=Path, metavar="PROJECT")
    parser.add_argument("--budget", default="300")
    parser.add_argument("--jobs", default="2")
    parser.add_argument("--out", type=Path, metavar="DIR")
    options = parser.parse_args()
    sampler = shutil.which("py-spy") or sys.exit("py-spy was not found. Run: pip install py-spy")
    arguments = ["--budget", options.budget, "--jobs", options.jobs]
    with tempfile.TemporaryDirectory() as scratch:
        for project in map(Path.resolve, options.projects):
            found = stacks(sampler, project, arguments, Path(options.out or scratch, project.name).resolve())
            parts = Counter[str]()
            for stack, count in found.items():
                parts[part_of(stack)] += count
            shares = (f"{part} {parts[part] / found.total():.0%}" for part in ("attacks", *PARTS))
            print(f"{project.name}: {', '.join(shares)} of {found.total():,} samples", flush=True)


if __name__ == "__main__":
    main()
