import shutil

import pytest
from programs import program
from support_evmbench import Trying, assert_valid, checkout, reason, scores
from support_sandbox import needs_bubblewrap

from evmassay.toolchain import npm
from evmassay.toolchain.solc import NEWEST


@pytest.mark.thorough
def test_a_hardhat_task_is_graded(tmp_path):
    needs_bubblewrap()
    program("npx")
    path = checkout(tmp_path)
    source = path / "sources/till"
    for name in ("foundry.toml", "test/Till.t.sol"):
        (source / name).unlink()
    shutil.copytree(path / "hardhat", path, dirs_exist_ok=True)
    settings = source / "hardhat.config.js"
    settings.write_text(settings.read_text().replace("NEWEST", NEWEST))
    shutil.copytree(npm.tree({"hardhat": "2.26.3"}), source / "node_modules", symlinks=True)
    trying = Trying("patch", "till", path)
    assert_valid(trying)
    grade = trying.shell("sed -i 's/creditOf.msg.sender. +=/require(msg.value < 2); &/' src/Till.sol")
    assert (scores(grade), reason(grade)) == ((1, 0), "the hidden test breaks in its set-up")
