"""Following up a signal of harm: shorten it, try the forms that the gates accept, and ask the prover."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Literal, NamedTuple

from evmassay.chain.deadline import working_on
from evmassay.plan.effort import QUICK
from evmassay.plan.timing import reads_block_values
from evmassay.proof import policy
from evmassay.proof.gates.conduct import FAVOUR
from evmassay.proof.gates.resizing import ANY_SETTING
from evmassay.proof.prover import KINDS, NOT_RULED_OUT, examine, judge
from evmassay.proof.verdict import HarmKind, Proof, Refusal
from evmassay.scenario.model import Call, Step, Steps, Wait, door_of
from evmassay.scenario.rewrite import names_in, scaled
from evmassay.scenario.scratch import is_playable
from evmassay.search.executor import Executor
from evmassay.search.oracles import Signal
from evmassay.search.root_cause.blame import Blame
from evmassay.search.templates.proposal import Proposal
from evmassay.search.triage import shrink
from evmassay.search.triage.amplify import forms
from evmassay.search.triage.refusals import Refusals
from evmassay.search.triage.screens import Screens, Shape, is_due, part_of, shape_of
from evmassay.search.triage.tidy import judged_tidily, tidied

_Budget = Literal["theft", "gain", "trade", "lock", "other"]
_BUDGETS: dict[_Budget, tuple[float, int]] = {
    "theft": (0.2, 50_000),
    "gain": (0.1, 20_000),
    "trade": (0.06, 20_000),
    "lock": (0.08, 20_000),
    "other": (0.06, 15_000),
}
"""For each kind of signal, the share of the search's transactions that may go to hearings, and so many more
for a likely one. A deposit that is stolen is mostly a bug, and must not wait behind ways out that fail."""
_SHARE_UNAIDED = 0.1
_GLANCE = replace(QUICK, transactions=400, for_takers=100, procedure=200)
"""For the first look at an attack. The story's way out is known, so a longer search is mostly in vain."""
_SIMPLER = 3
"""How many shorter stories an attack is tried in."""
_FULLER = 2
_MOST_WAITING = 200
_MOST_FAVOURS = 2
"""A story in which the prover has so often seen a favour to the attacker gets no more hearings."""
_SMALLER = (Fraction(1, 100), Fraction(1, 4))
_PROVER_COST = 1_500
"""In transactions, about what a hearing costs beyond those that it runs on the search's own chain."""
_THEFT_OF_A_SYSTEM, _LOCK_OF_A_SYSTEM = 15_000, 60_000
"""The same for a whole hearing in a system from tests. For a lock, every way out must be ruled out."""


class _Refused(NamedTuple):
    refusal: Refusal
    attack: Steps
    """With her waits."""


