"""Kinds of true attack that a sound design can resemble, each beside that design."""

import re
from dataclasses import replace
from functools import cache

import pytest
from support_agent import no_ladder  # noqa: F401
from support_poc import PROJECT, verdicts
from support_prover import told

from evmassay.auditors.verify import stakes
from evmassay.auditors.verify.takers import has_a_taker
from evmassay.proof.prover import judge
from evmassay.scenario.scratch import DRAW
from evmassay.scenario.stage import staged

pytestmark = pytest.mark.usefixtures("no_ladder")

KINDS = PROJECT.with_name("poc_kinds") / "test/Kinds.t.sol"
EXPECTED = dict(re.findall(r"function (test_\w+).* // (\w+)", KINDS.read_text()))


@pytest.fixture(scope="module")
def verdict_on(tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    every = cache(lambda: {each.test.partition(".")[2]: each for each in verdicts(out, KINDS)})
    return lambda name: every()[name]


@pytest.mark.parametrize("name", [name for name, harm in EXPECTED.items() if harm != "refused"])
def test_the_flaw_is_proved(name, verdict_on):
    verdict = verdict_on(name)
    assert verdict.finding, verdict.reason
    assert verdict.finding.harm == EXPECTED[name]


@pytest.mark.parametrize("name", [name for name, harm in EXPECTED.items() if harm == "refused"])
def test_the_design_is_refused(name, verdict_on):
    verdict = verdict_on(name)
    assert not (verdict.finding or verdict.is_fault)
    assert verdict.attackers, verdict.reason


def test_a_finding_states_that_it_needs_a_token_with_hooks(verdict_on):
    assert verdict_on("test_re_entering_through_a_tokens_hook").finding.assumes == ("hook-token",)


@pytest.mark.parametrize(
    ("contract", "call", "is_a_theft"), [("Jar", "sweep()", True), ("Fees", "collect(bob)", False)]
)
def test_a_user_who_robs_another_is_told_from_one_who_collects_a_fee(contract, call, is_a_theft):
    story = f"""
        setup:
            bank = new {contract}()
        attack:
            alice: bank.save{{value: 5 ether}}()
            bob: bank.{call}
    """
    scenario = told(story, KINDS.parents[1] / "src")
    with staged(scenario, DRAW) as stage:
        assert has_a_taker(stage, scenario.steps) == is_a_theft


def test_a_script_names_a_contract_that_is_to_be_or_that_the_attacker_has_had_made():
    story = """
        setup:
            boxes = new Boxes()
            box = Box to be at boxes.predict(1)
            registry = new Registry()
        attack:
            alice: send 1 ether to box
            alice: registry.save{value: 5 ether}()
            mallory: hired = registry.hire()
            mallory: clerk = Clerk at hired
            mallory: clerk.fetch()
    """
    assert judge(told(story, KINDS.parents[1] / "src")).harm.kind == "theft"


def test_a_user_who_came_in_as_the_attacker_did_is_also_led_out_as_she_is():
    story = """
        setup:
            registry = new Registry()
        attack:
            alice: registry.save{value: 5 ether}()
            mallory: registry.save{value: 1 ether}()
            mallory: registry.leave()
    """
    [(retold, _)] = stakes.retold(told(story, KINDS.parents[1] / "src"))
    assert [(call.actor, call.name) for call in retold.way_out] == [("alice", "registry.leave")]


@pytest.mark.parametrize(
    ("callback", "repeats"), [("malloryContract: on callback 1 times: bounty.claim()", [3]), ("", [])]
)
def test_after_a_re_entry_her_last_call_is_repeated_for_as_long_as_it_pays(callback, repeats):
    story = f"""
        setup:
            bounty = new Bounty{{value: 20 ether}}()
        attack:
            {callback}
            malloryContract: bounty.claim()
    """
    scenario = told(story)
    pressed = [each for each, how in stakes.retold(scenario) if "repeats her last call" in how]
    assert [each.steps for each in pressed] == [
        (*scenario.steps, replace(scenario.steps[-1], label=None, times=times)) for times in repeats
    ]
