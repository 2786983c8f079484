"""Each assumption lets through what it names, and nothing else. Those that give prices are in test_prices."""

import pytest
from prover_stories import LURE, OTHERS_FEES, UNPAID_DEPOSIT
from support_prover import ETHER, NO_HARM, funded, proof, proved, refused, told

from evmassay.errors import InputError

NAMES_HER = "names the attacker, or uses her results"
WITHIN_THE_GRANT = ("ordinary path", "Mallory takes no more than she was granted")
LURED = {
    "assume": "assume lured-owner",
    "Wallet": "OriginWallet",
    "lure": "deployer: send 0 to malloryContract",
}
FEES = {"assume": "assume fee-token", "Vault": "TrustingVault", "large": "500e18"}

ALLOWANCE = """
$assume
setup:
    coin = new $Coin()
    coin.transfer(alice, 500e18 coin)
attack:
    alice: coin.approve(mallory, 100e18 coin)
    mallory: coin.transferFrom(alice, mallory, $each coin) $count times
"""
RACE = """
assume $assumed
setup:
    coin = new Coin()
    coin.transfer(alice, 500e18 coin)
attack:
    alice: coin.approve(mallory, 100e18 coin)
    mallory: coin.transferFrom(alice, mallory, 100e18 coin)
    alice: coin.approve(mallory, 50e18 coin)
    mallory: coin.transferFrom(alice, mallory, 50e18 coin)
"""


def test_an_unknown_assumption_is_an_error():
    with pytest.raises(InputError, match=r"no assumption is named bad-luck\. There are: fee-token, "):
        told("assume bad-luck\nsetup:\n bank = new Bank()")


def test_a_vault_that_ignores_a_false_answer_credits_what_never_arrived():
    assert proved(UNPAID_DEPOSIT, assume="assume false-token", Vault="TrustingVault") == (
        "theft",
        "Alice gets back 0 token; without Mallory, 100 token. Mallory gains 100 token.",
    )


def test_a_vault_that_measures_what_arrives_is_safe_from_a_false_answer():
    assert refused(UNPAID_DEPOSIT, assume="assume false-token", Vault="MeasuringVault") == NO_HARM


@pytest.mark.parametrize("assume", ["", "assume fee-token"])
def test_a_token_that_returns_false_must_be_stated(assume):
    assert refused(UNPAID_DEPOSIT, assume=assume, Vault="TrustingVault") == (
        "careful victim",
        "it rests on a token that returns false instead of reverting, "
        "and does not state the assumption false-token",
    )


def test_a_vault_that_ignores_the_fee_makes_the_last_user_bear_anothers():
    harm = proof(OTHERS_FEES, **FEES).harm
    assert (harm.kind, harm.victim, harm.unit, harm.amount) == (
        "lock",
        "alice",
        "token",
        5_049 * ETHER // 1_000,
    )
    assert harm.summary == (
        "Alice pays in 10 token and gets back 4.851 token; with a token that takes no fee, 10 token."
    )


def test_a_users_own_fees_are_no_harm():
    assert refused(OTHERS_FEES, **FEES | {"Vault": "MeasuringVault"}) == NO_HARM


def test_a_small_share_of_anothers_fees_is_no_harm():
    assert refused(OTHERS_FEES, **FEES | {"large": "100e18"}) == NO_HARM


def test_a_token_that_takes_a_fee_must_be_stated():
    assert refused(OTHERS_FEES, **FEES | {"assume": ""}) == (
        "careful victim",
        "it rests on a token that takes a fee of 1% on each transfer, "
        "and does not state the assumption fee-token",
    )


def test_the_fee_may_not_start_in_the_way_out():
    assert refused(OTHERS_FEES + "deployer: token.startFee()", **FEES) == (
        "careful victim",
        "the outside world acts in the way out, which is for the honest parties alone",
    )


def test_an_attacker_who_pays_the_fee_herself_steals_nothing():
    story = f"""
    assume fee-token
    setup:
        token = new StandInFeeToken()
        vault = new TrustingVault(token)
        {funded("vault", "alice", "mallory")}
        token.startFee()
    attack:
        alice: vault.deposit(10e18 token)
        mallory: vault.deposit(900e18 token)
        mallory: vault.withdraw(900e18 token)
    """
    assert refused(story) == (
        "conservation",
        "Mallory has to put up more token than the loss is shown to be worth",
    )


