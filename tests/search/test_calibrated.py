"""Numbers that only a later call makes sense of, and attacks in the style of old contracts."""

from contextlib import ExitStack
from pathlib import Path

import pytest
from support_search import ETH, deployed, deployment, names, procedure_of, search

from evmassay.plan.entries import Newcomer
from evmassay.plan.timing import PART_WAY
from evmassay.scenario.expressions import Num
from evmassay.scenario.model import Call, Wait
from evmassay.scenario.stage import Draw, staged
from evmassay.search.events import Discovery, Task
from evmassay.search.groups import guessed_group
from evmassay.search.searcher import Shard
from evmassay.solidity.load import load_project

ROUNDS = Path(__file__).parents[2] / "benchmarks" / "rounds"


def loaded(pair, half):
    folder, name = pair.split("/")
    project = load_project([ROUNDS / folder / "pairs" / name / f"{half}.sol"])
    return project, max((a for a in project.artifacts if a.kind == "contract"), key=lambda a: len(a.creation))


def first_in(pair, half, calls):
    project, target = loaded(pair, half)
    with ExitStack() as chains:
        shard = Shard(project, Task(guessed_group(project, target), 0, 0, calls=calls), lambda: False, chains)
        return next((event for event in shard.events() if isinstance(event, Discovery)), None)


def test_a_rate_is_raised_until_its_stream_pays_a_usual_amount():
    with deployed("Calibrated.Stream") as stage:
        *before, draw = procedure_of(stage, "draw")
        stage.play((*before, PART_WAY))
        assert ETH < -stage.flow((draw,), "stream")[0] < 5 * ETH


def test_a_number_that_a_later_call_compares_with_the_clock_is_a_date():
    with deployed("Calibrated.Dated") as stage:
        assert names(procedure_of(stage, "take")) == ["give", "wait", "take"]


def test_two_limits_are_lowered_together():
    with deployed("Calibrated.TwoLimits") as stage:
        assert [entry.paid for entry in Newcomer(stage, "alice").entries()] == [(0, 100 * ETH, 100 * ETH)]


def test_a_commitment_is_opened_after_a_wait_and_for_the_exact_fee():
    with deployed("Calibrated.Names") as stage:
        steps = procedure_of(stage, "enrol")
        assert names(steps) == ["seal", "wait", "enrol"]
        assert stage.works(steps)


def test_a_list_of_structs_beside_a_list_of_people_is_not_taken_for_their_shares():
    assert "committee" in deployment("Calibrated.Committee").scenario.contracts


def test_an_owner_who_rescues_all_there_is_is_not_accused():
    assert search("Calibrated.Rescued", 50_000)[0] == []


@pytest.mark.parametrize(
    ("pair", "function"),
    [
        ("17/covered-calls", "exercise"),
        ("17/name-registry", "register"),
        ("17/intent-settlement", "fill"),
        ("21/cross-margin-lending", "borrow"),
        ("17/cdp-stablecoin", "liquidate"),
        ("20/covered-call-house", "exercise"),
        ("short-4/creator-key-dividends", "sell"),
    ],
)
def test_the_planner_reaches_a_call_whose_arguments_hang_together(pair, function):
    system = guessed_group(*loaded(pair, "fixed")).systems[0]
    with staged(system.scenario, Draw("testing")) as stage:
        assert stage.works(procedure_of(stage, function))


