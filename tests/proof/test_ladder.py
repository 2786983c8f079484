from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from support_ladder import (
    ALICE_DEPOSITS,
    ALICE_LEAVES,
    about,
    cancelled_order,
    measured,
    on_code,
    reentrancy,
    target,
)

from evmassay.errors import ToolError
from evmassay.proof.export import project_files
from evmassay.proof.ladder import Climb, climb
from evmassay.proof.live import BrokenControl, replay
from evmassay.proof.standalone import run_tests
from evmassay.proof.verdict import Proof
from evmassay.scenario.expressions import Num
from evmassay.scenario.model import Call, Deploy


def lottery(function: str) -> Proof:
    return measured(
        about(target("Lottery"), ALICE_DEPOSITS, Call("mallory", "vault", function), way_out=ALICE_LEAVES)
    )


def test_a_real_theft_reaches_live_from_any_thread_and_leaves_only_the_project(tmp_path: Path) -> None:
    with ThreadPoolExecutor(1) as thread:
        climbed = thread.submit(climb, reentrancy(), tmp_path, title="Theft", sources={"V.sol": ""}).result()
    assert climbed == Climb("live")
    assert {path.name for path in tmp_path.iterdir()} == {
        "README.md",
        "audited",
        "foundry.toml",
        "proof.json",
        "test",
    }


def test_a_token_theft_replays_with_what_its_own_calls_returned_and_logged() -> None:
    assert replay(cancelled_order()) == (None, ())


def test_each_rung_refuses_a_claim_about_sound_code(tmp_path: Path) -> None:
    claim = on_code(reentrancy(), target("SoundVault"))
    climbed = climb(claim, tmp_path, title="", sources={})
    assert (climbed.evidence, climbed.refusal.gate) == ("synthetic", "standalone")
    refusal, _ = replay(claim)
    assert refusal.reason == (
        'on anvil, "Alice\'s ETH" reads 20,000,000 ETH after the attack and 20,000,000 ETH after the control'
    )
    assert not isinstance(refusal, BrokenControl) and not isinstance(climbed.refusal, BrokenControl)


def test_each_rung_tells_a_control_that_cannot_run_from_an_attack_that_fails(tmp_path: Path) -> None:
    claim = on_code(reentrancy(), target("Receipt"))
    assert isinstance(climb(claim, tmp_path, title="", sources={}).refusal, BrokenControl)
    assert replay(claim)[0] == BrokenControl(
        "live",
        "on anvil, step 1 of the control fails (no reason given): Alice calls vault.deposit() with 5 ETH",
    )


def test_an_attack_that_needs_free_gas_stops_at_standalone(tmp_path: Path) -> None:
    climbed = climb(lottery("grabWhileGasIsFree()"), tmp_path, title="", sources={})
    assert (climbed.evidence, climbed.refusal.gate) == ("standalone", "live")
    assert 'step 2 of the attack fails ("gas has a price")' in climbed.refusal.reason


@pytest.mark.parametrize(("stolen", "pays"), [(10**13, False), (10**14, True)])
def test_a_theft_must_gain_more_than_its_gas_costs(stolen: int, pays: bool) -> None:
    steps = replace(ALICE_DEPOSITS, value=Num(stolen, "ETH")), Call("mallory", "vault", "kill()")
    refusal, _ = replay(measured(about(target("Mortal"), *steps, way_out=ALICE_LEAVES)))
    assert refusal is None if pays else refusal.reason.endswith("for gas, to gain 0.00001 ETH")


def test_a_lucky_bet_on_prevrandao_is_refused_and_a_sure_theft_is_not() -> None:
    refusal, _ = replay(lottery("win()"))
    assert refusal and refusal.gate == "live"
    note = "The code reads PREVRANDAO, and the harm held in each of 20 draws of it."
    assert replay(lottery("grab()")) == (None, (note,))


def test_code_that_mainnet_would_not_take_is_noted(tmp_path: Path) -> None:
    proof = reentrancy()
    large = replace(target("Fees"), name="Large", creation=bytes.fromhex("6180005ff3") + b"\x01" * 50_000)
    setup = (*proof.scenario.setup, Deploy("deployer", "large", "Large"))
    scenario = replace(proof.scenario, codes=(*proof.scenario.codes, large), setup=setup)
    note = "large has 32,768 bytes of code, over the 24,576 that mainnet allows."
    assert climb(replace(proof, scenario=scenario), tmp_path, title="", sources={}) == Climb(
        "live", None, (note,)
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("by(alice);", "by(nobody);", "Undeclared identifier"),
        ("function test_attack", "function not_attack", "ran 1 of the 2"),
    ],
)
def test_an_export_that_does_not_really_run_is_our_fault_and_no_verdict(
    old: str, new: str, message: str
) -> None:
    files = project_files(reentrancy(), title="", sources={})
    files["test/Proof.t.sol"] = files["test/Proof.t.sol"].replace(old, new)
    with pytest.raises(ToolError, match=message):
        run_tests(files)
