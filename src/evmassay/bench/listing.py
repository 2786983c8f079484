"""What a suite holds: its agents and its cases."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from evmassay.bench.cases import Material
from evmassay.bench.suite import Suite
from evmassay.report.escape import terminal
from evmassay.report.model import counted


@dataclass(frozen=True)
class Listing:
    suite: Suite
    material: Material

    def fields(self) -> dict[str, object]:
        return {
            "name": self.suite.name,
            "summary": self.suite.summary,
            "corpus": self.material.digest,
            "agents": [
                {"name": agent.name, "kind": agent.kind, "summary": agent.summary, "missing": agent.missing()}
                for agent in self.suite.agents
            ],
            "groups": [
                {"name": group.name, "tags": group.tags, "cases": [case.name for case in group.cases]}
                for group in self.material.groups
            ],
            "broken": list(map(asdict, self.material.broken)),
        }

    def text(self, *, with_groups: bool) -> str:
        groups = self.material.groups
        with_bug = sum(group.has_bug for group in groups)
        agents = [
            (agent.name, agent.kind, agent.summary + (" (not installed)" if agent.missing() else ""))
            for agent in self.suite.agents
        ]
        lines = [
            f"{self.suite.name}: {self.suite.summary}",
            f"{counted(sum(len(group.cases) for group in groups), 'case')}, in "
            f"{counted(with_bug, self.suite.unit)} with a bug and {len(groups) - with_bug} without",
            "",
            *_columns(agents),
            *(["", *_columns([(group.name, *group.tags) for group in groups])] if with_groups else []),
            *(f"Broken: {broken}" for broken in self.material.broken),
        ]
        return "".join(f"{terminal(line)}\n" for line in lines)


def listing_of(suite: Suite, path: Path | None) -> Listing:
    return Listing(suite, suite.load(path, None))


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    for row in rows:
        widths = (max(len(other[at]) for other in rows if at < len(other)) for at in range(len(row)))
        yield "  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
