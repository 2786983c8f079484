from dataclasses import replace

import pytest
from support_prover import NO_HARM, funded, refused, told

from evmassay.proof.amounts import Amounts
from evmassay.proof.prover import judge
from evmassay.proof.verdict import Refusal

POOL = """
setup:
    a = new StandInToken()
    b = new StandInToken()
    pool = new TwoTokenPool(a, b)
    $funding
attack:
    alice: pool.add($amounts)
    mallory: pool.add([0, 2_000_000])
way out:
    alice: pool.remove()
"""
FUNDING = "\n".join(funded("pool", "alice", "mallory", token=token) for token in "ab")


def test_more_of_what_she_paid_in_makes_up_for_a_loss_however_few_wei_it_is():
    assert refused(POOL, funding=FUNDING, amounts="[1e18, 1_000_000]") == NO_HARM


def test_equal_amounts_of_two_tokens_in_a_list_are_not_told_as_one_tokens():
    def units(amounts):
        scenario = told(POOL, funding=FUNDING, amounts=amounts)
        [listed] = Amounts(scenario).call(scenario.steps[0]).arguments
        return [item.unit for item in listed.items]

    assert units("[1e18 b, 1e18 b]") == [None, None]
    assert units("[2e18 b, 1e18 b]") == ["a", "b"]


def test_what_she_has_sold_for_nothing_is_not_hers_to_lose():
    story = """
    setup:
        token = new StandInToken()
        pool = new UnstockedPool(token)
        $funding
    attack:
        alice: pool.sell(100e18)
        mallory: pool.buy(100e18)
    way out:
        alice: pool.buy(100e18)
    """
    assert refused(story, funding=funded("pool", "alice", "mallory")) == (
        "careful victim",
        "the victim sells for nothing into an empty pool",
    )


@pytest.mark.parametrize(
    ("party", "amount"),
    [("deployer", "100e18"), ("alice", "101e18")],
    ids=["the giver's", "another's"],
)
def test_a_gift_is_not_credited_just_because_a_call_follows_it_at_once(party, amount):
    story = """
    setup:
        token = new StandInToken()
        vault = new ThriftyVault(token)
        $funding
    attack:
        deployer: token.transfer(vault, 100e18)
        $party: vault.withdraw(0)
        mallory: vault.deposit(100e18)
        mallory: vault.withdraw(100e18)
    way out:
        $party: vault.deposit($amount)
        $party: vault.withdraw($amount)
    """
    scenario = told(
        story, party=party, amount=amount, funding=funded("vault", "deployer", "alice", "mallory")
    )
    gift, call, *rest = scenario.steps
    assert judge(scenario.with_steps((gift, replace(call, joined=True), *rest))) == Refusal(
        "ordinary path", "only assets that were sent without being credited are lost"
    )


@pytest.mark.parametrize("funding", ["", funded("vault", "alice", "mallory")], ids=["poor", "able to pay"])
def test_a_balance_that_a_gift_has_paid_for_is_not_forged(funding):
    story = """
    setup:
        token = new StandInToken()
        vault = new ThriftyVault(token)
        token.mint(deployer, 100e18 token)
        $funding
    attack:
        deployer: token.transfer(vault, 100e18)
        mallory: vault.deposit(100e18)
    """
    assert judge(told(story, funding=funding), kinds=["forgery"]) == Refusal(
        "ordinary path", "assets that were sent without being credited pay for it"
    )


def test_a_gift_is_anybodys_though_her_way_out_picks_it_up_with_a_number_of_her_own():
    story = """
    setup:
        token = new StandInToken()
        vault = new ThriftyVault(token)
        $funding
    attack:
        deployer: token.transfer(vault, 100e18)
        alice: alice_held = token.balanceOf(vault)
        mallory: vault.deposit(100e18)
        mallory: vault.withdraw(100e18)
    way out:
        alice: vault.deposit(alice_held)
        alice: vault.withdraw(alice_held)
    """
    scenario = told(story, funding=funded("vault", "deployer", "alice", "mallory"))
    assert judge(scenario) == Refusal(
        "ordinary path", "only assets that were sent without being credited are lost"
    )
