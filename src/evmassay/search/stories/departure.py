"""Leaving any position in the way that the planner's users were paid: repay, ask, wait, settle, collect."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from evmassay.plan.sizing import in_full
from evmassay.scenario.assets import minus
from evmassay.scenario.expressions import Expr, View
from evmassay.scenario.model import Call, Step, Steps, Wait, actor_of, door_of
from evmassay.scenario.rewrite import names_in, placed, walk
from evmassay.search.stories.copies import FIRST_IDS, Copies

_MOST_IDS = 5
_MOST_ASSETS = 3
_BEYOND_ANY_STAKE = 10**35
"""More than the shares of any stake, even with a virtual offset."""


class Departure:
    def __init__(self, copies: Copies) -> None:
        self._copies, self._stage, usage = copies, copies.stage, copies.usage
        self._users = copies.users
        self._bound: dict[tuple[int, str, Expr | None], Call] = {}
        requests = [*chain.from_iterable(usage.repayments.values()), *usage.requests.values()]
        settlements, pauses = list[Call](), list[Wait]()
        for *steps, payout in usage.exits.values():
            # One who hands her entry to the party who is then paid has not left.
            before = [s for s in steps if not self._hands_over(s, actor_of(payout))]
            waited = [at for at, step in enumerate(before) if isinstance(step, Wait)]
            if spans := [step for step in before if isinstance(step, Wait)]:
                pauses.append(Wait(sum(each.seconds for each in spans), sum(each.blocks for each in spans)))
            for at, step in enumerate(before):
                if isinstance(step, Call):
                    (settlements if waited and at > waited[0] else requests).append(step)
        payouts = [self._for_all(call) for *_, call in usage.exits.values() if isinstance(call, Call)]
        # A call that only returns her stake may forfeit what it has earned.
        payouts.sort(key=lambda call: door_of(call) not in usage.earnings or call.actor not in self._users)
        for wait, call in usage.settlements.values():
            pauses.append(wait)
            settlements += [call] * (door_of(call) not in usage.exits)
        requests, settlements = (list(map(self._for_all, each)) for each in (requests, settlements))
        # One payout may only free what another pays, and a payout may be open only before the wait.
        first, last = _once_each([*requests, *payouts]), _once_each([*settlements, *payouts])
        # A position may be with another party, as a stake is with an operator.
        for request in (each for each in _once_each(requests) if door_of(each) not in usage.stakes):
            first[:0] = list(
                filter(copies.other_party, usage.calls.get((request.target, request.function), ()))
            )[:1]
        pause = max(pauses, key=lambda wait: wait.seconds, default=None)
        # A new request may take the place of one that is due, so a careful user collects first.
        self._due = _once_each(payouts) if requests else []
        self._unpaid = _once_each(payouts) if usage.repayments else []
        """What an attacker tries before she repays anything."""
        self._routine: list[Step] = [*self._unpaid, *self._due, *first]
        if pause:
            self._routine += pause, *last
        self._routine += self._in_other_assets(_once_each(payouts))
        if len(payouts) > 1:
            self._routine += (call for call in _once_each(payouts)[:-1] if not copies.takes_an_id(call))
        self._takes_an_id = {door_of(s): copies.takes_an_id(s) for s in self._routine if isinstance(s, Call)}

    def _hands_over(self, step: Step, payee: str | None) -> bool:
        is_a_users = isinstance(step, Call) and step.actor in self._users and step.actor != payee
        return is_a_users and payee in names_in(step)

    def _for_all(self, call: Call) -> Call:
        """A call of this function that reads its amount from her books, where one is known."""
        copies = self._copies

        def is_booked(each: Call) -> bool:
            amounts = (given for _, kind, given in copies.holes(each) if kind == "amount")
            return any(isinstance(e, View) and e.arguments for given in amounts for e in walk(given))

        known = copies.usage.calls.get((call.target, call.function), ())
        alike = (each for each in known if (each.actor in self._users) == (call.actor in self._users))
        own = (each for each in (call, *alike) if each is call or not copies.other_party(each))
        return next(filter(is_booked, own), call)

    def _in_other_assets(self, payouts: list[Call]) -> Iterator[Call]:
        """A payout that names its asset is asked for each one that users have named when they paid."""
        copies, usage = self._copies, self._copies.usage
        paying = (call for door in usage.deposits for call in usage.calls[door])
        named = dict.fromkeys(e for call in paying for _, kind, e in copies.holes(call) if kind == "contract")
        for call in payouts:
            for place, kind, given in copies.holes(call):
                others = (
                    [each for each in named if each != given] if kind == "contract" and given in named else []
                )
                yield from (
                    replace(call, arguments=placed(call.arguments, place, e)) for e in others[:_MOST_ASSETS]
                )

    def steps(self, parties: Sequence[str], ids: list[Expr]) -> Iterator[Step]:
        """What they would try. Whoever asks must play each step before she asks for the next."""
        stage, copies, ids = self._stage, self._copies, ids[:_MOST_IDS]
        issued = 0
        has_help = parties[0] in stage.scenario.honest
        unpaid, due = len(self._unpaid), len(self._due)
        skipped = range(unpaid) if has_help else range(unpaid, unpaid + due)
        for at, example in enumerate(self._routine):
            if not isinstance(example, Call):
                yield replace(example)
                continue
            if 0 < at == unpaid and not has_help and self._have_lost_nothing(parties):
                return
            if at in skipped:
                continue
            door = example.target, example.function
            is_a_duty = example.actor not in self._users and door not in copies.usage.exits and has_help
            for party in [example.actor] if is_a_duty else parties:
                for key in list(ids or FIRST_IDS) if self._takes_an_id[door] else (None,):
                    if (at, party, key) not in self._bound:
                        person = None if door in copies.usage.exits else copies.other_party(example)
                        self._bound[at, party, key] = in_full(copies.bound(example, party, key, person))
                    call = self._bound[at, party, key]
                    if call.label:
                        issued += 1
                        call = replace(call, label=f"{party}_leaving{issued}")
                        stage.receipts.pop(call.label or "", None)
                    yield call if has_help or door not in copies.usage.exits else self._capped(call)
                    if call.label:
                        ids = [*(new for new in copies.ids((call,)) if stage.maybe(new) is not None), *ids]

    def _have_lost_nothing(self, parties: Sequence[str]) -> bool:
        stage = self._stage
        return all(min(minus(stage.holdings(name), stage.start[name])) >= 0 for name in parties)

    def _capped(self, call: Call) -> Call:
        """Books that have gone wrong may promise her far more than is there, so she asks for what is."""
        stage = self._stage
        for at, given in enumerate(call.arguments):
            if isinstance(given, View) and (stage.maybe(given) or 0) > _BEYOND_ANY_STAKE:
                held = zip(stage.holdings(call.target), stage.assets, strict=True)
                pot = max(held, key=lambda each: each[0])[1].held_by(call.target)
                return replace(call, arguments=placed(call.arguments, (at,), pot))
        return call

    def take(self, parties: Sequence[str], ids: list[Expr]) -> Steps:
        """Plays the steps, and returns those that worked."""
        return tuple(step for step in self.steps(parties, ids) if self._stage.do(step).ok)


def _once_each(calls: list[Call]) -> list[Call]:
    return list({door_of(call): call for call in calls}.values())
