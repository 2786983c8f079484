"""A report names whatever was not audited."""

from command import COUNTER, write

from evmassay.auditing.config import settings_for
from evmassay.auditing.notes import notes_on
from evmassay.auditing.scope import scope_of
from evmassay.solidity.load import load_project


def test_the_notes_name_each_file_or_its_folder_and_what_was_assumed(tmp_path):
    files = dict.fromkeys(("test/A.t.sol", "test/deep/B.t.sol", "src/MockCoin.sol", "src/Bank.vy"), "")
    write(tmp_path, {**files, "src/Counter.sol": COUNTER, "src/Base.sol": "abstract contract Base {}"})
    write(tmp_path, {"hardhat.config.js": "module.exports = computed()"})
    (tmp_path / "src/Gone.sol").symlink_to("nothing.sol")
    settings = settings_for((tmp_path,), {})
    left_out, vyper, link, assumed, unused = notes_on(scope_of(load_project([tmp_path]), settings), settings)
    assert left_out.startswith(
        "Left out: 1 file of mocks, 2 files of tests. That is: src/MockCoin.sol, test/."
    )
    assert vyper == "Not audited, since only Solidity can be: src/Bank.vy (Vyper)."
    assert link.endswith(": src/Gone.sol.")
    assert assumed.startswith("hardhat.config.js computes")
    assert unused.startswith("Not audited, since no audited contract imports them: Base.")
