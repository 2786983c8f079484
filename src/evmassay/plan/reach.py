"""The planner: how honest parties get each function to do its work.

From a state, every function is tried by every party. Calls that shut no other door are all made together, as
in a protocol's real life. The rest, and waits, are branches, and a branch comes sooner if it writes what a
failing check has read. A call that takes a new path is kept as a procedure, with only those earlier steps
that the path needs.
"""

import heapq
import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count, product

from evmassay.plan.alternatives import Alternatives
from evmassay.plan.attempts import Attempts
from evmassay.plan.calibration import calibrate
from evmassay.plan.effects import Effect, Effects, Marks
from evmassay.plan.examples import examples_of
from evmassay.plan.failures import Failures
from evmassay.plan.guesses import STOCKING, says
from evmassay.plan.kinds import kinds_on
from evmassay.plan.limits import strained
from evmassay.plan.mending import mended
from evmassay.plan.outside_world import income, price_moves
from evmassay.plan.pool import Pool, is_hers
from evmassay.plan.shortening import Shortening
from evmassay.plan.timing import PART_WAY, waits
from evmassay.plan.usage import Usage
from evmassay.plan.wiring import rewires, wiring
from evmassay.scenario.abi import Function, is_mentioned
from evmassay.scenario.assets import (
    APPROVE,
    APPROVE_ALL,
    TOKEN_PLUMBING,
    TRANSFER,
    TRANSFER_FROM,
    is_approval,
    is_bare_transfer,
)
from evmassay.scenario.assumptions import MOVE_PRICE
from evmassay.scenario.expressions import MAX_WORD, ZERO, Num, Ref
from evmassay.scenario.model import Call, Door, Steps, Wait, actor_of, door_of
from evmassay.scenario.rewrite import expressions, moves_a_price, scaled
from evmassay.scenario.stage import Mark, Stage

_LONGEST = 24
_A_PROXY = 1_000
"""Code of fewer bytes may only forward its calls."""
_SETTLED = 3
"""A function that has shown nothing new in so many states is tried only by those who have used it."""
_STALEST = 4
_DRAWING = (
    TRANSFER_FROM,
    "safeTransferFrom(address,address,uint256)",
    "safeTransferFrom(address,address,uint256,bytes)",
)
_MOST_AWAITED = 2
_LARGER = (Fraction(10), Fraction(1_000))
_FOR_STORIES = 0.5
"""The share of the transactions after which no more of the given stories are followed."""
_FOR_LESSONS = 0.4
"""The share after which it starts afresh, if it has found better numbers."""
_FOR_GUESSES = 0.6
"""The share of the transactions after which the tracer is asked, even if states are left."""


def reach(
    stage: Stage,
    numbers: Sequence[int],
    transactions: int,
    stories: Sequence[Steps] = (),
    persistence: int = 1,
) -> Usage:
    """From the stage's present state, where it is left. `numbers` are those that the source mentions.

    It begins with what the `stories` show, such as a project's tests. While a function has never worked, it
    spends up to `persistence` times the transactions.
    """
    with stage.trial():
        origin, began = stage.mark(), stage.chain.sent
        planner = _Planner(stage, origin, numbers, persistence)
        planner.follow(stories, _FOR_STORIES * transactions)
        planner.explore(transactions, until=began + _FOR_LESSONS * transactions)
        stage.back(origin)
        # Its states are built on numbers that later calls have shown to be foolish.
        if not stories and calibrate(stage, planner.usage):
            planner = _Planner(stage, origin, numbers, persistence)
        planner.explore(transactions)
        return planner.finished()


@dataclass(order=True)
class _State:
    rank: tuple[int, ...]
    steps: Steps = field(compare=False)
    taken: Marks = field(compare=False, default=frozenset())
    """The paths of its own steps."""
    stale: int = field(compare=False, default=0)
    """Grows with each branch that is taken after the last one that showed something new."""


