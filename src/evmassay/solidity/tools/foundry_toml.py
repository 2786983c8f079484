"""The few keys of `foundry.toml` that we heed. The rest, such as `ffi`, never leave this file."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from evmassay.errors import InputError
from evmassay.solidity.files import read_config

CONFIG = "foundry.toml"


class CompilerProfile(BaseModel):
    """One of `additional_compiler_profiles`."""

    name: str = ""
    via_ir: bool | None = None
    evm_version: str | None = None
    optimizer: bool | None = None
    optimizer_runs: int | None = None


class Restriction(BaseModel):
    paths: str
    version: str | None = None
    via_ir: bool | None = None
    evm_version: str | None = None
    min_evm_version: str | None = None
    max_evm_version: str | None = None
    optimizer_runs: int | None = None
    min_optimizer_runs: int | None = None
    max_optimizer_runs: int | None = None


class Permission(BaseModel):
    access: bool | str
    path: str

    @property
    def may_read(self) -> bool:
        return self.access in (True, "true", "read", "read-write", "readwrite")


class Profile(CompilerProfile):
    src: str | None = None
    test: str = "test"
    script: str = "script"
    out: str = "out"
    cache_path: str = "cache"
    libs: list[str] | None = None
    include_paths: list[str] = []
    remappings: list[str] = []
    auto_detect_remappings: bool = True
    skip: list[str] = []
    solc: str | None = None
    solc_version: str | None = None
    optimizer_details: dict[str, Any] | None = None
    experimental: bool = False
    via_ssa_cfg: bool = False
    use_literal_content: bool = False
    revert_strings: str | None = None
    additional_compiler_profiles: list[CompilerProfile] = []
    compilation_restrictions: list[Restriction] = []
    fs_permissions: list[Permission] = [Permission(access="read", path="out")]
    block_timestamp: int | str = 1

    @property
    def start_time(self) -> int:
        """Forge also takes it as text, in decimal or in hexadecimal."""
        stated = str(self.block_timestamp)
        return int(stated, 0) if re.fullmatch(r"0|[1-9]\d{0,11}|0x[0-9a-fA-F]{1,10}", stated) else 1

    @property
    def release(self) -> str | None:
        """None for the path of a compiler, which we never run."""
        found = re.fullmatch(r"v?(\d{1,9}\.\d{1,9}\.\d{1,9})(\+\S*)?", self.solc or self.solc_version or "")
        return found[1] if found else None


def read_profile(file: Path, name: str | None) -> tuple[Profile, tuple[str, ...]]:
    """A profile laid over the default one, and the names of all. An unknown name gives the default."""
    profiles = _profiles(file)
    chosen = name if name in profiles else "default"
    if base := _base(file, profiles.get(chosen, {}).get("extends")):
        inherited = _profiles(base)
        profiles = {
            each: _merge(inherited.get(each, {}), profiles.get(each, {}), join=_joins(profiles[chosen]))
            for each in (*inherited, *profiles)
        }
    values = _merge(profiles.get("default", {}), profiles.get(chosen, {}), join=False)
    try:
        return Profile.model_validate(values), tuple(dict.fromkeys(("default", *profiles)))
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        raise InputError(f"{file} has a bad value for {key}: {first['msg'].lower()}. Correct it.") from None


def _profiles(file: Path) -> dict[str, dict[str, Any]]:
    try:
        document = tomllib.loads(read_config(file))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} is not valid TOML: {error}. Correct it.") from None
    # Early projects wrote [default] for [profile.default], and forge still reads it.
    tables = _merge({"default": document.get("default", {})}, _table(document.get("profile")), join=False)
    return {
        name: {key.replace("-", "_"): value for key, value in table.items()}
        for name, table in tables.items()
        if isinstance(table, dict)
    }


def _base(file: Path, extends: object) -> Path | None:
    path = _table(extends).get("path", extends)
    if path is None:
        return None
    if not isinstance(path, str) or not path.isprintable() or not path.endswith(".toml"):
        raise InputError(f"{file} extends {path!r:.80}, which is not a .toml file. Correct it.")
    return Path(os.path.normpath(file.parent / path))


def _joins(profile: Mapping[str, Any]) -> bool:
    return _table(profile.get("extends")).get("strategy") != "replace-arrays"


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _merge(under: Mapping[str, Any], over: Mapping[str, Any], *, join: bool) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        if isinstance(value, dict) and isinstance(merged.get(key), dict):
            value = _merge(merged[key], value, join=join)
        elif join and isinstance(value, list) and isinstance(merged.get(key), list):
            value = merged[key] + value
        merged[key] = value
    return merged
