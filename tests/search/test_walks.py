"""Walks through working calls, and attacks through parts that lie outside the audit."""

from random import Random

import pytest
from support_search import ETH, deployed, deployment, first_found, names, procedure_of, search

from evmassay.plan.reach import reach
from evmassay.plan.tracing.solver import Solver
from evmassay.proof.ladder import climb
from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.expressions import Num
from evmassay.scenario.model import Call
from evmassay.search.executor import Executor
from evmassay.search.feedback import Trails
from evmassay.search.mutation.walks import Walks
from evmassay.search.stories.copies import Copies
from evmassay.search.stories.departure import Departure
from evmassay.search.stories.story import as_planned
from evmassay.system.deploy import outside


def walked(name):
    """The calls of each attack that a short walk suggests, where it leaves the attackers richer."""
    with deployed(name) as stage:
        origin, copies = stage.mark(), Copies(stage, reach(stage, (), 3_000))
        story = as_planned(stage, origin, (procedure_of(stage, "pledge"),), copies, [])
        executor = Executor(stage, origin, story, [], (), Random(0), copies)
        signals = (
            each for plan in Walks(executor, Trails()).plans(6_000) for each in executor.run(plan).signals
        )
        return [names(steps) for signal, steps in signals if signal.kind == "theft"]


def test_a_walk_finds_the_order_of_calls_that_pays_twice():
    assert ["pledge", "pledge", "cancel", "lower"] in [steps[:4] for steps in walked("Walked.LeakyPledges")]


def test_no_walk_pays_where_the_books_are_right():
    assert walked("Walked.SoundPledges") == []


def test_a_contract_with_only_a_tokens_own_functions_is_searched():
    assert search("Walked.OnlyAToken", 8_000)[0] == []


def test_a_departure_asks_waits_and_collects_as_the_planners_users_did():
    with deployed("Planned.SoundNotice") as stage:
        copies = Copies(stage, reach(stage, (), 3_000))
        way_in = copies.retold(next(iter(copies.usage.deposits.values())), {"alice": "mallory"})
        stage.play(way_in)
        leaving = names(Departure(copies).take(["mallory"], copies.ids(way_in)))
        assert leaving.index("ask") < leaving.index("wait") < len(leaving) - 1
        assert stage.holdings("mallory") == stage.start["mallory"]


def test_an_owner_who_lists_tokens_lists_two_with_different_decimals():
    with deployed("Walked.Exchange") as stage:
        listed = [step.arguments[0].name for step in stage.scenario.setup if names([step]) == ["list"]]
        assert sorted(stage.asset(name).decimals for name in listed) == [6, 18]


def test_a_user_pays_as_many_whole_tokens_whatever_their_decimals():
    with deployed("Walked.Exchange") as stage:
        calls = reach(stage, (), 3_000).calls["exchange", "sell(address,uint256)"]
        assert {call.arguments[1].value for call in calls} == {100 * 10**6, 100 * ETH}


def test_a_limit_that_is_kept_for_others_to_take_is_not_boundless():
    with deployed("Walked.Desk") as stage:
        assert procedure_of(stage, "offer")[-1].arguments == (Num(ETH),)


def test_the_tracer_follows_a_call_through_the_contracts_that_it_creates():
    with deployed("Walked.Parent") as stage:
        [call] = Solver(stage).mended((Call("alice", "parent", "open(uint256)", (Num(1),)),))
        assert stage.word(call.arguments[0]) == 5_555


def asking(inputs, output, mutability="view"):
    return Function("f", tuple(Parameter("", each) for each in inputs), (Parameter("", output),), mutability)


def test_an_outside_contract_never_says_yes():
    assert outside.settings([asking(["address"], "bool")])[1].items == (Num(0),)


@pytest.mark.parametrize("given", ["address", "uint256"])
def test_an_outside_call_that_may_move_assets_gets_no_stand_in(given):
    assert outside.settings([asking([given], "uint256", "nonpayable")]) == ()


def test_a_registry_that_is_only_read_gets_a_stand_in():
    assert deployment("Walked.SoundRouter").scenario.contracts["registry"].name == "StandInOutside"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "last", "assumes"),
    [
        ("LeakyRouter", "settle", ("outside-answers",)),
        ("LeakyLender", "push", ("shallow-pool",)),
        ("Sticky", "receive", ()),
    ],
)
def test_the_theft_states_what_it_assumes_and_reaches_live(name, last, assumes, tmp_path):
    proof = first_found(f"Walked.{name}").proof
    assert (proof.harm.kind, names(proof.scenario.attack)[-1]) == ("theft", last)
    assert proof.scenario.assumes == assumes
    climbed = climb(proof, tmp_path, title="Theft", sources={})
    assert (climbed.evidence, climbed.refusal) == ("live", None)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["SoundRouter", "SoundLender"])
def test_the_sound_form_gives_nothing(name):
    assert search(f"Walked.{name}", 50_000)[0] == []
