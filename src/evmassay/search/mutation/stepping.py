"""The moves of a walk. Each is played on the stage, and is kept only if it works."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from evmassay.chain.machine import executed
from evmassay.plan.sizing import in_full
from evmassay.plan.timing import PART_WAY
from evmassay.plan.tracing.solver import Solver, trace_of
from evmassay.scenario.assets import TRANSFER
from evmassay.scenario.expressions import ZERO, Expr, Math, Num, Ref
from evmassay.scenario.model import Call, Callback, Door, Step, Steps, Wait
from evmassay.scenario.player import ANSWER_TO, Unanswered
from evmassay.scenario.rewrite import placed
from evmassay.search.executor import Executor
from evmassay.search.feedback import Path, Trails
from evmassay.search.mutation.mutators import LAST, Plan
from evmassay.search.mutation.twists import may_call_back
from evmassay.search.mutation.variations import Variations

_TRIES = 3
"""Of one function, before another is drawn."""
_HOPELESS = 60
"""A function that has failed so often, and never worked, is seldom drawn."""
_SAME_PATH = 500
"""With a callback or in a lap, calls whose gas differs by less than this are taken to do the same."""
_LIGHT = 70_000
"""A call that changes nothing seldom takes more gas."""
_LOOKS = 8
"""How many calls of a function are traced, to see whether it calls her contract."""
_QUESTIONS = 12
"""How many of a hook's first failures are traced, to see whether it wants a particular answer."""
_LAPS = (1, 1, 2, 4, 8)
_PIECES = (16, 128, 400)
_LONGEST = 30
_FEE = 100
"""She repays a flash loan with one part in so many more."""

Move = tuple[Steps, Path]
_NOTHING: Move = (), (None, 0)


