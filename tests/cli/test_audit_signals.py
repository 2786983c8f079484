import json
import os
import shutil
import signal
from pathlib import Path

import pytest
from command import COUNTER, VAULT, finish, start, write
from processes import descendants, survivors


@pytest.fixture
def auditing(tmp_path):
    """A long audit of the vault, with another contract waiting for its turn."""
    shutil.copytree(VAULT, tmp_path / "a")
    write(tmp_path, {"b/Counter.sol": COUNTER})
    with start("audit", ".", "--budget-each", 120, "--jobs", 1, "--format", "json", cwd=tmp_path) as process:
        yield process
        process.kill()


def wait_for(process, words):
    assert any(words in line for line in process.stderr), f"it ended without saying {words!r}"


def test_ctrl_c_reports_what_was_found_and_what_was_not_searched(auditing):
    wait_for(auditing, "Found (high, live)")
    started = descendants(auditing.pid)
    os.killpg(auditing.pid, signal.SIGINT)
    result = finish(auditing)
    report = json.loads(result.stdout)
    (finding,), (vault, counter) = report["findings"], report["contracts"]
    assert (result.returncode, report["interrupted"], report["faults"]) == (1, True, [])
    assert finding["evidence"] == "live"
    assert Path(finding["proof"], "foundry.toml").is_file()
    assert (vault["status"], vault["coverage"] > 0.5) == ("searched", True)
    assert (counter["status"], "interrupted" in counter["reason"]) == ("skipped", True)
    assert started
    assert not survivors(started, patience=0)


def test_sigterm_is_like_ctrl_c_and_a_second_signal_still_gives_a_report(auditing):
    wait_for(auditing, "Found (high, live)")
    auditing.terminate()
    auditing.send_signal(signal.SIGINT)
    result = finish(auditing)
    report = json.loads(result.stdout)
    assert (result.returncode, report["interrupted"]) == (1, True)
    assert [finding["evidence"] for finding in report["findings"]] == ["live"]


def test_no_process_outlives_a_command_that_is_killed_in_mid_climb(auditing):
    wait_for(auditing, "Searching")
    # Beside its worker, a climb starts forge or anvil and their guard.
    while len(started := descendants(auditing.pid)) < 3:
        assert auditing.poll() is None
    auditing.kill()
    assert not survivors(started)


def test_a_worker_that_dies_costs_only_its_contract(tmp_path):
    write(tmp_path, {"A.sol": COUNTER, "B.sol": COUNTER.replace("Counter", "Later")})
    process = start("audit", ".", "--budget-each", 120, "--jobs", 1, "--format", "json", cwd=tmp_path)
    wait_for(process, "Searching Counter")
    for pid in descendants(process.pid, named="worker_process.py"):
        os.kill(pid, signal.SIGKILL)
    wait_for(process, "Searching Later")
    process.send_signal(signal.SIGINT)
    result = finish(process)
    report = json.loads(result.stdout)
    assert (result.returncode, [c["status"] == "skipped" for c in report["contracts"]]) == (3, [True, False])
    assert report["faults"] == ["The search of Counter failed: a worker died with signal 9"]
