"""`assay leaks`: find where a benchmark's cases give their answers away."""

from __future__ import annotations

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from evmassay.base.escape import terminal
from evmassay.base.options import Option, add_flags, format_flag
from evmassay.base.words import counted

if TYPE_CHECKING:
    from evmassay.datasets.leaks.review import Review

_LEAKS_SHOWN = 3

# fmt: off
FLAGS = (
    Option("--labels", "path", "options",
           "JSON, JSON Lines, or CSV with the columns case, type, function and description "
           "(default: the benchmark's labels.json or expected.json)", "FILE"),
    Option("--level", "text", "options", "sanitize first", choices=("raw", "stripped", "anon"),
           default="raw"),
    Option("--identity", "texts", "options", "a word that names a project", "WORD"),
    Option("--fail-on", "text", "options", "the lowest grade that gives status 1",
           choices=("severe", "moderate", "identity", "never"), default="moderate"),
    format_flag(),
)
# fmt: on


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path",
        type=Path,
        metavar="PATH",
        help="a contract, a folder of cases, a skill benchmark, or a checkout of BRIDGE-bench",
    )
    add_flags(parser, *FLAGS)
    parser.epilog = (
        'Labels in JSON look like {"vault": [{"type": "reentrancy", "function": "withdraw", '
        '"description": "Pays first."}], "vault_2": []}. '
        "Exit status: 1 for a leak at or above --fail-on, or a labelled function that is missing; "
        "2 for bad input, or if nothing was found while a case could not be checked; else 0."
    )


def run(args: argparse.Namespace) -> int:
    from evmassay.datasets.leaks import GRADES
    from evmassay.datasets.leaks.cases import read_cases
    from evmassay.datasets.leaks.review import review

    found = review(read_cases(args.path, args.labels), args.level, args.identity)
    print(json.dumps(found.described(), indent=2) if args.format == "json" else _text(found))
    if args.fail_on in GRADES:
        failing = GRADES[: GRADES.index(args.fail_on) + 1]
        if any(graded.grade in failing or graded.missing_functions for _, graded in found.graded):
            return 1
    return 2 if found.unchecked else 0


def _text(found: Review) -> str:
    lines = []
    for case, graded in found.graded:
        lines.append(f"{graded.grade:<9} {case.name}")
        worst = [leak for leak in graded.leaks if leak.grade == graded.grade]
        notes = []
        for leak in worst[:_LEAKS_SHOWN]:
            place = leak.file if leak.line is None else f"{leak.file}:{leak.line}"
            notes += [f"{place}: {leak.reason}", *([f"    {leak.text}"] if leak.line else [])]
        notes += [
            f"{name} is said to hold the bug, but is not in the source" for name in graded.missing_functions
        ]
        notes += [f"{name} was not read: {reason}" for name, reason in case.unread.items()]
        if more := len(graded.leaks) - len(worst[:_LEAKS_SHOWN]):
            notes.append(f"and {more} more, in --format json")
        lines += [f"{'':<10}{note}" for note in notes]
    lines += [f"unchecked {name}: {reason}" for name, reason in found.unchecked]
    counts = ", ".join(f"{count} {grade}" for grade, count in found.counts.items())
    total = f"{counted(len(found.graded), 'case')} at {found.level}: {counts}."
    rest = f" {len(found.unchecked)} more could not be checked." if found.unchecked else ""
    return "\n".join(map(terminal, [*lines, "", total + rest]))
