"""Other ways to make a call that works, each of which may open a path of its own."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import islice, product

from evmassay.plan.attempts import Attempts
from evmassay.plan.effects import Effect, Effects
from evmassay.plan.guesses import SIDES, says
from evmassay.plan.kinds import Kinds
from evmassay.plan.pool import Pool, slots
from evmassay.plan.sizing import enlarged, paid_in_ether, with_more
from evmassay.scenario.expressions import ZERO, Num
from evmassay.scenario.model import Call, Door
from evmassay.scenario.rewrite import placed
from evmassay.scenario.stage import Stage

_MEMBERS = range(5)
_FLIPPED_IN = 6
_CHOSEN_IN = 3
"""In how many states the other values of an enum, or of a second amount, are tried."""


class Alternatives:
    def __init__(self, stage: Stage, effects: Effects, kinds: Kinds, seen: set[Hashable]) -> None:
        """`seen` is the planner's own set of the paths that it has kept."""
        self._stage, self._effects, self._kinds, self._seen = stage, effects, kinds, seen
        self._users = stage.scenario.honest[:-1][:2]
        self._chosen: Counter[Door] = Counter()
        self._flipped: Counter[Door] = Counter()
        self._seconded: Counter[Door] = Counter()
        self._halved: Counter[Door] = Counter()
        self._enlarged: set[Door] = set()
        self.smaller: dict[Call, list[Call]] = {}
        """For each large payment, the lesser ones that were tried before it."""

    def large_payments(self, moves: list[Effect]) -> Iterator[Effect]:
        """A goal or a cap may be far off. The least that takes another path, or else the most that works."""
        for move in moves:
            if move.pays_in and move.call.actor in self._users and move.door not in self._enlarged:
                self._enlarged.add(move.door)
                larger = [each for each in map(self._effects.of, enlarged(move.call)) if each]
                others = [each for each in larger if each.branches != move.branches]
                for each in others[:1] or larger[-1:]:
                    smaller = [other.call for other in larger[: larger.index(each)]]
                    self.smaller[replace(each.call, label=None)] = smaller
                    yield replace(each, manner=each.manner | {(move.door, "large")})

    def other_choices(self, moves: list[Effect]) -> Iterator[Effect]:
        """Each value of an enum, such as an outcome, may make a later call take another path."""
        for move in moves:
            call, function = move.call, self._stage.function(move.call)
            given = slots(function.inputs, call.arguments) if function else ()
            enums = [place for place, each, _ in given if each.is_an_enum]
            for place, value in product(enums[-1:] if self._chosen[move.door] < _CHOSEN_IN else (), _MEMBERS):
                other = replace(call, arguments=placed(call.arguments, place, Num(value)))
                if other != call and (each := self._effects.of(other)):
                    yield replace(each, manner=each.manner | {(move.door, value)})
            self._chosen[move.door] += 1

    def other_sides(self, pool: Pool, moves: list[Effect]) -> Iterator[Effect]:
        """A flag's other value may need other numbers too, as a bid does where an ask has worked."""
        stage, attempts = self._stage, Attempts(self._stage, self._kinds)
        for door, move in {move.door: move for move in moves[::-1]}.items():
            call, function = move.call, stage.function(move.call)
            flags = [at for at, each in enumerate(function.inputs if function else ()) if each.type == "bool"]
            if not (function and flags and call.actor in self._users and self._flipped[door] < _FLIPPED_IN):
                continue
            self._flipped[door] += 1
            other = attempts.working(
                pool,
                call.actor,
                call.target,
                function,
                call.label or "",
                goal=self._effects.does_something,
                given={(flags[0],): Num(int(call.arguments[flags[0]] == ZERO))},
            )
            if (
                other
                and (each := self._effects.of(other))
                and not each.branches <= move.branches | self._seen
            ):
                yield each

    def with_second_amounts(self, moves: list[Effect]) -> Iterator[Effect]:
        """One that was left at zero may ask for something more, as a loan against the same call's pledge."""
        for move in moves:
            amounts = [(p, e) for p, kind, e in self._kinds.holes(self._stage, move.call) if kind == "amount"]
            is_due = move.pays_in and self._seconded[move.door] < _CHOSEN_IN
            self._seconded[move.door] += is_due
            others = filter(None, map(self._effects.of, with_more(move.call, amounts) if is_due else ()))
            yield from islice((each for each in others if not each.flows <= move.flows | self._seen), 1)

    def with_one_amount(self, pool: Pool, moves: list[Effect]) -> Iterator[Effect]:
        """A call that pays out two amounts may be a loan with one alone, and an exit with the other."""
        stage, attempts = self._stage, Attempts(self._stage, self._kinds)
        for door, move in {move.door: move for move in moves[::-1] if move.pays_out}.items():
            call, function = move.call, stage.function(move.call)
            amounts = [place for place, kind, _ in self._kinds.holes(stage, call) if kind == "amount"]
            if not (function and len(amounts) == 2 and self._halved[door] < _CHOSEN_IN) or move.costs:
                continue
            self._halved[door] += 1
            for place in amounts:
                other = attempts.working(
                    pool, call.actor, call.target, function, call.label or "", given={place: ZERO}
                )
                if other and (each := self._effects.of(other)) and not each.flows <= move.flows:
                    yield replace(each, manner=each.manner | {(door, place)})

    def in_ether(self, moves: list[Effect]) -> Iterator[Effect]:
        """A payable function that takes a token may take ether too, under an address that is no token."""
        for move in moves:
            call, function = move.call, self._stage.function(move.call)
            is_open = (
                function and function.payable and move.pays_in and (move.door, "ether") not in self._seen
            )
            for other in paid_in_ether(self._stage, call) if is_open else ():
                if (each := self._effects.of(other)) and each.pays_in:
                    yield replace(each, manner=each.manner | {(move.door, "ether")})
                    break

    def on_the_other_side(self, move: Effect) -> Effect:
        """Where a payment comes with a choice, as a bet does, the second user chooses otherwise."""
        call = move.call
        if move.pays_in and call.actor == self._users[-1]:
            function = self._stage.function(call)
            for place, parameter, given in slots(function.inputs if function else (), call.arguments):
                # A side may also be the index of a pool.
                is_a_choice = self._kinds.of(move.door, parameter) == "choice" or says(parameter.name, SIDES)
                if is_a_choice and given in (ZERO, Num(1)):
                    other = placed(call.arguments, place, ZERO if given != ZERO else Num(1))
                    opposed = self._effects.of(replace(call, arguments=other))
                    return opposed if opposed and opposed.pays_in else move
        return move
