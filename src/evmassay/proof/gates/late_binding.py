"""Late binding: the harm holds with keys and block values that were drawn after submission."""

import hashlib
from collections.abc import Iterator

from evmassay.plan.timing import opcodes_used
from evmassay.proof.case import Case
from evmassay.proof.policy import DRAWS
from evmassay.proof.verdict import Harm, Refusal
from evmassay.scenario.draw import Draw
from evmassay.scenario.model import Scenario
from evmassay.scenario.stage import SetupFailed, Stage, staged
from evmassay.solidity.bytecode import instructions

_COINBASE, _PREVRANDAO = 0x41, 0x44


def draws(scenario: Scenario, seed: int) -> Iterator[Draw]:
    """They follow from the scenario itself: they repeat, yet nobody can know them before it is written."""
    submitted = hashlib.sha256(repr((seed, scenario.setup, scenario.steps)).encode()).hexdigest()
    return (Draw(f"{submitted}/{n}") for n in range(DRAWS + 1))


def holds(scenario: Scenario, harm: Harm, fresh: Iterator[Draw]) -> Refusal | None:
    for number, draw in enumerate(fresh, start=1):
        try:
            with staged(scenario, draw) as stage:
                shown = _shown(stage, harm) and (not _vary_prevrandao(stage) or _shown(stage, harm))
        except SetupFailed:
            shown = False
        if not shown:
            return Refusal(
                "late binding",
                f"it rests on luck or on one set of keys: draw {number} of {DRAWS} shows none",
            )
    return None


def _shown(stage: Stage, harm: Harm) -> bool:
    case = Case(stage, stage.mark(), stage.scenario)
    shown = case.shows(harm, completely=True)
    case.at(())
    return shown


def _vary_prevrandao(stage: Stage) -> bool:
    """The engine's `prevrandao` is always 0, so for one more run the code reads a drawn `coinbase`."""
    if _PREVRANDAO not in opcodes_used(stage):
        return False
    for name in stage.audited:
        code = bytearray(stage.chain.code(stage.addresses[name]))
        for pc, opcode, _ in instructions(bytes(code)):
            if opcode == _PREVRANDAO:
                code[pc] = _COINBASE
        stage.chain.replace_code(stage.addresses[name], bytes(code))
    stage.chain.set_coinbase(int.from_bytes(stage.draw.derive("prevrandao")[:20]))
    return True
