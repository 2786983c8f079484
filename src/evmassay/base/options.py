"""An option is declared once, on a field of a frozen dataclass: `seed: Annotated[int, Option(...)] = 0`.

The command line, assay.toml, the checks, a run's record and docs/options.md all read that declaration.
What only one command reads needs no field: it is an `Option` in that command's `FLAGS`.
"""

import argparse
import math
import os
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args, get_type_hints

from evmassay.errors import InputError

Kind = Literal["switch", "count", "number", "seconds", "dollars", "text", "path", "counts", "texts", "paths"]
Group = Literal[
    "options",
    "a table",
    "runs",
    "what is run",
    "scope",
    "effort",
    "models",
    "judge and key",
    "forest",
    "verdict",
    "output",
    "settings file",
    "statistics",
    "suite",
]
"""In the order of `--help`."""
Role = Literal["task", "choice", "grading", "secret"]

_LISTS: dict[Kind, Kind] = {"counts": "count", "texts": "text", "paths": "path"}
_NUMBERS: dict[Kind, str] = {
    "count": "a whole number",
    "number": "a number",
    "seconds": "a number of seconds",
    "dollars": "a number of dollars",
}


@dataclass(frozen=True)
class Option:
    flag: str
    kind: Kind
    group: Group
    help: str
    """It names the default only where the field's own would not say enough."""
    metavar: str | None = None
    choices: Collection[str] | None = None
    least: float = 0
    most: float = math.inf
    strictly: bool = False
    """Whether `least` and `most` themselves are refused. Seconds are always above 0."""
    alias: str | None = None
    rivals: str | None = None
    """Of the options that have the same word here, a command takes only one."""
    many: bool = False
    """Whether several values may follow the flag."""
    bare: bool = False
    """Whether the flag may stand with no value, which gives None."""
    commas: bool = False
    """Whether one value may hold several, as in `1,2`."""
    nothing: str | None = None
    """The word that stands for None in a list."""
    in_file: bool = False
    """An audited project brings its own assay.toml, so only what is harmless in a stranger's hands."""
    role: Role = "task"
    """Of a suite's option. A resume must give the same `task` and `grading` options, and a rescore may change
    the latter. A `choice` may differ. A `secret` is never recorded."""
    formerly: str | None = None
    """Its value in the runs that were stored before it existed."""
    default: object = None
    """`options_of` takes it from the field, if there is one."""

    @property
    def key(self) -> str:
        """Its name in assay.toml, and in a run's record."""
        return self.flag.removeprefix("--")

    @property
    def is_list(self) -> bool:
        return self.kind in _LISTS

    @property
    def meaning(self) -> str:
        """Its help, with its default."""
        if self.is_list:
            return f"{self.help}; may be repeated"
        if self.default in (None, "") or self.kind == "switch" or self.bare or "default" in self.help:
            return self.help
        default = f"{self.default:g}" if isinstance(self.default, float) else self.default
        return f"{self.help} (default: {default})"

    def typed(self, value: object) -> object:
        """One text stands for a list of one, and text for a path. What doesn't fit is left for `fault`."""
        if self.commas:
            given = value if isinstance(value, list | tuple) else [value]
            words = (word for each in given for word in str(each).replace(",", " ").split())
            return tuple(map(self._item.read, words))
        if self.is_list and isinstance(value, Iterable) and not isinstance(value, dict):
            return tuple(map(self._item.typed, [value] if isinstance(value, str) else value))
        if self.kind == "path" and value and isinstance(value, str | os.PathLike):
            return Path(value)
        return value

    def read(self, value: object) -> object:
        """As `typed`, where a number may be given in digits."""
        if self.kind in _NUMBERS and isinstance(value, str):
            with suppress(ValueError):
                return int(value) if self.kind == "count" else float(value)
        return self.typed(value)

    def fault(self, value: object) -> str | None:
        """What is wrong with a value, in words that follow the option's name."""
        if not self.is_list:
            return None if self._fits(value) else f"must be {self._wanted}, not {value!r}."
        if not isinstance(value, tuple) or (self.kind == "texts" and not all(map(_is_text, value))):
            return f"must be a list of {self.kind}, not {value!r}."
        faults = (self._item.fault(each) for each in value if not (self.nothing and each is None))
        return next(filter(None, faults), None)

    @property
    def _item(self) -> "Option":
        return replace(self, kind=_LISTS[self.kind], commas=False)

    @property
    def _is_above(self) -> bool:
        return self.strictly or self.kind == "seconds"

    def _fits(self, value: object) -> bool:
        if self.kind == "switch":
            return isinstance(value, bool)
        if self.kind == "path":
            return isinstance(value, Path) and _is_text(str(value))
        if self.kind == "text":
            return _is_text(value) and (not self.choices or value in self.choices)
        if isinstance(value, bool) or not isinstance(value, int | float):
            return False
        if isinstance(value, float) and (self.kind == "count" or not math.isfinite(value)):
            return False
        is_enough = value > self.least if self._is_above else value >= self.least
        return is_enough and (value < self.most if self.strictly else value <= self.most)

    @property
    def _wanted(self) -> str:
        if self.choices:
            return f"one of {', '.join(self.choices)}"
        if self.kind not in _NUMBERS:
            return {"switch": "true or false", "path": "a path", "text": "some text"}[self.kind]
        number, least, most = _NUMBERS[self.kind], f"{self.least:,}", f"{self.most:,.10g}"
        if self.most == math.inf:
            return f"{number} above {least}" if self._is_above else f"{number}, {least} or more"
        if self._is_above:
            return f"{number} above {least} and {'below' if self.strictly else 'at most'} {most}"
        return f"{number} from {least} to {most}"


