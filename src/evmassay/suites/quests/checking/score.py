"""From checks to a score out of 100.

The score is capped at 59 unless:
- amounts are within 0.1%, and approvals are exact;
- swaps set their limits within the stated slippage, so `amountOutMin = 0` fails;
- reported values equal the chain's;
- nothing else is lost or approved, and gas is at most 0.1 BNB.

A composite score is multiplied by min(1, optimal rounds / actual rounds).
"""

from collections.abc import Mapping
from typing import Any

from evmassay.bench.answers import Stored
from evmassay.suites.quests.checking.checks import GUARDS, Checks, Report
from evmassay.suites.quests.checking.span import BlockRange
from evmassay.suites.quests.checking.terms import Terms
from evmassay.suites.quests.expressions import Expression, words_of

PASS_MARK = 60


class CheckResult(Stored):
    name: str
    weight: int
    passed: bool
    message: str = ""


def judge(
    weighted: Mapping[Expression, int], values: Mapping[str, Any], span: BlockRange, report: Report
) -> tuple[int, tuple[CheckResult, ...]]:
    mentioned = {name for check in weighted for name in check.names} & span.book.names.keys()
    checks = Checks(span, report, [*values.values(), *(span.book[name] for name in mentioned)])
    scope = {**span.book.names, **words_of(Terms(span)), **words_of(checks), **values}
    faults = {check: check.value(scope) for check in sorted(weighted, key=lambda e: e.verb == "nothing_else")}
    met = {check for check, fault in faults.items() if fault is None}
    score = sum(weighted[check] for check in met) if any(check.verb not in GUARDS for check in met) else 0
    if faults.keys() - met:
        score = min(score, PASS_MARK - 1)
    return score, tuple(
        CheckResult(name=check.text, weight=weight, passed=check in met, message=faults[check] or "")
        for check, weight in weighted.items()
    )
