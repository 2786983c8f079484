"""The moves from which attacks are built, and by which they are changed."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from random import Random

from evmassay.plan import knowledge
from evmassay.plan.filling import plain_arguments
from evmassay.scenario import abi
from evmassay.scenario.assets import APPROVE, TRANSFER
from evmassay.scenario.expressions import ETHER, MAX_WORD, ZERO, Expr, Items, Num, Ref
from evmassay.scenario.model import Call, Callback, Force, Reject, Step, Steps, Wait
from evmassay.scenario.rewrite import recast, rewrite, roots, scaled
from evmassay.search.mutation.values import Vocabulary
from evmassay.search.stories.story import Story
from evmassay.search.widths import narrow_limits

Move = tuple[int, Step]
"""A step, and how many of the story's acts come before it."""
Plan = list[Move]

LAST = 99
"""After the whole story, however long it is."""
_LONGEST = 20
_WAYS_IN = 4
_FACTORS = tuple(map(Fraction, ("1/2", "1/10", "1/100", "2", "10", "1000")))


def at_the_end(*steps: Step) -> Plan:
    return [(LAST, step) for step in steps]


def resized(plan: Plan, factor: Fraction) -> Plan:
    """A story knows its waits by identity, so they stay as they are."""
    return [(gap, step if isinstance(step, Wait) else scaled((step,), factor)[0]) for gap, step in plan]


def numbers_of(function: abi.Function) -> list[int]:
    return [at for at, parameter in enumerate(function.inputs) if abi.is_uint(parameter.type)]


def filled(actor: str, target: str, function: abi.Function, party: Expr, amount: Expr) -> Call:
    return Call(actor, target, function.signature, plain_arguments(function, party, amount))


