"""`assay audit`."""

import argparse
import json
import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from evmassay.auditors.settings import OPTIONS, THRESHOLDS, Settings
from evmassay.base.escape import terminal
from evmassay.base.options import add_options, given_in
from evmassay.cli import discard_stdout
from evmassay.findings import Outcome
from evmassay.models.plan import Planned, table
from evmassay.report import text
from evmassay.report.formats import FORMATS
from evmassay.report.model import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s PATH... [options]"
    parser.epilog = (
        "A flag beats assay.toml, which beats the default. "
        "Exit status: 0 nothing found; 1 findings; 2 bad input, or something went unchecked; "
        "3 a failure of ours or of a tool. NO_COLOR turns colour off."
    )
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="a .sol file, or a folder of them"
    )
    add_options(parser, OPTIONS)


def run(args: argparse.Namespace) -> int:
    # Too slow to import for `--help`.
    from evmassay.auditing.audit import plan, settings_of_run
    from evmassay.auditing.audit import run as run_audit
    from evmassay.cli.display import progress_display

    given = given_in(args, OPTIONS)
    settings = settings_of_run(tuple(args.paths), given)
    if settings.plan:
        with progress_display(sys.stderr) as progress:
            stages = plan(settings, progress)
        print(_budget(stages, settings))
        return 0
    with progress_display(sys.stderr) as progress:
        report = run_audit(settings, progress)
    try:
        print(_rendered(report, settings), end="", flush=True)
    except BrokenPipeError:
        discard_stdout()  # The reader has seen enough, and the status still counts.
    return exit_status(report.outcome, settings.fail_on, settings.allow_skipped)


def exit_status(outcome: Outcome, fail_on: str, allow_skipped: bool) -> int:
    failing = THRESHOLDS[THRESHOLDS.index(fail_on) :]
    if any(finding.severity in failing for finding in outcome.findings):
        return 1
    if outcome.faults:
        return 3
    unchecked = outcome.interrupted or any(contract.status != "searched" for contract in outcome.contracts)
    return 2 if unchecked and not allow_skipped else 0


def _budget(stages: Sequence[Planned], settings: Settings) -> str:
    cap = settings.max_cost
    if settings.format == "json":
        return json.dumps({"schema": 1, "stages": list(map(asdict, stages)), "max_cost": cap}, indent=2)
    if not stages:
        return "No model would be asked, so this audit costs nothing."
    limit = "Only --max-cost is a limit." if cap is None else f"--max-cost holds the run to ${cap:g}."
    basis = f"An estimate, as if every step were taken and nothing were cached. {limit}"
    return "\n".join((*map(terminal, table(stages)), basis))


def _rendered(report: Report, settings: Settings) -> str:
    if settings.format != "text":
        return FORMATS[settings.format].render(report)
    style = text.Style(is_brief=not settings.verbose)
    if sys.stdout.isatty():
        colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        style = replace(style, colour=colour, width=min(110, shutil.get_terminal_size().columns))
    return text.render(report, style)
