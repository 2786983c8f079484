"""The prover's own search for the honest way out, so that a clumsy victim proves nothing."""

from dataclasses import replace

from evmassay.plan.leaving import INFORMED, QUICK, THOROUGH, Effort, WayOut, find_way_out
from evmassay.plan.timing import waits
from evmassay.proof.case import Case, Run
from evmassay.proof.losses import MATERIAL
from evmassay.scenario.model import Call, Steps


def with_best_way_out(case: Case, effort: Effort, *, to_the_end: bool = False) -> tuple[Case, bool]:
    """The case with the best way out of either run, and whether the search for it was cut short.

    It is looked for `to_the_end` where nothing but its absence shows the harm, as for a lock.
    """
    written = case.scenario.way_out
    taken = {step.label for step in written if isinstance(step, Call)}
    prefix = next(
        p
        for n in range(1, 99)
        if not any(f"_way{n}" in (label or "") for label in taken)
        for p in [f"way{n}"]
    )

    is_informed = bool(case.stage.examples.calls)

    def extended(steps: Steps, start: Steps, tag: str, effort: Effort, due: Run | None = None) -> WayOut:
        stage = case.at((*steps, *start))
        found = find_way_out(
            stage, (*steps, *start), effort, prefix=prefix + tag, due=due.end if due else None
        )
        return WayOut((*start, *found.steps), found.unfinished)

    # A test has shown the control's way out. Most of its parties have spent something for good, and would
    # search in vain for more than that gives them.
    is_shown = is_informed and bool(written and case.scenario.attack)
    usual = (
        written
        if is_shown
        else extended(case.control_steps, written, "a", QUICK if is_informed else effort).steps
    )
    due = case.control if is_shown else None
    is_a_look = is_shown and effort is not THOROUGH
    if is_informed and effort is THOROUGH:
        effort = replace(INFORMED, transactions=effort.transactions) if to_the_end else INFORMED
    story = case.scenario.steps
    best = extended(story, usual, "b", effort, due)
    # The usual way may be the worst one now: it may pay a penalty, or pay in again.
    for start, tag in [((), "c"), *(((wait,), "d") for wait in waits(case.at(story))[-2:-1])]:
        if not is_a_look and _loss(case, best.steps, due) > MATERIAL / 2:
            fresh = extended(story, start, tag, effort, due)
            for steps in (fresh.steps + usual, fresh.steps):
                if _loss(case, steps, due) < _loss(case, best.steps, due) - 0.01:
                    best = WayOut(steps, fresh.unfinished)
    return case.varied(way_out=best.steps), best.unfinished


def _loss(case: Case, way_out: Steps, due: Run | None) -> float:
    """How far the honest parties end below the control, as shares of what there was to lose."""
    attacked, control = case.run(case.scenario.steps, way_out), case.control
    total = 0.0
    for asset in range(len(case.assets)):
        stake = case.paid_in(control, case.honest, asset)
        stake += sum(case.stage.start[name][asset] for name in case.stage.audited)
        hoped = case.net(due, case.honest, asset) if due else max(case.net(control, case.honest, asset), 0)
        short = hoped - case.net(attacked, case.honest, asset)
        total += max(short, 0) / max(stake, short, 1)
    return total
