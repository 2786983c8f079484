"""Finding the honest way out: the calls by which each party gets back what is hers."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from evmassay.plan import guesses, knowledge
from evmassay.plan.claims import Claims
from evmassay.plan.examples import examples_of, variations, with_known_structs
from evmassay.plan.filling import fillings
from evmassay.plan.floors import without_floors
from evmassay.plan.procedures import procedures
from evmassay.plan.timing import waits
from evmassay.scenario import abi
from evmassay.scenario.abi import Function
from evmassay.scenario.assets import TRANSFER, Holdings, dust, minus
from evmassay.scenario.codes import STAND_IN_WETH
from evmassay.scenario.expressions import ZERO, Expr, Num, Ref, View
from evmassay.scenario.model import Call, Step, Steps, Wait, actor_of
from evmassay.scenario.rewrite import expressions, names_in, recast, rewrite
from evmassay.scenario.stage import STRANGER, Stage


@dataclass(frozen=True)
class Effort:
    fillings: int
    """Sets of arguments tried for each function."""
    openers: int
    """Calls that pay nothing but might open the way, tried before each look."""
    rounds: int
    transactions: int
    """How many one party may spend on looking for a way that is not open yet."""
    longest_wait: float = math.inf
    procedure: int = 0
    """How many more she may spend on looking for a whole procedure."""


QUICK = Effort(fillings=16, openers=6, rounds=4, transactions=1_500, procedure=800)
THOROUGH = Effort(fillings=80, openers=24, rounds=12, transactions=40_000, procedure=6_000)
INFORMED = replace(THOROUGH, fillings=24, transactions=8_000, procedure=2_000)
"""Where a project's tests have shown the way out, so that only what has changed about it must be found."""
AT_ONCE = replace(QUICK, longest_wait=0, procedure=0)

_WHEN_GONE = 4_000
"""The transactions that are spent on looking for what has visibly left."""
_TRICKLE = 0.02
"""A call that pays less than this share of what is owed is not worth making again: waiting may pay more."""


@dataclass(frozen=True)
class WayOut:
    steps: Steps
    unfinished: bool
    """Someone was still being paid, or still looking, when the effort ran out: her assets may not be lost."""


