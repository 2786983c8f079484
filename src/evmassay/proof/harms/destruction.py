"""Destruction: a contract's code is gone, or the attacker's code has run in its storage."""

from collections.abc import Iterator

from evmassay.chain.engine import keccak
from evmassay.proof.case import Case
from evmassay.proof.gates import purchase
from evmassay.proof.verdict import Harm, Refusal
from evmassay.scenario.expressions import CodeSize, Stored
from evmassay.scenario.stage import Stage


def hijacked_slot() -> int:
    """Where the attacker's contract leaves its mark when it is run through `delegatecall`."""
    return int.from_bytes(keccak(b"evmassay.hijacked"))


def damaged(stage: Stage, slot: int) -> set[str]:
    chain, addresses = stage.chain, stage.addresses
    return {
        name
        for name in stage.audited
        if not chain.code(addresses[name]) or chain.storage(addresses[name], slot)
    }


def destructions(case: Case) -> Iterator[Harm | Refusal]:
    slot, who = hijacked_slot(), case.attacker_name
    for name in sorted(
        damaged(case.at(case.scenario.steps), slot) - damaged(case.at(case.control_steps), slot)
    ):
        gauge = case.gauge(f"The size of {name}'s code", CodeSize(name))
        summary = (
            f"The code of {name} is gone; without {who}, it stays. Chains past the Cancun fork keep "
            "the code, but still send its ether away."
        )
        if gauge.attack:
            gauge = case.gauge(f"{who}'s code has written to {name}'s storage", Stored(name, slot))
            summary = (
                f"{who}'s code runs as {name} and writes to its storage, so it can do all that {name} can."
            )
        if gauge.attack != gauge.control:
            harm = Harm("destruction", summary, (gauge,), name, law="rights")
            yield (
                purchase.not_bought_or_awaited(case, harm, is_hijack=isinstance(gauge.value, Stored)) or harm
            )
