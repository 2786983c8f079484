"""Deployments and calls that must be just so, and trades that others make for a user."""

from contextlib import ExitStack
from pathlib import Path

import pytest
from support_search import deployed, deployment, first_found, names, procedure_of, search

from evmassay.plan.reach import reach
from evmassay.scenario.draw import Draw
from evmassay.scenario.expressions import View
from evmassay.scenario.stage import staged
from evmassay.search.events import Discovery, Task
from evmassay.search.groups import guessed_group
from evmassay.search.searcher import Shard
from evmassay.solidity.load import load_project

ROUNDS = Path(__file__).parents[2] / "benchmarks" / "rounds"


@pytest.mark.parametrize("name", ["SortedList", "SortedPair", "SortedThree"])
def test_sorted_tokens_are_sorted_whatever_their_addresses(name):
    for draw in range(8):
        with staged(deployment(f"Served.{name}").scenario, Draw(f"sorted/{draw}")) as stage:
            assert len(stage.assets) > 2


def test_an_outside_contract_answers_with_a_record_that_is_settled_and_fresh():
    with deployed("Served.Reported") as stage:
        stage.play(procedure_of(stage, "resolve"))
        assert stage.word(View("reported", "share()")) == 10**18


def test_a_second_amount_is_tried_at_a_size_that_passes_its_minimum():
    with deployed("Served.PledgeAndDraw") as stage:
        [calls] = reach(stage, (), 3_000).calls.values()
        assert max(stage.word(call.arguments[1]) for call in calls) >= 500 * 10**18


def test_a_quantity_that_moves_so_many_wei_is_an_amount_and_no_count():
    with deployed("Served.Till") as stage:
        assert max(stage.flow(procedure_of(stage, "take")[-1:], "deployer")) >= 10**18


def test_a_signature_is_filled_inside_a_list_of_structs():
    with deployed("Served.Attested") as stage:
        assert stage.works(procedure_of(stage, "attest"))


def test_a_struct_that_is_a_key_keeps_its_deadline():
    with deployed("Served.Escrow") as stage:
        assert names(procedure_of(stage, "close")) == ["open", "close"]


@pytest.mark.slow
def test_a_users_order_is_filled_at_a_price_pushed_behind_the_router():
    proof = first_found("Served.LooseOrders").proof
    assert names(proof.scenario.steps)[-3:] == ["push", "fill", "push"]
    assert (proof.harm.kind, proof.scenario.assumes) == ("theft", ("shallow-pool",))


@pytest.mark.slow
def test_a_buyer_is_left_a_piece_of_another_collection_than_she_has_named():
    proof = first_found("Served.CarelessPawn").proof
    assert (proof.harm.kind, names(proof.scenario.attack)[-1]) == ("theft", "sell")


@pytest.mark.slow
def test_her_own_token_re_enters_the_payout_of_a_real_one():
    found = first_found("Served.Pairs")
    assert (found.proof.harm.kind, found.cause.bug_class) == ("theft", "reentrancy")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["LimitedOrders", "OpenPawn"])
def test_a_limit_that_she_could_set_and_a_choice_that_she_leaves_open_are_no_bugs(name):
    assert search(f"Served.{name}", 100_000)[0] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pair", "calls", "needs"),
    [
        ("16/pairs/covered-call-options", 120_000, "exercise"),
        ("16/pairs/flash-loan-pool", 60_000, "flashLoan"),
        ("16/pairs/index-basket", 60_000, "redeem"),
        ("16/pairs/merkle-incentives", 150_000, "claim"),
        ("16/pairs/nft-auction-house", 120_000, "cancel"),
        ("16/pairs/prediction-market", 60_000, "setOperator"),
        ("15/pairs/token-launchpad", 60_000, "transfer"),
    ],
)
def test_a_bug_of_the_rounds_that_stands_for_an_ability_is_proved(pair, calls, needs):
    project = load_project([ROUNDS / pair / "vulnerable.sol"])
    [target] = (each for each in project.artifacts if each.kind == "contract")
    with ExitStack() as chains:
        shard = Shard(project, Task(guessed_group(project, target), 0, 0, calls=calls), lambda: False, chains)
        found = next(event for event in shard.events() if isinstance(event, Discovery))
    assert needs in names(found.proof.scenario.steps)
