"""Foundry's forge, anvil and cast."""

import os
import platform
import sys
from pathlib import Path

from evmassay.errors import ToolError
from evmassay.toolchain import npm
from evmassay.toolchain.programs import environment, on_path, version_of
from evmassay.toolchain.releases import numbers

__all__ = ["VERSION", "anvil", "cast", "environment", "find", "forge"]

VERSION = "1.7.1"
"""The release that we install, and the oldest of the user's own that we accept."""
_UNTESTED = (1, 8)
"""From here on, defaults such as `isolate` differ, and no proof has been run under them."""

_ARCHITECTURES = {"x86_64": "amd64", "amd64": "amd64", "aarch64": "arm64", "arm64": "arm64"}


def forge() -> Path:
    return find("forge") or _install("forge")


def anvil() -> Path:
    return find("anvil") or _install("anvil")


def cast() -> Path:
    return find("cast") or _install("cast")


def find(tool: str) -> Path | None:
    """The user's own tool if it is of the series that we test with, else ours if it has been installed."""
    for program in on_path(tool):
        version = version_of(program)
        if version and numbers(VERSION) <= numbers(version) < _UNTESTED:
            return program
    name = _package_name(tool)
    return _install(tool) if name and npm.location(name, VERSION).exists() else None


def _install(tool: str) -> Path:
    name = _package_name(tool)
    if name is None:
        raise ToolError(
            f"npm has no {tool} for {sys.platform} on {platform.machine()}. Put Foundry {VERSION} on PATH."
        )
    program = npm.package(name, VERSION) / "bin" / tool
    if not os.access(program, os.X_OK):
        program.chmod(0o755)
    return program


def _package_name(tool: str) -> str | None:
    architecture = _ARCHITECTURES.get(platform.machine().lower())
    if architecture is None or sys.platform not in ("linux", "darwin"):
        return None
    return f"@foundry-rs/{tool}-{sys.platform}-{architecture}"
