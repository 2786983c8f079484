from support_prover import NO_HARM, proof, proved, refused

STORY = """
$head
setup:
    target = new $Target()
attack:
    $steps
"""


def test_an_open_selfdestruct_is_destruction():
    harm = proof(STORY, head="", Target="Mortal", steps="mallory: target.kill()").harm
    assert (harm.kind, harm.contract) == ("destruction", "target")
    assert harm.summary == (
        "The code of target is gone; without Mallory, it stays. "
        "Chains past the Cancun fork keep the code, but still send its ether away."
    )
    [size] = harm.gauges
    assert size.attack == 0 < size.control


def test_after_cancun_the_code_stays():
    assert refused(STORY, head="hardfork cancun", Target="Mortal", steps="mallory: target.kill()") == NO_HARM


def test_an_owners_own_selfdestruct_is_no_destruction():
    steps = "mallory: force 1 wei into target\n deployer: target.retire()"
    assert refused(STORY, head="", Target="Mortal", steps=steps) == NO_HARM


def test_clearing_away_an_expired_contract_is_no_destruction():
    assert refused(STORY, head="", Target="Expiring", steps="wait 400 days\n mallory: target.kill()") == (
        "ordinary path",
        "it opens to everyone with time",
    )


def test_running_the_attackers_code_in_its_storage_is_destruction():
    assert proved(STORY, head="", Target="Forwarder", steps="mallory: target.run(malloryContract)") == (
        "destruction",
        "Mallory's code runs as target and writes to its storage, so it can do all that target can.",
    )


def test_only_calling_the_attackers_code_is_no_destruction():
    assert (
        refused(STORY, head="", Target="Forwarder", steps="mallory: target.ping(malloryContract)") == NO_HARM
    )
