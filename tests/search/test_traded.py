"""Bugs in sales, orders and batches that take several assets, and the sound forms of the same contracts."""

import pytest
from support_search import deployed, first_found, names, search

from evmassay.plan.reach import reach
from evmassay.proof.ladder import climb

LEAKY = [("LeakyGavel", "lock", "take"), ("LeakyParcels", "theft", "post"), ("LeakyCounter", "theft", "fill")]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "harm", "function"), LEAKY)
def test_the_bug_is_proved_on_a_node_and_blamed_on_its_function(name, harm, function, tmp_path):
    found = first_found(f"Traded.{name}")
    assert (found.proof.harm.kind, found.cause.function) == (harm, function)
    climbed = climb(found.proof, tmp_path, title=name, sources={})
    assert (climbed.evidence, climbed.refusal) == ("live", None)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["SoundGavel", "SoundParcels", "SoundCounter"])
def test_the_sound_form_gives_nothing(name):
    assert search(f"Traded.{name}", 60_000)[0] == []


def test_a_borrower_puts_up_her_own_pledge_where_anybody_could():
    with deployed("Traded.Safes") as stage:
        loan = reach(stage, (), 3_000).loans["safes", "draw(uint256,uint256)"]
        assert names(loan)[-2:] == ["add", "draw"] and len({step.actor for step in loan}) == 1


def test_the_id_that_a_batch_returns_is_the_first_item_of_its_list():
    with deployed("Traded.SoundParcels") as stage:
        [shown] = reach(stage, (), 3_000).issuers["soundParcels", "post((address,uint256)[])"]
        assert shown.word == 2
