"""What a call's arguments say about the class of a bug."""

import pytest
from support_prover import told

from evmassay.proof.case import Case
from evmassay.scenario.draw import Draw
from evmassay.scenario.expressions import Stored
from evmassay.scenario.model import Call
from evmassay.scenario.stage import staged
from evmassay.search.root_cause.clues import class_of

POOL = """
setup:
    token = new StandInToken()
    dollar = new StandInSixDecimals()
    pool = new SharePool(token, dollar)
attack:
    mallory: pool.sync()
"""


@pytest.mark.parametrize(("keeper", "is_secret"), [("pool", True), ("token", False)])
def test_a_stand_ins_storage_holds_no_secret(keeper, is_secret):
    scenario = told(POOL)
    call = Call("mallory", "pool", "swap(uint256)", (Stored(keeper, 0),))
    with staged(scenario, Draw("testing")) as stage:
        assert (class_of(Case(stage, stage.mark(), scenario), call) == "exposed-secret") == is_secret
