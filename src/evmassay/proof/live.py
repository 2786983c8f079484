"""The live rung: the attack and its control as signed transactions that pay for gas, on fresh local nodes."""

import secrets
from dataclasses import dataclass

from evmassay.chain.machine import Receipt
from evmassay.chain.node import GAS_PRICE, node
from evmassay.proof.amounts import Amounts
from evmassay.proof.verdict import Gauge, Proof, Refusal
from evmassay.scenario.abi import revert_reason
from evmassay.scenario.draw import Draw
from evmassay.scenario.expressions import ETHER, Ref
from evmassay.scenario.model import Adopt, Deploy, Scenario, Step, actor_of
from evmassay.scenario.player import Player
from evmassay.scenario.rewrite import control_of, expressions
from evmassay.scenario.telling import tell
from evmassay.scenario.words import amount
from evmassay.solidity.bytecode import opcodes

RANDOM_DRAWS = 20

_PREVRANDAO = 0x44
_LARGEST_CODE = 24_576
"""EIP-170's limit, which our chains lift so that a build without the optimizer can be audited."""


class BrokenControl(Refusal):
    """The set-up or the control does not run, so nothing is known about the attack."""


class _Refused(Exception):
    def __init__(self, reason: str, kind: type[Refusal] = Refusal) -> None:
        self.refusal = kind("live", reason)


@dataclass(frozen=True)
class _Run:
    readings: tuple[int, ...]
    """Ether is read with fees added back."""
    attackers_fees: int
    codes: dict[str, bytes]
    """What each contract ran, read before anything could destroy it."""


def replay(proof: Proof) -> tuple[Refusal | None, tuple[str, ...]]:
    """The refusal, if there is one, and notes for the reader."""
    try:
        codes = _compare(proof).codes
        notes = [
            f"{name} has {len(code):,} bytes of code, over the {_LARGEST_CODE:,} that mainnet allows."
            for name, code in codes.items()
            if len(code) > _LARGEST_CODE
        ]
        # The prover's chain has no PREVRANDAO, so its draws can't show that an attack only had luck.
        programs = (*codes.values(), *(code.creation for code in proof.scenario.codes))
        if any(_PREVRANDAO in opcodes(program) for program in programs):
            _redraw(proof)
            notes.append(
                f"The code reads PREVRANDAO, and the harm held in each of {RANDOM_DRAWS} draws of it."
            )
    except _Refused as refused:
        return refused.refusal, ()
    return None, tuple(notes)


def _redraw(proof: Proof) -> None:
    for number in range(2, RANDOM_DRAWS + 1):
        try:
            _compare(proof)
        except _Refused as refused:
            draw = f"the code reads PREVRANDAO, and in draw {number} of {RANDOM_DRAWS}"
            raise _Refused(f"{draw} {refused.refusal.reason}") from None


def _compare(proof: Proof) -> _Run:
    draw = Draw(secrets.token_hex(16))
    control = _play(proof, control_of(proof.scenario), draw, "control")
    attack = _play(proof, proof.scenario, draw, "attack")
    for gauge, attacked, unharmed in zip(proof.harm.gauges, attack.readings, control.readings, strict=True):
        if not gauge.shown_by(attacked, unharmed):
            raise _Refused(
                f'on anvil, "{gauge.label}" reads {_reading(gauge, attacked, proof)} after the attack '
                f"and {_reading(gauge, unharmed, proof)} after the control"
            )
    # A theft's last gauge is what the attackers hold.
    gain = attack.readings[-1] - control.readings[-1]
    if proof.harm.kind == "theft" and proof.harm.unit == ETHER and attack.attackers_fees > gain:
        raise _Refused(
            f"at {GAS_PRICE // 10**9} gwei the attacker pays {amount(attack.attackers_fees, ETHER, 18)} "
            f"for gas, to gain {amount(gain, ETHER, 18)}"
        )
    return attack


def _play(proof: Proof, scenario: Scenario, draw: Draw, run: str) -> _Run:
    with node(scenario.hardfork, draw.genesis(scenario)) as chain:
        player = Player(scenario, chain, draw)

        def fees() -> int:
            return sum(chain.fees[player.addresses[name]] for name in scenario.attackers)

        player.create_attacker_contracts()
        paid = fees() if _uses_own_contract(scenario) else 0
        codes = {}
        for part, steps in (("set-up", scenario.setup), (run, scenario.steps)):
            before = fees()
            for number, step in enumerate(steps, 1):
                receipt = player.do(step)
                if not receipt.ok:
                    reason = f"on anvil, step {number} of the {part} fails{failure(proof, step, receipt)}"
                    raise _Refused(reason, Refusal if part == "attack" else BrokenControl)
                if isinstance(step, Deploy | Adopt):
                    codes[step.name] = chain.code(player.addresses[step.name])
        paid += fees() - before
        player.play(scenario.way_out)
        readings = tuple(player.maybe(gauge.value) or 0 for gauge in proof.harm.gauges)
        return _Run(readings, paid, codes)


def _uses_own_contract(scenario: Scenario) -> bool:
    """Every run creates the attacker's contract, but only an attack that needs it pays for it."""
    named = {actor_of(step) for step in scenario.attack}
    named |= {expr.name for step in scenario.attack for expr in expressions(step) if isinstance(expr, Ref)}
    return any(actor.operator and actor.name in named for actor in scenario.actors)


def failure(proof: Proof, step: Step, receipt: Receipt) -> str:
    """Why a step fails, in brackets, and then the step."""
    errors = tuple(error for code in proof.scenario.codes for error in code.errors)
    units = {unit.name: unit.decimals for unit in proof.units}
    told = tell(Amounts(proof.scenario).relabelled(step), proof.scenario, units).removesuffix(".")
    # A step that used no gas was never mined, and its output is the node's reason.
    unsent = receipt.output.decode(errors="replace") or "a value that it needs is missing"
    return f" ({revert_reason(receipt.output, errors) if receipt.gas else unsent}): {told}"


def _reading(gauge: Gauge, value: int, proof: Proof) -> str:
    decimals = {unit.name: unit.decimals for unit in proof.units}.get(gauge.unit or "")
    return amount(value, gauge.unit, decimals) if gauge.unit and decimals is not None else f"{value:,}"
