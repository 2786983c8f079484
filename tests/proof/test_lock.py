from dataclasses import replace

import pytest
from support_prover import ETHER, NO_HARM, proof, refused, told

from evmassay.proof.prover import judge
from evmassay.proof.verdict import Refusal

JAMMED = """
setup:
    bank = new $Bank()
attack:
    alice: bank.deposit{value: 5 ether}()
    mallory: force 1 wei into bank
"""
ALONE = """
setup:
    bank = new $Bank()
attack:
    alice: bank.deposit{value: $amount}()
"""


def test_one_forced_wei_locks_a_deposit():
    harm = proof(JAMMED, Bank="BrittleBank").harm
    assert (harm.kind, harm.victim, harm.unit, harm.amount) == ("lock", "alice", "ETH", 5 * ETHER)
    assert harm.summary == "Alice gets back 0 ETH; without Mallory, 5 ETH. It costs Mallory 1 wei."


def test_a_lock_that_needs_no_payment_costs_only_gas():
    harm = proof(JAMMED.replace("force 1 wei into bank", "bank.wipe(alice)"), Bank="CharityBank").harm
    assert harm.summary == "Alice gets back 0 ETH; without Mallory, 5 ETH. It costs Mallory only gas."


@pytest.mark.parametrize("door", ["SideDoor", "LateDoor", "Repair"])
def test_the_prover_finds_a_way_out_that_the_story_leaves_out(door):
    assert refused(JAMMED, Bank=f"BrittleBankWith{door}") == NO_HARM


def test_a_function_that_is_too_wide_to_try_may_be_the_way_out():
    scenario = proof(JAMMED, Bank="BrittleBank").scenario
    partly_listed = replace(scenario, codes=tuple(replace(code, has_more=True) for code in scenario.codes))
    assert "may have more functions" in judge(partly_listed).reason


def test_a_way_out_that_is_only_long_is_no_lock():
    assert refused(JAMMED, Bank="BrittleBankWithNarrowDoor") == (
        "careful victim",
        "the honest way out may only be slow or long: it was not ruled out",
    )


def test_a_deposit_that_is_cut_to_64_bits_is_locked_with_no_attacker():
    harm = proof(ALONE, Bank="TruncatingBank", amount="20 ether").harm
    assert (harm.kind, harm.victim, harm.amount) == ("lock", "alice", 2**64)
    assert harm.summary == (
        "Alice pays in 20 ETH and gets back 1.553256 ETH; paying in 10 ETH gets back 10 ETH."
    )


def test_a_deposit_that_fits_is_not_locked():
    assert refused(ALONE, Bank="TruncatingBank", amount="18 ether") == NO_HARM


def test_a_kept_overpayment_is_no_lock():
    assert refused(ALONE, Bank="TippedBank", amount="20 ether") == (
        "ordinary path",
        "a fee, a cap or a purchase explains the difference",
    )


def test_a_payment_that_never_comes_back_at_any_size_is_no_lock():
    assert refused(ALONE.replace("deposit", "bid"), Bank="PushAuction", amount="20 ether") == NO_HARM


def test_the_prize_that_an_open_bet_sets_aside_is_not_locked():
    story = """
    setup:
        book = new Bookmaker{value: 100 ether}()
    attack:
        mallory: book.bet{value: 5 ether}()
    """
    assert refused(story) == (
        "ordinary path",
        "another honest user who traded at the same moments would cause the same loss",
    )


def test_a_way_out_that_throws_her_deposit_away_is_not_taken():
    story = """
    setup:
        bank = new GivingBank()
        jars = new Jars()
    attack:
        alice: bank.deposit{value: 5 ether}()
        mallory: jars.open()
    way out:
        alice: bank.withdraw()
        alice: jars.open()
        alice: jars.fill{value: 5 ether}(0)
        alice: jars.empty(0)
    """
    assert judge(told(story), kinds=["lock"]) == Refusal(*NO_HARM)


def test_a_gift_in_a_ruinous_way_out_does_not_hide_the_plain_one():
    story = """
setup:
    bank = new RenouncingBank()
attack:
    alice: bank.deposit{value: 10 ether}()
way out:
    alice: bank.pay(bob, 0.5 ether)
    alice: bank.renounceAbove(5 ether)
    alice: bank.withdraw()
"""
    assert refused(story) == NO_HARM
