"""Finding the honest way out: the calls by which each party gets back what is hers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from evmassay.plan import knowledge
from evmassay.plan.anybody import small_change, strangers_take
from evmassay.plan.arguments import ExitArguments
from evmassay.plan.effort import Effort
from evmassay.plan.floors import without_floors
from evmassay.plan.moves import Move, Moves
from evmassay.plan.procedures import procedures
from evmassay.plan.timing import CENTURY, waits
from evmassay.plan.worth import at_par
from evmassay.scenario import abi
from evmassay.scenario.assets import APPROVE, TOKEN_PLUMBING, Holdings, dust, minus
from evmassay.scenario.expressions import MAX_WORD, ZERO, Expr, Num, Ref, View
from evmassay.scenario.model import Call, Door, Step, Steps, actor_of, door_of
from evmassay.scenario.rewrite import expressions, leaves, names_in, rewrite
from evmassay.scenario.stage import Stage

_WHEN_GONE = 200
"""The transactions that are spent on what has visibly left, in case it can be clawed back."""
_SCRAPS = 0.1
"""Contracts that hold less than this share of what is owed can't make it good."""
_TRICKLE = 0.02
"""A call that pays less than this share of what is owed is not worth making again: waiting may pay more."""
_ROUNDING = 0.04
"""Short by no more than this share, she has paid a fee or a rounding, which no search would win back."""
_INTEREST = 0.25
"""Beyond small change, leaving may cost her this share of what she has borrowed or is owed."""
_LONGEST_PRELUDE = 3
"""Calls that pay nothing, before the one that pays: repay, free the collateral, settle, withdraw."""
_BRIEF = 10
"""Sets of arguments for each function, past the first of those calls."""
_OTHER_PATH = 1_000
"""A call that uses this much more gas has done something else."""
_CHORE = 500_000
_MOST_CHORES = 50
"""A call that uses that much gas works through a list, and is made up to so many times."""
_LARGEST_INDEX = 16


@dataclass(frozen=True)
class WayOut:
    steps: Steps
    unfinished: bool
    """Someone was still being paid, or still looking, when the effort ran out: her assets may not be lost."""


@dataclass(frozen=True, eq=False)
class _Prelude:
    """Steps that pay her nothing, and may open the way."""

    steps: Steps
    known: dict[Door, int]
    """The gas of the calls that worked without its last one."""
    calls: int = 0
    is_booked: bool = False
    """Its last call is hers, and changes what the books say of her."""


def find_way_out(
    stage: Stage,
    story: Steps,
    effort: Effort,
    parties: Sequence[str] = (),
    prefix: str = "out",
    due: Mapping[str, Holdings] | None = None,
) -> WayOut:
    """Lead the parties out from the stage's present state, in which `story` has happened.

    Users first recover what they paid in, then payees and the deployer collect, then users collect anything
    more. In that order nobody helps herself to another's deposit just because a faulty contract allows it.
    Given what each is `due` to end with, she looks for that and no more.
    """
    leaving = _Leaving(stage, story, effort, parties or stage.scenario.honest, prefix, due)
    deployer = stage.scenario.deployer
    users = [name for name in leaving.parties if name != deployer]
    payees = [] if due else [name for name in users if effort.is_greedy or leaving.is_payee(name)]
    with stage.chain.thrifty():
        for user in users:
            leaving.recover(user)
        leaving.takers.update(payees)
        for name in (*payees, *[deployer] * (deployer in leaving.parties)):
            leaving.recover(name)
        leaving.takers.difference_update(payees)
        for user in () if due else users:
            leaving.collect_extras(user)
    return WayOut(tuple(leaving.steps), leaving.unfinished)


def has_left(stage: Stage, owed: Holdings) -> bool:
    """Whether the attackers hold it, the contracts have only scraps, and no audited code can issue it."""
    attackers, worth = stage.scenario.attackers, at_par(stage).of
    start = tuple(map(sum, zip(*(stage.start[name] for name in attackers), strict=True)))
    holders = (
        name for name in stage.contracts if name not in (stage.assets[at].name for at in stage.wrapped)
    )
    left, taken = worth(stage.total(holders)), worth(minus(stage.total(attackers), start))
    return any(owed) and all(
        asset.name not in stage.audited and left[at] < _SCRAPS * owed[at] and 2 * taken[at] >= owed[at]
        for at, asset in enumerate(stage.assets)
        if owed[at] and at not in stage.wrapped
    )


