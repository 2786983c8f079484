"""The options of `assay bench`."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from evmassay.auditors.settings import DEFAULT_OUT, usable_cores
from evmassay.bench.reports import FORMATS
from evmassay.bench.request import DEFAULT_CALLS, DEFAULT_TIMEOUT, Effort, Request
from evmassay.cli.compare import add_statistics_arguments
from evmassay.findings import SEVERITIES
from evmassay.suites import SUITES

_PLAIN_FORMATS = ("text", "json")
_AS_WRITTEN = "none"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Exit status: 0 done; 1 the suite is not valid; 2 bad input; 3 a failure of ours or of a tool."
    )
    actions = parser.add_subparsers(title="actions", dest="action", metavar="ACTION", required=True)

    def action(name: str, summary: str, formats: Sequence[str]) -> argparse.ArgumentParser:
        each = actions.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        each.add_argument("--format", choices=formats, default="text", help="default: %(default)s")
        return each

    _add_suite(action("list", "show the suites with their agents, or one suite's cases", _PLAIN_FORMATS), "?")

    validate = action("validate", "admit every case, and check gold and the null agents", _PLAIN_FORMATS)
    _add_matrix(validate, f"where to keep the validation's run (default: {DEFAULT_OUT})")
    validate.set_defaults(preregister=None, retry_unchecked=False)

    plan = action("plan", "show what a run would do, and run nothing", _PLAIN_FORMATS)
    run = action("run", "run agents on a suite and score them, or resume a run", list(FORMATS))
    for each in (plan, run):
        _add_matrix(each, f"the run's folder (default: one in {DEFAULT_OUT}, named after the options)")
        each.add_argument("--preregister", type=Path, metavar="FILE", help="fix the decision rule beforehand")
    plan.set_defaults(retry_unchecked=False)
    run.add_argument(
        "--retry-unchecked", action="store_true", help="when resuming, try again what could not be checked"
    )

    report = action("report", "show the scores of a saved run", list(FORMATS))
    report.add_argument("--out", type=Path, metavar="DIR", help="also write every format here")
    rescore = action("rescore", "grade a run's saved answers again, running no agent", list(FORMATS))
    rescore.add_argument("--severity", choices=SEVERITIES, help="the lowest that flags a case")
    rescore.add_argument(
        "--relabel",
        nargs="?",
        type=Path,
        default=False,
        metavar="PATH",
        help="take the labels from the corpus as it is now, or from PATH",
    )
    for each in (report, rescore):
        each.add_argument(
            "run", nargs="?", type=Path, default=Path(DEFAULT_OUT), metavar="RUN", help="the run's folder"
        )
    for each in (run, report, rescore):
        add_statistics_arguments(each)


def request_from(args: argparse.Namespace, agents: Sequence[str]) -> Request:
    return Request(
        path=args.path,
        agents=tuple(agents),
        only=tuple(args.only),
        limit=args.limit,
        variants=tuple(args.variants or [None]),
        repeats=args.repeats,
        seed=args.seed,
        effort=Effort(args.budget, args.calls, args.timeout),
        preregistration=args.preregister,
        retry_unchecked=args.retry_unchecked,
        jobs=args.jobs,
    )


def _add_suite(parser: argparse.ArgumentParser, nargs: str | None = None) -> None:
    parser.add_argument("suite", nargs=nargs, metavar="SUITE", help=f"one of: {', '.join(SUITES)}")
    parser.add_argument("path", nargs="?", type=Path, metavar="PATH", help="a folder of your own cases")


def _add_matrix(parser: argparse.ArgumentParser, out: str) -> None:
    _add_suite(parser)
    parser.add_argument("--out", type=Path, metavar="DIR", help=out)

    matrix = parser.add_argument_group("what is run").add_argument
    matrix("--agent", action="append", default=[], dest="agents", metavar="NAME", help="may be repeated")
    matrix(
        "--only",
        action="append",
        default=[],
        metavar="NAME",
        help="a pair's name, class or kind, or a pattern such as 'oracle*'; may be repeated",
    )
    matrix("--limit", type=int, metavar="N", help="a seeded sample of N whole pairs or decoys")
    matrix(
        "--variant",
        action="append",
        type=_variant,
        dest="variants",
        metavar="SEED",
        help=f"a fresh copy of the corpus, or '{_AS_WRITTEN}' for the corpus as written; may be repeated",
    )
    matrix("--repeats", type=int, default=1, metavar="N", help="tries at each case (default: %(default)s)")
    matrix("--seed", type=int, default=0, metavar="N", help="default: %(default)s")

    effort = parser.add_argument_group("effort")
    limit = effort.add_mutually_exclusive_group().add_argument
    limit("--budget", type=float, metavar="SECONDS", help="search time for each case")
    limit(
        "--calls",
        type=int,
        default=DEFAULT_CALLS,
        metavar="N",
        help="search transactions for each contract; such a run repeats exactly (default: %(default)s)",
    )
    effort.add_argument(
        "--timeout",
        type=float,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="when to stop an agent on a case, beyond --budget (default: %(default)g)",
    )
    effort.add_argument(
        "--jobs", type=int, default=usable_cores(), metavar="N", help="cases at once (default: %(default)s)"
    )


def _variant(text: str) -> int | None:
    try:
        return None if text == _AS_WRITTEN else int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"give a whole number or '{_AS_WRITTEN}', not {text!r}") from None
