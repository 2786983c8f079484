"""The prover's own search for the honest way out, so that a clumsy victim proves nothing."""

from evmassay.plan.leaving import Effort, WayOut, find_way_out
from evmassay.plan.timing import waits
from evmassay.proof.case import Case
from evmassay.proof.losses import MATERIAL
from evmassay.scenario.model import Call, Steps


def with_best_way_out(case: Case, effort: Effort) -> tuple[Case, bool]:
    """The case with the best way out of either run, and whether the search for it was cut short."""
    written = case.scenario.way_out
    taken = {step.label for step in written if isinstance(step, Call)}
    prefix = next(
        p
        for n in range(1, 99)
        if not any(f"_way{n}" in (label or "") for label in taken)
        for p in [f"way{n}"]
    )

    def extended(steps: Steps, start: Steps, tag: str) -> WayOut:
        stage = case.at((*steps, *start))
        found = find_way_out(stage, (*steps, *start), effort, prefix=prefix + tag)
        return WayOut((*start, *found.steps), found.unfinished)

    usual = extended(case.control_steps, written, "a").steps
    story = case.scenario.steps
    best = extended(story, usual, "b")
    # The usual way may be the worst one now: it may pay a penalty, or pay in again.
    for start, tag in [((), "c"), *(((wait,), "d") for wait in waits(case.at(story))[-2:-1])]:
        if _loss(case, best.steps) > MATERIAL / 2:
            fresh = extended(story, start, tag)
            for steps in (fresh.steps + usual, fresh.steps):
                if _loss(case, steps) < _loss(case, best.steps) - 0.01:
                    best = WayOut(steps, fresh.unfinished)
    return case.varied(way_out=best.steps), best.unfinished


def _loss(case: Case, way_out: Steps) -> float:
    """How far the honest parties end below the control, as shares of what there was to lose."""
    attacked, control = case.run(case.scenario.steps, way_out), case.control
    total = 0.0
    for asset in range(len(case.assets)):
        stake = case.paid_in(control, case.honest, asset)
        stake += sum(case.stage.start[name][asset] for name in case.stage.audited)
        short = max(case.net(control, case.honest, asset), 0) - case.net(attacked, case.honest, asset)
        total += max(short, 0) / max(stake, short, 1)
    return total
