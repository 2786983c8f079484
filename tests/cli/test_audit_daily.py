"""The options for every day, through the command."""

import json

import pytest
from command import ENOUGH_CALLS, VAULT, assay, audit_json, write

HEAD = "pragma solidity ^0.8.0;\n"
KILL = "function kill() external { selfdestruct(payable(msg.sender)); }"
READ = ("--auditor", "patterns")
GATE = """import "pkg/Base.sol";
contract Gate is Base {
    uint256 opened;
    function open(bytes32 word) external {
        require(keccak256(abi.encode(word)) == bytes32(uint256(7)), "wrong <b>word</b>");
        opened += 1;
    }
    function drain() external { payable(msg.sender).transfer(address(this).balance); }
}"""
BASE = """contract Base {
    mapping(address => uint256) held;
    function deposit() external payable { held[msg.sender] += msg.value; }
    function withdraw() external {
        uint256 amount = held[msg.sender];
        held[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}"""


def names(report):
    return sorted(contract["name"] for contract in report["contracts"])


def test_the_file_and_the_flags_set_the_scope_and_the_verdict(tmp_path):
    sources = {
        "core/A.sol": f'import "@x/X.sol";\ncontract A is X {{\n{KILL}\n}}',
        "core/B.sol": f"contract B {{\n// assay-ignore selfdestruct: a toy\n{KILL}\n}}",
        "core/Old.sol": "contract Old {}",
        "test/Helper.sol": "contract Helper {}",
        "lib/vendored/X.sol": "abstract contract X {}",
    }
    write(tmp_path, {name: HEAD + text for name, text in sources.items()})
    settings = 'profile = "ci"\nexclude = "core/Old.sol"\nremap = "@x/=lib/vendored/"\nfail-on = "never"'
    write(tmp_path, {"foundry.toml": '[profile.ci]\nsrc = "core"', "assay.toml": settings})

    status, report = audit_json(".", *READ, cwd=tmp_path)
    assert (status, names(report), len(report["findings"])) == (0, ["A", "B"], 1)
    assert [(each["finding"]["contract"], each["reason"]) for each in report["accepted"]] == [("B", "a toy")]
    assert report["notes"][0] == "assay.toml sets profile, exclude, remap, fail-on."
    assert report["notes"][1].startswith("Left out: 1 file by --exclude, 1 file of tests.")

    flags = ("--include", "test/**", "--fail-on", "high", "--no-suppress")
    status, report = audit_json(tmp_path, *READ, *flags, cwd=tmp_path / "lib")
    assert (status, names(report), len(report["findings"])) == (1, ["A", "B", "Helper"], 2)


def test_a_library_can_be_read_though_not_deployed(tmp_path):
    write(
        tmp_path,
        {
            "Sums.sol": HEAD
            + "library Sums { function f(uint a) public pure returns (uint) { return a / 3 * a; } }"
        },
    )
    _, report = audit_json(".", *READ, cwd=tmp_path)
    assert [(each["contract"], each["function"]) for each in report["findings"]] == [("Sums", "f")]
    refusal = assay("audit", ".", "--jobs", 1, cwd=tmp_path)
    assert refusal.returncode == 2 and "nothing to deploy: Sums is a library" in refusal.stderr


@pytest.mark.slow
def test_a_search_shows_what_never_succeeded_its_coverage_and_the_balances(tmp_path):
    files = {"Gate.sol": HEAD + GATE, "node_modules/pkg/Base.sol": HEAD + BASE, "package.json": "{}"}
    write(tmp_path, files)
    _, report = audit_json(".", "--calls", ENOUGH_CALLS, "--jobs", 1, cwd=tmp_path)
    (function,) = report["contracts"][0]["unreached"]
    assert function["function"] == "open(bytes32)" and "wrong <b>word</b>" in function["reason"]
    assert "wrong &lt;b&gt;word&lt;/b&gt;" in (tmp_path / "assay-out/report.html").read_text()
    assert {"SF:Gate.sol", "DA:6,1", "DA:7,0"} <= set(
        (tmp_path / "assay-out/report.lcov").read_text().split()
    )
    (finding,) = report["findings"]
    assert {"honest", "attacker"} <= set(finding["roles"]) and len(finding["roles"]) == len(finding["story"])
    assert int(finding["readings"][0]["attack"]) < int(finding["readings"][0]["control"])
    assert (tmp_path / finding["proof"] / "audited/npm_packages/pkg/Base.sol").is_file()


@pytest.mark.slow
def test_a_proved_finding_in_the_baseline_fails_no_build_after_an_edit(tmp_path):
    vault = (VAULT / "Vault.sol").read_text()
    write(
        tmp_path, {"src/Vault.sol": vault, "assay.toml": f'calls = {ENOUGH_CALLS}\nbaseline = "known.json"'}
    )
    assert assay("audit", ".", "--update-baseline", "--jobs", 1, cwd=tmp_path).returncode == 0
    (entry,) = json.loads((tmp_path / "known.json").read_text())["findings"]
    write(tmp_path, {"src/Vault.sol": "// A new heading.\n\n" + vault.replace("amount", "owed")})
    status, report = audit_json(".", "--jobs", 1, cwd=tmp_path)
    assert (status, report["findings"], report["accepted"][0]["finding"]["id"]) == (0, [], entry["id"])
