"""Measures how long a bubblewrap sandbox, a chain and a gate take to be ready, and what a command costs.

    python benchmarks/sandbox.py [FOLDER]

FOLDER is copied into each sandbox. Run it on an idle machine. It exits with 1 if being ready takes 2 s.
"""

import statistics
import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from evmassay.chain.anvil import Chain, anvil
from evmassay.chain.gate import TRANSACTING, gate
from evmassay.sandbox import Spec, blocking_sandbox, foundry_kit
from evmassay.toolchain import solc

VAULT = Path(__file__).resolve().parents[1] / "examples" / "vault"
ROUNDS = 7
COMMANDS = 20
TARGET_SECONDS = 2
READY = "sandbox, source, chain and gate, to cast's first answer"


def one_round(folder: Path) -> dict[str, float]:
    began = time.monotonic()
    with ExitStack() as stack:
        box = stack.enter_context(blocking_sandbox(Spec(kit=foundry_kit([solc.NEWEST]))))
        started = time.monotonic()
        box.put(folder, "audit")
        node = stack.enter_context(anvil(Chain(chain_id=56, accounts=0)))
        stack.enter_context(box.bridge(8545, stack.enter_context(gate(node, TRANSACTING)).port))
        if (done := box.run("cast chain-id")).stdout != "56\n":
            sys.exit(f"The chain was not reached: {done.cause}")
        ready = time.monotonic()
        for _ in range(COMMANDS):
            box.run(["true"])
        return {
            "sandbox": started - began,
            READY: ready - began,
            "one command": (time.monotonic() - ready) / COMMANDS,
        }


def main() -> int:
    folder = Path(sys.argv[1]) if sys.argv[1:] else VAULT
    foundry_kit([solc.NEWEST])  # Installing is not measured.
    samples = defaultdict(list)
    for _ in range(ROUNDS):
        for name, seconds in one_round(folder).items():
            samples[name].append(seconds)
    for name, seconds in samples.items():
        print(
            f"{name}: median {statistics.median(seconds) * 1000:,.1f} ms, most {max(seconds) * 1000:,.1f} ms"
        )
    return int(statistics.median(samples[READY]) >= TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
