"""A verified contract, whichever service had it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, model_validator

_ADDRESS = re.compile(r"0x[0-9a-fA-F]{40}")


@dataclass(frozen=True)
class Verified:
    name: str
    language: str
    compiler: str
    sources: Mapping[str, str]
    """By the names that the compiler was given, which may be any text."""
    settings: Mapping[str, Any]
    """As in standard-JSON input."""
    match: str | None = None
    """How closely the service says that the source fits the deployed code."""
    implementations: tuple[str, ...] = ()
    """Where it delegates to, if it is a proxy."""
    knows_implementations: bool = True
    """False if the service could not tell whether it is a proxy."""


@dataclass(frozen=True)
class Unverified:
    implementations: tuple[str, ...] = ()
    """A clone has no source of its own, but a service may know what it delegates to."""


class ExplorerReply(BaseModel):
    """Services write null for a field that they lack, so null means the default."""

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return (
            {key: value for key, value in data.items() if value is not None}
            if isinstance(data, dict)
            else data
        )


class Content(ExplorerReply):
    content: str


def is_address(text: str) -> bool:
    return _ADDRESS.fullmatch(text) is not None


def addresses(listed: Iterable[str]) -> tuple[str, ...]:
    """They go into URLs and paths, so nothing else passes."""
    return tuple(dict.fromkeys(each.lower() for each in listed if is_address(each) and int(each, 16)))


def file_name(contract: str, language: str) -> str:
    return f"{contract or 'Contract'}{suffix_of(language)}"


def suffix_of(language: str) -> str:
    return {"vyper": ".vy", "yul": ".yul"}.get(language.lower(), ".sol")


def standard_input(contract: Verified) -> dict[str, Any]:
    """In the form of a `build-info` file, which also names the compiler."""
    request = {
        "language": contract.language,
        "sources": {name: {"content": text} for name, text in contract.sources.items()},
        "settings": {key: value for key, value in contract.settings.items() if key != "compilationTarget"},
    }
    return {"version": 1, "solcVersion": contract.compiler.removeprefix("v"), "input": request}


def flat_settings(
    optimize: bool, runs: int, evm_version: str, libraries: Mapping[str, str], sources: Iterable[str]
) -> dict[str, Any]:
    """Standard-JSON settings, for a contract that was verified without them."""
    settings: dict[str, Any] = {"optimizer": {"enabled": optimize, "runs": runs}}
    if evm_version.lower() not in ("", "default"):
        settings["evmVersion"] = evm_version[0].lower() + evm_version[1:]
    if libraries:
        settings["libraries"] = {name: dict(libraries) for name in sources}
    return settings
