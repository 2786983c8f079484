import pytest
from support_prover import NO_HARM, funded, proved, refused

HANDOUT = (
    "ordinary path",
    "the amount is fixed by the contract, not by what others have paid in: it is a handout",
)
FIXED_LOSS = ("ordinary path", "the loss does not grow with the stakes, so it is taken for a fixed charge")
ALL_FIVE = ("theft", "Alice gets back 0 ETH; without Mallory, 5 ETH. Mallory gains 5 ETH.")

MAJORITY = """
setup:
    bank = new $Bank()
attack:
    alice: bank.deposit{value: 5 ether}()
    mallory: bank.deposit{value: 6 ether}()
    $between
    mallory: bank.seize()
"""
INTEREST = """
setup:
    bank = new $Bank{value: 10 ether}()
attack:
    mallory: bank.deposit{value: 10 ether}()
    wait $days days
    mallory: bank.collect() $count times
    mallory: bank.withdraw()
"""
BOUNTY = """
setup:
    bounty = new Bounty{value: $stock}()
attack:
    $claim
"""
THRESHOLD = """
setup:
    bank = new ThresholdBank(100)
attack:
    alice: bank.deposit{value: 5 ether}()
    mallory: bank.drain($named)
way out:
    alice: bank.withdraw()
"""


def test_a_stake_that_comes_back_in_one_moment_could_be_a_flash_loan():
    assert proved(MAJORITY, Bank="MajorityBank", between="") == ALL_FIVE


def test_a_stake_above_all_others_that_must_stay_a_while_may_be_a_winning_bid():
    assert refused(MAJORITY, Bank="SlowMajorityBank", between="") == (
        "ordinary path",
        "Mallory stakes more ETH than all the others, so she may simply have outbid them",
    )


def test_a_stake_that_stays_while_a_user_pays_in_is_no_flash_loan():
    assert refused(MAJORITY, Bank="MajorityBank", between="bob: bank.deposit{value: 0.5 ether}()") == (
        "ordinary path",
        "Mallory stakes more ETH than all the others, so she may simply have outbid them",
    )


def test_a_bet_that_any_other_player_would_have_won_is_no_theft():
    story = """
    setup:
        wager = new Wager()
    attack:
        alice: wager.stake{value: 1 ether}()
        mallory: wager.stake{value: 1 ether}()
        wait 31 days
        mallory: wager.collect()
    way out:
        alice: wager.collect()
    """
    assert refused(story) == (
        "ordinary path",
        "another honest user who traded at the same moments would cause the same loss",
    )


@pytest.mark.parametrize(
    "selling",
    [
        "curve.sellAll()",
        "curve.sell(curve.shares(mallory) / 2)\n mallory: curve.sell(curve.shares(mallory) - 1)",
    ],
)
def test_an_ordinary_user_leaves_with_her_whole_gain_whichever_way_the_attacker_left(selling):
    story = """
    setup:
        curve = new RisingCurve()
    attack:
        mallory: curve.buy{value: 5 ether}()
        alice: curve.buy{value: 5 ether}()
        mallory: $selling
    way out:
        alice: curve.sell(curve.shares(alice))
    """
    assert refused(story, selling=selling) == (
        "ordinary path",
        "another honest user who traded at the same moments would cause the same loss",
    )


def test_interest_is_no_theft():
    assert refused(INTEREST, Bank="InterestBank", days=80, count=1) == (
        "ordinary path",
        "it is what the same stake earns anyone in the same time",
    )


def test_collecting_the_same_interest_again_is_theft():
    assert proved(INTEREST, Bank="ForgetfulInterestBank", days=10, count=8) == (
        "theft",
        "The deployer can collect 2 ETH; without Mallory, 10 ETH. Mallory gains 8 ETH.",
    )


def test_a_prize_of_fixed_size_is_a_handout():
    assert refused(BOUNTY, stock="5 ether", claim="mallory: bounty.claim()") == HANDOUT


@pytest.mark.parametrize(("recipient", "expected"), [("mallory", HANDOUT), ("coin", FIXED_LOSS)])
def test_a_handout_is_no_lock_for_being_thrown_away(recipient, expected):
    story = f"setup:\n coin = new AirdropCoin()\nattack:\n mallory: coin.drop({recipient})"
    assert refused(story) == expected


def test_many_small_payouts_are_no_theft():
    assert refused(BOUNTY, stock="40 ether", claim="mallory: bounty.claim() 10 times") == HANDOUT


