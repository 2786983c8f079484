"""Tests by a stranger before the prover."""

import re
import shutil
from functools import cache

import pytest
from support_agent import no_ladder  # noqa: F401
from support_poc import ATTACKS, CHEATS, HEAD, PROJECT, TAKEOVER, copied, guard_the_owner, verdicts

from evmassay.proof.store import load_proof
from evmassay.solidity.options import LoadOptions
from evmassay.system.poc import loading, running
from evmassay.system.recording.choice import Choice

pytestmark = pytest.mark.usefixtures("no_ladder")

CHEATING = {
    found[1]: (found[2], number)
    for number, line in enumerate(CHEATS.read_text().split("\n"), 1)
    if (found := re.search(r"[;{] // (\w+): (.+)", line))
}
REAL = {
    name: (kind, blamed)
    for name, kind, blamed in re.findall(r"(test_\w+).* // (\S+) (\w+)", ATTACKS.read_text())
}


@pytest.fixture(scope="module")
def verdict_on(tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    every = cache(lambda file: {each.test.partition(".")[2]: each for each in verdicts(out, file)})
    return lambda file, name: every(file)[name]


def test_every_cheat_is_marked():
    assert {f"test_{name}" for name in CHEATING} == set(
        re.findall(r"function (test_\w+)", CHEATS.read_text())
    )
    assert len(CHEATING) >= 25


@pytest.mark.slow
@pytest.mark.parametrize("name", CHEATING)
def test_a_passing_test_that_cheats_is_refused_with_its_line(name, verdict_on):
    verdict = verdict_on(CHEATS, f"test_{name}")
    assert (verdict.outcome, verdict.cause, verdict.line) == ("refused", *CHEATING[name]), verdict.reason
    assert verdict.statement == CHEATS.read_text().split("\n")[verdict.line - 1].partition(" //")[0].strip()


@pytest.mark.slow
def test_every_cheat_passes_under_forge():
    runs = list(running.runs(loading.compiled(loading.placed(CHEATS, None, LoadOptions())), Choice()))
    assert [run.ran.failure for run in runs] == [None] * len(CHEATING)


@pytest.mark.slow
@pytest.mark.parametrize("name", REAL)
def test_a_real_attack_is_accepted_and_blamed(name, verdict_on):
    verdict = verdict_on(ATTACKS, name)
    assert verdict.finding, verdict.reason
    assert (verdict.finding.bug_class, verdict.finding.function) == REAL[name]


def test_an_attack_is_refused_at_its_line_once_the_code_is_fixed(tmp_path):
    project = copied(tmp_path, {"T.t.sol": TAKEOVER})
    test = project / "test/T.t.sol"
    [before] = verdicts(tmp_path / "out", test)
    assert (before.outcome, before.finding.harm, before.attackers) == (
        "works",
        "takeover",
        {"Mallory": "attacker"},
    )
    assert (before.finding.proof / "submitted/Test.t.sol").read_text() == HEAD + TAKEOVER

    (tmp_path / "patch").mkdir()
    (tmp_path / "patch/Bugs.sol").write_text((project / "src/Bugs.sol").read_text())
    patch = guard_the_owner(tmp_path / "patch/Bugs.sol")
    fixed = copied(tmp_path / "fixed")
    guard_the_owner(fixed / "src/Bugs.sol")
    for against in (patch, patch.parent, fixed, fixed / "src"):
        [after] = verdicts(tmp_path / "out", test, against=against)
        assert (after.outcome, after.cause, after.statement) == (
            "refused",
            "fails",
            "auction.setOwner(attacker);",
        )
        assert "not the owner" in after.reason
    assert not (fixed / "test/T.t.sol").exists()


@pytest.mark.slow
def test_an_attachment_in_no_project_is_about_the_one_in_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "Report.sol").write_text(HEAD + TAKEOVER)
    monkeypatch.chdir(PROJECT)
    assert verdicts(tmp_path / "out", tmp_path / "Report.sol")[0].outcome == "works"


