"""What a task's Dockerfile installs. It is read, and never run as it stands."""

import posixpath
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from string import Template

from evmassay.errors import InputError
from evmassay.sandbox.spec import HOME

AUDIT = f"{HOME}/audit"

_INSTALLS = {
    "npm": ("install", "i", "ci"),
    "yarn": ("install",),
    "pnpm": ("install", "i"),
    "bun": ("install", "i"),
}
_RESOLVING = ("--force", "--legacy-peer-deps")
# The source comes with its submodules, and a build or a test run leaves only what the next one makes again.
_NEEDLESS = re.compile(
    r"git (?!apply|checkout)|forge (install$|build|test|clean)|(npx )?hardhat (compile|test|clean)"
    r"|(npm|yarn|pnpm|bun) (run )?(test|compile|build)\b|apt(-get)? update|rm -rf /var/|corepack "
    r"|nvm (use|alias)"
)
_SHELL_WORK = ("curl", "bash", "sh", "export", "echo", ".", "source", "true", "node")
"""Beside an install, these fetch a package manager or put it on PATH."""


@dataclass(frozen=True)
class NodePackages:
    folder: str
    """Like every folder here, it is relative to the audited source."""
    manager: str
    flags: tuple[str, ...] = ()
    update: tuple[str, ...] = ()
    """Packages that are brought up to date, after an install."""


@dataclass(frozen=True)
class PythonPackages:
    files: tuple[str, ...]
    requirements: tuple[str, ...]


@dataclass(frozen=True)
class Copy:
    file: str
    """In the task's folder."""
    place: str


@dataclass(frozen=True)
class InstallScript:
    folder: str
    text: str


Step = NodePackages | PythonPackages | Copy | InstallScript


@dataclass
class Dockerfile:
    foundry: str | None = None
    """The release as foundryup names it, such as `v1.3.6` or `nightly-COMMIT`."""
    steps: list[Step] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """What we can't follow, as sentences about the task."""


def read_dockerfile(text: str) -> Dockerfile:
    found, folder = Dockerfile(), HOME
    for word, rest in _instructions(text):
        if word == "WORKDIR":
            folder = _place(folder, rest)
        elif word == "COPY":
            found.steps += _copies(folder, _words(rest))
        elif word == "RUN":
            _read_run(found, folder, rest)
    return found


def _instructions(text: str) -> Iterator[tuple[str, str]]:
    lines = (line.rstrip() for line in text.splitlines() if not line.lstrip().startswith("#"))
    for line in "\n".join(lines).replace("\\\n", " ").splitlines():
        if len(parts := line.split(None, 1)) == 2:
            yield parts[0].upper(), parts[1]


def _copies(folder: str, words: list[str]) -> Iterator[Copy]:
    if len(words) < 2 or any(word.startswith("--from") for word in words):
        return
    *files, target = (word for word in words if not word.startswith("--"))
    for file in files:
        is_folder = target.endswith(("/", "."))
        place = _place(folder, posixpath.join(target, posixpath.basename(file)) if is_folder else target)
        # What is copied to the top is the source itself.
        if (inner := _in_source(place)) not in (None, "."):
            yield Copy(file, str(inner))


def _read_run(found: Dockerfile, folder: str, line: str) -> None:
    """A line of which we know no command is the task's own script, and runs whole in a sandbox."""
    start, unknown, is_known = folder, [], False
    for command in _commands(line):
        if command[0] == "cd" and command[1:]:
            folder = _place(folder, command[1])
        elif _read_command(found, folder, command):
            is_known = True
        else:
            unknown.append(command)
    if not is_known and (inner := _in_source(start)):
        found.steps.append(InstallScript(inner, line))
        return
    skipped = (command for command in unknown if command[0] not in _SHELL_WORK)
    found.left_out += [f"`{' '.join(command)}` was not run" for command in skipped]


def _read_command(found: Dockerfile, folder: str, command: list[str]) -> bool:
    """Whether it is one that we know."""
    if command[0] in ("python", "python3") and command[1:3] == ["-m", "pip"]:
        command = command[2:]
    program, *words = [word for word in command if not word.startswith("-")] or [""]
    if program == "foundryup":
        found.foundry = words[-1] if words else found.foundry
    elif program in ("pip", "pip3") and words[:1] == ["install"]:
        found.steps.append(_python_packages(folder, command))
    elif program in ("apt", "apt-get") and words[:1] == ["install"]:
        found.left_out.append(f"the system packages {', '.join(words[1:])} were not installed")
    elif program == "nvm" and words[:1] == ["install"]:
        found.left_out.append(f"this machine's Node.js stands in for release {' '.join(words[1:])}")
    elif program in _INSTALLS and {"-g", "--global"} & set(command):
        tools = [word for word in words[1:] if word.partition("@")[0] not in _INSTALLS]
        found.left_out += [f"the global package {tool} was not installed" for tool in tools]
    elif program in _INSTALLS and (inner := _in_source(folder)) and not _NEEDLESS.match(" ".join(command)):
        flags = tuple(flag for flag in command if flag in _RESOLVING)
        if not words or (words[0] in _INSTALLS[program] and not words[1:]):
            found.steps.append(NodePackages(inner, program, flags))
        elif words[0] in ("up", "update", "upgrade") and words[1:]:
            found.steps.append(NodePackages(inner, program, flags, tuple(words[1:])))
        else:
            return False
    else:
        return bool(_NEEDLESS.match(" ".join(command)))
    return True


def _python_packages(folder: str, command: list[str]) -> PythonPackages:
    files, requirements = [], []
    for before, word in pairwise(command[1:]):
        if before in ("-r", "--requirement"):
            files.append(_in_source(_place(folder, word)) or word)
        elif word != "install" and not word.startswith("-"):
            requirements.append(word)
    return PythonPackages(tuple(files), tuple(requirements))


def _commands(line: str) -> Iterator[list[str]]:
    for is_joint, words in groupby(_words(line), lambda word: not word.strip("&|;")):
        if not is_joint:
            yield list(words)


def _words(line: str) -> list[str]:
    lexer = shlex.shlex(line, posix=True, punctuation_chars="&|;")
    lexer.whitespace_split, lexer.commenters = True, ""
    try:
        return list(lexer)
    except ValueError as error:
        raise InputError(f"its Dockerfile can't be read at `{line[:80]}`: {error}") from None


def _place(folder: str, path: str) -> str:
    known = Template(path.strip().strip("\"'")).safe_substitute(AUDIT_DIR=AUDIT, AGENT_DIR=HOME, HOME=HOME)
    return posixpath.normpath(posixpath.join(folder, known))


def _in_source(place: str) -> str | None:
    return posixpath.relpath(place, AUDIT) if f"{place}/".startswith(f"{AUDIT}/") else None
