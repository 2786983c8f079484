"""Which discovery becomes the finding. The ladder is the real one, and checks only a proof's gauges."""

from dataclasses import replace

import pytest
from command import write

from evmassay.auditing.scope import scope_of
from evmassay.auditors.search.describe import describe
from evmassay.auditors.search.proving import Proving
from evmassay.auditors.settings import Settings
from evmassay.errors import ToolError
from evmassay.proof.verdict import Gauge, Harm, Proof, Unit
from evmassay.report.folder import OutFolder
from evmassay.scenario.codes import STAND_IN_TOKEN, built_in, code_of
from evmassay.scenario.expressions import Num, View
from evmassay.scenario.model import Actor, Call, Deploy, Scenario
from evmassay.search.events import Cause, Discovery, Task
from evmassay.search.groups import Group
from evmassay.solidity.load import load_project

FILES = {
    "Dial.sol": "pragma solidity ^0.8.0;\n"
    "contract Dial { uint public at; function set(uint to) public { at = to; } }",
    "Other.sol": "pragma solidity ^0.8.0;\ncontract Other {}",
}
CAUSE = Cause(
    "Dial.set/open", "access-control", "Anyone can set the dial", "Dial.sol:Dial", "set", "Dial.sol", 2
)


@pytest.fixture(scope="module")
def scope(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dial")
    write(folder, FILES)
    return scope_of(load_project([folder]), Settings((folder,), contracts=("Dial",)))


@pytest.fixture
def announced():
    return []


@pytest.fixture
def proving(scope, tmp_path, announced):
    return Proving(scope, OutFolder.prepare(tmp_path, []), announced.append)


def discovery(scope, to, rank=0, claimed=None):
    """Mallory sets the dial. A claim that it then reads much more is one that the ladder refuses."""
    scenario = Scenario(
        "cancun",
        (Actor("deployer", "deployer"), Actor("mallory", "attacker")),
        (code_of(scope.targets[0], "Dial", {}),),
        setup=(Deploy("deployer", "dial", "Dial"),),
        steps=(Call("mallory", "dial", "set(uint256)", (Num(to),)),),
    )
    gauge = Gauge("the dial", View("dial", "at()"), start=0, attack=claimed or to, control=0)
    harm = Harm("takeover", f"The dial reads {to}.", (gauge,), contract="dial")
    return Discovery(Proof(scenario, harm, ()), CAUSE, (rank,))


def add(proving, found, shard=0):
    proving.add(Task(Group(("Dial.sol:Dial",), ()), 0, shard), found)


def climb(proving, settle):
    proving.advance(1, settle=settle)
    while proving.climbing:
        proving.collect(1)
        proving.advance(1, settle=settle)


def test_the_first_proof_is_announced_and_the_best_unrefused_one_is_reported(scope, proving, announced):
    add(proving, discovery(scope, 5, rank=3))
    climb(proving, settle=False)
    add(proving, discovery(scope, 4, rank=2), shard=1)
    add(proving, discovery(scope, 3, rank=2), shard=0)
    add(proving, discovery(scope, 1, rank=1, claimed=100))
    climb(proving, settle=False)
    (early,) = (update.finding for update in announced)
    assert "The dial reads 5." in (early.proof / "proof.json").read_text()

    climb(proving, settle=True)
    (finding,), (refused,), faults = proving.results()
    assert (finding.outcome, finding.evidence, faults, len(announced)) == ("The dial reads 3.", "live", [], 1)
    assert (refused.contract, refused.function, refused.rung) == ("Dial", "set", "standalone")
    assert list(finding.proof.parent.iterdir()) == [early.proof]
    assert "The dial reads 3." in (finding.proof / "proof.json").read_text()
    assert [path.name for path in (finding.proof / "audited").iterdir()] == ["Dial.sol"]


def test_a_refused_attack_is_no_finding_and_leaves_no_folder(scope, proving, tmp_path):
    add(proving, discovery(scope, 1, claimed=100))
    climb(proving, settle=True)
    findings, refused, _ = proving.results()
    assert (findings, len(refused)) == ([], 1)
    assert not (tmp_path / "proofs").exists()


def test_a_cause_in_a_contract_that_was_not_chosen_is_dropped(scope, proving):
    add(proving, replace(discovery(scope, 1), cause=replace(CAUSE, artifact="Other.sol:Other")))
    assert proving.results() == ([], [], [])


def test_with_no_time_to_climb_it_is_reported_as_synthetic_with_its_project(scope, proving):
    add(proving, discovery(scope, 1))
    (finding,), _, faults = proving.results()
    assert (finding.evidence, faults) == ("synthetic", [])
    assert "interrupted" in finding.notes[0]
    assert (finding.proof / "foundry.toml").is_file()


def test_a_broken_tool_is_a_fault_and_the_finding_stays(scope, proving, monkeypatch):
    def broken(*_, **__):
        raise ToolError("forge is missing.")

    monkeypatch.setattr("evmassay.auditors.search.attempt.climb", broken)
    add(proving, discovery(scope, 1))
    climb(proving, settle=True)
    (finding,), _, faults = proving.results()
    assert (finding.evidence, faults) == ("synthetic", ["A proof could not be checked: forge is missing."])


@pytest.mark.parametrize(
    ("kind", "assumes", "severity"),
    [("theft", (), "high"), ("theft", ("x",), "medium"), ("lock", (), "medium"), ("lock", ("x", "y"), "low")],
)
def test_an_assumption_lowers_the_severity_by_one_level(scope, kind, assumes, severity):
    found = discovery(scope, 1)
    proof = Proof(replace(found.proof.scenario, assumes=assumes), replace(found.proof.harm, kind=kind), ())
    assert describe(replace(found, proof=proof), scope).severity == severity


def test_a_loss_is_in_its_tokens_units_and_a_stand_in_is_noted(scope):
    found = discovery(scope, 1)
    scenario = found.proof.scenario
    scenario = replace(
        scenario,
        codes=(*scenario.codes, built_in(STAND_IN_TOKEN)),
        setup=(Deploy("deployer", "usd", STAND_IN_TOKEN), *scenario.setup),
    )
    harm = replace(found.proof.harm, unit="usd", amount=2_500_000)
    finding = describe(replace(found, proof=Proof(scenario, harm, (Unit("usd", 6),))), scope)
    assert finding.loss == "2.5 usd"
    assert finding.notes == ("usd is a standard contract of ours that stands in for the real one.",)


def test_the_id_survives_an_edit_that_moves_the_line(scope):
    found = discovery(scope, 1)
    moved, other = (replace(found, cause=replace(CAUSE, **change)) for change in ({"line": 9}, {"key": "k"}))
    assert describe(moved, scope).id == describe(found, scope).id != describe(other, scope).id


def blamed_on(function, found, bug_class="accounting"):
    cause = replace(CAUSE, key=f"Dial.{function}", function=function, bug_class=bug_class)
    return replace(found, cause=cause)


def with_both_calls(found):
    scenario = found.proof.scenario
    steps = (Call("mallory", "dial", "at()"), *scenario.steps)
    return replace(found, proof=replace(found.proof, scenario=scenario.with_steps(steps)))


def test_two_attacks_that_each_need_the_others_function_are_one_finding(scope, proving):
    add(proving, blamed_on("set", with_both_calls(discovery(scope, 1, rank=2))))
    add(proving, blamed_on("at", with_both_calls(discovery(scope, 2, rank=1))), shard=1)
    assert [finding.function for finding in proving.results()[0]] == ["at"]


def test_an_attack_that_does_without_the_others_function_is_another_finding(scope, proving):
    add(proving, blamed_on("set", discovery(scope, 1)))
    add(proving, blamed_on("at", with_both_calls(discovery(scope, 2))), shard=1)
    assert len(proving.results()[0]) == 2


def test_a_reentrancy_is_not_merged_with_wrong_accounts_in_the_same_functions(scope, proving):
    add(proving, blamed_on("set", with_both_calls(discovery(scope, 1)), "reentrancy"))
    add(proving, blamed_on("at", with_both_calls(discovery(scope, 2))), shard=1)
    assert len(proving.results()[0]) == 2
