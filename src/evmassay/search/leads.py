"""Following up a sign of harm: shorten it, try the forms that the gates accept, and ask the prover."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random

from evmassay.proof.prover import examine, judge
from evmassay.proof.verdict import HarmKind, Proof, Refusal
from evmassay.search import shrink
from evmassay.search.arena import Arena
from evmassay.search.signs import Sign
from evmassay.search.tidy import tidied
from evmassay.world.leaving import QUICK
from evmassay.world.rewrite import scaled
from evmassay.world.scenario import Call, Callback, Step, Steps, Wait

Shape = frozenset[tuple[str, ...]]
"""Which kinds of step an attack uses, without their arguments."""

_SHARE = 0.4
"""The most of the search's transactions that may go to following leads."""


def shape_of(arena: Arena, steps: Steps, kind: HarmKind) -> Shape:
    parts: list[tuple[str, ...]] = [(kind,)]
    for step in filter(arena.stage.scenario.is_attack, steps):
        part = (step.target, step.function) if isinstance(step, Call) else (step.kind,)
        parts.append((*part, "again") if part in parts else part)
        if isinstance(step, Callback):
            parts += [("callback", call.function) for call in step.calls]
    return frozenset(parts)


class Leads:
    def __init__(self, seed: int, random: Random) -> None:
        self.seed, self.random = seed, random
        self.proved: list[Shape] = []
        self.refusals: Counter[Refusal] = Counter()
        self._met: Counter[tuple[int, Shape]] = Counter()
        self._judged: Counter[tuple[int, Shape]] = Counter()
        self._spent = 0

    def follow(self, arena: Arena, sign: Sign, steps: Steps, searched: int) -> Proof | None:
        """`searched` is how many transactions the search has run, these included."""
        shape = shape_of(arena, steps, sign.kind)
        known = any(proved <= shape for proved in self.proved)
        if not _is_due(self._met, (id(arena), shape)) or (known and self.random.random() > 0.02):
            return None
        # A short lead of a new shape is cheap and often right, so it never waits its turn.
        fresh = len(shape) <= 4 and self._met[id(arena), shape] == 1 and not known
        if self._spent > _SHARE * searched + 20_000 and not fresh:
            return None
        before = arena.stage.chain.sent
        try:
            return self._follow(arena, sign, steps)
        finally:
            self._spent += arena.stage.chain.sent - before

    def _follow(self, arena: Arena, sign: Sign, steps: Steps) -> Proof | None:
        kind, scenario = sign.kind, arena.stage.scenario

        def removable(step: Step) -> bool:
            return isinstance(step, Wait) or scenario.is_attack(step)

        def keeping(size: float, *, faint: bool = False) -> shrink.Test:
            def works(candidate: Steps) -> bool:
                found = arena.sign_of(candidate, kind)
                return found is not None and found.size >= size and (faint or not found.faint)

            return works

        steps = shrink.with_unique_labels(steps)
        # Who is hurt, and how badly, must survive: the gates ask for a material loss.
        least = min(sign.size, max(arena.story.at_stake)) * 0.9 if kind in ("theft", "lock") else sign.size
        steps = shrink.fewest_steps(steps, removable, keeping(least, faint=sign.faint))
        shape = shape_of(arena, steps, kind)
        if shape in self.proved or not _is_due(self._judged, (id(arena), shape)):
            return None
        for form in _forms(arena, steps, sign):
            form = shrink.shortest_waits(form, arena.tactics.waits, keeping(least))
            with arena.stage.chain.thrifty(False):
                verdict = examine(arena.case(form), [kind], QUICK)
            if isinstance(verdict, Proof):
                plain = shrink.fewest_steps(form, removable, keeping(least))
                plain = shrink.plainest(arena.stage, arena.origin, plain, keeping(least))
                plain = shrink.fewest_steps(plain, removable, keeping(least))
                verdict = self._judge(arena, [plain, form], kind)
            if isinstance(verdict, Proof):
                self.proved.append(shape)
                return verdict
            self.refusals[verdict] += 1
        return None

    def _judge(self, arena: Arena, forms: list[Steps], kind: HarmKind) -> Proof | Refusal:
        for steps in dict.fromkeys(forms):
            scenario = replace(arena.stage.scenario, steps=steps, way_out=arena.story.way_out)
            verdict = judge(scenario, self.seed, [kind])
            if isinstance(verdict, Proof):
                return tidied(verdict, self.seed)
        return verdict


def _is_due(counts: Counter[tuple[int, Shape]], key: tuple[int, Shape]) -> bool:
    """The first few times that something comes up, and then ever more rarely."""
    if len(counts) > 200_000:
        counts.clear()
    counts[key] += 1
    return counts[key] & (counts[key] - 1) == 0


def _forms(arena: Arena, steps: Steps, sign: Sign) -> Iterator[Steps]:
    """The attack as found; after the whole story; after the waits; and swept to a larger size."""
    is_attack = arena.stage.scenario.is_attack
    honest = tuple(s for s in steps if not is_attack(s) and not isinstance(s, Wait))
    rest = tuple(s for s in steps if is_attack(s) or isinstance(s, Wait))
    pauses, attack = tuple(s for s in rest if isinstance(s, Wait)), tuple(filter(is_attack, steps))
    seen = set()
    for form in (honest + pauses + attack, honest + rest, steps):
        found = arena.sign_of(form, sign.kind)
        if found and form not in seen:
            seen.add(form)
            if not found.faint:
                yield form
            if sign.kind == "theft" and len(seen) == 1 and (larger := _swept(arena, form, found)):
                yield larger


def _swept(arena: Arena, steps: Steps, sign: Sign) -> Steps | None:
    """The same attack with larger stakes or more repeats, if that takes much more."""
    is_attack = arena.stage.scenario.is_attack
    first = next(at for at, step in enumerate(steps) if is_attack(step))
    past, attack = steps[:first], steps[first:]
    if not all(is_attack(step) or isinstance(step, Wait) for step in attack):
        return None
    larger = [scaled(attack, Fraction(factor)) for factor in (10, 100)]
    for times in (2, 4, 8, 16):
        larger.append(attack * times)
        for at, step in enumerate(attack):
            more = (
                (replace(step, times=step.times * times),) if isinstance(step, Callback) else (step,) * times
            )
            larger.append((*attack[:at], *more, *attack[at + 1 :]))
    best, size = None, 2 * sign.size - 1
    for candidate in sorted((c for c in larger if len(c) <= 40), key=len):
        found = arena.sign_of(past + candidate, "theft")
        if found and not found.faint and found.size > size:
            best, size = shrink.with_unique_labels(past + candidate), found.size * 1.5
    return best
