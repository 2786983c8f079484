"""What the search makes of an attack once it has one: its size, its cause, and what comes after."""

from contextlib import ExitStack

import pytest
from support_search import ETH, first_found, group, line_of, located, names, search

from evmassay.proof.prover import judge
from evmassay.proof.verdict import Proof
from evmassay.scenario.expressions import Num, Returned
from evmassay.scenario.model import Call, Wait
from evmassay.scenario.rewrite import expressions
from evmassay.search.events import Task
from evmassay.search.searcher import Shard
from evmassay.search.triage import shrink


@pytest.mark.parametrize(
    ("name", "harm", "bug_class", "function", "marker"),
    [
        ("Attacked.Reentrant", "theft", "reentrancy", "leave", "pays too early"),
        ("Attacked.CrossReentrant", "theft", "reentrancy", "withdraw", None),
        ("Attacked.Shares", "theft", "share-inflation", "deposit", None),
        ("Attacked.Refunds", "lock", "rejecting-recipient", "refundAll", "one failure stops all"),
        ("Attacked.Exact", "lock", "forced-balance", "withdraw", None),
        ("Attacked.Matured", "theft", "accounting", "release", "never clears the credit"),
        ("Attacked.Hasty", "theft forgery", "accounting", "bail", None),
        ("Attacked.Forwarder", "theft", "arbitrary-call", "forward", None),
        ("Attacked.Usurped", "takeover", "access-control", "setOwner", "anyone may"),
        ("Attacked.Plugged", "destruction", "delegatecall", "plug", None),
        ("Attacked.Narrow", "lock", "arithmetic", "deposit", None),
        ("Minted.Wrapping", "theft", "arithmetic", "transfer", "wraps"),
    ],
)
def test_blame_falls_where_the_attack_gets_its_edge(name, harm, bug_class, function, marker):
    found = first_found(name)
    assert (found.cause.bug_class, found.cause.function) == (bug_class, function)
    assert found.proof.harm.kind in harm.split()
    if marker:
        assert found.cause.line == line_of(name.partition(".")[0], marker)


def test_the_search_goes_on_after_the_first_bug():
    found, _ = search("Attacked.TwoHoles", 30_000)
    assert sorted(each.cause.function for each in found) == ["assign", "sweep"]


@pytest.mark.parametrize(
    "name", ["Attacked.Reentrant", "Attacked.Hasty", "Attacked.Usurped", "Minted.Wrapping"]
)
def test_many_attacks_on_one_cause_are_one_finding(name):
    found, _ = search(name, 30_000)
    assert len(found) == 1


@pytest.mark.parametrize("name", ["Reentrant", "Shares", "Matured", "Refunds"])
def test_no_step_of_an_attack_can_be_left_out(name):
    proof = first_found(f"Attacked.{name}").proof
    scenario = proof.scenario
    for at, step in enumerate(scenario.steps):
        if scenario.is_attack(step):
            shorter = scenario.with_steps(scenario.steps[:at] + scenario.steps[at + 1 :])
            # The prover puts her cash-out back.
            verdict = judge(shorter, kinds=[proof.harm.kind])
            assert not isinstance(verdict, Proof) or len(verdict.scenario.steps) >= len(scenario.steps)


@pytest.mark.parametrize("name", ["Reentrant", "Shares", "Matured", "Refunds", "Exact"])
def test_amounts_are_round(name):
    steps = first_found(f"Attacked.{name}").proof.scenario.steps
    amounts = [e.value for step in steps for e in expressions(step) if isinstance(e, Num) and e.value]
    assert amounts
    assert all(len(str(amount).rstrip("0")) == 1 for amount in amounts)


def test_a_proof_holds_only_the_actors_that_it_needs():
    scenario = first_found("Attacked.Usurped").proof.scenario
    assert names(scenario.steps) == ["setOwner"]
    assert scenario.attackers == ("mallory",)
    assert "bob" not in scenario.honest


def test_a_seed_and_a_number_of_calls_repeat_exactly():
    first, again, other = (search("Attacked.TwoHoles", 8_000, seed) for seed in (3, 3, 4))
    assert first[0]
    assert first == again
    assert first != other


def test_shrinking_drops_steps_that_can_only_go_together():
    steps = tuple(Wait(seconds) for seconds in range(1, 9))

    def works(candidate):
        return Wait(7) in candidate and (Wait(2) in candidate) == (Wait(3) in candidate)

    assert shrink.shortest(steps, lambda step: step != Wait(1), works) == (Wait(1), Wait(7))


def test_a_repeated_move_uses_its_own_result():
    move = (
        Call("m", "c", "open()", value=Num(ETH), label="x"),
        Call("m", "c", "shut(uint256)", (Returned("x"),)),
    )
    opened, shut, reopened, shut_again = shrink.with_unique_labels(move * 2)
    assert shut.arguments[0].step == opened.label != reopened.label == shut_again.arguments[0].step


def test_learning_leaves_most_of_a_small_budget_to_attacks():
    loaded, _ = located("Solved.Crowded")
    with ExitStack() as chains:
        shard = Shard(loaded, Task(group("Solved.Crowded"), 0, 0, calls=1_000), lambda: False, chains)
        list(shard.events())
        assert shard.calls < 1_100
        assert sum(campaign.attacks for campaign in shard.campaigns) > 50


def test_no_user_calls_the_misnamed_constructor_that_the_attacker_uses():
    found, _ = search("Solved.Renamed", 4_000)
    [scenario] = [each.proof.scenario for each in found]
    callers = {s.actor for s in (*scenario.steps, *scenario.way_out) if names((s,)) == ["Original"]}
    assert callers and callers.isdisjoint(scenario.honest[:-1])
