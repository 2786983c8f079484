import pytest
from command import COUNTER, assay, audit_json, write

HEAD = "pragma solidity ^0.8.0;\n"
BROKEN = {
    "Typo.sol": (HEAD + "contract Typo { function f() public { missing(); } }", "Undeclared identifier"),
    "Lost.sol": (HEAD + 'import "./Absent.sol";\ncontract Lost {}', "Absent.sol"),
    "Never.sol": ("pragma solidity >0.8.0 <0.7.0;\ncontract Never {}", ">0.8.0 <0.7.0"),
}
STILLBORN = HEAD + 'contract Stillborn { constructor() { revert("no way"); } function f() public {} }'
GREEDY = """
contract Greedy {
    uint256 count;
    function spin() external { while (true) { count = count == 1 ? 2 : 1; } }
    function hoard() external { count = new bytes(2 ** 40).length; }
}
"""


def complaint(result):
    assert (result.returncode, result.stdout) == (2, "")
    _, message = result.stderr.split("assay: ")
    return message


def test_a_missing_path(tmp_path):
    assert "nowhere.sol" in complaint(assay("audit", "nowhere.sol", cwd=tmp_path))
    assert list(tmp_path.iterdir()) == []


def test_a_folder_with_no_solidity(tmp_path):
    write(tmp_path, {"docs/notes.txt": ""})
    assert ".sol" in complaint(assay("audit", "docs", cwd=tmp_path))


@pytest.mark.parametrize("name", BROKEN)
def test_a_file_that_cannot_be_compiled_gives_one_message_with_the_cause(tmp_path, name):
    text, cause = BROKEN[name]
    write(tmp_path, {name: text})
    message = complaint(assay("audit", name, cwd=tmp_path))
    assert name in message
    assert cause in message


def test_nothing_deployable(tmp_path):
    write(tmp_path, {"I.sol": HEAD + "interface IVault {}"})
    assert "IVault is an interface" in complaint(assay("audit", ".", cwd=tmp_path))


def test_an_unusable_output_folder_is_found_before_the_search(tmp_path):
    write(tmp_path, {"Counter.sol": COUNTER, "taken": ""})
    assert "is a file" in complaint(assay("audit", ".", "--out", "taken", "--budget", 3000, cwd=tmp_path))


def test_other_contracts_are_still_audited_and_the_broken_are_never_clean(tmp_path):
    broken = {name: text for name, (text, _) in BROKEN.items()}
    write(tmp_path, {"Counter.sol": COUNTER, "Stillborn.sol": STILLBORN, **broken})
    status, report = audit_json(".", "--calls", 2_000, cwd=tmp_path)
    contracts = {contract["file"]: contract for contract in report["contracts"]}
    counter = contracts.pop("Counter.sol")
    assert (status, report["findings"], report["faults"]) == (2, [], [])
    assert (counter["status"], counter["coverage"]) == ("searched", 1)
    causes = {"Stillborn.sol": "no way", **{name: cause for name, (_, cause) in BROKEN.items()}}
    assert {name: contract["status"] for name, contract in contracts.items()} == dict.fromkeys(
        causes, "skipped"
    )
    for name, cause in causes.items():
        assert cause in contracts[name]["reason"]


def test_skipping_can_be_allowed_and_any_text_fits_an_ascii_terminal(tmp_path):
    write(tmp_path, {"Zoë.sol": STILLBORN})
    result = assay("audit", ".", "--calls", 300, "--allow-skipped", cwd=tmp_path, PYTHONIOENCODING="ascii")
    assert result.returncode == 0
    assert r"Zo\xeb.sol  skipped" in result.stdout
    assert result.stdout.endswith("\n\n1 contract could not be checked.\n")


def test_endless_loops_and_huge_allocations_end_at_the_gas_limit(tmp_path):
    write(tmp_path, {"Greedy.sol": HEAD + GREEDY})
    status, report = audit_json(".", "--budget", 2, "--jobs", 1, "--allow-skipped", cwd=tmp_path)
    [contract] = report["contracts"]
    assert (status, report["faults"], contract["status"] != "skipped") == (0, [], True)
    assert contract["calls"] > 0
