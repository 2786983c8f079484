"""`assay bench images`: builds the tasks' images with Docker, and tags them for a registry."""

import argparse
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from evmassay.base.options import Option, add_flags
from evmassay.errors import InputError, ToolError

BASE = "evmbench/base:latest"
"""What every task's Dockerfile starts from."""

# fmt: off
FLAGS = (
    Option("--registry", "text", "options", "images are PREFIX/audit:ID", "PREFIX", default="evmbench"),
    Option("--split", "text", "options", "only the audits of this split", "NAME"),
    Option("--audit", "texts", "options", "only these", "ID", many=True),
    Option("--push", "switch", "options", "push each image once it is built"),
    Option("--dry-run", "switch", "options", "print the commands, and run none"),
)
# fmt: on


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("suite", nargs="?", metavar="evmbench", help="may be left out")
    parser.add_argument("path", type=Path, metavar="PATH", help="a checkout of EVMbench")
    add_flags(parser, *FLAGS)
    parser.epilog = f"Build {BASE} first. Then run with --sandbox docker and the same --registry."


def run(args: argparse.Namespace) -> int:
    from evmassay.base.escape import terminal

    commands = _commands(args)
    if not (args.dry_run or shutil.which("docker")):
        raise ToolError("docker is not on PATH. Install it, or add --dry-run to see the commands.")
    failed = []
    for name, steps in commands.items():
        for command in steps:
            print(terminal(shlex.join(command)), flush=True)
            if not args.dry_run and subprocess.run(command, stdout=sys.__stderr__, check=False).returncode:
                failed.append(name)
                break
    if failed:
        raise ToolError(f"docker failed on {', '.join(failed)}; see above. Each image needs {BASE} first.")
    return 0


def _commands(args: argparse.Namespace) -> dict[str, list[list[str]]]:
    from evmassay.suites.evmbench.options import image_of
    from evmassay.suites.evmbench.tasks.checkout import read_checkout

    if args.suite not in (None, "evmbench"):
        raise InputError(f"Only evmbench has images, and {args.suite!r} is given. Name one checkout.")
    if not re.fullmatch(r"[a-z0-9][\w.:/-]*", args.registry):
        raise InputError(f"--registry {args.registry} is no prefix of an image, such as example.com/team.")
    checkout = read_checkout(args.path)
    names = [*args.audit, *(checkout.split(args.split) if args.split else ())] or checkout.of_mode("detect")
    commands = {}
    for name in names:
        checkout.check_audit(name, "detect")
        if name in checkout.broken or not checkout.tasks[name].has("Dockerfile"):
            raise InputError(checkout.broken.get(name, f"The audit {name} has no Dockerfile."))
        folder, image = checkout.tasks[name].folder.absolute(), image_of(args.registry, name)
        commands[name] = [["docker", "build", "--tag", image, str(folder)]]
        if args.push:
            commands[name].append(["docker", "push", image])
    return commands
