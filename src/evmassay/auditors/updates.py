"""What an auditor says while it works."""

from dataclasses import dataclass

from evmassay.base.words import counted
from evmassay.findings import Finding


@dataclass(frozen=True)
class Status:
    """Where the work stands. One comes about every half second."""

    searching: tuple[str, ...]
    """Empty while workers start, and once only proofs are left to check."""
    done: float
    """The share of the search, from 0 to 1."""
    seconds_left: float | None
    calls: int
    calls_a_second: float
    findings: int
    checking: int
    """Proofs that are on the ladder now."""
    deploying: tuple[str, ...] = ()
    """The contracts whose deployment is being worked out. `done` is then the share of those."""

    def __str__(self) -> str:
        if self.deploying:
            return f"Deploying {_some(self.deploying)}: {self.done:.0%}"
        if not self.searching:
            return f"Checking {counted(self.checking, 'proof')}" if self.checking else "Starting the search"
        names = _some(self.searching)
        left = f"{self.done:.0%}" if self.seconds_left is None else f"{self.seconds_left:.0f} s left"
        found = counted(self.findings, "finding") + (f", checking {self.checking}" if self.checking else "")
        return f"Searching {names}: {left}, {self.calls_a_second:,.0f} calls/s, {found}"


def _some(names: tuple[str, ...]) -> str:
    more = len(names) - 2
    return ", ".join(names[:2]) + (f" and {more} more" if more > 0 else "")


@dataclass(frozen=True)
class Found:
    """A proof is on disk. A shorter one may replace it when the search ends."""

    finding: Finding

    def __str__(self) -> str:
        finding = self.finding
        return f"Found ({finding.severity}, {finding.evidence}): {finding.title}"


Update = str | Status | Found
"""A plain string is word of other slow work, such as compiling or installing."""
