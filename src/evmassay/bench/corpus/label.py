"""A case's label file, `label.toml`."""

import tomllib
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError, model_validator

from evmassay.errors import InputError
from evmassay.proof.verdict import HarmKind

LABEL = "label.toml"
FORMAT = 1


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Edit(_Strict):
    file: str
    old: str = Field(min_length=1)
    new: str


class LabelFile(_Strict):
    format: int
    kind: Literal["pair", "decoy"]
    origin: str = ""
    """The batch that the case came with. It is a tag for `--only`."""
    bug_class: str = Field(alias="class", min_length=1)
    """For a decoy, the class that it resembles."""
    summary: str = ""
    harm: HarmKind | None = None
    functions: tuple[Annotated[str, StringConstraints(pattern=r"^[\w$]+\.[\w$]+$")], ...] = ()
    fix: tuple[Edit, ...] = ()
    constants: dict[str, tuple[int, int]] = Field(default_factory=dict)
    """The least and the most that a variant may make the first number of each named constant."""
    keep: tuple[str, ...] = ()
    """Names that a variant must not change."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.kind == "pair" and not (self.harm and self.functions):
            raise ValueError(
                'a pair needs harm and functions, as in harm = "theft", functions = ["Vault.exit"]'
            )
        if self.kind == "decoy" and (self.harm or self.fix):
            raise ValueError('a decoy has no harm and no fix: remove them, or write kind = "pair"')
        for name, (least, most) in self.constants.items():
            if not 0 <= least <= most:
                raise ValueError(f"the range of {name} must be [least, most], from 0 up")
        return self


def read_label(text: str) -> LabelFile:
    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{LABEL} is not valid TOML: {error}. Correct it.") from None
    version = table.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise InputError(f"{LABEL} has format {version}, and this release reads {FORMAT}. Upgrade evmassay.")
    if version != FORMAT:
        raise InputError(f"{LABEL} must start with the line `format = {FORMAT}`.")
    try:
        return LabelFile.model_validate(table)
    except ValidationError as error:
        # A misspelt key is both unknown and missing, and the unknown one says more.
        fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    place = ".".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"])
    cause = {
        "extra_forbidden": "is not a known key. Correct its spelling, or remove it",
        "missing": "is missing. Add it",
        "string_pattern_mismatch": 'must be written like "Vault.withdraw"',
    }.get(fault["type"], f"is wrong: {fault['msg']}")
    message = f"{place} {cause}" if place else fault["msg"].removeprefix("Value error, ")
    raise InputError(f"{LABEL}: {message}.")
