"""A victim who still holds her receipts has lost nothing, if the call by which she leaves redeems them."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.proof.case import Case
from evmassay.proof.losses import Loss
from evmassay.scenario import abi
from evmassay.scenario.expressions import Num
from evmassay.scenario.model import Call
from evmassay.scenario.rewrite import leaves, placed


def unredeemed(case: Case, loss: Loss) -> str | None:
    way_out = case.scenario.way_out
    hers = [step for step in way_out if isinstance(step, Call) and step.actor == loss.victim]
    for at, asset in enumerate(case.assets):
        left = case.attacked.end[loss.victim][at] - case.control.end[loss.victim][at]
        if at == loss.asset or left <= 0 or asset.name not in case.stage.audited:
            continue
        for call in (each for step in hers for each in _asking_for(step, left)):
            if not loss.shown_in(case, case.run(case.scenario.steps, (*way_out, call))):
                return f"the victim still holds {asset.name}, which {call.name} redeems"
    return None


def _asking_for(call: Call, amount: int) -> Iterator[Call]:
    """The call with this amount for each number in turn, also with no floor in its lists."""
    given = leaves(abi.input_types(call.function), call.arguments)
    numbers = [(place, kind) for place, kind, _ in given if abi.is_uint(kind)]
    unfloored = call.arguments
    for place, _ in numbers:
        unfloored = placed(unfloored, place, Num(0)) if len(place) > 1 else unfloored
    for arguments in dict.fromkeys((call.arguments, unfloored)):
        for place in (place for place, kind in numbers if amount <= abi.word_mask(kind)):
            yield replace(call, arguments=placed(arguments, place, Num(amount)), label=None)
