"""The tracer's state on its way through one entry point."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from evmassay.auditors.patterns.program import Program, Routine, Unreadable
from evmassay.auditors.patterns.steps import NO_CALL, ExternalCall, Step, StepKind
from evmassay.auditors.patterns.terms import NOTHING, Term

_MOST_WORK = 100_000


@dataclass(frozen=True)
class Flow:
    checks: tuple[Term, ...] = ()
    after: tuple[Step, ...] = ()
    live: bool = True


@dataclass
class Frame:
    routine: Routine
    line: int
    first_check: int
    first_step: int
    values: dict[str, Term] = field(default_factory=dict)
    pointers: set[str] = field(default_factory=set)
    """The local variables that may point into storage."""
    results: list[Term] = field(default_factory=list)
    exits: list[Flow] = field(default_factory=list)
    rest: Callable[[], None] | None = None
    """What a modifier's `_` stands for."""
    unchecked: bool = False


@dataclass
class Walk:
    program: Program
    invoke: Callable[["Walk", Routine, Sequence[Term]], Term]
    frames: list[Frame] = field(default_factory=list)
    flow: Flow = field(default_factory=Flow)
    steps: list[Step] = field(default_factory=list)
    loops: list[Term] = field(default_factory=list)
    locked: bool = False
    work: int = 0

    @property
    def frame(self) -> Frame:
        return self.frames[-1]

    @contextmanager
    def inside(self, frame: Frame) -> Iterator[None]:
        self.frames.append(frame)
        yield
        self.frames.pop()

    def spend(self) -> None:
        self.work += 1
        if self.work > _MOST_WORK:
            name = self.frames[0].routine.name
            raise Unreadable(f"{name} makes too many internal calls for this auditor to follow.")

    def join(self, flows: Sequence[Flow]) -> None:
        live = [flow for flow in flows if flow.live]
        after = tuple(dict.fromkeys(step for flow in live for step in flow.after))
        self.flow = Flow(live[0].checks, after) if live else replace(self.flow, live=False)

    def record(
        self,
        kind: StepKind,
        term: Term,
        value: Term = NOTHING,
        call: ExternalCall = NO_CALL,
        checked: bool = False,
    ) -> Step:
        site = next((each for each in reversed(self.frames) if not each.routine.is_borrowed), self.frame)
        step = Step(
            kind=kind,
            term=term,
            routine=site.routine,
            line=site.line,
            borrowed=self.frame.routine.is_borrowed,
            checks=self.flow.checks,
            after=self.flow.after,
            loops=tuple(self.loops),
            wraps=not checked and (self.frame.unchecked or self.program.release < (0, 8)),
            locked=self.locked,
            value=value,
            call=call,
        )
        self.steps.append(step)
        return step

    def test(self, condition: Term) -> Term:
        return self.record("check", condition).term

    def require(self, condition: Term) -> None:
        self.flow = replace(self.flow, checks=(*self.flow.checks, self.test(condition)))

    def call(self, call: ExternalCall) -> Term:
        step = self.record("call", Term("result", call.name, (call.target, *call.arguments)), call=call)
        if call.hands_over:
            self.flow = replace(self.flow, after=(*self.flow.after, step))
        return step.term
