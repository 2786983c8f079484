"""Following up a signal of harm: shorten it, try the forms that the gates accept, and ask the prover."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from evmassay.chain.deadline import working_on
from evmassay.errors import InputError
from evmassay.plan.effort import QUICK
from evmassay.plan.timing import reads_block_values
from evmassay.proof.prover import KINDS, examine
from evmassay.proof.verdict import HarmKind, Proof, Refusal
from evmassay.scenario.model import Call, Callback, Step, Steps, Wait
from evmassay.scenario.validate import check_scenario
from evmassay.search import shrink
from evmassay.search.blame import Blame
from evmassay.search.executor import Executor
from evmassay.search.forms import forms
from evmassay.search.oracles import Signal
from evmassay.search.refusals import Refusals
from evmassay.search.templates.proposal import Proposal
from evmassay.search.tidy import judged_tidily

Shape = frozenset[tuple[str, ...]]
"""Which kinds of step an attack uses, without their arguments."""

_SHARE = 0.35
"""The most of the search's transactions that may go to following triage."""
_PROVER_COST = 1_500
"""In transactions, about what a hearing costs beyond those that it runs on the search's own chain."""
_THEFT_OF_A_SYSTEM, _LOCK_OF_A_SYSTEM = 15_000, 60_000
"""The same for a whole hearing in a system from tests. For a lock, every way out must be ruled out."""


def shape_of(executor: Executor, steps: Steps, kind: HarmKind) -> Shape:
    parts: list[tuple[str, ...]] = [(kind,)]
    for step in filter(executor.stage.scenario.is_attack, steps):
        part = (step.target, step.function) if isinstance(step, Call) else (step.kind,)
        parts.append((*part, "again") if part in parts else part)
        if isinstance(step, Callback):
            parts += [("callback", call.function) for call in step.calls]
    return frozenset(parts)


class Triage:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.known: list[tuple[Blame, HarmKind]] = []
        """The causes proved so far, in any world."""
        self.refusals = Refusals()
        self._met: Counter[tuple[int, Shape]] = Counter()
        self._heard: Counter[tuple[int, Shape]] = Counter()
        self._spent = 0

    def follow(
        self, executor: Executor, signal: Signal, steps: Steps, searched: int, *, is_opening: bool = False
    ) -> Proof | None:
        """`searched` is how many transactions the search has run."""
        shape = shape_of(executor, steps, signal.kind)
        # An opening or a short lead of a new shape is often right, so it may overdraw the share.
        is_likely = (is_opening or len(shape) <= 4) and (id(executor), shape) not in self._met
        allowance = _SHARE * searched + (60_000 if is_likely else 15_000)
        # Faint signals are many, and must leave room for a clear one.
        allowance -= 10_000 * signal.faint + 20_000 * (signal.faint and is_likely)
        if self._spent > allowance or not _is_due(self._met, (id(executor), shape)):
            return None
        before = executor.stage.chain.sent
        try:
            with working_on(_hearing_of(signal.kind, filter(executor.stage.scenario.is_attack, steps))):
                is_known = self._is_known(executor, signal.kind, steps)
                return None if is_known else self.pursue(executor, signal, steps)
        finally:
            self._spent += executor.stage.chain.sent - before

    def hear(self, proposal: Proposal) -> Proof | None:
        try:
            check_scenario(proposal.scenario)
        except InputError:  # A step that was recast may name a result that is no longer there.
            return None
        with working_on(_hearing_of(proposal.kind, proposal.scenario.attack)):
            verdict = judged_tidily(proposal.scenario, self.seed, proposal.kind)
        if isinstance(verdict, Proof):
            return verdict
        # A template proposes before anything has shown harm.
        if verdict.gate not in ("negation", "completion"):
            self.refusals.add(proposal.kind, verdict, proposal.scenario.attack)
        return None

    def _is_known(self, executor: Executor, kind: HarmKind, steps: Steps) -> bool:
        """Whether the harm goes when the known causes are left out. A graver harm is still news."""
        order, scenario = list(KINDS), executor.stage.scenario
        rest = steps
        for blame, proved in self.known:
            if order.index(proved) <= order.index(kind):
                rest = blame.left_out_of(rest, scenario)
        return rest != steps and executor.signal_of(rest, kind, lenient=True) is None

    def pursue(self, executor: Executor, signal: Signal, steps: Steps) -> Proof | None:
        steps = shrink.with_unique_labels(steps)
        if _is_luck(executor, steps, signal.kind):
            return None
        if signal.kind == "lock" and (unwasted := _as_theft(executor, steps)):
            signal, steps = unwasted
        kind, scenario = signal.kind, executor.stage.scenario
        # The size of the loss must survive shrinking: the gates ask for a material one.
        stake = max(executor.story.at_stake) or signal.size
        least = min(signal.size, stake if kind in ("theft", "lock") else shrink.BOUNDLESS) * 0.9

        def removable(step: Step) -> bool:
            return isinstance(step, Wait) or scenario.is_attack(step)

        def works(candidate: Steps, *, faintly: bool = False) -> bool:
            found = executor.signal_of(candidate, kind)
            return found is not None and found.size >= least and (faintly or not found.faint)

        steps = shrink.shortest(steps, removable, lambda candidate: works(candidate, faintly=signal.faint))
        if self._is_known(executor, kind, steps) or not _is_due(
            self._heard, (id(executor), shape_of(executor, steps, kind))
        ):
            return None
        refused: list[tuple[Refusal, Steps]] = []
        for form in forms(executor, steps, kind):
            found = executor.signal_of(form, kind)
            least = max(least, min(found.size, stake) * 0.9) if found and kind == "theft" else least
            if Counter(map(type, form))[Wait] <= Counter(map(type, steps))[Wait]:
                form = shrink.shortest_waits(form, executor.mutators.waits, works)
            self._spent += _PROVER_COST
            # A crumb of gain may leave a victim with nothing.
            kinds: list[HarmKind] = [kind, "lock"] if found and found.small else [kind]
            with executor.stage.chain.thrifty(False):
                verdict = examine(executor.case(form), kinds, QUICK)
            if isinstance(verdict, Proof):
                verdict = self._judge(executor, _plainer(executor, form, removable, works), verdict.harm.kind)
            if isinstance(verdict, Proof):
                return verdict
            refused.append((verdict, tuple(filter(scenario.is_attack, form))))
        if refused:
            self.refusals.add(kind, *refused[0])
        return None

    def _judge(self, executor: Executor, candidates: list[Steps], kind: HarmKind) -> Proof | Refusal:
        cost = 3 * _PROVER_COST
        if executor.stage.examples.calls:
            cost = _LOCK_OF_A_SYSTEM if kind == "lock" else _THEFT_OF_A_SYSTEM
            candidates = [candidates[0], candidates[0 if kind == "lock" else -1]]
        for steps in dict.fromkeys(candidates):
            self._spent += cost
            scenario = replace(executor.stage.scenario, steps=steps, way_out=executor.story.way_out)
            verdict = judged_tidily(scenario, self.seed, kind)
            if isinstance(verdict, Proof):
                return verdict
        return verdict


