from support_prover import ETHER, NO_HARM, proof, proved, refused

TO_HERSELF = """
setup:
    coin = new $Coin()
    coin.transfer(alice, 100e18 coin)
    coin.transfer(mallory, 100e18 coin)
attack:
    mallory: coin.transfer(mallory, 100e18 coin)
"""
MINT = """
setup:
    coin = new $Coin()
attack:
    $before
    mallory: coin.$call
"""
BOUNDED = ("ordinary path", "what she gets of coin is bounded, as from a faucet")


def test_balances_that_exceed_the_supply_are_forged():
    harm = proof(TO_HERSELF, Coin="DoublingCoin").harm
    assert (harm.kind, harm.contract, harm.unit, harm.amount) == ("forgery", "coin", "coin", 100 * ETHER)
    assert harm.summary == (
        "Balances add up to 100 coin more than the total supply of 1,000 coin; "
        "without Mallory, the supply covers them."
    )


def test_a_transfer_to_oneself_forges_nothing_in_a_sound_token():
    assert refused(TO_HERSELF, Coin="Coin") == NO_HARM


def test_transfers_that_add_to_a_token_with_no_stated_supply_are_forgery():
    assert proved(TO_HERSELF, Coin="DoublingPoints") == (
        "forgery",
        "Mallory ends with 200 coin and has paid nothing; without these steps, 100 coin.",
    )


def test_minting_without_bound_is_forgery():
    harm = proof(MINT, Coin="OpenCoin", before="", call="mint(1e31)").harm
    assert (harm.kind, harm.amount) == ("forgery", 10**31)


def test_a_modest_mint_is_forgery_if_she_could_have_named_any_amount():
    assert proved(MINT, Coin="OpenCoin", before="", call="mint(5_000e18)")[0] == "forgery"


def test_minting_all_that_a_cap_leaves_is_forgery():
    assert proved(MINT, Coin="CappedOpenCoin", before="", call="mint(4_000e18)") == (
        "forgery",
        "Mallory ends with 4,000 coin and has paid nothing; without these steps, 0 coin.",
    )


def test_minting_what_the_next_comer_can_have_too_is_no_forgery():
    assert refused(MINT, Coin="CappedOpenCoin", before="", call="mint(1_000e18)") == BOUNDED


def test_a_faucet_forges_nothing_however_often_it_is_asked():
    assert refused(MINT, Coin="GenerousCoin", before="", call="drip() 100 times") == BOUNDED


def test_what_is_bought_is_not_forged():
    assert refused(MINT, Coin="GenerousCoin", before="", call="buy{value: 1 ether}()") == (
        "ordinary path",
        "Mallory pays for it",
    )


def test_what_is_earned_over_time_is_not_forged():
    assert refused(MINT, Coin="GenerousCoin", before="wait 30 days", call="harvest()") == (
        "ordinary path",
        "it is earned over time",
    )


def test_credit_that_underflows_is_forged():
    harm = proof(MINT, Coin="UnderflowingBank", before="", call="burn(1)").harm
    assert (harm.kind, harm.amount) == ("forgery", 2**256 - 1)
    assert [gauge.label for gauge in harm.gauges] == ["coin.credit(mallory)"]


def test_a_number_that_no_payment_earns_is_no_credit():
    assert refused(MINT, Coin="BankWithProfiles", before="", call="burn(1)") == NO_HARM