class _Planner:
    def __init__(self, stage: Stage, origin: Mark, numbers: Sequence[int], persistence: int) -> None:
        self._persistence, self._began = persistence, stage.chain.sent
        self._stage, self._origin, self._numbers = stage, origin, numbers
        self.usage = Usage(kinds=kinds_on(stage))
        self._attempts, self._effects = Attempts(stage, self.usage.kinds), Effects(stage)
        self._doors = [
            (name, function)
            for name, function in stage.functions()
            if function.signature not in TOKEN_PLUMBING - {TRANSFER} or not stage.asset(name)
        ]
        self._wiring = wiring(stage)
        self._users, self._owner = stage.scenario.honest[:-1][:2], stage.scenario.deployer
        self._seen: set[Hashable] = set()
        self._visited: set[Hashable] = set()
        self._idle: Counter[Door] = Counter()
        self._strained: set[Hashable] = set()
        self._failures: dict[Door, Failures] = {}
        self._awaited: set[Wait] = set()
        """In the present state, the waits after which a function that has never worked gets further."""
        self._alternatives = Alternatives(stage, self._effects, self.usage.kinds, self._seen)
        self._shortening = Shortening(stage, origin, self._effects, self._alternatives.smaller)
        self._life: Steps = ()
        self._order = count()
        self._queue = [_State((), tuple(self._approvals()))]

    def follow(self, stories: Sequence[Steps], transactions: float) -> None:
        for story in sorted(stories, key=len):
            if self._stage.chain.sent - self._began < transactions:
                self._follow(story)

    def explore(self, transactions: int, until: float = math.inf) -> None:
        chain = self._stage.chain
        while chain.sent < min(self._began + self._allowance(transactions), until):
            if self._stage.is_hurried():
                break
            if not self._queue or chain.sent - self._began > _FOR_GUESSES * transactions:
                self._mend()
            if not self._queue:
                break
            self._expand(heapq.heappop(self._queue))

    def finished(self) -> Usage:
        stage, life = self._stage, self._life
        for step in (s for s in self._life if is_approval(s) or is_bare_transfer(s, stage.audited)):
            life = shorter if self._go(shorter := tuple(each for each in life if each is not step)) else life
        self.usage.life = life
        for door, failures in self._failures.items():
            if failures.furthest and door not in self.usage.calls:
                self.usage.nearest[door] = failures.furthest[1]
        stage.back(self._origin)
        self.usage.lengthen_waits(stage)
        self.usage.note_requests(stage)
        return self.usage

    def _allowance(self, transactions: int) -> int:
        is_stuck = any(door not in self.usage.calls for door in self._failures)
        return transactions * (self._persistence if is_stuck else 1)

    def _follow(self, story: Steps) -> None:
        self._go(())
        for at, step in enumerate(story):
            if self._stage.is_hurried():
                return
            if isinstance(step, Call) and step.target in self._stage.audited and not is_approval(step):
                known = len(self.usage.procedures)
                self._go_on_from(story[:at], self._effects.of(step))
                if len(self.usage.procedures) > known:
                    self._go(story[:at])
            self._stage.do(step)

    def _go_on_from(self, past: Steps, move: Effect | None) -> None:
        """With a call that was not found by trying it in one of the states."""
        if move and self._keep(past, move):
            self._push(_State((), self.usage.procedures[-1], move.path), [], 0)

    def _go(self, steps: Steps) -> bool:
        self._stage.back(self._origin)
        return self._stage.succeeds(steps)

    def _approvals(self) -> Iterator[Call]:
        """Those that the set-up has not given. A procedure keeps only what it needs."""
        stage = self._stage
        for asset, spender, party in product(stage.assets[1:], stage.audited, (*self._users, self._owner)):
            function, limit = (APPROVE_ALL, Num(1)) if asset.is_nft else (APPROVE, Num(MAX_WORD))
            call = Call(party, asset.name, function, (Ref(spender), limit))
            code = stage.chain.code(stage.addresses[spender])
            is_new = spender != asset.name and call not in stage.scenario.setup
            draws = len(code) < _A_PROXY or any(is_mentioned(each, code) for each in _DRAWING)
            if is_new and draws and stage.works((call,)):
                yield call

    def _expand(self, state: _State) -> None:
        if not self._go(state.steps):
            return
        self._awaited.clear()
        pool = Pool(self._stage, state.steps, self._numbers)
        moves, pauses = list(self._moves(pool, state.steps)), self._pauses(state.steps)
        others = [*self._alternatives.large_payments(moves), *self._alternatives.other_choices(moves)]
        otherwise = [*self._alternatives.in_ether(moves), *self._alternatives.with_second_amounts(moves)]
        otherwise += self._alternatives.other_sides(pool, moves)
        otherwise += self._alternatives.with_one_amount(pool, moves)
        trunk, branches = self._saturated(state, moves)
        audited = (move for move in moves if move.call.target in self._stage.audited)
        is_new = any(not (move.branches | move.flows) <= self._seen for move in audited)
        for move in (*moves, *otherwise):
            if self._keep(state.steps, move):
                self._second(self.usage.procedures[-1])
        for move in (*others, *otherwise):
            self._push(state, [move], state.stale + move.pays_in)
        available = frozenset((move.call.actor, move.path) for move in moves)
        outline = available, state.taken, tuple(move.call.actor for move in trunk)
        if outline in self._visited or sum(not is_approval(step) for step in state.steps) >= _LONGEST:
            return
        self._visited.add(outline)
        stale = 0 if is_new else state.stale
        if trunk:
            self._push(state, trunk, stale)
        elif is_new or not self._life:
            self._life = max(self._life, state.steps, key=len)
        failing = [each for door, each in self._failures.items() if door not in self.usage.calls]
        for move in branches:
            is_wanted = any(each.reads & move.changes or move.call.function == MOVE_PRICE for each in failing)
            self._push(state, [move], stale + 2 - is_wanted)
        for pause in sorted(self._awaited, key=lambda wait: wait.seconds)[:_MOST_AWAITED]:
            self._push(replace(state, steps=(*state.steps, pause)), [], stale + bool(trunk))
        for pause in (pause for pause in pauses if pause not in self._awaited):
            is_wanted = any(each.timed for each in failing) or pause == pauses[0]
            self._push(replace(state, steps=(*state.steps, pause)), [], stale + 2 - is_wanted + bool(trunk))

    def _second(self, steps: Steps) -> None:
        """Another user makes the same call at once, as a quorum needs, if it moves no asset."""
        call = steps[-1]
        if isinstance(call, Call) and call.actor in self._users and self._go(steps):
            other = next((user for user in self._users if user != call.actor), call.actor)
            move = self._effects.of(replace(call, actor=other))
            if move and not (move.pays_in or move.pays_out):
                self._go_on_from(steps, move)

    def _push(self, state: _State, moves: list[Effect], stale: int) -> None:
        """Among states that are as stale, trunks come first, and then waits."""
        places = enumerate(moves, _next_place(state.steps))
        steps = (*state.steps, *(_labelled(move.call, at) for at, move in places))
        rank = stale, stale > state.stale, bool(moves), next(self._order)
        if stale <= _STALEST:
            taken = state.taken.union(*(move.path for move in moves))
            heapq.heappush(self._queue, _State(rank, steps, taken, stale))

    def _pauses(self, steps: Steps) -> list[Wait]:
        if steps and isinstance(steps[-1], Wait):
            return []
        spans = waits(self._stage)[:-1]
        return list(dict.fromkeys((*spans[-2::-1], *[PART_WAY] * bool(spans), *spans[-1:])))

    def _moves(self, pool: Pool, steps: Steps) -> Iterator[Effect]:
        """Of each function, a user's call comes first, and rather on another's entry than on her own."""
        for target, function in self._doors:
            door, parties = (target, function.signature), [*self._users, self._owner]
            parties = parties[:-1] if door in self._wiring else parties
            self._idle[door] += 1
            if door in self.usage.calls and self._idle[door] > _SETTLED:
                parties = list(dict.fromkeys(call.actor for call in self.usage.calls[door][:2]))
            found = [
                move for actor in parties for move in self._moves_of(pool, steps, actor, target, function)
            ]
            found = [move for move in found if not (door in self._wiring and rewires(self._stage, move.call))]
            is_the_owners = says(function.name, STOCKING) and any(move.pays_in for move in found)
            found.sort(
                key=lambda move: ((move.call.actor == self._owner) != is_the_owners, _on_her_own(move.call))
            )
            yield from found or self._by_a_role(pool, steps, target, function)
        if any(actor_of(step) in self._users and not is_approval(step) for step in steps):
            has_moved = any(moves_a_price(self._stage.scenario, step) for step in steps)
            events = (*income(self._stage), *(() if has_moved else price_moves(self._stage)))
            yield from (Effect(call, frozenset([call])) for call in events)

    def _by_a_role(self, pool: Pool, steps: Steps, target: str, function: Function) -> list[Effect]:
        """A test shows who else makes the call, as a keeper does. What she pays or is paid is no duty."""
        actors = (call.actor for call in examples_of(self._stage, target, function.signature))
        role = next((name for name in actors if name not in (*self._users, self._owner)), None)
        moves = self._moves_of(pool, steps, role, target, function) if role else ()
        return [move for move in moves if not any(self._stage.flow((move.call,), move.call.actor))]

    def _moves_of(
        self, pool: Pool, steps: Steps, actor: str, target: str, function: Function
    ) -> Iterator[Effect]:
        modes = (False, True) if self._attempts.depends_on_others(target, function) else (False,)
        calls, goal = list[Call](), self._effects.does_something
        for mode in (True,) if function.signature == TRANSFER else modes:
            call = self._attempts.working(
                pool, actor, target, function, f"{actor}_use", goal=goal, for_others=mode, in_part=True
            )
            if call and call not in calls:
                calls.append(call)
            if self._attempts.nearest and (target, function.signature) not in self.usage.calls:
                self._note_failure(steps, self._attempts.nearest)
        moves = list(filter(None, map(self._effects.of, calls)))
        # The owner makes a grant out to another, and not to himself.
        is_a_grant = (
            actor == self._owner and len(moves) > 1 and moves[0].pays_in and Ref(actor) in calls[0].arguments
        )
        return map(self._alternatives.on_the_other_side, moves[is_a_grant:])

    def _note_failure(self, steps: Steps, call: Call) -> None:
        failures = self._failures.setdefault((call.target, call.function), Failures())
        if wait := failures.note(self._stage, steps, _labelled(call, _next_place(steps))):
            self._awaited.add(wait)

    def _saturated(self, state: _State, moves: list[Effect]) -> tuple[list[Effect], list[Effect]]:
        """The moves that can all be made, and those that are branches."""
        stage, trunk, branches = self._stage, list[Effect](), list[Effect]()
        made = Counter((door_of(step), step.actor) for step in state.steps if isinstance(step, Call))
        open_ = {move.door: move.call for move in moves[::-1] if move.call.target in stage.audited}
        taken, handled = state.taken, set[Door]()
        for move in sorted(moves, key=lambda move: not move.pays_in):
            if moves_a_price(stage.scenario, move.call):
                branches.append(move)
            elif move.door not in handled and (not move.path <= taken or self._is_another_stake(move, made)):
                handled.add(move.door)
                call, mark = _labelled(move.call, _next_place(state.steps) + len(trunk)), stage.mark()
                others = (each for door, each in open_.items() if door != move.door)
                is_handover = call.function == TRANSFER and call.target in stage.audited
                is_made = not (move.pays_out or is_handover) and stage.do(call).ok
                if is_made and all(stage.works((each,)) for each in others):
                    trunk.append(move)
                    taken |= move.path
                else:
                    stage.back(mark)
                    branches.append(move)
        return trunk, branches

    def _is_another_stake(self, move: Effect, made: Counter[tuple[Door | None, str]]) -> bool:
        """A second user pays in too. Where some function takes two ids, each pays in twice."""
        times = made[move.door, move.call.actor]
        if times == 1:
            opens = move.pays_in or bool(self.usage.issuers.get(move.door))
            return opens and any(self._attempts.joins_two(*door) for door in self._doors)
        return move.pays_in and not (times or move.call.actor == self._owner or _on_her_own(move.call))

    def _keep(self, steps: Steps, move: Effect) -> bool:
        """Record a move whose path is new, after the fewest and mildest steps that lead to that path."""
        news = move.path - self._seen
        if not news or move.call.target not in self._stage.audited:
            return False
        told = (*steps, _labelled(move.call, _next_place(steps)))
        # No run shows this mark, which only tells that ether has been tried.
        self._seen |= (mark := news & {(move.door, "ether")})
        news -= mark
        shortest, move = self._shortening.fewest(told, move, news)
        told, move = self._shortening.mildest(shortest, move, news)
        if told != shortest:
            # A position near its limit opens calls that the larger one has kept shut.
            self._push(_State((), told, move.path), [], 1)
        told = self._shortening.with_her_own_pledge(told, move)
        *before, call = told
        assert isinstance(call, Call)
        self._seen |= move.path
        self._idle[move.door] = 0
        self._stage.back(self._origin)
        self.usage.add(self._stage, tuple(before), replace(move, call=call))
        self._strain(tuple(before), call)
        return True

    def _strain(self, before: Steps, call: Call) -> None:
        """Only a position at its limit is liquidated when the price moves."""
        stage, use = self._stage, (door_of(call), tuple(each == ZERO for each in call.arguments))
        if call.actor not in self._users or use in self._strained or not price_moves(stage):
            return
        self._go(before)
        for most, move in product(list(strained(stage, self.usage.kinds, call))[:1], price_moves(stage)):
            self._strained.add(use)
            self._push(_State((), (*before, most, move)), [], 0)

    def _mend(self) -> None:
        """Ask the tracer about functions that no guess opens: they may want an exact value or a signature."""
        for door, failures in self._failures.items():
            # While there are states left, a function is worth asking about only once it fails in a new way.
            for steps in failures.take_attempts() if failures.has_news or not self._queue else ():
                if door in self.usage.calls or self._stage.is_hurried():
                    break
                self._stage.back(self._origin)
                found = mended(self._stage, steps, self._effects.does_something) or self._with_larger_stakes(
                    steps
                )
                if found:
                    self._go_on_from(found[:-1], self._shortening.last_of(found))

    def _with_larger_stakes(self, steps: Steps) -> Steps:
        """A call may need a goal to be reached, or a pledge that is worth the least loan."""
        *before, call = steps
        assert isinstance(call, Call)
        function = self._stage.function(call)
        for past in dict.fromkeys(scaled(tuple(before), factor) for factor in _LARGER):
            if function and past != tuple(before) and self._go(past):
                pool, label = Pool(self._stage, past, self._numbers), call.label or ""
                attempts = Attempts(self._stage, self.usage.kinds)
                if found := attempts.working(pool, call.actor, call.target, function, label, in_part=True):
                    return *past, found
        return ()


def _labelled(call: Call, place: int) -> Call:
    return replace(call, label=f"{call.actor}_use{place + 1}")


def _next_place(steps: Steps) -> int:
    """A procedure keeps the labels that its steps had in a longer story."""
    numbers = (step.label.partition("_use")[2] for step in steps if isinstance(step, Call) and step.label)
    return max([len(steps), *(int(each) for each in numbers if each.isdigit())])


def _on_her_own(call: Call) -> bool:
    return any(is_hers(expr, call.actor) for expr in expressions(call))
