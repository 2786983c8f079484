"""Ways out that must first be opened: by a wait, an approval, calls that pay nothing, or a procedure."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from evmassay.plan import knowledge
from evmassay.plan.exits import TRICKLE, Exits
from evmassay.plan.procedures import procedures
from evmassay.plan.timing import CENTURY, waits
from evmassay.scenario import abi
from evmassay.scenario.assets import APPROVE, minus
from evmassay.scenario.expressions import MAX_WORD, Num, Ref, View
from evmassay.scenario.model import Call, Door, Steps, door_of
from evmassay.scenario.rewrite import leaves

_LONGEST_PRELUDE = 3
"""Calls that pay nothing, before the one that pays: repay, free the collateral, settle, withdraw."""
_BRIEF = 10
"""Sets of arguments for each function, past the first of those calls."""
_OTHER_PATH = 1_000
"""A call that uses this much more gas has done something else."""
_CHORE = 500_000
_MOST_CHORES = 50
"""A call that uses that much gas works through a list, and is made up to so many times."""


@dataclass(frozen=True, eq=False)
class _Prelude:
    """Steps that pay her nothing, and may open the way."""

    steps: Steps
    known: dict[Door, int]
    """The gas of the calls that worked without its last one."""
    calls: int = 0
    is_booked: bool = False
    """Its last call is hers, and changes what the books say of her."""


class Preludes:
    def __init__(self, exits: Exits) -> None:
        self._exits, self.stage, self.effort = exits, exits.stage, exits.effort
        self.is_promising = False
        """Her books have taken note of a call, and the effort ran out before what follows it was tried."""
        self.waits = [wait for wait in waits(self.stage) if wait.seconds <= self.effort.longest_wait]
        self._long_wait = [(wait,) for wait in self.waits if wait.seconds < CENTURY][-1:]

    def unlocked_move(self, actor: str, *, is_brief: bool) -> Steps:
        """A way out that first needs time to pass, an approval, or calls that pay nothing."""
        for wait in self.waits:
            if found := self.after(actor, (wait,)):
                return found
        approvals = tuple(self.approvals(actor))
        if approvals and (found := self.after(actor, approvals)):
            return found
        found, preludes = self.opened(actor, _Prelude(approvals, {}))
        return found or (() if is_brief or self._exits.is_spent else self.longer(actor, preludes))

    def longer(self, actor: str, preludes: list[_Prelude]) -> Steps:
        """With an effort of its own. It goes on first from calls that her own books have taken note of."""
        stage, found = self.stage, Steps()
        left, self._exits.limit = (
            self._exits.limit - stage.chain.sent,
            stage.chain.sent + self.effort.procedure,
        )
        self._exits.fillings = min(_BRIEF, self.effort.fillings)
        while preludes and self.effort.procedure and not (found or self._exits.is_spent):
            prelude = min(preludes, key=lambda each: (not each.is_booked, each.calls))
            found, more = self.opened(actor, prelude)
            preludes += (each for each in more if each.calls < _LONGEST_PRELUDE)
            if not self._exits.is_spent:
                preludes.remove(prelude)
        self.is_promising |= not found and any(each.is_booked and each.calls == 1 for each in preludes)
        self._exits.limit, self._exits.fillings = stage.chain.sent + left, self.effort.fillings
        return found

    def opened(self, actor: str, prelude: _Prelude) -> tuple[Steps, list[_Prelude]]:
        """A way out with one more call that pays nothing, or else the longer preludes that were tried."""
        pauses: list[Steps] = [(), *((wait,) for wait in self.waits)]
        brief, longer = [(), *self._long_wait], []
        # After her request, a call that always works may be what serves it.
        known = {} if prelude.is_booked else dict(prelude.known)
        for pause in brief if prelude.calls else pauses:
            begun = (*prelude.steps, *pause)
            with self.stage.trial():
                self.stage.play(begun)
                openers = [] if self._exits.is_spent else self.openers(actor, begun, known)
                booked = [call.actor == actor and self.is_booked(call) for call in openers]
                openers = list(map(self.worked_off, openers))
            for opener, is_booked in zip(openers, booked, strict=True):
                longer.append(_Prelude((*begun, opener), known, prelude.calls + 1, is_booked))
                for later in pauses if is_booked and not (prelude.calls or pause) else brief:
                    if found := self.after(actor, (*begun, opener, *later)):
                        return found, []
        return (), longer

    def worked_off(self, call: Call) -> Call:
        """A heavy call may clear a queue a part at a time, so it is made for as long as it stays heavy."""
        with self.stage.trial():
            receipts = (self.stage.do(call) for _ in range(_MOST_CHORES))
            heavy = sum(1 for _ in takewhile(lambda each: each.ok and each.gas > _CHORE, receipts))
        return (
            call
            if heavy < 2
            else replace(call, times=heavy + self.stage.works((replace(call, times=heavy + 1),)))
        )

    def is_booked(self, call: Call) -> bool:
        views = list(knowledge.own_views(self.stage, call.actor))
        before = list(map(self.stage.maybe, views))
        with self.stage.trial():
            return self.stage.do(call).ok and list(map(self.stage.maybe, views)) != before

    def approvals(self, actor: str) -> Iterator[Call]:
        """For the tokens that she has been handed, and may have to hand back."""
        stage = self.stage
        gained = minus(stage.holdings(actor), stage.start[actor])
        spenders = sorted({target for target, _ in self._exits.used(actor) if target in stage.audited})
        for asset in (a for a, n in zip(stage.assets[1:], gained[1:], strict=True) if n > 0 and not a.is_nft):
            for spender in (name for name in spenders if name != asset.name):
                allowed = stage.maybe(
                    View(asset.name, "allowance(address,address)", (Ref(actor), Ref(spender)))
                )
                if allowed is not None and allowed < (stage.maybe(asset.held_by(actor)) or 0):
                    yield Call(actor, asset.name, APPROVE, (Ref(spender), Num(MAX_WORD)))

    def procedure(self, actor: str) -> Steps:
        stage, label, most = (
            self.stage,
            f"{self._exits.prefix}{len(self._exits.steps) + 1}",
            self.effort.procedure,
        )
        owed, held, floor = self._exits.owed(actor), stage.holdings(actor), self._exits.floor(actor)
        for steps in procedures(stage, actor, owed, self.helpers(actor), label, most) if most else ():
            gains = stage.flow(steps, actor)
            is_paid = any(debt and gain > debt * TRICKLE for gain, debt in zip(gains, owed, strict=True))
            is_fair = all(now + gain >= least for now, gain, least in zip(held, gains, floor, strict=True))
            if is_paid and is_fair and not self._exits.open_to_anybody(actor, steps):
                return steps
        return ()

    def helpers(self, actor: str) -> list[str]:
        """Nobody helps an attacker but her accomplices."""
        scenario = self.stage.scenario
        return [
            name
            for name in (scenario.honest if actor in scenario.honest else self._exits.parties)
            if name != actor
        ]

    def after(self, actor: str, pending: Steps) -> Steps:
        owed, held = self._exits.owed(actor), self.stage.holdings(actor)
        with self.stage.trial():
            if self._exits.is_spent or not self.stage.succeeds(pending):
                return ()
            gains = minus(self.stage.holdings(actor), held)
            paid = any(debt and gain > TRICKLE * debt for gain, debt in zip(gains, owed, strict=True))
            move = () if paid else self._exits.best_move(actor, pending)
            self.stage.play(move)
            # Putting something in only to take it out again is no way out.
            if move and max(minus(self.stage.holdings(actor), held)) <= 0:
                return ()
        steps = (*pending, *move)
        return steps if (paid or move) and not self._exits.open_to_anybody(actor, steps) else ()

    def openers(self, actor: str, pending: Steps, known: dict[Door, int]) -> list[Call]:
        """Calls of hers or of a role's that pay their caller nothing, and take a path that is not `known`.

        Of each function, the call that does the most work and the one with the largest numbers.
        """
        working: dict[Door, list[tuple[Call, int]]] = {}
        made = set(map(door_of, pending))
        for helper in (actor, *self.helpers(actor)):
            for call, gas in self.harmless_calls(helper, actor, pending, {*made, *working}):
                working.setdefault((call.target, call.function), []).append((call, gas))
        found: list[Call] = []
        for door, calls in working.items():
            fresh = [each for each in calls if each[1] > known.get(door, -_OTHER_PATH) + _OTHER_PATH]
            if fresh:
                heaviest, known[door] = max(fresh, key=lambda each: each[1] // _OTHER_PATH)
                found += dict.fromkeys((max((call for call, _ in fresh), key=self.size), heaviest))
        return found[: self.effort.openers]

    def harmless_calls(
        self, helper: str, actor: str, pending: Steps, skipped: set[Door | None]
    ) -> Iterator[tuple[Call, int]]:
        """With their gas. She may spend her receipts, and pay a fee. A helper may not pay or be paid."""
        stage, used = self.stage, self._exits.used(actor)
        held, hers, pots = stage.holdings(helper), stage.holdings(actor), stage.total(stage.holders)
        may_spend = helper == actor != stage.scenario.deployer
        free, paying = (
            self._exits.floor(helper, may_pay=pays) if may_spend else held for pays in (False, True)
        )
        for call, *joined in self._exits.moves(helper, pending, held[0] - paying[0], on_behalf_of=actor):
            if joined or door_of(call) in skipped or not (helper == actor or self._exits.is_hers(call)):
                continue
            with stage.trial():
                receipt = stage.do(call)
                if not receipt.ok or self._exits.is_issue(call, minus(stage.holdings(actor), hers), pots):
                    continue
                after = stage.holdings(helper)
            # To pay in again, or to borrow more, leads her back in.
            floor, is_old = (free, True) if door_of(call) in used else (paying, False)
            if after == held or (
                may_spend and min(minus(after, floor)) >= 0 and not (is_old and after > held)
            ):
                yield call, receipt.gas

    def size(self, call: Call) -> int:
        given = leaves(abi.input_types(call.function), call.arguments)
        return sum(self.stage.maybe(each) or 0 for _, abi_type, each in given if abi.is_uint(abi_type))
