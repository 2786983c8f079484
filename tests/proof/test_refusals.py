"""A refusal agrees with its own numbers, and names the cause."""

from dataclasses import replace
from pathlib import Path

from support_prover import CONTRACTS, funded, told

from evmassay.proof.prover import judge
from evmassay.proof.refusals import finds_no_harm, names_a_cause

SHORTFALLS = Path(__file__).parents[1] / "refusal_contracts"
TILL = "setup:\n till = new Till()\nattack:\n alice: till.deposit{value: 10 ether}()\n"


def proposed(story, folder=SHORTFALLS):
    scenario = told(story, folder)
    refusal = judge(replace(scenario, trusted=len(scenario.setup)))
    assert finds_no_harm(refusal), refusal
    return refusal


def test_a_reward_that_is_not_yet_earned_is_told_to_be_open_to_anyone():
    refusal = proposed("""
        setup:
            prize = new Prize{value: 10 ether}()
        attack:
            alice: prize.stake{value: 1 ether}()
            mallory: prize.stake{value: 4 ether}()
            wait 8 days
            mallory: prize.leave()
        way out:
            alice: prize.leave()
    """)
    assert "Alice ends 8 ETH short of the control, but she had not earned it" in refusal.reason
    assert names_a_cause(refusal)


def test_one_who_gets_another_asset_instead_is_told_to_have_traded():
    funding = "\n".join(funded("pool", "alice", "mallory", token=token) for token in "ab")
    story = f"""
        setup:
            a = new StandInToken()
            b = new StandInToken()
            pool = new TwoTokenPool(a, b)
            {funding}
        attack:
            alice: pool.add([1e18, 1_000_000])
            mallory: pool.add([0, 2_000_000])
        way out:
            alice: pool.remove()
    """
    refusal = proposed(story, CONTRACTS)
    assert "she gets more of another asset instead" in refusal.reason
    assert "no exchange rate" in refusal.remedy


def test_what_goes_to_another_user_is_told_to_stay_with_the_honest():
    refusal = proposed("""
        setup:
            estate = new Estate{value: 10 ether}(alice, bob)
        attack:
            mallory: estate.choose(1)
            alice: estate.pay()
    """)
    assert refusal.reason.endswith("10 ETH short of the control, but other honest parties end with it")


def test_a_small_shortfall_is_told_to_be_small():
    refusal = proposed(TILL + "alice: till.open()\n mallory: till.clip(alice)\n alice: till.withdraw()")
    assert refusal.reason.endswith("Alice ends 0.1 ETH short of the control, but it is too little to count")
    assert not names_a_cause(refusal)


def test_an_attack_that_the_control_has_to_keep_is_named():
    refusal = proposed(TILL + "mallory: till.open()\n alice: till.withdraw()")
    assert "keeps Mallory's call to till.open, since an honest step fails without it" in refusal.reason
    assert names_a_cause(refusal)


def test_a_halved_control_comes_with_the_way_to_get_another():
    refusal = proposed(TILL + "alice: till.open()\n alice: till.withdraw()")
    assert "with every amount halved" in refusal.control
    assert "write the story so that it runs without the call at fault" in refusal.control
