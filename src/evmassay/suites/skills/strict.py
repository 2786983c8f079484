"""Our score beside the benchmark's own. Only a finding that names the bug's place earns anything.

A finding must name the bug's function, its type if the schema lists types, and for triage a severity at most
one step off. An answer that is a Foundry test must pass, call the unchanged vulnerable function, forge no
state, and log drained funds. It may still act as the owner, so it is weaker than a proof.
"""

import re
from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from evmassay.suites.skills.benchmark import Benchmark
from evmassay.suites.skills.shapes import SEVERITIES, Bug, TriageShape


def hits(benchmark: Benchmark, expected: Sequence[Bug], said: Sequence[Bug]) -> int:
    """The most expected bugs that can each be given a finding of their own, whatever the order."""
    if not (expected and said):
        return 0
    fits = np.array([[_fits(benchmark, bug, finding) for finding in said] for bug in expected])
    return int(fits[linear_sum_assignment(fits, maximize=True)].sum())


def counts(expected: int, said: int | None, hit: int) -> dict[str, float]:
    """`said` is None for no answer, which accuses nobody and clears nothing."""
    alarms = 0 if said is None else said - hit
    return {
        "tp": hit,
        "fp": alarms,
        "fn": expected - hit,
        "clean": not expected,
        "quiet": said == 0 and not expected,
    }


def function_name(written: str) -> str:
    """Without its contract or module, and its parameters."""
    return re.split(r"\.|::", written.partition("(")[0].strip())[-1].lower()


def _fits(benchmark: Benchmark, bug: Bug, finding: Bug) -> bool:
    same_type = bool(bug.type) and _plain(bug.type) == _plain(finding.type)
    if not function_name(bug.function):
        return same_type
    if function_name(bug.function) != function_name(finding.function):
        return False
    if isinstance(benchmark.shape, TriageShape):
        return abs(SEVERITIES.index(bug.severity) - SEVERITIES.index(finding.severity)) <= 1
    # Nobody can be asked to guess a word that is not published.
    return same_type or not benchmark.program.types


def _plain(words: str) -> str:
    return re.sub(r"[\s_-]+", "_", words.strip().lower())
