"""A token that anyone can credit herself with must not get its sound functions blamed."""

from dataclasses import replace

from support_search import deployed, deployment

from evmassay.plan.entries import Newcomer
from evmassay.proof.prover import judge
from evmassay.proof.verdict import Proof, Refusal
from evmassay.scenario.model import Call, Deploy


def test_a_gift_before_a_free_credit_is_no_way_in():
    with deployed("Wrapping.Misnamed") as stage:
        assert len(stage.assets) == 3
        assert Newcomer(stage, "alice").entries() == []


def test_a_faucet_that_tips_what_honest_steps_filled_is_no_forgery():
    planned = deployment("Wrapping.Misnamed").scenario
    scenario = replace(planned, setup=tuple(step for step in planned.setup if isinstance(step, Deploy)))

    def verdict(*calls):
        return judge(scenario.with_steps(tuple(Call(who, "misnamed", f) for who, f in calls)), 0, ["forgery"])

    assert isinstance(verdict(("alice", "Named()"), ("bob", "Named()"), ("mallory", "drip()")), Refusal)
    hers = ("mallory", "Named()"), ("malloryContract", "Named()"), ("mallory", "drip()")
    assert isinstance(verdict(*hers), Proof)
