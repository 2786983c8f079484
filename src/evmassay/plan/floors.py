"""Telling an amount from the least that a caller will accept, whatever the parameter is called."""

from dataclasses import replace

from evmassay.scenario import abi
from evmassay.scenario.expressions import ZERO, Expr, Num
from evmassay.scenario.model import Call
from evmassay.scenario.rewrite import placed
from evmassay.scenario.stage import Stage


def without_floors(stage: Stage, call: Call) -> Call:
    """A floor that was guessed as an amount would make the call fail at other sizes and prices."""
    types = abi.input_types(call.function)
    numbers = [at for at, kind in enumerate(types) if abi.is_uint(kind) and call.arguments[at] != ZERO]
    if not numbers or (len(numbers) == 1 and call.value == ZERO):
        return call
    flow = stage.flow((call,), call.actor)
    for at in numbers if max(flow) > 0 else ():
        unlimited = _with(call, at, ZERO)
        if stage.flow((unlimited,), call.actor) == flow and any(_binds_at(stage, call, at, n) for n in flow):
            call = unlimited
    return call


def _binds_at(stage: Stage, call: Call, at: int, received: int) -> bool:
    exact, more = ((_with(call, at, Num(n)),) for n in (received, received + 1))
    return received > 0 and stage.works(exact) and not stage.works(more)


def _with(call: Call, at: int, number: Expr) -> Call:
    return replace(call, arguments=placed(call.arguments, (at,), number))