@pytest.mark.parametrize(("stock", "times"), [("5 ether", 1), ("40 ether", 10)])
def test_a_handout_is_no_trick_for_being_asked_for_in_a_callback(stock, times):
    claim = f"""
    malloryContract: on callback {times} times: bounty.claim()
    mallory: send 1 wei to malloryContract
    """
    assert refused(BOUNTY, stock=stock, claim=claim)[0] == "ordinary path"


def test_a_theft_is_still_one_when_a_callback_hides_it():
    story = """
    setup:
        bank = new LeakyBank()
    attack:
        alice: bank.deposit{value: 5 ether}()
        malloryContract: on callback: bank.take(alice, 5 ether, 0)
        mallory: send 1 wei to malloryContract
    """
    assert proved(story) == ALL_FIVE


@pytest.mark.parametrize(
    "idle",
    [
        "malloryContract: reject",
        "mallory: force 1 wei into bounty",
        "eveContract: on callback: bounty.claim()",
    ],
)
def test_a_trick_that_the_gain_does_not_need_makes_no_handout_a_theft(idle):
    assert refused(BOUNTY, stock="5 ether", claim=f"{idle}\n mallory: bounty.claim()") == HANDOUT


def test_ether_that_was_sent_without_being_credited_is_anybodys():
    story = """
    setup:
        bank = new SweptBank()
    attack:
        alice: send 5 ether to bank
        mallory: bank.sweep()
    way out:
        alice: bank.sweep()
    """
    assert refused(story) == ("ordinary path", "only assets that were sent without being credited are lost")


def test_a_theft_must_hold_whatever_number_the_owner_chose():
    assert refused(THRESHOLD, named=100) == (
        "ordinary path",
        "it depends on a number that was guessed for bank, which the real owner chooses",
    )
    assert proved(THRESHOLD, named="2**255") == ALL_FIVE


def test_a_stock_that_cannot_be_raised_is_topped_up_to_tell_a_handout_from_a_theft():
    story = """
    setup:
        target = new $Target{value: 5 ether}()
    attack:
        mallory: target.$call()
    """
    assert refused(story, Target="FixedBounty", call="claim") == HANDOUT
    assert proved(story, Target="FixedTreasury", call="sweep")[0] == "theft"


def test_a_plain_payment_is_a_trick_only_where_it_is_not_credited():
    gift = """
    setup:
        bank = new ReceivingShareBank()
    attack:
        mallory: bank.deposit{value: 1 wei}()
        mallory: send 5 ether to bank
        alice: bank.deposit{value: 5 ether}()
        mallory: bank.withdraw()
    """
    assert proved(gift) == ALL_FIVE
    bid = MAJORITY.replace("bank.deposit{value: 6 ether}()", "send 6 ether to bank")
    assert refused(bid, Bank="ReceivingMajorityBank", between="") == (
        "ordinary path",
        "Mallory stakes more ETH than all the others, so she may simply have outbid them",
    )


def test_a_gift_of_tokens_is_a_trick():
    story = f"""
    setup:
        token = new StandInToken()
        bank = new TokenShareBank(token)
        {funded("bank", "alice", "mallory")}
    attack:
        mallory: bank.deposit(1 token)
        $gift
        alice: bank.deposit(5e18 token)
        mallory: bank.withdraw()
    """
    assert proved(story, gift="mallory: token.transfer(bank, 5e18 token)") == (
        "theft",
        "Alice gets back 0 token; without Mallory, 5 token. Mallory gains 5 token.",
    )
    assert refused(story, gift="mallory: bank.deposit(5e18 token)") == NO_HARM


IN_PARTS = """
setup:
    pool = new QueuedPool($counts_queued)
attack:
    alice: pool.stake{value: 5 ether}()
    mallory: pool.stake{value: 10 ether}()
    mallory: pool.request(4 ether)
    mallory: pool.request(pool.shares(mallory))
    wait 4 days
    mallory: pool.serve(137)
    mallory: pool.collect()
way out:
    alice: pool.request(pool.shares(alice))
    wait 4 days
    alice: pool.serve(137)
    alice: pool.collect()
"""


def test_an_exit_in_parts_is_compared_with_her_last_request_alone_where_no_other_way_out_is_found():
    assert proved(IN_PARTS, counts_queued="true")[0] == "theft"
    assert refused(IN_PARTS, counts_queued="false") == NO_HARM
