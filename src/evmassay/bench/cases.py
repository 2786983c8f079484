"""What a suite asks of agents, and the truth that it keeps from them."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import JsonValue


@dataclass(frozen=True)
class Label:
    vulnerable: bool
    bug_class: str | None = None
    functions: tuple[tuple[str, str], ...] = ()
    """Where the bug is, as contract and function."""


@dataclass(frozen=True)
class Case:
    name: str
    """For readers of the report. It may give the answer away, so no agent gets it."""
    label: Label | None = None
    """The truth of a suite of verdicts."""
    files: Mapping[str, str] = field(default_factory=dict)
    """Source for the agent: text by relative path."""
    reference: object = field(default=None, repr=False)
    """What the suite's gold agent and grader work from."""
    folder: Path | None = None
    """More source, which `files` are laid over. It need exist only once its group is admitted."""
    prompt: str = ""
    """The task in words. It is not sanitized, so it holds no source."""
    truth: JsonValue = field(default=None, repr=False)
    """The truth of a scored suite."""
    category: str = ""
    answers: tuple[str, ...] = field(default=(), repr=False)
    """Words that would give the answer away, such as the types of its bugs."""


@dataclass(frozen=True)
class Group:
    """One copy of an independent unit, such as a pair. It is chosen, admitted and left out as a whole."""

    name: str
    variant: int | None
    cases: tuple[Case, ...]
    tags: tuple[str, ...] = ()
    """Other names by which `--only` may choose it."""
    reference: object = field(default=None, repr=False)
    """What the suite admits it by."""

    @property
    def has_bug(self) -> bool:
        return any(case.label and case.label.vulnerable for case in self.cases)


@dataclass(frozen=True)
class Broken:
    """A group that can't be used, through no fault of any agent."""

    name: str
    variant: int | None
    reason: str

    def __str__(self) -> str:
        return f"{titled(self.name, self.variant)}: {self.reason}"


@dataclass(frozen=True)
class Material:
    """One copy of a suite's corpus."""

    groups: tuple[Group, ...]
    broken: tuple[Broken, ...]
    digest: str
    admitted: bool = False
    """Whether it ships with us, so that our own tests have admitted it."""
    notes: tuple[str, ...] = ()
    earlier: tuple["Material", ...] = ()
    """The parts of it that were once the whole corpus. A run that began on one keeps to it."""


def titled(name: str, variant: int | None) -> str:
    return name if variant is None else f"{name} (variant {variant})"


def digest_of(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()
