"""`assay audit`."""

import argparse
import os
import shutil
import sys
from pathlib import Path

from evmassay.auditors import AUDITORS
from evmassay.auditors.settings import (
    DEFAULT_AUDITOR,
    DEFAULT_OUT,
    DEFAULT_SECONDS_EACH,
    Settings,
    usable_cores,
)
from evmassay.cli import discard_stdout
from evmassay.findings import SEVERITIES, Outcome
from evmassay.report import text
from evmassay.report.formats import FORMATS
from evmassay.report.model import Report

_THRESHOLDS = (*SEVERITIES, "never")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Exit status: 0 nothing found; 1 findings; 2 bad input, or something went unchecked; "
        "3 a failure of ours or of a tool."
    )
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="a .sol file, or a folder of them"
    )
    parser.add_argument(
        "--contract", action="append", default=[], metavar="NAME", help="audit only this one; may be repeated"
    )
    parser.add_argument(
        "--auditor",
        choices=AUDITORS,
        default=DEFAULT_AUDITOR,
        help="search proves what it finds; patterns and slither only read the code (default: %(default)s)",
    )

    effort = parser.add_argument_group("effort", "For search; the other auditors ignore these.")
    limit = effort.add_mutually_exclusive_group().add_argument
    limit("--budget", type=float, metavar="SECONDS", help="search time for the whole run")
    limit(
        "--budget-each",
        type=float,
        metavar="SECONDS",
        help=f"search time for each contract (default: {DEFAULT_SECONDS_EACH:g})",
    )
    limit("--calls", type=int, metavar="N", help="transactions for each contract; such a run repeats exactly")
    effort.add_argument("--seed", type=int, default=0, metavar="N", help="default: %(default)s")
    effort.add_argument(
        "--jobs", type=int, default=usable_cores(), metavar="N", help="cores to use (default: %(default)s)"
    )

    output = parser.add_argument_group("output").add_argument
    output("--format", choices=FORMATS, default="text", help="of standard output (default: %(default)s)")
    output(
        "--out",
        type=Path,
        default=DEFAULT_OUT,
        metavar="DIR",
        help="for proofs and reports (default: %(default)s)",
    )
    output(
        "--fail-on",
        choices=_THRESHOLDS,
        default="medium",
        help="the lowest severity that gives status 1 (default: %(default)s)",
    )
    output(
        "--allow-skipped", action="store_true", help="give status 0, not 2, when a contract went unchecked"
    )


def run(args: argparse.Namespace) -> int:
    settings = Settings(
        paths=tuple(args.paths),
        budget=args.budget,
        budget_each=args.budget_each,
        calls=args.calls,
        seed=args.seed,
        jobs=args.jobs,
        contracts=tuple(args.contract),
        out=args.out,
        auditor=args.auditor,
    )
    # Too slow to import for `--help`.
    from evmassay.audit import run as run_audit
    from evmassay.cli.display import progress_display

    with progress_display(sys.stderr) as progress:
        report = run_audit(settings, progress)
    try:
        print(_rendered(report, args.format), end="", flush=True)
    except BrokenPipeError:
        discard_stdout()  # The reader has seen enough, and the status still counts.
    return exit_status(report.outcome, args.fail_on, args.allow_skipped)


def exit_status(outcome: Outcome, fail_on: str, allow_skipped: bool) -> int:
    failing = _THRESHOLDS[_THRESHOLDS.index(fail_on) :]
    if any(finding.severity in failing for finding in outcome.findings):
        return 1
    if outcome.faults:
        return 3
    unchecked = outcome.interrupted or any(contract.status == "skipped" for contract in outcome.contracts)
    return 2 if unchecked and not allow_skipped else 0


def _rendered(report: Report, name: str) -> str:
    if name != "text" or not sys.stdout.isatty():
        return FORMATS[name].render(report)
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return text.render(report, text.Style(colour, min(110, shutil.get_terminal_size().columns)))
