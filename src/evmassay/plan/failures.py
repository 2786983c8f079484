"""Why a function has never worked for the planner: what its checks read, and which wait would pass them."""

from dataclasses import dataclass, field

from evmassay.chain.machine import executed
from evmassay.plan.kinds import A_READ
from evmassay.plan.timing import until_open
from evmassay.plan.tracing.interpreter import Slot
from evmassay.plan.tracing.solver import trace_of
from evmassay.plan.tracing.terms import BLOCK
from evmassay.scenario.expressions import Recalled
from evmassay.scenario.model import Call, Door, Steps, Wait, actor_of, door_of
from evmassay.scenario.rewrite import expressions
from evmassay.scenario.stage import Stage

_MOST_TRACED = 24
_MENDS = 3
"""In how many states the tracer is asked about it at a time."""

Ending = tuple[bytes, int]
"""What a call returned, and its gas in thousands."""


@dataclass
class Failures:
    endings: set[Ending] = field(default_factory=set)
    reads: set[Slot] = field(default_factory=set)
    timed: set[Ending] = field(default_factory=set)
    """The endings that rest on the clock."""
    furthest: tuple[int, Call] | None = None
    """A user's call that needs no earlier one's result, with its gas."""
    _attempts: dict[tuple[Door | None, ...], tuple[int, bytes, Steps]] = field(default_factory=dict)
    """After each series of calls, the attempt that got furthest, with its gas and its refusal."""
    _traced: set[int] = field(default_factory=set)
    _asked: int = 0
    """How many endings there were when the attempts were last taken."""

    def note(self, stage: Stage, steps: Steps, call: Call) -> Wait | None:
        """Of a call that fails after the steps, where the stage stands. Returns the wait that it asks for."""
        with stage.trial():
            receipt = stage.do(call)
        outline = tuple(map(door_of, steps))
        gas = executed(receipt.gas, stage.calldata(call.function, call.arguments)) if receipt.gas else 0
        most, ended, best = self._attempts.get(outline, (-1, b"", (call,)))
        # Another caller's name costs other gas, and the steps were mostly made for the first.
        if gas > most and (actor_of(best[-1]) == call.actor or not ended or receipt.output != ended):
            self._attempts[outline] = gas, receipt.output, (*steps, call)
        is_plain = call.actor != stage.scenario.deployer and not any(
            isinstance(e, Recalled) for e in expressions(call)
        )
        if is_plain and gas > (self.furthest or (0,))[0]:
            self.furthest = gas, call
        ending = receipt.output, receipt.gas // 1_000
        # Two checks of one `require` differ by little gas.
        is_new = receipt.gas not in self._traced and len(self._traced) < _MOST_TRACED
        if not (receipt.gas and (is_new or ending not in self.endings or ending in self.timed)):
            return None
        self.endings.add(ending)
        self._traced.add(receipt.gas)
        trace = trace_of(stage, call)
        self.reads |= trace.reads
        if not any(condition.taint & BLOCK for _, condition in trace.branches[-2:]):
            return None
        self.timed.add(ending)
        return until_open(trace)

    @property
    def has_news(self) -> bool:
        return self._asked < len(self.endings)

    def take_attempts(self) -> list[Steps]:
        """The one that got furthest, the shortest, in which nothing is used up yet, and the longest few."""
        newest_first = list(self._attempts.values())[::-1]
        attempts = sorted(newest_first, key=lambda each: len(each[-1]))
        by_length = [steps for *_, steps in attempts]
        furthest = [max(attempts, key=lambda each: each[0] // A_READ)[-1]] if attempts else []
        self._attempts, self._asked = {}, len(self.endings)
        return list(dict.fromkeys((*by_length[:1], *furthest, *by_length[1:][1 - _MENDS :])))
