"""`assay judge`: measure a judge against gold labels, and correct a score for its errors."""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from evmassay.auditors.settings import MODEL_OPTIONS, ModelSettings
from evmassay.base.escape import terminal
from evmassay.base.options import Option, add_flags, add_options, check, format_flag, given_in
from evmassay.errors import InputError

if TYPE_CHECKING:
    from evmassay.models.access import Access

_FOR_MODELS = {
    name: MODEL_OPTIONS[name]
    for name in ("base_url", "max_cost", "prices", "model_args", "request_timeout", "retries", "no_cache")
}

# fmt: off
FLAGS = (
    Option("--gold", "path", "options", "what the judge should have said", "FILE"),
    Option("--template", "path", "options", "write the decisions, to be given gold labels", "FILE"),
    Option("--agent", "text", "options",
           "whose answers (default: each of the run's, but gold and the null agents)", "NAME"),
    Option("--repeats", "count", "options", "put the scored questions to the judge N more times", "N"),
    Option("--judge", "text", "options", "for --repeats (default: the run's)", "MODEL", alias="--model"),
    Option("--confidence", "number", "options", "of every interval", "SHARE", default=0.95),
    Option("--resamples", "count", "options", "of the bootstrap", "N", default=20_000),
    Option("--seed", "count", "options", "of the bootstrap", "N", default=0),
    format_flag(),
)
# fmt: on


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="a run of labelled or of evmbench's detect mode; or BRIDGE-bench's results, gold labels and "
        "report on its judge, as files or their folder",
    )
    add_flags(parser, *FLAGS)
    add_options(parser, _FOR_MODELS)


def run(args: argparse.Namespace) -> int:
    from evmassay.bench.judging.calibration import calibrate, judge_of
    from evmassay.bench.judging.gold import gold_for, template
    from evmassay.bench.judging.inputs import read_inputs
    from evmassay.bench.judging.text import render
    from evmassay.bench.statistics.options import Options

    if (args.judge or args.repeats is not None) and (args.repeats or 0) < 2:
        raise InputError("To ask a judge again, give --repeats with 2 or more, such as --repeats 3.")
    options = Options(confidence=args.confidence, resamples=args.resamples, bootstrap_seed=args.seed)
    given = read_inputs(args.paths, args.gold, args.agent, options)
    gold, judge = gold_for(given.gold, given.sets), judge_of(given.sets)
    if args.template:
        _write_new(args.template, template(given.sets))
    if args.repeats:
        from evmassay.bench.judging.repeats import repeated

        if not args.judge and any(each.file for each in given.sets):
            raise InputError("Name the judge to ask, as in: --judge anthropic/claude-haiku-4-5")
        access = _access(args, args.judge or judge)
        given.reports.append(repeated(given.sets, gold.labels, access, args.repeats, options))
    found = calibrate(given.sets, gold, given.reports, options)
    if args.format == "json":
        print(json.dumps({"schema": 1, **asdict(found)}, indent=2, allow_nan=False))
    else:
        print(render(found), end="")
    return 0


def _access(args: argparse.Namespace, judge: str | None) -> "Access":
    from evmassay.models.access import Access
    from evmassay.models.ledger import Ledger

    settings = ModelSettings(model=judge, **given_in(args, _FOR_MODELS))
    check(settings)
    return Access(settings.model_options, Ledger(None, settings.max_cost))


def _write_new(file: Path, text: str) -> None:
    """Never over a file, which may hold hours of labelling."""
    try:
        with file.open("x", encoding="utf-8") as opened:
            opened.write(text)
    except OSError as error:
        raise InputError(f"{file} can't be written: {error.strerror}. Give --template a new file.") from None
    print(
        terminal(f'Set "gold" to true or false in {file}, from the top, and give it as --gold.'),
        file=sys.stderr,
    )
