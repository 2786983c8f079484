"""A change that only moves the bug is no fix, and one that takes the function away is."""

import pytest
from prover_stories import REENTRY
from support_prover import CONTRACTS, funded, told

from evmassay.proof.fix import check_fix
from evmassay.proof.prover import judge
from evmassay.search.fixes import check_and_search
from evmassay.search.triage.tidy import tidied
from evmassay.solidity.load import load_project

ALL = "pay(msg.sender, address(this).balance);"
SWEEP = f"function sweep(uint8 key) external {{ require(key == 7); {ALL} }}"
STORY = """
setup:
    till = new Till()
attack:
    alice: till.deposit{value: 5 ether}()
    mallory: till.sweep(7)
way out:
    alice: till.withdraw()
"""


def written(folder, body, edit=("", "")):
    common = (CONTRACTS / "Common.sol").read_text()
    folder.mkdir(exist_ok=True)
    (folder / "Till.sol").write_text(f"{common}\ncontract Till is Bank, Owned {{ {body} }}".replace(*edit))
    return folder


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    return judge(told(STORY, written(tmp_path_factory.mktemp("old"), SWEEP)))


def checked(proof, folder, body, edit=("", "")):
    return check_and_search(proof, load_project([written(folder, body, edit)]))


def calls(check):
    return [step.function for step in check.proof.scenario.attack if step.kind == "call"]


@pytest.mark.parametrize(
    ("body", "function"),
    [
        (SWEEP.replace("sweep", "sweepAll"), "sweepAll(uint8)"),
        (SWEEP.replace("sweep", "sweepAll") + " receive() external payable {}", "sweepAll(uint8)"),
        (SWEEP.replace("uint8", "uint64"), "sweep(uint64)"),
        (
            "function sweep(address to, uint8 key, uint256 n) external { require(key == 7); pay(to, n); }",
            "sweep(address,uint8,uint256)",
        ),
        (
            f"function drain(uint256 pin, bool) external {{ require(pin == 31337007); {ALL} }}",
            "drain(uint256,bool)",
        ),
        (SWEEP.replace("7", "9"), "sweep(uint8)"),
    ],
    ids=["renamed", "beside receive", "a wider type", "more arguments", "all changed", "another key"],
)
def test_a_bug_that_has_only_moved_still_works(swept, tmp_path, body, function):
    check = checked(swept, tmp_path, body)
    assert (check.outcome, check.is_changed) == ("still works", True)
    assert function in calls(check)


@pytest.mark.parametrize(
    "body",
    [
        "",
        pytest.param(
            SWEEP.replace("(uint8 key) external", "All(uint8 key) external onlyOwner"), marks=pytest.mark.slow
        ),
        "function sweep(address to) external onlyOwner { pay(to, 0); }",
    ],
    ids=["removed", "renamed and guarded", "other arguments and guarded"],
)
def test_a_function_that_is_removed_or_guarded_is_fixed(swept, tmp_path, body):
    assert checked(swept, tmp_path, body).outcome == "stopped"


def test_a_change_that_cannot_be_followed_is_not_called_a_fix(swept, tmp_path):
    body = f"function sweep(uint8, bytes32 word) external {{ require(sha256(abi.encode(word)) == 0); {ALL} }}"
    check = checked(swept, tmp_path, body)
    assert (check.outcome, check.reason) == (
        "no longer applies",
        "till.sweep(uint8) is gone, and it is not plain how to use sweep(uint8,bytes32) instead",
    )


@pytest.mark.slow
def test_renaming_what_honest_users_call_breaks_nothing(swept, tmp_path):
    check = checked(swept, tmp_path, "", ("deposit", "put"))
    assert (check.outcome, check.notes) == (
        "stopped",
        ("till.deposit() is gone, so put() was used in its place.",),
    )


def test_a_function_that_is_too_wide_to_try_may_be_the_old_one(swept, tmp_path):
    project = load_project(
        [written(tmp_path, SWEEP.replace("uint8 key", "uint8 key, uint256[999] calldata"))]
    )
    assert check_fix(swept, project).outcome == "no longer applies"


def test_a_function_behind_a_proxy_is_followed(tmp_path):
    proxy = """} contract Front {
        address immutable logic;
        constructor(address code) { logic = code; }
        fallback() external payable { (bool ok,) = logic.delegatecall(msg.data); require(ok); }"""
    story = STORY.replace("till = new Till()", "logic = new Till()\n    till = new Front(logic) as Till")
    proof = judge(told(story, written(tmp_path / "old", SWEEP + proxy)))
    check = checked(proof, tmp_path / "new", SWEEP + proxy, ("sweep", "sweepAll"))
    assert (check.outcome, calls(check)) == ("still works", ["sweepAll(uint8)"])


def test_a_renamed_function_is_followed_into_a_callback(tmp_path):
    body = """function withdraw() public override {
        pay(msg.sender, credit[msg.sender]); delete credit[msg.sender];
    }"""
    proof = judge(told(REENTRY, written(tmp_path / "old", body), Bank="Till"))
    check = checked(proof, tmp_path / "new", body, ("withdraw", "leave"))
    assert (check.outcome, check.reason, calls(check)) == (
        "still works",
        proof.harm.summary,
        ["deposit()", "leave()"],
    )


def test_another_bug_that_was_always_there_does_not_undo_the_fix(tmp_path):
    other = f"function spill() external {{ {ALL} }}"
    proof = judge(told(STORY, written(tmp_path / "old", SWEEP + other)))
    check = checked(proof, tmp_path / "new", other)
    assert (check.outcome, check.notes) == (
        "stopped",
        ("The search also proved an attack through till.spill. Run assay audit for it.",),
    )


def test_the_search_gets_back_the_actors_and_funds_that_a_proof_has_lost(tmp_path):
    body = """IERC20 token;
    constructor(IERC20 held) { token = held; }
    function put(uint256 n) external {
        token.transferFrom(msg.sender, address(this), n); credit[msg.sender] += n;
    }
    function take(uint8 key) external {
        token.transfer(msg.sender, key == 7 ? token.balanceOf(address(this)) : release(msg.sender));
    }"""
    story = f"""setup:
        token = new StandInToken()
        till = new Till(token)
        {funded("till", "alice")}
    attack:
        alice: till.put(5e18 token)
        mallory: till.take(7)
    way out:
        alice: till.take(0)"""
    proof = tidied(judge(told(story, written(tmp_path / "old", body))), 0)
    assert [actor.name for actor in proof.scenario.actors] == ["deployer", "alice", "mallory"]
    assert checked(proof, tmp_path / "new", body.replace("7", "9")).outcome == "still works"
