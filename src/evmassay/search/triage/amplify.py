"""Other forms of one attack. The gates refuse what a careful user could have avoided, so order matters."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import filterfalse, product

from evmassay.plan.limits import largest
from evmassay.proof.verdict import HarmKind
from evmassay.scenario import abi
from evmassay.scenario.assets import Holdings
from evmassay.scenario.expressions import MAX_WORD, ZERO, Expr, Items, Math, Num
from evmassay.scenario.model import Call, Callback, Steps, Wait
from evmassay.scenario.rewrite import leaves, placed, scaled
from evmassay.search.executor import Executor
from evmassay.search.oracles import Signal
from evmassay.search.triage.shrink import with_unique_labels

_LONGEST = 40
_LONGEST_LIST = 200
_CLIMBS = 8
_AS_MUCH = 0.9
_STRIDES = tuple(map(Fraction, ("4", "3/2", "1/2", "1/10")))


def forms(executor: Executor, steps: Steps, kind: HarmKind) -> Iterator[Steps]:
    """After the story and its waits; after the story; as found. Then swept larger, and cashed out at once."""
    is_attack = executor.stage.scenario.is_attack
    honest, rest = tuple(filterfalse(executor.is_added, steps)), tuple(filter(executor.is_added, steps))
    pauses, attack = tuple(s for s in rest if isinstance(s, Wait)), tuple(filter(is_attack, rest))
    # A deposit that is still locked may pass for a bet, so she can also strike once it is due.
    due = tuple(step for step in executor.story.way_out[:1] if isinstance(step, Wait) and not pauses)
    orders = dict.fromkeys((honest + pauses + attack, honest + rest, steps, honest + due + attack))
    if kind not in ("theft", "lock"):
        # What she pays for is bought, so a payment that the attack does not need must go.
        unpaid = (
            replace(s, value=ZERO) if isinstance(s, Call) and is_attack(s) else s for s in honest + rest
        )
        orders = {tuple(unpaid): None, **orders}
    working = [(form, signal) for form in orders if (signal := executor.signal_of(form, kind))]
    if kind == "theft" and working:
        form, signal = working[0]
        cheaper, signal = _haggled(executor, form, signal) if signal.bargain else (form, signal)
        # A story in which the victim loses everything is the plainer one.
        if larger := _swept(executor, cheaper, signal):
            yield larger
        if cheaper != form and not signal.faint:
            yield cheaper
    yield from (form for form, signal in working if not signal.faint)
    if kind == "theft" and working and (cashed := executor.cashed_out(working[0][0])) not in orders:
        signal = executor.signal_of(cashed, kind) or working[0][1]
        if not signal.faint and _gain(executor, cashed) != _gain(executor, working[0][0]):
            yield with_unique_labels(cashed)


def _gain(executor: Executor, steps: Steps) -> Holdings:
    executor.go_to_start()
    executor.stage.play(steps)
    return executor.stage.total(executor.attackers)


def _haggled(executor: Executor, steps: Steps, signal: Signal) -> tuple[Steps, Signal]:
    """With the terms that are hers to name set in her favour: only her rate tells a theft from a trade."""
    stage = executor.stage
    for at, step in enumerate(steps):
        if not (isinstance(step, Call) and executor.is_added(step)):
            continue
        given = leaves(abi.input_types(step.function), step.arguments)
        for place in [place for place, kind, old in given if abi.is_uint(kind) and isinstance(old, Num)]:
            call = steps[at]
            assert isinstance(call, Call)
            executor.go_to_start()
            stage.play(steps[:at])
            least = replace(call, arguments=placed(call.arguments, place, Num(1)))
            for other in (least, largest(stage, call, place)):
                changed = (*steps[:at], other, *steps[at + 1 :])
                found = executor.signal_of(changed, "theft") if other != call else None
                if found and found.size >= _AS_MUCH * signal.size and _AS_MUCH * _rate(found) > _rate(signal):
                    steps, signal = changed, found
    return steps, signal


def _rate(signal: Signal) -> float:
    return signal.bargain[1] if signal.bargain else math.inf


def _swept(executor: Executor, steps: Steps, signal: Signal) -> Steps | None:
    """The same attack with larger stakes or more repeats, if that takes much more."""
    is_attack = executor.stage.scenario.is_attack
    first = next((at for at, step in enumerate(steps) if is_attack(step) and executor.is_added(step)), 0)
    past, attack = steps[:first], steps[first:]
    if not all(is_attack(step) or isinstance(step, Wait) for step in attack):
        return None
    best, size = None, 1.5 * signal.size
    natural = [*executor.mutators.words.theirs[:4], *executor.mutators.words.pots[:2]]
    for candidate in (*_with_amounts(attack, natural), *_larger(attack, small=signal.small)):
        found = executor.signal_of(past + candidate, "theft") if len(candidate) <= _LONGEST else None
        if found and not found.faint and found.size > size:
            best, size = past + candidate, 1.5 * found.size
    climbed = past + _climbed(executor, past, best[first:] if best else attack)
    found = executor.signal_of(climbed, "theft") if climbed != steps else None
    return with_unique_labels(climbed) if found and not found.faint else None


def _climbed(executor: Executor, past: Steps, attack: Steps) -> Steps:
    """Resize one step at a time for as long as that takes much more, until the loss is material."""
    signal = executor.signal_of(past + attack, "theft")
    for _ in range(_CLIMBS):
        if signal is None or not signal.small:
            break
        resized = (
            (*attack[:at], *scaled((attack[at],), factor), *attack[at + 1 :])
            for at, factor in product(range(len(attack)), _STRIDES)
        )
        signals = ((executor.signal_of(past + each, "theft"), each) for each in dict.fromkeys(resized))
        higher = next(
            ((found, each) for found, each in signals if found and found.size > 1.1 * signal.size), None
        )
        if higher is None:
            break
        signal, attack = higher
    return attack


def _with_amounts(attack: Steps, amounts: list[Expr]) -> Iterator[Steps]:
    for at, call in enumerate(attack):
        if isinstance(call, Call):
            numbers = [n for n, kind in enumerate(abi.input_types(call.function)) if abi.is_uint(kind)]
            for n, amount in product(numbers, amounts):
                changed = replace(call, arguments=(*call.arguments[:n], amount, *call.arguments[n + 1 :]))
                yield (*attack[:at], changed, *attack[at + 1 :])


def _larger(attack: Steps, *, small: bool) -> Iterator[Steps]:
    """Short ones first. Only an attack too small to count is made longer."""
    yield from (scaled(attack, Fraction(factor)) for factor in (5, 10, 100, 10_000))
    for at, step in enumerate(attack):
        changed: list[Call | Callback] = []
        if isinstance(step, Callback):
            changed += [replace(step, times=step.times * times) for times in (5, 20)]
        elif isinstance(step, Call):
            changed += (*_with_more_repeats(step), *(_with_larger_argument(step) if small else ()))
        yield from ((*attack[:at], each, *attack[at + 1 :]) for each in changed)
    for times in (2, 4, 8, 16) * small:
        yield from ((*attack[:at], *(step,) * times, *attack[at + 1 :]) for at, step in enumerate(attack))
        yield attack * times
    for times in (50, 400) * small:
        calls = ((at, step) for at, step in enumerate(attack) if isinstance(step, Call))
        yield from ((*attack[:at], replace(call, times=times), *attack[at + 1 :]) for at, call in calls)


def _with_more_repeats(call: Call) -> Iterator[Call]:
    """Its lists grow together, if one of them has an item twice."""
    lists = {
        at: given.items
        for at, (kind, given) in enumerate(zip(abi.input_types(call.function), call.arguments, strict=True))
        if kind.endswith("[]") and isinstance(given, Items)
    }
    for times in (2, 4, 16) if any(len(set(items)) < len(items) for items in lists.values()) else ():
        longer = (Items(lists[at] * times) if at in lists else e for at, e in enumerate(call.arguments))
        if max(map(len, lists.values())) * times <= _LONGEST_LIST:
            yield replace(call, arguments=tuple(longer))


def _with_larger_argument(call: Call) -> Iterator[Call]:
    for at, argument in enumerate(call.arguments):
        for power in range(1, 13) if argument.kind in ("number", "view", "math") else ():
            larger = Math("mul", argument, Num(10**power))
            literal = (
                Num(argument.value * 10**power & MAX_WORD, argument.unit)
                if isinstance(argument, Num)
                else None
            )
            yield replace(
                call, arguments=(*call.arguments[:at], literal or larger, *call.arguments[at + 1 :])
            )
