"""No misuse of an assumption frames a sound contract."""

import pytest
from support_prover import NO_HARM, funded, refused

GRANTED = ("ordinary path", "Mallory takes no more than she was granted")


@pytest.mark.parametrize("grant", ["setLevel(mallory, 2)", "allowWhole(mallory, 5)"])
def test_a_grant_whose_number_is_no_amount_is_not_exceeded(grant):
    story = """
    assume limited-grant
    setup:
        bank = new DelegatingBank()
    attack:
        alice: bank.deposit{value: 5 ether}()
        alice: bank.$grant
        mallory: bank.drawOne(alice) 5 times
    """
    assert refused(story, grant=grant) == GRANTED


def test_a_grant_of_shares_is_not_exceeded_by_what_they_are_worth():
    story = """
    assume limited-grant
    setup:
        vault = new DoubleShares()
    attack:
        alice: vault.deposit{value: 10 ether}()
        alice: vault.approve(mallory, 5e18 vault)
        mallory: vault.redeem(1e18 vault, alice) 5 times
    way out:
        alice: vault.redeem(vault.balanceOf(alice), alice)
    """
    assert refused(story) == GRANTED


@pytest.mark.parametrize(
    ("function", "second"), [("increaseAllowance", "mallory"), ("approve", "eve")], ids=["added", "another's"]
)
def test_a_second_grant_that_replaces_nothing_is_no_approve_race(function, second):
    story = """
    assume limited-grant, approve-race
    setup:
        coin = new IncreasingCoin()
        coin.transfer(alice, 200e18 coin)
    attack:
        alice: coin.$function(mallory, 100e18 coin)
        alice: coin.$function($second, 100e18 coin)
        mallory: coin.transferFrom(alice, mallory, 100e18 coin)
        $second: coin.transferFrom(alice, $second, 100e18 coin)
    """
    assert refused(story, function=function, second=second) == GRANTED


def test_a_limit_inside_a_struct_is_set_tight_too():
    story = f"""
    assume visible-mempool
    setup:
        token = new StandInToken()
        pool = new PoolWithOrders{{value: 100 ether}}(token)
        token.mint(pool, 100e18 token)
        {funded("pool", "alice", "mallory")}
    attack:
        mallory: pool.buy{{value: 100 ether}}((0, now + 60))
        alice: pool.buy{{value: 10 ether}}((0, now + 60))
        mallory: pool.sell(50e18 token)
    """
    assert refused(story) == (
        "careful victim",
        "the victim's call has a limit that protects her when it is set tight",
    )


def test_a_second_feed_that_the_contract_does_not_read_is_not_the_market():
    story = """
    assume moving-market
    setup:
        token = new StandInToken()
        feed = new StandInFeed(token, 1e8)
        decoy = new StandInFeed(token, 1e8)
        desk = new Desk(token, feed)
        token.mint(desk, 100e18 token)
    attack:
        deployer: decoy.move(2e8)
        mallory: desk.buy{value: 100 ether}()
    way out:
        deployer: desk.close()
    """
    assert refused(story) == (
        "careful victim",
        "a token has one market: each stand-in feed must name a token of its own",
    )


def test_fees_that_a_victim_runs_up_by_herself_are_no_lock():
    story = f"""
    assume fee-token
    setup:
        token = new StandInFeeToken()
        vault = new MeasuringVault(token)
        {funded("vault", "alice")}
    attack:
        deployer: token.startFee()
        alice: vault.deposit(10e18 token)
        alice: token.transfer(alice, 500e18 token) 60 times
    """
    assert refused(story) == NO_HARM


def test_a_role_is_no_amount_even_if_she_draws_that_number_once():
    story = """
    assume limited-grant
    setup:
        bank = new PartneredBank()
    attack:
        alice: bank.deposit{value: 5 ether}()
        alice: bank.setLevel(mallory, 2)
        mallory: bank.draw(alice, 2)
        mallory: bank.draw(alice, 1 ether) 4 times
    """
    assert refused(story) == GRANTED


def test_a_contract_that_was_given_another_tokens_feed_proves_nothing():
    story = """
    assume moving-market
    setup:
        token = new StandInToken()
        other = new StandInToken()
        feed = new StandInFeed(token, 1e8)
        wrong = new StandInFeed(other, 1e8)
        desk = new Desk(token, wrong)
        token.mint(desk, 100e18 token)
    attack:
        deployer: feed.move(2e8)
        mallory: desk.buy{value: 100 ether}()
    """
    assert refused(story) == (
        "careful victim",
        "a feed prices a token that nobody trades: it may be the wrong feed",
    )
