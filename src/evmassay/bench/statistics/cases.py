"""Verdicts arranged by case, so that every arm answers the same questions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from evmassay.bench.statistics.results import AnsweredCase
from evmassay.bench.verdicts import Arm, Verdict, Verdicts
from evmassay.errors import InputError

FEW_GROUPS = 20
MISSING = "no verdict was recorded"
CONSTANT_ANSWERS = {"always vulnerable": True, "always safe": False}


def arrange(verdicts: Verdicts) -> tuple[AnsweredCase, ...]:
    """An arm with no verdict on a case has not checked it. The case stays in its denominator."""
    if not verdicts.rows:
        raise InputError(f"{verdicts.title} holds no verdicts yet, so there is nothing to score.")
    first: dict[str, Verdict] = {}
    given: dict[tuple[str, str], list[Verdict]] = defaultdict(list)
    trials: dict[tuple[str, str], set[tuple[int | None, int]]] = defaultdict(set)
    labelled = {row.case for row in verdicts.rows if row.on_function is not None}
    for row in sorted(verdicts.rows, key=lambda row: (row.group, row.case, *_order(row))):
        known = first.setdefault(row.case, row)
        if (known.group, known.vulnerable) != (row.group, row.vulnerable):
            raise InputError(
                f"The verdicts disagree on the label or the {verdicts.unit} of case {row.case}. "
                "Give different cases different names."
            )
        given[row.case, row.arm].append(row)
        trials[row.group, row.arm].add((row.variant, row.repeat))

    def answers(known: Verdict, arm: str) -> tuple[Verdict, ...]:
        rows = given.get((known.case, arm)) or [
            Verdict(arm, known.case, known.group, known.vulnerable, None, repeat, variant, MISSING)
            for variant, repeat in trials.get((known.group, arm), {(None, 0)})
        ]
        if known.case in labelled:
            rows = [replace(row, on_function=False) if row.on_function is None else row for row in rows]
        return tuple(sorted(rows, key=_order))

    return tuple(
        AnsweredCase(
            name,
            known.group,
            known.vulnerable,
            {a.name: answers(known, a.name) for a in verdicts.arms},
            known.category,
        )
        for name, known in first.items()
    )


def with_constant_answers(verdicts: Verdicts) -> Verdicts:
    """Adds, as null arms, the constant answers that no null agent has given: they need no run."""
    arms, rows = list(verdicts.arms), list(verdicts.rows)
    cases = {(row.case, row.repeat): row for row in rows}
    given = [{row.flagged for row in rows if row.arm == arm.name} for arm in arms if arm.kind == "null"]
    for name, answer in CONSTANT_ANSWERS.items():
        if {answer} not in given:
            while any(arm.name == name for arm in arms):
                name += " (constant)"
            arms.append(Arm(name, "null"))
            rows += (
                Verdict(name, row.case, row.group, row.vulnerable, answer, row.repeat)
                for row in cases.values()
            )
    return replace(verdicts, arms=tuple(arms), rows=tuple(rows))


def by_group(cases: Iterable[AnsweredCase]) -> list[list[AnsweredCase]]:
    groups: dict[str, list[AnsweredCase]] = defaultdict(list)
    for case in cases:
        groups[case.group].append(case)
    return list(groups.values())


def few_groups(groups: int, unit: str) -> Iterator[str]:
    if groups < FEW_GROUPS:
        yield (
            f"With only {groups} independent {unit}{'s' if groups > 1 else ''}, bootstrap intervals "
            f"tend to be too narrow. Use {FEW_GROUPS} or more."
        )


def by_variant(rows: Sequence[Verdict]) -> list[list[Verdict]]:
    variants: dict[int | None, list[Verdict]] = defaultdict(list)
    for row in rows:
        variants[row.variant].append(row)
    return list(variants.values())


def is_right(row: Verdict) -> bool:
    return row.flagged is not None and row.flagged == row.vulnerable


def _order(row: Verdict) -> tuple[int, bool, int]:
    return row.repeat, row.variant is not None, row.variant or 0