def find_way_out(
    stage: Stage,
    story: Steps,
    effort: Effort,
    parties: Sequence[str] = (),
    prefix: str = "out",
    due: Mapping[str, Holdings] | None = None,
) -> WayOut:
    """Lead the parties out from the stage's present state, in which `story` has happened.

    Users first recover what they paid in, then the deployer collects, then users collect anything more.
    In that order nobody helps herself to another's deposit just because a faulty contract allows it.
    Given what each is `due` to end with, she looks for that and no more.
    """
    leaving = _Leaving(stage, story, effort, parties or stage.scenario.honest, prefix, due)
    deployer = stage.scenario.deployer
    users = [name for name in leaving.parties if name != deployer]
    with stage.chain.thrifty():
        for user in users:
            leaving.recover(user)
        if deployer in leaving.parties:
            leaving.recover(deployer)
        for user in () if due else users:
            leaving.collect_extras(user)
    return WayOut(tuple(leaving.steps), leaving.unfinished)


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
        self.at_stake = stage.total(stage.audited)
        self._limit = 0.0
        self._trickles = False
        wrapped = (name for name, code in stage.contracts.items() if code.name == STAND_IN_WETH)
        self._ether = {0, *(at for name in wrapped for at, a in enumerate(stage.assets) if a.name == name)}
        self.services = list(stage.services())
        self.waits = [wait for wait in waits(stage) if wait.seconds <= effort.longest_wait]

    def owed(self, actor: str) -> Holdings:
        """What she is short of. The deployer may lay claim to whatever the contracts still hold."""
        stage = self.stage
        short = minus((self.due or stage.start)[actor], stage.holdings(actor))
        if self.due:
            short = tuple(n if n >= dust(asset) else 0 for asset, n in zip(stage.assets, short, strict=True))
        elif actor == stage.scenario.deployer:
            short = stage.total(stage.audited)
        # Whoever pays in wrapped ether may be repaid in ether, and the other way round.
        either = sum(short[at] for at in self._ether)
        return tuple(max(either if at in self._ether else amount, 0) for at, amount in enumerate(short))

    def recover(self, actor: str) -> None:
        takes_the_rest = actor == self.stage.scenario.deployer and not self.due
        at_first = self.at_stake if takes_the_rest else self.owed(actor)
        most = _WHEN_GONE if self.is_gone(at_first) else math.inf
        self._limit = self.stage.chain.sent + min(self.effort.transactions, most)

        def is_short() -> bool:
            """By more than a fee or a rounding, which no longer search would win back."""
            return any(now * 25 > then for now, then in zip(self.owed(actor), at_first, strict=True) if now)

        for _ in range(self.effort.rounds):
            self._trickles = False
            found = self.best_move(actor, ()) if any(self.owed(actor)) else ()
            if not found and is_short():
                found = self.unlocked_move(actor) or self.procedure(actor)
            if not found:
                self.unfinished |= (self.is_spent or self._trickles) and is_short()
                return
            self.take(found)
        self.unfinished |= is_short()

    def is_gone(self, owed: Holdings) -> bool:
        """Whether the attackers hold it, no contract has any, and none of the audited code can issue it."""
        stage, attackers = self.stage, self.stage.scenario.attackers
        left, held = stage.total(stage.contracts), stage.total(attackers)
        return any(owed) and all(
            asset.name not in stage.audited
            and not left[at]
            and held[at] - sum(stage.start[name][at] for name in attackers) >= owed[at]
            for at, asset in enumerate(stage.assets)
            if owed[at]
        )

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
        stage = self.stage
        if actor == stage.scenario.deployer or self.asks_for_her_payment(actor, steps):
            return False
        attempts = [steps]
        if sum(isinstance(step, Call) for step in steps) > 1:
            # A first call that makes anybody the owner would let a stranger ask for her amounts too.
            attempts.append(tuple(rewrite(step, self.looked_up) for step in steps))
        for attempt in attempts:
            with stage.trial():
                stage.play(recast(attempt, actor, STRANGER))
                if any(stage.holdings(STRANGER)):
                    return True
        return False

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

    def best_move(self, actor: str, pending: Steps, *, fresh_only: bool = False) -> Steps:
        """The call that makes up most of what she is owed, and oversteps it least."""
        stage = self.stage
        held, owed = stage.holdings(actor), self.owed(actor)
        floor = tuple(map(min, held, stage.start[actor]))
        if stage.examples.calls:  # She may have had her receipts from the start.
            floor = tuple(map(min, floor, stage.start[stage.scenario.honest[0]]))
        past = (*self.story, *self.steps)
        used = {(s.target, s.function) for s in past if isinstance(s, Call) and s.actor == actor}
        pots = stage.total(stage.audited)
        best: tuple[Call, ...] = ()
        best_score = (0.0, 0.0)
        mark = stage.mark()
        for move in self.moves(actor, pending):
            last = move[-1]
            repeated = (last.target, last.function) in used
            if not (repeated and fresh_only) and stage.succeeds(move):
                after = stage.holdings(actor)
                gains = minus(after, held)
                if max(gains) > 0 and min(minus(after, floor)) >= 0 and not self.is_issue(last, gains, pots):
                    made_up = sum(
                        min(max(gain, 0), debt) / debt for gain, debt in zip(gains, owed, strict=True) if debt
                    )
                    excess = sum(max(gain - debt, 0) for gain, debt in zip(gains, owed, strict=True))
                    # Something she is not owed may be a reward, or a receipt to redeem next. Trading a
                    # surplus for one, or minting at will, would lead her back in.
                    incidental = (
                        not repeated and (min(gains) >= 0 or self.redeems(gains)) and self.is_hers(last)
                    )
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
        return not any(isinstance(e, Num) and e.value > 16 for e in expressions(call))

    def unlocked_move(self, actor: str) -> Steps:
        """A way out that first needs time to pass, or a call that pays nothing, by her or the deployer."""
        for before in ((), *((wait,) for wait in self.waits)):
            if before and (found := self.after(actor, before)):
                return found
        for before in ((), *((wait,) for wait in self.waits)):
            with self.stage.trial():
                self.stage.play(before)
                for opener in [] if self.is_spent else self.openers(actor):
                    for later in (
                        (),
                        *((wait,) for wait in (self.waits if not before else self.waits[-2:-1])),
                    ):
                        if found := self.after(actor, (opener, *later)):
                            return (*before, *found)
        return ()

    def procedure(self, actor: str) -> Steps:
        stage, label, most = self.stage, f"{self.prefix}{len(self.steps) + 1}", self.effort.procedure
        owed, held = self.owed(actor), stage.holdings(actor)
        floor = tuple(map(min, held, stage.start[actor]))
        for steps in procedures(stage, actor, owed, self.parties, label, most) if most else ():
            gains = stage.flow(steps, actor)
            is_paid = any(debt and gain > debt * _TRICKLE for gain, debt in zip(gains, owed, strict=True))
            is_fair = all(now + gain >= least for now, gain, least in zip(held, gains, floor, strict=True))
            if is_paid and is_fair and not self.open_to_anybody(actor, steps):
                return steps
        return ()

    def after(self, actor: str, pending: Steps) -> Steps:
        owed, held = self.owed(actor), self.stage.holdings(actor)
        with self.stage.trial():
            if self.is_spent or not self.stage.succeeds(pending):
                return ()
            paid = any(now < then * (1 - _TRICKLE) for now, then in zip(self.owed(actor), owed, strict=True))
            move = () if paid else self.best_move(actor, pending)
            self.stage.play(move)
            # Putting something in only to take it out again is no way out.
            if move and max(minus(self.stage.holdings(actor), held)) <= 0:
                return ()
        steps = (*pending, *move)
        return steps if (paid or move) and not self.open_to_anybody(actor, steps) else ()

    def openers(self, actor: str) -> list[Call]:
        stage = self.stage
        found: dict[tuple[object, ...], Call] = {}
        helpers = [actor, *(name for name in self.parties if name != actor)]
        hers, pots = stage.holdings(actor), stage.total(stage.audited)
        for helper in helpers:
            held = stage.holdings(helper)
            floor = tuple(map(min, held, stage.start[helper]))
            for move in self.moves(helper, (), on_behalf_of=actor):
                call = move[-1]
                if len(move) > 1 or (helper != actor and not self.is_hers(call)):
                    continue
                if sum(key[:2] == (call.target, call.function) for key in found) > 1:
                    continue
                with stage.trial():
                    receipt = stage.do(call)
                    after = stage.holdings(helper) if receipt.ok else held
                    if receipt.ok and self.is_issue(call, minus(stage.holdings(actor), hers), pots):
                        continue
                # Spending her receipts may open the way; a helper must neither pay nor be paid.
                spends_receipts = helper == actor != stage.scenario.deployer and min(minus(after, floor)) >= 0
                fair = after == held or spends_receipts
                if receipt.ok and fair:
                    found.setdefault((call.target, call.function, receipt.gas // 1_000), call)
        return list(found.values())[: self.effort.openers]

    def moves(
        self, actor: str, pending: Steps, on_behalf_of: str | None = None
    ) -> Iterator[tuple[Call, ...]]:
        stage = self.stage
        choices = Claims(stage, actor, (*self.story, *self.steps, *pending), on_behalf_of or actor)
        label = f"{actor}_{self.prefix}{len(self.steps) + len(pending) + 1}"
        gained = minus(stage.holdings(actor), stage.start[actor])
        receipts = [a for a, n in zip(stage.assets[1:], gained[1:], strict=True) if n > 0 and not a.is_nft]
        yield from ((replace(call, label=label),) for call in variations(stage, actor, choices))
        for contract, function in self.services:
            filled = self.guessed(contract, function, choices)
            for arguments in filled:
                yield (Call(actor, contract, function.signature, arguments, label=label),)
            if all(parameter.type == "address" for parameter in function.inputs):
                for asset in receipts:
                    surplus = asset.held_by(actor)
                    push = Call(actor, asset.name, TRANSFER, (Ref(contract), surplus))
                    yield push, Call(actor, contract, function.signature, filled[0], label=label, joined=True)

    def guessed(self, contract: str, function: Function, choices: Claims) -> list[tuple[Expr, ...]]:
        """Few for a function of which a test has given examples."""
        stage = self.stage
        is_brief = stage.is_hurried() or bool(examples_of(stage, contract, function.signature))
        filled = list(fillings(function.inputs, choices, 2 if is_brief else self.effort.fillings))
        filled += () if is_brief else self.with_no_limits(function, choices)
        if stage.examples.calls:
            return list(dict.fromkeys(with_known_structs(stage, function, each) for each in filled))
        return filled

    @staticmethod
    def with_no_limits(function: Function, choices: Claims) -> Iterator[tuple[Expr, ...]]:
        """Among several numbers, one is the amount and the rest are likely limits, best left wide open."""
        numbers = [at for at, parameter in enumerate(function.inputs) if abi.is_uint(parameter.type)]
        usual = next(fillings(function.inputs, choices, 1))
        for amount in numbers if 1 < len(numbers) <= 5 else ():
            for value, rest in product(choices(function.inputs[amount])[:3], (numbers[-1:], ())):
                wide = {at: guesses.from_now(guesses.DAY) if at in rest else ZERO for at in numbers}
                yield tuple({**dict(enumerate(usual)), **wide, amount: value}.values())


def without_waits(steps: Steps) -> Steps:
    return tuple(step for step in steps if not isinstance(step, Wait))
