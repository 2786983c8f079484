"""Attacks through what lies beside the contracts: an outside call, an address to come, a council."""

from dataclasses import replace

import pytest
from support_search import deployed, first_found, names, procedure_of, search

from evmassay.proof.ladder import climb
from evmassay.proof.prover import judge
from evmassay.proof.verdict import Refusal
from evmassay.scenario.expressions import Num

LEAKY = [
    ("LeakyWrapper", "lock", "forestalled-call", "withdraw", ("outside-answers", "open-claims")),
    ("LeakyLaunch", "denial", "forestalled-call", "list", ()),
    ("LeakyAccounts", "theft", "predicted-address", "open", ()),
    ("LeakyClub", "theft", "accounting", "leave", ()),
    ("LeakyPool", "lock", "accounting", "swap", ()),
]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "harm", "bug_class", "function", "assumes"), LEAKY)
def test_the_bug_is_proved_on_a_node_and_blamed_on_its_function(
    name, harm, bug_class, function, assumes, tmp_path
):
    found = first_found(f"Outsiders.{name}")
    assert (found.proof.harm.kind, found.cause.bug_class, found.cause.function) == (harm, bug_class, function)
    assert found.proof.scenario.assumes == assumes
    climbed = climb(found.proof, tmp_path, title=name, sources={})
    assert (climbed.evidence, climbed.refusal) == ("live", None)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["SoundWrapper", "SoundLaunch", "SoundAccounts", "TrustingClub", "SoundPool"]
)
def test_a_sound_look_alike_gives_nothing(name):
    assert search(f"Outsiders.{name}", 50_000)[0] == []


@pytest.mark.slow
def test_a_council_need_not_admit_her_on_other_terms_than_a_user():
    scenario = first_found("Outsiders.LeakyClub").proof.scenario
    hers = scenario.attack[0]
    other = replace(hers, arguments=(Num(hers.arguments[0].value // 2, hers.arguments[0].unit),))
    verdict = judge(scenario.with_steps(tuple(other if step == hers else step for step in scenario.steps)))
    assert isinstance(verdict, Refusal) and "names the attacker" in verdict.reason


def test_a_user_pays_enough_to_reach_a_goal_that_is_far_off():
    with deployed("Outsiders.SoundLaunch") as stage:
        assert names(procedure_of(stage, "list")) == ["buy", "list"]


def test_two_small_indexes_name_two_tokens():
    with deployed("Outsiders.SoundPool") as stage:
        first, second, _ = procedure_of(stage, "swap")[-1].arguments
        assert {first, second} == {Num(0), Num(1)}