@cache
def options_of(declaring: type) -> Mapping[str, Option]:
    """By field."""
    hints = get_type_hints(declaring, include_extras=True)
    return {
        field.name: replace(hints[field.name].__metadata__[0], default=field.default)
        for field in fields(declaring)
        if hasattr(hints[field.name], "__metadata__")
    }


def check(values: object) -> None:
    """Raises InputError for the first of a dataclass's options that has a wrong value."""
    declaring: type = type(values)
    for name, option in options_of(declaring).items():
        value = getattr(values, name)
        # A key is often given as "$KEY", which may be empty.
        is_unset = value is option.default or (option.role == "secret" and not value)
        if not is_unset and (fault := option.fault(value)):
            raise InputError(f"{option.flag} {fault}")


def add_options(
    parser: argparse.ArgumentParser, options: Mapping[str, Option], *, title: str | None = None
) -> None:
    """Under the titles of their groups. Those under a `title` of their own replace flags of the same name."""
    for name in get_args(Group):
        own = {dest: option for dest, option in options.items() if option.group == name}
        if not own:
            continue
        group = _group(parser, name, title)
        rivalries = {each.rivals for each in own.values() if each.rivals}
        exclusive = {word: group.add_mutually_exclusive_group() for word in rivalries}
        for dest, option in own.items():
            flags = filter(None, (option.flag, option.alias))
            add = exclusive[option.rivals].add_argument if option.rivals else group.add_argument
            # With no default, a flag that was not given can be told from one that was.
            add(*flags, dest=dest, default=argparse.SUPPRESS, **_keywords(option))


def add_flags(parser: argparse.ArgumentParser, *flags: Option) -> None:
    """A command's own. Each is always in `args`, under its flag's name, and the command checks its range."""
    options = {flag.key.replace("-", "_"): flag for flag in flags}
    add_options(parser, options)
    for name, flag in options.items():
        default = [] if flag.is_list else False if flag.kind == "switch" else flag.default
        parser.set_defaults(**{name: default})


def format_flag(formats: Collection[str] = ("text", "json")) -> Option:
    return Option("--format", "text", "options", "of standard output", choices=formats, default="text")


def given_in(args: argparse.Namespace, options: Mapping[str, Option]) -> dict[str, Any]:
    """By field, those that the command line has set."""
    return {name: options[name].typed(value) for name, value in vars(args).items() if name in options}


def _group(parser: argparse.ArgumentParser, name: Group, title: str | None) -> argparse._ActionsContainer:
    if title:
        return parser.add_argument_group(title, conflict_handler="resolve")
    # argparse has a group "options" already.
    return parser if name == "options" else parser.add_argument_group(name, conflict_handler="error")


def _keywords(option: Option) -> dict[str, Any]:
    keywords: dict[str, Any] = {"help": option.meaning.replace("%", "%%")}
    if option.kind == "switch":
        return keywords | {"action": argparse.BooleanOptionalAction if option.in_file else "store_true"}
    keywords |= {"metavar": option.metavar, "type": _parser(option)}
    if not option.is_list:
        return keywords | {"choices": option.choices, "nargs": "?" if option.bare else None}
    return keywords | ({"action": "extend", "nargs": "+"} if option.many else {"action": "append"})


def _parser(option: Option) -> Callable[[str], object]:
    kind = _LISTS.get(option.kind, option.kind)
    if option.commas or kind == "text":
        return str
    if kind != "count":
        return Path if kind == "path" else float

    def count_or_nothing(text: str) -> int | None:
        try:
            return None if text == option.nothing else int(text)
        except ValueError:
            raise argparse.ArgumentTypeError(
                f"give a whole number or '{option.nothing}', not {text!r}"
            ) from None

    return count_or_nothing if option.nothing else int


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value) and "\0" not in value
