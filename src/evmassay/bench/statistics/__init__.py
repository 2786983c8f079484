"""Scores with their intervals and floors, and comparisons between arms.

SciPy and statsmodels take seconds to import, so only the functions that need them do so.
"""

from evmassay.bench.statistics.analysis import analyse
from evmassay.bench.statistics.options import Options
from evmassay.bench.statistics.results import Analysis, Scores

__all__ = ["Analysis", "Options", "Scores", "analyse"]
