"""Each law on a design that keeps it, beside one that breaks it."""

import pytest
from support_prover import NO_HARM, proof, proved, refused, verdict

WRAPPED = """
    setup:
        weth = new StandInWeth()
        bank = new WrappingBank(weth, $forgets)
    attack:
        alice: bank.put{value: 5 ether}()
        mallory: bank.put{value: 5 ether}()
        mallory: bank.take() 2 times
"""
BONFIRE = """
    setup:
        fire = new Bonfire()
    attack:
        alice: fire.bid{value: 5 ether}()
        wait 2 days
        bob: fire.close()
"""
CLOAKROOM = """
    setup:
        room = new Cloakroom($counts)
    attack:
        alice: room.leave{value: 5 ether}()
        bob: room.leave{value: 5 ether}()
        wait 2 days
        deployer: room.close()
"""
PYRAMID = (
    """
    setup:
        scheme = new Pyramid()
    attack:
        alice: scheme.join{value: 5 ether}()
        mallory: scheme.join{value: 5 ether}()
"""
    + 4 * "wait 5 days\nmallory: scheme.collect()\n"
)
PRESENT = """
    setup:
        presents = new Presents()
    attack:
        mallory: presents.give{value: 5 ether}(alice)
        wait 3 days
        mallory: presents.recall(alice)
    way out:
        alice: presents.open(mallory)
"""


def test_ether_that_is_paid_back_wrapped_is_one_asset():
    assert proved(WRAPPED, forgets="true") == (
        "theft",
        "Alice gets back 0 ETH; without Mallory, 5 ETH. Mallory gains 5 ETH.",
    )
    assert proof(WRAPPED, forgets="true").harm.law == "solvency"
    assert refused(WRAPPED, forgets="false") == NO_HARM


def test_interest_that_anyone_earns_is_no_theft_though_it_is_paid_in_instalments():
    assert refused(PYRAMID) == ("ordinary path", "it is what the same stake earns anyone in the same time")


def test_a_payer_may_take_back_a_present():
    refused(PRESENT)


def test_a_deposit_that_stays_for_ever_is_stranded_unless_the_contract_counts_it_as_burnt():
    harm = proof(CLOAKROOM, counts="false").harm
    assert (harm.kind, harm.law, harm.amount) == ("lock", "honest use", 5 * 10**18)
    assert "may be meant to be forfeit" in harm.doubt
    assert refused(CLOAKROOM, counts="true")[0] == "ordinary path"


def test_a_winning_bid_that_stays_for_ever_may_be_the_price_of_a_title():
    assert refused(BONFIRE)[0] == "ordinary path"


@pytest.mark.parametrize(
    "part",
    [
        "The control was the same story without the attacker's steps.",
        "Mallory ends even there, and 5 ETH up here",
        "To be a proof, she would have to get more than one who asks once.",
    ],
)
def test_a_refusal_tells_the_control_its_result_and_what_must_differ(part):
    assert part in verdict(PYRAMID).explanation
