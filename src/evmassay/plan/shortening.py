"""Cutting a story down to a procedure: the fewest and mildest steps after which a call takes its path."""

from dataclasses import replace

from evmassay.plan.effects import Effect, Effects, Marks
from evmassay.plan.outside_world import milder_moves
from evmassay.scenario.expressions import Expr, Shown
from evmassay.scenario.model import Call, Steps
from evmassay.scenario.rewrite import expressions, moves_a_price, rewrite
from evmassay.scenario.stage import Mark, Stage


class Shortening:
    """All steps are played from `origin`, and the stage is left anywhere."""

    def __init__(self, stage: Stage, origin: Mark, effects: Effects, smaller: dict[Call, list[Call]]) -> None:
        """`smaller` has, for each large payment, the lesser ones that have worked too."""
        self._stage, self._origin, self._effects, self._smaller = stage, origin, effects, smaller
        self._users = stage.scenario.honest[:-1][:2]

    def fewest(self, steps: Steps, last: Effect, marks: Marks) -> tuple[Steps, Effect]:
        """The last call still has all the marks, and moves the same assets."""
        for at in reversed(range(len(steps) - 1)):
            shorter = _without(steps, at)
            if (other := self.last_of(shorter)) and marks | last.flows <= other.path:
                steps, last = shorter, other
        return steps, last

    def mildest(self, steps: Steps, last: Effect, marks: Marks) -> tuple[Steps, Effect]:
        for at in range(len(steps) - 1):
            for milder in self._milder(steps, at):
                changed = (*steps[:at], milder, *steps[at + 1 :])
                if (other := self.last_of(changed)) and marks & other.path:
                    steps, last = changed, other
                    break
        return steps, last

    def with_her_own_pledge(self, steps: Steps, last: Effect) -> Steps:
        """Nobody puts up one asset so that another user may take out a second, having paid nothing."""
        stage, her = self._stage, last.call.actor
        him = next((user for user in self._users if user != her), her)
        if not (last.pays_out and her in self._users and self._go(())):
            return steps
        hers, his = (stage.flow(steps, party) for party in (her, him))
        is_a_gift = min(hers) >= 0 >= max(his) and not any(a and b for a, b in zip(hers, his, strict=True))
        own = tuple(replace(s, actor=her) if isinstance(s, Call) and s.actor == him else s for s in steps)
        is_one = is_a_gift and any(hers) and any(his) and (other := self.last_of(own))
        return own if is_one and other and other.branches == last.branches else steps

    def last_of(self, steps: Steps) -> Effect | None:
        return self._effects.of(steps[-1]) if isinstance(steps[-1], Call) and self._go(steps[:-1]) else None

    def _milder(self, steps: Steps, at: int) -> list[Call]:
        """A payment need not dwarf all others, and a position just past its limit still has much to lose."""
        step = steps[at]
        if not isinstance(step, Call):
            return []
        if moves_a_price(self._stage.scenario, step) and self._go(steps[:at]):
            return milder_moves(self._stage, step)
        return [replace(each, label=step.label) for each in self._smaller.get(replace(step, label=None), ())]

    def _go(self, steps: Steps) -> bool:
        self._stage.back(self._origin)
        return self._stage.succeeds(steps)


def _without(steps: Steps, at: int) -> Steps:
    """If the step has exchanged one id for another, later ones use the first."""
    gone = steps[at]
    old = next((each for each in expressions(gone) if isinstance(each, Shown)), None)

    def restored(expr: Expr) -> Expr:
        is_new = isinstance(expr, Shown) and expr.step == getattr(gone, "label", None)
        return old if old and is_new else expr

    return (*steps[:at], *(rewrite(step, restored) for step in steps[at + 1 :]))
