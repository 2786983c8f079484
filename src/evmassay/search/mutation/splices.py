"""The planner's procedures with attackers in every part, and joined to what users have in the story."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, islice, product

from evmassay.plan.pool import Kind
from evmassay.plan.sizing import in_full
from evmassay.scenario.abi import input_types
from evmassay.scenario.assets import is_approval
from evmassay.scenario.expressions import Expr, Items, Ref
from evmassay.scenario.model import Call, Step, Steps, door_of
from evmassay.scenario.rewrite import placed, scaled
from evmassay.search.executor import Executor
from evmassay.search.mutation.twists import in_turn, longest

_MOST_IDS = 3
_MOST_JOINS = 3
"""Of the calls that work on a user's entry, for one procedure."""
_MOST_LIVES = 4
_MOST_POSITIONS = 4
_HALF = Fraction(1, 2)


class Splices:
    """Each is found by playing it after the story. The stage is left anywhere."""

    def __init__(self, executor: Executor) -> None:
        mutators = executor.mutators
        self._executor, self._stage, self._random = executor, executor.stage, mutators.random
        self._copies, self._words = mutators.copies, mutators.words
        self._theirs = self._copies.ids(executor.story.steps)[:_MOST_IDS]

    def each(self) -> Iterator[Steps]:
        """Those that are tried once in each story."""
        firsts = self._copies.usage.procedures[::-1]
        procedures = [s for s in {door_of(s[-1]): s for s in firsts}.values() if self._takes_an_id(s[-1])]
        procedures.sort(key=len, reverse=True)
        yield from in_turn(self._joined(procedures), self._second_lives(), self._pairs())

    def _second_lives(self) -> Iterator[Steps]:
        """She goes through a procedure and leaves, and then through it again without one of its calls."""
        executor, account = self._executor, self._executor.attackers[0]
        for procedure in sorted(longest(self._copies.usage.procedures), key=len, reverse=True)[:_MOST_LIVES]:
            life = self._played(iter(self._retold(procedure, account, _HALF, alone=True)))
            leaving = executor.departure.take((account,), self._copies.ids(life))
            calls = [step for step in life if isinstance(step, Call) and not is_approval(step)]
            for left_out in calls[1:]:
                again = (replace(s) for s in life if s is not left_out and not is_approval(s))
                yield self._played(chain(life, leaving, again))

    def _pairs(self) -> Iterator[Steps]:
        """A call that takes several ids gets that of a position of hers, and that of a new one."""
        usage, attackers = self._copies.usage, self._executor.attackers
        positions = [*usage.loans.values(), *usage.deposits.values(), *longest(usage.procedures)]
        with_new_ids = (steps for steps in usage.procedures[::-1] if self._copies.ids(steps[:-1]))
        for *opening, last in {door_of(steps[-1]): steps for steps in with_new_ids}.values():
            assert isinstance(last, Call)
            ids_at = [place for place, kind, _ in self._copies.holes(last) if kind == "id"]
            types = input_types(last.function)
            has_a_list = any(len(place) == 2 and types[place[0]].endswith("[]") for place in ids_at)
            if len(ids_at) < 2 and not has_a_list:
                continue
            for position, owner in product((*positions[:_MOST_POSITIONS], tuple(opening)), attackers):
                hers = self._retold(position, attackers[0], _HALF, alone=True)
                his = self._retold(tuple(opening), owner, _HALF, alone=True, tag="two")
                played, issued = self._played(iter(hers)), len(self._copies.ids(hers))
                played += tuple(step for step in his if self._stage.do(step).ok)
                ids = self._copies.ids(played)
                pairs = product(ids[-issued:][:2], ids[:-issued][:2]) if issued else ()
                calls = (call for pair in pairs for call in self._for_two_ids(last, *pair))
                working = list(islice((call for call in calls if self._stage.works((call,))), _MOST_JOINS))
                yield from ((*played, call) for call in working)

    def _for_two_ids(self, example: Call, one: Expr, other: Expr) -> Iterator[Call]:
        for key, second in ((one, other), (other, one)):
            call = in_full(self._copies.bound(example, self._executor.attackers[0], key))
            places = [place for place, kind, _ in self._copies.holes(call) if kind == "id"]
            if len(places) > 1:
                yield replace(call, arguments=placed(call.arguments, places[1], second))
            else:
                yield replace(call, arguments=placed(call.arguments, places[0][:-1], Items((key, second))))

    def _joined(self, procedures: list[Steps]) -> Iterator[Steps]:
        """On her own way up to a call on a user's entry, her contract or another token may stand for one."""
        account = self._executor.attackers[0]
        for procedure in procedures if self._theirs else ():
            *before, last = self._retold(procedure, account, _HALF, alone=True)
            assert isinstance(last, Call)
            tokens = dict.fromkeys(self._values(before, "contract")) if len(before) > 1 else {}
            for changes in ({}, *({token: each} for token in tokens for each in self._in_place_of(token))):
                played = self._played(self._with(step, changes) for step in before)
                calls = self._for_other_ids(last, self._copies.ids(played), with_theirs=True)
                working = list(islice((call for call in calls if self._stage.works((call,))), _MOST_JOINS))
                yield from ((*played, call) for call in working if played)

    def _in_place_of(self, token: Expr) -> list[Expr]:
        old = self._stage.asset(token.name) if isinstance(token, Ref) else None
        alike = (Ref(each.name) for each in self._words.tokens if old and each.is_nft == old.is_nft)
        return [self._words.puppet, *islice((each for each in alike if each != token), 2)]

    def any(self, actor: str, size: Fraction) -> Steps:
        """The beginning of one, perhaps with her contract for a token or with a user in one of its parts."""
        random = self._random
        steps = random.choice(self._copies.usage.procedures)
        steps = self._retold(steps, actor, size, alone=random.random() < 0.3)
        steps = steps[: len(steps) - (random.random() < 0.4)]
        changes: dict[Expr, Expr] = {}
        others: list[tuple[Kind, list[Expr], float]] = [
            ("contract", [self._words.puppet], 0.3),
            ("id", self._theirs, 0.3),
            ("person", list(self._words.victims), 0.3),
        ]
        for kind, values, chance in others:
            if values and (given := self._values(list(steps), kind)) and random.random() < chance:
                changes[random.choice(given)] = random.choice(values)
        return self._played(self._with(step, changes) for step in steps)

    def _retold(self, steps: Steps, actor: str, size: Fraction, *, alone: bool, tag: str = "own") -> Steps:
        """What the outside world does is left out."""
        other = actor if alone else self._words.accomplices[actor].name
        audited = self._stage.audited
        own = tuple(s for s in steps if not isinstance(s, Call) or is_approval(s) or s.target in audited)
        return scaled(self._copies.played_by(own, actor, other, tag), size)

    def _takes_an_id(self, step: Step) -> bool:
        return isinstance(step, Call) and self._copies.takes_an_id(step)

    def _values(self, steps: list[Step], kind: Kind) -> list[Expr]:
        calls = (step for step in steps if isinstance(step, Call) and not is_approval(step))
        return [given for call in calls for _, each, given in self._copies.holes(call) if each == kind]

    def _with(self, step: Step, changes: dict[Expr, Expr]) -> Step:
        if not (changes and isinstance(step, Call)) or is_approval(step):
            return step
        arguments = step.arguments
        for place, _, old in self._copies.holes(step):
            arguments = placed(arguments, place, changes.get(old, old))
        return replace(step, arguments=arguments)

    def _played(self, steps: Iterator[Step]) -> Steps:
        """Those that work. Ids of two kinds that were alike in the procedure may differ after the story."""
        self._executor.go_to_end()
        played: list[Step] = []
        for step in steps:
            others = self._for_other_ids(step, self._copies.ids(played)) if isinstance(step, Call) else ()
            played += islice((each for each in chain([step], others) if self._stage.do(each).ok), 1)
        return tuple(played)

    def _for_other_ids(self, call: Call, hers: list[Expr], *, with_theirs: bool = False) -> Iterator[Call]:
        places = [place for place, kind, _ in self._copies.holes(call) if kind == "id"][:2]
        ids = [*hers[:_MOST_IDS], *self._theirs * with_theirs]
        for picks in product(ids, repeat=len(places)) if places else ():
            arguments = call.arguments
            for place, pick in zip(places, picks, strict=True):
                arguments = placed(arguments, place, pick)
            if not with_theirs or not set(picks).isdisjoint(self._theirs):
                yield replace(call, arguments=arguments)
