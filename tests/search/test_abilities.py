"""For each general ability of the search, a bug of the rounds that it did not find without it."""

from contextlib import ExitStack

import pytest
from support_pairs import only_entry
from support_search import search

from evmassay.bench.corpus.admission import projects_of
from evmassay.bench.corpus.load import BUILT_IN
from evmassay.search.events import Discovery, Task
from evmassay.search.groups import guessed_group
from evmassay.search.searcher import Shard


def first_found(pair, half, contract, calls):
    project = projects_of(only_entry(BUILT_IN / pair))[half]
    [target] = (each for each in project.artifacts if each.name == contract)
    with ExitStack() as chains:
        shard = Shard(
            project, Task(guessed_group(project, target, 0), 0, 0, calls=calls), lambda: False, chains
        )
        return next((event for event in shard.events() if isinstance(event, Discovery)), None)


def called(found):
    steps = found.proof.scenario.steps
    return {step.function.partition("(")[0] for step in steps if step.kind == "call"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pair", "contract", "harm", "function"),
    [
        pytest.param("flash-liquidity-pool-3", "FlashPool", "theft", "flashLoan", id="a hook is answered"),
        pytest.param(
            "payroll-streams-1", "PayrollStreams", "theft", "createBatch", id="a batch has many ids"
        ),
        pytest.param("nft-auction-house-6", "AuctionHouse", "theft", "list", id="a second life"),
        pytest.param("parimutuel-predictions", "PredictionPools", "lock", "sweepFees", id="both sides"),
        pytest.param("payroll-streams-6", "Payroll", "theft", "open", id="a product wraps"),
        pytest.param("lp-backed-credit", "LpCredit", "forgery", "borrow", id="unbacked minting"),
        pytest.param("vote-escrow-locks", "LockManager", "theft", "transferLock", id="a sale is undone"),
        pytest.param("rfq-settlement", "RfqSettlement", "theft", "fill", id="a changed order"),
    ],
)
def test_the_bug_is_proved(pair, contract, harm, function):
    found = first_found(pair, "vulnerable", contract, 150_000)
    assert found.proof.harm.kind == harm
    assert function in called(found)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pair", "contract", "calls"),
    [("vote-escrow-locks", "LockManager", 60_000), ("lp-backed-credit", "LpCredit", 40_000)],
)
def test_the_same_attempts_leave_the_fix_unaccused(pair, contract, calls):
    assert first_found(pair, "fixed", contract, calls) is None


def test_a_root_that_the_constructor_takes_becomes_a_tree_of_two_leaves():
    [found], _ = search("Trees.LeakyDrop", 5_000, first=True)
    assert (found.proof.harm.kind, found.proof.harm.victim) == ("theft", "alice")
    assert search("Trees.SoundDrop", 5_000)[0] == []