class _Leaving:
    def __init__(
        self,
        stage: Stage,
        story: Steps,
        effort: Effort,
        parties: Sequence[str],
        prefix: str,
        due: Mapping[str, Holdings] | None,
    ) -> None:
        self.due = due
        self.stage, self.story, self.effort, self.parties, self.prefix = stage, story, effort, parties, prefix
        self.steps: list[Step] = []
        self.unfinished = False
        self.takers = set() if due else {stage.scenario.deployer}
        """Those who have paid nothing in, and may lay claim to whatever the contracts still hold."""
        self._limit = 0.0
        self._trickles = self._is_promising = False
        self._fillings = effort.fillings
        self._ether = {0, *stage.wrapped}
        self.services = sorted(stage.services(), key=lambda each: abi.input_types(each[1].signature))
        self.waits = [wait for wait in waits(stage) if wait.seconds <= effort.longest_wait]
        self._long_wait = [(wait,) for wait in self.waits if wait.seconds < CENTURY][-1:]

    def is_payee(self, actor: str) -> bool:
        """Whether somebody else has named her to the audited contracts."""
        scenario = self.stage.scenario
        # What the set-up does for attackers too, such as funding them, it does for anybody.
        for_all = {
            door_of(step) for step in scenario.setup if not names_in(step).isdisjoint(scenario.attackers)
        }
        told = (*(step for step in scenario.setup if door_of(step) not in for_all), *self.story)
        return not any(self.owed(actor)) and any(
            door[0] in self.stage.audited and door[1] not in TOKEN_PLUMBING and actor in names_in(step)
            for step in told
            if (door := door_of(step)) and actor_of(step) != actor
        )

    def owed(self, actor: str) -> Holdings:
        """What she is short of."""
        stage = self.stage
        short = minus((self.due or stage.start)[actor], stage.holdings(actor))
        if self.due:
            short = tuple(
                n if abs(n) >= dust(asset) else 0 for asset, n in zip(stage.assets, short, strict=True)
            )
        elif actor in self.takers:
            short = stage.total(stage.audited)
        # Whoever pays in wrapped ether may be repaid in ether, and the other way round.
        either = sum(short[at] for at in self._ether)
        return tuple(max(either if at in self._ether else amount, 0) for at, amount in enumerate(short))

    def floor(self, actor: str, *, may_pay: bool = False) -> Holdings:
        """She gives up receipts and loans. If she `may_pay`, also a fee or interest."""
        stage = self.stage
        held, start = stage.holdings(actor), stage.start[actor]
        floor = tuple(map(min, held, start))
        if stage.examples.calls:  # She may have had her receipts from the start.
            floor = tuple(map(min, floor, stage.start[stage.scenario.honest[0]]))
        if not may_pay or actor in self.takers:
            return floor
        return tuple(
            least - small_change(asset) - int(_INTEREST * abs(now - then)) * (not asset.is_nft)
            for asset, least, now, then in zip(stage.assets, floor, held, start, strict=True)
        )

    def recover(self, actor: str) -> None:
        at_first = self.owed(actor)
        # What is left is most often not for a taker.
        most = self.effort.for_takers if actor in self.takers else self.effort.transactions
        is_gone = has_left(self.stage, at_first)
        self._limit = self.stage.chain.sent + (min(most, _WHEN_GONE) if is_gone else most)

        def is_short() -> bool:
            return any(now > _ROUNDING * then for now, then in zip(self.owed(actor), at_first, strict=True))

        for _ in range(self.effort.rounds):
            self._trickles = self._is_promising = False
            found = self.best_move(actor, ()) if any(self.owed(actor)) else ()
            if not found and is_short():
                # What others would have to vote to give a payee is not hers.
                is_a_payee = actor in self.takers and actor != self.stage.scenario.deployer
                found = self.unlocked_move(actor, is_brief=is_gone or not most)
                found = found or (() if is_a_payee or is_gone or not most else self.procedure(actor))
            if not found:
                is_cut_short = (
                    not is_gone and (self.is_spent or self._trickles or self._is_promising) and is_short()
                )
                self.unfinished |= is_cut_short and (actor not in self.takers or self._trickles)
                return
            self.take(found)
        self.unfinished |= is_short()

    @property
    def is_spent(self) -> bool:
        return self.stage.chain.sent > self._limit or self.stage.is_hurried()

    def collect_extras(self, actor: str) -> None:
        if any(actor_of(step) == actor for step in self.story) or self.may_have_earned(actor):
            for _ in range(2):
                self.take(self.best_move(actor, (), fresh_only=True))

    def may_have_earned(self, actor: str) -> bool:
        """A test's set-up may have given her a position, and its story a fee or a payment."""
        scenario = self.stage.scenario
        is_known = any(each.name == actor and each.address is not None for each in scenario.actors)
        return bool(scenario.state.origin) and (is_known or any(actor in names_in(s) for s in self.story))

    def redeems(self, gains: Holdings) -> bool:
        """Whether it turns receipts that a test has left her with into assets that newcomers have."""
        stage = self.stage
        plenty = stage.start[stage.scenario.honest[0]]
        return bool(stage.examples.calls) and all(
            (n > 0) == (held > 0) for n, held in zip(gains, plenty, strict=True) if n
        )

    def take(self, steps: Steps) -> None:
        self.stage.play(steps)
        self.steps += steps

    def open_to_anybody(self, actor: str, steps: Steps) -> bool:
        """Whether a stranger would be paid too. That is a handout or a hole, and no user's own claim."""
        if actor == self.stage.scenario.deployer or self.asks_for_her_payment(actor, steps):
            return False
        attempts = [steps]
        if [actor_of(step) for step in steps if isinstance(step, Call)] != [actor]:
            # A first call that makes anybody the owner would let a stranger ask for her amounts too, and an
            # owner who may pay her any amount may pay it to a stranger.
            attempts.append(tuple(rewrite(step, self.looked_up) for step in steps))
        return any(max(strangers_take(self.stage, attempt, actor)) > 0 for attempt in attempts)

    def asks_for_her_payment(self, actor: str, steps: Steps) -> bool:
        """Whether one call names what she paid in, as the amount and not just as the least that she takes."""
        hers = knowledge.literals(step for step in self.story if actor_of(step) == actor)
        paid = [e for e in hers if e.kind == "number"]
        unnamed = tuple(rewrite(step, lambda e: ZERO if e in paid else e) for step in steps)
        if len(steps) > 1 or unnamed == steps:
            return False
        return self.stage.flow(unnamed, actor) != self.stage.flow(steps, actor)

    def looked_up(self, expr: Expr) -> Expr:
        return Num(self.stage.maybe(expr) or 0) if isinstance(expr, View) else expr

    def used(self, actor: str) -> set[Door]:
        past = (*self.story, *self.steps)
        return {(s.target, s.function) for s in past if isinstance(s, Call) and s.actor == actor}

    def best_move(self, actor: str, pending: Steps, *, fresh_only: bool = False) -> Steps:
        """The call that makes up most of what she is owed, and oversteps it least."""
        stage, used = self.stage, self.used(actor)
        held, owed, pots = stage.holdings(actor), self.owed(actor), stage.total(stage.audited)
        free, paying = self.floor(actor), self.floor(actor, may_pay=not fresh_only)
        best: Move = ()
        best_score = (0.0, 0.0)
        mark = stage.mark()
        for move in self.moves(actor, pending, held[0] - paying[0]):
            last = move[-1]
            repeated = (last.target, last.function) in used
            if not (repeated and fresh_only) and stage.succeeds(move):
                after = stage.holdings(actor)
                gains = minus(after, held)
                is_affordable = min(minus(after, free if repeated else paying)) >= 0
                if max(gains) > 0 and is_affordable and not self.is_issue(last, gains, pots):
                    made_up = sum(
                        min(gain, debt) / debt for gain, debt in zip(gains, owed, strict=True) if debt
                    )
                    excess = sum(max(gain - debt, 0) for gain, debt in zip(gains, owed, strict=True))
                    # Something she is not owed may be a reward, or a receipt to redeem next. Trading a
                    # surplus for one, or minting at will, would lead her back in.
                    is_free = min(gains) >= 0 and last.value == ZERO
                    incidental = not repeated and (is_free or self.redeems(gains)) and self.is_hers(last)
                    # Of extras, the first is the one that her own books name.
                    score = (round(made_up, 6), 1 / (1 + excess) if made_up else 1)
                    self._trickles |= 1e-4 < made_up <= _TRICKLE
                    if (made_up > _TRICKLE or incidental) and score > best_score:
                        stage.back(mark)
                        if not self.open_to_anybody(actor, move):
                            best, best_score = move, score
            stage.back(mark)
        stage.back(mark, keep=False)
        return (without_floors(stage, best[0]),) if len(best) == 1 else best

    def is_issue(self, call: Call, gains: Holdings, pots: Holdings) -> bool:
        """Whether the deployer only mints an amount that he names, which gets nothing out."""
        stage = self.stage
        names_an_amount = any(map(abi.is_uint, abi.input_types(call.function)))
        if call.actor != stage.scenario.deployer or not names_an_amount:
            return False
        return min(gains) >= 0 < max(gains) and stage.total(stage.audited) == pots

    @staticmethod
    def is_hers(call: Call) -> bool:
        """Whether the call names no amount but what the contract or her own receipts gave her."""
        return not any(isinstance(e, Num) and e.value > _LARGEST_INDEX for e in expressions(call))

    def unlocked_move(self, actor: str, *, is_brief: bool) -> Steps:
        """A way out that first needs time to pass, an approval, or calls that pay nothing."""
        for wait in self.waits:
            if found := self.after(actor, (wait,)):
                return found
        approvals = tuple(self.approvals(actor))
        if approvals and (found := self.after(actor, approvals)):
            return found
        found, preludes = self.opened(actor, _Prelude(approvals, {}))
        return found or (() if is_brief or self.is_spent else self.longer(actor, preludes))

    def longer(self, actor: str, preludes: list[_Prelude]) -> Steps:
        """With an effort of its own. It goes on first from calls that her own books have taken note of."""
        stage, found = self.stage, Steps()
        left, self._limit = self._limit - stage.chain.sent, stage.chain.sent + self.effort.procedure
        self._fillings = min(_BRIEF, self.effort.fillings)
        while preludes and self.effort.procedure and not (found or self.is_spent):
            prelude = min(preludes, key=lambda each: (not each.is_booked, each.calls))
            found, more = self.opened(actor, prelude)
            preludes += (each for each in more if each.calls < _LONGEST_PRELUDE)
            if not self.is_spent:
                preludes.remove(prelude)
        self._is_promising |= not found and any(each.is_booked and each.calls == 1 for each in preludes)
        self._limit, self._fillings = stage.chain.sent + left, self.effort.fillings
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
                openers = [] if self.is_spent else self.openers(actor, begun, known)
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
        spenders = sorted({target for target, _ in self.used(actor) if target in stage.audited})
        for asset in (a for a, n in zip(stage.assets[1:], gained[1:], strict=True) if n > 0 and not a.is_nft):
            for spender in (name for name in spenders if name != asset.name):
                allowed = stage.maybe(
                    View(asset.name, "allowance(address,address)", (Ref(actor), Ref(spender)))
                )
                if allowed is not None and allowed < (stage.maybe(asset.held_by(actor)) or 0):
                    yield Call(actor, asset.name, APPROVE, (Ref(spender), Num(MAX_WORD)))

    def procedure(self, actor: str) -> Steps:
        stage, label, most = self.stage, f"{self.prefix}{len(self.steps) + 1}", self.effort.procedure
        owed, held, floor = self.owed(actor), stage.holdings(actor), self.floor(actor)
        for steps in procedures(stage, actor, owed, self.helpers(actor), label, most) if most else ():
            gains = stage.flow(steps, actor)
            is_paid = any(debt and gain > debt * _TRICKLE for gain, debt in zip(gains, owed, strict=True))
            is_fair = all(now + gain >= least for now, gain, least in zip(held, gains, floor, strict=True))
            if is_paid and is_fair and not self.open_to_anybody(actor, steps):
                return steps
        return ()

    def helpers(self, actor: str) -> list[str]:
        """Nobody helps an attacker but her accomplices."""
        scenario = self.stage.scenario
        return [
            name for name in (scenario.honest if actor in scenario.honest else self.parties) if name != actor
        ]

    def after(self, actor: str, pending: Steps) -> Steps:
        owed, held = self.owed(actor), self.stage.holdings(actor)
        with self.stage.trial():
            if self.is_spent or not self.stage.succeeds(pending):
                return ()
            gains = minus(self.stage.holdings(actor), held)
            paid = any(debt and gain > _TRICKLE * debt for gain, debt in zip(gains, owed, strict=True))
            move = () if paid else self.best_move(actor, pending)
            self.stage.play(move)
            # Putting something in only to take it out again is no way out.
            if move and max(minus(self.stage.holdings(actor), held)) <= 0:
                return ()
        steps = (*pending, *move)
        return steps if (paid or move) and not self.open_to_anybody(actor, steps) else ()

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
        """With their gas. She may spend her receipts, and pay a fee. A helper must neither pay nor be paid."""
        stage, used = self.stage, self.used(actor)
        held, hers, pots = stage.holdings(helper), stage.holdings(actor), stage.total(stage.audited)
        may_spend = helper == actor != stage.scenario.deployer
        free, paying = (self.floor(helper, may_pay=pays) if may_spend else held for pays in (False, True))
        for call, *joined in self.moves(helper, pending, held[0] - paying[0], on_behalf_of=actor):
            if joined or door_of(call) in skipped or not (helper == actor or self.is_hers(call)):
                continue
            with stage.trial():
                receipt = stage.do(call)
                if not receipt.ok or self.is_issue(call, minus(stage.holdings(actor), hers), pots):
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

    def moves(
        self, actor: str, pending: Steps, ether: int, on_behalf_of: str | None = None
    ) -> Iterator[Move]:
        ether = 0 if actor in self.takers else ether
        choices = ExitArguments(
            self.stage, actor, (*self.story, *self.steps, *pending), on_behalf_of or actor
        )
        label = f"{actor}_{self.prefix}{len(self.steps) + len(pending) + 1}"
        return Moves(self.stage, choices, label, self._fillings).each(self.services, ether, self.used(actor))
