"""Rates of reward, put right by what they pay. A guess in the wrong unit leaves nothing worth stealing."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.plan.effort import AT_ONCE
from evmassay.plan.entries import Newcomer
from evmassay.plan.guesses import STOCKING, says
from evmassay.plan.leaving import find_way_out
from evmassay.plan.sizing import is_material, usual_amounts
from evmassay.plan.timing import PART_WAY, waits
from evmassay.scenario.abi import function_name
from evmassay.scenario.assets import Holdings
from evmassay.scenario.draw import Draw
from evmassay.scenario.expressions import Num
from evmassay.scenario.model import Call, Deploy, Scenario, Steps
from evmassay.scenario.rewrite import placed
from evmassay.scenario.stage import SetupFailed, Stage, staged

_PROBE = 10
_PART = 0.25
"""Of a usual amount, what a user earns in a few days. The owner's stock then lasts for some weeks."""
_MOST_NUMBERS = 8


def with_felt_rewards(scenario: Scenario, numbers: tuple[int, ...], draw: Draw) -> Scenario:
    """If staying in earns a user only a crumb, the owner's number that it grows with is raised."""
    with staged(scenario, draw) as stage, stage.chain.thrifty():
        stay = next(_stays(stage, numbers), None)
        usual = usual_amounts(stage)
    if stay is None:
        return scenario
    steps, earned = stay
    asset = earned.index(max(earned))
    for at, place, given in list(_rates(scenario))[:_MOST_NUMBERS]:
        if (
            2 * _earned(_with(scenario, at, place, given * _PROBE), steps, asset, draw)
            > _PROBE * earned[asset]
        ):
            rate = int(float(f"{given * _PART * usual[asset] / earned[asset]:.0e}"))
            if _earned(raised := _with(scenario, at, place, rate), steps, asset, draw) > earned[asset]:
                return raised
    return scenario


def _stays(stage: Stage, numbers: tuple[int, ...]) -> Iterator[tuple[Steps, Holdings]]:
    """A user pays in, waits and collects. With what that earns her, unless some call earns her more."""
    user = stage.scenario.honest[0]
    entries = Newcomer(stage, user, numbers).entries(deep=False) if waits(stage) else []
    for entry in sorted(entries, key=lambda each: says(function_name(each.key[1]), STOCKING))[:1]:
        with stage.trial():
            stage.play((*entry.calls, PART_WAY))
            leaving = find_way_out(stage, entry.calls, AT_ONCE, [user]).steps
        calls = [(Call(user, name, f.signature),) for name, f in stage.services() if f.name and not f.inputs]
        stays = ((*entry.calls, PART_WAY, *each) for each in (*calls, leaving))
        earnings = {steps: tuple(max(n, 0) for n in stage.flow(steps, user)) for steps in stays}
        # A receipt is not earned.
        earnings = {
            steps: tuple(n * (paid >= 0) for n, paid in zip(flow, entry.paid, strict=True))
            for steps, flow in earnings.items()
        }
        if not any(is_material(stage, each) for each in earnings.values()):
            yield from ((steps, each) for steps, each in earnings.items() if max(each) > 0)


def _rates(scenario: Scenario) -> Iterator[tuple[int, int, int]]:
    """The plain numbers that the owner has given his own contracts: the step, the place and the value."""
    for at, step in reversed(list(enumerate(scenario.setup))):
        if isinstance(step, Call | Deploy):
            name = step.name if isinstance(step, Deploy) else step.target
            given = () if scenario.is_stand_in(name) else enumerate(step.arguments)
            yield from ((at, n, e.value) for n, e in given if isinstance(e, Num) and e.value and not e.unit)


def _with(scenario: Scenario, at: int, place: int, value: int) -> Scenario:
    step = scenario.setup[at]
    assert isinstance(step, Call | Deploy)
    changed = replace(step, arguments=placed(step.arguments, (place,), Num(value)))
    return replace(scenario, setup=(*scenario.setup[:at], changed, *scenario.setup[at + 1 :]))


def _earned(scenario: Scenario, steps: Steps, asset: int, draw: Draw) -> int:
    try:
        with staged(scenario, draw) as stage:
            return stage.flow(steps, scenario.honest[0])[asset]
    except SetupFailed:
        return 0
