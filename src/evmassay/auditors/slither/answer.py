"""The parts of Slither's JSON that we read."""

from collections.abc import Iterator

from pydantic import BaseModel, Field


class SourceMapping(BaseModel):
    filename_relative: str = ""
    start: int = 0
    """In bytes."""


class Details(BaseModel):
    parent: "Element | None" = None


class Element(BaseModel):
    type: str
    name: str
    source_mapping: SourceMapping = SourceMapping()
    type_specific_fields: Details | None = None

    def outwards(self) -> Iterator["Element"]:
        """Itself, then its function and its contract."""
        yield self
        if self.type_specific_fields and self.type_specific_fields.parent:
            yield from self.type_specific_fields.parent.outwards()

    def within(self, kind: str) -> "Element | None":
        return next((each for each in self.outwards() if each.type == kind), None)


class DetectorResult(BaseModel):
    check: str
    impact: str
    confidence: str
    description: str
    elements: list[Element]


class DetectorInfo(BaseModel):
    check: str
    title: str
    recommendation: str = ""


class DetectorResults(BaseModel):
    detectors: list[DetectorResult] = []
    checks: list[DetectorInfo] = Field(default=[], alias="list-detectors")


class SlitherOutput(BaseModel):
    success: bool
    error: str | None = None
    results: DetectorResults
