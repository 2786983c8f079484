import re
from dataclasses import replace

import pytest
from support_agent import CASES, ESCROW, FALSE_AGENT, SOLIDITY, answer, no_ladder, world_of  # noqa: F401
from support_models import scope_for
from support_poc import PROJECT as POC_PROJECT
from support_setup import PROJECT

from evmassay.auditing.scope import scope_of
from evmassay.auditors.agent import limit, skill
from evmassay.auditors.agent.actions import ToolRunner
from evmassay.auditors.agent.proposal import Proposal, drafted
from evmassay.auditors.agent.tuning import tuned
from evmassay.auditors.agent.worlds import World, deployed, described, widened
from evmassay.auditors.search.attempt import Attempt
from evmassay.auditors.settings import Settings
from evmassay.proof.ladder import Climb
from evmassay.proof.verdict import Refusal
from evmassay.scenario.codes import OWN_SOURCE
from evmassay.scenario.scratch import scratch_chain
from evmassay.solidity.load import LoadOptions, load_project
from evmassay.system.model import Recorded

POOL = """setup:
    token = new StandInToken()
    pool = new SharePool(token)
    token.mint(alice, 1000e18 token)
    token.mint(mallory, 1000e18 token)
    alice: token.approve(pool, type(uint256).max)
    mallory: token.approve(pool, type(uint256).max)
attack:
"""
CLUB = """setup:
    club = new Club()
    club.admit(alice)
    club.admit(malloryContract)
attack:
"""


pytestmark = pytest.mark.usefixtures("no_ladder")


def on_escrow(action, script, solidity=SOLIDITY):
    return answer(action, script, "Escrow", solidity, ESCROW)


def test_a_deployment_is_shown_with_its_names_set_up_and_honest_use():
    text = described(world_of("Escrow", ESCROW).deployment)
    assert "escrow is a Escrow: agentOf(address) view, appoint(address)" in text
    assert "The deployer deploys Escrow as escrow." in text
    assert "Alice calls escrow.deposit() with 5 ETH.\n    Alice calls escrow.withdraw()." in text


def test_a_try_shows_nested_calls_values_reverts_and_holdings_and_judges_nothing():
    more = "mallory: note held = escrow.balance + 7\n mallory: escrow.settle(malloryContract)"
    tried = on_escrow("try", FALSE_AGENT + more)
    assert "      agent.instruction() -> alice, 5000000000000000000, 0x" in tried.text
    assert "        escrow.credit(alice) -> 5000000000000000000" in tried.text
    assert "5: mallory: note held = escrow.balance + 7  => 7" in tried.text
    assert "6: mallory: escrow.settle(malloryContract)  => REVERTS" in tried.text
    assert tried.text.endswith("alice: -5 ETH\n    mallory: +5 ETH")
    assert (tried.finding, tried.tried) == (None, frozenset())


@pytest.mark.parametrize(
    ("script", "advice"),
    [
        ("setup:\n agent = new FalseAgent(alice)\nattack:\n mallory: escrow.withdraw()", "use a stand-in"),
        ("alice: note n = escrow.credit(bob)\n mallory: send n to bob", "she can note herself"),
        ('mallory: note n = keccak256(abi.encode("hevm cheat code"))', "cheatcode address"),
    ],
    ids=["her contract in the set-up", "a user's note", "cheatcodes"],
)
def test_a_try_warns_of_what_a_submission_is_refused_for_on_form(script, advice):
    warning, trace = on_escrow("try", script).text.split("\n\n", 1)
    refusal = on_escrow("submit", script).text.split("\n\n")[0]
    assert warning == f"As a submission it would be {refusal}"
    assert advice in warning and "  => " in trace


def test_a_try_of_a_fit_script_has_no_warning():
    assert "submission" not in on_escrow("try", FALSE_AGENT).text


