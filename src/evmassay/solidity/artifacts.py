"""The compiler's output, in one shape for every release."""

import re
from collections.abc import Mapping
from typing import Any

from evmassay.solidity.project import Artifact, Kind, Link
from evmassay.solidity.settings import CompilerSettings
from evmassay.solidity.syntax import header

OUTPUTS = (
    "abi",
    "evm.bytecode.object",
    "evm.bytecode.linkReferences",
    "evm.deployedBytecode.object",
    "evm.deployedBytecode.sourceMap",
)

_LIBRARY_PLACEHOLDER = re.compile(rb"__.{38}", re.DOTALL)


def artifacts_of(
    output: Mapping[str, Any], texts: Mapping[str, str], settings: CompilerSettings
) -> tuple[Artifact, ...]:
    source_names = {entry["id"]: name for name, entry in output.get("sources", {}).items()}
    artifacts = []
    for source, contracts in sorted(output.get("contracts", {}).items()):
        for name, contract in contracts.items():
            evm = contract.get("evm", {})
            creation, runtime = evm.get("bytecode") or {}, evm.get("deployedBytecode") or {}
            artifacts.append(
                Artifact(
                    name=name,
                    source=source,
                    kind=_kind(texts.get(source, ""), name, has_code=bool(creation.get("object"))),
                    abi=tuple(map(_with_mutability, contract.get("abi") or ())),
                    creation=_code(creation),
                    links=_links(creation),
                    runtime=_code(runtime),
                    source_map=runtime.get("sourceMap") or "",
                    source_names=source_names,
                    compiler=settings.version,
                    evm_version=settings.evm_version,
                    optimize=settings.optimize,
                    via_ir=settings.via_ir,
                    settings=settings,
                )
            )
    return tuple(artifacts)


def _kind(text: str, name: str, *, has_code: bool) -> Kind:
    declared = header(text).kinds.get(name, "contract")
    # Before 0.6 nothing but the lack of code marks a contract as abstract.
    return "abstract" if declared == "contract" and not has_code else declared


def _with_mutability(entry: Mapping[str, Any]) -> Mapping[str, Any]:
    if "stateMutability" in entry or entry.get("type") in ("event", "error"):
        return entry
    mutability = "payable" if entry.get("payable") else "view" if entry.get("constant") else "nonpayable"
    return {**entry, "stateMutability": mutability}


def _code(bytecode: Mapping[str, Any]) -> bytes:
    # Before 0.5 a placeholder holds the library's path, and is 40 bytes long, not 40 characters.
    digits = _LIBRARY_PLACEHOLDER.sub(b"0" * 40, bytecode.get("object", "").encode())
    return bytes.fromhex(digits.decode())


def _links(bytecode: Mapping[str, Any]) -> tuple[Link, ...]:
    return tuple(
        Link(source, library, tuple(place["start"] for place in places))
        for source, libraries in sorted((bytecode.get("linkReferences") or {}).items())
        for library, places in sorted(libraries.items())
    )
