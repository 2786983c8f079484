"""The options of one compiler run, and what a project asks of them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from evmassay.errors import InputError
from evmassay.toolchain.releases import numbers

_EXPERIMENTAL = ("experimental", "viaSSACFG")


@dataclass(frozen=True)
class CompilerSettings:
    version: str
    evm_version: str
    optimize: bool = False
    via_ir: bool = False
    runs: int = 200
    details: str = "{}"
    """The other options that shape the code, as standard JSON. Text, so that settings can be keys."""
    remappings: tuple[str, ...] = ()

    def standard_json(self) -> dict[str, Any]:
        """Each release refuses the options that came after it."""
        options: dict[str, Any] = json.loads(self.details)
        options["optimizer"] = {**options.get("optimizer", {}), "enabled": self.optimize, "runs": self.runs}
        release = numbers(self.version)
        if release < (0, 5, 5):
            options["optimizer"].pop("details", None)
        if release < (0, 6, 3):
            options.pop("debug", None)
        if release < (0, 8, 35):
            options = {key: options[key] for key in options if key not in _EXPERIMENTAL}
        if release >= (0, 4, 21):
            options["evmVersion"] = self.evm_version
        if self.via_ir and release >= (0, 7, 5):
            options["viaIR"] = True
        return options


@dataclass(frozen=True)
class Preference:
    """The settings that a project states. None leaves the choice to us."""

    version: str | None = None
    evm_version: str | None = None
    optimize: bool = False
    via_ir: bool = False
    runs: int = 200
    details: str = "{}"
    usual_evm_version: str | None = None
    """What its build tool takes when the project names no EVM version."""
    version_ranges: tuple[str, ...] = ()
    """Further limits on the release, written as pragmas are."""


def preference_from(version: str | None, options: Mapping[str, Any], place: str) -> Preference:
    """Read standard-JSON settings. Raises InputError, which names `place`, for a value of the wrong type.

    Options that drop the metadata are not taken: it is how running code is traced to its source.
    """

    def option(path: str, kind: type) -> Any:
        value: Any = options
        for key in path.split("."):
            if not isinstance(value, Mapping):
                raise InputError(f"{place} has compiler settings of the wrong shape at {path}. Correct them.")
            if (value := value.get(key)) is None:
                return None
        if type(value) is not kind or (isinstance(value, int) and not 0 <= value < 2**64):
            raise InputError(f"{place} sets {path} to {value!r:.60}, which solc does not take. Correct it.")
        return value

    details: dict[str, Any] = {}
    for path, kind in (
        ("optimizer.details", dict),
        ("metadata.useLiteralContent", bool),
        ("debug.revertStrings", str),
    ):
        if value := option(path, kind):
            section, key = path.split(".")
            details[section] = {key: value}
    details |= {key: True for key in _EXPERIMENTAL if option(key, bool)}
    runs = option("optimizer.runs", int)
    return Preference(
        version=version,
        evm_version=option("evmVersion", str),
        optimize=bool(option("optimizer.enabled", bool)),
        via_ir=bool(option("viaIR", bool)),
        runs=200 if runs is None else runs,
        details=json.dumps(details, sort_keys=True, default=str),
    )
