import json
import shutil

import pytest
from command import assay, audit_json, write
from support_recording import PROJECT, copied, record, recording, story_of, system_of, with_one_test
from support_setup import change, forge_test, world_of

from evmassay.errors import InputError
from evmassay.plan.reach import reach
from evmassay.scenario.draw import Draw
from evmassay.scenario.expressions import Math, Now, Num, Ref, Returned, View
from evmassay.scenario.model import Call, Deploy, Note, Wait
from evmassay.scenario.stage import staged
from evmassay.system.recording import cache, recorder, suites


def note(found, words):
    [text] = [each for each in found.notes if words in each]
    return text


def test_a_fuzz_test_becomes_a_story_with_a_users_amount_and_late_bound_values():
    story = story_of("market", "testFuzz_in_and_out")
    (deposit,), (wait,) = story.acts
    [withdrawal] = story.way_out
    key, amount, deadline = deposit.arguments
    assert (deposit.actor, key.items[0], amount) == ("alice", Ref("usd"), Num(100 * 10**18, "usd"))
    assert (deadline, wait) == (Math("add", Now(), Num(10)), Wait(3 * 86_400))
    assert (withdrawal.actor, withdrawal.arguments) == ("alice", (Returned(deposit.label),))


def test_every_story_holds_under_other_keys_a_signature_of_a_changing_id_included():
    assert any(isinstance(step, Note) for step in story_of("market", "test_signature").steps)
    for system in recording().systems:
        with staged(system.scenario, Draw("other keys")) as stage:
            assert system.stories and all(stage.works(story.steps) for story in system.stories)


def test_the_planner_learns_from_the_stories_and_keeps_a_signature_with_its_call():
    system = system_of("market")
    with staged(system.scenario, Draw("any")) as stage:
        story = story_of("market", "test_signature")
        usage = reach(stage, system.numbers, 1_500, [story.steps])
        signed = [steps for steps in usage.procedures if steps[-1].function.startswith("withdrawBySig")]
        assert signed and all(map(stage.works, usage.procedures))
        assert all(any(isinstance(step, Note) for step in steps) for steps in signed)


def test_a_stake_in_wei_is_enlarged():
    amounts = [
        e for step in story_of("market", "test_fees").steps for e in step.arguments if e.kind == "number"
    ]
    assert amounts == [Num(2 * 10**18, "usd")]


def test_a_harness_is_the_audited_contract_without_its_own_functions():
    system = system_of("market")
    assert system.artifacts["market"].key == "src/Market.sol:Market"
    assert not any("forgeFees" in each for each in system.scenario.contracts["market"].by_signature)
    assert ("market", "list((address,uint256))") in system.in_genesis


def test_attackers_get_what_a_test_deals_its_users_even_of_a_token_with_no_mint():
    with staged(system_of("market").scenario, Draw("any")) as stage:
        assert stage.holdings("mallory")[1:] == stage.holdings("alice")[1:] >= (10**27,)
        assert stage.word(View("usd", "allowance(address,address)", (Ref("mallory"), Ref("market"))))


def test_what_a_test_deploys_from_an_artifact_is_a_system():
    system = system_of("locker")
    assert [step.name for step in system.scenario.setup if isinstance(step, Deploy)] == ["locker"]
    assert system.artifacts["locker"].key == "src/Locker.sol:Locker"


def test_tests_that_fork_use_ffi_or_fail_are_passed_over_by_name():
    assert note(recording(), "forks are off").endswith(": MarketTest.test_fork.")
    assert note(recording(), "ffi is off").endswith(": MarketTest.test_ffi.")
    assert note(recording(), "they fail").endswith(": MarketTest.test_wrong.")


def test_only_permitted_files_in_the_project_are_read_and_a_changed_one_is_read_again(tmp_path):
    project = copied(tmp_path)
    write(project, {".env": "KEY=1", "../outside.txt": "text"})
    (project / "data/link.txt").symlink_to(tmp_path / "outside.txt")
    found = record(project, "test_reads_*")
    assert note(found, "Tests that passed: 1.")
    refused = note(found, "files are off")
    assert all(name in refused for name in ("a_dotfile", "a_private_file", "through_a_link"))
    write(project, {"data/public.txt": "other"})
    assert note(record(project, "test_reads_*"), "they fail").endswith("test_reads_a_file.")


def test_a_second_recording_runs_nothing_unless_forge_is_another(monkeypatch):
    first = recording()
    monkeypatch.setattr(suites, "compiled", lambda *_: 1 / 0)
    assert record(PROJECT) == first
    monkeypatch.setattr(cache, "version_of", lambda program: "9.9.9")
    with pytest.raises(ZeroDivisionError):
        record(PROJECT)


