"""What a suite holds: its agents and its cases."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from evmassay.base.escape import terminal
from evmassay.base.tables import aligned
from evmassay.base.words import counted
from evmassay.bench.cases import Material
from evmassay.bench.suite import AnySuite, Readiness

_STATES = {"ready": "ready", "untried": "untried", "failed": "failed when last tried", "blocked": "can't run"}
_UNTRIED = "`assay bench validate` tries each."


@dataclass(frozen=True)
class SuiteListing:
    suite: AnySuite
    material: Material | None
    """None in a list of all suites, some of which have no cases without a path."""

    @cached_property
    def _readiness(self) -> dict[str, Readiness]:
        groups = self.material.groups if self.material else ()
        return {group.name: found for group in groups if (found := self.suite.readiness(group))}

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
                | (
                    {"readiness": asdict(self._readiness[group.name])}
                    if group.name in self._readiness
                    else {}
                )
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
            lines += ["", *(self._states() or _columns([(group.name, *group.tags) for group in groups]))]
            lines += (f"Broken: {broken}" for broken in self.material.broken)
        return "".join(f"{terminal(line)}\n" for line in lines)

    def _states(self) -> list[str]:
        rows = [
            (name, _STATES[each.state], each.reason or "; ".join(each.departures))
            for name, each in self._readiness.items()
        ]
        counts = Counter[str](each.state for each in self._readiness.values())
        told = ", ".join(f"{counts[state]} {words}" for state, words in _STATES.items() if counts[state])
        return [*_columns(rows), "", f"On this machine: {told}. {_UNTRIED}"] if rows else []


def listing_of(suite: AnySuite, path: Path | None, *, with_cases: bool) -> SuiteListing:
    return SuiteListing(suite, suite.load(path, None) if with_cases else None)


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    return (f"  {line}" for line in aligned(rows))
