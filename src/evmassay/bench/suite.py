"""What every suite offers the runner."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from evmassay.bench.agents import Agent
from evmassay.bench.answers import Answer, Grade, Rules
from evmassay.bench.cases import Group, Label, Material
from evmassay.bench.crew import Worker
from evmassay.errors import InputError


class Suite(Protocol):
    name: str
    summary: str
    unit: str
    """What a group is called."""
    agents: Sequence[Agent]
    """With one gold agent and the null agents."""

    def load(self, path: Path | None, variant: int | None) -> Material:
        """With no path, the built-in corpus."""

    async def admit(self, group: Group, worker: Worker) -> str | None:
        """Why the group is not fit to score agents on, if it is not."""

    async def prepare(self, folder: Path, worker: Worker) -> None:
        """Get a case ready before an agent's clock starts. A failure here is ours, not the agent's."""

    async def grade(self, answer: Answer, label: Label, rules: Rules) -> Grade:
        """A failure here is ours too."""


def agent_of(suite: Suite, name: str) -> Agent:
    """Raises InputError if there is none, or if it can't run here."""
    agent = next((agent for agent in suite.agents if agent.name == name), None)
    if agent is None:
        names = ", ".join(agent.name for agent in suite.agents)
        raise InputError(f"The suite {suite.name} has no agent {name!r}. Choose from: {names}.")
    if reason := agent.missing():
        raise InputError(f"The agent {name} can't run here: {reason}")
    return agent