@pytest.mark.parametrize("pattern", ["LockerTest", "test/Locker.t.sol", "Locker*.test_poke"])
def test_a_pattern_chooses_tests(pattern):
    assert [list(system.artifacts) for system in record(PROJECT, pattern).systems] == [["locker"]]


def test_a_pattern_that_matches_nothing_is_an_error():
    with pytest.raises(InputError, match="No Solidity test matches --tests Nothing"):
        record(PROJECT, "Nothing")


def test_many_tests_are_shared_out_among_the_suites(monkeypatch):
    monkeypatch.setattr(recorder, "MOST_TESTS", 7)
    assert recorder._shared_out([[1, 2, 3, 4, 5], [6], [7, 8, 9, 10]]) == [[1, 2, 3], [6], [7, 8, 9]]


def test_a_test_file_that_does_not_compile_costs_no_other(tmp_path):
    project = copied(tmp_path)
    write(project, {"test/Broken.t.sol": "import './Gone.sol'; contract T { function test_it() public {} }"})
    found = record(project)
    assert "test/Broken.t.sol" in note(found, "don't compile") and len(found.systems) == 2


def test_a_suite_whose_mock_does_the_sums_of_an_audited_formula_is_passed_over(tmp_path):
    suite = """contract %s { Shop shop = new Shop(Curve(address(new %s())));
        function test_buy() public { shop.buy{value: 1 ether}(1); } %s }"""
    mock = "contract Free { function cost(uint256) external pure returns (uint256) { return 0; } }"
    own = "function test_own() public { new Shop(Curve(address(new Free()))).buy(1); }"
    body = (
        f"import '../src/Shop.sol'; {mock} {suite % ('Real', 'Curve', own)} {suite % ('Mocked', 'Free', '')}"
    )
    project = with_one_test(tmp_path, body)
    shop = """pragma solidity ^0.8.20;
    contract Curve { function cost(uint256 n) external pure returns (uint256) { return n * 1 ether; } }
    contract Shop { Curve curve; uint256 public sold; constructor(Curve c) { curve = c; }
        function buy(uint256 n) external payable { require(msg.value >= curve.cost(n)); sold += n; } }"""
    write(project, {"src/Shop.sol": shop})
    found = record(project)
    assert [system.source for system in found.systems] == ["test/One.t.sol:Real"]
    assert note(found, "mock").endswith("a mock does the sums of Curve: Mocked.test_buy, Real.test_own.")


def test_an_initializer_that_a_proxys_constructor_ran_has_succeeded(tmp_path):
    proxy = """contract Proxy { address immutable logic;
        constructor(address a, bytes memory data) {
            logic = a; (bool ok,) = a.delegatecall(data); require(ok); }
        fallback() external { (bool ok,) = logic.delegatecall(msg.data); require(ok); } }"""
    suite = """contract T { Proxy box = new Proxy(address(new Box()), abi.encodeCall(Box.initialize, ()));
        function test_it() public { Box(address(box)).put(1); } }"""
    project = with_one_test(tmp_path, f"import '../src/Box.sol'; {proxy} {suite}")
    box = """pragma solidity ^0.8.20; contract Box { uint256 n;
        function initialize() external { require(n == 0); n = 1; }
        function put(uint256 m) external { n += m; } }"""
    write(project, {"src/Box.sol": box})
    [system] = record(project).systems
    assert ("box", "initialize()") in system.in_genesis and ("box", "put(uint256)") not in system.in_genesis


def test_no_test_is_read_from_outside_the_project(tmp_path):
    project = with_one_test(tmp_path, "contract T { Locker locker = new Locker(Feed(address(1)), 0); }")
    (project / "test/One.t.sol").unlink()
    write(tmp_path, {"elsewhere/Secret.t.sol": "import 'SECRET'; contract T { uint deployCode; }"})
    (project / "test/Link.t.sol").symlink_to(tmp_path / "elsewhere/Secret.t.sol")
    assert record(project).notes == ()
    change(project / "foundry.toml", "ffi = true", 'test = "../elsewhere"')
    assert record(project).notes == ()


