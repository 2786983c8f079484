"""Under a limited grant, only what the attacker takes beyond it counts."""

from collections.abc import Iterator

from evmassay.proof.case import Case
from evmassay.proof.gates.conduct import grants
from evmassay.proof.losses import MATERIAL, Loss
from evmassay.proof.verdict import Refusal
from evmassay.world import abi
from evmassay.world.assumptions import APPROVE_RACE
from evmassay.world.expressions import MAX_WORD, Expr, Hash, Items
from evmassay.world.rewrite import expressions
from evmassay.world.scenario import Call, Step

_GATE = "ordinary path"


def allowance(case: Case, loss: Loss) -> int:
    """The most that the grants could mean: what they name, or what she gets by using each of them once."""
    named: dict[object, int] = {}
    steps, granting = case.scenario.steps, grants(case.scenario)
    for at, step in enumerate(steps):
        if step in granting:
            stage = case.at(steps[:at])
            amounts = [stage.maybe(expr) or 0 for expr in _numbers(step)]
            times = step.times if isinstance(step, Call) else 1
            replaces = isinstance(step, Call) and APPROVE_RACE in case.scenario.assumes
            key = (step.actor, step.target) if replaces and isinstance(step, Call) else at
            # A grant that names no amount, such as a role, has no limit.
            named[key] = max(named.get(key, 0), times * max(amounts, default=0) or MAX_WORD)
    return max(sum(named.values()), len(named) * case.largest_take(loss.asset))


def _numbers(step: Step) -> Iterator[Expr]:
    def unsigned(abi_type: str, expr: Expr) -> Iterator[Expr]:
        if isinstance(expr, Items):
            array = abi.array_of(abi_type)
            for inner, item in zip(
                (array[0],) * len(expr.items) if array else abi.members(abi_type), expr.items, strict=True
            ):
                yield from unsigned(inner, item)
        elif abi.is_uint(abi_type):
            yield expr

    lists = [(expr.types, expr.arguments) for expr in expressions(step) if isinstance(expr, Hash)]
    if isinstance(step, Call):
        lists.append((abi.input_types(step.function), step.arguments))
    for types, arguments in lists:
        for abi_type, argument in zip(types, arguments, strict=True):
            yield from unsigned(abi_type, argument)


def exceeded(case: Case, loss: Loss) -> Refusal | None:
    allowed, steps = allowance(case, loss), case.scenario.steps
    if min(case.gain(case.attacked, loss.asset), loss.short) < (1 + MATERIAL) * allowed:
        return Refusal(_GATE, f"{case.attacker_name} takes no more than she was granted")
    if case.gain(case.run(steps, frozen_from=0), loss.asset) < (1 + MATERIAL) * allowed:
        return Refusal(_GATE, "the grant grows with time, as a salary does")
    return None