class Mutators:
    def __init__(self, story: Story, words: Vocabulary, waits: list[Wait], random: Random) -> None:
        self.story, self.words, self.waits, self.random = story, words, waits, random
        self.copies = words.copies
        self.stage = words.stage
        self.account, self.puppet = self.stage.scenario.attackers
        self.audited = list(self.stage.audited)
        self.widths = narrow_limits(self.stage)
        self.stretched: Step | None = None
        """The step of the latest plan that is to be made with the largest amount that works."""
        table: list[tuple[Callable[[Plan, str], None], int]] = [
            (self.call_anything, 30),
            (self.get_in, 12),
            (self.get_out, 6),
            (self.re_enter, 12),
            (self.change_argument, 14),
            (self.repeat, 6),
            (self.wait, 5 * bool(waits)),
            (self.donate, 3),
            (self.reject, 2),
            (self.pump, 4 * bool(words.tokens)),
            (self.stretch, 2),
            (self.tour, 2),
            (self.move, 4),
            (self.drop, 3),
            (self.resize, 3),
            (self.hand_over, 5 * bool(words.naming)),
            (self.handle_token, 3 * bool(words.tokens)),
        ]
        self.table = [mutator for mutator, weight in table for _ in range(weight)]

    def next_plan(self, corpus: list[Plan]) -> Plan:
        random = self.random
        self.words.recent, self.words.named, self.stretched = [], [], None
        plan = list(random.choice(corpus)) if corpus and random.random() < 0.6 else []
        actors = [step.actor for _, step in plan if isinstance(step, Call)]
        actor = actors[-1] if actors else (self.puppet if random.random() < 0.6 else self.account)
        self.words.her_ids = self.copies.ids(step for _, step in plan)
        for _, step in plan:
            self.words.named += [e for e in roots(step) if type(e) is Ref]
            self.words.recent += [
                e for e in roots(step) if type(e) is not Ref and e.kind in _NUMBERS and e != ZERO
            ]
        for _ in range(1 + int(random.random() * (2 if plan else 3.4))):
            other = self.words.accomplices[actor].name
            random.choice(self.table)(plan, other if random.random() < 0.1 else actor)
        plan.sort(key=lambda move: move[0])
        return plan[:_LONGEST]

    def ways_in(self, actor: str) -> list[Steps]:
        """The first few that differ."""
        return list(dict.fromkeys(self.story.ways_in[actor]))[:_WAYS_IN]

    def _gap(self, plan: Plan) -> int:
        acts = len(self.story.acts)
        if acts and self.random.random() < 0.15:
            return self.random.randrange(acts)
        return plan[-1][0] if plan and self.random.random() < 0.5 else LAST

    def _add(self, plan: Plan, steps: Steps, gap: int | None = None) -> None:
        gap = self._gap(plan) if gap is None else gap
        plan += [(gap, step) for step in steps]

    def _way_in(self, actor: str) -> Steps:
        ways = self.story.ways_in[actor]
        if not ways:
            return (self.words.call(actor),)
        steps = self.random.choice(ways)
        self.words.her_ids[:0] = self.copies.ids(steps)
        self.words.recent += [e for step in steps for e in roots(step) if isinstance(e, Num) and e.unit]
        return steps

    def _way_out(self, actor: str) -> Steps:
        return self.story.ways_out[actor] or (self.words.call(actor),)

    def call_anything(self, plan: Plan, actor: str) -> None:
        call = self.words.call(actor)
        if plan and self.random.random() < 0.3:
            at = self.random.randrange(len(plan))
            plan.insert(at, (plan[at][0], call))
        else:
            self._add(plan, (call,))

    def get_in(self, plan: Plan, actor: str) -> None:
        steps = self._way_in(actor)
        if self.random.random() < 0.2:
            steps = scaled(steps, self.random.choice(_FACTORS))
        gap = min([self._gap([]), *(gap for gap, _ in plan)])
        plan[:0] = [(gap, step) for step in steps]

    def get_out(self, plan: Plan, actor: str) -> None:
        self._add(plan, self._way_out(actor) * self.random.choice((1, 2, 2, 3)), LAST)

    def re_enter(self, plan: Plan, actor: str) -> None:
        actor, random = self.puppet, self.random
        if random.random() < 0.7:
            plan[:] = [(gap, recast((step,), self.account, actor)[0]) for gap, step in plan]
        if not plan and random.random() < 0.8:
            self._add(plan, self._way_in(actor), LAST)
        outer = self._way_out(actor) if random.random() < 0.5 else (self.words.call(actor),)
        at = random.choice([n for n, step in enumerate(outer) if isinstance(step, Call)] or [0])
        inner = self._reaction(actor, outer[at])
        if random.random() < 0.15:
            inner += self._reaction(actor, outer[at])
        callback = Callback(
            actor, tuple(replace(c, label=None) for c in inner), random.choice((1, 1, 1, 2, 5, 20))
        )
        self._add(plan, (*outer[:at], callback, *outer[at:]), LAST)

    def _reaction(self, actor: str, outer: Step) -> list[Call]:
        roll = self.random.random()
        steps: Steps = (self.words.call(actor),)
        if roll < 0.3:
            steps = (outer,)
        elif roll < 0.4:
            steps = self._way_out(actor)
        elif roll > 0.8 and self.words.naming:
            steps = (self.words.handing_over(actor),)
        elif roll < 0.55:
            # She pays in just what the outer call has handed her.
            lent = [e for e in roots(outer) if e.kind in _NUMBERS and e != ZERO]
            steps = self._way_in(actor)
            if lent:
                amount = self.words.pick(lent)
                steps = tuple(
                    rewrite(s, lambda e: amount if isinstance(e, Num) and e.unit else e) for s in steps
                )
        return [step for step in steps if isinstance(step, Call)]

    def change_argument(self, plan: Plan, actor: str) -> None:
        if not plan:
            self._add(plan, self._way_in(actor) + self._way_out(actor) * (self.random.random() < 0.5), LAST)
        at = self.random.randrange(len(plan))
        gap, step = plan[at]
        if isinstance(step, Call):
            plan[at] = gap, self._changed(step)
        elif isinstance(step, Callback) and step.calls:
            plan[at] = gap, replace(step, calls=(*step.calls[:-1], self._changed(step.calls[-1])))

    def _changed(self, call: Call) -> Call:
        function = self.stage.function(call)
        if function is None:
            return call
        at = self.random.randrange(len(function.inputs) + function.payable or 1)
        if at == len(function.inputs):
            return replace(call, value=self.words.payment()) if function.payable else call
        old, roll = call.arguments[at], self.random.random()
        if isinstance(old, Items) and old.items and function.inputs[at].type.endswith("[]") and roll < 0.3:
            # Lists that must agree in length grow together.
            grown = (
                Items(e.items * 2)
                if isinstance(e, Items) and p.type.endswith("[]") and len(e.items) < 17
                else e
                for e, p in zip(call.arguments, function.inputs, strict=True)
            )
            return replace(call, arguments=tuple(grown))
        new = self.words.changed(call.actor, function.inputs[at], old)
        return replace(call, arguments=(*call.arguments[:at], new, *call.arguments[at + 1 :]))

    def repeat(self, plan: Plan, actor: str) -> None:
        if plan:
            start = self.random.randrange(len(plan))
            end = start + 1 if self.random.random() < 0.6 else len(plan)
            plan[end:end] = plan[start:end] * self.random.choice((1, 1, 2, 4))

    def wait(self, plan: Plan, actor: str) -> None:
        at = self.random.randint(0, len(plan))
        gap = plan[at][0] if at < len(plan) else LAST
        plan.insert(at, (gap, self.random.choice(self.waits[:-1] or self.waits)))

    def _gift(self, actor: str, amount: Expr) -> Step:
        target = self.random.choice(self.audited)
        unit = amount.unit if isinstance(amount, Num) else None
        if unit and unit != ETHER:
            return Call(actor, unit, TRANSFER, (Ref(target), amount))
        if "" in self.stage.contracts[target].by_signature and self.random.random() < 0.3:
            return Call(actor, target, "", value=amount)
        return Force(self.account, target, amount)

    def donate(self, plan: Plan, actor: str) -> None:
        stake = self.words.pick(self.words.stakes)
        if isinstance(stake, Num):
            amount = self.random.choice((1, 1, stake.value // 100, stake.value, stake.value * 10))
            self._add(plan, (self._gift(actor, Num(amount, stake.unit)),))

    def pump(self, plan: Plan, actor: str) -> None:
        """Move a price with a large trade, deal at that price, and trade back."""
        steps = scaled(self._way_in(actor), Fraction(self.random.choice((10, 100, 1_000))))
        dealing = self.random.random() < 0.5
        middle = self._way_in(actor) if dealing else (self.words.call(actor),)
        back = self._way_out(actor)
        if self.random.random() < 0.5:
            gains = {a.name: knowledge.surplus(self.stage, actor, n) for n, a in enumerate(self.stage.assets)}
            del gains[ETHER]
            back = tuple(
                rewrite(step, lambda e: gains.get(e.unit or "", e) if isinstance(e, Num) else e)
                for step in self._way_in(actor)
            )
        self.stretched = middle[-1]
        plan[:] = [(LAST, step) for step in (*steps, *middle, *back)]

    def tour(self, plan: Plan, actor: str) -> None:
        """Many functions in a row, all in her own favour, for procedures that pay only at their end."""
        if not plan and self.random.random() < 0.7:
            self._add(plan, self._way_in(actor), LAST)
        calls = self.words.selfish_calls(actor)
        self._add(plan, (*calls, *calls, *calls)[: _LONGEST - 1], LAST)

    def stretch(self, plan: Plan, actor: str) -> None:
        if not plan or self.random.random() < 0.5:
            self._add(plan, (self.words.call(actor),))
        self.stretched = plan[-1][1] if self.random.random() < 0.6 else self.random.choice(plan)[1]

    def reject(self, plan: Plan, actor: str) -> None:
        steps = self._way_in(self.puppet) if self.random.random() < 0.8 else ()
        if self.random.random() < 0.5:
            steps = scaled(steps, Fraction(1, 100))
        self._add(plan, (*steps, Reject(self.puppet)), self.random.choice((0, LAST)))

    def move(self, plan: Plan, actor: str) -> None:
        if plan:
            cut, gap = self.random.randrange(len(plan)) + 1, self.random.randint(0, len(self.story.acts))
            plan[:] = [(gap if at < cut else LAST, step) for at, (_, step) in enumerate(plan)]

    def drop(self, plan: Plan, actor: str) -> None:
        if len(plan) > 1:
            del plan[self.random.randrange(len(plan))]

    def resize(self, plan: Plan, actor: str) -> None:
        factor = self.random.choice(_FACTORS)
        plan[:] = [(gap, scaled((step,), factor)[0]) for gap, step in plan]

    def hand_over(self, plan: Plan, actor: str) -> None:
        if not plan and self.random.random() < 0.6:
            self.get_in(plan, actor)
        self._add(plan, (self.words.handing_over(actor),))

    def handle_token(self, plan: Plan, actor: str) -> None:
        audited = [token.name for token in self.words.tokens if token.name in self.audited]
        if audited and self.random.random() < 0.5:
            # Rights that are looked up the wrong way round show only after she has granted some.
            other = self.words.pick([*self.words.victims, self.words.accomplices[actor], Ref(actor)])
            approval = Call(actor, self.random.choice(audited), APPROVE, (other, Num(MAX_WORD // 2)))
            self.words.named += [other] * 4
            self._add(
                plan, (approval, self.words.handing_over(actor, other) if self.words.naming else approval)
            )
            return
        self._add(plan, (self.words.token_call(actor, self.random.choice(self.words.tokens)),))


_NUMBERS = frozenset({"number", "view", "balance", "math", "returned", "logged"})
