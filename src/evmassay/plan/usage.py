"""How a system is honestly used: its procedures, and what each function turns out to be for."""

from dataclasses import dataclass, field
from itertools import permutations

from evmassay.plan.attempts import Kinds, holes, takes_an_id
from evmassay.plan.effects import Effect
from evmassay.plan.pool import ids_from
from evmassay.scenario.assets import Holdings, minus
from evmassay.scenario.expressions import ZERO, Logged, Math, Recalled, Returned, View
from evmassay.scenario.model import Call, Door, Step, Steps, actor_of
from evmassay.scenario.rewrite import expressions, names_in
from evmassay.scenario.stage import Stage

_Flows = list[tuple[Step, Holdings]]
"""Steps, and what each changes in one party's holdings."""


@dataclass
class Usage:
    procedures: list[Steps] = field(default_factory=list)
    """Each ends in a call that takes a path of its own."""
    life: Steps = ()
    """A long story, in which much has happened that no one procedure needs."""
    kinds: Kinds = field(default_factory=dict)
    calls: dict[Door, list[Call]] = field(default_factory=dict)
    """Calls that have worked."""
    issuers: dict[Door, list[Recalled]] = field(default_factory=dict)
    """For each function, where its result has the id that it hands out, if it does."""
    deposits: dict[Door, Steps] = field(default_factory=dict)
    """The first procedure by which a user pays in through each function."""
    payments: set[Door] = field(default_factory=set)
    """The functions whose caller pays anybody."""
    closings: dict[Door, Call] = field(default_factory=dict)
    """Calls for a part of what the books show for a user: she repays, asks to leave or withdraws."""
    payouts: set[Door] = field(default_factory=set)
    exits: dict[Door, tuple[Call, bool]] = field(default_factory=dict)
    """Of the payouts, a call of each that takes no payment, and whether it takes an id."""
    loans: dict[Door, Steps] = field(default_factory=dict)
    """Steps that put up one asset, and last a call that takes out an amount of another."""
    rates: dict[tuple[int, int], float] = field(default_factory=dict)
    """For an asset that a user gets and one that she pays, the most whole units of one for the other."""

    def add(self, stage: Stage, before: Steps, effect: Effect) -> None:
        """The stage must stand before the steps, and is left after the call."""
        call, door = effect.call, effect.door
        flows = _played(stage, (*before, call), call.actor)
        self.procedures.append((*before, call))
        self.calls.setdefault(door, []).append(call)
        given = {stage.maybe(e) for e in expressions(call) if isinstance(e, Returned | Logged)}
        issued = (expr for value, expr in ids_from(stage, call).items() if value not in given)
        self.issuers.setdefault(door, [expr for expr in issued if isinstance(expr, Recalled)][:1])
        if effect.costs:
            self.payments.add(door)
        if effect.pays_out:
            self.payouts.add(door)
            if door not in self.exits and (pledge := self._pledge(stage, call, flows)):
                flows = [*pledge, flows[-1]]
                self.loans.setdefault(door, tuple(step for step, _ in flows))
            elif not effect.pays_in and call.value == ZERO:
                self.exits.setdefault(door, (call, takes_an_id(stage, self.kinds, call)))
        self._note_rates(stage, flows)
        if call.actor == stage.scenario.deployer or door in self.loans:
            return
        if not any(isinstance(e, Math) and isinstance(e.left, View) for e in call.arguments):
            if effect.pays_in:
                self.deposits.setdefault(door, self.procedures[-1])
        elif names_in(call).isdisjoint(set(stage.actors) - {call.actor}):
            self.closings.setdefault(door, call)

    def _pledge(self, stage: Stage, call: Call, flows: _Flows) -> _Flows:
        """If the last call borrows one asset against another, her steps that put that one up."""
        *before, (_, taken) = flows
        lent = [at for at, n in enumerate(taken) if n > 0]
        hers = [
            (s, flow) for s, flow in before if actor_of(s) == call.actor and not any(flow[at] for at in lent)
        ]
        has_an_amount = any(kind == "amount" for _, kind, _ in holes(stage, self.kinds, call))
        is_a_loan = has_an_amount and lent and min(taken) >= 0 and any(min(flow) < 0 for _, flow in hers)
        return hers if is_a_loan else []

    def _note_rates(self, stage: Stage, flows: _Flows) -> None:
        net = [sum(flow[at] for _, flow in flows) / asset.whole for at, asset in enumerate(stage.assets)]
        for got, paid in permutations(range(len(net)), 2):
            if net[got] > 0 > net[paid]:
                self.rates[got, paid] = max(self.rates.get((got, paid), 0), net[got] / -net[paid])


def _played(stage: Stage, steps: Steps, party: str) -> _Flows:
    flows: _Flows = []
    for step in steps:
        held = stage.holdings(party)
        stage.do(step)
        flows.append((step, minus(stage.holdings(party), held)))
    return flows
