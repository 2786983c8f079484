"""Looking for bugs that need no attacker: amounts just past what a narrow integer holds."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from evmassay.scenario.expressions import Num
from evmassay.scenario.model import Scenario
from evmassay.scenario.rewrite import expressions, scaled
from evmassay.scenario.stage import Mark, Stage
from evmassay.search.stories import Story

_WIDTHS = (64, 72, 80, 88, 96)


def suspects(stage: Stage, origin: Mark, story: Story) -> Iterator[Scenario]:
    """The story at sizes at which its user gets back less than half of what she pays."""
    amounts = [e.value for step in story.steps for e in expressions(step) if isinstance(e, Num) and e.unit]
    if len(story.acts) != 1 or not story.way_out or not amounts or not amounts[0]:
        return
    for width in _WIDTHS:
        step = 10 ** (len(str(2**width)) - 1)
        factor = Fraction(-(-(2**width) // step) * step, amounts[0])
        if (
            factor > 1
            and _returned(stage, origin, story, factor) < 0.5
            and _returned(stage, origin, story, factor / 2) > 0.8
        ):
            yield replace(stage.scenario, steps=scaled(story.steps, factor))


def _returned(stage: Stage, origin: Mark, story: Story, factor: Fraction) -> float:
    """The share of her payment that the user gets back at this size. All of it if she can't pay."""
    user = stage.scenario.honest[0]
    stage.back(origin)
    if not stage.succeeds(scaled(story.steps, factor)):
        return 1
    inside = stage.holdings(user)
    stage.play(scaled(story.way_out, factor))
    ends = zip(stage.start[user], inside, stage.holdings(user), strict=True)
    return min(((end - low) / (start - low) for start, low, end in ends if low < start), default=1)