def test_the_stand_ins_that_the_manual_lists_can_be_deployed_as_it_writes_them():
    listed = re.findall(r"`(StandIn\w+\(.*?\))`", skill.manual().partition("## Outside dependencies")[2])
    given = "token = new StandInToken()\n weth = new StandInWeth()\n factory = new StandInFactory()\n"
    lines = "".join(f"c{at} = new {each}\n" for at, each in enumerate(listed))
    lines = lines.replace("price", "1e8").replace("unit", "1e36")
    oracle = next(f"c{at}" for at, each in enumerate(listed) if "Oracle" in each)
    story = f"assume moving-market\nsetup:\n {given}{lines}attack:\n deployer: {oracle}.move(9e7)"
    assert answer("try", story).text.split("\n")[0].endswith(".move(9e7)  => ok")
    assert "StandInOutside" in skill.manual()


def test_a_refusal_comes_with_its_reason_and_the_trace():
    refused = answer("submit", CLUB + "mallory: club.deposit{value: 1 ether}()")
    assert refused.text.startswith("REFUSED (completion): line 6, `mallory: club.deposit{value: 1 ether}()`")
    assert "in the attack, the call to club.deposit by Mallory" in refused.text
    assert 'club.deposit{value: 1000000000000000000}() reverts: "not a member"' in refused.text
    assert refused.tried == {"Cases.sol:Club"}


@pytest.mark.parametrize(
    ("script", "solidity", "cause"),
    [
        (
            "attack:\n mallory: escrow.setle(bob)",
            "",
            "script:2: Escrow has no function setle. Did you mean settle?",
        ),
        ("\nmallory: escrow.setle(bob)", "", "script:2: Escrow has no function setle"),
        ("attack:\n expect escrow.balance == 0", "", "only the prover judges an attack"),
        ("setup:\n escrow.settle(bob)", "", "In the set-up, `escrow.settle(bob)` fails"),
        ("mallory: escrow.withdraw()\n" * 121, "", "at most 120 steps"),
        ("#" * 60_001, "", "at most 60,000 characters"),
        ("\n", "", "The script is empty"),
        ("", 'import "/etc/hostname";', "can't import"),
        ("", "contract Broken {", "ParserError"),
        ("", "contract Escrow {}", "Escrow is the name of a contract under audit"),
    ],
    ids=lambda value: value[:24],
)
def test_what_cannot_be_played_is_answered_with_the_cause(script, solidity, cause):
    given = on_escrow("submit", script, solidity)
    assert given.text.startswith("NOT RUN: ")
    assert cause in given.text
    assert not given.tried


@pytest.mark.parametrize("action", ["submit", "tune"])
def test_a_contract_of_hers_that_fails_to_deploy_is_a_refusal(action):
    given = on_escrow(action, "mallory: x = new Claimer(escrow, bob)\n mallory: escrow.settle(x)")
    assert given.text.startswith("REFUSED (completion)")


def test_an_empty_chain_has_nothing_to_tune():
    assert answer("tune", "mallory: send 1 to bob").text.startswith("REFUSED (negation)")


def test_a_story_with_no_attacker_puts_the_contract_to_the_test():
    assert on_escrow("submit", "alice: escrow.deposit{value: 1 ether}()").tried == {"Escrow.sol:Escrow"}


def test_an_attacker_who_calls_no_contract_puts_none_to_the_test():
    script = "alice: escrow.deposit{value: 1 ether}()\n mallory: send 1 to bob"
    assert not on_escrow("submit", script).tried


def test_an_attack_that_takes_too_long_is_stopped_and_is_no_try(monkeypatch):
    monkeypatch.setattr(limit, "CPU_SECONDS", 0.2)
    given = on_escrow("submit", "mallory: escrow.withdraw() 5000 times\n" * 100, "")
    assert (given.text.partition(":")[0], given.tried) == ("NOT JUDGED", frozenset())


