"""Signers, quorums, logged records, clocks that count in epochs, and contracts that obey themselves."""

import pytest
from support_search import deployed, names, procedure_of, search


def test_a_signer_that_is_left_unset_is_anybody():
    [found], _ = search("Signed.NobodySigns", 60_000, first=True)
    assert (found.proof.harm.kind, names(found.proof.scenario.steps)) == ("theft", ["open", "charge"])
    assert "left unset" in found.proof.harm.doubt


@pytest.mark.parametrize("name", ["SomebodySigns", "NoneNeedSign"])
def test_a_signer_that_is_checked_or_not_needed_is_no_fault(name):
    assert search(f"Signed.{name}", 40_000)[0] == []


def test_a_contract_is_sent_to_use_its_own_right():
    [found], _ = search("Signed.Obedient", 200, first=True)
    assert (found.proof.harm.kind, names(found.proof.scenario.steps)) == ("takeover", ["relay"])


def test_two_users_make_a_quorum():
    with deployed("Signed.Guardians") as stage:
        steps = procedure_of(stage, "crown")
        assert names(steps) == ["agree", "agree", "crown"]
        assert steps[0].actor != steps[1].actor


def test_a_lock_that_counts_weeks_is_waited_out():
    with deployed("Signed.Seasons") as stage:
        _, wait, _ = procedure_of(stage, "leave")
        assert 100 <= wait.seconds / (7 * 86_400) < 102


def test_a_logged_record_is_given_back_with_another_payee():
    [found], _ = search("Signed.LooseSlips", 40_000, first=True)
    assert (found.proof.harm.kind, names(found.proof.scenario.steps)) == ("theft", ["make", "pay"])


def test_a_record_that_is_hashed_whole_is_safe():
    assert search("Signed.WholeSlips", 40_000)[0] == []
