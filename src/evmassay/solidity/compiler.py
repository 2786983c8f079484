"""One compiler run. Each file's result is remembered by its content and that of its imports."""

import hashlib
import json
import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evmassay.base.cache import cache_dir, write_cached
from evmassay.base.process import TimedOut
from evmassay.base.progress import working
from evmassay.errors import InputError
from evmassay.solidity.artifacts import OUTPUTS, artifacts_of
from evmassay.solidity.diagnostics import CRASH, Diagnostic, errors_of, explain
from evmassay.solidity.project import Artifact
from evmassay.solidity.settings import CompilerSettings
from evmassay.toolchain import solc
from evmassay.toolchain.releases import numbers

_FORMAT = 2
# Old releases refuse a @param with no description, but took the CR of a Windows line end for one.
# We have dropped the CRs, so the tag's @ is blanked, which moves no offset.
_BARE_PARAM_TAG = re.compile(r"@(?=param[ \t]+\w+[ \t]+\n)")


@dataclass(frozen=True)
class Compilation:
    artifacts: tuple[Artifact, ...]
    errors: tuple[Diagnostic, ...]


def compile_sources(
    sources: Mapping[str, str], *, version: str, evm_version: str, optimize: bool
) -> tuple[Artifact, ...]:
    """Compile texts, given by name, that import only each other."""
    compilation = run_compiler(sources, CompilerSettings(version, evm_version, optimize))
    if compilation.errors:
        raise InputError(explain(compilation.errors, compilation.errors[0].source or min(sources), version))
    return compilation.artifacts


def run_compiler(
    texts: Mapping[str, str],
    settings: CompilerSettings,
    remappings: Sequence[str] = (),
    imports: Mapping[str, Sequence[str]] | None = None,
) -> Compilation:
    """Compile the files whose results are not in the cache. Without `imports`, each depends on all.

    Raises ToolError only if the answer is not in the cache and the compiler can't be had.
    """
    if numbers(settings.version) < (0, 6):
        texts = {name: _BARE_PARAM_TAG.sub(" ", text) for name, text in texts.items()}
    options = {**settings.standard_json(), "remappings": list(remappings)}
    needs = {name: sorted(_needs(name, imports) if imports else texts) for name in sorted(texts)}
    digests = {name: _digest(name, text) for name, text in texts.items()}
    folder, run = cache_dir() / "compiled", _digest(_FORMAT, settings.version, options)

    def entry(subject: object, names: Sequence[str]) -> Path:
        return folder / f"{_digest(run, subject, [digests[name] for name in names])}.json.z"

    entries = {name: entry(name, needs[name]) for name in needs}
    outputs = {name: output for name in needs if (output := _recall(entries[name])) is not None}
    if stale := [name for name in needs if name not in outputs]:
        given = sorted({each for name in stale for each in needs[name]})
        refusal = entry(stale, given)
        try:
            output = _recall(refusal) or _ask({name: texts[name] for name in given}, stale, settings, options)
        except (solc.CompilerCrash, TimedOut) as crash:
            # Not remembered: a lack of memory or time may pass.
            return Compilation((), (Diagnostic(CRASH, str(crash).rstrip(". ")),))
        if errors := errors_of(output, texts):
            _remember(refusal, output)
            return Compilation((), errors)
        for name in stale:
            outputs[name] = {
                "sources": {
                    each: output["sources"][each] for each in needs[name] if each in output["sources"]
                },
                "contracts": {name: output["contracts"].get(name, {})},
            }
            _remember(entries[name], outputs[name])
    return Compilation(
        tuple(each for name in needs for each in artifacts_of(outputs[name], texts, settings)), ()
    )


def _needs(name: str, imports: Mapping[str, Sequence[str]]) -> set[str]:
    found, pending = {name}, [name]
    while pending:
        fresh = set(imports[pending.pop()]) - found
        found |= fresh
        pending += fresh
    return found


def _ask(
    texts: Mapping[str, str], wanted: Sequence[str], settings: CompilerSettings, options: Mapping[str, Any]
) -> dict[str, Any]:
    request = {
        "language": "Solidity",
        "sources": {name: {"content": text} for name, text in texts.items()},
        "settings": {**options, "outputSelection": {name: {"*": OUTPUTS} for name in wanted}},
    }
    solc.executable(settings.version)
    with working(_announcement(len(wanted), settings)):
        return _essentials(solc.compile_standard(settings.version, request))


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def _remember(entry: Path, output: Mapping[str, Any]) -> None:
    write_cached(entry, zlib.compress(json.dumps(output).encode(), 1))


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


def _announcement(files: int, settings: CompilerSettings) -> str:
    mode = " through IR" if settings.via_ir else " and the optimizer" if settings.optimize else ""
    return f"Compiling {files} file{'s' if files != 1 else ''} with solc {settings.version}{mode}"
