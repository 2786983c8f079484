"""What detectors read: the steps of each entry point, with modifiers and internal calls laid out in order."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from evmassay.auditors.patterns.program import Program, Routine
from evmassay.auditors.patterns.terms import NOTHING, Term

StepKind = Literal["check", "write", "compute", "call", "dangling"]

LOW_LEVEL = ("call", "delegatecall", "callcode", "staticcall", "send")


@dataclass(frozen=True)
class ExternalCall:
    """A call that leaves the contract, or `selfdestruct`."""

    name: str
    target: Term
    arguments: tuple[Term, ...] = ()
    ether: Term | None = None
    hands_over: bool = True
    """Whether the callee gets the gas and the right to change state."""
    discarded: bool = False
    """Whether its result is thrown away."""


NO_CALL = ExternalCall("", NOTHING, hands_over=False)


@dataclass(frozen=True, eq=False)
class Step:
    kind: StepKind
    term: Term
    """The condition, the place written, the operation, the call's result, or the pointer with no target."""
    routine: Routine
    line: int
    """With `routine`, the nearest place in the user's own code."""
    borrowed: bool
    """It happens inside a dependency."""
    checks: tuple[Term, ...]
    """Conditions that hold here."""
    after: tuple["Step", ...]
    """Calls that may have handed over control before it."""
    loops: tuple[Term, ...]
    """The conditions of the loops around it."""
    wraps: bool
    """Arithmetic is unchecked here."""
    locked: bool
    """It is inside a modifier that sets a lock and then releases it."""
    value: Term = NOTHING
    """What is written."""
    call: ExternalCall = NO_CALL


@dataclass(frozen=True)
class EntryPointTrace:
    entry: Routine
    steps: tuple[Step, ...]
    returns: bool
    """False if it always reverts."""

    def of(self, kind: StepKind) -> list[Step]:
        return [step for step in self.steps if step.kind == kind]


@dataclass(frozen=True)
class TracedContract:
    program: Program
    traces: tuple[EntryPointTrace, ...]

    @property
    def transactions(self) -> list[EntryPointTrace]:
        """Those that can change state after deployment."""
        return [each for each in self.traces if each.entry.name != "constructor" and not each.entry.is_view]

    def steps(self, kind: StepKind) -> Iterator[tuple[EntryPointTrace, Step]]:
        """Of all transactions."""
        return ((trace, step) for trace in self.transactions for step in trace.of(kind))

    def written(self, kind: StepKind) -> Iterator[Step]:
        """All in the user's own code, those of views and constructors too."""
        return (step for trace in self.traces for step in trace.of(kind) if not step.borrowed)
