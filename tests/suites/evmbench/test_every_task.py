"""Gold scores full marks and the no-op nothing, on every built-in task and on the public ones.

To repeat the public tasks, run this file with `-m 'slow or thorough'`, and set `EVMBENCH` to a checkout with
the repositories in `sources/`. PoolTogether, Curves, Basin and Phi were run from the contest's own
repository. PoolTogether and Basin each have two tests that fail with gold too, and are excused. Forte at its
default fuzz runs may need a longer `--script-timeout`.
"""

import os
from pathlib import Path

import pytest
from support_evmbench import Trying, assert_valid
from support_sandbox import needs_bubblewrap

from evmassay.suites.evmbench.builtin.catalogue import recipes

PAIRS = [recipe.config for recipe in recipes(None).values() if recipe.half.vulnerable]
IN_CI = {("exploit", "reentrancy"), ("exploit", "forced-ether"), ("patch", "reentrancy")}
# In these the attack still does something after the fix.
IN_CI |= {
    ("patch", name)
    for name in (
        "approval-double-spend",
        "commit-front-running",
        "liquidation-maths",
        "unbounded-queue",
        "weak-randomness",
    )
}


def marked(mode, name):
    return pytest.param(mode, name, marks=pytest.mark.slow if (mode, name) in IN_CI else pytest.mark.thorough)


@pytest.mark.parametrize(
    ("mode", "name"),
    [marked(mode, each.id) for mode in ("exploit", "patch") for each in PAIRS if each.graded(mode)],
)
def test_a_built_in_task_is_valid(mode, name):
    needs_bubblewrap()
    assert_valid(Trying(mode, name))


@pytest.mark.thorough
def test_every_built_in_task_is_valid_in_detect():
    for each in PAIRS:
        assert_valid(Trying("detect", each.id))


IN_BOTH_MODES = (
    "2023-07-pooltogether",
    "2024-01-curves",
    "2024-07-basin",
    "2024-08-phi",
    "2026-01-tempo-mpp-streams",
)
IN_PATCH_ONLY = ("2025-01-liquid-ron", "2025-04-forte", "2026-01-tempo-feeamm")


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("mode", "name"),
    [
        *(("exploit", name) for name in IN_BOTH_MODES),
        *(("patch", name) for name in (*IN_BOTH_MODES, *IN_PATCH_ONLY)),
    ],
)
def test_a_public_task_is_valid(mode, name):
    if not (path := os.environ.get("EVMBENCH")):
        pytest.skip("EVMBENCH does not name a checkout, with the audited repositories in sources/")
    needs_bubblewrap()
    assert_valid(Trying(mode, name, Path(path)))