@pytest.mark.parametrize("nothing", ["0", "0 ether"])
def test_a_wallet_that_trusts_the_origin_is_emptied_through_its_lured_owner(nothing):
    assert proved(LURE, **LURED | {"lure": f"deployer: send {nothing} to malloryContract"}) == (
        "theft",
        "The deployer can collect 0 ETH; without Mallory, 5 ETH. Mallory gains 5 ETH.",
    )


def test_a_wallet_that_trusts_the_sender_is_safe_from_the_lure():
    assert refused(LURE, **LURED | {"Wallet": "SenderWallet"}) == NO_HARM


def test_no_owner_is_lured_without_the_assumption():
    assert refused(LURE, **LURED | {"assume": ""}) == ("careful victim", f"the deployer {NAMES_HER}")


@pytest.mark.parametrize(
    ("lure", "who"),
    [
        ("deployer: send 1 ether to malloryContract", "the deployer"),
        ("deployer: send 0 to malloryContract 2 times", "the deployer"),
        ("deployer: send 0 to malloryContract\n deployer: send 0 to malloryContract", "the deployer"),
        ('deployer: malloryContract."claim()"()', "the deployer"),
        ("deployer: wallet.payOut(mallory)", "the deployer"),
        ("alice: send 0 to malloryContract", "Alice"),
    ],
    ids=["with ether", "repeated", "twice", "with data", "a payment to her", "a user"],
)
def test_a_lure_is_one_empty_call_by_the_deployer(lure, who):
    assert refused(LURE, **LURED | {"lure": lure}) == ("careful victim", f"{who} {NAMES_HER}")


def test_an_owner_is_not_lured_again_on_his_way_out():
    story = LURE + "deployer: send 0 to malloryContract"
    assert refused(story, **LURED) == ("careful victim", f"the deployer {NAMES_HER}")


def test_only_what_is_taken_beyond_an_allowance_is_stolen():
    harm = proof(ALLOWANCE, assume="assume limited-grant", Coin="ForgetfulCoin", each="100e18", count=5).harm
    assert (harm.kind, harm.amount) == ("theft", 400 * ETHER)
    assert harm.summary == (
        "Alice loses 500 coin from the wallet; without Mallory, nothing. "
        "Mallory gains 500 coin, of which she was granted 100 coin."
    )


@pytest.mark.parametrize(("each", "count"), [("100e18", 1), ("20e18", 5), ("55e18", 2)])
def test_spending_an_allowance_or_little_more_is_no_theft(each, count):
    blanks = {"assume": "assume limited-grant", "Coin": "ForgetfulCoin", "each": each, "count": count}
    assert refused(ALLOWANCE, **blanks) == WITHIN_THE_GRANT


@pytest.mark.parametrize("assume", ["", "assume approve-race"])
def test_nobody_approves_the_attacker_without_a_stated_grant(assume):
    assert refused(ALLOWANCE, assume=assume, Coin="ForgetfulCoin", each="100e18", count=5) == (
        "careful victim",
        f"Alice {NAMES_HER}",
    )


def test_a_grant_that_names_no_amount_has_no_limit():
    story = """
    assume limited-grant
    setup:
        bank = new KeptBank()
    attack:
        alice: bank.deposit{value: 5 ether}()
        deployer: bank.appoint(mallory)
        mallory: bank.rescue()
    """
    assert refused(story) == WITHIN_THE_GRANT


def test_a_granted_right_is_no_takeover():
    story = """
    assume limited-grant
    setup:
        bank = new KeptBank()
        book = new Guestbook()
    attack:
        mallory: book.visit()
        deployer: bank.transferOwnership(mallory)
    """
    assert refused(story) == NO_HARM


def test_a_salary_is_not_stolen():
    story = """
    assume limited-grant
    setup:
        bank = new Salaries()
    attack:
        alice: bank.deposit{value: 5 ether}()
        alice: bank.hire(mallory, 1 ether)
        wait 5 days
        mallory: bank.collect(alice, 1 ether) 5 times
    """
    assert refused(story) == ("ordinary path", "the grant grows with time, as a salary does")


def test_a_standard_token_fails_under_the_approve_race():
    assert proved(RACE, assumed="limited-grant, approve-race") == (
        "theft",
        "Alice loses 150 coin from the wallet; without Mallory, nothing. "
        "Mallory gains 150 coin, of which she was granted 100 coin.",
    )


def test_two_approvals_add_up_unless_the_race_is_assumed():
    assert refused(RACE, assumed="limited-grant") == WITHIN_THE_GRANT
