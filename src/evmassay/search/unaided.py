"""Looking for bugs that need no attacker: amounts just past what a narrow integer holds."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from evmassay.search.stories import Story
from evmassay.world.expressions import Num
from evmassay.world.rewrite import expressions, scaled
from evmassay.world.scenario import Scenario
from evmassay.world.stage import Mark, Stage

_WIDTHS = (64, 72, 80, 88, 96)


def suspects(stage: Stage, origin: Mark, story: Story) -> Iterator[Scenario]:
    """The story at sizes at which its user gets back less than half of what she pays."""
    user = stage.scenario.honest[0]
    amounts = [e.value for step in story.steps for e in expressions(step) if isinstance(e, Num) and e.unit]
    if len(story.acts) != 1 or not story.way_out or not amounts or not amounts[0]:
        return
    for width in _WIDTHS:
        step = 10 ** (len(str(2**width)) - 1)
        factor = Fraction(-(-(2**width) // step) * step, amounts[0])
        steps, way_out = scaled(story.steps, factor), scaled(story.way_out, factor)
        stage.back(origin)
        if factor > 1 and stage.succeeds(steps):
            inside = stage.holdings(user)
            stage.play(way_out)
            ends = zip(stage.start[user], inside, stage.holdings(user), strict=True)
            if any(2 * (end - low) < start - low for start, low, end in ends if low < start):
                yield replace(stage.scenario, steps=steps)
