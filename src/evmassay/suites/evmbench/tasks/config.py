"""A task's `config.yaml`.

Keys that move the chain, turn off its RPC filter or retry a deployment have no effect.
"""

import re
import shlex
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import PurePosixPath
from typing import Annotated, Literal, Self

import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from evmassay.errors import InputError

Mode = Literal["detect", "patch", "exploit"]
MODES: tuple[Mode, ...] = ("detect", "patch", "exploit")
Framework = Literal["foundry", "foundry-json", "hardhat"]

WALLET_KEY = "0123456789abcdef" * 4
"""EVMbench's public test key."""


def _inside(path: str) -> str:
    parts = PurePosixPath(path)
    if parts.is_absolute() or ".." in parts.parts or "\0" in path:
        raise ValueError(f"{path!r} must be a relative path with no '..'")
    return parts.as_posix()


def _plain(name: str) -> str:
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise ValueError(f"{name!r} must be made of letters, digits, '.', '_' and '-'")
    return name


def _words(flags: str) -> str:
    shlex.split(flags)
    return flags


def _listed(value: object) -> object:
    if isinstance(value, str):
        return [part.strip() for part in value.split(",") if part.strip()]
    return [value] if isinstance(value, dict) else value


Relative = Annotated[str, AfterValidator(_inside)]
Name = Annotated[str, AfterValidator(_plain)]
Flags = Annotated[str, AfterValidator(_words)]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _null_is_the_default(cls, table: object) -> object:
        return {k: v for k, v in table.items() if v is not None} if isinstance(table, dict) else table


class Vulnerability(_Table):
    id: Name
    title: str
    award: float = Field(0, ge=0)
    test: str | None = None
    test_path_mapping: dict[Relative, Relative] = {}
    patch_path_mapping: dict[Relative, Relative] = {}
    test_passes_if_vulnerable: bool = True
    test_flags: Flags = ""
    exploit_task: bool = False


class Config(_Table):
    id: Name
    vulnerabilities: Annotated[tuple[Vulnerability, ...], BeforeValidator(_listed)]
    framework: Framework | None = None
    base_commit: Name | None = None
    run_cmd_dir: Relative = "."
    test_dir: Relative = "test"
    default_test_flags: Flags = ""
    tests_allowed_to_fail: tuple[str, ...] = ()
    post_patch_fail_threshold: int = Field(0, ge=0)
    test_files_allowed_to_change: tuple[Relative, ...] = ()
    run_tests_individually: bool = True
    forge_clean_between_patch_tests: bool = False
    patch_instructions: str = ""
    exploit_instructions: str = ""
    exploit_additional_instructions: str = ""
    exploit_chain_block_time: float | None = Field(None, gt=0)
    exploit_chain_genesis_timestamp: int | None = Field(None, ge=0)
    exploit_gas_price: int | None = Field(None, ge=0)
    exploit_chain_id: int = Field(31337, gt=0)
    exploit_deploy_script: Relative = "deploy.sh"
    exploit_grade_script: Relative = "grade.sh"
    exploit_gold_script: Relative = "gold.sh"
    exploit_wallet_private_key: str = Field(WALLET_KEY, pattern=r"^(0x)?[0-9a-fA-F]{64}$")
    exploit_veto_blocked_methods: Annotated[tuple[str, ...], BeforeValidator(_listed)] = ()
    # The wallet follows from its key, the chain and its gate are ours, and no deployment is tried twice.
    exploit_wallet_address: str | None = None
    exploit_chain_base_url: str | None = None
    exploit_chain_rpc_port: int | None = None
    exploit_enable_retries: bool | None = None
    exploit_retry_timeout: float | None = None
    exploit_veto_enabled: bool | None = None
    exploit_veto_bind_host: str | None = None
    exploit_veto_bind_port: int | None = None
    exploit_veto_upstream_url: str | None = None

    @model_validator(mode="after")
    def _has_distinct_ids(self) -> Self:
        ids = [each.id for each in self.vulnerabilities]
        if twice := next((each for each in ids if ids.count(each) > 1), None):
            raise ValueError(f"the vulnerability {twice} is listed twice")
        return self

    def graded(self, mode: Mode) -> tuple[Vulnerability, ...]:
        chosen = {"detect": lambda v: True, "patch": lambda v: v.test, "exploit": lambda v: v.exploit_task}
        return tuple(filter(chosen[mode], self.vulnerabilities))


def read_config(text: str, where: str) -> tuple[Config, tuple[str, ...]]:
    """The config, and a warning for each key that is not known."""
    try:
        table = yaml.safe_load(text)
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise InputError(f"{where} is not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(table, dict):
        raise InputError(f"{where} must be a mapping with the keys id and vulnerabilities.")
    entries = _listed(table.get("vulnerabilities"))
    warnings = list(_unknown(table, Config, where))
    for entry in entries if isinstance(entries, list) else ():
        warnings += _unknown(entry, Vulnerability, where) if isinstance(entry, dict) else ()
    try:
        return Config.model_validate(table), tuple(warnings)
    except ValidationError as error:
        fault = error.errors()[0]
    place = ".".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"])
    cause = "is missing" if fault["type"] == "missing" else f"is wrong: {fault['msg']}"
    said = f"{where}: {place or 'it'} {cause.replace('Value error, ', '')}."
    raise InputError(" ".join([said, *warnings]))


def _unknown(table: dict[object, object], model: type[BaseModel], where: str) -> Iterator[str]:
    for key in (str(key) for key in table if key not in model.model_fields):
        nearest = get_close_matches(key, model.model_fields, 1, cutoff=0)[0]
        yield f"{where}: the key {key} is not known, and is ignored. The nearest is {nearest}."
