"""A system: contracts that are deployed together, and the honest uses of them that are on record."""

from collections.abc import Mapping
from dataclasses import dataclass

from evmassay.scenario.model import Scenario, Steps
from evmassay.solidity.project import Artifact, Project


@dataclass(frozen=True)
class Recorded:
    """An honest story from one of the project's tests. Every step of it works after the set-up."""

    test: str
    """Such as `VaultTest.test_withdraw`."""
    acts: tuple[Steps, ...]
    """Each is indivisible."""
    way_out: Steps = ()
    """The test's last steps, in which parties only collect."""

    @property
    def steps(self) -> Steps:
        return (*(step for act in self.acts for step in act), *self.way_out)


@dataclass(frozen=True)
class System:
    scenario: Scenario
    """Its set-up alone."""
    artifacts: Mapping[str, Artifact]
    """The artifact behind each of the user's contracts, by its name in the scenario."""
    numbers: tuple[int, ...]
    """The numbers that their sources mention."""
    target: str = ""
    """The contract that a guessed system was planned around."""
    source: str | None = None
    """The test or script that deploys it, as `test/Vault.t.sol:VaultTest`. None if it was guessed."""
    stories: tuple[Recorded, ...] = ()
    """The most telling first."""
    in_genesis: frozenset[tuple[str, str]] = frozenset()
    """The functions that succeeded while the starting state was made, by contract and signature."""

    examples: Steps = ()
    """The steps of all its stories, also of those that another shard has been dealt."""

    def names_of(self, artifact: Artifact) -> list[str]:
        """A system may hold several instances of one contract."""
        return [name for name, each in self.artifacts.items() if each.key == artifact.key]


@dataclass(frozen=True)
class Recording:
    """What a project's tests, or the one test or script that `--setup` names, have shown."""

    project: Project
    """With the very code that they deployed. A harness subclass stands in the place of its audited base."""
    systems: tuple[System, ...] = ()
    """The most telling first. A contract may be in several, or in none."""
    notes: tuple[str, ...] = ()
