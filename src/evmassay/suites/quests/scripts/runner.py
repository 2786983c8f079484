"""One script in Deno: no files, environment or programs, one port, and caps on time, memory and output."""

import json
import os
import secrets
import selectors
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from urllib.parse import urlsplit

from evmassay.base.cache import scratch
from evmassay.base.process import started
from evmassay.errors import ToolError
from evmassay.suites.quests.scripts.libraries import IMPORT_MAP, libraries
from evmassay.toolchain import npm

SECONDS = 60.0
LARGEST_OUTPUT = 2**20

_HERE = Path(__file__).parent
_HEAP_MIB = 256
_DATA_KIB = 2**20
_LONGEST_REASON = 600


class UnusableAnswer(Exception):
    """The model's answer can't be used. The text says why, and the model is shown it."""


@dataclass(frozen=True)
class ScriptRunner:
    home: Path
    """For Deno's own caches, which scripts can't read."""
    seconds: float = SECONDS

    def run(self, code: str, url: str, inputs: Sequence[object]) -> object:
        """What `executeSkill(url, *inputs)` returns. The script can reach `url` and nothing else."""
        mark = secrets.token_hex(8)
        with scratch("script-") as folder:
            job = folder / "job.json"
            job.write_text(json.dumps({"code": code, "mark": mark, "inputs": [url, *inputs]}), "utf-8")
            argv = ["/bin/sh", str(_HERE / "limited.sh"), str(_DATA_KIB), str(job), *_deno(url, mark)]
            env = {"DENO_DIR": str(self.home), "TMPDIR": str(folder), "DENO_NO_UPDATE_CHECK": "1"}
            with started(argv, cwd=folder, env={**env, "NO_COLOR": "1"}) as process:
                assert process.stdout
                output = self._output(process.stdout).decode(errors="replace")
        before, *said = output.split(mark)
        if not said:
            raise ToolError(f"Deno did not start: {_brief(before)}")
        return _outcome(said)

    def _output(self, pipe: IO[bytes]) -> bytes:
        output, deadline = bytearray(), time.monotonic() + self.seconds
        with selectors.DefaultSelector() as selector:
            selector.register(pipe, selectors.EVENT_READ)
            while (left := deadline - time.monotonic()) > 0 and selector.select(left):
                if not (chunk := os.read(pipe.fileno(), 2**16)):
                    return bytes(output)
                output += chunk
                if len(output) > LARGEST_OUTPUT:
                    raise UnusableAnswer(f"The script's output is larger than {LARGEST_OUTPUT // 2**20} MiB.")
        raise UnusableAnswer(f"The script timed out: it did not finish within {self.seconds:g} s.")


def _deno(url: str, mark: str) -> list[str]:
    bundles = libraries()
    return [
        str(npm.deno()),
        "run",
        *("--quiet", "--no-prompt", "--no-config", "--no-lock", "--no-remote", "--no-npm", "--deny-import"),
        "--ignore-env",
        f"--import-map={bundles / IMPORT_MAP}",
        # A comma would start another path.
        f"--allow-read={str(bundles).replace(',', ',,')}",
        f"--allow-net={urlsplit(url).netloc}",
        # Web storage goes by origin, so no script finds what another has left.
        f"--location=http://{mark}.invalid",
        f"--v8-flags=--max-old-space-size={_HEAP_MIB}",
        str(_HERE / "host.js"),
    ]


def _outcome(said: Sequence[str]) -> object:
    """The host writes the mark as it starts, and again before the outcome."""
    if len(said) == 1:
        if "out of memory" in said[0].lower():
            raise UnusableAnswer("The script ran out of memory.")
        raise UnusableAnswer(f"The script stopped without an answer. {_brief(said[0])}".strip())
    try:
        outcome = json.loads(said[-1].partition("\n")[0])
        if "error" in outcome:
            raise UnusableAnswer(f"The script failed: {_brief(outcome['error'])}")
        return outcome["value"]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise UnusableAnswer("The script's answer is not JSON data.") from None


def _brief(text: str) -> str:
    return " ".join(text.split())[:_LONGEST_REASON].encode(errors="replace").decode()
