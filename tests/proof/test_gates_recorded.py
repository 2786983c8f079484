"""Each story is one that a test of a sound contract tells, with an attacker who makes the most of it."""

from dataclasses import replace
from unittest import mock

import pytest
from command import write
from support_recording import record, story_of, system_of, with_one_test

from evmassay.proof.gates import default, recorded
from evmassay.proof.prover import judge
from evmassay.proof.verdict import Proof
from evmassay.scenario.expressions import ETHER, Blob, Num, Ref, Text
from evmassay.scenario.model import Call

DEPOSIT = Call("alice", "locker", "deposit()", value=Num(5 * 10**18, ETHER))
LEAVING = Call("alice", "locker", "withdraw()")
SALVAGE = Call("mallory", "locker", "salvage(address)", (Ref("alice"),))
POKE = Call("mallory", "locker", "poke()")
RECOVERY = Call("mallory", "locker", "recover(address,string)", (Ref("alice"), Text("open sesame")))


def told(*steps, way_out=(LEAVING,)):
    return replace(system_of("locker").scenario, steps=steps, way_out=way_out)


@pytest.mark.parametrize(
    ("steps", "way_out", "reason"),
    [
        ((Call("deployer", "locker", "abandon()"), SALVAGE), LEAVING, "do just as well without"),
        ((Call("deployer", "locker", "abandon()"), SALVAGE), replace(SALVAGE, actor="alice"), "just as well"),
    ],
    ids=["a reckless owner", "her new way out"],
)
def test_what_only_a_test_makes_possible_is_no_theft(monkeypatch, steps, way_out, reason):
    scenario = told(DEPOSIT, *steps, way_out=(way_out,))
    assert reason in judge(scenario, kinds=["theft"]).reason
    monkeypatch.setattr(recorded, "honest_use", lambda case, harm: None)
    assert isinstance(judge(scenario, kinds=["theft"]), Proof)


@pytest.mark.parametrize("keeper", ["deployer", "bob"])
def test_a_keepers_tip_is_nobodys_claim(keeper):
    scenario = told(DEPOSIT, POKE, way_out=(replace(POKE, actor=keeper),))
    assert "any stranger could collect" in judge(scenario, kinds=["theft"]).reason


def test_a_mock_that_crashes_before_the_victim_can_leave_is_the_tests_doing():
    crash = Call("deployer", "feed", "setPrice(uint256)", (Num(0),))
    scenario = told(DEPOSIT, crash, SALVAGE)
    assert "feed.setPrice to turn against the victim" in judge(scenario, kinds=["theft"]).reason
    with mock.patch.object(default, "in_time", return_value=None):
        assert "only a test can do" in judge(scenario, kinds=["theft"]).reason


def test_a_zero_setting_is_reckless_even_where_an_honest_user_makes_use_of_it():
    no_bar = Call("deployer", "locker", "setBar(uint256)", (Num(0),))
    scenario = told(no_bar, DEPOSIT, replace(SALVAGE, actor="bob", arguments=(Ref("bob"),)), SALVAGE)
    assert "a reckless setting" in judge(scenario, kinds=["theft"]).reason


def test_a_secret_from_a_test_is_hers_to_use_only_once_the_chain_has_shown_it(tmp_path):
    body = """contract T { Locker locker = new Locker(Feed(address(1)), keccak256("open sesame"));
        function test_it() public { locker.deposit{value: 1 ether}(); } }"""
    [system] = record(with_one_test(tmp_path, body)).systems
    scenario = replace(system.scenario, way_out=(LEAVING,))
    assert "has not shown her" in judge(scenario.with_steps((DEPOSIT, RECOVERY)), kinds=["theft"]).reason
    shown = replace(RECOVERY, actor="bob", arguments=(Ref("bob"), Text("open sesame")))
    assert isinstance(judge(scenario.with_steps((DEPOSIT, shown, RECOVERY)), kinds=["theft"]), Proof)


def test_a_fee_that_anybody_can_collect_is_stolen_only_from_one_whom_the_contract_names():
    story = story_of("market", "test_fees")
    naming, *steps = (step for act in story.acts for step in act)
    theft = Call("mallory", "market", "collectFees(address,address)", (Ref("usd"), Ref("mallory")))
    scenario = replace(system_of("market").scenario, way_out=story.way_out)
    assert isinstance(judge(scenario.with_steps((naming, *steps, theft)), kinds=["theft"]), Proof)
    assert "any stranger" in judge(scenario.with_steps((*steps, theft)), kinds=["theft"]).reason


@pytest.mark.parametrize(("checked", "is_theft"), [("to", False), ("address(0)", True)])
def test_a_mock_verifier_speaks_only_for_what_honest_parties_show_it(tmp_path, checked, is_theft):
    pool = """pragma solidity ^0.8.20;
    interface Verifier { function verify(bytes calldata proof, address to) external view returns (bool); }
    contract Pool { Verifier verifier; constructor(Verifier v) { verifier = v; }
        function deposit() external payable {}
        function withdraw(bytes calldata proof, address to) external {
            require(verifier.verify(proof, CHECKED)); payable(to).transfer(address(this).balance); } }"""
    body = """import '../src/Pool.sol';
    contract Yes { function verify(bytes calldata, address) external pure returns (bool) { return true; } }
    contract T { Pool pool = new Pool(Verifier(address(new Yes())));
        function test_it() public { pool.deposit{value: 1 ether}(); } }"""
    project = with_one_test(tmp_path, body)
    write(project, {"src/Pool.sol": pool.replace("CHECKED", checked)})
    [system] = record(project).systems
    hers, theft = (
        Call(who, "pool", "withdraw(bytes,address)", (Blob(b"\x01"), Ref(who)))
        for who in ("alice", "mallory")
    )
    scenario = replace(system.scenario, steps=(replace(DEPOSIT, target="pool"), theft), way_out=(hers,))
    verdict = judge(scenario, kinds=["theft"])
    assert isinstance(verdict, Proof) if is_theft else "a mock that accepts anything" in verdict.reason