QUICK = [
    ("old-1/nickname-registry", "takeover", "register"),
    ("old-1/cheque-book", "theft", "cash"),
    ("old-1/riddle-bounty", "theft", "solve"),
    ("old-2/gift-codes", "theft", "redeem"),
    ("old-2/relay-token", "forgery", "transferAndNotify"),
    ("old-2/voucher-airdrop", "theft", "claim"),
    ("19/revenue-share-nft", "theft", "mint"),
    ("short-1/limit-orders", "theft", "place"),
    ("short-1/vote-escrow", "lock", "lockFor"),
    ("short-1/delegated-vault", "theft", "approve"),
    ("short-2/guild-bank", "theft", "leave"),
    ("short-2/custodial-nft-market", "theft", "setOperator"),
    ("short-3/nft-staking-slots", "lock", "unstake"),
    ("short-4/dutch-mint-rebate", "lock", "withdrawProceeds"),
]
SLOWER = [
    ("old-2/weekly-raffle", "theft", "placeBet"),
    ("15/cdp-stablecoin", "forgery", "mint"),
    ("17/cdp-stablecoin", "forgery", "mint"),
    ("18/dutch-token-sale", "lock", "withdrawProceeds"),
    ("19/nft-backed-loans", "denial", "reject"),
    ("19/nft-rental", "theft", "rent"),
    ("20/outcome-market", "theft", "split"),
    ("20/savings-circle", "lock", "join"),
    ("19/vesting-grants", "theft", "split"),
    ("21/cross-margin-lending", "theft", "enableCollateral"),
    ("21/nft-credit-line", "theft", "withdraw"),
    ("21/nft-rental", "theft", "endRental"),
    ("short-1/collateral-desk", "theft", "liquidate"),
    ("short-1/liquid-staking-receipt", "theft", "transfer"),
    ("short-2/campaign-airdrop", "theft", "claim"),
    ("short-2/relayed-token-wallet", "theft", "transferBySig"),
    ("short-3/binary-outcome-market", "theft", "redeem"),
    ("short-3/multi-position-cdp", "forgery", "moveCollateral"),
    ("short-3/savings-rate-pot", "theft", "join"),
    ("short-4/creator-key-dividends", "theft", "transfer"),
    ("short-4/vote-escrow-merge", "lock", "merge"),
]


@pytest.mark.parametrize(
    ("pair", "harm", "needs"), [*QUICK, *(pytest.param(*each, marks=pytest.mark.slow) for each in SLOWER)]
)
def test_a_rounds_bug_is_proved(pair, harm, needs):
    found = first_in(pair, "vulnerable", 400_000)
    assert found.proof.harm.kind == harm
    assert needs in names(found.proof.scenario.steps)


@pytest.mark.slow
@pytest.mark.parametrize("pair", [pair for pair, *_ in (*QUICK, *SLOWER)])
def test_its_fix_is_not_accused(pair):
    assert first_in(pair, "fixed", 60_000) is None


def test_an_attacker_is_admitted_as_users_are():
    [found], _ = search("Calibrated.LeakyListed", 60_000, first=True)
    assert (found.proof.harm.kind, found.cause.bug_class) == ("theft", "reentrancy")
    assert "list" in names(found.proof.scenario.steps)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["SoundListed", "SharedTill"])
def test_what_every_member_may_do_is_no_theft(name):
    assert search(f"Calibrated.{name}", 60_000)[0] == []


@pytest.mark.parametrize(("name", "target"), [("Tolled", "tolled"), ("TolledInPoints", "tolledInPoints")])
def test_a_fee_is_set_to_two_percent_whatever_its_unit(name, target):
    with deployed(f"Calibrated.{name}") as stage:
        deposit = Call("alice", target, "deposit()", value=Num(100 * ETH))
        assert stage.flow((deposit,), "deployer")[0] == 2 * ETH


def test_a_rate_of_reward_is_raised_until_a_few_days_are_felt():
    system = guessed_group(*loaded("short-1/liquid-staking-receipt", "fixed")).systems[0]
    with staged(system.scenario, Draw("testing")) as stage:
        stay = (*procedure_of(stage, "stake"), PART_WAY, Call("alice", "stakingReceipt", "claim()"))
        assert 10 * ETH < stage.flow(stay, "alice")[stage.assets.index(stage.asset("rewardToken"))] < 50 * ETH


def test_a_user_waits_for_the_block_that_a_check_names():
    with deployed("Calibrated.BlockLocked") as stage:
        steps = procedure_of(stage, "withdraw")
        assert 50_000 < sum(step.blocks for step in steps if isinstance(step, Wait)) < 51_000
        assert stage.works(steps)
