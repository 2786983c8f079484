"""Where a benchmark's cases give their answers away."""

from evmassay.solidity.leaks.grading import grade_leaks
from evmassay.solidity.leaks.model import GRADES, Grade, Graded, Label, Leak

__all__ = ["GRADES", "Grade", "Graded", "Label", "Leak", "grade_leaks"]
