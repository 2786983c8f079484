"""The GitHub Action's step, run here as the runner would run it."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from command import ROOT, write
from programs import program

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
PLACES, RESTORE, STEP, SAVE = ACTION["runs"]["steps"]
DOOMED = (
    "pragma solidity ^0.8.0;\ncontract A { function kill() external { selfdestruct(payable(msg.sender)); } }"
)
ECHO = "import json, sys\njson.dump(sys.argv[1:], open('arguments.json', 'w'))\nsys.exit(2)"
# In place of run.py, which would install a second environment.
FORWARD = (
    f"import os, sys\nos.execv({sys.executable!r}, [{sys.executable!r}, '-Pm', 'evmassay', *sys.argv[1:]])"
)


@pytest.fixture
def act(tmp_path):
    def act(launcher, files, **inputs):
        shutil.copytree(ROOT / ".github", tmp_path / "action/.github")
        write(
            tmp_path, {"action/run.py": launcher, "temp/output": "", "temp/summary": "", "work/.git/HEAD": ""}
        )
        write(tmp_path / "work", files)
        values = {
            name: inputs.get(name, about.get("default", "")) for name, about in ACTION["inputs"].items()
        }
        variables = {
            **os.environ,
            **{
                name: values[re.fullmatch(r"\${{ inputs\.(.+) }}", text)[1]]
                for name, text in STEP["env"].items()
                if name.startswith("INPUT_")
            },
            "GITHUB_ACTION_PATH": str(tmp_path / "action"),
            "GITHUB_OUTPUT": str(tmp_path / "temp/output"),
            "GITHUB_STEP_SUMMARY": str(tmp_path / "temp/summary"),
            "RUNNER_TEMP": str(tmp_path / "temp"),
        }
        command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", STEP["run"]]
        result = subprocess.run(command, cwd=tmp_path / "work", env=variables, capture_output=True, text=True)
        outputs = re.findall(r"(\w+)<<(\w+)\n(.*?)\n\2\n", (tmp_path / "temp/output").read_text(), re.DOTALL)
        return SimpleNamespace(
            status=result.returncode,
            log=result.stdout.splitlines(),
            outputs={name: value for name, _, value in outputs},
            summary=(tmp_path / "temp/summary").read_text(),
        )

    return act


def test_a_finding_fails_the_step_and_leaves_sarif_and_a_summary(act):
    step = act(FORWARD, {"my src/A.sol": DOOMED}, path="my src", args="--auditor\npatterns\n")
    assert (step.status, step.outputs["status"], step.outputs.keys()) == (1, "1", ACTION["outputs"].keys())
    (result,) = json.loads(Path(step.outputs["sarif"]).read_text())["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "my%20src/A.sol"
    assert "## High: A.kill" in step.summary
    assert any("A.kill" in line for line in step.log[1:-1])
    assert step.log[0] == f"::stop-commands::{step.log[-1].strip(':')}"


def test_inputs_reach_the_audit_as_they_are_and_run_nothing(act, tmp_path):
    text = "$(touch ran) `touch ran`; * \"'"
    inputs = {
        "path": f"-a\r\n\n{text}",
        "changed-since": text,
        "args": text,
        "out": "o\nstatus=0",
        "calls": "9",
    }
    step = act(ECHO, {}, **inputs)
    assert "${{" not in STEP["run"]
    assert json.loads((tmp_path / "work/arguments.json").read_text()) == [
        *("audit", "--calls=9", f"--changed-since={text}", text),
        *("--out=o\nstatus=0", "--format=sarif", "--", "-a", text),
    ]
    assert not (tmp_path / "work/ran").exists()
    assert (step.status, step.outputs, step.summary) == (2, {"status": "2", "out": "o\nstatus=0"}, "")


def test_the_install_is_cached_under_a_key_that_follows_the_pins(tmp_path):
    action = tmp_path.resolve() / "action"
    for name in (".github", "src/evmassay/toolchain"):
        shutil.copytree(ROOT / name, action / name)
    for name in ("pyproject.toml", "constraints.txt", "run.py"):
        shutil.copy(ROOT / name, action)

    def outputs():
        file = tmp_path / "output"
        file.write_text("")
        runner = {
            "RUNNER_OS": "Linux",
            "RUNNER_ARCH": "X64",
            "RUNNER_TOOL_CACHE": "/tools",
            "ASSAY_CACHE": "",
        }
        variables = {**os.environ, **runner, "GITHUB_ACTION_PATH": f"{action}/./", "GITHUB_OUTPUT": str(file)}
        subprocess.run(["bash", "-c", PLACES["run"]], env=variables, check=True)
        return file.read_text().splitlines()

    key, *rest = outputs()
    tools = ["/tools/evmassay/npm/solc@*", "/tools/evmassay/npm/@foundry-rs+*"]
    assert rest == ["cache=/tools/evmassay", "paths<<PATHS", f"{action}/.venv", *tools, "PATHS"]
    assert RESTORE["with"] == SAVE["with"] and outputs()[0] == key
    write(action, {"constraints.txt": "deno==1"})
    assert outputs()[0] != key


@pytest.mark.slow
def test_the_manuals_workflow_and_the_script_pass_their_linters(tmp_path):
    (workflow,) = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text(), re.DOTALL)
    local, uses = re.subn(r"OWNER/evmassay@\w+", "./", workflow)
    write(tmp_path, {".github/workflows/audit.yml": local, ".git/HEAD": ""})
    shutil.copy(ROOT / "action.yml", tmp_path)
    for command in ([program("actionlint")], [program("shellcheck"), *ROOT.glob(".github/*.sh")]):
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert (uses, result.returncode) == (1, 0), result.stdout + result.stderr
