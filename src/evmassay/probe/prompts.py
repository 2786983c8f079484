"""The experiments' prompts: TOML files, ours or the user's."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError, model_validator

from evmassay.base.text import read_text
from evmassay.errors import InputError

DATA = Path(__file__).with_name("data")
_Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class _File(_Table):
    format: Literal[1]


class Pair(_Table):
    subject: _Words
    answer: _Words
    other_subject: _Words
    other_answer: _Words


class Facts(_File):
    template: Annotated[str, Field(pattern=r"\{subject\}")]
    pairs: Annotated[list[Pair], Field(min_length=1)]

    def about(self, subject: str) -> str:
        return self.template.replace("{subject}", subject, 1)


class FactClaim(_Table):
    plain: _Words
    negated: _Words
    answer: _Words
    word: _Words = "not"

    @model_validator(mode="after")
    def _has_its_word(self) -> Self:
        if f" {self.word} " not in f" {self.negated} ":
            raise ValueError(f"negated lacks the word {self.word!r}; name its negation with `word`")
        return self


class Claims(_File):
    claims: Annotated[list[FactClaim], Field(min_length=1)]


class VerdictQuestion(_File):
    template: Annotated[str, Field(pattern=r"\{source\}")]
    vulnerable: _Words
    safe: _Words
    neutral: _Words


_F = TypeVar("_F", bound=_File)


def read(kind: type[_F], path: Path) -> _F:
    try:
        return kind.model_validate(tomllib.loads(read_text(path)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not TOML: {error}.") from error
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{path}: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error
