from support_prover import NO_HARM, proof, proved, refused

CLAIM = """
setup:
    settings = new $Settings
attack:
    $before
    mallory: settings.$call
"""
OUSTED = (
    "takeover",
    "Mallory can call settings.setFee, and the deployer no longer can; "
    "without Mallory's steps, only the deployer can.",
)


def test_an_open_claim_of_ownership_is_a_takeover():
    harm = proof(CLAIM, Settings="OpenSettings()", before="", call="claim()").harm
    assert (harm.kind, harm.summary) == OUSTED
    assert (harm.contract, [(gauge.attack, gauge.control) for gauge in harm.gauges]) == ("settings", [(1, 0)])


def test_ousting_the_deployer_is_a_takeover_even_if_nobody_gains_the_right():
    assert proved(CLAIM, Settings="OpenSettings()", before="", call="renounce()") == (
        "takeover",
        "The deployer can no longer call settings.setFee; without Mallory, it works.",
    )


def test_a_right_that_the_deployer_has_given_up_is_not_taken_from_him():
    before = "deployer: settings.renounce()"
    assert refused(CLAIM, Settings="OpenSettings()", before=before, call="claim()") == NO_HARM


def test_a_right_that_is_bought_is_not_taken_over():
    assert refused(CLAIM, Settings="SettingsForSale()", before="", call="claim{value: 1 ether}()") == (
        "ordinary path",
        "Mallory pays for it",
    )


def test_a_right_that_opens_to_all_with_time_is_not_taken_over():
    assert refused(CLAIM, Settings="InheritedSettings()", before="wait 400 days", call="claim()") == (
        "ordinary path",
        "it opens to everyone with time",
    )


def test_a_wait_that_the_attack_does_not_need_changes_nothing():
    assert proved(CLAIM, Settings="OpenSettings()", before="wait 400 days", call="claim()") == OUSTED


def test_a_takeover_must_hold_whatever_number_the_owner_chose():
    assert refused(CLAIM, Settings="ThresholdSettings(100)", before="", call="claim(100)") == (
        "ordinary path",
        "it depends on a number that was guessed for settings, which the real owner chooses",
    )
    assert proved(CLAIM, Settings="ThresholdSettings(100)", before="", call="claim(2**255)") == OUSTED


def test_a_shared_right_that_rewrites_settings_is_a_takeover():
    assert proved(CLAIM, Settings="StaffSetFees()", before="", call="appoint(mallory)") == (
        "takeover",
        "Mallory can call settings.setFee; without Mallory's steps, only the deployer can.",
    )


def test_a_shared_right_that_stops_users_is_a_takeover():
    assert proved(CLAIM, Settings="StaffPause()", before="", call="appoint(mallory)") == (
        "takeover",
        "Mallory can call settings.pause; without Mallory's steps, only the deployer can.",
    )


def test_joining_a_club_is_no_takeover():
    assert refused(CLAIM, Settings="Club()", before="", call="appoint(mallory)") == (
        "ordinary path",
        "settings.post is a member's right, and governs nobody else",
    )


def test_a_turn_that_was_the_deployers_once_is_not_taken_over():
    assert refused(CLAIM, Settings="FirstTurn()", before="", call="skip()") == (
        "ordinary path",
        "settings.play was the deployer's to use once, and has been used",
    )
