"""Completion and negation: both runs happen as they were written."""

from support_prover import proved, refused

STORY = """
setup:
    bank = new LeakyBank()
    $setup
attack:
    alice: bank.deposit{value: 5 ether}()
    mallory: bank.take(alice, 2.5 ether, 0) $count times
    $after
"""
WHOLE = {"setup": "", "count": 2, "after": ""}
UNDERFLOW = "panic 0x11"


def test_the_story_is_a_proof_when_every_step_runs():
    assert proved(STORY, **WHOLE) == (
        "theft",
        "Alice gets back 0 ETH; without Mallory, 5 ETH. Mallory gains 5 ETH.",
    )


def test_a_set_up_that_fails_proves_nothing():
    assert refused(STORY, **WHOLE | {"setup": "bank.take(alice, 1, 0)"}) == (
        "completion",
        f"the set-up fails: {UNDERFLOW}",
    )


def test_every_turn_of_a_repeated_call_must_succeed():
    assert refused(STORY, **WHOLE | {"count": 3}) == (
        "completion",
        f"in the attack, the call to bank.take by Mallory fails: {UNDERFLOW}",
    )


def test_an_honest_step_must_succeed_after_the_attack_too():
    assert refused(STORY, **WHOLE | {"after": "alice: bank.take(alice, 1, 0)"}) == (
        "completion",
        f"in the attack, the call to bank.take by Alice fails: {UNDERFLOW}",
    )


def test_a_control_that_cannot_run_proves_nothing():
    assert refused(STORY, **WHOLE | {"after": "bob: bank.take(bob, 1, 0)"}) == (
        "negation",
        f"in the control, the call to bank.take by Bob fails: {UNDERFLOW}",
    )


def test_a_loss_that_the_control_shows_too_is_not_the_attackers_doing():
    story = """
    setup:
        bank = new CharityBank()
    attack:
        alice: bank.deposit{value: 5 ether}()
        mallory: bank.wipe(alice)
        $also
    """
    assert proved(story, also="")[0] == "lock"
    assert refused(story, also="bob: bank.wipe(alice)")[0] == "negation"
