"""What arms spent, and whether they were allowed the same.

A cached reply is reported at its first price; a report's line `paid` is what the run really spent.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from evmassay.bench.statistics.results import StageSpend
from evmassay.bench.verdicts import Arm, Verdicts
from evmassay.findings import Spend

UNMATCHED = "The budgets are not matched"
_CAPS = ("max-cost-each", "max-tokens-each")
LIMITS = ("timeout", "budget", "calls", *_CAPS)
"""The settings of an arm that bound its work on a case."""


def by_stage(verdicts: Verdicts) -> tuple[StageSpend, ...]:
    """Totals over every answer. An arm's judge comes after its own stages."""
    sums: dict[tuple[str, bool, str], Spend] = defaultdict(Spend)
    for row in verdicts.rows:
        for stage, spend in row.stages.items():
            sums[row.arm, False, stage] += spend
        if row.judging:
            sums[row.arm, True, "grading"] += row.judging
    order = [arm.name for arm in verdicts.arms]
    return tuple(
        StageSpend(arm, stage, judge, spend)
        for (arm, judge, stage), spend in sorted(sums.items(), key=lambda s: (order.index(s[0][0]), s[0][1]))
    )


def unmatched(verdicts: Verdicts) -> Iterator[str]:
    agents = [arm for arm in verdicts.arms if arm.kind == "agent"]
    yield from mismatches(agents)
    models = [arm.name for arm in agents if arm.model]
    if len(models) > 1 and not _capped(agents) and not verdicts.contrasts:
        used = {name: [row.tokens or 0 for row in verdicts.rows if row.arm == name] for name in models}
        means = {name: fmean(tokens) for name, tokens in used.items()}
        least, most = min(models, key=means.__getitem__), max(models, key=means.__getitem__)
        if means[most] > 2 * means[least] > 0:
            yield (
                f"{most} used {means[most] / means[least]:.1f} times the tokens of {least}, with no common "
                "limit. A difference between them may come from that alone."
            )


def mismatches(agents: Sequence[Arm]) -> Iterator[str]:
    """Why the arms may not spend the same on a case."""
    models = [arm for arm in agents if arm.model]
    for limit in LIMITS:
        bound = models if limit in _CAPS else [arm for arm in agents if limit in arm.settings]
        if len({arm.settings.get(limit) for arm in bound}) > 1:
            given = ", ".join(f"{arm.settings.get(limit, 'none')} for {arm.name}" for arm in bound)
            yield f"{UNMATCHED}: --{limit} is {given}."
    if not _capped(agents) and len({arm.steps for arm in models}) > 1:
        given = ", ".join(f"{arm.steps or 'any number'} for {arm.name}" for arm in models)
        yield f"{UNMATCHED}: the most requests a case are {given}. Set --{_CAPS[0]} or --{_CAPS[1]} for all."


def _capped(agents: Sequence[Arm]) -> bool:
    return any(all(cap in arm.settings for arm in agents if arm.model) for cap in _CAPS)
