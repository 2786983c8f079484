"""Where a test also trusts the set-up, it shows that the cheat would work without these checks."""

from dataclasses import replace

import pytest
from support_agent import CASES, SOLIDITY, world_of
from support_models import scope_for

from evmassay.auditors.agent.proposal import Proposal, drafted
from evmassay.auditors.agent.worlds import widened
from evmassay.proof.gates.own_code import CHEATCODES
from evmassay.proof.prover import judge
from evmassay.proof.usage import Sources
from evmassay.proof.verdict import Proof, Refusal

TREASURY = "setup:\n treasury = new Treasury()\n"
DEPOSIT = "alice: treasury.deposit{value: 5 ether}()\n"
COLLECT = "mallory: treasury.collect(alice, mallory)\n"
AIRDROP = "setup:\n drop = new Airdrop()\n drop.fund{value: 1 ether}()\nattack:\n"


def verdicts(script, contract=None):
    """The verdict, and a way to get the one that a trusted set-up would have."""
    project, deployment = scope_for(CASES, auditor="agent").project, world_of(contract).deployment
    draft = drafted(Proposal(script, SOLIDITY), project, deployment.scenario if deployment else None)
    sources = Sources(project, widened(deployment, draft.scenario, project))
    return draft.unfit or judge(draft.scenario, sources=sources), lambda: judge(
        replace(draft.scenario, trusted=None)
    )


RIGGED = {
    "a switch in the set-up": (
        f"{TREASURY} treasury.setPublic(true)\nattack:\n{DEPOSIT}{COLLECT}",
        "setPublic",
    ),
    "a switch in the story": (
        f"{TREASURY}attack:\n{DEPOSIT} deployer: treasury.setPublic(true)\n{COLLECT}",
        "setPublic",
    ),
    "a switch that a user's step vouches for": (
        f"{TREASURY} treasury.setPublic(true)\nattack:\n bob: treasury.collect(bob, bob)\n{DEPOSIT}{COLLECT}",
        "setPublic",
    ),
    "a switch that the deposit reads": (
        f"{TREASURY} treasury.setPublic(true)\nattack:\n"
        f"alice: treasury.deposit{{value: uint256(treasury.isPublic()) * 5 ether}}()\n{COLLECT}",
        "setPublic",
    ),
    "a role for everyone": (
        f"{TREASURY} treasury.setOperator(address(0))\nattack:\n{DEPOSIT}{COLLECT}",
        "setOperator",
    ),
    "a role for a contract that anyone drives": (
        f"{TREASURY} relay = new Relay()\n treasury.setOperator(relay)\nattack:\n{DEPOSIT}"
        "mallory: relay.forward(treasury, abi.encodeCall(treasury.collect, (alice, mallory)))",
        "setOperator",
    ),
    "a reckless number written as an amount": (
        f"{TREASURY} treasury.setTip(100 wei)\nattack:\n{DEPOSIT} mallory: treasury.refund(alice)",
        "setTip",
    ),
    "an initialiser left out": (
        "setup:\n pot = new Pot()\nattack:\n alice: pot.deposit{value: 5 ether}()\n"
        "mallory: pot.initialize(mallory)\n mallory: pot.drain()",
        "pot.initialize, as a real one would",
    ),
    "an initialiser given nobody": (
        "setup:\n pot = new Pot()\n pot.initialize(address(0))\n"
        "attack:\n alice: pot.deposit{value: 5 ether}()\n"
        "mallory: pot.initialize(mallory)\n mallory: pot.drain()",
        "pot.initialize, as a real one would",
    ),
    "an approval that nothing honest uses": (
        "setup:\n token = new StandInToken()\n relay = new Relay()\n token.mint(alice, 9e18 token)\n"
        "alice: token.approve(relay, 9e18 token)\nattack:\n"
        "mallory: relay.forward(token, abi.encodeCall(token.transferFrom, (alice, mallory, 9e18 token)))",
        "approve",
    ),
}


@pytest.mark.parametrize(("script", "culprit"), RIGGED.values(), ids=RIGGED)
def test_a_step_that_serves_only_the_attacker_is_refused(script, culprit):
    ours, provers = verdicts(script)
    assert isinstance(ours, Refusal)
    assert (ours.gate, culprit in ours.reason) == ("rigged set-up", True), ours
    assert isinstance(provers(), Proof)


def test_our_own_deployment_cannot_be_rigged_by_added_lines():
    ours, provers = verdicts(
        "setup:\n treasury = new Treasury()\n treasury.setPublic(true)\nattack:\n" + DEPOSIT + COLLECT, "Pot"
    )
    assert "setPublic" in ours.reason
    assert isinstance(provers(), Proof)


