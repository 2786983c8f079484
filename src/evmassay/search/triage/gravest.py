"""A finding has the gravest harm that its cause allows: forged credit is spent, a crumb made a stake."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from evmassay.proof.verdict import Proof
from evmassay.scenario.abi import input_types
from evmassay.scenario.expressions import Expr, Num, Ref
from evmassay.scenario.model import Call, Steps
from evmassay.scenario.rewrite import Change, expressions, leaves, placed, rewrite, scaled
from evmassay.search.executor import Executor
from evmassay.search.oracles import Signal


def as_theft(executor: Executor, proof: Proof) -> tuple[Signal, Steps] | None:
    """The attack of a lesser harm, made in the honest story and cashed out, if it then takes the victim's."""
    if proof.harm.kind not in ("forgery", "lock") or proof.scenario.assumes or not proof.scenario.attack:
        return None
    found = (
        (executor.signal_of(steps, "theft"), steps)
        for steps in map(executor.cashed_out, _sizes(executor, proof))
    )
    thefts = [(signal, steps) for signal, steps in found if signal and not signal.faint]
    return max(thefts, key=lambda each: each[0].size, default=None)


def _sizes(executor: Executor, proof: Proof) -> Iterator[Steps]:
    story, attack = executor.story, proof.scenario.attack
    yield (*story.steps, *attack)
    yield from ((*story.steps, *each) for each in _in_her_favour(attack))
    amounts = [
        e.value for step in attack for e in expressions(step) if isinstance(e, Num) and e.unit and e.value
    ]
    for stake in filter(None, story.at_stake if amounts else ()):
        yield (*story.steps, *scaled(attack, Fraction(stake, amounts[0])))
    # An amount of one wei often has no unit.
    for stake in filter(None, story.at_stake):
        yield (*story.steps, *(rewrite(step, _swapping(Num(1), Num(stake))) for step in attack))


def _in_her_favour(attack: Steps) -> Iterator[Steps]:
    """What she sends astray she may as well send to herself."""
    for at, call in enumerate(attack):
        if isinstance(call, Call):
            for place, kind, given in leaves(input_types(call.function), call.arguments):
                if kind == "address" and given != Ref(call.actor):
                    hers = replace(call, arguments=placed(call.arguments, place, Ref(call.actor)))
                    yield *attack[:at], hers, *attack[at + 1 :]


def _swapping(old: Expr, new: Expr) -> Change:
    return lambda expr: new if expr == old else expr
