"""Sound pools and lenders in which a user ends with less of one asset, and has lost nothing."""

from support_prover import funded, proved, refused, told

from evmassay.proof.case import Case
from evmassay.proof.gates.conservation import of_theft
from evmassay.proof.gates.ownership import hers
from evmassay.proof.gates.receipts import unredeemed
from evmassay.proof.losses import shortfalls
from evmassay.scenario.draw import Draw
from evmassay.scenario.stage import staged

POOL = f"""
setup:
    token = new StandInToken()
    dollar = new StandInSixDecimals()
    pool = new SharePool(token, dollar)
    {funded("pool", "deployer", "alice", "mallory")}
    {funded("pool", "deployer", "alice", "mallory", token="dollar")}
attack:
    $steps
way out:
    $way_out
"""
LOAN = f"""
setup:
    token = new StandInToken()
    bank = new $Bank(token)
    {funded("bank", "alice")}
attack:
    alice: bank.lend(100e18 token)
    alice: bank.deposit{{value: 10 ether}}()
    alice: bank.borrow(50e18 token)
way out:
    $repay
    alice: bank.reclaim()
    alice: bank.withdraw()
"""
LEAVE = "alice: pool.leave(pool.balanceOf(alice), [0, 0])"


def answers(gate, steps, way_out):
    """What one gate says of each shortfall in a story of the pool, by the asset."""
    scenario = told(POOL, steps=steps, way_out=way_out)
    with staged(scenario, Draw("testing")) as stage:
        case = Case(stage, stage.mark(), scenario)
        return {case.assets[loss.asset].name: gate(case, loss) for loss in shortfalls(case, case.attacked)}


def test_a_few_wei_are_a_price_in_a_pool_of_a_few_wei():
    steps = "alice: pool.join(1000 token, 1000 dollar)\nmallory: pool.swap(900 token)"
    refusal = answers(of_theft, steps, LEAVE)["dollar"]
    assert refusal.reason == "Mallory pays for it in token, which makes it a trade"


def test_a_gift_of_one_asset_gives_nobody_a_claim_on_the_other():
    steps = """
        alice: pool.join(0 token, 100e18 dollar)
        deployer: token.transfer(pool, 100e18 token)
        mallory: pool.sync()
        mallory: pool.leave(pool.balanceOf(mallory), [0, 0])
    """
    refusal = answers(hers, steps, LEAVE)["dollar"]
    assert refusal.reason == "only assets that were sent without being credited are lost"


def test_shares_that_she_still_holds_are_redeemed_before_a_loss_is_counted():
    steps = "alice: pool.join(100e18 token, 100e18 dollar)\nmallory: pool.swap(1e15 token)"
    reason = answers(unredeemed, steps, "alice: pool.leave(200e18, [0, 100e18])")["dollar"]
    assert reason == "the victim still holds pool, which pool.leave redeems"


def test_a_pledge_is_not_locked_while_she_keeps_the_loan():
    assert refused(LOAN, Bank="PledgeBank", repay="")[1] == (
        "Alice has it against another asset, as a borrower has against her pledge"
    )


def test_a_pledge_that_stays_after_she_has_repaid_is_locked():
    assert proved(LOAN, Bank="ClingingPledgeBank", repay='alice: bank.repay("in full")')[0] == "lock"
