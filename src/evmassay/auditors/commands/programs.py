"""The command-line agents that inspect-swe drives: how each is installed, and set to work offline."""

import platform
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from evmassay.errors import ToolError
from evmassay.sandbox.kits import node_kit
from evmassay.sandbox.spec import BIN, HOME, TOOLS, Kit
from evmassay.toolchain import npm, pypi

_PLACE = f"{TOOLS}/agent"
_RIPGREP = "1.18.0"
# inspect-swe takes Gemini CLI from here alone, and only if it is asked for that very version.
_GEMINI = "/var/tmp/.5c95f967ca830048/gemini-cli/node_modules"


@dataclass(frozen=True)
class Program:
    title: str
    factory: str
    """Its function in inspect-swe."""
    version: str
    install: Callable[[str], Kit]
    arguments: Mapping[str, object] = field(default_factory=dict)
    env: Mapping[str, str] = field(default_factory=dict)
    node: bool = False
    portable: bool = True
    """Our copy also runs in a container. If not, inspect-swe installs one there."""
    named_version: bool = False

    def kit(self, version: str, *, container: bool) -> Kit:
        if container:
            return self.install(version) if self.portable else Kit()
        return (node_kit() if self.node else Kit()) | self.install(version)

    def version_argument(self, version: str, *, container: bool) -> str:
        return version if self.named_version or (container and not self.portable) else "sandbox"


def _cpu() -> str:
    machine = platform.machine().lower()
    if machine not in ("x86_64", "amd64", "aarch64", "arm64"):
        raise ToolError(f"The command-line agents have no build for {machine}.")
    return "x64" if machine in ("x86_64", "amd64") else "arm64"


def _ripgrep() -> Kit:
    return Kit({f"{BIN}/rg": npm.package(f"@vscode/ripgrep-linux-{_cpu()}", _RIPGREP) / "bin/rg"})


def _codex(version: str) -> Kit:
    package = npm.package("@openai/codex", f"{version}-linux-{_cpu()}")
    for program in package.glob("vendor/*/*/codex"):
        # Told the version, inspect-swe would download that release's list of models. It has one of its own.
        launcher = f'#!/bin/sh\n[ "$*" != --version ] && exec {_PLACE}/{program.relative_to(package)} "$@"\n'
        return Kit({_PLACE: package}, files={f"{BIN}/codex": launcher})
    raise ToolError(f"Codex {version} is not laid out as we expect. Use another version.")


def _claude_code(version: str) -> Kit:
    return Kit(
        {f"{BIN}/claude": npm.package(f"@anthropic-ai/claude-code-linux-{_cpu()}", version) / "claude"}
    )


def _gemini_cli(version: str) -> Kit:
    package = npm.package("@google/gemini-cli", version)
    return _ripgrep() | Kit({_PLACE: package}, links={f"{_GEMINI}/.bin/gemini": f"{_PLACE}/bundle/gemini.js"})


def _opencode(version: str) -> Kit:
    name = "opencode-linux-x64-baseline" if _cpu() == "x64" else "opencode-linux-arm64"
    return _ripgrep() | Kit({f"{BIN}/opencode": npm.package(name, version) / "bin/opencode"})


def _mini_swe_agent(version: str) -> Kit:
    launcher = f'#!/bin/sh\nPYTHONPATH="{_PLACE}:$PYTHONPATH" exec python3 -P {_PLACE}/bin/mini "$@"\n'
    return Kit({_PLACE: pypi.tree("mini-swe-agent", version)}, files={f"{BIN}/mini": launcher})


PROGRAMS = {
    "codex": Program(
        "Codex",
        "codex_cli",
        "0.177.3",
        _codex,
        # Left to itself, it would keep its settings in the folder that it is to patch.
        {"web_search": "disabled", "home_dir": f"{HOME}/.codex"},
    ),
    "claude-code": Program(
        "Claude Code", "claude_code", "2.1.358", _claude_code, {"disallowed_tools": ["WebSearch", "WebFetch"]}
    ),
    "gemini-cli": Program(
        "Gemini CLI",
        "gemini_cli",
        "0.72.0",
        _gemini_cli,
        {"web_search": False},
        node=True,
        named_version=True,
    ),
    "opencode": Program(
        "OpenCode", "opencode", "1.19.5", _opencode, env={"OPENCODE_DISABLE_MODELS_FETCH": "1"}, node=True
    ),
    "mini-swe-agent": Program(
        "mini-swe-agent",
        "mini_swe_agent",
        "2.4.6",
        _mini_swe_agent,
        env={
            "MSWEA_MODEL_NAME": "openai/inspect",
            "MSWEA_COST_TRACKING": "ignore_errors",
            "LITELLM_LOCAL_MODEL_COST_MAP": "True",
        },
        portable=False,
    ),
}