def test_hardhat_3s_solidity_tests_are_recorded(tmp_path):
    shutil.copytree(PROJECT / "src", tmp_path / "contracts")
    test = """pragma solidity ^0.8.20; import {Feed, Locker} from "./Locker.sol";
    contract LockerTest { Locker locker = new Locker(Feed(address(1)), 0); receive() external payable {}
        function test_it() public { locker.deposit{value: 1 ether}(); locker.withdraw(); } }"""
    config = 'export default { solidity: "0.8.28" };'
    write(tmp_path, {"hardhat.config.ts": config, "contracts/Locker.t.sol": test, "package.json": "{}"})
    [system] = record(tmp_path).systems
    assert [(step.actor, step.name) for step in system.stories[0].steps] == [
        ("alice", "locker.deposit"),
        ("alice", "locker.withdraw"),
    ]


def test_a_mock_answers_only_what_the_tests_asked_and_a_lasting_prank_lasts(tmp_path):
    body = """contract T { Locker locker; MockFeed feed = new MockFeed();
        function setUp() public {
            vm.mockCall(address(feed), abi.encodeWithSignature("price()"), abi.encode(7));
            vm.startPrank(vm.addr(0xB055));
            locker = new Locker(Feed(address(feed)), 0);
        }
        function test_it() public { require(feed.price() == 7); locker.setBar(5e18); } }"""
    [system] = record(with_one_test(tmp_path, body)).systems
    assert system.scenario.actors[0].key == 0xB055 and system.stories[0].steps[0].actor == "deployer"
    with staged(system.scenario, Draw("any")) as stage:
        assert stage.do(Call("deployer", "feed", "setPrice(uint256)", (Num(9),))).ok
        assert (
            stage.word(View("feed", "price()")) == 7 and stage.chain.storage(stage.addresses["feed"], 0) == 9
        )


@pytest.mark.parametrize(
    "body",
    [
        """contract T { Locker locker = new Locker(Feed(address(1)), 0);
        function setUp() public { vm.store(address(locker), bytes32(uint256(4)), 0); } }""",
        """contract H is Locker(Feed(address(1)), 0) { function open() external { bar = 0; } }
        contract T { H locker = new H(); function setUp() public { locker.open(); } }""",
    ],
    ids=["vm.store", "a harness's own function"],
)
def test_a_contract_whose_state_the_set_up_has_forged_is_not_audited_there(tmp_path, body):
    assert record(with_one_test(tmp_path, body)).systems == ()


def test_a_subclass_that_overrides_is_not_the_audited_contract(tmp_path):
    body = """contract H is Locker(Feed(address(1)), 0) { function withdraw() external override {} }
        contract T { H locker = new H(); function setUp() public {} }"""
    project = with_one_test(tmp_path, body)
    change(project / "src/Locker.sol", "function withdraw() external", "function withdraw() external virtual")
    assert record(project).systems == ()


def test_a_bare_broadcast_sends_as_the_scripts_sender(tmp_path):
    script = """pragma solidity ^0.8.20; import {Feed, Locker} from "../src/Locker.sol";
    interface Vm { function startBroadcast() external; }
    contract Deploy { function run() public {
        Vm(address(uint160(uint256(keccak256("hevm cheat code"))))).startBroadcast();
        require(new Locker(Feed(address(1)), 0).owner() == msg.sender);
    } }"""
    project = copied(tmp_path)
    write(project, {"script/Deploy.s.sol": script})
    assert list(world_of(project, "script/Deploy.s.sol").artifacts) == ["locker"]


@pytest.mark.slow
def test_an_audit_with_no_option_proves_what_no_guess_reaches_and_checks_its_fix(tmp_path):
    project = copied(tmp_path)
    options = ["--calls", 40_000, "--jobs", 1]
    status, report = audit_json(".", *options, cwd=project)
    [finding] = report["findings"]
    assert (status, report["faults"], [each["status"] for each in report["contracts"]]) == (
        1,
        [],
        ["searched"] * 2,
    )
    assert (finding["function"], finding["harm"], finding["evidence"]) == ("collectFees", "theft", "live")
    assert any("deal has shaped usd" in each for each in finding["notes"])
    scenario = json.loads((project / finding["proof"] / "proof.json").read_text())["proof"]["scenario"]
    assert {step["name"] for step in scenario["setup"] if step["kind"] == "adopt"} == {"market", "usd"}

    assert assay("prove", finding["proof"], "--against", ".", cwd=project).returncode == 1
    change(
        project / "src/Market.sol", "// bug: anybody may name the recipient", "require(to == feeRecipient);"
    )
    assert assay("prove", finding["proof"], "--regression", cwd=project).returncode == 0
    results = forge_test(project, options=("--match-path", "test/regression/*"))
    assert {outcome for _, outcome in results} == {"PASS"}

    status, report = audit_json("src/Market.sol", "--no-tests", "--fresh", "--calls", 3_000, cwd=project)
    assert (status, report["contracts"][0]["status"]) == (2, "inconclusive")
