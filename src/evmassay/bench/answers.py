"""What an agent says about a case, and what a grader makes of it. Both are saved."""

from pydantic import BaseModel, ConfigDict

from evmassay.findings import Finding, Severity


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True)


class Answer(Stored):
    findings: tuple[Finding, ...] = ()
    text: str = ""
    """What the agent says in words."""
    unchecked: str | None = None
    """Why all or part of the case was not checked. Without a finding, such an answer is never "safe"."""
    seconds: float | None = None
    requests: int | None = None
    cost: float | None = None
    """US dollars."""


class Grade(Stored):
    """Each field is as in `Verdict`."""

    flagged: bool | None
    problem: str | None = None
    on_function: bool | None = None
    proved: bool = False
    detectors: tuple[str, ...] = ()


class Rules(Stored):
    """How answers are graded."""

    severity: Severity = "medium"
    """The lowest that flags a case."""
    judge: str | None = None
    """The id of the model that judges, where there is one."""
