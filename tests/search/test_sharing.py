"""Shards of one contract pass on the plans that took a new path."""

from contextlib import ExitStack
from itertools import islice

import pytest
from support_search import group, located, names

from evmassay.scenario.expressions import Text
from evmassay.scenario.model import Call
from evmassay.search import searcher
from evmassay.search.events import Discovery, Progress, SavedPlan, Task, Tip
from evmassay.search.searcher import Shard


@pytest.fixture
def shard_of(monkeypatch):
    monkeypatch.setattr(searcher, "_REPORT_EVERY", -1)
    with ExitStack() as chains:

        def shard_of(name, **limit):
            return Shard(located(name)[0], Task(group(name), 0, 0, **limit), lambda: False, chains)

        yield shard_of


@pytest.mark.parametrize(("limit", "shares"), [({"seconds": 600}, True), ({"calls": 10**6}, False)])
def test_only_a_search_that_need_not_repeat_reports_its_new_plans(shard_of, limit, shares):
    reports = (event for event in shard_of("Solved.Maze", **limit).events() if isinstance(event, Progress))
    assert any(report.plans for report in islice(reports, 2)) == shares


@pytest.mark.parametrize("is_for_it", [True, False])
def test_a_tip_leads_where_the_shard_would_not_get_alone(shard_of, is_for_it):
    shard = shard_of("Solved.Riddle", calls=6_000)
    plan = SavedPlan(0, ((99, Call("mallory", "riddle", "say(string)", (Text("open sesame"),))),))
    shard.tips.append(Tip(shard.task.group.key if is_for_it else "Other.sol:Other", (plan,)))
    found = [names(e.proof.scenario.attack) for e in shard.events() if isinstance(e, Discovery)]
    assert found[:1] == [["say"]] * is_for_it
