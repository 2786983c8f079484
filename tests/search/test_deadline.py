"""The end of a timed budget stops any work, and never makes or hides a verdict. The tests set the clock."""

from contextlib import ExitStack
from itertools import chain, repeat
from types import SimpleNamespace

from support_ladder import reentrancy
from support_search import group, located

from evmassay.chain import deadline
from evmassay.chain.deadline import OutOfTime, until
from evmassay.proof.prover import judge
from evmassay.proof.verdict import Proof
from evmassay.search.events import Discovery, OldAttack, Seeds, Task
from evmassay.search.review.checked import Review
from evmassay.search.searcher import Shard
from evmassay.search.triage import tidy

NAME = "Wide.Grids"
AN_HOUR = 3_600


def run_out(monkeypatch, after=0):
    """The engine's clock passes every deadline after so many more looks at it."""
    readings = chain(repeat(0, after), repeat(1e18))
    monkeypatch.setattr(deadline, "time", SimpleNamespace(monotonic=lambda: next(readings)))


def searched(chains, **limits):
    shard = Shard(located(NAME)[0], Task(group(NAME), 0, 0, **limits), lambda: False, chains)
    return shard, [event for event in shard.events() if isinstance(event, Discovery)]


def test_a_hearing_that_is_cut_short_anywhere_has_no_verdict_and_spoils_no_later_one(monkeypatch):
    scenario = reentrancy().scenario
    whole, after = judge(scenario), 1
    while True:
        run_out(monkeypatch, after)
        try:
            with until(1):
                verdict = judge(scenario)
            break
        except OutOfTime:
            after *= 2
    assert after > 100 and isinstance(whole, Proof) and verdict == whole


def test_a_shard_names_the_hearing_that_it_could_not_finish(monkeypatch):
    def late(*arguments):
        run_out(monkeypatch, after=20)
        return judge(*arguments)

    monkeypatch.setattr(tidy, "judge", late)
    with ExitStack() as chains:
        shard, found = searched(chains, seconds=AN_HOUR)
        review = Review(shard.campaigns, lambda: False, deadline=0)
    [unfinished] = shard.unfinished
    assert found == [] and unfinished.startswith("the hearing of a suspected theft that uses grids.")
    assert review.unfinished == {"the count of the lines and functions that ran, which may be too low"}


def test_what_the_prover_has_accepted_is_reported_however_late(monkeypatch):
    def just_in_time(*arguments):
        if isinstance(verdict := judge(*arguments), Proof):
            run_out(monkeypatch)
        return verdict

    monkeypatch.setattr(tidy, "judge", just_in_time)
    with ExitStack() as chains:
        shard, [found] = searched(chains, seconds=AN_HOUR)
    assert (found.cause.function, shard.unfinished) == ("take", [])


def test_an_old_proof_that_there_was_no_time_for_is_named_and_not_called_stale(monkeypatch):
    with ExitStack() as chains:
        _, [found] = searched(chains, calls=2_000)
        old = OldAttack("Grids-take", found.proof.scenario.steps, found.proof.scenario.way_out)
        run_out(monkeypatch)
        shard, _ = searched(chains, seconds=AN_HOUR, seeds=Seeds(attacks=(old,)))
    assert (shard.rechecked, shard.unfinished) == ([], ["the hearing of old proofs (Grids-take)"])


def test_a_search_by_calls_has_no_deadline(monkeypatch):
    run_out(monkeypatch)
    with ExitStack() as chains:
        shard, [found] = searched(chains, calls=2_000)
    assert (found.cause.function, shard.unfinished) == ("take", [])