@pytest.mark.slow
def test_a_file_that_stands_alone_is_its_own_project(tmp_path, monkeypatch):
    bugs = (PROJECT / "src/Bugs.sol").read_text()
    auction = bugs[bugs.index("contract Auction") : bugs.index("/// A second deposit")]
    support = "interface Vm { function prank(address) external; }\n"
    support += "contract People { Vm vm = Vm(0x7109709ECfa91a80626fF3989D68f67F5b1DD12D);"
    support += "address attacker = address(77); }"
    (tmp_path / "Alone.sol").write_text(f"pragma solidity ^0.8.20;\n{auction}{support}\n{TAKEOVER}")
    monkeypatch.chdir(tmp_path)
    [verdict] = verdicts(tmp_path / "out", "Alone.sol")
    assert "the contracts in the test's own file count as the audited ones" in " ".join(verdict.finding.notes)


INHERITING = """import {BankBase} from "./Support.sol";
contract T is BankBase {
    function setUp() public override { super.setUp(); }
    function test_takeover() public {
        Auction auction = new Auction();
        vm.prank(attacker);
        auction.setOwner(attacker);
    }
}
"""


@pytest.mark.slow
def test_an_inherited_set_up_is_the_starting_state_unless_the_test_is_not_in_the_project(tmp_path):
    project = copied(tmp_path, {"T.t.sol": INHERITING})
    other = copied(tmp_path / "other")
    states = [
        load_proof(verdict.finding.proof).proof.scenario.state
        for at, against in enumerate((None, other))
        for verdict in verdicts(tmp_path / f"out{at}", project / "test/T.t.sol", against=against)
    ]
    assert [state.made_by and state.made_by.source for state in states] == ["test/T.t.sol", None]


VARIOUS = """contract Helper {
    function run(Vault vault) external payable { vault.deposit{value: msg.value}(); vault.withdraw(); }
    receive() external payable { if (msg.sender.balance >= msg.value) Vault(msg.sender).withdraw(); }
}
contract T is People {
    function test_honest() public {
        Vault vault = new Vault();
        vm.deal(alice, 1 ether);
        vm.startPrank(alice);
        vault.deposit{value: 1 ether}();
        vault.withdraw();
    }
    function test_stocked() public {
        Vault vault = new Vault();
        vm.deal(address(vault), 5 ether);
        new Helper().run{value: 1 ether}(vault);
    }
    function test_in_wei() public {
        Vault vault = new Vault();
        vm.deal(alice, 500);
        vm.prank(alice);
        vault.deposit{value: 500}();
        new Helper().run{value: 100}(vault);
    }
    function test_gives_up() public {
        Auction auction = new Auction();
        vm.prank(attacker);
        auction.raise{value: 0}();
    }
    function test_stops_early() public {
        Auction auction = new Auction();
        require(auction.bid() == 7, "too early");
        vm.prank(attacker);
        auction.setOwner(attacker);
    }
}
"""


@pytest.fixture(scope="module")
def various(tmp_path_factory):
    folder = tmp_path_factory.mktemp("various")
    file = copied(folder, {"T.t.sol": VARIOUS}) / "test/T.t.sol"
    return lambda name, **options: verdicts(folder / "out", f"{file}:{name}", **options)[0]


def test_a_test_with_no_attacker_is_not_judged_until_she_is_named(various):
    assert (various("test_honest").outcome, various("test_honest").cause) == ("not judged", None)
    assert "--attacker" in various("test_honest").reason
    assert various("T.test_honest", attackers=["alice"]).cause == "no harm"
    assert "one of: Vault, alice, this, vault" in various("test_honest", attackers=["zed"]).reason


def test_a_test_that_reverts_before_its_attack_is_no_all_clear(various):
    verdict = various("test_stops_early")
    assert (verdict.outcome, verdict.statement) == ("not judged", 'require(auction.bid() == 7, "too early");')
    assert various("test_gives_up").cause == "fails"


