"""The options of `assay bench`."""

import argparse
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Any

from evmassay.auditors.settings import DEFAULT_OUT
from evmassay.base.options import Option, add_flags, add_options, format_flag, given_in, options_of
from evmassay.base.workers import usable_cores
from evmassay.bench.reports import FORMATS
from evmassay.bench.request import Effort, Request
from evmassay.bench.run.folder import RunFolder
from evmassay.bench.run.saved import find_run
from evmassay.bench.statistics import Options
from evmassay.datasets.sanitize.result import LEVELS
from evmassay.errors import InputError
from evmassay.findings import SEVERITIES
from evmassay.suites import ACTIONS, SUITES, suite_class

_PLAIN_FORMATS = ("text", "json")
EVERY_LEVEL = "all"
_OF_REQUEST = {
    name: each for name, each in options_of(Request).items() if name not in ("model", "allow_claims")
}
_SANITIZE = _OF_REQUEST["sanitize"]
RUN_OPTIONS = {
    **options_of(Effort),
    **_OF_REQUEST,
    "base_url": replace(_OF_REQUEST["base_url"], help="the server of every model"),
    "sanitize": replace(
        _SANITIZE,
        choices=(*LEVELS, EVERY_LEVEL),
        help=f"{_SANITIZE.help}; {EVERY_LEVEL} runs each level, and reports leakage and memorisation",
    ),
}
_PLAN_OPTIONS = {name: each for name, each in RUN_OPTIONS.items() if name != "retry_unchecked"}
_VALIDATE_OPTIONS = {
    **{name: each for name, each in _PLAN_OPTIONS.items() if name != "preregistration"},
    "sanitize": _SANITIZE,
}
_FOR_GRADING = (
    *("jobs", "judge", "judge_base_url", "api_key", "base_url", "model_args", "max_cost", "prices"),
    *("request_timeout", "retries", "no_cache", "sandbox", "sandbox_image"),
)
# fmt: off
OUT = Option("--out", "path", "options",
             f"the run's folder (default: one in {DEFAULT_OUT}, named after the options)", "DIR")
RESCORE_FLAGS = (
    Option("--severity", "text", "options", "the lowest that flags a case", choices=SEVERITIES),
    Option("--relabel", "path", "options", "take the labels from the corpus as it is now, or from PATH",
           "PATH", bare=True, default=False),
)
# fmt: on


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Exit status: 0 done; 1 the suite is not valid; 2 bad input, or no case could be checked; "
        "3 the run is unfinished, by a failure of ours or of a tool; 130 after Ctrl-C."
    )
    actions = parser.add_subparsers(
        title="actions", dest="action", metavar="ACTION", required=True, parser_class=_Action
    )

    def action(name: str, summary: str, formats: Sequence[str]) -> argparse.ArgumentParser:
        each = actions.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.", allow_abbrev=False
        )
        add_flags(each, format_flag(formats))
        return each

    _add_suite(action("list", "show the suites with their agents, or one suite's cases", _PLAIN_FORMATS), "?")

    validate = action("validate", "admit every case, and check gold and the null agents", _PLAIN_FORMATS)
    kept = f"where to keep the validation's run (default: {DEFAULT_OUT})"
    _add_matrix(validate, _VALIDATE_OPTIONS, replace(OUT, help=kept))

    plan = action("plan", "show what a run would do, and run nothing", _PLAIN_FORMATS)
    run = action("run", "run agents on a suite and score them, or resume a run", list(FORMATS))
    _add_matrix(plan, _PLAN_OPTIONS, OUT)
    _add_matrix(run, RUN_OPTIONS, OUT)
    report = action("report", "show the scores of a saved run", list(FORMATS))
    add_flags(report, replace(OUT, help="also write every format here"))
    rescore = action("rescore", "grade a run's saved answers again, running no agent", list(FORMATS))
    add_flags(rescore, *RESCORE_FLAGS)
    for each in (report, rescore):
        each.add_argument(
            "run", nargs="?", type=Path, default=Path(DEFAULT_OUT), metavar="RUN", help="the run's folder"
        )
    add_options(rescore, {name: RUN_OPTIONS[name] for name in _FOR_GRADING})
    for each in (run, report, rescore):
        add_options(each, options_of(Options))
    for name, (_, summary) in ACTIONS.items():
        actions.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")


def request_from(args: argparse.Namespace) -> Request:
    """An action has only some of the options."""
    given: dict[str, Any] = {"jobs": usable_cores(), **given_in(args, _OF_REQUEST)}
    if "agents_file" in given:
        given["agents_file"] = given["agents_file"].absolute()
    if given.get("sanitize") == EVERY_LEVEL:
        del given["sanitize"]
    effort = Effort(**given_in(args, options_of(Effort)))
    return Request(**given, path=getattr(args, "path", None), effort=effort)


def suite_options_in(args: argparse.Namespace) -> dict[str, object]:
    """As `SuiteOptions.given` takes them."""
    return {name[2:]: value for name, value in vars(args).items() if name.startswith("--")}


class _Action(argparse.ArgumentParser):
    """It learns which suite is meant, or imports a suite's own action, only when it is chosen."""

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        name = self.prog.split()[-1]
        if name in ACTIONS:
            import_module(ACTIONS[name][0]).add_arguments(self)
        elif name != "report":
            taking = {flag for each in self._actions if each.nargs is None for flag in each.option_strings}
            words = [word for before, word in pairwise(["", *args]) if before not in taking]
            suite = (
                _suite_of_run(words) if name == "rescore" else next((w for w in words if w in SUITES), None)
            )
            if suite:
                # They are kept under their flags, apart from the fields of a request.
                declared = suite_class(suite).Options.declared().values()
                own = {each.flag: each for each in declared if name != "rescore" or each.role == "grading"}
                add_options(self, own, title=f"options of {suite}")
        return super().parse_known_args(args, namespace)


def _suite_of_run(words: Sequence[str]) -> str | None:
    for folder in (*words, DEFAULT_OUT):
        with suppress(InputError, OSError):
            return RunFolder(find_run(Path(folder))).read().suite
    return None


def _add_suite(parser: argparse.ArgumentParser, nargs: str | None = None) -> None:
    parser.add_argument("suite", nargs=nargs, metavar="SUITE", help=f"one of: {', '.join(SUITES)}")
    parser.add_argument("path", nargs="?", type=Path, metavar="PATH", help="a folder of your own cases")


def _add_matrix(parser: argparse.ArgumentParser, options: Mapping[str, Option], out: Option) -> None:
    _add_suite(parser)
    add_flags(parser, out)
    add_options(parser, options)
