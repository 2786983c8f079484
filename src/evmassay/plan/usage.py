"""How a system is honestly used: its procedures, and what each function turns out to be for."""

from dataclasses import dataclass, field, replace
from itertools import permutations
from operator import ge

from evmassay.plan.effects import Effect
from evmassay.plan.kinds import Kinds
from evmassay.plan.knowledge import owned_ids
from evmassay.plan.pool import ids_from, slots
from evmassay.plan.sizing import in_full
from evmassay.plan.timing import waits
from evmassay.scenario.assets import Holdings, is_approval, minus, usual_amount
from evmassay.scenario.expressions import ZERO, Math, Num, Recalled, Shown, View
from evmassay.scenario.model import Call, Door, Step, Steps, Wait, actor_of, door_of
from evmassay.scenario.rewrite import Place, expressions, moves_a_price, names_in, placed, recast
from evmassay.scenario.stage import Stage

_CRUMB = 100
"""Less than one in so many of a usual amount may be a second's earnings."""

_GROWN = 1.1
_WAYS = 3
"""Of one payout, so many calls are tried after a request. Each may be for another asset."""

_Flows = list[tuple[Step, Holdings]]
"""Steps, and what each changes in one party's holdings."""


@dataclass
class Usage:
    procedures: list[Steps] = field(default_factory=list)
    """Each ends in a call that takes a path of its own."""
    assets: dict[Steps, set[int]] = field(default_factory=dict)
    """For each procedure, the places of those that its last caller pays or gets in it."""
    life: Steps = ()
    """A long story, in which much has happened that no one procedure needs."""
    kinds: Kinds = field(default_factory=Kinds)
    calls: dict[Door, list[Call]] = field(default_factory=dict)
    """Calls that have worked."""
    nearest: dict[Door, Call] = field(default_factory=dict)
    """For a function that has never worked, the user's call that got furthest."""
    issuers: dict[Door, list[Recalled]] = field(default_factory=dict)
    """For each function, where its result has the id that it hands out, if it does."""
    deposits: dict[Door, Steps] = field(default_factory=dict)
    """The first procedure by which a user pays in through each function."""
    payments: set[Door] = field(default_factory=set)
    """The functions whose caller pays anybody."""
    repayments: dict[Door, tuple[Call, ...]] = field(default_factory=dict)
    """Calls by which a borrower pays back what she was lent, each after the approvals that it needs."""
    requests: dict[Door, Call] = field(default_factory=dict)
    """Calls that move no asset, and after which a payout gives their caller more."""
    settlements: dict[Door, tuple[Wait, Call]] = field(default_factory=dict)
    """Calls that cost a user nothing and need a wait to take their path, as one that ends an auction does."""
    payouts: set[Door] = field(default_factory=set)
    earnings: set[Door] = field(default_factory=set)
    """The payouts that have given a user an asset in which she had paid nothing."""
    exits: dict[Door, Steps] = field(default_factory=dict)
    """For each payout that takes no payment, the fewest steps from the last payment in up to its call."""
    loans: dict[Door, Steps] = field(default_factory=dict)
    """Steps that put up one asset, and last a call that takes out an amount of another."""
    lent_at: dict[Door, Place] = field(default_factory=dict)
    """Where that call takes the pledge too, the place of the amount that it lends."""
    rates: dict[tuple[int, int], float] = field(default_factory=dict)
    """For an asset that a user gets and one that she pays, the most whole units of one for the other."""
    stakes: set[Door] = field(default_factory=set)
    """Of the payments, those that are not of receipts."""

    def add(self, stage: Stage, before: Steps, effect: Effect) -> None:
        """The stage must stand before the steps, and is left after the call."""
        call, door = effect.call, effect.door
        flows = _played(stage, before, call.actor)
        self._note_an_nft(stage, call)
        lent_at = self._lent_at(stage, call)
        flows += _played(stage, (call,), call.actor)
        self.procedures.append((*before, call))
        self.assets[*before, call] = {at for _, flow in flows for at, n in enumerate(flow) if n}
        self.calls.setdefault(door, []).append(call)
        given = {stage.maybe(e) for e in expressions(call) if isinstance(e, Shown)}
        issued = (expr for value, expr in ids_from(stage, call).items() if value not in given)
        self.issuers.setdefault(door, [expr for expr in issued if isinstance(expr, Recalled)][:1])
        if effect.costs:
            self.payments.add(door)
        if any(n < 0 < held for n, held in zip(flows[-1][1], stage.start[call.actor], strict=True)):
            self.stakes.add(door)
        # What works only once the price has moved is a liquidation, even if she could make it herself.
        is_seizure = any(moves_a_price(stage.scenario, step) for step in before)
        is_paid_for = effect.pays_in or call.value != ZERO or (is_seizure and effect.costs)
        if lent_at and door not in self.exits:
            self.lent_at[door] = lent_at
        if door in self.lent_at and effect.pays_in:
            self.loans.setdefault(door, tuple(s for s, _ in flows if actor_of(s) == call.actor))
            self.deposits.setdefault(door, self.procedures[-1])
        elif effect.pays_out:
            self.payouts.add(door)
            if any(n > 0 <= min(flow[at] for _, flow in flows) for at, n in enumerate(flows[-1][1])):
                self.earnings.add(door)
            if door not in self.exits and (pledge := self._pledge(stage, call, flows)):
                flows = [*pledge, flows[-1]]
                self.loans.setdefault(door, tuple(step for step, _ in flows))
            elif not (is_paid_for or _undoes_a_request(stage, call, flows)):
                paid = [at + 1 for at, step in enumerate(before) if door_of(step) in self.stakes]
                steps = (*(s for s in before[max(paid, default=0) :] if self._is_a_step_out(stage, s)), call)
                self.exits[door] = min(self.exits.get(door, steps), steps, key=len)
        self._note_rates(stage, flows)
        if call.actor == stage.scenario.deployer or door in self.loans:
            return
        pauses = [step for step in before if isinstance(step, Wait)]
        if pauses and isinstance(before[-1], Wait) and not (effect.costs or _names_another(stage, call)):
            pause = Wait(sum(each.seconds for each in pauses), sum(each.blocks for each in pauses))
            self.settlements.setdefault(door, (pause, call))
        is_a_part = any(isinstance(e, Math) and isinstance(e.left, View) for e in call.arguments)
        is_her_own = not (_names_another(stage, call) or is_seizure)
        if effect.costs and not effect.pays_out and is_her_own and self._pays_what_she_has_borrowed(flows):
            approvals = (
                s for s in before if isinstance(s, Call) and is_approval(s) and s.actor == call.actor
            )
            self.repayments.setdefault(door, (*approvals, call))
        elif effect.pays_in and not is_a_part:
            self.deposits.setdefault(door, self.procedures[-1])

    def _note_an_nft(self, stage: Stage, call: Call) -> None:
        """A number that names the NFT which the call takes from her is no entry's id."""
        function, hers = stage.function(call), owned_ids(stage, call.actor)
        given = slots(function.inputs, call.arguments) if function and hers else ()
        named = [(parameter, expr) for _, parameter, expr in given if expr in hers]
        if named:
            with stage.trial():
                stage.do(call)
                kept = owned_ids(stage, call.actor)
            for parameter in [parameter for parameter, expr in named if expr not in kept][-1:]:
                self.kinds.seen[(call.target, call.function), parameter] = "nft"

    def _lent_at(self, stage: Stage, call: Call) -> Place | None:
        """If the call takes a pledge and lends at once, the number that sets only what she gets."""
        flow = stage.flow((call,), call.actor)
        amounts = [(place, given) for place, kind, given in self.kinds.holes(stage, call) if kind == "amount"]
        for place, given in amounts if min(flow) < 0 < max(flow) else ():
            halved = replace(call, arguments=placed(call.arguments, place, Math("div", given, Num(2))))
            less = minus(flow, stage.flow((halved,), call.actor))
            if min(less) == 0 < max(less) and all(n > 0 for n, by in zip(flow, less, strict=True) if by):
                return place
        return None

    def _pays_what_she_has_borrowed(self, flows: _Flows) -> bool:
        *before, (_, paid) = flows
        lent = (flow for step, flow in before if door_of(step) in self.loans)
        return any(n < 0 < m for flow in lent for n, m in zip(paid, flow, strict=True))

    def lengthen_waits(self, stage: Stage) -> None:
        """A payout that opens after a while may go on growing, as a stream does. She waits for it all."""
        for *before, call in self.procedures:
            door = door_of(call)
            if door in self.exits:
                with stage.trial():
                    stage.play(before)
                    long_wait = waits(stage)[-2:-1]
                    now, later = (stage.flow((*each, call), actor_of(call) or "") for each in ((), long_wait))
                has_waited = any(isinstance(step, Wait) for step in self.exits[door])
                growth = _GROWN if has_waited else _CRUMB
                if max(later) > growth * max(now) > 0 and self.exits[door][-2:-1] != tuple(long_wait):
                    self.exits[door] = (*self.exits[door][:-1], *long_wait, self.exits[door][-1])

    def note_requests(self, stage: Stage) -> None:
        """A payout's path may be the same whatever has credited her, so no procedure shows each way to it."""
        known = {door_of(step) for steps in self.exits.values() for step in steps}
        payouts = [in_full(call) for door in self.exits for call in self.calls[door][:_WAYS]]
        for *before, call in self.procedures:
            assert isinstance(call, Call)
            door, her = (call.target, call.function), call.actor
            is_other = door in known or door in self.payments or door in self.payouts or door in self.requests
            if is_other or her == stage.scenario.deployer or _names_another(stage, call):
                continue
            hers = [recast((each,), each.actor, her) for each in payouts]
            with stage.trial():
                stage.play(before)
                changes = [minus(stage.flow((call, *each), her), stage.flow(each, her)) for each in hers]
            held = zip(stage.assets, stage.start[her], strict=True)
            least = [usual_amount(asset, n) // _CRUMB + 1 for asset, n in held]
            if any(min(change) >= 0 and any(map(ge, change, least)) for change in changes):
                self.requests[door] = call

    def _is_a_step_out(self, stage: Stage, step: Step) -> bool:
        """Neither what the outside world does nor a loan is a part of anybody's way out."""
        if not isinstance(step, Call):
            return True
        return step.target in stage.audited and not is_approval(step) and door_of(step) not in self.loans

    def _pledge(self, stage: Stage, call: Call, flows: _Flows) -> _Flows:
        """If the last call borrows one asset against another, her steps that put that one up."""
        *before, (_, taken) = flows
        lent = [at for at, n in enumerate(taken) if n > 0]
        hers = [
            (s, flow) for s, flow in before if actor_of(s) == call.actor and not any(flow[at] for at in lent)
        ]
        has_an_amount = any(kind == "amount" for _, kind, _ in self.kinds.holes(stage, call))
        is_a_loan = has_an_amount and lent and min(taken) >= 0 and any(min(flow) < 0 for _, flow in hers)
        return hers if is_a_loan else []

    def _note_rates(self, stage: Stage, flows: _Flows) -> None:
        net = [sum(flow[at] for _, flow in flows) / asset.whole for at, asset in enumerate(stage.assets)]
        for got, paid in permutations(range(len(net)), 2):
            # An NFT has no going rate: it may be of another collection than was asked for.
            if net[got] > 0 > net[paid] and not stage.assets[paid].is_nft:
                self.rates[got, paid] = max(self.rates.get((got, paid), 0), net[got] / -net[paid])


def _names_another(stage: Stage, call: Call) -> bool:
    return not names_in(call).isdisjoint(set(stage.actors) - {call.actor})


def _undoes_a_request(stage: Stage, call: Call, flows: _Flows) -> bool:
    """Whether it only gives back the receipts that she has handed in for her assets."""
    *before, (_, taken) = flows
    return max(taken) > 0 and all(
        not stage.start[call.actor][at] and any(flow[at] < 0 for _, flow in before)
        for at, n in enumerate(taken)
        if n > 0
    )


def _played(stage: Stage, steps: Steps, party: str) -> _Flows:
    flows: _Flows = []
    for step in steps:
        held = stage.holdings(party)
        stage.do(step)
        flows.append((step, minus(stage.holdings(party), held)))
    return flows
