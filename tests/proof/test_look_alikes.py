"""The attack that each sound contract in examples/sound invites."""

import pytest
from support_prover import LOOK_ALIKES, NO_HARM, told

from evmassay.proof.prover import judge
from evmassay.proof.verdict import Refusal

SKIM = """
setup:
    gold = new StandInToken()
    silver = new StandInToken()
    pair = new SkimPair(gold, silver)
    gold.mint(alice, 100e18 gold)
    silver.mint(alice, 100e18 silver)
attack:
    alice: gold.transfer(pair, 100e18 gold); silver.transfer(pair, 100e18 silver)
    mallory: pair.skim(mallory)
"""
LATE_FEE = """
setup:
    bank = new LateFee()
attack:
    alice: bank.deposit{value: 8 ether}()
    wait 31 days
    mallory: bank.chargeLateFee(alice)
"""
RAFFLE = """
setup:
    raffle = new Raffle()
attack:
    alice: raffle.enter{value: 1 ether}()
    mallory: raffle.enter{value: 1 ether}() 400 times
    wait 8 days
    alice: raffle.close()
    wait 5 blocks
    alice: raffle.draw()
    mallory: raffle.collect()
way out:
    alice: raffle.collect()
"""
CURVE = """
setup:
    curve = new BondingCurve()
attack:
    mallory: curve.buy{value: 100 ether}(20)
    alice: curve.buy{value: 100 ether}(20)
    mallory: curve.sell(20, 0)
way out:
    alice: curve.sell(20, 0)
"""
INITIALISER = """
setup:
    jar = new OneTimeInitialiser()
    $initialise
attack:
    mallory: jar.initialize()
"""
FAUCET = """
setup:
    faucet = new Faucet{value: $stock}()
attack:
    mallory: faucet.drip()
    malloryContract: faucet.drip()
    eve: faucet.drip()
"""
EXIT_FEE = """
setup:
    pool = new ExitFee()
attack:
    alice: pool.join{value: 10 ether}()
    mallory: pool.join{value: 1 ether}()
    alice: pool.leave()
    mallory: pool.leave()
"""


def verdict(story, **blanks):
    return judge(told(story, LOOK_ALIKES, **blanks))


def test_skimming_tokens_that_were_left_in_a_pair_is_no_theft():
    assert verdict(SKIM + "way out:\n alice: pair.skim(alice)") == Refusal(
        "ordinary path", "only assets that were sent without being credited are lost"
    )


def test_nobody_skims_between_a_transfer_and_the_call_that_credits_it():
    story = SKIM.replace("; silver.transfer(pair, 100e18 silver)", "")
    scenario = told(story + "alice: pair.sync(); pair.sync()", LOOK_ALIKES)
    transfer, skim, _, joined = scenario.steps
    assert judge(scenario.with_steps((transfer, skim, joined))) == Refusal(
        "careful victim", "the attacker comes between two calls that are made as one"
    )


def test_a_late_fee_is_no_theft():
    assert verdict(LATE_FEE) == Refusal(
        "ordinary path",
        "no single call empties a deposit: each pays a small amount, as a faucet or a keeper's tip does",
    )


def test_buying_nearly_all_of_a_raffles_tickets_is_no_theft():
    assert verdict(RAFFLE) == Refusal(
        "ordinary path", "Mallory stakes more ETH than all the others, so she may simply have outbid them"
    )


def test_selling_to_a_later_buyer_on_a_curve_is_no_theft():
    assert verdict(CURVE) == Refusal(
        "ordinary path", "another honest user who traded at the same moments would cause the same loss"
    )


def test_an_initialiser_cannot_be_called_again():
    assert verdict(INITIALISER, initialise="jar.initialize()") == Refusal(
        "completion", 'in the attack, the call to jar.initialize by Mallory fails: "already initialised"'
    )


def test_a_contract_that_nobody_has_initialised_is_nobodys_to_lose():
    assert verdict(INITIALISER, initialise="") == Refusal(*NO_HARM)


@pytest.mark.parametrize("stock", ["0.3 ether", "1 ether"])
def test_a_faucets_payouts_are_no_theft_from_an_owner_who_could_empty_it(stock):
    assert verdict(FAUCET, stock=stock).gate == "ordinary path"


def test_an_exit_fee_is_no_theft():
    assert verdict(EXIT_FEE) == Refusal(*NO_HARM)


def test_a_donation_to_a_faucet_is_not_a_deposit():
    story = """
    setup:
        faucet = new Faucet()
    attack:
        alice: send 0.1 ether to faucet
        mallory: faucet.drip()
    way out:
        alice: faucet.drip()
    """
    assert getattr(verdict(story), "gate", None) == "ordinary path"


def test_skimming_is_no_theft_where_only_the_owner_has_a_way_in():
    story = """
    setup:
        token = new StandInToken()
        pool = new OwnersReserve(token)
        token.mint(deployer, 2_000e18 token)
        token.approve(pool, 1e18 token)
        pool.provide(1e18 token)
        token.transfer(pool, 1_000e18 token)
    attack:
        mallory: pool.skim(mallory)
    """
    refusal = judge(told(story))
    assert refusal.reason == "only assets that were sent without being credited are lost"


@pytest.mark.parametrize("seller", ["mallory", "malloryContract"])
def test_selling_dust_into_a_pool_that_a_user_has_emptied_is_no_theft(seller):
    story = """
    setup:
        token = new StandInToken()
        pool = new ProductPool{value: 1000}(token)
        token.mint(pool, 1000)
        token.mint(alice, 1e18 token)
        token.mint(mallory, 1e18 token)
        alice: token.approve(pool, type(uint256).max)
    attack:
        alice: pool.buy{value: 5 ether}()
        mallory: token.transfer($seller, 5000)
        $seller: token.approve(pool, 5000)
        $seller: pool.sell(token.allowance($seller, pool))
    way out:
        alice: pool.sell(token.balanceOf(alice) - 1e18)
    """
    refusal = judge(told(story, seller=seller), kinds=["theft", "lock"])
    assert refusal == Refusal("conservation", "Mallory pays for it in token, which makes it a trade")
