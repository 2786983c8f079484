import os
import signal
import subprocess
import sys
from dataclasses import replace

import pytest
from command import assay
from samples import FINDING

import evmassay
from evmassay.cli import audit as audit_command
from evmassay.cli import main
from evmassay.errors import ToolError
from evmassay.findings import ContractReport, Outcome

SKIPPED = (ContractReport("Pool", "Pool.sol", "skipped", "It reverts."),)
LOW = (replace(FINDING, severity="low"),)


@pytest.fixture
def failing(monkeypatch):
    """Makes `assay audit` raise."""

    def failing(error):
        def run(args):
            raise error

        monkeypatch.setattr(audit_command, "run", run)
        return main(["audit", "."])

    monkeypatch.delenv("ASSAY_DEBUG", raising=False)
    handler = signal.getsignal(signal.SIGTERM)
    yield failing
    signal.signal(signal.SIGTERM, handler)


@pytest.mark.parametrize("arguments", [["--help"], ["audit", "--help"]])
def test_help_loads_no_heavy_library(tmp_path, arguments):
    result = assay(*arguments, cwd=tmp_path, PYTHONPROFILEIMPORTTIME=1)
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in result.stderr.splitlines()}
    assert (result.returncode, result.stdout[:12]) == (0, "usage: assay")
    assert "argparse" in loaded
    assert not loaded & {"pydantic", "rich", "wake", "wake_rs", "tree_sitter", "filelock"}


def test_version(tmp_path):
    assert assay("--version", cwd=tmp_path).stdout == f"assay {evmassay.__version__}\n"


@pytest.mark.parametrize("arguments", [[], ["inspect"], ["audit", ".", "--budget", "1", "--calls", "1"]])
def test_wrong_usage_is_bad_input(tmp_path, arguments):
    result = assay(*arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr[:12]) == (2, "", "usage: assay")


def test_a_tools_failure_is_one_inert_message(failing, capsys):
    assert failing(ToolError("forge said \x1b[2J")) == 3
    assert capsys.readouterr().err == "assay: forge said \\x1b[2J\n"


def test_a_bug_of_ours_shows_a_traceback_only_on_request(failing, capsys, monkeypatch):
    assert failing(KeyError("slot")) == 3
    assert capsys.readouterr().err == (
        "assay: an unexpected failure, KeyError: 'slot'\nSet ASSAY_DEBUG=1 to see where.\n"
    )
    monkeypatch.setenv("ASSAY_DEBUG", "1")
    assert failing(KeyError("slot")) == 3
    assert "Traceback" in capsys.readouterr().err


def test_ctrl_c_with_nothing_to_report_is_one_line(failing, capsys):
    assert failing(KeyboardInterrupt()) == 130
    assert capsys.readouterr().err == "assay: interrupted.\n"


def test_a_closed_pipe_is_no_error_message():
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run(
        [sys.executable, "-m", "evmassay", "--help"], stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert result.stderr == b""


@pytest.mark.parametrize(
    ("outcome", "fail_on", "allow_skipped", "status"),
    [
        (Outcome((), ()), "medium", False, 0),
        (Outcome((FINDING,), SKIPPED, faults=("x",)), "high", False, 1),
        (Outcome((FINDING,), ()), "never", False, 0),
        (Outcome(LOW, ()), "medium", False, 0),
        (Outcome(LOW, ()), "low", False, 1),
        (Outcome(LOW, SKIPPED), "medium", False, 2),
        (Outcome((), SKIPPED), "medium", True, 0),
        (Outcome((), (), interrupted=True), "medium", False, 2),
        (Outcome((), SKIPPED, faults=("x",)), "medium", True, 3),
    ],
)
def test_exit_status(outcome, fail_on, allow_skipped, status):
    assert audit_command.exit_status(outcome, fail_on, allow_skipped) == status
