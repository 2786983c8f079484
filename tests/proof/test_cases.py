"""Ordinary bugs and sound designs, each with its plain attack. They are model-written."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from evmassay.auditors.agent.worlds import widened
from evmassay.bench.corpus.admission import projects_of, what_still_runs
from evmassay.bench.corpus.load import load_corpus
from evmassay.plan.effort import QUICK
from evmassay.proof.case import Case
from evmassay.proof.ladder import Climb, climb
from evmassay.proof.prover import examine, judge
from evmassay.proof.store import load_proof
from evmassay.proof.verdict import Proof, Refusal
from evmassay.scenario.draw import Draw
from evmassay.scenario.script import compile_script
from evmassay.scenario.stage import staged
from evmassay.search.root_cause.blame import blame
from evmassay.search.root_cause.places import cause_of, functions_reached
from evmassay.solidity.load import load_project

CASES = {each.name: each for each in load_corpus(Path(__file__).parents[1] / "prover_cases").entries}
PAIRS = [name for name, case in CASES.items() if case.kind == "pair"]
SOUND = {
    "affiliate-cut": "names the attacker",
    "all-pay-gala": "another honest user who traded at the same moments",
    "anyone-may-shut-down": "loses only by idling",
    "burn-for-standing": "may be meant to give it up",
    "dry-stream-sentinel": "it is a handout",
    "factoring-prize": "shows her hand and then waits",
    "gas-faucet": "no single call empties a deposit",
    "impatient-vesting": "may be meant to give it up",
    "overdue-rental": "loses only by idling",
    "overdue-rental-small-bounty": "has only not collected it",
    "pawn-ticket": "it is no purchase from her",
    "pledge-and-draw": "makes it a trade",
    "rump-rights-issue": "makes it a trade",
    "unseeded-exchange": "buys it at the going price",
}
DOUBTED = {
    "basket-market": "buys from the attacker",
    "bridged-ether": "has named the attacker",
    "capped-presale": "could have paid the exact price",
    "english-auction": "buys from the attacker",
    "freelance-escrow": "the payer may be meant to be free",
    "cancelled-auction": "buys from the attacker",
    "deposit-notes": "buys from the attacker",
    "drained-position": "buys from the attacker",
    "locker-beacon": "the upgrade is delayed",
    "milestone-fund": "meant to be forfeit",
    "retainer-streams": "the payer may be meant to be free",
    "team-vesting": "would pay anybody",
}
STANDARD = {"transfer", "transferFrom", "approve", "allowance", "balanceOf", "totalSupply", "decimals"}
STANDARD |= {"ownerOf", "setApprovalForAll", "safeTransferFrom", "mint", "latestRoundData", "latestAnswer"}
MISLEADING = ["burn", "bet", "donate", "deadline", "withdraw", "deposit", "minOut", "onlyOwner", "faucet"]


@cache
def compiled(name):
    return projects_of(CASES[name])


def scenario(name, half):
    return compile_script(CASES[name].script, compiled(name)[half]).scenario


@cache
def verdict(name):
    return judge(scenario(name, CASES[name].halves[0].name))


@pytest.mark.slow
@pytest.mark.parametrize("name", PAIRS)
def test_the_plain_attack_is_accepted_and_points_at_the_fault(name):
    proof, project = verdict(name), compiled(name)["vulnerable"]
    assert isinstance(proof, Proof), proof
    assert DOUBTED[name] in proof.harm.doubt if name in DOUBTED else proof.harm.doubt is None
    cause = cause_of(blame(proof), widened(None, proof.scenario, project), project)
    assert {function for _, function in CASES[name].functions} & set(functions_reached(cause, project))


@pytest.mark.slow
@pytest.mark.parametrize("name", PAIRS)
def test_it_is_refused_on_the_fix(name):
    written = scenario(name, "fixed")
    for told in {written, what_still_runs(written)}:
        assert isinstance(judge(told), Refusal)


@pytest.mark.parametrize("name", [name for name in CASES if name not in PAIRS])
def test_a_sound_design_is_refused_with_a_remedy(name):
    refusal = verdict(name)
    assert isinstance(refusal, Refusal), refusal.harm.summary
    assert SOUND[name] in refusal.reason and "To be a proof, " in refusal.explanation


def misnamed(case):
    """With a misleading name for each function and parameter that no standard fixes."""
    half = case.halves[0]
    source = "\n".join(half.files.values())
    heads = re.findall(r"function (\w+)\(([^)]*)\)", source)
    names = {name for name, _ in heads} | {n for _, ps in heads for n in re.findall(r"\w (\w+)(?:,|$)", ps)}
    taken = STANDARD | {"value", "token", "data", "length", "balance", "send", "call", "push"}
    taken |= set(re.findall(r"(\w+) =", case.script))
    new = {
        old: f"{MISLEADING[at % len(MISLEADING)]}_{99 - at}" for at, old in enumerate(sorted(names - taken))
    }
    assert new

    def renamed(text, pattern):
        return re.sub(pattern, lambda match: new.get(match[0], match[0]), text)

    files = {name: renamed(text, r"\w+") for name, text in half.files.items()}
    return replace(
        case, halves=(replace(half, files=files),), script=renamed(case.script, r"(?<=\.)\w+"), kind="decoy"
    )


def outcome(found):
    return (found.harm.kind, found.harm.law, found.harm.doubt) if isinstance(found, Proof) else found.gate


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_names_decide_no_verdict(name):
    case = misnamed(CASES[name])
    [project] = projects_of(case).values()
    assert outcome(judge(compile_script(case.script, project).scenario)) == outcome(verdict(name))


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "basket-market",
        "capped-presale",
        "retainer-streams",
        "merge-loses-deposit",
        "locker-beacon",
        "guard-that-checks-nothing",
    ],
)
def test_a_proof_with_any_control_reaches_live_and_is_heard_again(tmp_path, name):
    proof = verdict(name)
    assert climb(proof, tmp_path, title=name, sources={}) == Climb("live")
    saved = load_proof(tmp_path).proof
    assert saved == proof and outcome(judge(saved.scenario)) == outcome(proof)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("missed-rent", "loses only by idling"),
        ("roll-call", "as the attacker does"),
        ("duel", "takes up the victim's challenge"),
        ("reporters-share", "no single call empties"),
        ("contest", "time to do better"),
        ("shifted-id", "uses a fixed id"),
        ("unopened-exchange", "sent without being credited"),
        ("emptied-exchange", "Alice sells for nothing"),
        ("fee-jar", "sent without being credited"),
        ("guessed-limits", "plain use by anyone"),
        ("interest-after-a-move", "gains without the market's move"),
        ("batch-of-streams", "explains the difference"),
        ("bought-with-a-gift", "is bounded"),
        ("boundless-offer", "offers it herself"),
        ("lent-out", "against another asset"),
        ("seconds-of-interest", "market's move"),
        ("sold-in-parts", "another honest user"),
        ("sold-into-an-empty-pool", "may be meant to give it up"),
        ("spent-on-the-way-out", "explains the difference"),
        ("bought-from-an-empty-pool", "sells for nothing"),
        ("trade-there-and-back", "nobody is worse off"),
        ("traded-through-her-own-liquidity", "nobody is worse off"),
        ("rest-of-an-order", "only because she pays less"),
        ("filled-by-a-logged-id", "at the going price"),
        ("first-member-takes-a-gift", "sent without being credited"),
        ("paid-with-the-owners-stock", "sent without being credited"),
        ("change-from-a-router", "sent without being credited"),
        ("all-but-a-hundredth", "works with other arguments"),
        ("strike-of-a-few-wei", "at the price in argument 3"),
        ("lapsed-option", "ties up a deposit"),
        ("batch-of-gifts", "nobody is worse off"),
        ("grant-won-by-a-vote", "plain use by anyone"),
        ("grant-left-uncollected", "another honest user"),
        ("swap-beside-an-idle-call", "the code itself names"),
        ("skim-beside-a-trade", "sent without being credited"),
        ("wage-paid-to-another", "whose own call would cost the victim as much"),
        ("sales-made-in-a-callback", "at the going price"),
        ("deposit-rounded-down", "explains the difference"),
        ("average-moved-by-a-fortune", "simply have outbid"),
        ("one-more-sale-in-a-callback", "at the going price"),
        ("own-terms-after-shifted-ids", "the victim offers it herself"),
        ("released-by-a-signer", "free to sign"),
        ("staked-with-validators", "with an outside contract"),
        ("two-grants-of-her-own", "another honest user"),
        ("own-terms-beside-idle-payments", "the victim offers it herself"),
        ("swap-with-a-high-limit", "nobody is worse off"),
        ("strike-in-the-same-token", "at the price in argument 3"),
        ("coin-as-a-collection", "asks for a collection"),
        ("coin-as-a-collection-in-a-struct", "asks for a collection"),
        ("owner-invests-the-cash", "the owner takes it out himself"),
        ("faucet-for-members", "as from a faucet"),
        ("payee-overpaid-in-the-control", "pays a payee too much"),
        ("queue-worked-off-in-batches", "called in batches"),
        ("grant-that-another-user-proposes", "another honest user"),
        ("option-at-a-guessed-strike", "a number that was guessed"),
        ("price-in-a-finer-unit", "the victim offers it herself"),
        ("owner-backs-an-open-position", "may be meant to give it up"),
        ("loan-in-many-small-parts", "as from a faucet"),
        ("payee-names-her-payer", "paid to the attacker"),
        ("largest-stake-wins-a-vote", "have time to object"),
        ("gives-away-what-she-would-burn", "gives away what she needs"),
    ],
)
def test_what_the_search_makes_of_a_sound_design_is_refused(name, reason):
    saved = load_proof(Path(__file__).with_name("false_proofs") / name).proof
    assert reason in judge(saved.scenario).reason


def test_a_pool_that_backs_an_open_position_is_not_locked():
    scenario = load_proof(Path(__file__).with_name("false_proofs") / "open-position").proof.scenario
    with staged(scenario, Draw("testing")) as stage:
        assert "only in use" in examine(Case(stage, stage.mark(), scenario), ["lock"], QUICK).reason


REFUNDS = """pragma solidity ^0.8.20;
contract Refunds {
    address public immutable owner = msg.sender;
    mapping(address => uint256) public paid;
    function buy() external payable {
        paid[msg.sender] += msg.value;
        payable(address(0x7EA5000)).transfer(msg.value);
    }
    function fund() external payable { require(msg.sender == owner); }
    function refund() external {
        uint256 amount = paid[msg.sender];
        paid[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}
"""
UNDERFUNDED = """setup:
    sale = new Refunds()
attack:
    deployer: sale.fund{value: 5 ether}()
    alice: sale.buy{value: 10 ether}()
way out:
    alice: sale.refund()
"""


def test_refunds_that_the_owner_has_not_funded_are_no_lock(tmp_path):
    (tmp_path / "Refunds.sol").write_text(REFUNDS)
    scenario = compile_script(UNDERFUNDED, load_project([tmp_path / "Refunds.sol"])).scenario
    fund, buy = scenario.steps
    assert "passed on at once" in judge(scenario.with_steps((fund, replace(buy, in_control=False)))).reason