def test_a_dependency_with_an_open_door_cannot_be_planted_in_the_set_up(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/Loose.sol").write_text("contract Loose { uint x; function mint() external { x++; } }")
    (tmp_path / "Own.sol").write_text('import "./lib/Loose.sol"; contract Own { function f() external {} }')
    given = answer("submit", "setup:\n loose = new Loose()", path=tmp_path / "Own.sol")
    assert "Loose is not under audit" in given.text


def test_an_attack_that_a_higher_rung_refuses_is_no_finding(monkeypatch):
    monkeypatch.setattr(Attempt, "climb", lambda attempt: Climb("standalone", Refusal("live", "gas eats it")))
    given = on_escrow("submit", FALSE_AGENT)
    assert (given.text, given.finding, given.refused.rung) == ("REFUSED (live): gas eats it.", None, "live")


def test_her_own_code_is_no_finding_if_the_ladder_breaks_on_it(monkeypatch):
    def broken(attempt):
        attempt.failed("checked", OSError("forge could not compile it"))
        return Climb("synthetic")

    monkeypatch.setattr(Attempt, "climb", broken)
    given = on_escrow("submit", FALSE_AGENT)
    assert (given.finding, len(given.faults)) == (None, 1)


def test_re_entry_by_her_own_contract_is_blamed_on_the_function_that_pays(tmp_path):
    path = tmp_path / "Club.sol"
    club = CASES.read_text().partition("/// Only members")[2].partition("\n")[2]
    path.write_text(club.replace('require(isMember[msg.sender], "not a member");', ""))
    script = """setup:
        club = new Club()
    attack:
        alice: club.deposit{value: 5 ether}()
        mallory: thief = new Reenterer()
        mallory: thief.run{value: 1 ether}(club)"""
    finding = answer("submit", script, solidity=SOLIDITY, path=path).finding
    assert (finding.bug_class, finding.function, finding.loss) == ("reentrancy", "withdraw", "5 ETH")
    assert finding.notes[-1].endswith("check that yours is like it: club = new Club()")


NEAR_MISSES = {
    "a donation that is too small": POOL
    + """mallory: pool.join(1)
        mallory: token.transfer(pool, 1e15 token)
        alice: pool.join(100e18 token)
        mallory: pool.leave()""",
    "steps in the wrong order": POOL
    + """mallory: pool.join(1)
        alice: pool.join(100e18 token)
        mallory: token.transfer(pool, 100e18 token)
        mallory: pool.leave()""",
}


@pytest.mark.slow
@pytest.mark.parametrize("script", NEAR_MISSES.values(), ids=NEAR_MISSES)
def test_a_near_miss_is_tuned_into_a_proof(script):
    assert answer("submit", script).text.startswith("REFUSED")
    given = answer("tune", script)
    assert given.finding, given.text
    assert given.finding.harm == "theft"


@pytest.mark.slow
def test_tuning_raises_a_crumb_of_gain_to_the_whole_deposit():
    script = """alice: club.deposit{value: 50 ether}()
        malloryContract: club.deposit{value: 1 gwei}()
        malloryContract: on callback: club.withdraw()
        malloryContract: club.withdraw()"""
    project = scope_for(CASES, auditor="agent").project
    scenario = drafted(Proposal(CLUB + script), project, None).scenario
    best = next(tuned(widened(None, scenario, project), scenario, 0)).steps
    with scratch_chain(scenario) as scratch:
        assert all(scratch.play(step).receipt.ok for step in best)
        assert scratch.stage.holdings("club") == (0,)


@pytest.mark.slow
def test_the_search_supplies_a_move_that_the_near_miss_lacks():
    script = """alice: club.deposit{value: 5 ether}()
        malloryContract: club.deposit{value: 1 ether}()
        malloryContract: club.withdraw()"""
    finding = answer("tune", CLUB.replace("attack:", "club.admit(bob)\nattack:") + script).finding
    assert finding.bug_class == "reentrancy"


@pytest.mark.slow
def test_tuning_makes_no_proof_of_sound_code():
    script = (
        "setup:\n drop = new Airdrop()\n drop.fund{value: 3 ether}()\nattack:\n mallory: drop.claim(mallory)"
    )
    given = answer("tune", script)
    assert (given.finding, "No other amounts or order made it a proof." in given.text) == (None, True)


@pytest.mark.slow
def test_the_search_attacks_around_a_story_and_a_set_up_that_it_is_handed():
    story = CLUB.replace("attack:", "club.admit(bob)\nattack:") + "alice: club.deposit{value: 5 ether}()"
    finding = answer("search", story).finding
    assert (finding.bug_class, finding.function) == ("reentrancy", "withdraw")
    assert "The search found it in a story that a model proposed." in finding.notes


@pytest.mark.slow
def test_a_set_up_that_only_opens_a_hole_gives_the_search_no_proof():
    story = "setup:\n safe = new Safe(true)\nattack:\n alice: safe.deposit{value: 5 ether}()"
    given = answer("search", story, path=POC_PROJECT / "src/Bank.sol")
    assert (given.finding, given.text.partition(":")[0]) == (None, "NOTHING FOUND")
    taken = answer("submit", story + "\n mallory: safe.empty()", path=POC_PROJECT / "src/Bank.sol")
    assert taken.text.startswith("REFUSED (rigged set-up)")


@pytest.mark.parametrize(
    ("script", "fault"),
    [
        ("mallory: escrow.withdraw()", "has an attacker's steps"),
        ("alice: escrow.settle(bob)", "must succeed"),
    ],
)
def test_a_story_for_the_search_must_be_honest_and_work(script, fault):
    assert on_escrow("search", script, "").text.startswith(f"NOT RUN: the story {fault}")


def test_a_loss_that_the_owner_causes_is_no_bug_of_honest_use():
    script = """setup:
        token = new StandInToken()
        bank = new Bank(token, token)
        token.mint(alice, 100e18 token)
        alice: token.approve(bank, type(uint256).max)
    attack:
        alice: bank.deposit(100e18 token)
        deployer: bank.migrate(bob)"""
    given = answer("submit", script, path=POC_PROJECT / "src/Bank.sol")
    assert given.finding is None
    assert "which only the deployer is trusted with" in given.text


@pytest.mark.thorough
def test_her_contract_may_not_mint_the_mock_of_the_users_own_set_up():
    settings = Settings((PROJECT,), setup="test/Bank.t.sol:BankTest")
    project = load_project([PROJECT], LoadOptions(also=(PROJECT / "test/Bank.t.sol",)))
    scope = scope_of(project, settings)
    world = deployed(project, next(each for each in scope.targets if each.name == "Bank"), 0, settings)
    assert world != World() and world.deployment.scenario.state.origin
    proposal = Proposal("mallory: helper = new Caller()\n mallory: helper.mint(usd)", SOLIDITY)
    assert (
        "usd.mint, which only a mock leaves open"
        in ToolRunner(scope, 0, {}).answer("submit", proposal, world).text
    )


def test_a_try_plays_the_way_out_after_the_attack():
    script = "attack:\n alice: escrow.deposit{value: 5 ether}()\nway out:\n alice: escrow.withdraw()"
    attack, way_out = on_escrow("try", script, "").text.split("\n\nThe way out:\n")
    assert "alice: -5 ETH" in attack
    assert way_out.startswith("4: alice: escrow.withdraw()  => ok") and "-5 ETH" not in way_out


def test_a_test_of_an_attack_is_not_shown_as_honest_use():
    stories = (Recorded("EscrowTest.test_exploit", ()), Recorded("EscrowTest.test_epoch", ()))
    deployment = world_of("Escrow", ESCROW).deployment
    text = described(replace(deployment, stories=stories))
    assert "test_exploit" not in text and "from the project's test EscrowTest.test_epoch" in text
    assert "Alice calls escrow.deposit()" in described(replace(deployment, stories=stories[:1]))


def test_her_contract_may_have_the_name_of_one_in_a_test_file(tmp_path):
    test = tmp_path / "test/Box.t.sol"
    for file, name in ((tmp_path / "src/Box.sol", "Box"), (test, "Helper")):
        file.parent.mkdir()
        file.write_text(f"pragma solidity ^0.8.0; contract {name} {{}}")
    (tmp_path / "foundry.toml").touch()
    project = load_project([tmp_path], LoadOptions(also=(test,)))
    assert "Helper" in {each.name for each in project.artifacts}
    proposal = Proposal("attack:\n mallory: helper = new Helper()", "contract Helper {}")
    [code] = (each for each in drafted(proposal, project, None).scenario.codes if each.name == "Helper")
    assert code.source == OWN_SOURCE
