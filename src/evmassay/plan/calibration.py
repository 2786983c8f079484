"""Putting a procedure's numbers right by what its later calls make of them."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.plan.kinds import Kinds
from evmassay.plan.pool import slots
from evmassay.plan.sizing import is_material, usual_amounts
from evmassay.plan.timing import PART_WAY, waits
from evmassay.plan.usage import Usage
from evmassay.scenario.abi import Parameter
from evmassay.scenario.assets import minus
from evmassay.scenario.expressions import Num
from evmassay.scenario.model import Call, Door, Steps, door_of
from evmassay.scenario.rewrite import placed
from evmassay.scenario.stage import Stage

_PROBE = 10
_PART = 0.4
"""Of a usual amount, what a payout is brought to. A stream has then not run dry."""


def calibrate(stage: Stage, usage: Usage) -> bool:
    """Returns whether any parameter will now be given something else. The stage must stand at the start."""
    firsts = {door_of(steps[-1]): steps for steps in usage.procedures[::-1] if len(steps) > 1}.values()
    kinds, is_timed = usage.kinds, bool(waits(stage))
    news = [kinds.learn_from(stage, steps) for steps in firsts if is_timed]
    for *before, call in firsts:
        if isinstance(call, Call) and door_of(call) in usage.payouts:
            sizes = _sizes(stage, kinds, (*before, *[PART_WAY] * is_timed), call)
            for key, size in sizes:
                news.append(kinds.sizes.setdefault(key, size) is size)
                break
    return any(news)


def _sizes(
    stage: Stage, kinds: Kinds, before: Steps, call: Call
) -> Iterator[tuple[tuple[Door, Parameter], Num]]:
    """If the call pays only a crumb, each earlier number that it grows with, and a better value for that."""

    def paid(steps: Steps) -> tuple[int, ...]:
        with stage.trial():
            is_ready = stage.succeeds(steps)
            held = stage.total(stage.holders)
            return minus(held, stage.total(stage.holders) if is_ready and stage.do(call).ok else held)

    flow = paid(before)
    asset = flow.index(max(flow))
    if flow[asset] <= 0 or is_material(stage, flow):
        return
    for at, step in enumerate(before):
        function = stage.function(step) if isinstance(step, Call) else None
        if not (isinstance(step, Call) and function):
            continue
        for place, parameter, given in slots(function.inputs, step.arguments):
            door = step.target, step.function
            if (
                not isinstance(given, Num)
                or given.unit
                or kinds.of(door, parameter) not in ("amount", "setting")
            ):
                continue
            size = int(float(f"{given.value * _PART * usual_amounts(stage)[asset] / flow[asset]:.0e}"))
            more, enough = (
                paid(
                    (
                        *before[:at],
                        replace(step, arguments=placed(step.arguments, place, Num(n))),
                        *before[at + 1 :],
                    )
                )
                for n in (given.value * _PROBE, size)
            )
            if 2 * more[asset] > _PROBE * flow[asset] and is_material(stage, enough):
                yield (door, parameter), Num(size)