class Stepping:
    def __init__(self, executor: Executor, variations: Variations, trails: Trails) -> None:
        mutators = executor.mutators
        self._executor, self._stage, self._random = executor, executor.stage, mutators.random
        self._copies, self._puppet = mutators.copies, mutators.puppet
        self._variations, self._trails = variations, trails
        self.doors = self._variations.doors
        self._pauses = [PART_WAY, *mutators.waits[:-1]] * bool(mutators.waits)
        self._may_call_back = may_call_back(self._stage)
        self._trades = self._copies.usage.stakes & self._copies.usage.payouts
        self._failures: Counter[Door] = Counter()
        self._looks: Counter[Door] = Counter()
        self._hooks: dict[Door, bytes] = {}
        """The functions that call her contract with data, as a flash loan does, each with the selector."""
        self._answers: dict[Door, Call] = {}
        """For a hook that wants a particular answer, the call that tells her contract to give it."""
        self._awaited: dict[Door, Wait] = {}
        """For a function that a user has called only after a wait, that wait."""
        self._sequels: dict[Door, list[Door]] = defaultdict(list)
        for steps in self._copies.usage.procedures:
            for pause, call in pairwise(steps):
                if isinstance(pause, Wait) and isinstance(call, Call):
                    self._awaited.setdefault((call.target, call.function), pause)
            doors = ((s.target, s.function) for s in steps if isinstance(s, Call))
            for door, sequel in pairwise(each for each in doors if each in self.doors):
                self._sequels[door].append(sequel)

    def move(self, plan: Plan, actor: str, size: Fraction, *, is_last_turn: bool) -> Move:
        """Before her last turn the story goes on, so she neither waits nor leaves."""
        roll = self._random.random() if is_last_turn and plan else 1
        if roll < 0.13 and self._pauses:
            self._stage.do(pause := replace(self._random.choice(self._pauses)))
            return (pause,), (None, 0)
        if roll < 0.27:
            return self._towards_the_exit(plan, actor)
        if roll < 0.35:
            return self._again(plan)
        return self._call(plan, actor, size, may_wait=is_last_turn and bool(plan))

    def replayed(self, plan: Plan) -> tuple[Plan, tuple[Path, ...]]:
        """Plays the story with a plan in it. Returns the steps that have worked, and their paths."""
        paths: list[Path] = []

        def play(step: Step) -> bool:
            if not (
                isinstance(step, Call) and step.times == 1 and (step.target, step.function) in self.doors
            ):
                paths.extend([(None, 0)] * isinstance(step, Wait))
                return self._stage.do(step).ok
            move = self._sent(step)
            paths.extend([move[1]] if move and not self._trails.idle[move[1]] else [])
            return move is not None

        return self._executor.replay(plan, play), tuple(paths)

    def _call(self, plan: Plan, actor: str, size: Fraction, *, may_wait: bool) -> Move:
        random, ids = self._random, self._copies.ids(step for _, step in plan)
        last = plan[-1][1] if plan else None
        sequels = self._sequels[last.target, last.function] if isinstance(last, Call) else []
        for _ in range(2 * _TRIES):
            door = min(random.choices(self.doors, k=2), key=self._trails.successes.__getitem__)
            door = random.choice(sequels) if sequels and random.random() < 0.3 else door
            if door in self._executor.retired or (self._failures[door] > _HOPELESS and random.random() < 0.9):
                continue
            caller = self._puppet if self._is_a_hook(door, ids) and random.random() < 0.8 else actor
            for _ in range(_TRIES):
                call = self._variations.call(door, caller, ids, size)
                call = self._for_nothing(call) if door in self._trades and random.random() < 0.2 else call
                if move := self._made(plan, steps := self._with_a_callback(call, ids, size)):
                    self._failures[door] = -(10**9)
                    return move
                if door in self._hooks and 0 <= self._failures[door] < _QUESTIONS:
                    self._learn_the_answer(door, *steps)
                self._failures[door] += 1
            if may_wait and door in self._awaited and (move := self._later(plan, door, caller, ids, size)):
                return move
        return _NOTHING

    def _later(self, plan: Plan, door: Door, caller: str, ids: list[Expr], size: Fraction) -> Move | None:
        mark, pause = self._stage.mark(), replace(self._awaited[door])
        self._stage.do(pause)
        for _ in range(_TRIES - 1):
            if move := self._made(plan, (self._variations.call(door, caller, ids, size),)):
                return (pause, *move[0]), move[1]
        self._stage.back(mark, keep=False)
        return None

    def _made(self, plan: Plan, steps: Steps) -> Move | None:
        """The last of the steps is a call, and the others prepare her contract for it."""
        *before, call = steps
        assert isinstance(call, Call)
        call = replace(call, label=f"{call.actor}_walk{len(plan) + 1}") if call.label else call
        if not before:
            return self._sent(call)
        receipt = self._stage.play((*before, call))[-1]
        if receipt.ok:
            return (*before, call), ((call.target, call.function), -(receipt.gas // _SAME_PATH))
        self._stage.do(Callback(call.actor, (), 0))
        return None

    def _sent(self, call: Call) -> Move | None:
        stage, trails = self._stage, self._trails
        try:
            transaction = stage.transaction(call)
        except Unanswered:
            return None
        receipt = stage.chain.send(*transaction)
        if not receipt.ok:
            return None
        if call.label:
            stage.receipts[call.label] = receipt
        gas = executed(receipt.gas, transaction[2])
        path = trails.path(call, gas, by_contract=call.actor == self._puppet)
        if path not in trails.idle:
            trails.idle[path] = receipt.gas < _LIGHT and self._changes_nothing(call, receipt.gas)
        return (call,), path

    def _changes_nothing(self, call: Call, gas: int) -> bool:
        """Whether it takes as much gas when it is made again, and moves nothing of hers."""
        stage = self._stage
        held = stage.holdings(call.actor)
        with stage.trial():
            return stage.do(call).gas == gas and stage.holdings(call.actor) == held

    def _towards_the_exit(self, plan: Plan, actor: str) -> Move:
        """She begins to leave, and makes one of the calls on her way otherwise."""
        stage, steps = self._stage, [step for _, step in plan]
        with stage.trial():
            leaving = self._executor.departure.take((actor,), self._executor.her_ids(steps))
        calls = [(at, step) for at, step in enumerate(leaving) if isinstance(step, Call)]
        if not calls:
            return _NOTHING
        at, call = self._random.choice(calls)
        stage.play(leaving[:at])
        ids = self._copies.ids((*steps, *leaving[:at]))
        others = (self._variations.changed(call, ids) for _ in range(_TRIES))
        made = (self._made(plan, self._with_a_callback(each, ids, Fraction(1))) for each in (*others, call))
        last, path = next(filter(None, made), _NOTHING)
        return (*leaving[:at], *last), path

    def _again(self, plan: Plan) -> Move:
        """Her last few calls, for some more laps. What a lap leaves behind may show only when it adds up."""
        lap = [step for gap, step in plan[-self._random.randint(1, 3) :] if gap == LAST]
        laps = min(self._random.choice(_LAPS), (_LONGEST - len(plan)) // max(len(lap), 1))
        made: list[Step] = []
        path: Path = None, 0
        for step in lap * laps if not any(isinstance(step, Wait) for step in lap) else ():
            if not (receipt := self._stage.do(step)).ok:
                break
            made.append(step)
            if isinstance(step, Call):
                path = (step.target, step.function), -(receipt.gas // _SAME_PATH)
        return tuple(made), path

    def _for_nothing(self, trade: Call) -> Call:
        """A part of the trade that costs nothing, as when its price is rounded down. Else the trade."""
        stage, whole = self._stage, in_full(trade)
        for place, _, given in [hole for hole in self._copies.holes(whole) if hole[1] == "amount"][:1]:
            amount = stage.maybe(given) or 0
            for parts in _PIECES if min(stage.flow((trade,), trade.actor)) < 0 else ():
                piece = replace(trade, arguments=placed(trade.arguments, place, Num(amount // parts)))
                if min(flow := stage.flow((piece,), trade.actor)) >= 0 < max(flow):
                    return piece
        return trade

    def _is_a_hook(self, door: Door, ids: list[Expr]) -> bool:
        if self._looks[door] < _LOOKS and door not in self._hooks:
            self._looks[door] += 1
            call = self._variations.call(door, self._puppet, ids, Fraction(1, 5))
            try:
                asked = trace_of(self._stage, call).asked
            except Unanswered:
                return False
            # A contract that she has named as a token is asked too, but that is another matter.
            named = (given for _, kind, given in self._copies.holes(call) if kind == "contract")
            if self._stage.addresses[self._puppet] in asked and Ref(self._puppet) not in named:
                self._hooks[door] = asked[self._stage.addresses[self._puppet]][0]
                self._learn_the_answer(door, call)
        return door in self._hooks

    def _learn_the_answer(self, door: Door, *failing: Step) -> None:
        """The tracer follows her contract's answer to the check that it fails."""
        if door in self._answers:
            return
        question = Num(int.from_bytes(self._hooks[door]) << 224)
        told = Call(self._stage.operators[self._puppet], self._puppet, ANSWER_TO, (question, Num(1)))
        with Solver(self._stage).traced((told, *failing)) as traced:
            for (first, *_), _ in traced.variants(traced.mends(), frozenset()):
                if isinstance(first, Call) and first.arguments not in (told.arguments, (question, ZERO)):
                    self._answers.setdefault(door, first)

    def _with_a_callback(self, call: Call, ids: list[Expr], size: Fraction) -> Steps:
        """Her contract may answer a payment or a hook with calls of its own."""
        random, door = self._random, (call.target, call.function)
        is_paid = self._may_call_back and door in self._copies.usage.payouts
        chance = 0.9 if door in self._hooks else 0.5 * is_paid
        if call.actor != self._puppet or random.random() >= chance:
            return (call,)
        inner = [self._variations.call(random.choice(self.doors), call.actor, ids, size)]
        lent = next((given for _, kind, given in self._copies.holes(call) if kind == "amount"), None)
        if lent and door in self._hooks:
            due = Math("add", lent, Math("div", lent, Num(_FEE)))
            if random.random() < 0.5:
                inner = [self._paying(inner[0], due)]
            else:
                inner += self._repayments(call, due)
        answer = [self._answers[door]] if door in self._answers else []
        return *answer, Callback(call.actor, tuple(replace(each, label=None) for each in inner)), call

    def _paying(self, call: Call, amount: Expr) -> Call:
        if call.value != ZERO:
            return replace(call, value=amount)
        places = [place for place, kind, _ in self._copies.holes(call) if kind == "amount"]
        return replace(call, arguments=placed(call.arguments, places[0], amount)) if places else call

    def _repayments(self, loan: Call, due: Expr) -> Iterator[Call]:
        """By a plain transfer of something that the lender holds."""
        stage = self._stage
        held = [
            a for a, n in zip(stage.assets, stage.holdings(loan.target), strict=True) if n and not a.is_nft
        ]
        if held and (asset := self._random.choice(held)).view:
            yield Call(loan.actor, asset.name, TRANSFER, (Ref(loan.target), due))
        elif held:
            yield Call(loan.actor, loan.target, "", value=due)
