"""What a shard says it has checked."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import pytest
from command import ROOT, write

import evmassay
from evmassay.chain.engine import keccak
from evmassay.scenario.expressions import Num
from evmassay.scenario.model import Call
from evmassay.search.events import Task
from evmassay.search.groups import Group, guess
from evmassay.search.searcher import Searcher
from evmassay.solidity.load import load_project
from evmassay.system.model import Recorded

FILES = {
    "lib/Base.sol": """pragma solidity ^0.8.20;
abstract contract Base {
    uint256 public level;
    function raise() external { level += 1; }
}""",
    "Pot.sol": """pragma solidity ^0.8.20;
import "./lib/Base.sol";
contract Pot is Base {
    mapping(address => uint256) public bids;
    function start() external { require(level > 2**200); level = 0; }
    function open(uint256 word) external {
        require(keccak256(abi.encode(word)) == keccak256(abi.encode(uint256(keccak256("word")) >> 8)));
        level = 7;
    }
    function bid() external payable { bids[msg.sender] += msg.value; }
    function take() external {
        uint256 amount = bids[msg.sender];
        bids[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok);
    }
}""",
    "Harness.sol": """pragma solidity ^0.8.20;
import "./Pot.sol";
contract Harness is Pot { function peek() external view returns (uint256) { return level * 2; } }""",
}


def searched(folder):
    project = load_project([folder / "Pot.sol", folder / "Harness.sol"])
    by_name = {artifact.name: artifact for artifact in project.artifacts}
    harness = replace(by_name["Harness"], name="Pot", source=by_name["Pot"].source)
    word = Num(int.from_bytes(keccak(b"word")) >> 8)
    system = replace(
        guess(project, by_name["Harness"], 0, 0),
        artifacts={"harness": harness},
        source="PotTest",
        stories=(Recorded("PotTest.test_open", ((Call("alice", "harness", "open(uint256)", (word,)),),)),),
        in_genesis=frozenset({("harness", "start()")}),
    )
    events, task = [], Task(Group((harness.key,), (system,)), 0, 0, calls=1_500)
    audited = replace(project, artifacts=(by_name["Pot"],))
    Searcher(audited, [harness]).run(task, events.append, lambda: False)
    return events[-1].contracts[harness.key]


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    """A process can count blocks for one project only."""
    folder = tmp_path_factory.mktemp("pot")
    write(folder, FILES)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(searched, folder).result()


def test_what_succeeded_in_genesis_or_in_a_recorded_story_has_succeeded(checked):
    assert checked.failures == ()
    assert {"start()", "open(uint256)"} <= checked.usage.honest


def test_coverage_comes_from_the_harness_with_inherited_lines_and_without_its_own(checked):
    assert {("lib/Base.sol", 4), ("Pot.sol", 8)} <= checked.covered
    assert {source for source, _ in checked.lines} == {"lib/Base.sol", "Pot.sol"}


def test_an_attack_that_costs_a_trader_money_and_is_refused_is_reported_with_the_reason(tmp_path):
    outcome = evmassay.audit(ROOT / "examples/sound/BondingCurve.sol", calls=15_000, out=tmp_path)
    refused = next(each for system in outcome.systems for each in system.refused)
    assert (outcome.findings, refused.harm, refused.gate) == ((), "theft", "ordinary path")
    assert "would cause the same loss" in refused.reason
    assert any("bondingCurve.buy(" in step for step in refused.steps)
