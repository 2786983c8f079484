import pytest
from prover_stories import REENTRY
from support_prover import funded, proved, refused

ALL_FIVE = ("theft", "Alice gets back 0 ETH; without Mallory, 5 ETH. Mallory gains 5 ETH.")
IDLE = (
    "careful victim",
    "the victim loses only by idling: if she leaves at once, before the attack works, she is paid",
)

FAVOURED = """
setup:
    token = new StandInToken()
    bank = new LeakyBank()
    jars = new Jars()
    $setup
attack:
    mallory: hers = jars.open()
    alice: bank.deposit{value: 5 ether}()
    $step
    mallory: bank.take(alice, 5 ether, 0)
"""
JARS = """
setup:
    jars = new $Jars()
attack:
    mallory: jars.open()
    alice: id = jars.open()
    alice: jars.fill{value: 5 ether}($id)
    mallory: jars.empty($emptied)
way out:
    alice: jars.empty($id)
"""
INFLATION = """
setup:
    bank = new $Bank()
attack:
    mallory: bank.deposit{value: 1 wei}()
    mallory: force 11 ether into bank
    alice: bank.$deposit
    $more
    mallory: bank.withdraw()
"""
DEPOSIT = "deposit{value: 5 ether}()"
LATER = """
setup:
    bank = new $Bank()
attack:
    alice: bank.deposit{value: 5 ether}()
    $first
    wait $days days
    mallory: bank.$call
"""


def test_the_story_is_a_proof_when_nobody_does_her_a_favour():
    setup = funded("bank", "alice", "mallory")
    assert proved(FAVOURED, setup=setup, step="alice: token.approve(jars, 1)") == ALL_FIVE


@pytest.mark.parametrize(
    "step",
    [
        "send 1 wei to mallory",
        "force 1 wei into malloryContract",
        "bank.take(mallory, 0, 0)",
        "jars.fill(hers)",
        "jars.fill(mallory.balance)",
        "jars.fill(bank.credit(eve))",
        "jars.fill(bank.credit{from: mallory}(alice))",
        'jars.fill(uint256(sign(mallory, keccak256("a")).r))',
        "jars.fill(stored(malloryContract, 0))",
        "jars.fill(uint256(succeeds(mallory: jars.open())))",
    ],
)
def test_a_victim_neither_names_the_attacker_nor_uses_her_results(step):
    assert refused(FAVOURED, setup="", step=f"alice: {step}") == (
        "careful victim",
        "Alice names the attacker, or uses her results",
    )


@pytest.mark.parametrize("where", ["setup", "step"])
@pytest.mark.parametrize("spender", ["bob", "address(7)"])
def test_a_victim_approves_only_the_contracts_under_audit(where, spender):
    blanks = {"setup": "", "step": "", where: f"alice: token.approve({spender}, 1)"}
    assert refused(FAVOURED, **blanks) == (
        "careful victim",
        "Alice approves something that is not under audit",
    )


@pytest.mark.parametrize(
    "setup",
    [
        "token.mint(mallory, 1e18 token)",
        "token.mint(deployer, 1e18 token)\n token.mint(mallory, 1e18 token)",
    ],
)
def test_the_set_up_gives_the_attacker_only_what_a_user_gets(setup):
    assert refused(FAVOURED, setup=setup, step="") == (
        "careful victim",
        "the set-up gives Mallory something that no user gets",
    )


def test_she_has_more_of_a_token_than_a_user_only_if_she_could_borrow_it_for_one_turn():
    setup = "token.mint(alice, 1e18 token)\n token.mint(mallory, 2e18 token)"
    assert proved(FAVOURED.replace("mallory: hers = jars.open()", ""), setup=setup, step="")[0] == "theft"
    assert refused(FAVOURED, setup=setup, step="") == (
        "careful victim",
        "the set-up gives Mallory something that no user gets",
    )


def test_in_the_set_up_an_attacker_only_approves():
    assert refused(FAVOURED, setup="alice: jars.open()\n mallory: jars.open()", step="") == (
        "careful victim",
        "in the set-up an attacker may only approve: her other steps belong to the attack",
    )


def test_a_victim_uses_the_id_that_is_really_hers():
    assert refused(JARS, Jars="Jars", id=0, emptied=0) == (
        "careful victim",
        "the victim uses a fixed id that the attacker's own entry has taken",
    )


def test_a_victim_who_uses_her_own_id_can_still_be_robbed():
    assert proved(JARS, Jars="OpenJars", id="id", emptied=1) == ALL_FIVE


def test_one_deposit_may_be_made_without_looking_at_the_price():
    story = INFLATION.replace("11 ether", "5 ether")
    assert proved(story, Bank="ShareBank", deposit=DEPOSIT, more="") == ALL_FIVE


def test_a_depositor_sets_her_limit_tight():
    deposit = "depositForAtLeast{value: 5 ether}(0)"
    assert refused(INFLATION, Bank="LimitedShareBank", deposit=deposit, more="") == (
        "careful victim",
        "the victim's call has a limit that protects her when it is set tight",
    )


def test_users_do_not_go_on_depositing_at_a_price_that_is_plainly_wrong():
    assert refused(INFLATION, Bank="ShareBank", deposit=DEPOSIT, more=f"bob: bank.{DEPOSIT}") == (
        "careful victim",
        "it pays only if several users in a row deposit at a price that is plainly wrong",
    )


def test_one_who_pays_in_two_assets_looks_at_the_price():
    story = f"""
    setup:
        token = new StandInToken()
        bank = new TwoAssetShareBank()
        {funded("bank", "alice")}
    attack:
        mallory: bank.deposit{{value: 1 wei}}()
        mallory: force 5 ether into bank
        alice: bank.depositWith{{value: 5 ether}}(token, $tokens token)
        mallory: bank.withdraw()
    """
    assert proved(story, tokens=0) == ALL_FIVE
    assert refused(story, tokens="5e18") == (
        "careful victim",
        "the victim trades one asset against another without looking at the price",
    )


def test_a_victim_answers_a_claim_that_is_made_a_week_ahead():
    blanks = {"first": "mallory: bank.claim(alice)", "days": 8, "call": "settle(alice)"}
    assert refused(LATER, Bank="ChallengedBank", **blanks) == (
        "careful victim",
        "the attacker shows her hand and then waits, and the honest parties had that time to answer",
    )


def test_a_victim_does_not_abandon_her_deposit():
    assert refused(LATER, Bank="AbandonedBank", first="", days=61, call="withdrawFor(alice)") == IDLE


def test_a_deposit_that_opens_to_victim_and_attacker_at_once_is_stolen():
    assert proved(LATER, Bank="TermBank", first="", days=31, call="withdrawFor(alice)") == ALL_FIVE


def test_a_wait_that_the_attack_does_not_need_is_no_idling():
    assert proved(LATER, Bank="LeakyBank", first="", days=61, call="take(alice, 5 ether, 0)") == ALL_FIVE


def test_a_wait_that_would_catch_a_newcomer_too_is_no_idling():
    first = "mallory: bank.deposit{value: 5 ether}()"
    assert proved(LATER, Bank="SeniorBank", first=first, days=8, call="withdraw() 2 times") == ALL_FIVE


def test_an_attacker_may_be_on_the_same_allow_list_as_the_users():
    story = REENTRY.replace("attack:", "bank.list(alice)\n bank.list(malloryContract)\nattack:")
    assert proved(story, Bank="ListedBank") == ALL_FIVE
