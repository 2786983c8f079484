"""Checks that no guess gets past, and that tracing a call does."""

from itertools import product

import pytest
from support_search import deployed, first_found, names, search

from evmassay.plan.filling import plain_arguments
from evmassay.plan.tracing.solver import Solver
from evmassay.scenario.expressions import Num, Ref
from evmassay.scenario.model import Call


@pytest.mark.parametrize("name", ["Solved.Tickets", "Solved.Maze", "Templates.Swap", "Templates.Orders"])
def test_a_trace_ends_as_the_real_call_does(name):
    with deployed(name) as stage:
        outcomes = set()
        for target, function in stage.services():
            for party, number, value in product(("alice", "bob"), (0, 1, 10**18), (0, 10**18)):
                arguments = plain_arguments(function, Ref(party), Num(number))
                call = Call("alice", target, function.signature, arguments, Num(value))
                with Solver(stage).traced((call,)) as traced:
                    assert traced.trace.ok == stage.do(call).ok, call
                    outcomes.add(traced.trace.ok)
        assert outcomes == {True, False}


def test_a_failing_call_is_mended_check_by_check():
    with deployed("Solved.Maze") as stage:
        [call] = Solver(stage).mended((Call("mallory", "maze", "first(uint256,uint256)", (Num(1), Num(1))),))
        assert list(map(stage.word, call.arguments)) == [1234567, 1234567 ^ 0xBEEF]


def test_a_sequence_of_exact_calls_is_found():
    assert names(first_found("Solved.Maze").proof.scenario.attack) == ["first", "second", "third"]


@pytest.mark.parametrize(
    ("name", "bug_class"), [("Combination", "exposed-secret"), ("Foreseen", "weak-randomness")]
)
def test_a_value_that_differs_in_every_draw_is_worked_out_in_each(name, bug_class):
    found = first_found(f"Solved.{name}")
    assert (found.proof.harm.kind, found.cause.bug_class) == ("theft", bug_class)


@pytest.mark.parametrize(("name", "steps"), [("Shelves", ["clear", "put"]), ("Guestbook", ["sign"])])
def test_a_write_is_steered_onto_the_owner(name, steps):
    [found], _ = search(f"Solved.{name}", 20_000)
    assert (found.proof.harm.kind, names(found.proof.scenario.attack)) == ("takeover", steps)


def test_the_attackers_contract_gives_the_answer_that_is_asked_for():
    answer, _ = first_found("Solved.Pawn").proof.scenario.attack
    assert answer.arguments[-1] == Num(0xFEEDFACE + 1)


def test_a_user_gets_in_at_an_exact_price():
    assert first_found("Solved.Tickets").cause.bug_class == "reentrancy"


def test_a_hash_is_not_undone():
    assert search("Solved.Hashed", 4_000)[0] == []
