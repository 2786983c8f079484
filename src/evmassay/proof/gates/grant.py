"""Under a limited grant, only what the attacker takes beyond it counts."""

from dataclasses import replace

from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates.involvement import grants
from evmassay.proof.losses import Loss
from evmassay.proof.verdict import Refusal
from evmassay.scenario import abi
from evmassay.scenario.assumptions import APPROVE_RACE
from evmassay.scenario.expressions import MAX_WORD, Hash, View
from evmassay.scenario.model import Call, Note, Step, times_of
from evmassay.scenario.rewrite import expressions, leaves, names_in
from evmassay.scenario.stage import Stage

_GATE = "ordinary path"


def allowance(case: Case, loss: Loss) -> int:
    """The most that the grants could mean: for each, its number, or what one use of all of it pays."""
    steps, granting = case.scenario.steps, grants(case.scenario)
    uses = {at: _full_use(case, loss, at) for at, step in enumerate(steps) if step in granting}
    takes = [take for _, take in uses.values()]
    if takes == [0]:
        return _credited(case, loss, min(uses))
    if not all(takes) or case.largest_take(loss.asset) > max(takes):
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
    run, (named, places) = case.attacked, _uses(case, at)
    return named, max([0, *(run.flows[n][loss.asset] // times_of(run.steps[n]) for n in places)])


def _uses(case: Case, at: int) -> tuple[int, list[int]]:
    """A grant's number, and the places of her later steps that carry it."""
    steps = case.scenario.steps
    named = max(_numbers(case.at(steps[:at]), steps[at]), default=0)
    later = (n for n in range(at + 1, len(steps)) if case.scenario.is_attack(steps[n]))
    return named, [n for n in later if named and named in _numbers(case.at(steps[:n]), steps[n])]


def _credited(case: Case, loss: Loss, at: int) -> int:
    """For a signed note whose use only credits her: what she ends with if she presents it once."""
    steps, (named, places) = case.scenario.steps, _uses(case, at)
    if not (isinstance(steps[at], Note) and places):
        return MAX_WORD
    kept = ((n, step) for n, step in enumerate(steps) if n not in places[1:])
    once = (replace(step, times=1) if n == places[0] and isinstance(step, Call) else step for n, step in kept)
    gain = case.gain(case.run(tuple(once)), loss.asset)
    return max(named, gain) if gain > 0 else MAX_WORD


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
