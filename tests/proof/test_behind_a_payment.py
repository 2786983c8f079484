from support_prover import proved, refused

PAYS = ("ordinary path", "Mallory pays for it")
COIN = """
setup:
    coin = new $Coin()
attack:
    mallory: coin.buy{value: 1 ether}()
    mallory: coin.transfer(mallory, 1e18 coin)
"""
PLUG = """
setup:
    bank = new $Bank()
attack:
    malloryContract: bank.deposit{value: 1 ether}()
    malloryContract: bank.plug(malloryContract)
"""


def test_a_theft_does_not_hang_on_the_guessed_price_or_number_of_seats():
    story = """
    setup:
        desk = new TicketDesk(1e18, 100)
    attack:
        alice: desk.buy{value: desk.price()}()
        mallory: desk.buy{value: desk.price()}()
        mallory: desk.refund([0, 0])
    way out:
        alice: desk.refund([0])
    """
    assert proved(story) == ("theft", "Alice gets back 0 ETH; without Mallory, 1 ETH. Mallory gains 1 ETH.")


def test_bought_tokens_can_be_multiplied_beyond_the_supply():
    assert proved(COIN, Coin="SoldCoin")[0] == "forgery"


def test_a_sale_that_is_not_counted_is_no_forgery():
    assert refused(COIN, Coin="UncountedCoin") == PAYS


def test_a_deposit_buys_no_right_to_run_code_in_a_contract():
    assert proved(PLUG, Bank="PluggableBank")[0] == "destruction"


def test_a_price_may():
    assert refused(PLUG, Bank="SoldBank") == PAYS
