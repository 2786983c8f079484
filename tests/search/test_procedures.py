"""Procedures of several steps and parties: honest users finish them, and attackers turn them to their use."""

import pytest
from support_search import ETH, deployed, deployment, first_found, line_of, names, procedure_of, search

from evmassay.plan.effort import QUICK
from evmassay.plan.entries import Newcomer
from evmassay.plan.leaving import find_way_out
from evmassay.proof.ladder import climb
from evmassay.scenario.expressions import Sign
from evmassay.scenario.model import actor_of
from evmassay.scenario.rewrite import expressions


def way_in(stage):
    return Newcomer(stage, "alice").entries()[0].calls


def test_a_user_leaves_by_a_request_the_owners_consent_and_a_wait():
    with deployed("Procedures.Queue") as stage:
        stage.play(story := way_in(stage))
        steps = find_way_out(stage, story, QUICK).steps
        assert names(steps) == ["ask", "allow", "wait", "take"]
        assert list(map(actor_of, steps)) == ["alice", "deployer", None, "alice"]
        assert stage.holdings("alice") == stage.start["alice"]


def test_the_owner_leaves_with_as_many_backers_as_it_takes_and_no_more():
    with deployed("Procedures.SoundSafe") as stage:
        steps = find_way_out(stage, (), QUICK).steps
        assert names(steps) == ["suggest", "back", "back", "carryOut"]
        assert stage.holdings("deployer")[0] == stage.start["deployer"][0] + 100 * ETH


def test_one_user_signs_what_the_other_presents():
    with deployed("Procedures.SoundChannels") as stage:
        entry, draw = procedure_of(stage, "draw")
        assert {e.signer for e in expressions(draw) if isinstance(e, Sign)} == {entry.actor} != {draw.actor}
        assert stage.flow((entry, draw), draw.actor) == (5 * ETH,)


def test_each_of_two_signatures_gets_its_own_signer():
    with deployed("Procedures.Handshake") as stage:
        *_, split = procedure_of(stage, "split")
        assert len({e.signer for e in expressions(split) if isinstance(e, Sign)}) == 2


def test_two_ends_of_a_bridge_get_different_ids_in_one_world():
    first, second = (step.arguments[0] for step in deployment("Procedures.FarBank", 1).scenario.setup[:2])
    assert first != second


@pytest.mark.parametrize(
    ("name", "bug_class", "function"),
    [
        ("OpenSafe", "access-control", "back"),
        ("LeakyChannels", "signature-replay", "draw"),
        ("TwiceEnded", "accounting", "refund"),
        ("ForgetfulPost", "accounting", "relay"),
        ("FarBank", "accounting", "collect"),
        ("HastyAssembly", "flash-loan", "pass"),
    ],
)
def test_a_fault_inside_a_procedure_is_proved_and_named(name, bug_class, function):
    found = first_found(f"Procedures.{name}")
    assert (found.proof.harm.kind, found.proof.scenario.assumes) == ("theft", ())
    assert (found.cause.bug_class, found.cause.function) == (bug_class, function)


def test_a_borrowed_vote_is_blamed_where_it_is_counted():
    assert first_found("Procedures.HastyAssembly").cause.line == line_of("Procedures", "weighs the loan")


@pytest.mark.parametrize(
    "name", ["SoundSafe", "SoundChannels", "SoundSales", "SoundPost", "SoundAssembly", "SoundJobs"]
)
def test_a_sound_procedure_gives_nothing(name):
    assert search(f"Procedures.{name}", 8_000)[0] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Queue", "SoundMeeting", "Handshake"])
def test_a_sound_procedure_with_waits_or_an_open_vote_gives_nothing(name):
    assert search(f"Procedures.{name}", 40_000)[0] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["LeakyChannels", "FarBank", "HastyAssembly"])
def test_attacks_on_procedures_hold_under_forge_and_on_a_node(name, tmp_path):
    climbed = climb(first_found(f"Procedures.{name}").proof, tmp_path, title=name, sources={})
    assert (climbed.evidence, climbed.refusal) == ("live", None)
