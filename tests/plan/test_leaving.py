from contextlib import contextmanager

import pytest
from support_search import ETH, deployed, deployment, names

from evmassay.plan.effort import AT_ONCE, QUICK
from evmassay.plan.entries import Newcomer
from evmassay.plan.leaving import find_way_out


@contextmanager
def entered(name, variant=0):
    with deployed(name, variant) as stage:
        story = Newcomer(stage, "alice", deployment(name).numbers).entries()[0].calls
        assert stage.succeeds(story)
        yield stage, story


@pytest.mark.parametrize(
    ("name", "way"),
    [
        ("Ways.Plain", ["withdraw"]),
        ("Deploying.Safe", ["withdraw"]),
        ("Deploying.Cloakroom", ["fetch"]),
        ("Ways.Lockers", ["vacate"]),
        ("Ways.Noticed", ["giveNotice", "wait", "withdraw"]),
    ],
)
def test_a_user_gets_back_all_that_she_paid_in(name, way):
    with entered(name) as (stage, story):
        found = find_way_out(stage, story, QUICK)
        assert (names(found.steps), found.unfinished) == (way, False)
        assert stage.holdings("alice") == stage.start["alice"]


def test_her_way_out_still_works_after_another_has_shifted_the_ids():
    with entered("Ways.Lockers") as (stage, story):
        way_out = find_way_out(stage, story, QUICK).steps
    with deployed("Ways.Lockers") as stage:
        assert stage.succeeds((*Newcomer(stage, "mallory").entries()[0].calls, *story, *way_out))
        assert stage.holdings("alice") == stage.start["alice"]


def test_leaving_at_once_does_not_wait():
    with entered("Ways.Noticed") as (stage, story):
        assert find_way_out(stage, story, AT_ONCE).steps == ()


def test_the_owner_collects_what_users_have_spent():
    with entered("Ways.Till") as (stage, story):
        assert [step.actor for step in find_way_out(stage, story, QUICK).steps] == ["deployer"]
        assert stage.holdings("deployer")[0] - stage.start["deployer"][0] == 5 * ETH


@pytest.mark.parametrize("name", ["Ways.OpenTill", "Ways.TillWithAFloor"])
def test_a_hole_that_would_pay_anybody_is_no_users_way_out(name):
    with entered(name) as (stage, story):
        assert find_way_out(stage, story, QUICK, ["alice"]).steps == ()


def test_an_owner_who_can_mint_does_not_leave_by_minting():
    with entered("OwnTokens.Desk", 1) as (stage, story):
        assert "mint" not in names(find_way_out(stage, story, QUICK).steps)
