"""Tracing the last of some steps, and changing their arguments so that it takes another path."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from evmassay.plan.tracing.interpreter import Frame, Interpreter, Trace, Writes
from evmassay.plan.tracing.inverse import Solution, flipping, giving
from evmassay.plan.tracing.spelling import Spelling
from evmassay.plan.tracing.terms import INPUT, Buffer, Key, Term, entry, leaf, variable
from evmassay.scenario import abi
from evmassay.scenario.draw import ETHER_EACH
from evmassay.scenario.expressions import Expr, Num, Shown
from evmassay.scenario.model import Call, Steps
from evmassay.scenario.player import Unanswered, narrowed
from evmassay.scenario.rewrite import Place, leaves, placed, rewrite_expr, roots, with_root
from evmassay.scenario.stage import Stage

Variant = tuple[Steps, frozenset[Key]]
"""Steps, and the arguments in them that have been solved for and are to stay."""

_MOST_INPUTS = 16
_STEPS_A_CALL = 60
"""How many instructions are traced in the time of one real transaction."""
_MOST_REMEMBERED = 500


@dataclass
class Traced:
    """It can be used only while the stage stands before the traced step."""

    stage: Stage
    steps: Steps
    at: int
    """The first step that fails, or else the last."""
    trace: Trace
    earlier: Writes
    """What the steps before it have written."""

    @cached_property
    def spelling(self) -> Spelling:
        calls = ((at, step) for at, step in enumerate(self.steps) if isinstance(step, Call))
        return Spelling(self.stage, {(at, place): e for at, call in calls for place, _, e in _inputs(call)})

    def mends(self) -> Iterator[Solution]:
        """For a step that fails, ways past the check that stopped it."""
        last = [condition for _, condition in self.trace.branches[:-4:-1]]
        for condition in last if any(each.taint & INPUT for each in last[:2]) else ():
            yield from islice(flipping(condition), 3)
        yield from self._to_an_entry()

    def _to_an_entry(self) -> Iterator[Solution]:
        """It may have found nothing under a key, where an earlier step has used another: as a commitment."""
        for account, blank in self.trace.blanks[:-3:-1]:
            for (owner, slot), (word, _) in reversed(self.earlier.items()):
                if word and (owner, variable(slot)) == (account, variable(blank)):
                    read, written = entry(blank), entry(slot)
                    yield from islice(chain(giving(read, written), giving(written, read)), 2)
                    break

    def variants(self, solutions: Iterable[Solution], fixed: frozenset[Key]) -> Iterator[Variant]:
        for solution in solutions:
            steps = list(self.steps)
            for (at, place), word in solution.items():
                call = steps[at]
                assert isinstance(call, Call)
                if place[0] == len(call.arguments) and word > ETHER_EACH // 10:
                    break
                steps[at] = with_root(call, place, self._known_before(at, self.spelling.of(word)))
            else:
                if fixed.isdisjoint(solution) and tuple(steps) != self.steps:
                    yield tuple(steps), fixed.union(solution)

    def _known_before(self, at: int, expr: Expr) -> Expr:
        """A commitment may cover an id that is handed out only later. That is stated as a number."""
        later = {step.label for step in self.steps[at:] if isinstance(step, Call)}

        def stated(each: Expr) -> Expr:
            is_late = isinstance(each, Shown) and each.step in later
            return Num(self.stage.maybe(each) or 0) if is_late else each

        return rewrite_expr(expr, stated)


class Solver:
    """Whenever it is used, the stage must stand at the same state."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.cost = 0
        """In transactions that could have run instead."""
        self._writes: dict[Steps, Writes] = {}

    @contextmanager
    def traced(self, steps: Steps) -> Iterator[Traced]:
        if len(self._writes) > _MOST_REMEMBERED:
            self._writes.clear()
        with self.stage.trial():
            writes: Writes = {}
            for at, step in enumerate(steps):
                so_far, is_last, trace = steps[: at + 1], at + 1 == len(steps), Trace()
                if isinstance(step, Call) and (is_last or so_far not in self._writes):
                    trace = self._trace(step, at, writes)
                if is_last or not trace.ok:
                    break
                writes = self._writes.setdefault(so_far, writes | trace.writes)
                self.stage.do(step)
                self.cost += 1
            yield Traced(self.stage, steps, at, trace, writes)

    def mended(self, steps: Steps, tries: int = 12, fixed: frozenset[Key] = frozenset()) -> Steps | None:
        """The steps with arguments under which they all succeed."""
        pending: list[Variant] = [(steps, fixed)]
        for _ in range(tries):
            if not pending:
                break
            steps, fixed = pending.pop()
            with self.traced(steps) as traced:
                if not traced.trace.ok:
                    pending += list(traced.variants(traced.mends(), fixed))[::-1]
                elif self.stage.do(steps[-1]).ok:
                    return steps
        return None

    def _trace(self, call: Call, at: int, earlier: Writes) -> Trace:
        stage = self.stage
        try:
            data = Buffer(stage.calldata(call.function, call.arguments))
            value = stage.word(call.value)
            data.terms = dict(self._terms(call, at, bytes(data.data)))
        except Unanswered:
            return Trace(ok=False)
        function = stage.function(call)
        if function and function.payable:
            value = _input(value, (at, (len(call.arguments),)))
        trace = _run(stage, call, data, value, earlier)
        self.cost += 3 + trace.steps // _STEPS_A_CALL
        return trace

    def _terms(self, call: Call, at: int, data: bytes) -> Iterator[tuple[int, Term]]:
        """An argument stands where the calldata changes when it does."""
        for place, abi_type, expr in _inputs(call)[:-1][:_MOST_INPUTS]:
            word = narrowed(abi_type, self.stage.word(expr))
            other = Num(word ^ (1 << 255 if abi_type.startswith("bytes") else 1))
            changed = self.stage.calldata(call.function, placed(call.arguments, place, other))
            from_end = ((int.from_bytes(data) ^ int.from_bytes(changed)).bit_length() + 7) // 8
            start = len(data) - from_end - (0 if abi_type.startswith("bytes") else 31)
            term = _input(word, (at, place))
            # In the data for `fallback`, a short argument shares its word with the start of the next.
            rest = Buffer(data).word(start) ^ word if abi.is_for_fallback(call.function) else 0
            yield start, leaf("or", word | rest, INPUT, term, rest) if rest else term


def trace_of(stage: Stage, call: Call) -> Trace:
    """The path of a call that works, with no regard to its arguments."""
    return _run(
        stage, call, Buffer(stage.calldata(call.function, call.arguments)), stage.word(call.value), {}
    )


def _run(stage: Stage, call: Call, data: Buffer, value: int, earlier: Writes) -> Trace:
    to, caller = stage.addresses[call.target], stage.addresses[call.actor]
    origin = stage.addresses[stage.operators.get(call.actor, call.actor)]
    return Interpreter(stage.chain, origin, earlier).run(Frame(to, to, caller, value, data))


def _input(value: int, key: Key) -> Term:
    term = leaf("input", value, INPUT)
    term.key = key
    return term


def _inputs(call: Call) -> list[tuple[Place, str, Expr]]:
    found = leaves((*abi.input_types(call.function), "uint256"), roots(call))
    return [each for each in found if abi.is_word(each[1]) and each[1] != "function"]
