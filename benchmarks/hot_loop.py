"""Measures the share of the search's time that is spent inside the EVM.

    python benchmarks/hot_loop.py PATH... [--budget SECONDS]

It needs `py-spy` on PATH: cProfile slows Python down and not the EVM, which would tilt the answer.
Each path is audited on one core. Of the worker's samples after deployment, those count as the EVM's that are
in wake's native library on behalf of a chain. Its ABI coder, hashing and signing count as ours.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def samples(sampler: str, path: Path, budget: int) -> list[tuple[str, int]]:
    with tempfile.TemporaryDirectory() as folder:
        stacks = Path(folder, "stacks")
        sampling = [sampler, "record", "--native", "--subprocesses", "--format", "raw", "-o", str(stacks)]
        audit = [sys.executable, "-m", "evmassay", "audit", str(path), "--out", f"{folder}/out"]
        run = subprocess.run(
            [*sampling, "--rate", "50", "--", *audit, "--jobs", "1", "--budget", str(budget)],
            capture_output=True,
            text=True,
        )
        rows = [line.rpartition(" ") for line in stacks.read_text().splitlines()] if stacks.exists() else []
    found = [(stack, int(count)) for stack, _, count in rows if "Campaign.batch" in stack]
    return found or sys.exit(f"The search of {path} gave no samples.\n{run.stderr}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    parser.add_argument("--budget", type=int, default=20)
    options = parser.parse_args()
    sampler = shutil.which("py-spy") or sys.exit("py-spy was not found. Run: pip install py-spy")
    for path in options.paths:
        found = samples(sampler, path, options.budget)
        total = sum(count for _, count in found)
        inside = sum(count for stack, count in found if "wake_rs" in stack.partition("Engine.")[2])
        print(f"{inside / total:.0%} of {total:,} samples are inside the EVM: {path}", flush=True)


if __name__ == "__main__":
    main()