class Triage:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.known: list[tuple[Blame, HarmKind]] = []
        """The causes proved so far, in any world."""
        self.refusals = Refusals()
        self._met: Counter[tuple[int, Shape]] = Counter()
        self._heard: Counter[tuple[int, Shape]] = Counter()
        self._favours: Counter[int] = Counter()
        self._screens = Screens()
        self._waiting: dict[tuple[int, Shape], tuple[Executor, Signal, Steps]] = {}
        """Likely signals that came when the share was spent. A twist is run only once, so they are kept."""
        self._spent: Counter[_Budget] = Counter()
        self._spent_unaided = self._elsewhere = 0
        """The second counts what hearings cost beyond the search's own chain."""

    def follow(
        self, executor: Executor, signal: Signal, steps: Steps, searched: int, *, is_opening: bool = False
    ) -> Proof | None:
        """`searched` is how many transactions the search has run."""
        shape = shape_of(executor, steps, signal)
        key = id(executor), shape
        # An opening or a short attack of a new shape is often right, so it may overdraw the share.
        is_likely = (is_opening or len(shape) <= 5) and key not in self._met
        if not self._can_afford(executor, signal, searched, is_likely=is_likely):
            # A small gain from a walk is mostly one that larger stakes make material.
            is_clear = not signal.faint or (signal.kind == "theft" and _is_sizeable(executor, signal))
            if is_opening and is_likely and is_clear and len(self._waiting) < _MOST_WAITING:
                self._waiting.setdefault(key, (executor, signal, steps))
            return None
        if self._favours[id(executor)] >= _MOST_FAVOURS or not is_due(self._met, key):
            return None
        before = executor.stage.chain.sent + self._elsewhere
        try:
            with working_on(_hearing_of(signal.kind, filter(executor.stage.scenario.is_attack, steps))):
                if self._is_known(executor, signal.kind, steps):
                    return None
                is_explained = self._screens.explain(executor, signal, steps)
                proof = None if is_explained else self.pursue(executor, signal, steps)
                if signal.bargain and not proof:
                    executor.oracles.note_a_price(*signal.bargain)
                return proof
        finally:
            self._spent[_budget_of(executor, signal)] += executor.stage.chain.sent + self._elsewhere - before

    def _can_afford(self, executor: Executor, signal: Signal, searched: int, *, is_likely: bool) -> bool:
        share, more = _BUDGETS[budget := _budget_of(executor, signal)]
        return self._spent[budget] <= share * searched + (more if is_likely else more // 4)

    def next_waiting(self, executors: list[Executor], searched: int) -> tuple[Executor, Signal, Steps] | None:
        """The likeliest for which there is room now: a stolen deposit, and then the fewest kinds of step."""
        ready = (
            (not signal.takes_a_deposit, len(key[1]), at, key)
            for at, (key, (executor, signal, _)) in enumerate(self._waiting.items())
            if executor in executors and self._can_afford(executor, signal, searched, is_likely=True)
        )
        first = min(ready, default=None)
        return self._waiting.pop(first[-1]) if first else None

    def has_room(self, searched: int) -> bool:
        """For the hearing of a story with no attacker."""
        return self._spent_unaided <= _SHARE_UNAIDED * searched

    def unaided(self, executor: Executor, steps: Steps, way_out: Steps) -> Proof | None:
        """The hearing of a story with no attacker. To rule out every way out is costly, so it comes last."""
        chain, shape = executor.stage.chain, frozenset(map(part_of, steps[-2:]))
        if not (is_due(self._heard, (0, shape)) and is_playable(executor.scenario(steps, way_out))):
            return None
        before = chain.sent
        with working_on(_hearing_of("lock", steps)), chain.thrifty(False):
            looks = (examine(executor.case(steps, way_out), ["lock"], each) for each in (_GLANCE, QUICK))
            is_likely = all(isinstance(verdict, Proof) for verdict in looks)
            self._spent_unaided += chain.sent - before + _LOCK_OF_A_SYSTEM * is_likely
            verdict = judge(executor.scenario(steps, way_out), self.seed, ["lock"]) if is_likely else None
        return tidied(verdict, self.seed) if isinstance(verdict, Proof) else None

    def hear(self, proposal: Proposal) -> Proof | None:
        if not is_playable(proposal.scenario):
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
        """A guessed setting is no objection in a story whose users need it too, so those are tried next."""
        verdict = self._pursue(executor, signal, steps, may_move=True)
        if isinstance(verdict, _Refused) and verdict.refusal.remedy == ANY_SETTING:
            for retold in _in_fuller_stories(executor, signal, verdict.attack):
                if isinstance(verdict := self._pursue(*retold, may_move=False), Proof):
                    break
        return verdict if isinstance(verdict, Proof) else None

    def _pursue(
        self, executor: Executor, signal: Signal, steps: Steps, *, may_move: bool
    ) -> Proof | _Refused | None:
        steps = shrink.with_unique_labels(steps)
        # A step that was recast may name a result that is no longer there, or a key that is not hers.
        if not is_playable(executor.scenario(steps)) or _is_luck(executor, steps, signal.kind):
            return None
        if signal.kind == "lock" and (unwasted := _as_theft(executor, steps)):
            signal, steps = unwasted
        kind, scenario, removable = signal.kind, executor.stage.scenario, executor.is_added
        # The size of the loss must survive shrinking: the gates ask for a material one.
        stake = max(executor.story.at_stake) or signal.size
        least = min(signal.size, stake if kind in ("theft", "lock") else shrink.BOUNDLESS) * 0.9
        rate = signal.bargain

        def works(candidate: Steps, *, faintly: bool = False) -> bool:
            found = executor.signal_of(candidate, kind)
            if found is None or (found.bargain and (not rate or found.bargain[1] < 0.9 * rate[1])):
                return False
            return found.size >= least and (faintly or not found.faint)

        steps = shrink.shortest(steps, removable, lambda candidate: works(candidate, faintly=signal.faint))
        if not any(map(scenario.is_attack, filter(removable, steps))):
            return None
        if (
            may_move
            and kind in ("theft", "lock")
            and (plainer := _in_a_simpler_story(executor, signal, steps))
        ):
            return self._pursue(*plainer, may_move=True)
        if kind == "lock":
            smaller = (tuple(scaled((s,), by)[0] if removable(s) else s for s in steps) for by in _SMALLER)
            if _is_too_dear(executor, steps := next(filter(works, smaller), steps), signal.size):
                return None
        if self._is_known(executor, kind, steps) or not is_due(
            self._heard, (id(executor), shape_of(executor, steps, signal))
        ):
            return None
        refused: list[tuple[Refusal, Steps]] = []
        for form in forms(executor, steps, kind):
            found = executor.signal_of(form, kind)
            least = max(least, min(found.size, stake) * 0.9) if found and kind == "theft" else least
            rate = found.bargain if found and kind == "theft" else rate
            if Counter(map(type, form))[Wait] <= Counter(map(type, steps))[Wait]:
                form = shrink.shortest_waits(form, executor.mutators.waits, removable, works)
            self._elsewhere += _PROVER_COST
            # A crumb of gain may leave a victim with nothing.
            kinds: list[HarmKind] = [kind, "lock"] if found and found.small else [kind]
            verdict = _glanced(executor, form, kinds)
            if isinstance(verdict, Proof):
                verdict = self._judge(executor, _plainer(executor, form, removable, works), verdict.harm.kind)
                # The victim has a way out that only a whole hearing finds, whatever the attack's form.
                if isinstance(verdict, Refusal) and verdict.gate == "negation":
                    refused.append((verdict, tuple(filter(scenario.is_attack, form))))
                    break
            elif not refused and _pays_a_user(executor):
                # Only a whole hearing reads her as a payer.
                verdict = self._judge(executor, [form], kind)
            if isinstance(verdict, Proof):
                return verdict
            refused.append((verdict, tuple(filter(scenario.is_attack, form))))
            # To tell a price from none is costly, and another order of her steps seldom changes it.
            if signal.bargain and verdict.gate == "conservation" and len(refused) > 1:
                break
        if refused:
            self._favours[id(executor)] += refused[0][0].reason.endswith(FAVOUR)
            self.refusals.add(kind, *refused[0])
            self._screens.note_refusal(executor, signal, steps)
        return _Refused(refused[0][0], tuple(filter(removable, steps))) if refused else None

    def _judge(self, executor: Executor, candidates: list[Steps], kind: HarmKind) -> Proof | Refusal:
        cost = 3 * _PROVER_COST
        verdict: Proof | Refusal = Refusal("completion", "the way out names a result that the story lacks")
        if executor.stage.examples.calls:
            cost = _LOCK_OF_A_SYSTEM if kind == "lock" else _THEFT_OF_A_SYSTEM
            candidates = [candidates[0], candidates[0 if kind == "lock" else -1]]
        elif kind == "lock":
            cost, candidates = _LOCK_OF_A_SYSTEM // 4, [candidates[0], candidates[-1]]
        # A shorter form may lack a step whose result the way out names.
        for steps in dict.fromkeys(each for each in candidates if is_playable(executor.scenario(each))):
            self._elsewhere += cost
            verdict = judged_tidily(executor.scenario(steps), self.seed, kind)
            if isinstance(verdict, Proof):
                return verdict
            # A way out that only a whole hearing finds is there however the attack is told.
            is_unharmed = verdict.gate == "negation" or verdict == NOT_RULED_OUT
            if is_unharmed and (
                steps == candidates[-1] or isinstance(_glanced(executor, steps, [kind]), Proof)
            ):
                return verdict
        return verdict


def _glanced(executor: Executor, steps: Steps, kinds: list[HarmKind]) -> Proof | Refusal:
    with executor.stage.chain.thrifty(False):
        return examine(executor.case(steps), kinds, QUICK if executor.story.test else _GLANCE)


def _is_sizeable(executor: Executor, signal: Signal) -> bool:
    return signal.size >= policy.GAP * min(filter(None, executor.story.at_stake), default=0)


def _budget_of(executor: Executor, signal: Signal) -> _Budget:
    if signal.kind == "theft":
        is_clear = signal.takes_a_deposit or signal.is_at_once or (executor.story.test and not signal.faint)
        return "theft" if is_clear else "trade" if signal.bargain else "gain"
    return "lock" if signal.kind == "lock" else "other" if signal.is_paid_for else "theft"


def _in_a_simpler_story(
    executor: Executor, signal: Signal, steps: Steps
) -> tuple[Executor, Signal, Steps] | None:
    """Where less else happens, a hearing is shorter and the finding is easier to read."""
    attack, is_attack = tuple(filter(executor.is_added, steps)), executor.stage.scenario.is_attack
    shorter = (each for each in executor.others if 0 < len(each.story.steps) < len(executor.story.steps))
    plain = (each for each in shorter if not any(map(is_attack, each.story.steps)))
    for other in sorted(plain, key=lambda each: len(each.story.steps))[:_SIMPLER]:
        found = other.signal_of(told := (*other.story.steps, *attack), signal.kind)
        if found and not found.faint and found.takes_a_deposit >= signal.takes_a_deposit:
            return (other, found, told) if signal.takes_a_deposit or signal.bargain else None
    return None


def _in_fuller_stories(
    executor: Executor, signal: Signal, attack: Steps
) -> Iterator[tuple[Executor, Signal, Steps]]:
    """Those in which honest parties call the most of the functions that she calls."""
    doors, is_attack = set(map(door_of, attack)), executor.stage.scenario.is_attack

    def likeness(other: Executor) -> tuple[int, int]:
        story = other.story
        return -len(doors.intersection(map(door_of, (*story.steps, *story.way_out)))), len(story.steps)

    plain = (each for each in executor.others if not any(map(is_attack, each.story.steps)))
    for other in sorted(plain, key=likeness)[:_FULLER]:
        told = (*other.approvals, *other.story.steps, *attack)
        if (found := other.signal_of(told, signal.kind)) and not found.faint:
            yield other, found, told


def _is_too_dear(executor: Executor, steps: Steps, size: int) -> bool:
    """A lock counts only if it costs her less than the victim."""
    case = executor.case(steps)
    spent = (at for at in range(len(case.assets)) if case.net(case.attacked, case.attackers, at) < 0)
    return size > 1 and any(case.outlay(case.attacked, at) >= size for at in spent)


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
    stated = shrink.shortest(shrink.with_users_amounts(stage, origin, short), removable, works)
    return [*[stated] * (len(stated) < len(short)), short, plain, form]


def _is_luck(executor: Executor, steps: Steps, kind: HarmKind) -> bool:
    """Whether the signal goes when everything happens a little later, as that of a won bet does."""
    stage = executor.stage
    for delay in (Wait(13 * blocks, blocks) for blocks in (1, 2, 5) if reads_block_values(stage)):
        if not executor.signal_of((delay, *steps), kind):
            executor.go_to_start()
            # A deadline that users miss too is no matter of luck.
            return stage.succeeds((delay, Wait(len(steps)), *executor.story.steps))
    return False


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
