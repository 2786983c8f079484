"""What a suite holds: its agents and its cases."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from evmassay.bench.cases import Material
from evmassay.bench.suite import AnySuite
from evmassay.report.escape import terminal
from evmassay.report.model import counted


@dataclass(frozen=True)
class Listing:
    suite: AnySuite
    material: Material | None
    """None in a list of all suites, some of which have no cases without a path."""

    def fields(self) -> dict[str, object]:
        about: dict[str, object] = {
            "name": self.suite.name,
            "summary": self.suite.summary,
            "agents": [
                {"name": agent.name, "kind": agent.kind, "summary": agent.summary, "missing": agent.missing()}
                for agent in self.suite.agents
            ],
        }
        if not self.material:
            return about
        return about | {
            "corpus": self.material.digest,
            "groups": [
                {"name": group.name, "tags": group.tags, "cases": [case.name for case in group.cases]}
                for group in self.material.groups
            ],
            "broken": list(map(asdict, self.material.broken)),
        }

    def text(self) -> str:
        agents = [
            (agent.name, agent.kind, agent.summary + (" (not installed)" if agent.missing() else ""))
            for agent in self.suite.agents
        ]
        lines = [f"{self.suite.name}: {self.suite.summary}", "", *_columns(agents)]
        if self.material:
            groups = self.material.groups
            bugs, unit = sum(group.has_bug for group in groups), self.suite.unit
            sorts = f"{counted(bugs, unit)} with a bug and {len(groups) - bugs} without"
            cases = counted(sum(len(group.cases) for group in groups), "case")
            lines.insert(1, f"{cases}, in {counted(len(groups), unit) if self.suite.measures else sorts}")
            lines += ["", *_columns([(group.name, *group.tags) for group in groups])]
            lines += (f"Broken: {broken}" for broken in self.material.broken)
        return "".join(f"{terminal(line)}\n" for line in lines)


def listing_of(suite: AnySuite, path: Path | None, *, with_cases: bool) -> Listing:
    return Listing(suite, suite.load(path, None) if with_cases else None)


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    for row in rows:
        widths = (max(len(other[at]) for other in rows if at < len(other)) for at in range(len(row)))
        yield "  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
