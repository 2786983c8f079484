"""Running `assay` as a user does."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
VAULT = ROOT / "examples/vault"
FIXED_VAULT = ROOT / "examples/fixed/vault"
ENOUGH_CALLS = 6_000
"""To find the vault's bug."""

COUNTER = """pragma solidity ^0.8.0;
contract Counter {
    uint256 public count;
    function bump() external { count += 1; }
}
"""


def start(*arguments, cwd, **variables):
    return subprocess.Popen(
        [sys.executable, "-m", "evmassay", *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, **{name: str(value) for name, value in variables.items()}},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,  # As a shell does, so that a test can press Ctrl-C for the whole group.
    )


def finish(process):
    with process:
        try:
            stdout, stderr = process.communicate(timeout=600)
        finally:
            process.kill()
    assert "Traceback" not in stdout + stderr, stderr
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


def assay(*arguments, cwd, **variables):
    return finish(start(*arguments, cwd=cwd, **variables))


def audit_json(*arguments, cwd, **variables):
    result = assay("audit", *arguments, "--format", "json", cwd=cwd, **variables)
    assert result.stdout, result.stderr
    return result.returncode, json.loads(result.stdout)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }
