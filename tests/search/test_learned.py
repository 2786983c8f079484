"""What the search has to learn first: a hook's answer, a commitment's key, whose address an argument is."""

import pytest
from support_search import deployed, first_found, names, procedure_of, search

from evmassay.plan.reach import reach
from evmassay.proof.ladder import climb
from evmassay.scenario.expressions import Num, Ref
from evmassay.scenario.model import Call
from evmassay.search.learning import Learning

LEAKY = [
    ("LeakyOrchard", "forgery", "pick"),
    ("LeakyLender", "theft", "lend"),
    ("LeakyAppeals", "theft", "batch"),
    ("LeakyBonds", "theft", "buy"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "harm", "function"), LEAKY)
def test_the_bug_is_proved_on_a_node_and_blamed_on_its_function(name, harm, function, tmp_path):
    found = first_found(f"Learned.{name}")
    assert (found.proof.harm.kind, found.cause.function) == (harm, function)
    climbed = climb(found.proof, tmp_path, title=name, sources={})
    assert (climbed.evidence, climbed.refusal) == ("live", None)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["SoundOrchard", "MembersFaucet"])
def test_a_reward_that_is_paid_once_and_a_faucet_give_nothing(name):
    assert search(f"Learned.{name}", 40_000)[0] == []


def test_a_commitment_is_the_key_that_its_reveal_looks_up():
    with deployed("Learned.Nicknames") as stage:
        steps = procedure_of(stage, "reveal")
        assert names(steps) == ["commit", "reveal"] and stage.works(steps)


def test_an_address_that_is_compared_with_the_caller_is_a_persons_whatever_its_name():
    with deployed("Learned.FanClubs") as stage:
        founding, joining = procedure_of(stage, "join")
        assert joining.arguments == (Ref(founding.actor),) != (Ref(joining.actor),)


def test_the_tracer_is_asked_about_the_caller_who_got_furthest():
    with deployed("Learned.Ballots") as stage:
        [call] = procedure_of(stage, "add")
        assert call.actor == "deployer" and 11 <= stage.word(call.arguments[0]) <= 32


@pytest.mark.parametrize(("lesson", "calls"), [("first", 5_000), ("later", 20_000)])
def test_a_story_that_comes_before_the_planner_leaves_it_most_of_the_budget(lesson, calls):
    with deployed("Learned.Ballots") as stage, Learning(100_000).turn(stage, lesson):
        began = stage.chain.sent
        while not stage.is_hurried():
            stage.do(Call("alice", "ballots", "add(uint256)", (Num(0),)))
        assert stage.chain.sent - began == calls + 1


def test_a_function_that_takes_a_token_is_paid_in_ether_too():
    with deployed("Learned.Lockers") as stage:
        calls = reach(stage, (), 2_000).calls["lockers", "put(address,uint256)"]
        assert Num(int("ee" * 20, 16)) in [call.arguments[0] for call in calls if stage.word(call.value)]


def test_a_constructor_is_given_the_id_of_the_deployers_nft():
    with deployed("Learned.Lot") as stage:
        [deployment] = [step for step in stage.scenario.setup if getattr(step, "name", "") == "lot"]
        assert deployment.arguments[1] == Num(1)
        assert (
            stage.word(stage.assets[1].held_by("deployer")) + stage.word(stage.assets[1].held_by("lot")) == 1
        )