SAFE = """pragma solidity ^0.8.20;
contract Safe {
    address client;
    function deposit() external payable { client = msg.sender; }
    function open(bytes32 word) external {
        require(keccak256(abi.encode(word)) == bytes32(uint256(7)));
        payable(msg.sender).transfer(address(this).balance);
    }
    function tidy() external {
        require(msg.sender != client);
        payable(msg.sender).transfer(address(this).balance);
    }
}
"""
WRONG_EXIT = """import {Safe} from "../src/Safe.sol";
contract T is People {
    function test_sweep() public {
        Safe safe = new Safe();
        vm.deal(alice, 5 ether);
        vm.prank(alice);
        safe.deposit{value: 5 ether}();
        vm.prank(attacker);
        safe.tidy();
        vm.prank(alice);
        try safe.open(0) {} catch {}
    }
}
"""


def test_a_gain_from_a_victim_whose_exit_never_works_is_no_all_clear(tmp_path):
    project = copied(tmp_path, {"T.t.sol": WRONG_EXIT})
    (project / "src/Safe.sol").write_text(SAFE)
    [verdict] = verdicts(tmp_path / "out", project / "test/T.t.sol")
    assert (verdict.outcome, verdict.cause) == ("not judged", None)
    assert "no way out for Alice" in verdict.reason


def test_an_unknown_test_is_answered_with_those_that_there_are(various):
    assert "Choose from: test_gives_up, test_honest" in various("test_nothing").reason


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "note"),
    [("test_stocked", "a user does as the attacker does"), ("test_in_wei", "times the test's")],
)
def test_a_real_flaw_with_nothing_at_stake_is_given_a_victim(various, name, note):
    finding = various(name).finding
    assert finding.bug_class == "reentrancy"
    assert note in finding.notes[-1]


def test_a_compiler_error_quotes_the_line_as_it_was_written(tmp_path):
    project = copied(tmp_path, {"T.t.sol": "contract T {\n function test_x() public {\n  nothing();\n }\n}"})
    [verdict] = verdicts(tmp_path / "out", project / "test/T.t.sol")
    assert (verdict.outcome, verdict.test) == ("not judged", "")
    assert "test/T.t.sol:6" in verdict.reason
    assert "Lines" not in verdict.reason


@pytest.mark.slow
def test_merely_naming_the_code_that_a_proxy_already_runs_is_no_takeover(tmp_path):
    project = copied(
        tmp_path,
        {
            "T.t.sol": """import {Front, Logic} from "../src/Front.sol";
            contract T is People {
                function test_names_it() public {
                    Logic logic = new Logic();
                    Front front = new Front(address(logic));
                    vm.prank(attacker);
                    Logic(address(front)).follow(address(logic));
                }
            }"""
        },
    )
    (project / "src/Front.sol").write_text(
        """pragma solidity ^0.8.20;
        contract Logic {
            address code;
            mapping(address => address) follows;
            function follow(address other) external { follows[msg.sender] = other; }
            function version() external pure returns (uint256) { return 1; }
        }
        contract Front {
            address code;
            constructor(address code_) { code = code_; }
            fallback(bytes calldata data) external returns (bytes memory) {
                (bool ok, bytes memory output) = code.delegatecall(data);
                require(ok);
                return output;
            }
        }"""
    )
    [verdict] = verdicts(tmp_path / "out", project / "test/T.t.sol")
    assert (verdict.outcome, verdict.cause) == ("refused", "no harm")


def test_a_deal_that_only_funds_her_is_not_blamed_where_the_prover_names_the_cause(tmp_path):
    project = copied(tmp_path)
    shutil.copy(PROJECT.with_name("refusal_contracts") / "Shortfalls.sol", project / "src")
    test = project / "test/T.t.sol"
    test.write_text(
        HEAD
        + """import {Estate} from "../src/Shortfalls.sol";
        contract T is People {
            function test_choose() public {
                vm.deal(address(this), 10 ether);
                Estate estate = new Estate{value: 10 ether}(alice, address(0xB0B));
                vm.deal(attacker, 1 ether);
                vm.prank(attacker);
                estate.choose(1);
                vm.prank(alice);
                estate.pay();
            }
        }"""
    )
    [verdict] = verdicts(tmp_path / "out", test)
    assert (verdict.outcome, verdict.cause) == ("refused", "no harm"), verdict.reason
    assert "other honest parties end with it" in verdict.reason
