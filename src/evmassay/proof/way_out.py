"""The prover's own search for the honest way out, so that a clumsy victim proves nothing."""

import math
from dataclasses import replace

from evmassay.plan.effort import QUICK, Effort
from evmassay.plan.leaving import WayOut, find_way_out, has_left
from evmassay.plan.timing import waits
from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.losses import shortfalls
from evmassay.scenario.assets import Holdings, minus
from evmassay.scenario.model import Steps, Wait


def with_best_way_out(case: Case, effort: Effort, *, to_the_end: bool = False) -> tuple[Case, bool]:
    """The case with the best way out of either run, and whether the search for it was cut short.

    The control shows what each party can have. Only those whom the attack leaves with less search on, and
    `to_the_end` where nothing but the absence of a way shows the harm, as for a lock.
    """
    written, story, prefix = case.scenario.way_out, case.scenario.steps, case.unused_label("way")
    is_informed, is_thorough = bool(case.stage.examples.calls), effort is policy.THOROUGH

    def extended(
        steps: Steps, start: Steps, tag: str, effort: Effort, due: dict[str, Holdings] | None = None
    ) -> WayOut:
        told = (*steps, *start)
        found = find_way_out(case.at(told), told, effort, prefix=prefix + tag, due=due)
        return WayOut((*start, *found.steps), found.unfinished)

    # A test has shown the control's way out. Most of its parties have spent something for good, and would
    # search in vain for more than that gives them.
    is_shown = is_informed and bool(written and case.scenario.attack)
    brief = policy.INFORMED if is_thorough and not is_informed else QUICK if is_informed else effort
    usual = written if is_shown else extended(case.control_steps, written, "a", brief).steps
    stage = case.at((*case.control_steps, *usual))
    due = {name: stage.holdings(name) for name in case.honest}
    shown = case.varied(way_out=usual)
    if is_thorough and (is_informed or not to_the_end):
        effort = replace(policy.INFORMED, transactions=effort.transactions) if to_the_end else policy.INFORMED
    usual_wait = max((step.seconds for step in usual if isinstance(step, Wait)), default=0)
    effort = replace(
        effort, longest_wait=max(policy.PATIENCE, usual_wait) if case.scenario.attack else math.inf
    )
    best = extended(story, usual, "b", effort, due)
    # The usual way may be the worst one now: it may pay a penalty, or pay in again.
    if (is_thorough or not is_shown) and _may_do_better(shown, best.steps):
        # A search that was cut short rules nothing out, and a second as long seldom ends sooner.
        if best.unfinished:
            effort = replace(effort, transactions=min(effort.transactions, policy.INFORMED.transactions))
        for start, tag in [((), "c"), *(((wait,), "d") for wait in waits(case.at(story))[-2:-1])]:
            fresh = extended(story, start, tag, effort, due)
            if start and _only_earns(shown, fresh.steps + usual, best.steps):
                break
            for steps in (fresh.steps + usual, fresh.steps):
                if _is_better(shown, steps, best.steps):
                    best = WayOut(steps, fresh.unfinished)
            # To wait first can only help if she has found something to do too early.
            if not fresh.steps or _loss(shown, best.steps) <= policy.NEGLIGIBLE:
                break
    if not is_shown and _loss(shown, best.steps) > 0:
        # She may be paid in something else, or the owner may rescue it.
        best = replace(best, steps=extended(story, best.steps, "e", replace(effort, transactions=0)).steps)
    return case.varied(way_out=best.steps), best.unfinished


def _may_do_better(case: Case, way_out: Steps) -> bool:
    """Whether they end short after a way out that has done something, and the assets may still be had."""
    if _loss(case, way_out) <= policy.NEGLIGIBLE:
        return False
    stage = case.at(case.scenario.steps)
    before = case.held(*case.honest)
    has_acted = [receipt.ok for receipt in stage.play(way_out)]
    after = case.held(*case.honest)
    usual = tuple(sum(case.control.end[name][at] for name in case.honest) for at in range(len(after)))
    stage = case.at((*case.scenario.steps, *way_out))
    is_gone = min(minus(after, before)) >= 0 and has_left(
        stage, tuple(max(n, 0) for n in minus(usual, after))
    )
    return any(has_acted) and not is_gone


def _is_better(case: Case, way_out: Steps, than: Steps) -> bool:
    """For all together, or for those who have paid in: what a way out hands to others may be their gift."""
    assets = range(len(case.assets))
    payers = [name for name in case.honest if any(case.paid_in(case.control, (name,), at) for at in assets)]
    new, old = (_losses(case, each) for each in (way_out, than))
    return any(sum(old[name] - new[name] for name in names) > policy.SLACK for names in (case.honest, payers))


def _only_earns(case: Case, later: Steps, sooner: Steps) -> bool:
    """Whether to leave later earns as much in the control, so that it wins back nothing of what was lost."""
    then, now = (
        [each.short for each in shortfalls(other, other.attacked)]
        for other in (case.varied(way_out=later), case.varied(way_out=sooner))
    )
    return 0 < len(then) == len(now) and all(a >= policy.SAME * b for a, b in zip(then, now, strict=True))


def _loss(case: Case, way_out: Steps) -> float:
    return sum(_losses(case, way_out).values())


def _losses(case: Case, way_out: Steps) -> dict[str, float]:
    """How far each honest party ends below the control, as a share of what she had to lose."""
    attacked, control = case.run(case.scenario.steps, way_out), case.control

    def lost(name: str, asset: int) -> float:
        usual = case.net(control, (name,), asset)
        short = usual - case.net(attacked, (name,), asset)
        return max(short, 0) / max(case.paid_in(control, (name,), asset) + usual, short, 1)

    return {name: sum(lost(name, at) for at in range(len(case.assets))) for name in case.honest}
