"""Show the compilers and tools that are here, and install them ahead of time."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from evmassay.base.options import Option, add_flags, format_flag

_FOUNDRY = ("forge", "anvil")

# fmt: off
FLAGS = (
    Option("--install", "switch", "options", "install forge, anvil, cast and the newest solc"),
    Option("--solc", "texts", "options", "install this release of solc, or 'all' of them", "VERSION"),
    format_flag(),
)
# fmt: on


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="install all that an audit of these sources needs"
    )
    add_flags(parser, *FLAGS)


def run(args: argparse.Namespace) -> int:
    from evmassay.base.progress import reporting

    with reporting(lambda text: print(text, file=sys.stderr, flush=True)):
        failures = _install(args)
    survey = _survey()
    print(json.dumps({**survey, "failures": failures}, indent=2) if args.format == "json" else _text(survey))
    for reason in failures:
        print(reason, file=sys.stderr)
    return 2 if failures else 0


def _install(args: argparse.Namespace) -> list[str]:
    """Returns why some of the given sources can't be compiled."""
    from evmassay.solidity.load import load_project
    from evmassay.toolchain import foundry, solc

    versions = _requested(args.solc)
    failures = []
    if args.paths:
        project = load_project(args.paths)
        # A result from the cache proves nothing about its compiler, which the next edit will need.
        versions |= {artifact.compiler for artifact in project.artifacts}
        failures = list(dict.fromkeys(failure.reason for failure in project.failures))
    if args.install or args.paths:
        foundry.forge()
        foundry.anvil()
        if args.install:
            foundry.cast()  # Only benchmarks use it.
        versions.add(solc.NEWEST)
    for version in sorted(versions):
        solc.executable(version)
    return failures


def _requested(names: list[str]) -> set[str]:
    from evmassay.errors import InputError
    from evmassay.solidity.pragma import allowed
    from evmassay.toolchain.releases import OLDEST, RELEASES

    versions = {name.removeprefix("v") for name in names} - {"all"}
    for version in sorted(versions):
        if allowed([version]) != (version,):
            raise InputError(
                f"--solc {version} is not a release that can be installed. "
                f"Name one from {OLDEST} to {RELEASES[-1]}, or 'all'."
            )
    return versions | set(RELEASES) if "all" in names else versions


def _survey() -> dict[str, Any]:
    from importlib import metadata

    from evmassay.base.cache import cache_dir
    from evmassay.toolchain import foundry, npm, solc
    from evmassay.toolchain.programs import version_of

    def described(tool: str) -> dict[str, str | None] | None:
        program = foundry.find(tool)
        return {"version": version_of(program), "path": str(program)} if program else None

    return {
        "cache": str(cache_dir()),
        "deno": {"version": metadata.version("deno"), "path": str(npm.deno())},
        "solc": [{"version": version, "path": str(path)} for version, path in solc.installed().items()],
        **{tool: described(tool) for tool in _FOUNDRY},
        "sandbox_fault": _sandbox_fault(),
    }


def _sandbox_fault() -> str | None:
    from evmassay.sandbox import SandboxError, require

    try:
        require()
    except SandboxError as error:
        return str(error)
    return None


def _text(survey: dict[str, Any]) -> str:
    tools = [
        ("deno", survey["deno"]),
        *(("solc", each) for each in survey["solc"] or [None]),
        *((tool, survey[tool]) for tool in _FOUNDRY),
    ]
    lines = [f"{'cache':<16}{survey['cache']}"]
    for name, found in tools:
        state = f"{found['version'] or 'broken':<9}{found['path']}" if found else "missing"
        lines.append(f"{name:<7}{state}")
    lines.append(f"{'sandbox':<16}{survey['sandbox_fault'] or 'bubblewrap works'}")
    if not all(found for _, found in tools):
        lines.append("\nWhat is missing is installed on first use, or now by `assay doctor --install`.")
    return "\n".join(lines)