def _hearing_of(kind: HarmKind, attack: Iterable[Step]) -> str:
    names = ", ".join(dict.fromkeys(step.name for step in attack if isinstance(step, Call)))
    return f"the hearing of a suspected {kind}" + (f" that uses {names}" if names else "")


def _plainer(
    executor: Executor, form: Steps, removable: Callable[[Step], bool], works: shrink.Test
) -> list[Steps]:
    """Ways to tell one attack, the plainest first. The prover may refuse any but the last."""
    stage, origin = executor.stage, executor.origin
    plain = shrink.plainest(stage, origin, shrink.shortest(form, removable, works), works)
    short = shrink.shortest(plain, removable, works)
    stated = shrink.shortest(shrink.with_stated_amounts(stage, origin, short), removable, works)
    return [*[stated] * (len(stated) < len(short)), short, plain, form]


def _is_luck(executor: Executor, steps: Steps, kind: HarmKind) -> bool:
    """Whether the signal goes when everything happens a little later, as that of a won bet does."""
    later = ((Wait(13 * blocks, blocks), *steps) for blocks in (1, 2, 5))
    return reads_block_values(executor.stage) and not all(executor.signal_of(each, kind) for each in later)


def _as_theft(executor: Executor, steps: Steps) -> tuple[Signal, Steps] | None:
    """A thief who throws her gain away looks like a vandal."""
    for at, step in enumerate(steps):
        if executor.stage.scenario.is_attack(step):
            shorter = (*steps[:at], *(s for s in steps[at:] if not executor.stage.scenario.is_attack(s)))
            if (signal := executor.signal_of(shorter, "theft")) and not signal.faint:
                return signal, shorter
    return None


def _is_due(counts: Counter[tuple[int, Shape]], key: tuple[int, Shape]) -> bool:
    """The first few times that something comes up, and then ever more rarely."""
    if len(counts) > 50_000:
        counts.clear()
    counts[key] += 1
    return counts[key] & (counts[key] - 1) == 0
