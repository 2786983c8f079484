"""`assay bench export`: the paired corpus in EVMbench's layout."""

import argparse
import sys
from pathlib import Path

from evmassay.base.options import Option, add_flags
from evmassay.errors import InputError

_DEFAULT = Path("assay-out/evmbench-tasks")

# fmt: off
FLAGS = (
    Option("--out", "path", "options", "the folder, in place of the argument", "DIR"),
    Option("--audit", "texts", "options", "only these", "ID", many=True),
    Option("--variant", "count", "options", "a fresh copy of the corpus", "SEED"),
)
# fmt: on


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [evmbench] [DIR] [options]"
    parser.add_argument(
        "words", nargs="*", metavar="DIR", help=f"an empty or new folder (default: {_DEFAULT})"
    )
    add_flags(parser, *FLAGS)


def run(args: argparse.Namespace) -> int:
    from evmassay.base.escape import terminal
    from evmassay.proof.export import write_files
    from evmassay.suites.evmbench.builtin.catalogue import beyond_one_wallet, built_in, splits_of
    from evmassay.suites.evmbench.builtin.making import make
    from evmassay.suites.evmbench.tasks.config import MODES

    # A lone word is the folder, unless it is the suite's name.
    words = args.words[1:] if args.words[:1] in (["evmbench"], ["pairs"]) else args.words
    if len(words) + bool(args.out) > 1:
        raise InputError("Name one folder to export to.")
    out = Path(args.out or next(iter(words), _DEFAULT))
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out} is not an empty folder. Give another, so that nothing is overwritten.")
    checkout, recipes = built_in("detect", args.variant)
    for name in args.audit:
        checkout.check_audit(name, "detect")
    chosen = {name: recipe for name, recipe in recipes.items() if name in args.audit or not args.audit}
    for number, (name, recipe) in enumerate(chosen.items(), 1):
        print(f"Writing {name} ({number} of {len(chosen)})", file=sys.stderr)
        make(recipe, MODES, out / "audits" / name)
    splits = {name: [each for each in ids if each in chosen] for name, ids in splits_of(chosen).items()}
    write_files(
        {f"splits/{name}.txt": "".join(f"{each}\n" for each in ids) for name, ids in splits.items()}, out
    )
    counts = ", ".join(f"{len(splits[f'{mode}-tasks'])} in {mode}" for mode in MODES)
    print(terminal(f"Tasks written to {out}: {counts}."))
    for name in splits["patch-tasks"]:
        if why := beyond_one_wallet(chosen[name].entry):
            print(f"  {name} has no exploit mode: {why}.")
    return 0
