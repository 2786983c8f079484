"""Following up a signal of harm: shorten it, try the forms that the gates accept, and ask the prover."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction

from evmassay.chain.deadline import working_on
from evmassay.errors import InputError
from evmassay.plan.effort import QUICK
from evmassay.plan.timing import reads_block_values
from evmassay.proof.prover import KINDS, NOT_RULED_OUT, examine, judge
from evmassay.proof.verdict import HarmKind, Proof, Refusal
from evmassay.scenario.expressions import Items
from evmassay.scenario.model import Call, Callback, Step, Steps, Wait, actor_of, door_of
from evmassay.scenario.rewrite import names_in, scaled
from evmassay.scenario.validate import check_scenario
from evmassay.search import shrink
from evmassay.search.blame import Blame
from evmassay.search.executor import Executor
from evmassay.search.forms import forms
from evmassay.search.oracles import Signal
from evmassay.search.refusals import Refusals
from evmassay.search.templates.proposal import Proposal
from evmassay.search.tidy import judged_tidily, tidied

Shape = frozenset[tuple[str, ...]]
"""Which kinds of step an attack uses, without their arguments."""

_SHARE = 0.35
"""The most of the search's transactions that may go to following triage."""
_SHARE_OF_DOUBTS = 0.25
_SHARE_UNAIDED = 0.1
_GLANCE = replace(QUICK, transactions=400, for_takers=100, procedure=200)
"""For the first look at an attack. The story's way out is known, so a longer search is mostly in vain."""
_LARGER = 1.2
"""A signal that is so many times another has more to it."""
_RARELY = 16
_SMALLER = (Fraction(1, 100), Fraction(1, 4))
_PROVER_COST = 1_500
"""In transactions, about what a hearing costs beyond those that it runs on the search's own chain."""
_THEFT_OF_A_SYSTEM, _LOCK_OF_A_SYSTEM = 15_000, 60_000
"""The same for a whole hearing in a system from tests. For a lock, every way out must be ruled out."""


def shape_of(executor: Executor, steps: Steps, kind: HarmKind) -> Shape:
    parts: list[tuple[str, ...]] = [(kind,)]
    for step in filter(executor.stage.scenario.is_attack, steps):
        part = _part(step)
        parts.append((*part, "again") if part in parts else part)
        if isinstance(step, Callback):
            parts += [("callback", call.function) for call in step.calls]
    return frozenset(parts)


def _scope(executor: Executor, kind: HarmKind) -> int:
    """Whether a gain is hers by right depends on the story. What else is refused is mostly refused in all."""
    return id(executor) if kind == "theft" else 0


def _part(step: Step) -> tuple[str, ...]:
    if not isinstance(step, Call):
        return (step.kind,)
    has_repeats = any(isinstance(e, Items) and len(set(e.items)) < len(e.items) for e in step.arguments)
    return step.target, step.function + " with repeats" * has_repeats


