"""What a call that works does: the branches that it takes, what it writes, and which assets it moves."""

from collections.abc import Hashable
from dataclasses import dataclass

from evmassay.chain.machine import executed
from evmassay.plan.kinds import kinds_on
from evmassay.plan.pool import is_hers
from evmassay.plan.sizing import CRUMB, usual_amounts
from evmassay.plan.tracing.interpreter import Slot
from evmassay.plan.tracing.solver import trace_of
from evmassay.scenario.assets import minus
from evmassay.scenario.expressions import Math, Recalled, View
from evmassay.scenario.model import Call, Door
from evmassay.scenario.rewrite import expressions, names_in
from evmassay.scenario.stage import Stage

Marks = frozenset[Hashable]


@dataclass(frozen=True)
class Effect:
    call: Call
    branches: Marks
    flows: Marks = frozenset()
    manner: Marks = frozenset()
    """Who calls for whom, and with whose id."""
    costs: bool = False
    """Its caller pays, be it to the contracts or straight to another party."""
    pays_in: bool = False
    pays_out: bool = False
    changes: frozenset[Slot] = frozenset()

    @property
    def door(self) -> Door:
        return self.call.target, self.call.function

    @property
    def path(self) -> Marks:
        return self.branches | self.flows | self.manner


class Effects:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._traces: dict[tuple[Door, int], tuple[Marks, bool, frozenset[Slot]]] = {}
        self._for_users: set[Door] = set()
        self._usual = usual_amounts(stage)

    def does_something(self, call: Call) -> bool:
        """Whether it changes anything, and pays in more than a crumb if it pays in at all."""
        effect = self.of(call)
        return effect is not None and bool(effect.flows or not effect.pays_in)

    def of(self, call: Call) -> Effect | None:
        """None if the call fails, changes nothing or destroys a contract. Nothing of it is kept."""
        stage, door = self._stage, (call.target, call.function)
        before = stage.holdings(call.actor), stage.total(stage.holders)
        with stage.trial():
            receipt = stage.do(call)
            hers, pots = map(minus, (stage.holdings(call.actor), stage.total(stage.holders)), before)
            is_alive = all(stage.chain.code(stage.addresses[name]) for name in stage.audited)
        if not (receipt.ok and is_alive):
            return None
        branches, writes, changes = self._traced(call, receipt.gas)
        flows = frozenset(
            (door, whose, at, n > 0)
            for whose, flow in enumerate((hers, pots))
            for at, n in enumerate(flow)
            if n and abs(n) * CRUMB >= self._usual[at]
        )
        if not (flows or (writes and not self._is_for_nothing(call))):
            return None
        manner = self._manner(call, pays_another=min(pots) < 0 and max(hers) <= 0, pays=bool(flows))
        pays_in, pays_out = max(pots) > 0 > min(hers), min(pots) < 0 or min(hers) >= 0 < max(hers)
        return Effect(call, branches, flows, manner, min(hers) < 0, pays_in, pays_out, changes)

    def _is_for_nothing(self, call: Call) -> bool:
        """Whether its amount is looked up and is 0. Such a call would stand in for the real thing."""
        stage = self._stage
        amounts = [given for _, kind, given in kinds_on(stage).holes(stage, call) if kind == "amount"]
        is_booked = any(isinstance(each, View | Math | Recalled) for each in amounts)
        return is_booked and not any(map(stage.maybe, (*amounts, call.value)))

    def _traced(self, call: Call, gas: int) -> tuple[Marks, bool, frozenset[Slot]]:
        """Its branches, whether it writes anything new, and where. Each amount of gas is traced once."""
        stage, door = self._stage, (call.target, call.function)
        key = door, executed(gas, stage.calldata(call.function, call.arguments))
        if key not in self._traces:
            trace = trace_of(stage, call)
            outside = {stage.addresses[name] for name in stage.contracts if name not in stage.audited}
            branches = frozenset((door, side) for side in trace.sides if side[0][0] not in outside)
            kept = ((slot, word) for slot, (word, _) in trace.writes.items() if slot[1] >= 0)
            writes = trace.is_lost or any(word != stage.chain.storage(a, int(n)) for (a, n), word in kept)
            self._traces[key] = branches, writes, frozenset(trace.changes)
        return self._traces[key]

    def _manner(self, call: Call, *, pays_another: bool, pays: bool) -> Marks:
        """That the owner does what users can do is no news."""
        stage, door = self._stage, (call.target, call.function)
        by_a_user = call.actor != stage.scenario.deployer
        if by_a_user:
            self._for_users.add(door)
        elif door in self._for_users:
            return frozenset()
        names_another = not names_in(call).isdisjoint(set(stage.actors) - {call.actor})
        takes_anothers = any(
            isinstance(e, Recalled) and not is_hers(e, call.actor) for e in expressions(call)
        )
        return frozenset([(door, by_a_user, names_another, takes_anothers, pays_another, pays)])
