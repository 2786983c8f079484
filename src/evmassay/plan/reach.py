"""The planner: how honest parties get each function to do its work.

From a state, every function is tried by every party. Calls that shut no other door are all made together, as
in a protocol's real life. The rest, and waits, are branches. A call that takes a new path is kept as a
procedure, with only those earlier steps that the path needs.
"""

import heapq
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, permutations, product

from evmassay.plan.attempts import Attempts, Kinds, holes, takes_an_id
from evmassay.plan.entries import usual_amount
from evmassay.plan.guesses import DAY, STOCKING, says
from evmassay.plan.mending import mended
from evmassay.plan.pool import Pool, ids_from, is_hers
from evmassay.plan.timing import waits
from evmassay.plan.tracing.interpreter import Slot
from evmassay.plan.tracing.solver import trace_of
from evmassay.plan.tracing.terms import BLOCK
from evmassay.scenario.abi import Function, selector
from evmassay.scenario.assets import (
    APPROVE,
    APPROVE_ALL,
    TOKEN_PLUMBING,
    TRANSFER,
    TRANSFER_FROM,
    Holdings,
    is_bare_transfer,
    minus,
)
from evmassay.scenario.assumptions import MOVE_PRICE
from evmassay.scenario.codes import STAND_IN_FEED, STAND_IN_ORACLE
from evmassay.scenario.expressions import MAX_WORD, ZERO, Expr, Math, Num, Recalled, Ref, View
from evmassay.scenario.model import Call, Door, Step, Steps, Wait, actor_of, door_of
from evmassay.scenario.rewrite import expressions, moves_a_price, names_in, rewrite_call
from evmassay.scenario.stage import Mark, Stage

Path = frozenset[Hashable]
"""The branches that a call takes, and which assets it moves which way."""

_LONGEST = 24
_A_PROXY = 1_000
"""Code of fewer bytes may only forward its calls."""
_CRUMB = 1_000
"""Less than one in so many of a usual amount is no payment."""
PART_WAY = Wait(3 * DAY)
"""Less than the week that terms are given, so that a stream or a reward is half done."""
_SETTLED = 3
_STALEST = 4
_MENDS = 3
"""How often the tracer is asked about a function that never works."""


@dataclass
class Usage:
    """All that the planner has found."""

    procedures: list[Steps] = field(default_factory=list)
    """Each ends in a call that takes a path of its own."""
    life: Steps = ()
    """A long story, in which much has happened that no one procedure needs."""
    kinds: Kinds = field(default_factory=dict)
    calls: dict[Door, list[Call]] = field(default_factory=dict)
    """Calls that have worked."""
    issuers: dict[Door, list[Recalled]] = field(default_factory=dict)
    """For each function that hands out ids, where in its result they stand."""
    deposits: dict[Door, Steps] = field(default_factory=dict)
    """The shortest procedure by which a user pays in through each function."""
    closings: dict[Door, Call] = field(default_factory=dict)
    """Calls for a part of what the books show for a user: she repays, asks to leave or withdraws."""
    loans: dict[Door, Steps] = field(default_factory=dict)
    """Steps that put up one asset, and last a call that takes out an amount of another."""
    rates: dict[tuple[int, int], float] = field(default_factory=dict)
    """For an asset that a user gets and one that she pays, the most whole units of one for the other."""
    payouts: set[Door] = field(default_factory=set)
    exits: dict[Door, tuple[Call, bool]] = field(default_factory=dict)
    """Of those, a call of each that takes no payment, and whether it takes an id."""


@dataclass(frozen=True)
class _Move:
    call: Call
    path: Path
    flows: Path
    pays_in: bool
    pays_out: bool
    changes: frozenset[Slot] = frozenset()

    @property
    def door(self) -> Door:
        return self.call.target, self.call.function


@dataclass(order=True)
class _State:
    rank: tuple[int, ...]
    steps: Steps = field(compare=False)
    taken: Path = field(compare=False)
    """The paths of its own steps."""
    stale: int = field(compare=False, default=0)
    """How many branches have been taken since one showed something new."""


