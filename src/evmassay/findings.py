"""What an audit reports, whichever auditor made it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Severity = Literal["low", "medium", "high"]
SEVERITIES: tuple[Severity, ...] = ("low", "medium", "high")

Evidence = Literal["claimed", "synthetic", "standalone", "live"]
"""The highest rung of the ladder that a finding has reached."""


@dataclass(frozen=True)
class Finding:
    id: str
    """Stable across edits: it depends on names, not on lines."""
    title: str
    bug_class: str
    severity: Severity
    contract: str
    function: str
    file: str
    line: int
    evidence: Evidence
    harm: str
    assumes: tuple[str, ...] = ()
    proof: Path | None = None
    """The folder of the Foundry project."""
    story: tuple[str, ...] = ()
    """One sentence a step."""
    outcome: str = ""
    """How the attack ends, beside the control."""
    loss: str | None = None
    notes: tuple[str, ...] = ()
    """What else the reader should know: stand-ins that it rests on, a rung that could not be tried."""
    detector: str | None = None
    """The static check that made the claim."""
    advice: str | None = None


@dataclass(frozen=True)
class ContractReport:
    name: str
    file: str
    status: Literal["searched", "skipped"]
    reason: str | None = None
    coverage: float | None = None
    """The share of its source lines with code that the search ran."""
    calls: int = 0


@dataclass(frozen=True)
class Refused:
    """An attack that the prover accepted and a higher rung did not. It is no finding."""

    contract: str
    function: str
    rung: Evidence
    reason: str


@dataclass(frozen=True)
class Outcome:
    findings: tuple[Finding, ...]
    contracts: tuple[ContractReport, ...]
    refused: tuple[Refused, ...] = ()
    seed: int = 0
    interrupted: bool = False
    faults: tuple[str, ...] = ()
    """Failures of our own or of a tool, which may have cost findings."""
    analyser: str | None = None
    """The static tool, with its release, if the contracts were only read and nothing was run."""
