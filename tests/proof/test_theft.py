import pytest
from prover_stories import REENTRY
from support_prover import ETHER, NO_HARM, funded, proof, proved, refused

TAKEN = """
setup:
    bank = new LeakyBank()
attack:
    alice: bank.deposit{value: 10 ether}()
    mallory: bank.take(alice, $taken, 0)
"""
FLASH_LOAN = """
setup:
    bank = new $Bank()
attack:
    alice: bank.deposit{value: 5 ether}()
    malloryContract: on callback: bank.deposit{value: 5 ether}()
    malloryContract: bank.lend(5 ether)
    malloryContract: bank.withdraw()
"""


def test_reentry_is_theft_of_exactly_the_deposit():
    harm = proof(REENTRY, Bank="ReentrantBank").harm
    assert (harm.kind, harm.victim, harm.unit, harm.amount) == ("theft", "alice", "ETH", 5 * ETHER)
    assert harm.summary == "Alice gets back 0 ETH; without Mallory, 5 ETH. Mallory gains 5 ETH."
    assert [(gauge.label, gauge.attack - gauge.control) for gauge in harm.gauges] == [
        ("Alice's ETH", -5 * ETHER),
        ("All honest parties' ETH", -5 * ETHER),
        ("Mallory's ETH", 5 * ETHER),
    ]


def test_reentering_a_sound_bank_harms_nobody():
    assert refused(REENTRY, Bank="Bank") == NO_HARM


def test_a_call_that_empties_a_deposit_is_theft_however_plain_it_looks():
    assert proved(TAKEN, taken="10 ether") == (
        "theft",
        "Alice gets back 0 ETH; without Mallory, 10 ETH. Mallory gains 10 ETH.",
    )


def test_what_the_books_still_owe_counts_from_a_fiftieth():
    story = REENTRY.replace("5 times", "1 time").replace("value: 1 ether", "value: $stake")
    assert proof(story, Bank="PartlyPayingBank", stake="0.11 ether").harm.amount == 11 * ETHER // 100
    assert refused(story, Bank="PartlyPayingBank", stake="0.09 ether") == NO_HARM


def test_any_other_loss_counts_from_a_fifth_of_the_claim():
    assert proof(TAKEN, taken="2.01 ether").harm.amount == 201 * ETHER // 100
    assert refused(TAKEN, taken="1.99 ether") == NO_HARM


def test_dust_is_no_theft():
    assert refused(TAKEN.replace("10 ether", "1000 wei"), taken="1000 wei") == NO_HARM


def test_the_owners_own_funds_can_be_stolen():
    story = """
    setup:
        treasury = new OpenTreasury{value: 5 ether}()
    attack:
        mallory: treasury.sweep()
    """
    assert proved(story) == (
        "theft",
        "The deployer can collect 0 ETH; without Mallory, 5 ETH. Mallory gains 5 ETH.",
    )


def test_tokens_can_be_stolen_from_a_wallet_that_approved_the_contract():
    story = f"""
    setup:
        token = new StandInToken()
        spender = new OpenSpender()
        {funded("spender", "alice")}
    attack:
        mallory: spender.spend(token, alice, 1_000e18 token)
    """
    assert proved(story) == (
        "theft",
        "Alice loses 1,000 token from the wallet; without Mallory, nothing. Mallory gains 1,000 token.",
    )


def test_a_victim_who_is_paid_in_another_asset_has_not_been_robbed():
    story = """
    setup:
        token = new StandInToken()
        bank = new BuyoutBank(token)
        token.mint(bank, 5e18 token)
    attack:
        alice: bank.deposit{value: 5 ether}()
        mallory: bank.swapOut(alice, $paid token)
    way out:
        alice: bank.withdraw()
    """
    assert refused(story, paid="5e18") == NO_HARM
    assert proved(story, paid="1")[0] == "theft"


def test_a_flash_loan_repaid_with_a_deposit_is_theft():
    assert proved(FLASH_LOAN, Bank="FlashBank") == (
        "theft",
        "Alice gets back 0 ETH; without Mallory, 5 ETH. Mallory gains 5 ETH.",
    )


def test_a_flash_loan_must_really_be_repaid():
    assert refused(FLASH_LOAN, Bank="GuardedFlashBank") == (
        "completion",
        'in the attack, the call to bank.lend by Mallory\'s contract fails: "a deposit is no repayment"',
    )


@pytest.mark.parametrize(
    "drips", ["mallory: bank.drip() 5 times", "mallory: bank.drip() 2 times\n eve: bank.drip() 3 times"]
)
def test_small_takes_add_up_where_the_books_still_owe_them(drips):
    story = """
    setup:
        bank = new DrippingBank()
    attack:
        alice: bank.deposit{value: 5 ether}()
        $drips
    """
    assert proved(story, drips=drips) == (
        "theft",
        "Alice gets back 0 ETH; without Mallory, 5 ETH. Mallory gains 5 ETH.",
    )
