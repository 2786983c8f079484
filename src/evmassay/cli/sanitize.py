"""`assay sanitize`: copy contracts without their comments, or without their identity too."""

from __future__ import annotations

import argparse
import json
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from evmassay.base.escape import terminal
from evmassay.base.options import Option, add_flags, format_flag
from evmassay.base.words import counted
from evmassay.errors import InputError

if TYPE_CHECKING:
    from evmassay.datasets.sanitize import Sanitized
    from evmassay.datasets.sanitize.folder import Contents

_DEPTHS = {
    "bytecode": "same tokens, and the same bytecode",
    "behaviour": "same tokens, compiles, and behaved the same when run",
    "interface": "same tokens, and compiles to the same interface",
    "tokens": "same tokens; not compiled",
}
_REASONS_SHOWN = 5

# fmt: off
FLAGS = (
    Option("--level", "text", "options", "what to remove", choices=("raw", "stripped", "anon"),
           default="stripped"),
    Option("--out", "path", "options",
           "for the copy (default: standard output for a file, else assay-out/sanitized)", "DIR"),
    Option("--identity", "texts", "options",
           "a further word for anon to hide, such as a brand that is an ordinary word", "WORD"),
    Option("--no-compile", "switch", "options", "check only the tokens and the syntax"),
    Option("--restore", "path", "options", "instead, print PATH, such as findings, with the real names",
           "MAP"),
    format_flag(),
)
# fmt: on


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path", type=Path, metavar="PATH", help="a file, or the folder of one case or project"
    )
    add_flags(parser, *FLAGS)
    parser.epilog = "The map to the real names is DIR.map.json. Exit status: 2 for bad input, or a refusal."


def run(args: argparse.Namespace) -> int:
    from evmassay.datasets.sanitize import sanitize
    from evmassay.datasets.sanitize.folder import (
        described,
        map_of,
        read_contents,
        read_map,
        with_imports,
        write_copy,
    )
    from evmassay.solidity.files import read_config
    from evmassay.system.twins import same_behaviour

    if args.restore:
        print(read_map(args.restore).inverse().apply(read_config(args.path)), end="")
        return 0
    is_printed = args.out is None and args.format == "text" and not args.path.is_dir()
    out = args.out or Path("assay-out/sanitized")
    contents = with_imports(read_contents(args.path, skip=out))
    for name, reason in contents.unread.items():
        if name.lower().endswith(".sol"):
            raise InputError(f"{name} can't be read: {reason}. Mend that, or move it away.")
    if not contents.texts:
        raise InputError(f"{args.path} holds no text file. Give a contract, or a folder that holds some.")
    done = sanitize(
        contents.texts,
        args.level,
        name=contents.folder.name if args.path.is_dir() else "",
        identity=args.identity,
        compile=not args.no_compile,
        compare=same_behaviour,
        folder=contents.folder,
    )
    lines = _summary(done, contents)
    if is_printed:
        print(next(iter(done.files.values())), end="")
        print("\n".join(map(terminal, lines)), file=sys.stderr)
        return 0
    write_copy(done, contents, out)
    lines.append(f"Wrote {out}. Keep its map, {map_of(out).name} beside it, from the model.")
    report = {
        "schema": 1,
        **described(done),
        "out": str(out),
        "map": str(map_of(out)),
        "unread": contents.unread,
    }
    print(json.dumps(report, indent=2) if args.format == "json" else "\n".join(map(terminal, lines)))
    return 0


def _summary(done: Sanitized, contents: Contents) -> list[str]:
    depths = Counter(check.depth for check in done.checks.values())
    lines = [
        f"{counted(count, 'Solidity file')} at {done.level}: {_DEPTHS[depth]}."
        for depth, count in depths.items()
    ]
    if done.level == "raw":
        unchanged = len(done.files) - len(done.passed_through)
        lines.append(f"{counted(unchanged, 'Solidity file')} at raw: unchanged.")
    reasons = list(dict.fromkeys(check.reason for check in done.checks.values() if check.reason))
    lines += [f"  Checked no further: {reason}" for reason in reasons[:_REASONS_SHOWN]]
    if reasons[_REASONS_SHOWN:]:
        lines.append(f"  The map gives {len(reasons) - _REASONS_SHOWN} more such reasons.")
    if done.level == "anon":
        hidden = ", ".join(done.renaming.words) or "none"
        lines.append(f"Hidden words: {hidden}. Add any that are missing with --identity.")
    lines += [f"Kept {name}: {reason}." for name, reason in done.renaming.kept.items()]
    lines += [f"{path} is not Solidity: passed through unchanged." for path in done.passed_through]
    return lines + [f"{name} was left out: {reason}." for name, reason in contents.unread.items()]
