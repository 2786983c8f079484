"""Cheap runs that explain a signal away, so that the prover's time goes to the others."""

import math
from collections import Counter, defaultdict
from typing import TypeVar

from evmassay.proof.verdict import HarmKind
from evmassay.scenario.assets import minus
from evmassay.scenario.expressions import Items
from evmassay.scenario.model import Call, Callback, Step, Steps, Wait, actor_of
from evmassay.scenario.rewrite import names_in
from evmassay.search.executor import Executor
from evmassay.search.oracles import Signal

Shape = frozenset[tuple[str, ...]]
"""Which kinds of step an attack uses, without their arguments."""

Key = TypeVar("Key")

_LARGER = 1.2
"""A signal that is so many times another has more to it."""
_RARELY = 16
_BETTER_RATE = 4
_LOSSES: tuple[HarmKind, ...] = ("theft", "lock")


def shape_of(executor: Executor, steps: Steps, signal: Signal) -> Shape:
    parts: list[tuple[str, ...]] = [(signal.kind,), _rate_of(signal)]
    for step in filter(executor.stage.scenario.is_attack, steps):
        part = part_of(step)
        parts.append((*part, "again") if part in parts else part)
        if isinstance(step, Callback):
            parts += [("callback", call.function) for call in step.calls]
    return frozenset(parts)


def _rate_of(signal: Signal) -> tuple[str, ...]:
    """The same calls at a far better rate are another attack: only the rate tells a theft from a trade."""
    return ("rate", str(math.floor(math.log(signal.bargain[1], _BETTER_RATE))) if signal.bargain else "")


def part_of(step: Step) -> tuple[str, ...]:
    if not isinstance(step, Call):
        return (step.kind,)
    has_repeats = any(isinstance(e, Items) and len(set(e.items)) < len(e.items) for e in step.arguments)
    return step.target, step.function + " with repeats" * has_repeats


def is_due(counts: Counter[Key], key: Key, first: int = 1) -> bool:
    """The `first` time that something comes up, and then ever more rarely."""
    if len(counts) > 50_000:
        counts.clear()
    counts[key] += 1
    return counts[key] >= first and counts[key] & (counts[key] - 1) == 0


class Screens:
    def __init__(self) -> None:
        self._met: Counter[tuple[int, Shape]] = Counter()
        self._refused: dict[tuple[int, HarmKind], dict[Shape, int]] = defaultdict(dict)
        """The attacks that the prover has refused, and the largest signal of each."""

    def explain(self, executor: Executor, signal: Signal, steps: Steps) -> bool:
        is_a_loss = signal.kind in _LOSSES
        return (
            (is_a_loss and _is_no_attack(executor, signal, steps))
            or (signal.faint and _is_the_clock(executor, signal, steps))
            or (signal.kind == "theft" and self._is_dilution(executor, signal, steps))
            or self._was_refused(executor, signal, steps)
            or (is_a_loss and not executor.story.test and executor.leaves_another_way(steps, signal))
        )

    def note_refusal(self, executor: Executor, signal: Signal, steps: Steps) -> None:
        sizes, shape = self._refusals(executor, signal.kind), shape_of(executor, steps, signal)
        sizes[shape] = max(sizes.get(shape, 0), signal.size)

    def _refusals(self, executor: Executor, kind: HarmKind) -> dict[Shape, int]:
        """Whether a gain is hers by right depends on the story. Other refusals mostly hold in all."""
        return self._refused[id(executor) if kind == "theft" else 0, kind]

    def _is_dilution(self, executor: Executor, signal: Signal, steps: Steps) -> bool:
        """Whether her plain deposits alone cost the others as much. That is heard once, then rarely."""
        deposits, people = executor.mutators.copies.usage.deposits, set(executor.stage.actors)
        stakes = [
            step
            for step in filter(executor.is_added, steps)
            if part_of(step) in deposits and people & names_in(step) <= {actor_of(step)}
        ]
        twin = tuple(s for s in steps if isinstance(s, Wait) or s in stakes or not executor.is_added(s))
        if not (stakes and _shows(executor, executor.cashed_out(twin), "theft", signal)):
            return False
        # After the whole story, she would share in what others have already earned.
        is_late = all(map(executor.is_added, steps[steps.index(stakes[0]) :]))
        key = id(executor) * is_late, frozenset(map(part_of, stakes))
        return not is_due(self._met, key) or 1 < self._met[key] < _RARELY

    def _was_refused(self, executor: Executor, signal: Signal, steps: Steps) -> bool:
        """Whether the signal is no larger than a refused attack's, whose steps alone give it here too."""
        for shape, size in self._refusals(executor, signal.kind).items():
            is_alike = signal.size <= _LARGER * size and (not signal.bargain or _rate_of(signal) in shape)
            if is_alike and _shows(executor, _cut_to(shape, executor, steps), signal.kind, signal):
                return not is_due(self._met, (id(executor), shape), _RARELY // 4)
        return False


def _cut_to(shape: Shape, executor: Executor, steps: Steps) -> Steps:
    rest, seen = list[Step](), set[tuple[str, ...]]()
    for step in steps:
        part = (*part_of(step), "again") if part_of(step) in seen else part_of(step)
        if isinstance(step, Wait) or not executor.is_added(step) or part in shape:
            rest.append(step)
            seen.add(part)
    return tuple(rest)


def _is_no_attack(executor: Executor, signal: Signal, steps: Steps) -> bool:
    """Whether her waits alone give the signal, or she only collects what the story has made her payee of."""
    story, scenario = executor.story, executor.stage.scenario
    idle = tuple(step for step in steps if isinstance(step, Wait) or not executor.is_added(step))
    honest = (step for step in story.steps if not scenario.is_attack(step))
    if any(not names_in(step).isdisjoint(scenario.attackers) for step in honest):
        return any(_shows(executor, executor.cashed_out(idle), kind, signal) for kind in _LOSSES)
    return signal.kind == "lock" and len(idle) > len(story.steps) and _shows(executor, idle, "lock", signal)


def _is_the_clock(executor: Executor, signal: Signal, steps: Steps) -> bool:
    """Each of her calls takes a second, for which a borrower pays interest."""
    stage, story = executor.stage, executor.story
    executor.go_to_start()
    stage.play(Wait(1) if executor.is_added(step) and not isinstance(step, Wait) else step for step in steps)
    stage.play(story.way_out)
    shorts = map(minus, story.ends, map(stage.holdings, stage.scenario.honest))
    return 2 * max(map(max, shorts)) >= signal.size


def _shows(executor: Executor, steps: Steps, kind: HarmKind, signal: Signal) -> bool:
    found = executor.signal_of(steps, kind, lenient=True)
    # What she gets for nothing is not explained by what she can buy.
    is_alike = found is not None and (signal.bargain is not None or found.bargain is None)
    return found is not None and is_alike and _LARGER * found.size >= signal.size
