"""One compiler run, remembered by its content."""

import hashlib
import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evmassay.errors import InputError
from evmassay.solidity.artifacts import OUTPUTS, artifacts_of
from evmassay.solidity.diagnostics import Diagnostic, errors_of, explain
from evmassay.solidity.project import Artifact
from evmassay.solidity.settings import Settings
from evmassay.toolchain import solc
from evmassay.toolchain.cache import cache_dir, write_atomically
from evmassay.toolchain.process import TimedOut
from evmassay.toolchain.progress import working

_FORMAT = 1


@dataclass(frozen=True)
class Compilation:
    artifacts: tuple[Artifact, ...]
    errors: tuple[Diagnostic, ...]


def compile_sources(
    sources: Mapping[str, str], *, version: str, evm_version: str, optimize: bool
) -> tuple[Artifact, ...]:
    """Compile texts, given by name, that import only each other."""
    compilation = run_compiler(sources, Settings(version, evm_version, optimize))
    if compilation.errors:
        raise InputError(explain(compilation.errors, compilation.errors[0].source or min(sources), version))
    return compilation.artifacts


def run_compiler(texts: Mapping[str, str], settings: Settings, remappings: Sequence[str] = ()) -> Compilation:
    """Raises ToolError only if the answer is not in the cache and the compiler can't be had."""
    request = {
        "language": "Solidity",
        "sources": {name: {"content": texts[name]} for name in sorted(texts)},
        "settings": {
            **settings.standard_json(),
            "remappings": list(remappings),
            "outputSelection": {"*": {"*": OUTPUTS}},
        },
    }
    key = hashlib.sha256(json.dumps([_FORMAT, settings.version, request]).encode()).hexdigest()
    entry = cache_dir() / "compiled" / f"{key}.json.z"
    output = _recall(entry)
    if output is None:
        solc.executable(settings.version)
        try:
            with working(_announcement(len(texts), settings)):
                output = _essentials(solc.compile_standard(settings.version, request))
        except (solc.CompilerCrash, TimedOut) as crash:
            # Not remembered: a lack of memory or time may pass.
            return Compilation((), (Diagnostic("Crash", str(crash).rstrip(".")),))
        write_atomically(entry, zlib.compress(json.dumps(output).encode(), 1))
    if errors := errors_of(output, texts):
        return Compilation((), errors)
    return Compilation(artifacts_of(output, texts, settings), ())


def _recall(entry: Path) -> dict[str, Any] | None:
    """The checksum of the compression tells a damaged entry."""
    try:
        output: dict[str, Any] = json.loads(zlib.decompress(entry.read_bytes()))
    except (OSError, ValueError, zlib.error):
        return None
    return output


def _essentials(output: Mapping[str, Any]) -> dict[str, Any]:
    """Without warnings, or the syntax trees that old releases send unasked."""
    return {
        "errors": [entry for entry in output.get("errors", ()) if entry["severity"] == "error"],
        "sources": {name: {"id": entry["id"]} for name, entry in (output.get("sources") or {}).items()},
        "contracts": output.get("contracts") or {},
    }


def _announcement(files: int, settings: Settings) -> str:
    mode = " through IR" if settings.via_ir else " and the optimizer" if settings.optimize else ""
    return f"Compiling {files} file{'s' if files != 1 else ''} with solc {settings.version}{mode}"