class Triage:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.known: list[tuple[Blame, HarmKind]] = []
        """The causes proved so far, in any world."""
        self.refusals = Refusals()
        self._met: Counter[tuple[int, Shape]] = Counter()
        self._heard: Counter[tuple[int, Shape]] = Counter()
        self._refused: dict[tuple[int, HarmKind], dict[Shape, int]] = defaultdict(dict)
        """For each story, the attacks that the prover has refused, and the largest signal of each."""
        self._spent = self._spent_unaided = 0

    def follow(
        self, executor: Executor, signal: Signal, steps: Steps, searched: int, *, is_opening: bool = False
    ) -> Proof | None:
        """`searched` is how many transactions the search has run."""
        shape = shape_of(executor, steps, signal.kind)
        # An opening or a short lead of a new shape is often right, so it may overdraw the share.
        is_likely = (is_opening or len(shape) <= 4) and (id(executor), shape) not in self._met
        allowance = _SHARE * searched + (60_000 if is_likely else 15_000)
        # A deposit that is stolen is mostly a bug. Fewer earnings, or a way out that fails, are mostly none.
        if signal.kind in ("theft", "lock") and not (signal.takes_a_deposit or executor.story.test):
            allowance = _SHARE_OF_DOUBTS * searched + (15_000 if is_likely else 5_000) + 10_000 * signal.faint
        # Faint signals are many, and must leave room for a clear one.
        allowance -= 10_000 * signal.faint + 20_000 * (signal.faint and is_likely)
        if self._spent > allowance or not _is_due(self._met, (id(executor), shape)):
            return None
        before = executor.stage.chain.sent
        try:
            with working_on(_hearing_of(signal.kind, filter(executor.stage.scenario.is_attack, steps))):
                is_known = (
                    _is_no_attack(executor, signal, steps)
                    or self._is_known(executor, signal.kind, steps)
                    or self._is_dilution(executor, signal, steps)
                    or self._was_refused(executor, signal, steps)
                    or (
                        signal.kind in ("theft", "lock")
                        and not executor.story.test
                        and executor.leaves_another_way(steps, signal)
                    )
                )
                proof = None if is_known else self.pursue(executor, signal, steps)
                if signal.bargain and not proof:
                    executor.oracles.prices[signal.bargain[0]] = signal.bargain[1]
                return proof
        finally:
            self._spent += executor.stage.chain.sent - before

    def has_room(self, searched: int) -> bool:
        """For the hearing of a story with no attacker."""
        return self._spent_unaided <= _SHARE_UNAIDED * searched

    def unaided(self, executor: Executor, steps: Steps, way_out: Steps) -> Proof | None:
        """The hearing of a story with no attacker. To rule out every way out is costly, so it comes last."""
        chain, shape = executor.stage.chain, frozenset(map(_part, steps[-2:]))
        if not _is_due(self._heard, (0, shape)):
            return None
        before = chain.sent
        with working_on(_hearing_of("lock", steps)), chain.thrifty(False):
            looks = (examine(executor.case(steps, way_out), ["lock"], each) for each in (_GLANCE, QUICK))
            is_likely = all(isinstance(verdict, Proof) for verdict in looks)
            self._spent_unaided += chain.sent - before + _LOCK_OF_A_SYSTEM * is_likely
            verdict = judge(executor.scenario(steps, way_out), self.seed, ["lock"]) if is_likely else None
        return tidied(verdict, self.seed) if isinstance(verdict, Proof) else None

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

    def _is_dilution(self, executor: Executor, signal: Signal, steps: Steps) -> bool:
        """Whether her deposits alone cost the others as much. Such an attack is rarely heard."""
        deposits, added = executor.mutators.copies.usage.deposits, list(filter(executor.is_added, steps))
        people = set(executor.stage.actors)
        stakes = [
            s
            for s in added
            if door_of(s) in deposits and people & names_in(s) <= {actor_of(s)} and _part(s) == door_of(s)
        ]
        if signal.kind != "theft" or not stakes:
            return False
        twin = tuple(s for s in steps if isinstance(s, Wait) or s in stakes or not executor.is_added(s))
        found = executor.signal_of(executor.cashed_out(twin), "theft", lenient=True)
        if not found or _LARGER * found.size < signal.size:
            return False
        # After the whole story, she would share in what others have already earned.
        is_late = all(map(executor.is_added, steps[steps.index(stakes[0]) :]))
        key = id(executor) * is_late, frozenset([("deposits",), *map(_part, stakes)])
        return not _is_due(self._met, key) or 1 < self._met[key] < _RARELY

    def _was_refused(self, executor: Executor, signal: Signal, steps: Steps) -> bool:
        """Whether the signal is no larger than a refused attack's, whose steps alone give it here too."""
        for shape, size in self._refused[_scope(executor, signal.kind), signal.kind].items():
            if signal.size > _LARGER * size:
                continue
            rest, seen = list[Step](), set[tuple[str, ...]]()
            for step in steps:
                part = (*_part(step), "again") if _part(step) in seen else _part(step)
                if isinstance(step, Wait) or not executor.is_added(step) or part in shape:
                    rest.append(step)
                    seen.add(part)
            found = executor.signal_of(tuple(rest), signal.kind, lenient=True)
            if found and _LARGER * found.size >= signal.size:
                return not _is_due(self._met, (id(executor), shape | {("refused",)}), _RARELY // 4)
        return False

    def pursue(self, executor: Executor, signal: Signal, steps: Steps) -> Proof | None:
        steps = shrink.with_unique_labels(steps)
        if _is_luck(executor, steps, signal.kind):
            return None
        if signal.kind == "lock" and (unwasted := _as_theft(executor, steps)):
            signal, steps = unwasted
        kind, scenario, removable = signal.kind, executor.stage.scenario, executor.is_added
        # The size of the loss must survive shrinking: the gates ask for a material one.
        stake = max(executor.story.at_stake) or signal.size
        least = min(signal.size, stake if kind in ("theft", "lock") else shrink.BOUNDLESS) * 0.9

        def works(candidate: Steps, *, faintly: bool = False) -> bool:
            found = executor.signal_of(candidate, kind)
            if found is None or (
                found.bargain and (not signal.bargain or found.bargain[1] < 0.9 * signal.bargain[1])
            ):
                return False
            return found.size >= least and (faintly or not found.faint)

        steps = shrink.shortest(steps, removable, lambda candidate: works(candidate, faintly=signal.faint))
        if not any(map(scenario.is_attack, filter(removable, steps))):
            return None
        if kind == "lock":
            # A lock counts only if it costs her less than the victim.
            smaller = (tuple(scaled((s,), by)[0] if removable(s) else s for s in steps) for by in _SMALLER)
            steps = next(filter(works, smaller), steps)
            case = executor.case(steps)
            run, assets = case.attacked, range(len(case.assets))
            if any(
                case.net(run, case.attackers, at) < 0 and case.outlay(run, at) >= signal.size > 1
                for at in assets
            ):
                return None
        if self._is_known(executor, kind, steps) or not _is_due(
            self._heard, (id(executor), shape_of(executor, steps, kind))
        ):
            return None
        refused: list[tuple[Refusal, Steps]] = []
        for form in forms(executor, steps, kind):
            found = executor.signal_of(form, kind)
            least = max(least, min(found.size, stake) * 0.9) if found and kind == "theft" else least
            if Counter(map(type, form))[Wait] <= Counter(map(type, steps))[Wait]:
                form = shrink.shortest_waits(form, executor.mutators.waits, removable, works)
            self._spent += _PROVER_COST
            # A crumb of gain may leave a victim with nothing.
            kinds: list[HarmKind] = [kind, "lock"] if found and found.small else [kind]
            with executor.stage.chain.thrifty(False):
                verdict = examine(executor.case(form), kinds, QUICK if executor.story.test else _GLANCE)
            if isinstance(verdict, Proof):
                verdict = self._judge(executor, _plainer(executor, form, removable, works), verdict.harm.kind)
            elif not refused and _pays_a_user(executor):
                # Only a whole hearing reads her as a payer.
                verdict = self._judge(executor, [form], kind)
            if isinstance(verdict, Proof):
                return verdict
            refused.append((verdict, tuple(filter(scenario.is_attack, form))))
        sizes, shape = self._refused[_scope(executor, kind), kind], shape_of(executor, steps, kind)
        if refused:
            self.refusals.add(kind, *refused[0])
            sizes[shape] = max(sizes.get(shape, 0), signal.size)
        return None

    def _judge(self, executor: Executor, candidates: list[Steps], kind: HarmKind) -> Proof | Refusal:
        cost = 3 * _PROVER_COST
        if executor.stage.examples.calls:
            cost = _LOCK_OF_A_SYSTEM if kind == "lock" else _THEFT_OF_A_SYSTEM
            candidates = [candidates[0], candidates[0 if kind == "lock" else -1]]
        elif kind == "lock":
            cost, candidates = _LOCK_OF_A_SYSTEM // 4, [candidates[0], candidates[-1]]
        for steps in dict.fromkeys(candidates):
            self._spent += cost
            verdict = judged_tidily(executor.scenario(steps), self.seed, kind)
            if isinstance(verdict, Proof) or verdict.reason == NOT_RULED_OUT.reason:
                return verdict
        return verdict


def _is_no_attack(executor: Executor, signal: Signal, steps: Steps) -> bool:
    """Whether her waits alone give the signal, or she only collects what the story has made her payee of."""
    story, scenario = executor.story, executor.stage.scenario
    idle = tuple(step for step in steps if isinstance(step, Wait) or not executor.is_added(step))
    honest = (step for step in story.steps if not scenario.is_attack(step))
    if any(not names_in(step).isdisjoint(scenario.attackers) for step in honest):
        idle = executor.cashed_out(idle)
    elif signal.kind != "lock" or len(idle) == len(story.steps):
        return False
    kinds: list[HarmKind] = ["theft", "lock"] if signal.kind in ("theft", "lock") else []
    found = (executor.signal_of(idle, kind, lenient=True) for kind in kinds)
    return any(each is not None and _LARGER * each.size >= signal.size for each in found)


def _pays_a_user(executor: Executor) -> bool:
    scenario = executor.stage.scenario
    hers = filter(scenario.is_attack, executor.story.steps)
    return any(not names_in(step).isdisjoint(scenario.honest[:-1]) for step in hers)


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
            shorter = (
                *steps[:at],
                *(s for s in steps[at:] if isinstance(s, Wait) or not executor.is_added(s)),
            )
            if (signal := executor.signal_of(shorter, "theft")) and not signal.faint:
                return signal, shorter
    return None


def _is_due(counts: Counter[tuple[int, Shape]], key: tuple[int, Shape], first: int = 1) -> bool:
    """The `first` time that something comes up, and then ever more rarely."""
    if len(counts) > 50_000:
        counts.clear()
    counts[key] += 1
    return counts[key] >= first and counts[key] & (counts[key] - 1) == 0
