"""What `assay show`, `try`, `submit`, `story` and `mcp` share: a project, and one tool call on it."""

from __future__ import annotations

import argparse
import asyncio
import sys
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from evmassay.auditors.settings import OPTIONS
from evmassay.base.escape import terminal
from evmassay.base.options import Option, add_flags, add_options, given_in
from evmassay.base.text import decode
from evmassay.errors import InputError

if TYPE_CHECKING:
    from evmassay.auditing.session import Session
    from evmassay.auditors.agent.actions import ToolAnswer
    from evmassay.auditors.agent.toolbox import Toolbox

_NAMES = ("include", "exclude", "remappings", "profile", "setup", "tests", "no_tests", "out", "seed")
_OPTIONS = {name: OPTIONS[name] for name in _NAMES}
STATUSES = (
    "Exit status: 1 if an attack is proved; 0 if none is; 2 for bad input, or if it can't be judged; "
    "3 if a tool fails."
)
PROJECT = Option("--project", "path", "options", "a folder or a .sol file", "PATH", default=Path())
DEPLOYMENT = Option(
    "--deployment",
    "text",
    "options",
    "the one whose deployment a script starts from, or `none` for an empty chain",
    "CONTRACT",
    default="",
)
SOLIDITY = Option("--solidity", "text", "options", "the contracts that a script's attacker deploys", "FILE")


def add_project(parser: argparse.ArgumentParser, *flags: Option) -> None:
    add_flags(parser, *flags, PROJECT)
    add_options(parser, _OPTIONS)


def add_script(parser: argparse.ArgumentParser, what: str, *flags: Option) -> None:
    parser.add_argument("file", metavar="FILE", help=f"{what}; - for standard input")
    add_project(parser, *flags)


def given(args: argparse.Namespace) -> dict[str, Any]:
    return given_in(args, _OPTIONS)


def read(file: str | None) -> str:
    from evmassay.solidity.files import read_text, tidy

    if file is None:
        return ""
    try:
        return tidy(decode(sys.stdin.buffer.read())) if file == "-" else read_text(Path(file))
    except OSError as error:
        raise InputError(f"{file} can't be read: {error.strerror}. Check the path.") from None


def answer(args: argparse.Namespace, ask: Callable[[Session], Awaitable[ToolAnswer]]) -> int:
    """Prints the tool's answer, and gives the exit status."""
    from evmassay.auditing.session import Session
    from evmassay.auditors.protocol import in_this_process
    from evmassay.base.progress import reporting
    from evmassay.cli.display import progress_display

    # Unlike asyncio.run, it leaves Ctrl-C to interrupt the work.
    loop = asyncio.new_event_loop()
    with progress_display(sys.stderr) as progress, reporting(progress), closing(loop):
        found = loop.run_until_complete(
            ask(Session(args.project, given(args), in_this_process, lambda _: None))
        )
    print("\n".join(map(terminal, in_words(found).split("\n"))))
    if found.finding:
        return 1
    return 3 if found.faults else 0 if found.is_run else 2


def on_toolbox(args: argparse.Namespace, ask: Callable[[Toolbox], Awaitable[ToolAnswer]]) -> int:
    async def asked(session: Session) -> ToolAnswer:
        return await ask(await session.toolbox())

    return answer(args, asked)


def in_words(found: ToolAnswer) -> str:
    proof = found.finding.proof if found.finding and found.files else None
    return "\n".join((found.text, *([f"Proof: {proof}"] if proof else []), *found.faults))
