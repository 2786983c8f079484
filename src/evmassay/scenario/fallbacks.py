"""The calls that reach a contract's `fallback`. Only its source says what data it reads."""

import re

from evmassay.scenario import abi
from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.wellformed import is_type
from evmassay.solidity.outline import lineage
from evmassay.solidity.project import Artifact, Project

PACKED_ADDRESS = Parameter("", "bytes20", declared="address")

_ANY_DATA = "(bytes1)"
"""Too short to be a selector, so it reaches `fallback` whatever else the contract has."""
_USUAL_ARGUMENTS = ("address", "uint256", "address,uint256")
_READS_DATA = re.compile(r"msg\.sig|msg\.data(?!\.length)|_msgData|calldata(load|copy)|fallback\s*\(\s*bytes")
_READS_LENGTH = re.compile(r"msg\.data\.length|calldatasize")
_DECODED = re.compile(r"abi\.decode\([^;]*?,\s*\(([^()]*)\)\s*\)")


def fallback_calls(artifact: Artifact, project: Project | None) -> tuple[Function, ...]:
    """One for each shape of data that is worth sending, beyond the call with no data."""
    kinds = {entry["type"]: entry for entry in artifact.abi}
    if "fallback" not in kinds:
        return ()
    shapes = _shapes(_text_of_fallback(artifact, project)) if project else []
    if not shapes and "receive" in kinds:
        shapes = [_ANY_DATA]
    return tuple(
        Function("", _parameters(shape), mutability=kinds["fallback"]["stateMutability"])
        for shape in dict.fromkeys(shapes)
    )


def _shapes(text: str) -> list[str]:
    # A proxy only passes its data on, and the functions behind it are called by name.
    if "delegatecall" in text:
        return []
    if not _READS_DATA.search(text):
        return [_ANY_DATA, "(bytes4,uint256)"] if _READS_LENGTH.search(text) else []
    decoded = [",".join(map(_canonical, types.split(","))) for types in _DECODED.findall(text)]
    shapes = [_ANY_DATA, "(bytes4)", "(bytes)"]
    for arguments in decoded or _USUAL_ARGUMENTS:
        shapes += [f"({arguments})", f"(bytes4,{arguments})"]
    return shapes if decoded else [*shapes, "(bytes20)", "(bytes20,uint256)"]


def _canonical(written: str) -> str:
    """A type that the source names for itself is most often a contract, and so an address."""
    spelled = re.sub(r"int\b", "int256", "".join(written.replace("payable", "").split()))
    return spelled if is_type(spelled) else "address"


def _parameters(shape: str) -> tuple[Parameter, ...]:
    return tuple(
        PACKED_ADDRESS if each == PACKED_ADDRESS.type else Parameter("", each) for each in abi.members(shape)
    )


def _text_of_fallback(artifact: Artifact, project: Project) -> str:
    """With that of the modifiers and functions that it uses."""
    bodies = [(c.source, f) for c in lineage(project, artifact) for f in c.functions if f.has_body]
    names, lines = ["fallback"], []
    for name in names:
        for source, function in (body for body in bodies if body[1].name == name):
            lines += project.sources[source].text.split("\n")[function.line - 1 : function.end_line]
            names += [called for called in dict.fromkeys(function.calls) if called not in names]
    return re.sub(r"//.*|/\*[\s\S]*?\*/", "", "\n".join(lines))
