"""Making an attack as short and plain as it can be while it still does its harm."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, combinations, count, groupby

from evmassay.scenario import abi
from evmassay.scenario.expressions import (
    ZERO,
    Blob,
    Expr,
    Items,
    Math,
    Num,
    Ref,
    Shown,
    View,
)
from evmassay.scenario.model import Call, Callback, Force, Reject, Scenario, Step, Steps, Wait, actor_of
from evmassay.scenario.rewrite import children, expressions, recast, rewrite, rewrite_call, scaled
from evmassay.scenario.stage import Mark, Stage

Test = Callable[[Steps], bool]

BOUNDLESS = 10**33
"""More than any token has, and still no edge of an integer type."""


def shortest(steps: Steps, removable: Callable[[Step], bool], works: Test) -> Steps:
    """The fewest steps, with no call inside a callback that works as well outside it."""
    while True:
        steps = _fewest_steps(steps, removable, works)
        flatter = next(filter(works, chain(_unnested(steps), _without_a_pair(steps, removable))), None)
        if flatter is None:
            return steps
        steps = flatter


def _without_a_pair(steps: Steps, removable: Callable[[Step], bool]) -> Iterator[Steps]:
    """A needless way in and its way out may stand far apart."""
    places = [at for at, step in enumerate(steps) if removable(step)]
    for pair in combinations(places if len(places) <= 8 else (), 2):
        if pair[1] - pair[0] > 1:
            yield tuple(step for at, step in enumerate(steps) if at not in pair)


def _unnested(steps: Steps) -> Iterator[Steps]:
    for at, step in enumerate(steps):
        if not isinstance(step, Callback):
            continue
        before, after = steps[:at], steps[at + 1 :]
        for where in range(len(after) + 1):
            for times in dict.fromkeys((1, min(step.times, 3))):
                yield (*before, *after[:where], *step.calls * times, *after[where:])
            if len(step.calls) == 1 and step.times > 3:
                yield (*before, *after[:where], replace(step.calls[0], times=step.times), *after[where:])
            for n, call in enumerate(step.calls if len(step.calls) > 1 else ()):
                rest = replace(step, calls=step.calls[:n] + step.calls[n + 1 :])
                yield (*before, rest, *after[:where], call, *after[where:])
                yield (*before, *after[:where], rest, call, *after[where + 1 :])
                yield (*before, rest, *after)


def _fewest_steps(steps: Steps, removable: Callable[[Step], bool], works: Test) -> Steps:
    """Drop runs of steps, long ones first, until no run can go."""
    size = max(len(steps) // 2, 1)
    while size:
        at, before = len(steps) - size, steps
        while at >= 0:
            if all(map(removable, steps[at : at + size])) and works(
                shorter := steps[:at] + steps[at + size :]
            ):
                steps = shorter
                at = min(at, len(steps)) - size
            else:
                at -= 1
        # A way in and its way out can only go together.
        if size > 1 or steps == before:
            size = size // 2 if size > 3 else size - 1
    return steps


def shortest_waits(steps: Steps, waits: list[Wait], changeable: Callable[[Step], bool], works: Test) -> Steps:
    for at, step in enumerate(steps):
        if isinstance(step, Wait) and changeable(step):
            shorter = (_with(steps, at, wait) for wait in waits if wait.seconds < step.seconds)
            steps = next(filter(works, shorter), steps)
    return steps


def plainest(stage: Stage, origin: Mark, steps: Steps, works: Test) -> Steps:
    """One attacker where one will do, a plain account where it will do, and round amounts."""
    account, puppet = stage.scenario.attackers
    if not any(isinstance(step, Callback | Reject) for step in steps):
        steps = _first([with_unique_labels(recast(steps, puppet, account))], works, steps)
    if {account, puppet} <= {actor_of(step) for step in steps} and not any(
        isinstance(s, Force) for s in steps
    ):
        steps = _first([with_unique_labels(recast(steps, account, puppet))], works, steps)
    while (merged := _first(list(_merged(stage.scenario, steps)), works, steps)) is not steps:
        steps = merged
    for _ in range(2):
        for at in range(len(steps)):
            if stage.scenario.is_attack(steps[at]):
                steps = _plainest_step(stage, origin, steps, at, works)
    return steps


def with_users_amounts(stage: Stage, origin: Mark, steps: Steps) -> Steps:
    """Where she looks up an amount that a user has paid, she names it: then no step need exist to be read."""
    scenario = stage.scenario
    given = (e for step in steps if not scenario.is_attack(step) for e in expressions(step))
    amounts: dict[int | None, Expr] = {e.value: e for e in given if isinstance(e, Num) and e.unit}

    def stated(expr: Expr) -> Expr:
        return amounts.get(stage.maybe(expr), expr) if isinstance(expr, View) else expr

    stage.back(origin)
    return stage.restated(
        steps, lambda call: rewrite_call(call, stated) if scenario.is_attack(call) else call
    )


def _merged(scenario: Scenario, steps: Steps) -> Iterator[Steps]:
    """One payment in place of a run of equal ones."""
    at = 0
    for step, run in groupby(without_unused_labels(steps, steps)[0]):
        count = len(list(run))
        if count > 1 and scenario.is_attack(step):
            yield (*steps[:at], *scaled((steps[at],), Fraction(count)), *steps[at + count :])
        at += count


def _plainest_step(stage: Stage, origin: Mark, steps: Steps, at: int, works: Test) -> Steps:
    for _ in range(12):
        stage.back(origin)
        stage.play(steps[:at])
        simpler = [_with(steps, at, step) for step in _simpler_steps(stage, steps[at])]
        found = _first(simpler, works, steps)
        if found is steps:
            break
        steps = found
    return steps


def _simpler_steps(stage: Stage, step: Step) -> Iterator[Step]:
    if isinstance(step, Callback):
        yield from (replace(step, times=n) for n in (1, 2, 3, 5, 10) if n < step.times)
        for at, call in enumerate(step.calls):
            if len(step.calls) > 1:
                yield replace(step, calls=step.calls[:at] + step.calls[at + 1 :])
            for simpler in _simpler_calls(stage, call):
                yield replace(step, calls=(*step.calls[:at], simpler, *step.calls[at + 1 :]))
    elif isinstance(step, Force):
        yield from (
            replace(step, value=value) for value in _simpler(stage, step.value, "uint256", step.actor, "ETH")
        )
    elif isinstance(step, Call):
        yield from _simpler_calls(stage, step)


def _simpler_calls(stage: Stage, call: Call) -> Iterator[Call]:
    for at, abi_type in enumerate(abi.input_types(call.function)):
        for simpler in _simpler(stage, call.arguments[at], abi_type, call.actor, None):
            yield replace(call, arguments=(*call.arguments[:at], simpler, *call.arguments[at + 1 :]))
    yield from (
        replace(call, value=value) for value in _simpler(stage, call.value, "uint256", call.actor, "ETH")
    )


def _simpler(stage: Stage, expr: Expr, abi_type: str, actor: str, unit: str | None) -> Iterator[Expr]:
    """Each is strictly simpler than `expr`, so that trying them again and again ends."""
    if isinstance(expr, Items):
        array = abi.array_of(abi_type)
        types = (array[0],) * len(expr.items) if array else abi.members(abi_type)
        if array and array[1] is None:
            yield from (Items(expr.items[:n]) for n in range(min(len(expr.items), 4)))
            yield from [Items(expr.items[1:])] * (len(expr.items) > 1)
        for at, item in enumerate(expr.items[:8]):
            for simpler in _simpler(stage, item, types[at], actor, None):
                if array and expr.items.count(item) > 1:
                    yield Items(tuple(simpler if each == item else each for each in expr.items))
                else:
                    yield Items((*expr.items[:at], simpler, *expr.items[at + 1 :]))
    elif abi_type == "bytes":
        yield from [Blob(b"")] * (expr != Blob(b""))
    elif abi_type == "address":
        yield from [Ref(actor)] * (expr != Ref(actor))
    elif abi.is_word(abi_type) and expr != ZERO:
        yield ZERO
        yield from _rounder(stage, expr, abi_type, unit)


def _rounder(stage: Stage, expr: Expr, abi_type: str, unit: str | None) -> Iterator[Expr]:
    value = stage.maybe(expr)
    if value is None or "int" not in abi_type:
        return
    if isinstance(expr, Math):
        yield from (child for child in children(expr) if not isinstance(child, Num))
    if value > BOUNDLESS:
        yield Num(BOUNDLESS)
    if value >> 200:
        return
    if not isinstance(expr, Num | Math):
        # A look-up that only happens to give a small id would mislead the reader.
        if isinstance(expr, View) and value < 100 and any(isinstance(e, Ref) for e in expr.arguments):
            yield Num(value)
        return
    unit = expr.unit or unit if isinstance(expr, Num) else unit
    digits = len(str(value))
    whole = asset.whole if unit and (asset := stage.asset(unit)) else 1
    ups = [-(-value // 10**n) * 10**n for n in (digits - 1, max(digits - 2, 0))]
    for candidate in (
        whole,
        10 ** (digits - 1),
        *(value // 10**n * 10**n for n in (digits - 1, max(digits - 2, 0))),
        *ups,
    ):
        if not isinstance(expr, Num) or _plainness(candidate, whole) < _plainness(value, whole):
            yield Num(candidate, unit)


def _plainness(value: int, whole: int) -> tuple[bool, int, bool, int]:
    return value not in (1, whole), len(str(value).rstrip("0")), str(value)[0] != "1", value


def without_unused_labels(steps: Steps, way_out: Steps) -> tuple[Steps, Steps]:
    used = {e.step for step in (*steps, *way_out) for e in expressions(step) if isinstance(e, Shown)}

    def bare(step: Step) -> Step:
        return replace(step, label=None) if isinstance(step, Call) and step.label not in used else step

    return tuple(map(bare, steps)), tuple(map(bare, way_out))


def with_unique_labels(steps: Steps) -> Steps:
    """A repeated move repeats its label. Each use means the latest call with it, so number them."""
    latest: dict[str, str] = {}
    taken: set[str] = set()
    result: list[Step] = []

    def current(expr: Expr) -> Expr:
        return replace(expr, step=latest.get(expr.step, expr.step)) if isinstance(expr, Shown) else expr

    for step in steps:
        step = rewrite(step, current)
        if isinstance(step, Call) and step.label:
            label = step.label
            latest[label] = next(new for n in count(1) if (new := label + f"_{n}" * (n > 1)) not in taken)
            taken.add(latest[label])
            step = replace(step, label=latest[label])
        result.append(step)
    return tuple(result)


def _with(steps: Steps, at: int, step: Step) -> Steps:
    return (*steps[:at], step, *steps[at + 1 :])


def _first(candidates: list[Steps], works: Test, otherwise: Steps) -> Steps:
    return next((steps for steps in candidates if steps != otherwise and works(steps)), otherwise)
