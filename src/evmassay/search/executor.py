"""One honest story with attackers let loose in it: runs a plan and says what came of it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, product, takewhile
from random import Random

from evmassay.chain.machine import executed
from evmassay.plan.effort import QUICK
from evmassay.plan.leaving import find_way_out
from evmassay.plan.limits import largest
from evmassay.plan.pool import LARGEST_ID
from evmassay.plan.timing import waits
from evmassay.plan.usage import Usage
from evmassay.proof.case import Case
from evmassay.proof.gates.involvement import uses
from evmassay.proof.harms.property import panicking
from evmassay.proof.policy import PATIENCE
from evmassay.proof.verdict import HarmKind
from evmassay.scenario import abi
from evmassay.scenario.assets import Asset, is_approval, minus
from evmassay.scenario.assumptions import MOVING_MARKET
from evmassay.scenario.expressions import Expr, Num
from evmassay.scenario.model import Call, Door, Scenario, Step, Steps, Wait, actor_of, door_of
from evmassay.scenario.player import Unanswered
from evmassay.scenario.rewrite import expressions, moves_a_price, names_in
from evmassay.scenario.stage import Mark, Stage
from evmassay.search.feedback import Novelty
from evmassay.search.mutation.mutators import LAST, Mutators, Plan
from evmassay.search.mutation.values import Vocabulary
from evmassay.search.oracles import Oracles, Signal, minted_by
from evmassay.search.stories.copies import Copies
from evmassay.search.stories.departure import Departure
from evmassay.search.stories.story import Story

REASON_BYTES = 268
"""Enough revert data for the 200 characters of a message that are shown."""

_ONE_MORE_TRY = replace(QUICK, transactions=150, for_takers=0, procedure=0, rounds=2, longest_wait=PATIENCE)
_LONGEST_WAY_OUT = 12
_NEARLY_ALL = 0.99
_MOST_HIDDEN = 1_000
"""A gain that is so many times less than the pot is only the earnings of a few seconds."""


def emptying(pot: int, gain: int) -> Fraction:
    """By how much a gain may grow. A pot can't pay one that takes more than all of it."""
    return Fraction(f"{_NEARLY_ALL * pot / gain:.3g}")


@dataclass
class Execution:
    kept: Plan
    """The plan without the steps that failed."""
    novel: bool
    signals: list[tuple[Signal, Steps]]
    """Each with the steps that led to it, honest ones included."""
    emptying: Fraction | None = None
    """If she gains at once and no user misses it, how much larger the plan must be to take all there is."""


def _is_alike(stage: Stage, one: str, other: str) -> bool:
    return stage.contracts[one].stand_in and stage.contracts[one].name == stage.contracts[other].name


