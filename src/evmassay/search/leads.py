"""Following up a sign of harm: shorten it, try the forms that the gates accept, and ask the prover."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from evmassay.errors import InputError
from evmassay.proof.prover import KINDS, examine
from evmassay.proof.verdict import HarmKind, Proof, Refusal
from evmassay.search import shrink
from evmassay.search.arena import Arena
from evmassay.search.blame import Blame
from evmassay.search.forms import forms
from evmassay.search.gambits.proposal import Proposal
from evmassay.search.signs import Sign
from evmassay.search.tidy import judged_tidily
from evmassay.world.leaving import QUICK
from evmassay.world.scenario import Call, Callback, Step, Steps, Wait
from evmassay.world.timing import reads_block_values
from evmassay.world.validate import check_scenario

Shape = frozenset[tuple[str, ...]]
"""Which kinds of step an attack uses, without their arguments."""

_SHARE = 0.35
"""The most of the search's transactions that may go to following leads."""
_PROVER_COST = 1_500
"""In transactions, about what a hearing costs beyond those that it runs on the search's own chain."""


def shape_of(arena: Arena, steps: Steps, kind: HarmKind) -> Shape:
    parts: list[tuple[str, ...]] = [(kind,)]
    for step in filter(arena.stage.scenario.is_attack, steps):
        part = (step.target, step.function) if isinstance(step, Call) else (step.kind,)
        parts.append((*part, "again") if part in parts else part)
        if isinstance(step, Callback):
            parts += [("callback", call.function) for call in step.calls]
    return frozenset(parts)


class Leads:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.known: list[tuple[Blame, HarmKind]] = []
        """The causes proved so far, in any world."""
        self.refusals: Counter[Refusal] = Counter()
        self._met: Counter[tuple[int, Shape]] = Counter()
        self._heard: Counter[tuple[int, Shape]] = Counter()
        self._spent = 0

    def follow(
        self, arena: Arena, sign: Sign, steps: Steps, searched: int, *, is_opening: bool = False
    ) -> Proof | None:
        """`searched` is how many transactions the search has run."""
        shape = shape_of(arena, steps, sign.kind)
        # An opening or a short lead of a new shape is often right, so it may overdraw the share.
        is_likely = (is_opening or len(shape) <= 4) and (id(arena), shape) not in self._met
        allowance = _SHARE * searched + (60_000 if is_likely else 15_000)
        # Faint signs are many, and must leave room for a clear one.
        allowance -= 10_000 * sign.faint + 20_000 * (sign.faint and is_likely)
        if self._spent > allowance or not _is_due(self._met, (id(arena), shape)):
            return None
        before = arena.stage.chain.sent
        try:
            return None if self._is_known(arena, sign.kind, steps) else self._follow(arena, sign, steps)
        finally:
            self._spent += arena.stage.chain.sent - before

    def hear(self, proposal: Proposal) -> Proof | None:
        try:
            check_scenario(proposal.scenario)
        except InputError:  # A step that was recast may name a result that is no longer there.
            return None
        verdict = judged_tidily(proposal.scenario, self.seed, proposal.kind)
        if isinstance(verdict, Proof):
            return verdict
        self.refusals[verdict] += 1
        return None

    def _is_known(self, arena: Arena, kind: HarmKind, steps: Steps) -> bool:
        """Whether the harm goes when the known causes are left out. A graver harm is still news."""
        order, scenario = list(KINDS), arena.stage.scenario
        rest = steps
        for blame, proved in self.known:
            if order.index(proved) <= order.index(kind):
                rest = blame.left_out_of(rest, scenario)
        return rest != steps and arena.sign_of(rest, kind, lenient=True) is None

    def _follow(self, arena: Arena, sign: Sign, steps: Steps) -> Proof | None:
        steps = shrink.with_unique_labels(steps)
        if _is_luck(arena, steps, sign.kind):
            return None
        if sign.kind == "lock" and (unwasted := _as_theft(arena, steps)):
            sign, steps = unwasted
        kind, scenario = sign.kind, arena.stage.scenario
        # The size of the loss must survive shrinking: the gates ask for a material one.
        stake = max(arena.story.at_stake) or sign.size
        least = min(sign.size, stake if kind in ("theft", "lock") else shrink.BOUNDLESS) * 0.9

        def removable(step: Step) -> bool:
            return isinstance(step, Wait) or scenario.is_attack(step)

        def works(candidate: Steps, *, faintly: bool = False) -> bool:
            found = arena.sign_of(candidate, kind)
            return found is not None and found.size >= least and (faintly or not found.faint)

        steps = shrink.shortest(steps, removable, lambda candidate: works(candidate, faintly=sign.faint))
        if self._is_known(arena, kind, steps) or not _is_due(
            self._heard, (id(arena), shape_of(arena, steps, kind))
        ):
            return None
        for form in forms(arena, steps, kind):
            found = arena.sign_of(form, kind)
            least = max(least, min(found.size, stake) * 0.9) if found and kind == "theft" else least
            if Counter(map(type, form))[Wait] <= Counter(map(type, steps))[Wait]:
                form = shrink.shortest_waits(form, arena.tactics.waits, works)
            self._spent += _PROVER_COST
            # A crumb of gain may leave a victim with nothing.
            kinds: list[HarmKind] = [kind, "lock"] if found and found.small else [kind]
            with arena.stage.chain.thrifty(False):
                verdict = examine(arena.case(form), kinds, QUICK)
            if isinstance(verdict, Proof):
                verdict = self._judge(arena, _plainer(arena, form, removable, works), verdict.harm.kind)
            if isinstance(verdict, Proof):
                return verdict
            self.refusals[verdict] += 1
        return None

    def _judge(self, arena: Arena, candidates: list[Steps], kind: HarmKind) -> Proof | Refusal:
        for steps in dict.fromkeys(candidates):
            self._spent += 3 * _PROVER_COST
            scenario = replace(arena.stage.scenario, steps=steps, way_out=arena.story.way_out)
            verdict = judged_tidily(scenario, self.seed, kind)
            if isinstance(verdict, Proof):
                return verdict
        return verdict


