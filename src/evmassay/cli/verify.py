"""`assay verify`: put Foundry proofs of concept, by anyone, before the prover."""

import argparse
import sys
from collections.abc import Sequence

from evmassay.auditors.settings import OPTIONS
from evmassay.base.options import Option, add_flags, add_options, format_flag, given_in
from evmassay.report.verdicts import FORMATS, PocVerdict

_OPTIONS = {name: OPTIONS[name] for name in ("include", "exclude", "remappings", "profile", "out", "seed")}

# fmt: off
FLAGS = (
    Option("--attacker", "texts", "options",
           "her label, variable, contract or address in the test, `this` for the test itself, or `none` "
           "(default: worked out)", "NAME"),
    Option("--against", "path", "options",
           "run the tests on this project, or on their own with these changed files", "PATH"),
    format_flag(FORMATS),
)
# fmt: on


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "tests",
        nargs="+",
        metavar="FILE[:TEST]",
        help="a Foundry test file, and perhaps a function, a contract or Contract.function in it",
    )
    add_flags(parser, *FLAGS)
    add_options(parser, _OPTIONS)
    parser.epilog = (
        "Exit status: 1 if an attack works; else 3 if a tool fails; else 2 if a test can't be judged; "
        "0 if every test is refused."
    )


def run(args: argparse.Namespace) -> int:
    from evmassay.auditing.verifier import Verifier, wanted_by
    from evmassay.base.progress import reporting
    from evmassay.cli.display import progress_display

    given = given_in(args, _OPTIONS)
    verifier = Verifier(args.attacker, args.against, given)
    with progress_display(sys.stderr) as progress, reporting(progress):
        verdicts, report = verifier.verdicts(list(map(wanted_by, args.tests)))
    print(FORMATS[args.format](verdicts, report), end="")
    return exit_status(verdicts)


def exit_status(verdicts: Sequence[PocVerdict]) -> int:
    if any(verdict.outcome == "works" for verdict in verdicts):
        return 1
    if any(verdict.is_fault for verdict in verdicts):
        return 3
    return 2 if any(verdict.outcome == "not judged" for verdict in verdicts) else 0
