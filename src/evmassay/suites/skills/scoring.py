"""Running a benchmark's own `scorer.py`, which is a stranger's code, in a sandbox."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

from anyio import to_thread

from evmassay.errors import InputError, ToolError
from evmassay.sandbox import Kit, Spec, foundry_kit, open_sandbox
from evmassay.suites.skills.benchmark import Benchmark
from evmassay.suites.skills.shapes import Poc

FORGE_STD = "/opt/forge-std"
_SECONDS = 600
_USUAL_SOLC = "0.8.24"


@dataclass(frozen=True)
class Scorer:
    benchmark: Benchmark
    plain: Spec
    forge_std: Path | None

    @property
    def can_run(self) -> bool:
        """Those that run tests install forge-std, and a sandbox has no network."""
        return self.forge_std is not None or not isinstance(self.benchmark.shape, Poc)

    @cached_property
    def solc(self) -> str:
        named = re.search(r"solc(?:_version)?\s*=\s*[\"'](\d+\.\d+\.\d+)", self.benchmark.scorer)
        return named[1] if named else _USUAL_SOLC

    async def spec(self) -> Spec:
        if not isinstance(self.benchmark.shape, Poc):
            return self.plain
        kit = await to_thread.run_sync(foundry_kit, [self.solc])
        if self.forge_std:
            if not (self.forge_std / "src/Test.sol").is_file():
                raise InputError(
                    f"--forge-std {self.forge_std} has no src/Test.sol. Give a checkout of forge-std."
                )
            shim = files(__package__).joinpath("forge.sh").read_text()
            kit |= Kit({FORGE_STD: self.forge_std}, {"/opt/offline/forge": shim})
        return replace(self.plain, kit=kit)

    async def score(self, output: object, expected: Sequence[Mapping[str, Any]], hash_seed: int = 0) -> float:
        texts = {"output.json": json.dumps(output), "expected.json": json.dumps(expected)}
        async with open_sandbox(await self.spec()) as box:
            await box.put_files({**texts, "scorer.py": self.benchmark.scorer}, "benchmark")
            command = "PATH=/opt/offline:$PATH python3 scorer.py output.json expected.json"
            done = await box.run(
                command, cwd="benchmark", env={"PYTHONHASHSEED": str(hash_seed)}, seconds=_SECONDS
            )
        if not done.ok:
            raise ToolError(f"The benchmark's scorer.py failed: {done.cause}")
        last = done.stdout.strip().rpartition("\n")[2]
        try:
            score = float(last)
        except ValueError:
            score = math.nan
        if not 0 <= score <= 1:
            raise ToolError(f"The benchmark's scorer.py printed {last[:80]!r}, and not a number from 0 to 1.")
        return score
