"""What a suite's own options are made of."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from pydantic import JsonValue

from evmassay.base.options import Option, Role, check, options_of
from evmassay.errors import InputError


@dataclass(frozen=True)
class SuiteOptions:
    """A suite's own, for the command line, the run's record and `inspect eval`. Each field is an `Option`."""

    def __post_init__(self) -> None:
        check(self)

    @classmethod
    def declared(cls) -> Mapping[str, Option]:
        declaring: type = cls
        return options_of(declaring)

    @classmethod
    def given(cls, values: Mapping[str, object]) -> Self:
        """From values by their options' keys."""
        options = cls.declared()
        names = {option.key: name for name, option in options.items()}
        if unknown := sorted(values.keys() - names.keys()):
            raise InputError(f"This suite has no option --{unknown[0]}.")
        return cls(**{names[key]: _absolute(options[names[key]].read(each)) for key, each in values.items()})

    @classmethod
    def lacking(cls, stored: Mapping[str, JsonValue]) -> dict[str, JsonValue]:
        """What a stored run was made with, of the options that it did not record."""
        options = cls.declared().values()
        return {each.key: each.formerly for each in options if each.formerly and each.key not in stored}

    def recorded(self, *roles: Role) -> dict[str, JsonValue]:
        options = self.declared().items()
        return {each.key: _plain(getattr(self, name)) for name, each in options if each.role in roles}


def _absolute(value: object) -> object:
    """Agents and graders run in another working folder."""
    if isinstance(value, tuple):
        return tuple(map(_absolute, value))
    return value.absolute() if isinstance(value, Path) else value


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return str(value) if isinstance(value, Path) else value
