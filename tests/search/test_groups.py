"""How the shards of a group share its systems and their recorded stories."""

from contextlib import ExitStack
from dataclasses import replace

import pytest
from support_search import deployment, located

from evmassay.scenario.expressions import ZERO
from evmassay.scenario.model import Call
from evmassay.search import seeds
from evmassay.search.campaign import Campaign
from evmassay.search.events import SavedPlan, Task
from evmassay.search.groups import Group, dealt
from evmassay.search.searcher import Shard
from evmassay.system.model import Recorded

NAME = "Covered.Covered"
STEP = Call("alice", "covered", "step(bytes32)", (ZERO,))


def recorded(source, stories):
    told = tuple(Recorded(f"{source}.test_{number}", ((STEP,),)) for number in range(stories))
    return replace(deployment(NAME), source=source, stories=told)


@pytest.mark.parametrize("shards", [1, 2, 3, 8])
def test_each_recorded_story_goes_to_one_shard_and_the_shards_get_as_many(shards):
    systems = [recorded("A", 1), recorded("B", 1), recorded("C", 0), recorded("D", 7)]
    hands = [[s.test for each in dealt(systems, n, shards) for s in each.stories] for n in range(shards)]
    assert sorted(test for hand in hands for test in hand) == [s.test for e in systems for s in e.stories]
    assert max(map(len, hands)) - min(map(len, hands)) <= 1


@pytest.mark.parametrize(("batches", "turns"), [(1, {"A": 1}), (10, {"A": 8, "B": 2})])
def test_systems_open_at_their_turn_and_get_turns_by_their_stories(monkeypatch, batches, turns):
    taken = []
    monkeypatch.setattr(Campaign, "batch", lambda self, *_: taken.append(self.system.source) or ())
    project, target = located(NAME)
    task = Task(Group((target.key,), (recorded("A", 3), recorded("B", 0))), 0, 0, calls=1_000)
    with ExitStack() as chains:
        shard = Shard(project, task, lambda: len(taken) == batches, chains)
        list(shard.events())
        assert {each.system.source: taken.count(each.system.source) for each in shard.campaigns} == turns


def test_a_saved_plan_finds_its_story_however_the_stories_are_dealt():
    whole, moves = recorded("A", 4), ((1, replace(STEP, actor="mallory")),)
    [odd] = dealt([whole], 1, 2)
    told, learned = (seeds.portable(SavedPlan(place, moves), odd) for place in (1, 2))
    assert (seeds.place_of(told, whole), seeds.place_of(learned, whole)) == (3, 4)
    assert seeds.place_of(told, *dealt([whole], 0, 2)) is None
    assert seeds.place_of(learned, recorded("B", 4)) is None
