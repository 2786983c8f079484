from dataclasses import replace

import pytest
from support_ladder import ACTORS, ETHER_GAUGES, measured, reentrancy, set_up

from evmassay.errors import InputError
from evmassay.proof.ladder import climb
from evmassay.proof.prover import judge
from evmassay.proof.store import load_proof, save_proof
from evmassay.scenario.expressions import Now, Num, Stored
from evmassay.scenario.model import Actor, Adopt, Preset, State
from evmassay.scenario.validate import check_scenario

VAULT, OWNER = 0xC02AAA39B223FE8D0A0E5C4F27EAD9083C756CC2, 0xB0B


def preset_vault(**changes):
    """The re-entrancy story, on a vault that is there from the start."""
    scenario = reentrancy().scenario
    with set_up(scenario) as player:
        code = player.machine.code(player.addresses["vault"])
    slots = tuple((slot, slot + 1) for slot in range(1_000, 1_600))
    state = State((Preset(VAULT, 7, 1, code, slots),), timestamp=1_000)
    return replace(scenario, setup=(Adopt("vault", "Vault", Num(VAULT)),), state=state, **changes)


def test_a_run_starts_from_the_state_at_its_time():
    with set_up(preset_vault()) as player:
        assert player.word(Stored("vault", 1_599)) == 1_600
        assert player.machine.balance(VAULT) == 7
        assert 1_000 <= player.word(Now()) < 1_300


def test_the_state_is_genesis_on_every_rung_and_survives_saving(tmp_path):
    gauges = {**ETHER_GAUGES, "Kept": (Stored("vault", 1_599), None)}
    assert measured(preset_vault(), gauges).harm.gauges[-1].start == 1_600
    proof = judge(preset_vault())
    assert climb(proof, tmp_path, title="Theft", sources={}).evidence == "live"
    save_proof(tmp_path / "again.json", proof, {})
    assert load_proof(tmp_path / "again.json").proof == proof


def test_a_step_by_an_account_with_no_key_leaves_the_proof_standalone(tmp_path):
    actors = tuple(replace(actor, address=OWNER) if actor.name == "alice" else actor for actor in ACTORS)
    climbed = climb(judge(preset_vault(actors=actors)), tmp_path, title="Theft", sources={})
    assert (climbed.evidence, climbed.refusal) == ("standalone", None)
    assert "no one has the key" in climbed.notes[0]


def test_an_attacker_cannot_choose_her_address():
    with pytest.raises(InputError, match="eve is an attacker, so her address is drawn"):
        check_scenario(preset_vault(actors=(*ACTORS, Actor("eve", "attacker", address=OWNER))))
