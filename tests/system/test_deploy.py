import pytest
from support_search import ETH, deployed, deployment, names

from evmassay.plan.entries import Newcomer
from evmassay.scenario.expressions import Num, Ref, View
from evmassay.scenario.model import Call
from evmassay.scenario.validate import check_scenario
from evmassay.system.deploy.builder import Undeployable


def read(stage, contract, function, *arguments):
    return stage.word(View(contract, function, arguments))


def held_in(stage, contract, getter):
    address = read(stage, contract, getter)
    return next(name for name in stage.contracts if stage.addresses[name] == address)


def can_deposit(stage, actor, contract):
    return stage.do(Call(actor, contract, "deposit()", value=Num(ETH))).ok


def test_constructor_arguments_of_nested_types_meet_its_checks():
    with deployed("Deploying.Picky") as stage:
        assert read(stage, "picky", "closes()") > stage.chain.now()


def test_a_constructor_gets_the_value_that_its_source_asks_for():
    with deployed("Deploying.Endowed") as stage:
        assert stage.holdings("endowed") == (35 * ETH // 10,)


@pytest.mark.parametrize(("name", "cause"), [("Hopeless", '"never"'), ("Bottomless", "uses up all gas")])
def test_a_constructor_that_always_fails_gives_the_cause_and_the_cure(name, cause):
    with pytest.raises(Undeployable, match=f"constructor of {name} failed.*{cause}.*inherits from {name}"):
        deployment(f"Deploying.{name}")


def test_the_clock_starts_earlier_for_a_constructor_that_needs_a_past_date_to_be_ahead():
    with deployed("Deploying.Dated") as stage:
        assert 0 < read(stage, "dated", "OPENS()") - stage.chain.now() <= 86_400


def test_a_token_whose_balances_cannot_be_read_deploys():
    assert names(deployment("Deploying.Mute").scenario.setup) == ["deploy"]


def test_a_function_that_takes_any_token_has_one_approved():
    with deployed("Deploying.TwoTokenTill") as stage:
        assert Newcomer(stage, "alice").entries()


def test_an_address_that_is_used_as_a_token_gets_one_whatever_its_name():
    with deployed("Deploying.Safe") as stage:
        assert stage.contracts[held_in(stage, "safe", "asset()")].name == "StandInToken"


def test_an_nft_argument_gets_a_collection_of_which_alice_owns_two_and_the_others_one():
    with deployed("Deploying.Cloakroom") as stage:
        assert stage.assets[1].is_nft
        held = {actor: stage.holdings(actor)[1] for actor in stage.actors}
        assert (held.pop("alice"), set(held.values())) == (2, {1})


def test_users_and_attackers_are_funded_alike_and_have_approved():
    with deployed("Deploying.Safe") as stage:
        assert len({stage.holdings(actor)[1] for actor in stage.actors}) == 1
        for actor in stage.actors:
            assert stage.do(Call(actor, "safe", "deposit(uint256)", (Num(ETH),))).ok


def test_a_reward_token_is_stocked_and_only_the_stake_is_approved():
    with deployed("Deploying.Farm") as stage:
        stake, reward = (held_in(stage, "farm", f"{kind}Token()") for kind in ("stake", "reward"))
        assert read(stage, reward, "balanceOf(address)", Ref("farm")) > 0
        assert read(stage, stake, "allowance(address,address)", Ref("alice"), Ref("farm")) > 0
        assert read(stage, reward, "allowance(address,address)", Ref("alice"), Ref("farm")) == 0


def test_a_sibling_that_fits_an_interface_is_deployed_for_it():
    with deployed("Deploying.Quoter") as stage:
        assert read(stage, "quoter", "quote()") == 7


def test_one_world_uses_the_projects_own_tokens_each_in_the_place_that_names_it():
    with deployed("OwnTokens.Desk", 1) as stage:
        assert [held_in(stage, "desk", getter) for getter in ("gold()", "silver()")] == ["gold", "silver"]
    with deployed("OwnTokens.Desk", 0) as stage:
        assert list(stage.audited) == ["desk"]


@pytest.mark.parametrize("name", ["Gold", "Silver"])
def test_the_owner_issues_his_own_token_and_hands_some_out(name):
    with deployed(f"OwnTokens.{name}") as stage:
        assert stage.holdings("deployer")[1] > stage.holdings("alice")[1] == stage.holdings("mallory")[1] > 0


def test_an_initialiser_is_called_before_any_attacker_can():
    with deployed("Deploying.Initialised") as stage:
        assert read(stage, "initialised", "admin()") == stage.addresses["deployer"]


def test_the_owner_makes_the_call_that_opens_the_contract_and_not_the_one_that_shuts_it():
    assert names(deployment("Deploying.Shut").scenario.setup) == ["deploy", "begin"]
    with deployed("Deploying.Shut") as stage:
        assert can_deposit(stage, "alice", "shut")


def test_the_owner_makes_calls_that_open_the_contract_only_together():
    assert sorted(names(deployment("Deploying.Listing").scenario.setup)) == ["deploy", "launch", "list"]


def test_the_owner_of_an_old_contract_passes_its_arguments_and_does_not_destroy_it():
    with deployed("Old.Mortal") as stage:
        assert read(stage, "mortal", "fee()") > 0


def test_the_owner_admits_users_and_never_an_attacker():
    with deployed("Deploying.Club") as stage:
        assert [can_deposit(stage, who, "club") for who in ("alice", "bob", "mallory")] == [True, True, False]


def test_libraries_are_deployed_and_linked():
    with deployed("Deploying.Linked") as stage:
        assert read(stage, "linked", "answer()") == 42


def test_a_contract_that_the_constructor_creates_is_audited_too():
    with deployed("Deploying.Parent") as stage:
        assert held_in(stage, "parent", "child()") in stage.audited


@pytest.mark.parametrize("name", ["Picky", "Farm", "Cloakroom", "Linked", "Parent"])
def test_a_deployment_is_a_valid_scenario_with_no_steps(name):
    scenario = deployment(f"Deploying.{name}").scenario
    check_scenario(scenario)
    assert scenario.setup and not scenario.steps


def test_the_owner_does_not_hand_his_own_rights_to_everyone():
    assert names(deployment("Deploying.Unguardable").scenario.setup) == ["deploy"]