class Planner:
    def __init__(self, stage: Stage, origin: Mark, numbers: Sequence[int], usage: Usage) -> None:
        self._stage, self._origin, self._numbers, self.usage = stage, origin, numbers, usage
        self._attempts = Attempts(stage, usage.kinds)
        self._doors = [
            (name, function)
            for name, function in stage.functions()
            if function.signature not in TOKEN_PLUMBING - {TRANSFER} or not stage.asset(name)
        ]
        self._parties = (*stage.scenario.honest[:2], stage.scenario.deployer)
        self._seen: set[Hashable] = set()
        self._visited: set[Hashable] = set()
        self._traces: dict[tuple[Door, int], tuple[Path, bool, frozenset[Slot]]] = {}
        self._stuck: dict[Door, list[Steps]] = {}
        self._manners: set[Hashable] = set()
        """The parts of paths that tell only who calls for whom."""
        self._for_users: set[Door] = set()
        self._idle: Counter[Door] = Counter()
        self._waiting: dict[Door, tuple[set[Slot], bool]] = {}
        """For each function that has never worked, what its failing calls have read, and whether the time."""
        self._seen_failures: set[Hashable] = set()
        self._life: Steps = ()
        self._order = count()
        self._queue = [_State((), tuple(self._approvals()), frozenset())]

    def _approvals(self) -> Iterator[Call]:
        """Those that the set-up has not given. A procedure keeps only what it needs."""
        stage = self._stage
        stage.back(self._origin)
        for asset, spender, party in product(stage.assets[1:], stage.audited, self._parties):
            function, limit = (APPROVE_ALL, Num(1)) if asset.is_nft else (APPROVE, Num(MAX_WORD))
            call = Call(party, asset.name, function, (Ref(spender), limit))
            is_new = spender != asset.name and call not in stage.scenario.setup
            if is_new and _draws_on_approvals(stage, spender) and stage.works((call,)):
                yield call

    def reach(self, transactions: int) -> None:
        """Goes on from where it stopped, until nothing is new or so many transactions are spent."""
        stage = self._stage
        limit = stage.chain.sent + transactions
        while stage.chain.sent < limit and not stage.is_hurried() and (self._queue or self._unstick()):
            self._expand(heapq.heappop(self._queue))
        life = self._life
        for step in (s for s in self._life if _approves(s) or is_bare_transfer(s, stage.audited)):
            life = shorter if self._go(shorter := tuple(each for each in life if each is not step)) else life
        self.usage.life = life
        stage.back(self._origin)

    def _go(self, steps: Steps) -> bool:
        self._stage.back(self._origin)
        return self._stage.succeeds(steps)

    def _expand(self, state: _State) -> None:
        if not self._go(state.steps):
            return
        moves, pauses = list(self._moves(state.steps)), self._pauses(state.steps)
        trunk, taken, branches = self._saturated(state, moves)
        outline = (
            frozenset((move.call.actor, move.path) for move in moves),
            state.taken,
            tuple(map(actor_of, trunk)),
        )
        reached = len(self._seen - self._manners)
        for move in moves:
            self._keep(state.steps, move)
        is_new = len(self._seen - self._manners) > reached
        if outline in self._visited or sum(not _approves(step) for step in state.steps) >= _LONGEST:
            return
        self._visited.add(outline)
        stale = 0 if is_new else state.stale
        if trunk:
            self._push((*state.steps, *trunk), taken, stale, is_trunk=True)
        elif is_new or not self._life:
            self._life = max(self._life, state.steps, key=len)
        waiting = [each for door, each in self._waiting.items() if door not in self.usage.calls]
        # A branch comes sooner if it writes what a failing check has read.
        for move in branches:
            is_wanted = any(reads & move.changes for reads, _ in waiting) or (
                move.call.function == MOVE_PRICE and bool(waiting)
            )
            longer = (*state.steps, _labelled(move.call, len(state.steps)))
            self._push(longer, state.taken | move.path, stale + 2 - is_wanted)
        for pause in pauses:
            is_wanted = any(is_timed for _, is_timed in waiting) or pause == pauses[0]
            self._push((*state.steps, pause), state.taken, stale + 2 - is_wanted + bool(trunk))

    def _push(self, steps: Steps, taken: Path, stale: int, *, is_trunk: bool = False) -> None:
        if stale <= _STALEST:
            heapq.heappush(
                self._queue,
                _State(
                    (stale, not is_trunk, not isinstance(steps[-1], Wait), next(self._order)),
                    steps,
                    taken,
                    stale,
                ),
            )

    def _pauses(self, steps: Steps) -> list[Wait]:
        if steps and isinstance(steps[-1], Wait):
            return []
        spans = waits(self._stage)[:-1]
        return list(dict.fromkeys((*spans[-2::-1], *[PART_WAY] * bool(spans), *spans[-1:])))

    def _moves(self, steps: Steps) -> Iterator[_Move]:
        """For each function, whoever has not handed out the id that it takes comes first."""
        pool, honest = Pool(self._stage, steps, self._numbers), self._stage.scenario.honest
        for target, function in self._doors:
            # A function that has long shown nothing new is tried by one party, or by the one who can.
            door = target, function.signature
            self._idle[door] += 1
            is_settled = door in self.usage.calls and self._idle[door] > _SETTLED
            parties = (
                dict.fromkeys(c.actor for c in self.usage.calls[door][:2]) if is_settled else self._parties
            )
            found = [
                move for actor in parties for move in self._moves_of(pool, steps, actor, target, function)
            ]
            is_the_owners = says(function.name, STOCKING) and any(move.pays_in for move in found)
            yield from sorted(
                found, key=lambda m: ((m.call.actor == honest[-1]) != is_the_owners, _on_her_own(m.call))
            )
        if any(actor_of(step) in honest[:2] and not _approves(step) for step in steps):
            yield from self._income()
            yield from self._price_moves(steps)

    def _moves_of(
        self, pool: Pool, steps: Steps, actor: str, target: str, function: Function
    ) -> Iterator[_Move]:
        door, label = (target, function.signature), f"{actor}_use"
        names = self._attempts.depends_on_others(target, function)
        modes = (True,) if function.signature == TRANSFER else (False, True) if names else (False,)
        calls: list[Call] = []
        for mode in modes:
            call = self._attempts.working(pool, actor, target, function, label, for_others=mode)
            if call and call not in calls:
                calls.append(call)
            elif (nearest := self._attempts.nearest) and door not in self.usage.calls:
                self._stuck.setdefault(door, []).append((*steps, _labelled(nearest, len(steps))))
                self._note_failure(nearest)
        return filter(None, map(self._observed, calls))

    def _note_failure(self, call: Call) -> None:
        door = call.target, call.function
        with self._stage.trial():
            receipt = self._stage.do(call)
        if (
            receipt.gas
            and (failure := (door, receipt.output[:100], receipt.gas // 1_000)) not in self._seen_failures
        ):
            self._seen_failures.add(failure)
            trace, (reads, is_timed) = trace_of(self._stage, call), self._waiting.get(door, (set(), False))
            is_timed |= any(condition.taint & BLOCK for _, condition in trace.branches[-2:])
            self._waiting[door] = reads | trace.reads, is_timed

    def _income(self) -> Iterator[_Move]:
        """Yield and revenue arrive as plain transfers."""
        stage, deployer = self._stage, self._stage.scenario.deployer
        for name in stage.audited:
            for asset, held in zip(stage.assets[1:], stage.holdings(deployer)[1:], strict=True):
                if held and not asset.is_nft and asset.name not in stage.audited:
                    amount = Num(usual_amount(asset, held), asset.name)
                    call = Call(deployer, asset.name, TRANSFER, (Ref(name), amount))
                    yield _Move(
                        call, frozenset([(name, asset.name)]), frozenset(), pays_in=False, pays_out=False
                    )

    def _price_moves(self, steps: Steps) -> Iterator[_Move]:
        """Once in a story, a market's price halves or doubles."""
        stage = self._stage
        feeds = [
            name for name, code in stage.contracts.items() if code.name in (STAND_IN_FEED, STAND_IN_ORACLE)
        ]
        for feed in () if any(moves_a_price(stage.scenario, step) for step in steps) else feeds:
            price = stage.maybe(View(feed, "latestAnswer()")) or 0
            for new in (price // 2, price * 2):
                call = Call(stage.scenario.deployer, feed, MOVE_PRICE, (Num(new),))
                yield _Move(call, frozenset([(feed, new)]), frozenset(), pays_in=False, pays_out=False)

    def _observed(self, call: Call) -> _Move | None:
        """None if the call fails, or changes nothing."""
        stage, door = self._stage, (call.target, call.function)
        before = stage.holdings(call.actor), stage.total(stage.audited)
        with stage.trial():
            receipt = stage.do(call)
            hers, pots = map(minus, (stage.holdings(call.actor), stage.total(stage.audited)), before)
            is_alive = all(stage.chain.code(stage.addresses[name]) for name in stage.audited)
        if not (receipt.ok and is_alive):
            return None
        # The price of the data varies with an address or an amount, and that of the path does not.
        data = stage.calldata(call.function, call.arguments)
        key = door, receipt.gas - 16 * len(data) + 12 * data.count(0)
        if key not in self._traces:
            trace, own = trace_of(stage, call), {stage.addresses[name] for name in stage.contracts}
            outside = own - {stage.addresses[name] for name in stage.audited}
            sides: Path = frozenset((door, side) for side in trace.sides if side[0][0] not in outside)
            kept = ((slot, word) for slot, (word, _) in trace.writes.items() if slot[1] >= 0)
            writes = trace.is_lost or any(word != stage.chain.storage(*slot) for slot, word in kept)
            self._traces[key] = sides, writes, frozenset(trace.changes)
        sides, writes, changes = self._traces[key]
        flows = {
            (door, whose, at, n > 0)
            for whose, flow in enumerate((hers, pots))
            for at, (asset, n) in enumerate(zip(stage.assets, flow, strict=True))
            if n
            and abs(n) * _CRUMB >= usual_amount(asset, stage.start[stage.scenario.honest[0]][at] or 10**36)
        }
        if not (writes or flows):
            return None
        given = list(expressions(call))
        by_a_user, pays_another = call.actor != stage.scenario.deployer, min(pots) < 0 and max(hers) <= 0
        names_another = any(
            isinstance(e, Ref) and e.name != call.actor and e.name in stage.actors for e in given
        )
        takes_anothers_id = any(isinstance(e, Recalled) and not is_hers(e, call.actor) for e in given)
        if by_a_user or door not in self._for_users:
            manner = door, by_a_user, names_another, takes_anothers_id, pays_another, bool(flows)
            self._manners.add(manner)
            sides |= {manner}
        self._for_users.update([door] * by_a_user)
        pays_out = min(pots) < 0 or min(hers) >= 0 < max(hers)
        return _Move(
            self._in_its_unit(call, hers),
            sides | flows,
            frozenset(flows),
            max(pots) > 0 > min(hers),
            pays_out,
            changes,
        )

    def _in_its_unit(self, call: Call, flow: Holdings) -> Call:
        """An amount is of the asset that it turns out to move."""
        moved = {abs(n): asset.name for asset, n in zip(self._stage.assets, flow, strict=True) if n}
        spent = {-n: asset.name for asset, n in zip(self._stage.assets, flow, strict=True) if n < 0}

        def named(expr: Expr) -> Expr:
            if isinstance(expr, Num) and expr.unit and expr is not call.value:
                return Num(expr.value, (moved | spent).get(expr.value, expr.unit))
            return expr

        return replace(rewrite_call(call, named), value=call.value)

    def _saturated(self, state: _State, moves: list[_Move]) -> tuple[Steps, Path, list[_Move]]:
        """The calls that can all be made, their paths with the state's, and the moves that are branches."""
        stage, trunk, taken, branches = self._stage, list[Step](), state.taken, list[_Move]()
        made = Counter((door_of(step), step.actor) for step in state.steps if isinstance(step, Call))
        open_ = list({move.door: move.call for move in moves[::-1] if move.door[0] in stage.audited}.values())
        handled: set[Door] = set()
        for move in sorted(moves, key=lambda move: not move.pays_in):
            is_second_user = move.pays_in and not made[move.door, move.call.actor]
            is_second_user &= move.call.actor != stage.scenario.deployer and not _on_her_own(move.call)
            is_second_user |= move.pays_in and self._wants_two and made[move.door, move.call.actor] == 1
            if move.call.function == MOVE_PRICE and move.call.target not in stage.audited:
                branches.append(move)
                continue
            if move.door in handled or (move.path <= taken and not is_second_user):
                continue
            handled.add(move.door)
            call, mark = _labelled(move.call, len(state.steps) + len(trunk)), stage.mark()
            others = [each for each in open_ if door_of(each) != move.door]
            is_handover = move.call.function == TRANSFER and move.call.target in stage.audited
            if (
                not (move.pays_out or is_handover)
                and stage.do(call).ok
                and all(stage.works((c,)) for c in others)
            ):
                trunk.append(call)
                taken |= move.path
            else:
                stage.back(mark)
                branches.append(move)
        return tuple(trunk), taken, branches

    @property
    def _wants_two(self) -> bool:
        """Whether some function takes two ids, so that a user should have two entries."""
        return any(self._attempts.joins_two(*door) for door in self._doors)

    def _keep(self, steps: Steps, move: _Move) -> bool:
        """Record a move whose path is new, after the fewest steps that lead to that path."""
        news = move.path - self._seen
        if not news or move.call.target not in self._stage.audited:
            return False
        call = _labelled(move.call, len(steps))
        for at in reversed(range(len(steps))):
            shorter = (*steps[:at], *steps[at + 1 :])
            if self._go(shorter) and (other := self._observed(call)) and news | move.flows <= other.path:
                steps, move = shorter, other
        self._seen |= move.path
        self._idle[move.door] = 0
        usage, procedure = self.usage, (*steps, call)
        usage.procedures.append(procedure)
        usage.calls.setdefault(move.door, []).append(call)
        self._go(procedure)
        given = {self._stage.maybe(e) for e in expressions(call) if e.kind in ("returned", "logged")}
        issued = (expr for value, expr in ids_from(self._stage, call).items() if value not in given)
        usage.issuers.setdefault(move.door, [expr for expr in issued if isinstance(expr, Recalled)][:1])
        if move.pays_out:
            usage.payouts.add(move.door)
            if move.door not in usage.exits and (pledge := self._pledge(procedure)):
                usage.loans.setdefault(move.door, (*pledge, call))
            elif not move.pays_in and call.value == ZERO:
                usage.exits.setdefault(move.door, (call, takes_an_id(self._stage, usage.kinds, call)))
        self._note_rates(procedure)
        by_a_user = call.actor != self._stage.scenario.deployer
        is_limited = any(isinstance(e, Math) and isinstance(e.left, View) for e in call.arguments)
        if (
            by_a_user
            and is_limited
            and move.door not in usage.loans
            and names_in(call).isdisjoint(set(self._parties) - {call.actor})
        ):
            usage.closings.setdefault(move.door, call)
        if by_a_user and move.pays_in and not is_limited:
            usage.deposits.setdefault(move.door, procedure)
        return True

    def _note_rates(self, procedure: Steps) -> None:
        stage, actor = self._stage, actor_of(procedure[-1]) or ""
        # What she lends herself is no part of a loan's terms.
        steps = self.usage.loans.get(door_of(procedure[-1]) or ("", ""), procedure)
        stage.back(self._origin)
        net = [0.0] * len(stage.assets)
        for step in procedure:
            held = stage.holdings(actor)
            stage.do(step)
            for at, n in enumerate(minus(stage.holdings(actor), held) if step in steps else ()):
                net[at] += n / stage.assets[at].whole
        for got, paid in permutations(range(len(net)), 2):
            if net[got] > 0 > net[paid]:
                rates = self.usage.rates
                rates[got, paid] = max(rates.get((got, paid), 0), net[got] / -net[paid])

    def _pledge(self, procedure: Steps) -> Steps:
        """If its last call borrows one asset against another, her steps that put that one up."""
        stage, call, flows = self._stage, procedure[-1], list[Holdings]()
        assert isinstance(call, Call)
        stage.back(self._origin)
        for step in procedure:
            held = stage.holdings(call.actor)
            stage.do(step)
            flows.append(minus(stage.holdings(call.actor), held))
        lent = [at for at, n in enumerate(flows[-1]) if n > 0]
        hers = [
            (step, flow)
            for step, flow in zip(procedure[:-1], flows, strict=False)
            if actor_of(step) == call.actor and not any(flow[at] for at in lent)
        ]
        has_an_amount = any(kind == "amount" for _, kind, _ in holes(stage, self.usage.kinds, call))
        is_a_loan = has_an_amount and lent and min(flows[-1]) >= 0 and any(min(flow) < 0 for _, flow in hers)
        return tuple(step for step, _ in hers) if is_a_loan else ()

    def _unstick(self) -> bool:
        """Ask the tracer about a function that no guess opens: it may want an exact value or a signature."""
        while self._stuck:
            door, attempts = self._stuck.popitem()
            latest = {tuple(map(door_of, steps)): steps for steps in attempts[::-1]}
            for steps in [] if door in self.usage.calls else sorted(latest.values(), key=len)[-_MENDS:]:
                self._stage.back(self._origin)
                found = mended(self._stage, steps) or ()
                past, call = found[:-1], found[-1] if found else None
                move = self._observed(call) if isinstance(call, Call) and self._go(past) else None
                if move and self._keep(past, move):
                    self._push(self.usage.procedures[-1], move.path, 0)
                    return True
        return False


def _draws_on_approvals(stage: Stage, contract: str) -> bool:
    code = stage.chain.code(stage.addresses[contract])
    return len(code) < _A_PROXY or selector(TRANSFER_FROM) in code


def _labelled(call: Call, place: int) -> Call:
    return replace(call, label=f"{call.actor}_use{place + 1}")


def _approves(step: Step) -> bool:
    return isinstance(step, Call) and step.function in (APPROVE, APPROVE_ALL)


def _on_her_own(call: Call) -> bool:
    return any(is_hers(expr, call.actor) for expr in expressions(call))
