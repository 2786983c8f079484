"""Guessed deployments and planned stories must be ones that could happen, or no attack shows in them."""

import pytest
from support_search import deployed, deployment, first_found, names, procedure_of, search

from evmassay.plan.reach import reach
from evmassay.scenario.expressions import Num, Ref
from evmassay.scenario.model import Call
from evmassay.scenario.rewrite import names_in
from evmassay.search.stories.copies import Copies


def test_an_unknown_outside_contract_keeps_a_stake_and_pays_it_back_with_its_yield():
    with deployed("Natural.SoundFarmer") as stage:
        way_in = procedure_of(stage, "put")
        stage.play(way_in)
        [_, staked] = stage.holdings("farm")
        assert staked > 0
        stage.do(Call("deployer", "token", "transfer(address,uint256)", (Ref("farm"), Num(staked))))
        shares = Num(staked * 10**6)
        assert stage.do(Call("alice", "soundFarmer", "take(uint256)", (shares,))).ok
        assert stage.holdings("alice")[1] - stage.start["alice"][1] == pytest.approx(staked)


def test_a_stranger_gets_nothing_out_of_an_outside_contract():
    with deployed("Natural.SoundFarmer") as stage:
        stage.play(procedure_of(stage, "put"))
        assert not stage.do(Call("mallory", "farm", "unstake(uint256)", (Num(1),))).ok


def test_the_planner_waits_just_until_a_window_opens():
    with deployed("Natural.Window") as stage:
        *_, wait, _ = steps = procedure_of(stage, "take")
        assert names(steps) == ["put", "ask", "wait", "take"]
        assert 1_234_567 <= wait.seconds < 1_234_567 + 20_011


def test_the_attacker_pledges_her_own_nft_whatever_the_parameter_is_called():
    with deployed("Natural.Pawnshop") as stage:
        copies = Copies(stage, reach(stage, (), 1_000))
        assert stage.works(copies.retold(copies.usage.procedures[0], {"alice": "mallory"}))


def test_a_call_that_takes_a_pledge_and_lends_at_once_is_a_loan():
    with deployed("Natural.OneStepLender") as stage:
        usage, door = reach(stage, (), 1_000), ("oneStepLender", "borrow(uint256,uint256)")
        assert (list(usage.loans), usage.lent_at) == ([door], {door: (1,)})


def test_the_owner_gives_nothing_to_a_pool_that_has_no_shares_yet():
    assert "report" not in names(deployment("Natural.Pooled").scenario.setup)


def test_an_array_of_three_tokens_gets_three():
    with deployed("Natural.Triple") as stage:
        assert len(stage.assets[1:]) == 3


def test_a_dead_address_is_replaced_and_the_set_up_is_then_closed():
    assert names(deployment("Natural.Noting").scenario.setup)[-2:] == ["use", "close"]


@pytest.mark.parametrize(("variant", "is_a_member"), [(0, False), (1, True)])
def test_the_attacker_is_one_of_the_members_in_some_worlds(variant, is_a_member):
    [creation] = deployment("Natural.Club", variant).scenario.setup
    assert ("mallory" in names_in(creation)) == is_a_member


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "needs", "assumes"),
    [
        ("LeakyFarmer", "take", ("outside-answers",)),
        ("WrappingPayouts", "fund", ()),
        ("ReusedCheques", "cash", ("limited-grant",)),
    ],
)
def test_the_theft_is_found_and_states_what_it_assumes(name, needs, assumes):
    proof = first_found(f"Natural.{name}").proof
    assert (proof.harm.kind, proof.scenario.assumes) == ("theft", assumes)
    assert needs in names(proof.scenario.attack)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["SoundFarmer", "SoundPayouts", "SoundCheques"])
def test_its_sound_twin_has_no_finding(name):
    assert search(f"Natural.{name}", 25_000)[0] == []
