"""The owner's fees. Left at zero, they would hide every bug in the code that shares them out."""

from collections.abc import Iterator
from fractions import Fraction

from evmassay.plan.effort import AT_ONCE
from evmassay.plan.entries import Newcomer
from evmassay.plan.guesses import says
from evmassay.plan.leaving import find_way_out
from evmassay.scenario.abi import Function, is_uint
from evmassay.scenario.assets import Holdings, minus
from evmassay.scenario.expressions import Num, Ref
from evmassay.scenario.model import Call, Steps
from evmassay.scenario.stage import Stage
from evmassay.system.deploy.builder import Builder

_FEES = "fee tax commission royalty"
_WHOLES = (10**18, 10**6, 10_000, 100)
"""What a rate may be a part of. Too large a guess shows as a fee that takes all, so those come first."""
_RATE, _CAP = Fraction(1, 50), Fraction(1, 5)

_Ends = dict[str, Holdings] | None
"""What everybody holds after some steps, if they all work."""


def set_fees(builder: Builder) -> None:
    """Each rate that charges a user nothing is set to 2%, in the unit that her visit then shows."""
    stage = builder.stage
    setters = [(name, function) for name, function in stage.services() if _sets_a_fee(function)]
    visit = _visit(builder) if setters else ()
    caps = [each for each in setters if says(each[1].name, "max maximum cap")]
    for name, function in (each for each in setters if visit and each not in caps):
        free, now = (_ends(stage, (*each, *visit)) for each in ([_set(stage, name, function, 0)], []))
        for steps in _settings(stage, name, function, caps) if free in (None, now) else ():
            if _is_a_fee(stage, now, _ends(stage, (*steps, *visit)), visit) and builder.add(*steps):
                break


def _sets_a_fee(function: Function) -> bool:
    numbers = [each for each in function.inputs if is_uint(each.type)]
    is_plain = all(each in numbers or each.type == "address" for each in function.inputs)
    is_named = says(function.name, _FEES) and says(function.name, "set update change")
    return bool(numbers) and is_plain and is_named and not function.payable


def _set(stage: Stage, target: str, function: Function, rate: int) -> Call:
    owner = stage.scenario.deployer
    arguments = tuple(Num(rate) if is_uint(each.type) else Ref(owner) for each in function.inputs)
    return Call(owner, target, function.signature, arguments, joined=True)


def _settings(
    stage: Stage, name: str, function: Function, caps: list[tuple[str, Function]]
) -> Iterator[Steps]:
    """In each unit, alone and after any cap on it has been raised."""
    for whole in _WHOLES:
        call = _set(stage, name, function, int(whole * _RATE))
        yield (call,)
        yield from ((_set(stage, *cap, int(whole * _CAP)), call) for cap in caps)


def _visit(builder: Builder) -> Steps:
    """A user pays in, twice if she can, since the first to come may pay no fee. Then she leaves."""
    stage, user = builder.stage, builder.stage.scenario.honest[0]
    entries = Newcomer(stage, user, sorted(builder.numbers)).entries(deep=False)
    for entry in (each for each in entries if each.key[1]):
        steps = entry.calls * (1 + stage.works(entry.calls * 2))
        with stage.trial():
            stage.play(steps)
            return *steps, *find_way_out(stage, steps, AT_ONCE, [user]).steps
    return ()


def _ends(stage: Stage, steps: Steps) -> _Ends:
    with stage.trial():
        return {name: stage.holdings(name) for name in stage.start} if stage.succeeds(steps) else None


def _is_a_fee(stage: Stage, usual: _Ends, now: _Ends, visit: Steps) -> bool:
    """Whether assets end elsewhere, and the user lacks no more than a part of what she has dealt in."""
    user = stage.scenario.honest[0]
    if not (usual and now) or usual == now:
        return False
    flows = (stage.flow(visit[: at + 1], user) for at in range(len(visit)))
    dealt = (max(map(abs, each)) for each in zip(*flows, strict=True))
    return all(lost <= _CAP * n for lost, n in zip(minus(usual[user], now[user]), dealt, strict=True))
