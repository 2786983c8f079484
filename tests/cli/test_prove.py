import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from support_ladder import CONTRACTS, on_code, reentrancy, target

from evmassay.proof.export import write_project
from evmassay.proof.store import save_proof
from evmassay.proof.verdict import Proof

SOURCE = (CONTRACTS / "Targets.sol").read_text().partition("contract SoundVault")[0]
PAYS = '(bool ok,) = msg.sender.call{value: balanceOf[msg.sender]}("");'
ZEROES_FIRST = """uint256 due = balanceOf[msg.sender];
    balanceOf[msg.sender] = 0;
    (bool ok,) = msg.sender.call{value: due}("");"""
SEALED = "withdraw(bytes32 word) external { require(sha256(abi.encode(word)) == 0);"


def prove(*arguments: object) -> subprocess.CompletedProcess[str]:
    argv = [sys.executable, "-m", "evmassay", "prove", *map(str, arguments)]
    return subprocess.run(argv, capture_output=True, text=True, timeout=300)


def saved(folder: Path, proof: Proof) -> Path:
    save_proof(folder / "proof.json", proof, {})
    return folder


def test_a_real_attack_climbs_again_and_nothing_in_its_folder_is_run_trusted_or_changed(
    tmp_path: Path,
) -> None:
    proof = reentrancy()
    lie = replace(proof.harm, kind="forgery", summary="A stored lie.")
    write_project(replace(proof, harm=lie), tmp_path, title="Theft", sources={})
    (tmp_path / "foundry.toml").write_text("not = [toml")
    (tmp_path / "test/Proof.t.sol").write_text("not Solidity")

    def contents() -> dict[Path, bytes | None]:
        return {path: path.read_bytes() if path.is_file() else None for path in tmp_path.rglob("*")}

    before, finished = contents(), prove(tmp_path)
    assert (finished.returncode, contents()) == (1, before)
    assert "  1. Alice calls vault.deposit() with 5 ETH." in finished.stdout and "lie." not in finished.stdout
    rungs = [line.split()[:2] for line in finished.stdout.splitlines()[-5:-2]]
    assert rungs == [["synthetic", "passed"], ["standalone", "passed"], ["live", "passed"]]
    assert finished.stdout.endswith("The attack works.\n")


@pytest.mark.parametrize(
    ("code", "status", "outcome"), [("SoundVault", 0, "stopped"), ("Receipt", 2, "honest use broken")]
)
def test_a_stored_harm_that_the_code_does_not_show_is_refused(
    tmp_path: Path, code: str, status: int, outcome: str
) -> None:
    finished = prove(saved(tmp_path, on_code(reentrancy(), target(code))), "--format", "json")
    report = json.loads(finished.stdout)
    assert (finished.returncode, report["outcome"], report["harm"]) == (status, outcome, None)
    assert report["rungs"] == {"synthetic": "refused", "standalone": "not tried", "live": "not tried"}


@pytest.mark.parametrize(
    ("old", "new", "status", "outcome", "evidence"),
    [
        (PAYS, ZEROES_FIRST, 0, "stopped", "claimed"),
        ("not paid", "only another message", 1, "works", "live"),
        (PAYS, "bool ok;", 2, "honest use broken", "claimed"),
        ("function withdraw()", "function leave()", 1, "works", "live"),
        ("withdraw() external {", SEALED, 2, "no longer applies", "claimed"),
    ],
    ids=["a fix", "no fix", "no one can withdraw", "renamed", "out of reach"],
)
def test_changed_source_is_told_apart(
    tmp_path: Path, old: str, new: str, status: int, outcome: str, evidence: str
) -> None:
    (tmp_path / "Targets.sol").write_text(SOURCE.replace(old, new))
    finished = prove(saved(tmp_path, reentrancy()), "--against", tmp_path / "Targets.sol", "--format", "json")
    report = json.loads(finished.stdout)
    assert (finished.returncode, report["outcome"], report["evidence"]) == (status, outcome, evidence)


def test_a_revert_string_cannot_drive_the_terminal(tmp_path: Path) -> None:
    (tmp_path / "Targets.sol").write_text(
        SOURCE.replace("balanceOf[msg.sender] +=", 'require(false, "\\x1b[2J"); balanceOf[msg.sender] +=')
    )
    finished = prove(saved(tmp_path, reentrancy()), "--against", tmp_path / "Targets.sol")
    assert finished.returncode == 2 and "\\x1b[2J" in finished.stdout and "\x1b" not in finished.stdout


def test_bad_input_is_one_message(tmp_path: Path) -> None:
    missing = prove(tmp_path)
    (tmp_path / "Other.sol").write_text("pragma solidity ^0.8.20; contract Other {}")
    unrelated = prove(saved(tmp_path, reentrancy()), "--against", tmp_path / "Other.sol")
    for finished, cause in ((missing, "proof.json was not found"), (unrelated, "Vault")):
        assert (finished.returncode, finished.stdout) == (2, "")
        assert cause in finished.stderr and "Traceback" not in finished.stderr
