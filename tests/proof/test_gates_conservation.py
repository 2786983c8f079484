import pytest
from support_prover import funded, proved, refused, told

from evmassay.proof.prover import judge
from evmassay.proof.verdict import Refusal

STORY = """
setup:
    bank = new $Bank()
attack:
    alice: bank.deposit{value: 10 ether}()
    mallory: $step
"""
FOR_TOKENS = f"""
setup:
    token = new StandInToken()
    bank = new BuyoutBank(token)
    {funded("bank", "alice", "mallory")}
attack:
    alice: bank.deposit{{value: 10 ether}}()
    mallory: bank.$call(alice, $tokens token)
"""


def test_an_attacker_who_ends_with_almost_none_of_the_loss_has_locked_it():
    assert proved(STORY, Bank="LeakyBank", step="bank.take(alice, 0.4 ether, 9.6 ether)") == (
        "lock",
        "Alice gets back 0 ETH; without Mallory, 10 ETH. Mallory gains 0.4 ETH.",
    )


def test_an_attacker_who_ends_with_most_of_the_loss_has_stolen_it():
    assert proved(STORY, Bank="LeakyBank", step="bank.take(alice, 6 ether, 4 ether)") == (
        "theft",
        "Alice gets back 0 ETH; without Mallory, 10 ETH. Mallory gains 6 ETH.",
    )


def test_a_gain_that_is_paid_for_in_another_asset_is_a_trade():
    assert refused(FOR_TOKENS.replace("BuyoutBank", "PricedBuyoutBank"), call="buyOut", tokens="10e18") == (
        "conservation",
        "Mallory pays for it in token, which makes it a trade",
    )


def test_a_gain_that_is_paid_for_in_nothing_is_theft():
    assert proved(FOR_TOKENS, call="buyOut", tokens="0")[0] == "theft"


def test_even_a_tiny_payment_may_be_the_going_price():
    assert refused(FOR_TOKENS.replace("BuyoutBank", "ClearanceBank"), call="buyOut", tokens="1") == (
        "ordinary path",
        "Mallory buys it at the going price",
    )


@pytest.mark.parametrize("tokens", ["1", "10e18"])
def test_a_payment_whose_size_buys_nothing_is_no_price(tokens):
    assert proved(FOR_TOKENS, call="buyOut", tokens=tokens)[0] == "theft"


def test_a_lock_that_costs_another_asset_is_refused():
    assert refused(FOR_TOKENS, call="freeze", tokens="10e18") == (
        "conservation",
        "Mallory has to put up more token than the loss is shown to be worth",
    )
    assert proved(FOR_TOKENS, call="freeze", tokens="1")[0] == "lock"


def test_a_lock_must_cost_clearly_less_than_it_takes():
    assert proved(STORY, Bank="BrittleBank", step="force 8 ether into bank") == (
        "lock",
        "Alice gets back 0 ETH; without Mallory, 10 ETH. It costs Mallory 8 ETH.",
    )
    assert refused(STORY, Bank="BrittleBank", step="force 9.5 ether into bank") == (
        "conservation",
        "Mallory has to put up more ETH than the loss is shown to be worth",
    )


def test_assets_that_go_where_the_code_sends_them_are_not_locked():
    assert refused(STORY, Bank="CharityBank", step="bank.donate()") == (
        "conservation",
        "the assets went to an account that the code itself names",
    )


def test_a_loss_from_which_she_gains_nothing_is_no_theft():
    scenario = told(STORY, Bank="LeakyBank", step="bank.take(alice, 0, 10 ether)")
    assert judge(scenario, kinds=("theft",)) == Refusal(
        "conservation", "Mallory does not end with what the honest parties lose"
    )
