"""A walk through a contract's branches: each new path is followed by the calls that read what it wrote."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from evmassay.plan.signatures import signed_by, signing
from evmassay.plan.tracing.interpreter import Site, Slot
from evmassay.plan.tracing.inverse import Solution, flipping, giving, wrapping
from evmassay.plan.tracing.solver import Solver, Traced, Variant
from evmassay.plan.tracing.terms import Key
from evmassay.scenario.expressions import ZERO, Num
from evmassay.scenario.model import Call, Door, Steps, Wait
from evmassay.scenario.player import ANSWER_WITH
from evmassay.search.mutation.values import Vocabulary

_TRACES = 24
"""For one call after one sequence."""
_LONGEST = 16
_MOST_WAITING = 2_000
_FIRST_SLOTS = 6
_SHUFFLED = 0.3


class Explorer:
    """Whenever it is used, the stage must stand at the end of the same story."""

    def __init__(self, words: Vocabulary, waits: list[Wait]) -> None:
        self._words, self._stage = words, words.stage
        self._waits = waits[-2:-1]
        self.solver = Solver(words.stage)
        self._functions = dict.fromkeys(words.functions)
        self._audited = {words.stage.addresses[name] for name in words.stage.audited}
        account, puppet = words.stage.scenario.attackers
        self._answer = Call(account, puppet, ANSWER_WITH, (Num(10**30),))
        self._seen: set[tuple[Site, bool]] = set()
        self._passed: set[object] = set()
        """The branches and flows of calls that succeeded."""
        self._tries: Counter[object] = Counter()
        self._reads: dict[Door, set[Slot]] = {}
        self._keen: deque[tuple[Steps, Call]] = deque()
        """What follows a new branch. `_idle` holds what follows only a new flow."""
        self._idle: deque[tuple[Steps, Call]] = deque()
        self._keen += self._sequels((), None)

    @property
    def is_making_progress(self) -> bool:
        return bool(self._keen)

    def start_from(self, steps: Steps) -> None:
        self._keen += self._sequels(steps, None)

    def explore(self, otherwise: Steps) -> list[Steps]:
        """Sequences that do something new. With nothing waiting, any call is tried after `otherwise`."""
        waiting = self._keen or self._idle
        past, call = waiting.popleft() if waiting else (otherwise, self._words.call(self._actor(otherwise)))
        pending: list[Variant] = [((*past, signed_by(self._stage, call, call.actor)), frozenset())]
        found = []
        for _ in range(_TRACES):
            if not pending:
                break
            steps, fixed = pending.pop()
            with self.solver.traced(steps) as traced:
                trace = traced.trace
                is_new = not trace.sides <= self._seen
                self._seen |= trace.sides
                if traced.at + 1 == len(steps):
                    self._reads.setdefault((call.target, call.function), set()).update(trace.reads)
                if trace.ok and (self._keep(traced) or fixed):
                    found.append(steps)
                pending[:0] = traced.variants(self._detours(traced), frozenset())
                if not trace.ok:
                    pending += self._mended(traced, frozenset() if is_new else fixed)
                    # It may take more turns than this one to get past all of a function's checks.
                    self._idle += (
                        [(steps[:-1], last)] * 2 if is_new and isinstance(last := steps[-1], Call) else []
                    )
                if self._asks_her(traced):
                    pending.insert(0, ((self._answer, *steps), frozenset()))
                if trace.digests and (signed := signing(traced, call.actor)) != steps:
                    pending.append((signed, fixed))
        return found

    def _mended(self, traced: Traced, fixed: frozenset[Key]) -> list[Variant]:
        """The likeliest comes last. Checks that pull against each other need some chance in the order."""
        random = self._words.random
        found = list(islice(traced.variants(traced.mends(), fixed), 3))[::-1]
        if random.random() < _SHUFFLED:
            found = found or list(islice(traced.variants(traced.mends(), frozenset()), 3))
            random.shuffle(found)
        return found

    def _asks_her(self, traced: Traced) -> bool:
        """Whether the call reads from her contract, which has not yet been told what to answer."""
        puppet = self._stage.addresses[self._answer.target]
        is_told = any(isinstance(step, Call) and step.function == ANSWER_WITH for step in traced.steps)
        return puppet in traced.trace.asked and not is_told

    def _actor(self, steps: Steps) -> str:
        calls = [step for step in steps if isinstance(step, Call)]
        return calls[-1].actor if calls else self._stage.scenario.attackers[0]

    def _sequels(self, steps: Steps, changed: set[Slot] | None) -> Iterator[tuple[Steps, Call]]:
        for target, function in self._functions:
            reads = self._reads.get((target, function.signature))
            if changed is None or reads is None or reads & changed:
                self._words.recent, self._words.named = [], []
                # A payment that it needs is found by solving, and one that it does not would buy the harm.
                yield steps, replace(self._words.call_to(self._actor(steps), target, function), value=ZERO)

    def _keep(self, traced: Traced) -> bool:
        trace, steps = traced.trace, traced.steps
        is_new_path, is_new_flow = not trace.sides <= self._passed, not trace.flows <= self._passed
        self._passed |= trace.sides | trace.flows
        if trace.changes and len(steps) < _LONGEST and len(self._keen) + len(self._idle) < _MOST_WAITING:
            if is_new_path:
                self._keen += self._sequels(steps, trace.changes)
                for wait in self._waits:
                    self._idle += self._sequels((*steps, wait), trace.changes)
            elif is_new_flow:
                self._idle += self._sequels(steps, trace.changes)
        return is_new_path or is_new_flow

    def _detours(self, traced: Traced) -> Iterator[Solution]:
        """Ways to take a branch that nothing has taken, to wrap a sum, or to write to another variable."""
        trace, stage = traced.trace, self._stage
        for site, condition in trace.branches:
            side = site, not condition
            if side not in self._seen and (ways := list(islice(flipping(condition), 2))):
                yield from ways * self._is_due(side, site)
        for site, term in trace.sums.items():
            if ways := list(islice(wrapping(term), 2)):
                yield from ways * self._is_due((site, len(traced.steps) > 1), site)
        for site, (account, slot) in trace.aims.items():
            if self._is_due(("aim", site), site):
                owned = (n for n in range(_FIRST_SLOTS) if stage.chain.storage(account, n) >> 128)
                yield from (way for number in owned for way in islice(giving(slot, number), 1))

    def _is_due(self, goal: object, site: Site) -> bool:
        """The first few times that it comes up, and then ever more rarely."""
        self._tries[goal] += 1
        return site[0] in self._audited and self._tries[goal].bit_count() == 1
