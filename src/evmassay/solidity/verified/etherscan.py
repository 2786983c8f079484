"""Etherscan's API v2."""

import json
import re
from typing import Any

from pydantic import Field

from evmassay.solidity.verified.model import (
    Content,
    ExplorerReply,
    Unverified,
    Verified,
    addresses,
    file_name,
    flat_settings,
)


class _Contract(ExplorerReply):
    SourceCode: str
    ContractName: str = ""
    CompilerVersion: str = ""
    OptimizationUsed: str | int = ""
    Runs: str | int = ""
    EVMVersion: str = ""
    Library: str = ""
    Implementation: str = ""
    SimilarMatch: str = ""


class _Answer(ExplorerReply):
    result: list[_Contract] = Field(min_length=1)


class _Input(ExplorerReply):
    sources: dict[str, Content]
    settings: dict[str, Any] = Field(default_factory=dict)


def read(reply: Any) -> Verified | Unverified:
    if complaint_in(reply):
        return Unverified()
    contract = _Answer.model_validate(reply).result[0]
    targets = addresses([contract.Implementation])
    if not contract.SourceCode.strip():
        return Unverified(targets)
    language = "Vyper" if contract.CompilerVersion.startswith("vyper") else "Solidity"
    given = _input(contract.SourceCode, file_name(contract.ContractName, language))
    sources = {name: source.content for name, source in given.sources.items()}
    linked = re.findall(r"([\w$]+):(?:0x)?([0-9a-fA-F]{40})", contract.Library)
    runs = int(contract.Runs) if str(contract.Runs).isdecimal() else 200
    settings = given.settings or flat_settings(
        str(contract.OptimizationUsed) == "1",
        runs,
        contract.EVMVersion,
        {name: f"0x{digits}" for name, digits in linked},
        sources,
    )
    match = "similar" if contract.SimilarMatch else "match"
    return Verified(
        contract.ContractName, language, contract.CompilerVersion, sources, settings, match, targets
    )


def single_braces(text: str) -> str:
    """Etherscan shows standard JSON inside one more pair of braces."""
    text = text.strip()
    return text[1:-1] if re.match(r"\{\s*\{", text) else text


def complaint_in(reply: Any) -> str:
    """Errors come with HTTP status 200."""
    if isinstance(reply, dict) and str(reply.get("status")) == "0":
        return str(reply.get("result") or reply.get("message"))
    return ""


def _input(code: str, name: str) -> _Input:
    """One file; files by name; or standard JSON, in single or double braces."""
    text = code.strip()
    if not re.match(r'\{\s*\{?\s*"', text):
        return _Input(sources={name: Content(content=code)})
    document = json.loads(single_braces(text))
    return _Input.model_validate(document if "sources" in document else {"sources": document})
