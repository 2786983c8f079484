"""Attacks under an assumption, denial and bets: on contracts with the bug, and on sound look-alikes."""

import pytest
from support_search import first_found, line_of, names, search

from evmassay.proof.ladder import climb
from evmassay.proof.story import story


@pytest.mark.parametrize(
    ("name", "harm", "bug_class", "function", "assumes"),
    [
        ("Purse", "theft", "tx-origin", "pay", ("lured-owner",)),
        ("Toss", "theft", "weak-randomness", "toss", ()),
        ("Throne", "denial", "rejecting-recipient", "claim", ()),
        ("Ledger", "denial", "unbounded-loop", "leave", ()),
        ("Careless", "lock", "unchecked-call", "withdraw", ("refusing-recipient",)),
        ("Orders", "theft", "signature-replay", "redeem", ("limited-grant",)),
        ("Riddle", "theft", "front-running", "answer", ("visible-mempool",)),
        ("Locker", "lock", "fee-on-transfer", "put", ("fee-token",)),
        ("Trusting", "theft", "unchecked-call", "put", ("false-token",)),
        ("Swap", "theft", "slippage", "buy", ("visible-mempool",)),
        ("Kiosk", "theft", "stale-price", "buy", ("moving-market",)),
    ],
)
def test_a_finding_has_its_cause_and_states_what_it_assumes(name, harm, bug_class, function, assumes):
    found = first_found(f"Templates.{name}")
    assert (found.proof.harm.kind, found.cause.bug_class, found.cause.function) == (harm, bug_class, function)
    assert found.proof.scenario.assumes == assumes


def test_an_unchecked_payment_is_blamed_on_its_line():
    assert first_found("Templates.Careless").cause.line == line_of("Templates", "goes on regardless")


def test_a_denied_call_may_be_the_next_users_way_in():
    assert names(first_found("Templates.Throne").proof.scenario.way_out) == ["claim"]


def test_a_bet_is_told_as_what_the_contract_does():
    assert (
        "call toss.toss() with 5 ETH and undo it all unless it wins"
        in story(first_found("Templates.Toss").proof)[-2]
    )


@pytest.mark.parametrize(
    "name", ["SoundPurse", "SoundToss", "Welcome", "SoundThrone", "Mindful", "SoundOrders"]
)
def test_a_sound_look_alike_gives_nothing(name):
    found, _ = search(f"Templates.{name}", 4_000)
    assert found == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Templates.Toss", "Templates.Careless"])
def test_the_new_kinds_of_step_hold_under_forge_and_on_a_node(name, tmp_path):
    climbed = climb(first_found(name).proof, tmp_path, title=name, sources={})
    assert (climbed.evidence, climbed.refusal) == ("live", None)
