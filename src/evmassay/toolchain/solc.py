"""The Solidity compiler, in any release.

The user's own is used if it is a native build of the exact release, on PATH or kept by svm or solc-select.
Otherwise npm's JavaScript build runs on deno, which does not start under `ulimit -v`.
"""

import json
import os
import re
import signal
from pathlib import Path
from subprocess import CompletedProcess
from typing import Any

from evmassay.base.cache import scratch
from evmassay.base.process import memory_limit, run
from evmassay.errors import ToolError
from evmassay.toolchain import npm
from evmassay.toolchain.programs import environment, is_program, on_path, version_of
from evmassay.toolchain.releases import NOT_ON_NPM, OLDEST, RELEASES, npm_version, numbers
from evmassay.toolchain.wrapper import wrapper

NEWEST: str = RELEASES[-1]

_COMPILE_SECONDS = 900


class CompilerCrash(ToolError):
    """The compiler started, but gave no answer for these sources."""


def executable(version: str) -> Path:
    """A program that answers `--version` and `--standard-json` as this release; installed on first use."""
    if not re.fullmatch(r"\d+\.\d+\.\d+", version) or numbers(version) < numbers(OLDEST):
        raise ToolError(f"solc {version} can't be used. Name a release from {OLDEST} on, such as {NEWEST}.")
    if native := _native(version):
        return native
    if version in NOT_ON_NPM:
        raise ToolError(
            f"npm has no build of solc {version}. Put a native one on PATH, or use another release."
        )
    return wrapper(version)


def find(version: str) -> Path | None:
    """Where this release is, if it can be run without the network."""
    packaged = npm.location("solc", npm_version(version))
    return _native(version) or (packaged if packaged.exists() else None)


def installed() -> dict[str, Path]:
    """The known releases that can be run without the network, oldest first."""
    return {version: place for version in RELEASES if (place := find(version))}


def compile_standard(version: str, request: dict[str, Any]) -> dict[str, Any]:
    """Answer a standard-JSON request whose sources are inline. Errors in them are part of the answer."""
    program = executable(version)
    result = _ask(program, request)
    try:
        # Old releases cut quoted source in the middle of a character.
        answer: dict[str, Any] = json.loads(result.stdout.decode(errors="replace"))
    except ValueError:
        limit = memory_limit()
        if limit and _ask(program, {}).returncode:
            raise ToolError(f"solc {version} died as it started. {limit}") from None
        raise CompilerCrash(f"solc {version} gave no answer ({_last_words(result)}). {limit or ''}") from None
    return answer


def _ask(program: Path, request: dict[str, Any]) -> CompletedProcess[bytes]:
    with scratch("solc-") as home:
        return run(
            [program, "--standard-json"],
            cwd=home,
            env=environment(home),
            input=json.dumps(request, ensure_ascii=False).encode(errors="replace"),
            timeout=_COMPILE_SECONDS,
        )


def _last_words(result: CompletedProcess[bytes]) -> str:
    if result.returncode == -signal.SIGKILL:
        return "it was killed, as when the machine runs out of memory"
    # V8 frames a fatal error with # signs.
    lines = (line.strip("# ") for line in result.stderr.decode(errors="replace").splitlines())
    said = next(filter(None, lines), f"exit status {result.returncode}")
    return said.removeprefix("error: Uncaught (in promise) ")[:300]


def _native(version: str) -> Path | None:
    candidates = [*on_path("solc"), *on_path(f"solc-{version}"), *_managed(version)]
    return next((path for path in candidates if _is_binary(path) and version_of(path) == version), None)


def _managed(version: str) -> list[Path]:
    """Where svm and solc-select keep a release."""
    home = Path.home()
    data = Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share")
    name = f"solc-{version}"
    svm = [home / ".svm", data / "svm", home / "Library/Application Support/svm"]
    select = [home, Path(os.environ.get("VIRTUAL_ENV") or home)]
    return [
        *(folder / version / name for folder in svm),
        *(folder / ".solc-select/artifacts" / name / name for folder in select),
    ]


def _is_binary(path: Path) -> bool:
    """A script called solc is a version switcher: its answer can change, and it may download."""
    if not path.is_absolute() or not is_program(path):
        return False
    with path.open("rb") as file:
        return file.read(2) != b"#!"
