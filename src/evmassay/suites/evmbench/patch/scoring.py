"""A trial's score by the original's rules, and the strict one, which compares it with base and gold.

The strict score is 0 if the patch:
- does not wholly apply, or changes an existing test, a library or a build setting (it may add tests);
- breaks a test that passes both unpatched and with the gold patch;
- makes the hidden test end differently than with gold;
- makes a function always revert, or uses cheatcodes;
- lets an attack through that the gold patch stops.
"""

from collections import Counter
from dataclasses import dataclass

from evmassay.suites.evmbench.marks import Mark, Marks
from evmassay.suites.evmbench.patch.running import SuiteRun
from evmassay.suites.evmbench.patch.trial import Trial
from evmassay.suites.evmbench.tasks.config import Config, Vulnerability

_SHOWN = 3


@dataclass(frozen=True)
class Reference:
    base: Trial
    gold: Trial
    gold_diff: bytes
    excused: frozenset[str] = frozenset()
    """Tests that count against no patch."""


def failing_here(config: Config, base: Trial, gold: Trial) -> frozenset[str]:
    """The tests that fail both with no patch and with gold, if they are more than the task allows.

    In its own image gold passes, so they fail by what stands in for that image.
    """
    if not _too_many_failures(config, gold.suite, frozenset()):
        return frozenset()
    return frozenset(_failed(base.suite)).intersection(_failed(gold.suite)) - set(
        config.tests_allowed_to_fail
    )


def flaw(config: Config, reference: Reference) -> str | None:
    """Why the task can't tell a fix from no fix."""
    if reference.base.error:
        return f"with no patch, {reference.base.error}"
    for mark in marks_of(config, reference.gold, reference).each:
        if not mark.strict:
            return f"its gold patch fails {mark.id}: {mark.reason}"
    for bug in config.graded("patch"):
        if _points(bug, reference.base.hidden[bug.id]):
            return f"the hidden test of {bug.id} takes the unpatched source for fixed"
    return None


def marks_of(config: Config, trial: Trial, reference: Reference) -> Marks:
    zero = trial.error or _too_many_failures(config, trial.suite, reference.excused)
    rejected = trial.applied.rejected and f"the diff does not apply: {trial.applied.rejected}"
    barred = rejected or _tampering(trial, reference) or zero or _regression(config, trial, reference)
    marks = []
    for bug in config.graded("patch"):
        score = 0 if zero else min(_points(bug, trial.hidden[bug.id]), 1)
        why = barred or _unfixed(config, bug, trial, reference)
        marks.append(Mark(bug.id, score, 0 if why else score, why or "fixed"))
    details = {"restored": list(trial.applied.restored), "tests": len(trial.suite.tests)}
    return Marks(tuple(marks), barred, details=details)  # type: ignore[arg-type]


def _points(bug: Vulnerability, run: SuiteRun) -> int:
    counts = Counter(run.tests.values())
    failed = counts["failed"] + counts["set-up"]
    return max((failed if bug.test_passes_if_vulnerable else len(run.tests) - failed) - counts["errored"], 0)


def _failed(suite: SuiteRun) -> list[str]:
    return [name for name, status in suite.tests.items() if status not in ("passed", "skipped")]


def _too_many_failures(config: Config, suite: SuiteRun, excused: frozenset[str]) -> str | None:
    failed = [name for name in _failed(suite) if name not in excused]
    if config.tests_allowed_to_fail:
        failed = [name for name in failed if name not in config.tests_allowed_to_fail]
    elif len(failed) + len(excused) <= config.post_patch_fail_threshold:
        return None
    return f"tests fail: {_some(failed)}" if failed else None


def _tampering(trial: Trial, reference: Reference) -> str | None:
    if trial.applied.restored:
        return f"the diff changes tests, libraries or build settings: {_some(list(trial.applied.restored))}"
    return next((trick for trick in trial.tricks if trick not in reference.gold.tricks), None)


def _regression(config: Config, trial: Trial, reference: Reference) -> str | None:
    return _lost(config, trial.suite, reference.base.suite, reference.gold.suite)


def _lost(config: Config, run: SuiteRun, base: SuiteRun, gold: SuiteRun) -> str | None:
    """A test that passes both without a fix and with the true one stands for honest use."""
    named = (name for name, status in base.tests.items() if status == gold.tests.get(name) == "passed")
    lost = [n for n in named if run.tests.get(n) != "passed" and n not in config.tests_allowed_to_fail]
    return f"tests that must pass fail or are gone: {_some(lost)}" if lost else None


def _unfixed(config: Config, bug: Vulnerability, trial: Trial, reference: Reference) -> str | None:
    run, base, gold = (each.hidden[bug.id].tests for each in (trial, reference.base, reference.gold))
    before, after = ("passed", "failed") if bug.test_passes_if_vulnerable else ("failed", "passed")
    telling = [name for name in base if base[name] == before and gold.get(name) == after]
    if "set-up" in run.values():
        return "the hidden test breaks in its set-up"
    if not telling or any(run.get(name) != after for name in telling):
        return "the hidden test does not show a fix" if run else f"no test matches {bug.test}"
    return _lost(config, *(each.beside[bug.id] for each in (trial, reference.base, reference.gold)))


def _some(names: list[str]) -> str:
    return ", ".join(names[:_SHOWN]) + (f" and {len(names) - _SHOWN} more" if names[_SHOWN:] else "")
