from dataclasses import replace

from prover_stories import CROWDED_LOOP, REFUSED_REFUND
from support_prover import NO_HARM, proof, proved, refused, told

from evmassay.proof.case import Case
from evmassay.proof.harms.denial import denials
from evmassay.proof.prover import judge
from evmassay.proof.verdict import Refusal
from evmassay.scenario.draw import Draw
from evmassay.scenario.stage import staged

SOLD_OUT = ("ordinary path", "plain use by anyone stops the call too, as a sold-out cap does")

FORCED = """
setup:
    bank = new $Bank
attack:
    alice: bank.deposit{value: 5 ether}()
    mallory: force $amount into bank
way out:
    bob: bank.$call
"""
DEPOSIT = "deposit{value: 1 ether}()"


def test_a_bidder_who_refuses_her_refund_denies_every_later_bid():
    harm = proof(REFUSED_REFUND, Auction="PushAuction").harm
    assert (harm.kind, harm.contract, harm.victim) == ("denial", "auction", "bob")
    assert harm.summary == "Bob can no longer call auction.bid: it reverts; without Mallory, it works."
    assert [(gauge.attack, gauge.control) for gauge in harm.gauges] == [(0, 1)]


def test_refunds_that_are_pulled_cannot_be_refused():
    assert refused(REFUSED_REFUND, Auction="PullAuction") == NO_HARM


def test_a_call_that_the_owner_can_make_work_again_is_not_denied():
    assert refused(REFUSED_REFUND, Auction="AuctionWithEviction") == (
        "careful victim",
        "it works again after the deployer calls auction.evict",
    )


def test_a_call_that_works_again_with_time_is_not_denied():
    assert refused(REFUSED_REFUND, Auction="AuctionThatLapses") == (
        "careful victim",
        "it works again after a wait",
    )


def test_being_outbid_is_no_denial():
    story = REFUSED_REFUND.replace("2 ether", "4 ether")
    assert refused(story, Auction="PushAuction") == SOLD_OUT


def test_one_forced_wei_that_stops_all_deposits_is_denial():
    assert proved(FORCED, Bank="ExactBank()", amount="1 wei", call=DEPOSIT) == (
        "denial",
        "Bob can no longer call bank.deposit: it reverts; without Mallory, it works.",
    )


def test_a_denial_that_costs_much_of_what_is_at_stake_is_refused():
    assert refused(FORCED, Bank="ExactBank()", amount="2 ether", call=DEPOSIT) == (
        "conservation",
        "it costs Mallory too much ETH",
    )


def test_a_failing_call_that_moves_nobodys_assets_is_no_denial():
    assert refused(FORCED, Bank="ExactBank()", amount="1 wei", call="audit()") == (
        "ordinary path",
        "the call that fails would move no honest party's assets",
    )


def test_a_call_that_fails_in_the_control_too_is_not_denied():
    assert refused(FORCED, Bank="CappedBank()", amount="1 wei", call="deposit{value: 6 ether}()") == NO_HARM


def test_a_cap_that_still_takes_a_smaller_deposit_denies_nobody():
    assert refused(FORCED, Bank="CappedBank()", amount="1 wei", call="deposit{value: 5 ether}()") == (
        "careful victim",
        "the same function works with other arguments",
    )


def test_a_limit_that_the_caller_can_raise_denies_nobody():
    story = """
    setup:
        kiosk = new Kiosk()
    attack:
        mallory: force 1 wei into kiosk
    way out:
        bob: kiosk.buy{value: 1 ether}(0)
    """
    assert refused(story) == ("careful victim", "the same function works with other arguments")


def test_a_denial_that_hangs_on_a_guessed_tolerance_is_refused():
    assert refused(FORCED, Bank="TolerantBank(100)", amount="100 wei", call=DEPOSIT) == (
        "ordinary path",
        "it depends on a number that was guessed for bank, which the real owner chooses",
    )


def test_a_sold_out_sale_is_no_denial():
    story = """
    setup:
        sale = new SeatSale()
    attack:
        mallory: sale.buy{value: 0.001 ether}() 3 times
    way out:
        bob: sale.buy{value: 0.001 ether}()
    """
    assert refused(story) == SOLD_OUT


def test_a_loop_that_outgrows_a_block_is_denial():
    assert proved(CROWDED_LOOP, Bank="NoisyBank", count=50) == (
        "denial",
        "Alice can no longer call bank.deposit: it runs out of gas; without Mallory, it works.",
    )


def test_a_loop_that_is_only_dear_is_no_denial():
    assert refused(CROWDED_LOOP, Bank="NoisyBank", count=25) == NO_HARM
    assert refused(CROWDED_LOOP, Bank="BoundedNoisyBank", count=50) == NO_HARM


def test_a_cap_that_burns_all_gas_is_not_taken_for_a_long_loop():
    assert refused(CROWDED_LOOP, Bank="BurningCap", count=60) == SOLD_OUT


def test_a_call_whose_argument_has_no_value_was_never_denied():
    story = """
    setup:
        sale = new SeatSale()
        bank = new GivingBank()
    attack:
        mallory: force 1 wei into sale
        mallory: sale.buy{value: 0.001 ether}() 3 times
    way out:
        bob: seat = sale.buy{value: 0.001 ether}()
        bob: bank.depositFor{value: 1 ether}(address(seat))
    """
    assert refused(story) == SOLD_OUT


def test_denial_is_not_looked_for_unless_it_is_asked_for():
    scenario = told(REFUSED_REFUND, Auction="PushAuction")
    assert judge(scenario, kinds=("theft", "lock")) == Refusal(*NO_HARM)


def test_a_call_that_only_opens_the_way_to_assets_can_be_denied():
    story = """
    setup:
        bank = new SettlingBank()
        send 5 ether to bank
    attack:
        mallory: bank.listen() 50 times
    way out:
        alice: bank.settle()
        $then
    """
    found = judge(told(story, then="alice: bank.collect()"), kinds=("denial",))
    assert found.harm.summary == (
        "Alice can no longer call bank.settle: it runs out of gas; without Mallory, it works."
    )
    assert judge(told(story, then=""), kinds=("denial",)) == Refusal(
        "ordinary path", "the call that fails would move no honest party's assets"
    )


def test_a_call_to_a_mock_is_never_denied():
    scenario = proof(REFUSED_REFUND, Auction="PushAuction").scenario
    mocked = replace(scenario, codes=tuple(replace(code, stand_in=True) for code in scenario.codes))
    with staged(mocked, Draw("testing")) as stage:
        [refusal] = denials(Case(stage, stage.mark(), mocked))
    assert "not under audit" in refusal.reason
