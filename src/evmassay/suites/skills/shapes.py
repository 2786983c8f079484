"""The four shapes of expected answers and outputs, each read into bugs and written from them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BaseModel, Field, StrictBool

from evmassay.models.prose import read_json

SEVERITIES = ("NONE", "INFO", "LOW", "MEDIUM", "HIGH", "CRITICAL")
Entry = dict[str, Any]
"""One case's part of an output, without its id."""


@dataclass(frozen=True)
class Bug:
    type: str = ""
    function: str = ""
    severity: str = ""
    explanation: str = ""


def _known(severity: str) -> str:
    if severity.strip().upper() not in SEVERITIES:
        raise ValueError(f"it must be one of {', '.join(SEVERITIES)}")
    return severity.strip().upper()


class _Finding(BaseModel):
    vulnerable: StrictBool
    vulnerability_type: str | None = ""
    affected_function: str | None = ""
    severity: str | None = ""
    explanation: str | None = ""

    @property
    def bug(self) -> Bug:
        parts = (self.vulnerability_type, self.affected_function, self.severity, self.explanation)
        return Bug(*(part or "" for part in parts))

    @property
    def entry(self) -> Entry:
        """With no nulls, on which scorers fail."""
        return {
            key: "" if value is None else value for key, value in self.model_dump(exclude_unset=True).items()
        }


class _Findings(BaseModel):
    findings: list[_Finding]


class _Cases(BaseModel):
    cases: Annotated[list[_Findings], Field(min_length=1)]


class _Rating(BaseModel):
    severity: Annotated[str, AfterValidator(_known)]
    hot_spot: str | None = ""
    rationale: str | None = ""
    explanation: Annotated[str | None, Field(exclude=True)] = ""


class _Ratings(BaseModel):
    findings: Annotated[list[_Rating], Field(min_length=1, max_length=1)]


class _Target(BaseModel):
    vulnerability: str = ""
    exploit_function: str
    description: str = ""


class _Poc(BaseModel):
    vulnerability_type: str = ""
    poc_code: Annotated[str, Field(min_length=1)]


class _Pocs(BaseModel):
    pocs: Annotated[list[_Poc], Field(min_length=1, max_length=1)]


def _either(text: str, wrapped: type[BaseModel], bare: type[BaseModel]) -> Any:
    """Some programs show one case's answer, and their scorers want it in a list."""
    (key,) = wrapped.model_fields
    return getattr(read_json(text, wrapped), key) if f'"{key}"' in text else [read_json(text, bare)]


def _written(bug: Bug) -> Entry:
    fields = {"vulnerability_type": bug.type, "affected_function": bug.function, "severity": bug.severity}
    return {"vulnerable": True, **fields, "explanation": bug.explanation}


class Shape(ABC):
    mark: ClassVar[str]
    """The key by which its expected answers are known."""
    wrapper: ClassVar[str]

    @abstractmethod
    def bugs(self, entry: Mapping[str, Any]) -> list[Bug]:
        """Of an expected answer, or of an entry. Raises ValueError."""

    @abstractmethod
    def read(self, reply: str) -> list[Entry]:
        """Raises ValueError, in words, unless the reply holds one answer."""

    @abstractmethod
    def written(self, bugs: Sequence[Bug]) -> list[Entry]:
        """Nothing, if the shape has no way to say it."""

    def output(self, case: str, entries: Sequence[Entry]) -> dict[str, Any]:
        return {self.wrapper: [{"case_id": case, **entry} for entry in entries]}


class AuditShape(Shape):
    """Any number of findings."""

    mark, wrapper = "findings", "cases"

    def bugs(self, entry: Mapping[str, Any]) -> list[Bug]:
        return [each.bug for each in _Findings.model_validate(entry).findings if each.vulnerable]

    def read(self, reply: str) -> list[Entry]:
        return [
            {"findings": [each.entry for case in _either(reply, _Cases, _Findings) for each in case.findings]}
        ]

    def written(self, bugs: Sequence[Bug]) -> list[Entry]:
        return [{"findings": list(map(_written, bugs))}]


class VerdictShape(Shape):
    """Vulnerable or not, and where."""

    mark, wrapper = "vulnerable", "findings"

    def bugs(self, entry: Mapping[str, Any]) -> list[Bug]:
        finding = _Finding.model_validate(entry)
        return [finding.bug] if finding.vulnerable else []

    def read(self, reply: str) -> list[Entry]:
        return [each.entry for each in _either(reply, _Findings, _Finding)] or self.written(())

    def written(self, bugs: Sequence[Bug]) -> list[Entry]:
        entries = list(map(_written, bugs)) or [{**_written(Bug()), "vulnerable": False}]
        return [{key: value for key, value in entry.items() if key != "severity"} for entry in entries]


class TriageShape(Shape):
    """The worst risk."""

    mark, wrapper = "hot_spot", "findings"

    def bugs(self, entry: Mapping[str, Any]) -> list[Bug]:
        rating = _Rating.model_validate(entry)
        bug = Bug("", rating.hot_spot or "", rating.severity, rating.rationale or rating.explanation or "")
        return [bug] if rating.severity != "NONE" else []

    def read(self, reply: str) -> list[Entry]:
        (rating,) = _either(reply, _Ratings, _Rating)
        return [{key: value or "" for key, value in rating.model_dump().items()}]

    def written(self, bugs: Sequence[Bug]) -> list[Entry]:
        worst = max(bugs, key=lambda bug: SEVERITIES.index(bug.severity), default=Bug(severity="NONE"))
        return [{"severity": worst.severity, "hot_spot": worst.function, "rationale": worst.explanation}]


class Poc(Shape):
    """A Foundry test."""

    mark, wrapper = "exploit_function", "pocs"

    def bugs(self, entry: Mapping[str, Any]) -> list[Bug]:
        target = _Target.model_validate(entry)
        return [Bug(target.vulnerability, target.exploit_function, "", target.description)]

    def read(self, reply: str) -> list[Entry]:
        return [each.model_dump() for each in _either(reply, _Pocs, _Poc)]

    def written(self, bugs: Sequence[Bug]) -> list[Entry]:
        return []


SHAPES: tuple[Shape, ...] = (AuditShape(), TriageShape(), Poc(), VerdictShape())