def _plainer(arena: Arena, form: Steps, removable: Callable[[Step], bool], works: shrink.Test) -> list[Steps]:
    """Ways to tell one attack, the plainest first. The prover may refuse any but the last."""
    stage, origin = arena.stage, arena.origin
    plain = shrink.plainest(stage, origin, shrink.shortest(form, removable, works), works)
    short = shrink.shortest(plain, removable, works)
    stated = shrink.shortest(shrink.with_stated_amounts(stage, origin, short), removable, works)
    return [*[stated] * (len(stated) < len(short)), short, plain, form]


def _is_luck(arena: Arena, steps: Steps, kind: HarmKind) -> bool:
    """Whether the sign goes when everything happens a little later, as that of a won bet does."""
    later = ((Wait(13 * blocks, blocks), *steps) for blocks in (1, 2, 5))
    return reads_block_values(arena.stage) and not all(arena.sign_of(each, kind) for each in later)


def _as_theft(arena: Arena, steps: Steps) -> tuple[Sign, Steps] | None:
    """A thief who throws her gain away looks like a vandal."""
    for at, step in enumerate(steps):
        if arena.stage.scenario.is_attack(step):
            shorter = (*steps[:at], *(s for s in steps[at:] if not arena.stage.scenario.is_attack(s)))
            if (sign := arena.sign_of(shorter, "theft")) and not sign.faint:
                return sign, shorter
    return None


def _is_due(counts: Counter[tuple[int, Shape]], key: tuple[int, Shape]) -> bool:
    """The first few times that something comes up, and then ever more rarely."""
    if len(counts) > 50_000:
        counts.clear()
    counts[key] += 1
    return counts[key] & (counts[key] - 1) == 0
