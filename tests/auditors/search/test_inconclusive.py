"""A contract that was never really used or attacked is not called clean."""

from dataclasses import replace

import pytest
from command import COUNTER, assay, audit_json, write
from support_search import CONTRACTS

from evmassay.bench.auditors import answer_of
from evmassay.findings import ContractReport, Outcome

NOBODY_OUT = "An honest party got in, but none got out: "


@pytest.fixture(scope="module")
def audited(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ways")
    return audit_json(CONTRACTS / "Uses.sol", "--calls", 7_000, "--jobs", 1, cwd=folder)


@pytest.fixture
def contracts(audited):
    return {each["name"]: each for each in audited[1]["contracts"]}


@pytest.mark.parametrize(
    "name", ["Guestbook", "Sale", "Burner", "Jar", "Tap", "Formula", "Passing", "Strategy"]
)
def test_a_contract_that_holds_nothing_keeps_all_or_pays_back_is_searched(contracts, name):
    assert (contracts[name]["status"], contracts[name]["reason"]) == ("searched", None)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("NoWayIn", "No honest party got in and out: donate never"),
        ("NoWayOut", f"{NOBODY_OUT}burn never"),
        ("PaysNothing", f"{NOBODY_OUT}take never"),
        ("Arbitrated", f"{NOBODY_OUT}release never"),
        ("PassingForGood", f"{NOBODY_OUT}take never"),
        ("Unlisted", "None of its state-changing functions succeeded."),
    ],
)
def test_a_contract_that_nobody_could_use_is_inconclusive(contracts, name, cause):
    assert contracts[name]["status"] == "inconclusive"
    assert contracts[name]["reason"].startswith(cause)


def test_that_is_status_2_with_no_finding_and_no_fault(audited):
    status, report = audited
    assert (status, report["findings"], report["faults"]) == (2, [], [])


def test_honest_use_counts_nested_calls_and_not_what_only_attackers_did(contracts):
    assert contracts["Strategy"]["honest"] == ["invest()", "pay(address,uint256)"]
    assert "take()" not in contracts["PaysNothing"]["honest"]
    assert [each["function"] for each in contracts["PaysNothing"]["unreached"]] == ["ripen(bytes32)"]


def test_a_contract_with_no_function_to_attack_takes_no_budget_and_has_its_views_read(contracts):
    assert [contracts["Formula"][field] for field in ("calls", "attacks", "coverage")] == [0, None, 1]


def test_the_report_has_each_story_with_its_stakes(audited):
    [system] = (each for each in audited[1]["systems"] if "Passing" in each["contracts"])
    assert (system["source"], system["setup"][0]) == (None, "The deployer deploys Passing as passing.")
    assert system["stories"][0] == {
        "test": None,
        "steps": ["Alice calls passing.deposit", "Alice calls passing.withdraw"],
        "stakes": [{"party": "Alice", "put_in": ["5 ETH"], "got_out": ["5 ETH"]}],
    }


def test_next_to_no_attacks_are_inconclusive_unless_that_is_allowed(tmp_path):
    write(tmp_path, {"Counter.sol": COUNTER})
    results = [
        assay("audit", ".", "--calls", 100, *flag, cwd=tmp_path) for flag in ((), ("--allow-skipped",))
    ]
    assert [result.returncode for result in results] == [2, 0]
    assert all("attacks were tried. Raise --calls" in result.stdout for result in results)


def test_in_a_benchmark_it_is_no_gap_which_would_count_as_a_false_alarm():
    contract = ContractReport("Pool", "Pool.sol", "inconclusive", "Nobody got out.")
    assert answer_of(Outcome((), (contract,))).unchecked is None
    assert answer_of(Outcome((), (replace(contract, status="skipped"),))).unchecked