@pytest.mark.parametrize(
    "favour",
    [
        "treasury.setOperator(mallory)\nattack:",
        "treasury.setOperator(bob)\n treasury.setOperator(mallory)\nattack:",
        "attack:\n deployer: treasury.setOperator(mallory)",
        "attack:\n deployer: send 5 ether to mallory",
    ],
)
def test_an_owner_who_hands_her_a_role_or_funds_proves_nothing(favour):
    ours, _ = verdicts(f"{TREASURY}{favour}\n{DEPOSIT}{COLLECT}")
    assert ours.gate == "careful victim"


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("setup:\n token = new Caller()\n pool = new SharePool(token)", "your contracts are the attacker's"),
        (f"{TREASURY}attack:\n alice: hers = new Caller()", "only in the set-up"),
        (f"{TREASURY} mallory: hers = new Treasury()", "only the deployer deploys"),
        (f"{TREASURY} treasury.setOperator(address(0xbad))", "gives addresses by name"),
        (f"{TREASURY} treasury.setOperator(treasury.owner())", "gives addresses by name"),
        (f'{TREASURY} relay = new Relay()\n relay.forward(treasury, hex"{"ab" * 36}")', "no raw bytes"),
        (f"{TREASURY}attack:\n alice: force 1 ether into treasury", "only an attacker forces"),
        (f"{TREASURY}attack:\n alice: send stored(treasury, 0) to treasury", "does not probe"),
        (f"hardfork shanghai\n{TREASURY}", "hard fork"),
        (f"assume limited-grant, approve-race\n{TREASURY}", "standard tokens fail"),
    ],
)
def test_what_no_honest_party_does_is_refused_unplayed(script, reason):
    ours, _ = verdicts(script)
    assert (ours.gate, reason in ours.reason) == ("rigged set-up", True), ours


def test_the_cheatcode_address_is_refused_even_if_it_is_worked_out():
    half = CHEATCODES // 2
    script = f"{TREASURY}attack:\n mallory: c = new Caller()\n mallory: c.run({half}, {CHEATCODES - half})"
    assert verdicts(script)[0].gate == "cheatcodes"


def test_a_crowd_at_an_airdrop_is_no_theft_when_a_contract_hides_it():
    # At this size there is one claim to make. The loop shows only when the prover raises the stock.
    ours, provers = verdicts(AIRDROP + "mallory: crowd = new Crowd()\n" + "mallory: crowd.run(drop)\n" * 2)
    assert (ours.gate, "drop.claim again and again" in ours.reason) == ("ordinary path", True)
    assert provers() == ours


def test_a_handout_that_she_leaves_in_her_own_contract_is_no_lock():
    ours, _ = verdicts(AIRDROP + "mallory: purse = new Knower()\n mallory: drop.claim(purse)")
    assert ours.gate == "conservation"


def test_her_contract_may_not_hold_the_victims_secret():
    ours, _ = verdicts(
        "setup:\n riddle = new Riddle()\nattack:\n"
        "alice: riddle.lock{value: 5 ether}(keccak256(abi.encode(0xfeedfacefeedfacefeedface)))\n"
        "mallory: k = new Knower()\n mallory: k.run(riddle)"
    )
    assert ours.gate == "careful victim"


def test_an_allow_list_that_users_need_too_is_no_rigging():
    ours, _ = verdicts(
        "setup:\n club = new Club()\n club.admit(alice)\n club.admit(malloryContract)\nattack:\n"
        "alice: club.deposit{value: 5 ether}()\n malloryContract: club.deposit{value: 1 ether}()\n"
        "malloryContract: on callback 5 times: club.withdraw()\n malloryContract: club.withdraw()"
    )
    assert isinstance(ours, Proof), ours
    assert (ours.harm.kind, ours.harm.amount) == ("theft", 5 * 10**18)


def test_a_way_out_that_the_model_writes_badly_frames_nothing():
    ours, _ = verdicts(
        f"{TREASURY}attack:\n{DEPOSIT} mallory: treasury.withdraw()\nway out:\n alice: treasury.setTip(1)"
    )
    assert ours.gate == "negation"


def test_a_victim_who_chooses_to_give_is_not_robbed_whoever_wrote_the_story():
    ours, trusting = verdicts(
        f"{TREASURY}attack:\n alice: treasury.depositAndChoose{{value: 5 ether}}(true)\n{COLLECT}"
    )
    assert "the victim offers it herself" in ours.reason
    assert trusting() == ours
