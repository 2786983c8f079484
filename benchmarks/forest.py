"""The default forest's time against its critical path, with a scripted model of fixed latency over HTTP.

    python benchmarks/forest.py [PATH] [--latency SECONDS] [--steps N] [--repeats N]

Each worker uses a tool until its last step, and then reports. The critical path is the least that latency
alone allows at the default concurrency. The exit status is 1 if the median is more than 1.2 times that.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from evmassay.auditors.forest.shape import STAGES, Shape

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from model_server import call, serving, turns  # noqa: E402

TARGET = 1.2


def timed(path, latency, steps):
    """The forest's own seconds, the whole command's, and the most requests at once."""
    script = turns(*[call("search_source", pattern="function")] * (steps - 1), {"findings": []})
    with serving(script, latency) as server, tempfile.TemporaryDirectory() as out:
        options = ["--auditor", "forest", *server.options, "--no-cache", "--out", out]
        began = time.monotonic()
        done = subprocess.run(
            [sys.executable, "-m", "evmassay", "audit", path, *options], capture_output=True
        )
        whole = time.monotonic() - began
        if done.returncode or len(server.requests) != Shape().budget(dict.fromkeys(STAGES, steps)):
            sys.exit(f"The forest did not run in full:\n{(done.stdout + done.stderr).decode()}")
        return json.loads(Path(out, "forest/forest.json").read_text())["seconds"], whole, server.most_active


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("path", nargs="?", type=Path, default=ROOT / "examples/vault")
    parser.add_argument("--latency", type=float, default=1.0)
    parser.add_argument("--steps", type=int, default=3, help="replies by each worker")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    each = dict.fromkeys(STAGES, options.steps * options.latency)
    runs = [timed(options.path, options.latency, options.steps) for _ in range(options.repeats)]
    forest, whole, at_once = map(statistics.median, zip(*runs, strict=True))
    path = Shape().critical_path(each)
    print(f"critical path  {path:6.2f} s  (one worker at a time: {Shape().budget(each):.2f} s)")
    print(f"forest         {forest:6.2f} s  {forest / path:.3f} times, {at_once:g} requests at once")
    print(f"whole command  {whole:6.2f} s  {whole / path:.3f} times, with start-up and compiling")
    return int(forest > TARGET * path)


if __name__ == "__main__":
    sys.exit(main())
