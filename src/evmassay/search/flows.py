"""What two parties do together after one of them has paid in: relay, sign, settle, close."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from evmassay.plan.sequels import Carried, Sequels
from evmassay.plan.signatures import places, signed_by, signing
from evmassay.plan.tracing.solver import Solver
from evmassay.plan.tracing.terms import Key
from evmassay.scenario import abi
from evmassay.scenario.expressions import Ref
from evmassay.scenario.model import Call, Steps, actor_of
from evmassay.scenario.rewrite import expressions, leaves, placed, recast
from evmassay.scenario.stage import STRANGER, Stage

_TRANSACTIONS = 2_500
_STARTS = 2
_MENDS = 6
_MOST_FLOWS = 6
_MOST_SIGNATURES = 3
_LONGEST = 3
"""In functions, after the way in."""


def with_partner(stage: Stage, way_in: Steps, partner: str) -> Steps:
    """The way in, for the partner's benefit if it names a person and still works so."""
    *before, call = way_in
    if isinstance(call, Call):
        found = leaves(abi.input_types(call.function), call.arguments)
        for place in (place for place, _, e in found if isinstance(e, Ref) and e.name in stage.actors):
            steps = (*before, replace(call, arguments=placed(call.arguments, place, Ref(partner))))
            if max(stage.flow(steps, call.actor), key=abs):
                return steps
    return way_in


def partnerships(stage: Stage, way_in: Steps) -> list[tuple[Steps, ...]]:
    """Stories in which one user pays in for the other, and they get part of the way through."""
    first, second, *_ = stage.scenario.honest
    start, found = with_partner(stage, way_in, second), []
    if Ref(second) not in expressions(start[-1]):
        return []
    for steps in islice(Flows(stage, (second, first), in_part=True).each(start), _MOST_FLOWS):
        entry, rest = steps[: len(start)], steps[len(start) :]
        # Once the contracts have paid all out, there is nothing to attack.
        is_open = any(max(stage.flow(steps, name)) > 0 for name in stage.audited)
        is_handout = max(stage.flow((*entry, *recast(rest, second, STRANGER)), STRANGER)) > 0
        if is_open and not is_handout and any(actor_of(step) == second for step in rest):
            found.append((entry, *((step,) for step in rest)))
    return [*[(start,)] * (start != way_in), *found[:2]]


class Flows(Sequels):
    """Sequels, with those that no guess finds: they take a signature, or repeat what was hashed before."""

    def __init__(self, stage: Stage, parties: Sequence[str], *, in_part: bool = False) -> None:
        super().__init__(stage, parties, "flow", _TRANSACTIONS)
        self.in_part = in_part
        self._solver = Solver(stage)

    @property
    def is_spent(self) -> bool:
        return super().is_spent or self._solver.cost > _TRANSACTIONS

    def each(self, steps: Steps, left: int = _LONGEST) -> Iterator[Steps]:
        """Every way that the steps go on, each before those that go on from it."""
        for longer in self.after(steps) if left else ():
            yield longer
            yield from self.each(longer, left - 1)

    def after(self, steps: Steps) -> Iterator[Steps]:
        guessed = list(super().after(steps))
        yield from guessed
        used = {(s.target, s.function) for each in (steps, *guessed) for s in each if isinstance(s, Call)}
        for calls in self._tries(steps, used):
            solved = (self._solved(steps, call) for call in calls if not self.is_spent)
            yield from filter(self.follows, islice(filter(None, solved), 1))

    def _tries(self, steps: Steps, used: set[tuple[str, str]]) -> list[list[Call]]:
        """For each function, the calls to start from."""
        stage = self.stage
        with stage.trial():
            if self.is_spent or not stage.succeeds(steps):
                return []
            carried = Carried(stage, steps, in_part=self.in_part)
            return [
                [
                    call
                    for party in self.parties
                    for call in islice(carried.calls(party, target, f, self.label(party, steps)), _STARTS)
                ]
                for target, f in stage.services()
                if (target, f.signature) not in used and (f.inputs or f.payable) and f.name
            ]

    def _solved(self, steps: Steps, call: Call) -> Steps | None:
        stage = self.stage
        if not places(stage, call):
            return self._solver.mended((*steps, call), _MENDS)
        for which in range(_MOST_SIGNATURES):
            call = signed_by(stage, call, call.actor, which=which)
        blank = self._up_to_the_signature((*steps, call))
        return next(self._signed(blank, 0), None) if blank else None

    def _signed(self, steps: Steps, which: int) -> Iterator[Steps]:
        """From this signature on, each is tried with each party's key."""
        stage, call = self.stage, steps[-1]
        if not (isinstance(call, Call) and places(stage, call, which)):
            return
        keys = dict.fromkeys(stage.operators.get(party, party) for party in self.parties[::-1])
        with self._solver.traced(steps) as traced:
            tries = [signing(traced, signer, which) for signer in keys if traced.trace.digests[which:]]
        for signed in tries:
            yield from [signed] if stage.works(signed) else self._signed(signed, which + 1)

    def _up_to_the_signature(self, steps: Steps) -> Steps | None:
        """With arguments that pass the earlier checks. Solving on would name whoever seems to have signed."""
        fixed: frozenset[Key] = frozenset()
        for _ in range(_MENDS):
            with self._solver.traced(steps) as traced:
                is_there = traced.at + 1 == len(steps) and bool(traced.trace.digests)
                variant = None if is_there else next(traced.variants(traced.mends(), fixed), None)
            if variant is None:
                return steps if is_there else None
            steps, fixed = variant
        return None