class Executor:
    def __init__(
        self,
        stage: Stage,
        origin: Mark,
        story: Story,
        ledgers: list[Asset],
        numbers: tuple[int, ...],
        random: Random,
        copies: Copies | None = None,
    ) -> None:
        self.stage, self.origin, self.story = stage, origin, story
        self.corpus: list[Plan] = []
        self._novelty = Novelty()
        self.worked: set[tuple[str, str]] = set()
        self.reverts: dict[tuple[str, str], Counter[bytes]] = defaultdict(Counter)
        self._told: Mark | None = None
        self.approvals: Steps = ()
        self.go_to_end()
        self.oracles = Oracles(stage, story, ledgers)
        self.mutators = Mutators(
            story,
            Vocabulary(stage, story, numbers, random, copies or Copies(stage, Usage())),
            waits(stage),
            random,
        )
        self.attackers = stage.scenario.attackers
        self.retired: set[Door] = set()
        """Functions that are known to be broken. Cashing out through one would hide all else."""
        self.departure = Departure(self.mutators.copies)
        self.others: Sequence[Executor] = ()
        """Those of all the system's stories, where they are guessed."""

    def approve_as_users_do(self) -> None:
        """From now on, every attack begins with the approvals that the planner's users have had to give."""
        scenario, procedures = self.stage.scenario, self.mutators.copies.usage.procedures
        given = (s for steps in procedures for s in steps if isinstance(s, Call) and is_approval(s))
        theirs = dict.fromkeys(replace(s, actor="") for s in given if s.actor != scenario.deployer)
        # She may pay in any other asset of the same kind.
        tokens = self.stage.assets[1:]
        hers = (
            replace(step, actor=her, target=token.name)
            for step, token, her in product(theirs, tokens, self.attackers)
            if token.name == step.target or _is_alike(self.stage, token.name, step.target)
        )
        self.approvals = tuple(dict.fromkeys(hers))
        self.departure = Departure(self.mutators.copies)
        self.go_to_start()
        self.oracles.minted = minted_by(self.stage, self.mutators.copies.usage.loans.values())

    def go_to_end(self) -> None:
        if self._told is None:
            self.stage.back(self.origin)
            self.stage.play((*self.approvals, *self.story.steps))
            self._told = self.stage.mark()
        else:
            self.stage.back(self._told)

    def go_to_start(self) -> None:
        """Going back further than a snapshot spends it."""
        self._told = None
        self.stage.back(self.origin)

    def go_to_gap(self, gap: int) -> None:
        """To the moment after so many of the story's acts."""
        self.go_to_start()
        self.stage.play((*self.approvals, *(step for act in self.story.acts[:gap] for step in act)))

    def replay(self, plan: Plan, play: Callable[[Step], bool] | None = None) -> Plan:
        """Plays the story with a plan in it, and returns its steps that worked: none if the story fails.

        `play` makes one of the plan's steps, and says whether it has worked.
        """
        acts, kept = self.story.acts, Plan()
        told = min(plan[0][0] if plan else LAST, len(acts))
        self.go_to_end() if told == len(acts) else self.go_to_gap(told)
        for gap, step in (*plan, (LAST, None)):
            if not self.stage.succeeds(each for act in acts[told:gap] for each in act):
                return []
            told = max(told, gap)
            if step and (play(step) if play else self.stage.do(step).ok):
                kept.append((gap, step))
        return kept

    def her_ids(self, steps: Iterable[Step]) -> list[Expr]:
        """Those that the attackers are handed in these steps and in the story, the latest first."""
        told, attackers = (*self.story.steps, *steps), set(self.attackers)
        hers = (step for step in told if actor_of(step) in attackers or attackers & names_in(step))
        return list(dict.fromkeys(self.mutators.copies.ids(hers)))

    def run(self, plan: Plan, *, once: bool = False, needs: Step | None = None) -> Execution:
        """A plan that is run only `once` is always cashed out. It ends if the step that it `needs` fails."""
        stage, acts = self.stage, self.story.acts
        told = len(acts) if not plan or plan[0][0] >= len(acts) else 0
        if told == len(acts):
            self.go_to_end()
        else:
            self.go_to_start()
            stage.play(self.approvals)
        played: list[Step] = [*self.approvals, *(step for act in acts[:told] for step in act)]
        execution, previous, actors = Execution([], False, []), "", set()
        for at, (gap, step) in enumerate((*plan, (LAST, None))):
            while told < min(gap, len(acts)):
                if not stage.succeeds(acts[told]):
                    return execution
                played += acts[told]
                told += 1
            if type(step) is Call:
                if step is self.mutators.stretched:
                    step, self.mutators.stretched = self._stretched(step), None
                    plan[at] = gap, step
                ok = self._call(step, execution, played)
                if step is needs and not ok and step not in played:
                    return execution
                if ok:
                    execution.novel |= self._novelty.of_order(previous, step, told < len(acts))
                    previous = step.function
                    actors.add(step.actor)
            else:
                ok = step is not None and stage.do(step).ok
                previous = step.kind if step else previous
            if ok and step:
                played.append(step)
                execution.kept.append((gap, step))
        if any(type(step) is not Wait for _, step in execution.kept):
            self._settle(played, actors, execution, once or self.mutators.random.random() < 0.85, once)
        return execution

    def _stretched(self, call: Call) -> Call:
        """The call with one of its numbers raised to the largest round one that works."""
        numbers = [(at,) for at, kind in enumerate(abi.input_types(call.function)) if abi.is_uint(kind)]
        lent_at = self.mutators.copies.usage.lent_at.get((call.target, call.function))
        return largest(self.stage, call, lent_at or self.mutators.random.choice(numbers)) if numbers else call

    def _call(self, call: Call, execution: Execution, played: list[Step]) -> bool:
        stage = self.stage
        if call.times > 1:
            return stage.do(call).ok
        try:
            sender, to, data, value = stage.transaction(call)
        except Unanswered:
            return False
        door = call.target, call.function
        # Any call to a destroyed contract succeeds.
        is_first = door not in self.worked and stage.chain.code(stage.addresses[call.target])
        receipt = stage.chain.send(sender, to, data, value)
        if is_first and receipt.ok:
            self.worked.add(door)
        if call.label:
            stage.receipts[call.label] = receipt
        if not receipt.ok and receipt.gas:
            if panic := self.oracles.watch.failed_assert(call, receipt):
                execution.signals.append((Signal("property", 1), (*played, panic)))
            seen = self.reverts[door]
            # An error that quotes its arguments has endless forms.
            seen[receipt.output[: REASON_BYTES if len(seen) < 200 else 4]] += 1
        gas, by_contract = executed(receipt.gas, data), call.actor in stage.operators
        execution.novel |= self._novelty.of_call(call, receipt.ok, gas, by_contract)
        return receipt.ok

    def _settle(
        self, played: list[Step], actors: set[str], execution: Execution, cashes_out: bool, once: bool
    ) -> None:
        """An attack is an edge and a cash-out. The honest way out, in her name, supplies the second."""
        stage = self.stage
        execution.signals += [(signal, tuple(played)) for signal in self.oracles.before_leaving(actors)]
        borrowing = self.mutators.copies.usage.loans
        if cashes_out and borrowing and (once or self.mutators.random.random() < 0.3):
            with stage.trial():
                loans = [
                    call for actor in self.attackers if actor in actors for call in self._largest_loans(actor)
                ]
                owes = bool(loans) or any(door_of(step) in borrowing for _, step in execution.kept)
                execution.signals += [(each, (*played, *loans)) for each in self.oracles.unbacked() if loans]
                if owes and (signal := self.oracles.on_leaving()):
                    execution.signals.append((signal, (*played, *loans)))
        if cashes_out:
            involved = actors.union(*(names_in(step) for _, step in execution.kept))
            leaving = [
                her for her in self.attackers if her in involved or self.mutators.random.random() < 0.2
            ]
            if (
                once
                and leaving
                and self.story.has_waited
                and not any(type(s) is Wait for _, s in execution.kept)
            ):
                execution.emptying = self._emptying(leaving, played)
            played += self._cash_out(leaving, played)
        if signal := self.oracles.on_leaving():
            execution.signals.append((signal, tuple(played)))

    def _emptying(self, actors: list[str], played: list[Step]) -> Fraction | None:
        """An owner's stock of rewards hides a theft from it until that takes nearly all."""
        stage = self.stage
        with stage.trial():
            pots = stage.total(stage.holders)
            stage.play(
                takewhile(lambda s: type(s) is not Wait, self.departure.steps(actors, self.her_ids(played)))
            )
            gains = minus(stage.total(self.attackers), self.oracles.attackers_start)
        gain, pot = max(zip(gains, pots, strict=True))
        is_hidden = min(gains) >= 0 and 0 < pot < _MOST_HIDDEN * gain < _MOST_HIDDEN * pot // 2
        return emptying(pot, gain) if is_hidden else None

    def cashed_out(self, steps: Steps) -> Steps:
        self.go_to_start()
        self.stage.play(steps)
        return (*steps, *self._cash_out(self.attackers, steps))

    def _cash_out(self, actors: Sequence[str], played: Sequence[Step]) -> list[Step]:
        story, stage = self.story, self.stage
        taken = [step for actor in actors for step in story.ways_out[actor] if stage.do(step).ok]
        learned = self.departure.steps(actors, self.her_ids(played)) if actors else ()
        for step in chain(learned, *(story.grabs[actor] for actor in actors)):
            if door_of(step) not in self.retired and stage.do(step).ok:
                taken.append(step)
        while taken and isinstance(taken[-1], Wait):
            taken.pop()
        return taken

    def _largest_loans(self, actor: str) -> Iterator[Call]:
        """She borrows all that she may, and does not come back."""
        copies = self.mutators.copies
        for example in (copies.usage.calls[door][0] for door in copies.usage.loans):
            call = replace(copies.bound(example, actor, None), label=None)
            amounts = (place for place, kind, _ in copies.holes(call) if kind == "amount")
            place = copies.usage.lent_at.get((call.target, call.function)) or next(amounts, None)
            if place and self.stage.do(most := largest(self.stage, call, place)).ok:
                yield most

    def is_added(self, step: Step) -> bool:
        """Whether the step is the attack's, and not the story's."""
        is_hers = isinstance(step, Wait) or self.stage.scenario.is_attack(step)
        return is_hers and not self.story.has(step)

    def signal_of(self, steps: Steps, kind: HarmKind, *, lenient: bool = False) -> Signal | None:
        """The signal of one harm in exactly these steps, all of which must succeed unless `lenient`."""
        self.go_to_start()
        if lenient:
            self.stage.play(steps)
        elif not self.stage.succeeds(steps):
            return None
        if kind == "property" and panicking(steps) and not lenient:
            return Signal("property", 1)
        if kind not in ("theft", "lock"):
            return next((s for s in self.oracles.before_leaving(set(self.attackers)) if s.kind == kind), None)
        signal = self.oracles.on_leaving()
        return signal if signal and signal.kind == kind else None

    def leaves_another_way(self, steps: Steps, signal: Signal) -> bool:
        """Whether those who end short need only ask in another way. The story's way out then learns it."""
        stage, story = self.stage, self.story
        due, told = dict(zip(stage.scenario.honest, story.ends, strict=True)), (*steps, *story.way_out)
        self.go_to_start()
        stage.play(told)
        more = find_way_out(stage, told, _ONE_MORE_TRY, prefix=f"again{len(story.way_out)}x", due=due).steps
        left = self.oracles.after_leaving() if more else signal
        if left and 2 * left.size > signal.size:
            return False
        self.go_to_start()
        stage.play((*story.steps, *story.way_out, *more))
        is_general = not any(
            uses(step, {s.label for s in steps if isinstance(s, Call) and not story.has(s)}) for step in more
        )
        # An amount that was found by trial fits only this run.
        is_general &= not any(
            isinstance(e, Num) and e.value > LARGEST_ID for s in more for e in expressions(s)
        )
        if (
            is_general
            and len(story.way_out) < _LONGEST_WAY_OUT
            and tuple(map(stage.holdings, due)) == story.ends
        ):
            story.way_out += more
        return True

    def scenario(self, steps: Steps, way_out: Steps | None = None) -> Scenario:
        """With the story's way out unless another is given, and the assumption that its prices need."""
        scenario = self.stage.scenario
        assumes = (
            (MOVING_MARKET,) if any(moves_a_price(scenario, step) for step in steps) else scenario.assumes
        )
        way_out = self.story.way_out if way_out is None else way_out
        return replace(scenario, steps=steps, way_out=way_out, assumes=assumes)

    def case(self, steps: Steps, way_out: Steps | None = None) -> Case:
        self.go_to_start()
        return Case(self.stage, self.origin, self.scenario(steps, way_out))
