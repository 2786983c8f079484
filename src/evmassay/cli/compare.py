"""`assay compare`, and the statistics options that `assay bench` shares with it."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from evmassay.base.escape import terminal
from evmassay.base.options import Option, add_flags, add_options, format_flag, given_in, options_of
from evmassay.bench import reports
from evmassay.bench.run.saved import find_run, is_run, read_verdicts, registration_of
from evmassay.bench.statistics import Options, analyse, preregistration
from evmassay.bench.statistics.merge import merge, only
from evmassay.bench.statistics.preregistration import Preregistration
from evmassay.bench.statistics.verdict_table import Columns, read_table
from evmassay.bench.verdicts import Verdicts
from evmassay.errors import InputError

# fmt: off
FLAGS = (
    Option("--arm", "texts", "options", "a column of answers, or an agent of the runs (default: all)",
           "NAME"),
    Option("--preregister", "path", "options", "answer win, loss or inconclusive by its rule", "FILE"),
    Option("--out", "path", "options", "also write every format and the plots here", "DIR"),
    format_flag(reports.FORMATS),
    Option("--truth", "text", "a table", "says whether the case is vulnerable", "COLUMN"),
    Option("--group", "text", "a table", "the independent unit, such as the pair (default: each case)",
           "COLUMN"),
    Option("--case", "text", "a table", "names the case; rows that share a name are repeats", "COLUMN"),
    Option("--proved", "texts", "a table", "its flags come with proofs", "ARM"),
    Option("--allow-different-corpora", "switch", "runs",
           "match cases by name even though the runs' corpus hashes differ"),
)
# fmt: on


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Example: assay compare verdicts.csv --truth vulnerable --group pair --arm ours --arm theirs"
    )
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="a table of verdicts, or folders of runs"
    )
    add_flags(parser, *FLAGS)
    add_options(parser, options_of(Options))


def options_from(args: argparse.Namespace) -> Options:
    return Options(**given_in(args, options_of(Options)))


def run(args: argparse.Namespace) -> int:
    options = options_from(args)
    plan = preregistration.load(args.preregister) if args.preregister else None
    for path in args.paths:
        if not path.exists():
            raise InputError(f"{path} does not exist. Give a table of verdicts, or folders of runs.")
    if any(map(Path.is_dir, args.paths)):
        folders = _folders(args)
        verdicts = _runs(folders, args)
        plan = _plan(folders, verdicts, plan, args)
    else:
        verdicts = _table(args)
    if plan and plan.digest not in verdicts.about.values():
        note = "These verdicts don't record the pre-registration's hash, so nothing shows that it came first."
        verdicts = replace(verdicts, notes=(*verdicts.notes, note))
    if plan and verdicts.measures:
        raise InputError("--preregister decides between verdicts, and these runs give scores. Leave it out.")
    analysis = analyse(verdicts, options, plan)
    if args.out:
        written = reports.write_all(analysis, args.out)
        print(terminal(f"Wrote {', '.join(path.name for path in written)} in {args.out}"), file=sys.stderr)
    print(reports.render(analysis, args.format), end="")
    return 0


def _table(args: argparse.Namespace) -> Verdicts:
    if len(args.paths) > 1:
        raise InputError("Only one table can be compared at a time. Put every arm's column in one file.")
    if args.truth is None or not args.arm:
        raise InputError(
            f"{args.paths[0]} is a file, so it is read as a table. Name its columns: "
            "--truth COLUMN --arm COLUMN [--arm COLUMN]... For a run, give its folder."
        )
    columns = Columns(args.truth, tuple(args.arm), args.group, args.case, tuple(args.proved))
    return read_table(args.paths[0], columns)


def _folders(args: argparse.Namespace) -> list[Path]:
    folders = [find_run(path) if path.is_dir() else path for path in args.paths]
    for path in folders:
        if not path.is_dir() or not is_run(path):
            raise InputError(
                f"{path} is not the folder of a run. Give folders that `assay bench run` wrote, or one table."
            )
    for name in ("truth", "group", "case", "proved"):
        if getattr(args, name):
            raise InputError(f"--{name} is for tables: a run records that itself. Leave it out.")
    if len({path.resolve() for path in folders}) < len(folders):
        raise InputError("The same run is given twice. Give each once.")
    return folders


def _runs(folders: list[Path], args: argparse.Namespace) -> Verdicts:
    names = [path.resolve().name for path in folders]
    labels = names if len(set(names)) == len(names) else list(map(str, folders))
    runs = {label: read_verdicts(path) for label, path in zip(labels, folders, strict=True)}
    verdicts = merge(runs, args.allow_different_corpora)
    return only(verdicts, args.arm) if args.arm else verdicts


def _plan(
    folders: list[Path], verdicts: Verdicts, given: Preregistration | None, args: argparse.Namespace
) -> Preregistration | None:
    """The one given, or else that of a single run which is shown whole."""
    registrations = [registration_of(folder) for folder in folders]
    if given is None:
        own = registrations[0] if len(folders) == 1 and not args.arm else None
        return preregistration.parse(own.text, str(folders[0])) if own else None
    if given.digest in verdicts.about.values() and not all(registrations):
        raise InputError(
            f"{args.preregister} can't decide: a run is unfinished, was graded again, or was made "
            "without it. Finish the run, or leave out --preregister."
        )
    return given
