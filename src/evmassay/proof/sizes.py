"""Steps at another size."""

from fractions import Fraction

from evmassay.proof import policy
from evmassay.scenario.expressions import Balance, Expr, Math, Num, View
from evmassay.scenario.model import Step
from evmassay.scenario.rewrite import expressions, rewrite


def resized(step: Step, factor: Fraction) -> Step:
    """With its amounts multiplied, and the plain numbers that are as large as amounts, such as shares.

    In `balance - n`, which is what she has gained, `n` is what she started with, and stays.
    """
    starts = {
        e.right
        for e in expressions(step)
        if isinstance(e, Math) and e.op == "sub" and isinstance(e.left, View | Balance)
    }

    def change(expr: Expr) -> Expr:
        if not isinstance(expr, Num) or (expr in starts and not expr.unit):
            return expr
        is_amount = expr.unit or policy.FAR <= expr.value < policy.FAR**3
        return Num(int(expr.value * factor), expr.unit) if is_amount else expr

    return rewrite(step, change)
