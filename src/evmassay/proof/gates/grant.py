"""Under a limited grant, only what the attacker takes beyond it counts."""

from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates.dealings import grants
from evmassay.proof.losses import Loss
from evmassay.proof.verdict import Refusal
from evmassay.scenario import abi
from evmassay.scenario.assumptions import APPROVE_RACE
from evmassay.scenario.expressions import MAX_WORD, Hash, View
from evmassay.scenario.model import Call, Step, times_of
from evmassay.scenario.rewrite import expressions, leaves, names_in
from evmassay.scenario.stage import Stage

_GATE = "ordinary path"


def allowance(case: Case, loss: Loss) -> int:
    """The most that the grants could mean: for each, its number, or what one use of all of it pays."""
    steps, granting = case.scenario.steps, grants(case.scenario)
    uses = {at: _full_use(case, loss, at) for at, step in enumerate(steps) if step in granting}
    if not all(take for _, take in uses.values()) or case.largest_take(loss.asset) > max(
        take for _, take in uses.values()
    ):
        return MAX_WORD
    limits = {at: times_of(steps[at]) * max(use) for at, use in uses.items()}
    latest = {_subject(case, at): 0 for at in limits}
    for at, limit in limits.items():
        latest[_subject(case, at)] = max(latest[_subject(case, at)], limit)
    if APPROVE_RACE in case.scenario.assumes and _replaces(case, loss, min(limits), sum(latest.values())):
        return sum(latest.values())
    return sum(limits.values())


def _full_use(case: Case, loss: Loss, at: int) -> tuple[int, int]:
    """A grant's number, and what a call that carries it pays. It may count shares or days, or be a role."""
    run = case.attacked
    grant = run.steps[at]
    named = max(_numbers(case.at(run.steps[:at]), grant), default=0)
    takes = (
        flow[loss.asset] // times_of(step)
        for later, (step, flow) in enumerate(zip(run.steps, run.flows, strict=True))
        if later > at
        and case.scenario.is_attack(step)
        and named in _numbers(case.at(run.steps[:later]), step)
    )
    return named, max([0, *takes]) if named else 0


def _numbers(stage: Stage, step: Step) -> list[int]:
    lists = [(expr.types, expr.arguments) for expr in expressions(step) if isinstance(expr, Hash)]
    lists += [(abi.input_types(e.function), e.arguments) for e in expressions(step) if isinstance(e, View)]
    if isinstance(step, Call):
        lists.append((abi.input_types(step.function), step.arguments))
    found = (leaf for types, arguments in lists for leaf in leaves(types, arguments))
    return [stage.maybe(expr) or 0 for _, abi_type, expr in found if abi.is_uint(abi_type)]


def _subject(case: Case, at: int) -> object:
    step = case.scenario.steps[at]
    return (step.actor, step.target, frozenset(names_in(step))) if isinstance(step, Call) else at


def _replaces(case: Case, loss: Loss, first: int, allowed: int) -> bool:
    """Whether she gets no more than the larger grant when they are made back to back."""
    steps, granting = case.scenario.steps, grants(case.scenario)
    together = (*steps[:first], *granting, *(step for step in steps[first:] if step not in granting))
    return case.gain(case.run(together), loss.asset) <= allowed


def exceeded(case: Case, loss: Loss) -> Refusal | None:
    allowed, steps = allowance(case, loss), case.scenario.steps
    if min(case.gain(case.attacked, loss.asset), loss.short) < (1 + policy.MATERIAL) * allowed:
        return Refusal(_GATE, f"{case.attacker_name} takes no more than she was granted")
    if case.gain(case.run(steps, frozen_from=0), loss.asset) < (1 + policy.MATERIAL) * allowed:
        return Refusal(_GATE, "the grant grows with time, as a salary does")
    return None
