"""A story says what a number is an amount of by what the call moves, whatever unit the search gave it."""

import pytest
from support_prover import CONTRACTS, funded, told

from evmassay.proof.amounts import Amounts
from evmassay.proof.export import project_files
from evmassay.proof.prover import judge
from evmassay.proof.story import story
from evmassay.scenario.telling import tell

SOURCE = """
contract Exchange is Bank {
    IERC20 token;
    constructor(IERC20 sold) payable { token = sold; }
    function sell(uint256 amount) public {
        token.transferFrom(msg.sender, address(this), amount);
        pay(msg.sender, amount / 2);
    }
    function sellAtPar(uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        pay(msg.sender, amount);
    }
    function sellEach(uint256[] calldata amounts) external { sell(amounts[0]); }
    function sellPoints(uint256 points) external { pay(msg.sender, points / 2); }
    function borrow(uint256 amount) external { pay(msg.sender, amount); }
}"""
STORY = """
setup:
    token = new StandInToken()
    exchange = new Exchange(token)
$funding
attack:
    alice: exchange.deposit{value: 50 ether}()
    mallory: $call
way out:
    alice: exchange.withdraw()
"""
FUNDING = funded("exchange", "mallory")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exchange")
    (folder / "Exchange.sol").write_text((CONTRACTS / "Common.sol").read_text() + SOURCE)
    return folder


@pytest.mark.parametrize(
    ("call", "right"),
    [
        ("exchange.sell(50 ether)", "exchange.sell(50 token)"),
        ("exchange.sellAtPar(50 ether)", "exchange.sellAtPar(50 token)"),
        ("exchange.sellEach([50 ether])", "exchange.sellEach([50 token])"),
        ("exchange.sellPoints(50 ether)", "exchange.sellPoints(5e19)"),
        ("exchange.borrow(50e18 token)", "exchange.borrow(50 ETH)"),
        ("exchange.borrow(50 ether)", "exchange.borrow(50 ETH)"),
        ("token.approve(alice, 50 ether)", "token.approve(Alice, 50 token)"),
    ],
)
def test_a_number_is_told_as_what_the_call_moves(folder, call, right):
    scenario = told(STORY, folder, call=call, funding=FUNDING)
    step = Amounts(scenario).relabelled(scenario.steps[1])
    assert tell(step, scenario, {"token": 18}) == f"Mallory calls {right}."


def test_the_story_and_the_test_are_relabelled_and_the_saved_proof_is_not(folder):
    proof = judge(told(STORY, folder, call="exchange.sellPoints(100 ether)", funding=""))
    assert story(proof)[1] == "Mallory calls exchange.sellPoints(1e20)."
    files = project_files(proof, title="Theft", sources={})
    assert "100 ETH" not in files["test/Proof.t.sol"] + files["README.md"]
    assert "100 ether" not in files["test/Proof.t.sol"]
    assert proof.scenario.steps[1].arguments[0].unit == "ETH"
