"""`assay bench`. Each action imports what it needs, since Inspect and SciPy are slow to load."""

import argparse
import itertools
import json
import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from evmassay.auditors.settings import DEFAULT_OUT
from evmassay.base.escape import terminal
from evmassay.base.words import from_here
from evmassay.bench.reports import render
from evmassay.bench.request import NO_JUDGE
from evmassay.bench.run.folder import RunFolder
from evmassay.bench.run.progress import Progress, ProgressLine
from evmassay.bench.run.saved import find_run, why_nothing_was_checked
from evmassay.bench.statistics import Scores
from evmassay.cli.bench_options import EVERY_LEVEL, add_arguments, request_from, suite_options_in
from evmassay.cli.compare import options_from
from evmassay.datasets.sanitize.result import LEVELS, Level
from evmassay.errors import InputError, ToolError
from evmassay.suites import ACTIONS, SUITES, suite_class

if TYPE_CHECKING:
    from evmassay.bench.run.matrix import Matrix
    from evmassay.bench.suite import AnySuite

__all__ = ["add_arguments", "run"]

_PLAIN_EVERY = 5.0
_FAULTS_SHOWN = 10


def run(args: argparse.Namespace) -> int:
    actions = {
        "list": _list,
        "validate": _validate,
        "plan": _plan,
        "run": _run,
        "report": _report,
        "rescore": _rescore,
    }
    if args.action in ACTIONS:
        status: int = import_module(ACTIONS[args.action][0]).run(args)
        return status
    return actions[args.action](args)


def _list(args: argparse.Namespace) -> int:
    from evmassay.bench.run.listing import listing_of

    kinds = map(suite_class, [args.suite] if args.suite else SUITES)
    suites = (kind(kind.Options.given(suite_options_in(args)), request_from(args)) for kind in kinds)
    listings = [listing_of(suite, args.path, with_cases=bool(args.suite)) for suite in suites]
    if args.format == "json":
        print(json.dumps({"schema": 1, "suites": [listing.fields() for listing in listings]}, indent=2))
    else:
        print("\n".join(listing.text() for listing in listings), end="")
    return 0


def _validate(args: argparse.Namespace) -> int:

    matrix = _chosen(args, gold=True)
    matrix.check()

    from evmassay.bench.run.validation import validate

    # A validation never goes on from an earlier one, whose results might no longer hold.
    out = _outside(args.out or Path(DEFAULT_OUT), args.path)
    with _progress() as progress:
        for folder in (RunFolder(out / f"validation-{number}") for number in itertools.count(1)):
            with folder.locked(progress):
                if not folder.exists:
                    validation = validate(matrix, folder, progress)
                    break
    print(validation.json() if args.format == "json" else validation.text(), end="")
    return 0 if validation.passed else 1


def _plan(args: argparse.Namespace) -> int:
    runs = _runs(args)

    from evmassay.bench.run.plan import plan_of

    plans = [plan_of(matrix, folder) for matrix, folder in runs]
    for matrix, folder in runs:
        matrix.suite.planned(matrix.record(), folder.path)
    if args.format == "text":
        print("\n".join(plan.text() for plan in plans), end="")
    elif len(plans) == 1:
        print(plans[0].json(), end="")
    else:
        print(json.dumps({"schema": 1, "levels": [plan.fields() for plan in plans]}, indent=2, default=str))
    return 0


def _run(args: argparse.Namespace) -> int:
    options = options_from(args)  # A bad option is refused before the work, not after it.
    runs = _runs(args)
    runs[0][0].check()

    from evmassay.bench.run import runner
    from evmassay.bench.run.reporting import report, report_levels

    top = RunFolder(runs[0][1].shares_with or runs[0][1].path)
    with _progress() as progress, ExitStack() as locks:
        for _, folder in runs:
            locks.enter_context(folder.locked(progress))
        for matrix, folder in runs:
            if len(runs) > 1:
                progress(f"Level {matrix.sanitizer.level}")
            try:
                faults = runner.run(matrix, folder, progress)
            except KeyboardInterrupt:
                progress(f"What was finished is saved in {top.path}. The same command resumes it.")
                raise
            try:
                scores = report(matrix.suite, folder.path, options, folder.reports, folder.path)
            except InputError as error:
                raise _failed(faults) if faults else error from None
            if faults:
                _show(scores, args, folder.reports)
                raise _failed(faults)
        if len(runs) > 1:
            scores = report_levels(top.path, options, top.reports)
    _show(scores, args, top.reports)
    for _, folder in runs:
        if cause := why_nothing_was_checked(folder.path):
            raise InputError(
                f"No case could be checked, so the scores say nothing. One cause: {cause}\n"
                "Once that is mended, run it again with --retry-unchecked."
            )
    return 0


def _report(args: argparse.Namespace) -> int:
    from evmassay.bench.run.reporting import report, report_levels
    from evmassay.bench.run.saved import has_levels

    if has_levels(args.run):
        scores = report_levels(args.run, options_from(args), args.out)
    else:
        run = find_run(args.run).absolute()
        # A run that is only read may lie in a folder that is not the reader's.
        own = args.out or (run if os.access(run, os.W_OK) else None)
        scores = report(_reopened(run, args), run, options_from(args), args.out, own)
    _show(scores, args, args.out)
    return 0


