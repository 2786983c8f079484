"""What each party is owed, and the one call that gets her most of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from evmassay.plan import knowledge
from evmassay.plan.anybody import small_change, strangers_take
from evmassay.plan.arguments import ExitArguments
from evmassay.plan.effort import Effort
from evmassay.plan.moves import Move, Moves
from evmassay.plan.sizing import without_floors
from evmassay.scenario import abi
from evmassay.scenario.assets import TOKEN_PLUMBING, Holdings, dust, minus
from evmassay.scenario.expressions import ZERO, Expr, Num, View
from evmassay.scenario.model import Call, Door, Step, Steps, actor_of, door_of
from evmassay.scenario.rewrite import expressions, names_in, rewrite
from evmassay.scenario.stage import Stage

TRICKLE = 0.02
"""A call that pays less than this share of what is owed is not worth making again: waiting may pay more."""
_INTEREST = 0.25
"""Beyond small change, leaving may cost her this share of what she has borrowed or is owed."""
_LARGEST_INDEX = 16
_RETRIED = 3
"""How many of her latest calls are tried with other numbers."""


class Exits:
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
        self.takers = set() if due else {stage.scenario.deployer}
        """Those who have paid nothing in, and may lay claim to whatever the contracts still hold."""
        self.limit = 0.0
        """The count of transactions at which the present look ends."""
        self.trickles = False
        """Some call pays her, but too little to be worth making."""
        self.fillings = effort.fillings
        self._ether = {0, *stage.wrapped}
        self.services = sorted(stage.services(), key=lambda each: abi.input_types(each[1].signature))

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
            short = stage.total(stage.holders)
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

    @property
    def is_spent(self) -> bool:
        return self.stage.chain.sent > self.limit or self.stage.is_hurried()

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
        """The call that makes up most of what she is owed, with any earnings, and oversteps it least."""
        stage, used = self.stage, self.used(actor)
        held, owed, pots = stage.holdings(actor), self.owed(actor), stage.total(stage.holders)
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
                    excess = sum(max(gain - debt, 0) for gain, debt in zip(gains, owed, strict=True) if debt)
                    # Of two ways to her stake, one may forfeit what it has earned.
                    earns = any(gain > 0 and not debt for gain, debt in zip(gains, owed, strict=True))
                    # Something she is not owed may be a reward, or a receipt to redeem next. Trading a
                    # surplus for one, or minting at will, would lead her back in.
                    is_free = min(gains) >= 0 and last.value == ZERO
                    incidental = not repeated and (is_free or self.redeems(gains)) and self.is_hers(last)
                    # Of extras, the first is the one that her own books name.
                    score = (round(made_up, 6), (earns + 1 / (1 + excess)) if made_up else 1)
                    self.trickles |= 1e-4 < made_up <= TRICKLE
                    if (made_up > TRICKLE or incidental) and score > best_score:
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
        return min(gains) >= 0 < max(gains) and stage.total(stage.holders) == pots

    @staticmethod
    def is_hers(call: Call) -> bool:
        """Whether the call names no amount but what the contract or her own receipts gave her."""
        return not any(isinstance(e, Num) and e.value > _LARGEST_INDEX for e in expressions(call))

    def moves(
        self, actor: str, pending: Steps, ether: int, on_behalf_of: str | None = None
    ) -> Iterator[Move]:
        ether = 0 if actor in self.takers else ether
        choices = ExitArguments(
            self.stage, actor, (*self.story, *self.steps, *pending), on_behalf_of or actor
        )
        label = f"{actor}_{self.prefix}{len(self.steps) + len(pending) + 1}"
        moves = Moves(self.stage, choices, label, self.fillings)
        past = (
            step
            for step in self.story
            if isinstance(step, Call) and step.actor == actor and step.value == ZERO
        )
        again = () if pending or on_behalf_of else dict.fromkeys(replace(step, label=label) for step in past)
        return chain(
            moves.each(self.services, ether, self.used(actor)), *map(moves.loosened, list(again)[-_RETRIED:])
        )
