"""Bugs that show only in the planner's stories, and the sound forms of the same contracts."""

import pytest
from support_search import first_found, names, search

from evmassay.proof.ladder import climb
from evmassay.scenario.rewrite import offers

pytestmark = pytest.mark.slow


def test_a_deposit_for_another_upsets_rewards_that_were_paid_before():
    proof = first_found("Planned.LeakyFarm").proof
    assert "share" in names(proof.scenario.steps) and names(proof.scenario.attack)[0] == "enter"


def test_a_seller_empties_what_a_user_is_about_to_buy():
    proof = first_found("Planned.LeakyBazaar").proof
    assert (proof.harm.kind, names(offers(proof.scenario))) == ("theft", ["fill", "offer"])


def test_a_second_request_that_erases_the_first_needs_no_attacker():
    proof = first_found("Planned.LeakyNotice").proof
    assert (proof.harm.kind, proof.scenario.attack) == ("lock", ())
    assert names(proof.scenario.steps).count("ask") == 2


def test_a_loan_of_more_than_the_pledge_allows_is_a_theft_and_reaches_live(tmp_path):
    proof = first_found("Planned.LeakyPawnshop").proof
    assert proof.harm.kind == "theft" and names(proof.scenario.attack)[-1] == "borrow"
    climbed = climb(proof, tmp_path, title="Theft", sources={})
    assert (climbed.evidence, climbed.refusal) == ("live", None)


@pytest.mark.parametrize("name", ["SoundFarm", "SoundBazaar", "SoundNotice", "SoundPawnshop", "Mint"])
def test_the_sound_form_gives_nothing(name):
    assert search(f"Planned.{name}", 60_000)[0] == []


@pytest.mark.parametrize("seed", [1, 4])
def test_a_poor_loan_that_is_heard_first_does_not_make_every_usual_one_look_like_a_bargain(seed):
    assert search("Planned.LeakyPawnshop", 100_000, seed, first=True)[0]