def _rescore(args: argparse.Namespace) -> int:

    options_from(args)
    folder = RunFolder(find_run(args.run).absolute())
    suite = _reopened(folder.path, args)

    from evmassay.bench.run.reporting import report
    from evmassay.bench.run.rescoring import Relabelling, rescore

    labels = None if args.relabel is False else Relabelling(args.relabel)
    with _progress() as progress, folder.locked(progress):
        rescore(suite, folder, args.severity, labels, progress)
        analysis = report(suite, folder.path, options_from(args), folder.reports, folder.path)
    _show(analysis, args, folder.reports)
    return 0


def _chosen(args: argparse.Namespace, gold: bool = False, level: Level | None = None) -> "Matrix":
    kind, request = suite_class(args.suite), request_from(args)
    request = replace(request, sanitize=level or request.sanitize, fresh=gold)
    stored = RunFolder(args.out).read() if args.out and not gold and RunFolder(args.out).exists else None
    if stored and not request.judge:  # A resume keeps its judge, whatever the default has become.
        request = replace(request, judge=stored.grading.rules.judge or NO_JUDGE)
    lacking = kind.Options.lacking(stored.options) if stored else {}
    suite = kind(kind.Options.given({**lacking, **suite_options_in(args)}), request)
    if gold:
        names = (agent.name for agent in suite.agents if agent.kind == "gold")
        request = replace(request, agents=(*request.agents, *names))
    elif not (request.agents or request.groups or request.preregistration or suite.default_agents):
        known = ", ".join(agent.name for agent in suite.agents if agent.kind != "null")
        raise InputError(f"Name an agent to run, with --agent. Choose from: {known}.")

    from evmassay.bench.run.matrix import matrix_of

    return matrix_of(suite, request)


def _reopened(run: Path, args: argparse.Namespace) -> "AnySuite":
    """The run's suite, with the options that it recorded and those that this command changes."""

    record = RunFolder(run).read()
    kind = suite_class(record.suite)
    request = replace(
        request_from(args),
        path=Path(record.path) if record.path else None,
        seed=record.seed,
        repeats=record.repeats,
        sanitize=record.sanitize,
    )
    request = replace(request, judge=request.judge or record.grading.rules.judge or NO_JUDGE)
    stored = {**kind.Options.lacking(record.options), **record.options, **record.choices}
    return kind(kind.Options.given({**stored, **suite_options_in(args)}), request)


def _runs(args: argparse.Namespace) -> list[tuple["Matrix", RunFolder]]:
    """A run that began before the corpus grew goes on with the corpus as it was."""
    every = getattr(args, "sanitize", None) == EVERY_LEVEL
    if every and "preregistration" in args:
        raise InputError(f"A pre-registration decides one run. Give one level, not --sanitize {EVERY_LEVEL}.")
    matrices = [_chosen(args, level=level) for level in LEVELS] if every else [_chosen(args)]
    earlier = zip(*(matrix.on_earlier_corpora() for matrix in matrices), strict=True)
    for meant in chain([matrices], earlier):
        runs = _placed(meant, args, every)
        if any(
            folder.exists and folder.read().corpus == matrix.materials[None].digest for matrix, folder in runs
        ):
            return runs
    return _placed(matrices, args, every)


def _placed(
    matrices: Sequence["Matrix"], args: argparse.Namespace, every: bool
) -> list[tuple["Matrix", RunFolder]]:
    """By default each command has a folder of its own, so that none is refused because of another."""
    name = f"{args.suite}{'-levels' if every else ''}-{matrices[0].record().fingerprint()}"
    out = _outside(args.out or Path(DEFAULT_OUT, name), args.path)
    if not every:
        return [(matrices[0], RunFolder(out))]
    if RunFolder(out).exists:
        raise InputError(f"{out} holds a run at one level. Give another --out.")
    return [(matrix, RunFolder(out / matrix.sanitizer.level, shares_with=out)) for matrix in matrices]


def _outside(out: Path, corpus: Path | None) -> Path:
    """Proofs hold Solidity, so inside a corpus they would be read as cases, and change its hash."""
    if corpus and out.resolve().is_relative_to(corpus.resolve()):
        inside = out.resolve().relative_to(corpus.resolve())
        if DEFAULT_OUT not in inside.parts:
            raise InputError(f"--out {out} lies inside the corpus {corpus}. Give a folder outside it.")
    return out.absolute()


def _show(analysis: Scores, args: argparse.Namespace, reports: Path | None) -> None:
    print(render(analysis, args.format), end="", flush=True)
    if reports:
        print(terminal(f"Reports are in {from_here(reports.absolute())}"), file=sys.stderr)


def _failed(faults: list[str]) -> ToolError:
    more = [f"... and {len(faults) - _FAULTS_SHOWN} more"] if len(faults) > _FAULTS_SHOWN else []
    head = "The run is unfinished, and what is missing counts against no agent. The same command goes on."
    return ToolError("\n".join([head, *faults[:_FAULTS_SHOWN], *more]))


@contextmanager
def _progress() -> Iterator[Progress]:
    from evmassay.cli.display import progress_display

    due = 0.0
    with progress_display(sys.stderr) as display:

        def show(update: str | ProgressLine) -> None:
            nonlocal due
            milestone = isinstance(update, str) or update.finished
            if milestone or sys.stderr.isatty() or time.monotonic() >= due:
                due = 0 if milestone else time.monotonic() + _PLAIN_EVERY
                display(str(update))

        yield show
