"""Theft across assets, at the reference prices that a visible mempool or a moving market gives."""

import pytest
from prover_stories import SANDWICH, STALE_PRICE
from support_prover import ETHER, NO_HARM, funded, proof, proved, refused

AROUND = {"assume": "assume visible-mempool", "Pool": "PoolWithNoLimit", "size": 100, "limit": ""}
MOVED = {"assume": "assume moving-market", "Desk": "StaleDesk", "price": "2e8"}

OFFER = f"""
assume moving-market
setup:
    token = new StandInToken()
    feed = new StandInFeed(token, 1e8)
    offers = new $Offers(token)
    {funded("offers", "alice")}
attack:
    alice: offers.offer(10e18 token, $cost, $deadline)
    wait 30 days
    deployer: feed.move($price)
    mallory: offers.fill{{value: $cost}}()
"""
OFFERED = {"Offers": "Offers", "cost": "10 ether", "deadline": "now + 60", "price": "2e8"}


def test_a_trade_that_has_no_limit_is_sandwiched():
    # Alone, 10 ETH buy 100 * 10/110 tokens: 1.1 ETH each. Selling hers back, Alice loses what Mallory gains.
    assert proved(SANDWICH, **AROUND) == (
        "theft",
        "At 1.1 ETH for each token, Alice ends 7.560976 ETH poorer than without Mallory, "
        "who gains 7.560976 ETH.",
    )


def test_a_limit_that_does_nothing_protects_nobody():
    assert proved(SANDWICH, **AROUND | {"Pool": "PoolThatIgnoresLimit", "limit": "0"})[0] == "theft"


def test_the_victim_sets_a_limit_that_works():
    assert refused(SANDWICH, **AROUND | {"Pool": "PoolWithLimit", "limit": "0"}) == (
        "careful victim",
        "the victim's call has a limit that protects her when it is set tight",
    )


def test_the_victim_uses_the_function_that_has_a_limit():
    assert refused(SANDWICH, **AROUND | {"Pool": "PoolWithBoth"}) == (
        "careful victim",
        "another function makes the same trade, with a limit that protects her",
    )


def test_a_small_price_move_is_no_theft():
    assert refused(SANDWICH, **AROUND | {"size": 5}) == NO_HARM


def test_a_bad_price_is_no_theft_unless_the_mempool_is_visible():
    assert refused(SANDWICH, **AROUND | {"assume": ""})[0] == "ordinary path"


def test_a_sandwich_goes_around_one_trade_only():
    story = SANDWICH.replace(
        "    mallory: pool.sell", "bob: pool.buy{value: 10 ether}()\n mallory: pool.sell"
    )
    assert refused(story, **AROUND)[0] == "ordinary path"


def test_a_sandwich_cannot_wait():
    story = SANDWICH.replace("    alice: pool.buy", "wait 1 days\n alice: pool.buy")
    assert refused(story, **AROUND)[0] == "ordinary path"


def test_a_desk_that_keeps_an_old_price_is_bought_out():
    harm = proof(STALE_PRICE, **MOVED).harm
    assert (harm.kind, harm.victim, harm.unit, harm.amount) == ("theft", "deployer", "ETH", 100 * ETHER)
    assert harm.summary == (
        "At 2 ETH for each token, the deployer ends 100 ETH poorer than without Mallory, who gains 100 ETH."
    )
    assert [gauge.attack - gauge.control for gauge in harm.gauges] == [
        -100 * ETHER,
        -100 * ETHER,
        100 * ETHER,
    ]


def test_a_desk_that_follows_the_feed_sells_at_a_fair_price():
    assert refused(STALE_PRICE, **MOVED | {"Desk": "Desk"}) == NO_HARM


def test_a_small_move_of_the_market_is_no_theft():
    assert refused(STALE_PRICE, **MOVED | {"price": "1.1e8"}) == NO_HARM


def test_the_market_at_most_doubles():
    assert refused(STALE_PRICE, **MOVED | {"price": "2.1e8"}) == (
        "ordinary path",
        "the market more than doubles or halves",
    )


def test_a_market_that_moves_must_be_stated():
    assert refused(STALE_PRICE, **MOVED | {"assume": ""}) == (
        "careful victim",
        "it rests on a market price that moves, and does not state the assumption moving-market",
    )


def test_buying_before_the_market_moves_is_a_bet():
    move, buy = "deployer: feed.move($price)", "mallory: desk.buy{value: 100 ether}()"
    assert refused(STALE_PRICE.replace(move, "").replace(buy, f"{buy}\n{move}"), **MOVED) == (
        "ordinary path",
        "she trades before the market moves, as anyone who bets on it does",
    )


def test_a_discount_on_the_going_price_is_not_a_stale_price():
    assert refused(STALE_PRICE, **MOVED | {"Desk": "DiscountDesk"}) == (
        "ordinary path",
        "the contract follows the market: she trades at the going price",
    )


def test_an_offer_whose_deadline_is_ignored_is_filled_at_a_stale_price():
    assert proved(OFFER, **OFFERED) == (
        "theft",
        "At 2 ETH for each token, Alice ends 10 ETH poorer than without Mallory, who gains 10 ETH.",
    )


@pytest.mark.parametrize("deadline", ["now + 365 days", "type(uint256).max", "stored(offers, 7) + 2**40"])
def test_a_maker_sets_a_deadline_that_works_tight(deadline):
    assert refused(OFFER, **OFFERED | {"Offers": "ExpiringOffers", "deadline": deadline}) == (
        "careful victim",
        "the offer has a deadline, which its maker would set tight",
    )


def test_an_offer_that_was_a_gift_from_the_start_is_not_stale():
    assert refused(OFFER, **OFFERED | {"cost": "1 ether", "price": "1.01e8"}) == (
        "ordinary path",
        "the feed and the contract disagree before the market moves",
    )
