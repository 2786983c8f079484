"""A party's claim: the most that she could get out of a state if she left first, by her best honest exit."""

from collections.abc import Sequence
from dataclasses import dataclass

from evmassay.plan.effort import Effort
from evmassay.plan.leaving import find_way_out
from evmassay.plan.worth import Valuation, at_par
from evmassay.scenario.assets import Holdings, minus
from evmassay.scenario.model import Call, Step, Steps, Wait
from evmassay.scenario.stage import Stage


@dataclass(frozen=True)
class Claim:
    steps: Steps
    net: Holdings
    """What she ends with, beyond what she had after the set-up."""


def claim(
    stage: Stage,
    story: Steps,
    parties: Sequence[str],
    effort: Effort,
    *,
    known: Steps = (),
    asset: int = 0,
    valuation: Valuation | None = None,
    prefix: str = "claim",
) -> Claim:
    """`story` has led to the stage's present state, where it is left.

    She goes on from a `known` way out, in which others do their duty and wait their turn, or finds her own,
    whichever gives her more of the `asset`.
    """
    worth = valuation or at_par(stage)
    start = tuple(map(sum, zip(*(stage.start[name] for name in parties), strict=True)))
    found = []
    for given in dict.fromkeys((known, ())):
        with stage.trial():
            begun = tuple(step for step in given if _takes(stage, step, parties, effort))
            more = find_way_out(stage, (*story, *begun), effort, parties, prefix).steps
            found.append(Claim((*begun, *more), worth.of(minus(stage.total(parties), start))))
    return max(found, key=lambda each: each.net[asset])


def _takes(stage: Stage, step: Step, parties: Sequence[str], effort: Effort) -> bool:
    """Plays a step of a known way out, unless it fails, waits too long, or lets another leave before her."""
    if isinstance(step, Wait) and step.seconds > effort.longest_wait:
        return False
    is_anothers = isinstance(step, Call) and step.actor not in parties
    if isinstance(step, Call) and is_anothers and max(stage.flow((step,), step.actor)) > 0:
        return False
    return stage.do(step).ok
