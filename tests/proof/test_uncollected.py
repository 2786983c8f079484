"""A lone staker earns a whole stream of rewards. Leaving them uncollected does not make that an attack."""

import pytest

from evmassay.bench.corpus.admission import projects_of
from evmassay.bench.corpus.load import BUILT_IN, load_corpus
from evmassay.proof.prover import judge
from evmassay.proof.verdict import Refusal
from evmassay.scenario.script import compile_script

STORY = """
setup:
    asset = new StandInToken()
    prize = new StandInToken()
    farm = new StakedPosition(asset, prize)
    asset.mint(alice, 1_000e18 asset)
    asset.mint(mallory, 1_000e18 asset)
    prize.mint(deployer, 100e18 prize)
    prize.approve(farm, 100e18 prize)
    farm.fundCampaign(100e18 prize)

attack:
    mallory: asset.approve(farm, 1_000e18 asset)
    mallory: farm.stake(STAKE)
    wait 60 days

way out:
    deployer: farm.endCampaign()

honest use:
    expect farm.budget() > 0
"""


@pytest.mark.parametrize("stake", ["1", "1 asset", "100e18 asset"])
def test_rewards_that_she_has_not_collected_are_not_locked(stake):
    [entry] = load_corpus(BUILT_IN / "reward-accounting").entries
    script = compile_script(STORY.replace("STAKE", stake), projects_of(entry)["fixed"], "story.assay")
    assert isinstance(judge(script.scenario), Refusal)
