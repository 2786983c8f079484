"""A set-up under construction: its steps so far, and the contracts that they have named."""

import keyword
import re
from dataclasses import dataclass, replace

from evmassay.scenario.codes import code_of
from evmassay.scenario.model import Code, Scenario, Step
from evmassay.scenario.stage import Mark, Stage
from evmassay.solidity.project import Artifact
from evmassay.system.deploy.needs import Needs

MOST_CONTRACTS = 12
"""Past this many, no more of the user's contracts are brought in."""


@dataclass(frozen=True)
class Saved:
    mark: Mark
    steps: int
    contracts: dict[str, Code]
    codes: dict[str, Code]
    provided: dict[str, str]


class Site:
    """Each step is played on the stage as it is added."""

    def __init__(self, stage: Stage, needs: Needs) -> None:
        self.stage = stage
        self.needs = needs
        self.deployer = stage.scenario.deployer
        self.setup: list[Step] = []
        self.contracts: dict[str, Code] = {}
        self.artifacts: dict[str, Artifact] = {}
        """The artifact behind each of the user's contracts, by its name in the scenario."""
        self.provided: dict[str, str] = {}
        """The contract that meets each need, so that it is met once."""
        self.numbers: set[int] = set()

    def scenario(self) -> Scenario:
        # A proxy's functions are known from the full code of what is behind it.
        keys = {(code.source, code.contract) for code in self.contracts.values()}
        codes = (code for code in self.stage.codes.values() if (code.source, code.contract) in keys)
        return replace(self.stage.scenario, codes=tuple(codes), setup=tuple(self.setup))

    def add(self, *steps: Step) -> bool:
        """Keep the steps if they all succeed."""
        mark = self.stage.mark()
        if self.stage.succeeds(steps):
            self.setup += steps
            return True
        self.stage.back(mark, keep=False)
        return False

    def save(self) -> Saved:
        copies = dict(self.contracts), dict(self.stage.codes), dict(self.provided)
        return Saved(self.stage.mark(), len(self.setup), *copies)

    def take_back(self, saved: Saved) -> None:
        for name in self.contracts.keys() - saved.contracts.keys():
            self.stage.addresses.pop(name)
        self.contracts, self.stage.codes, self.provided = saved.contracts, saved.codes, saved.provided
        self.stage.back(saved.mark, keep=False)
        del self.setup[saved.steps :]
        self.artifacts = {name: a for name, a in self.artifacts.items() if name in self.contracts}
        self.stage.survey(self.contracts)

    def code_for(self, artifact: Artifact, libraries: dict[str, str]) -> Code:
        ancestry = self.needs.lineage(artifact.key)
        self.numbers.update(number for contract in ancestry for number in contract.numbers)
        durations = sorted({span for contract in ancestry for span in contract.durations})
        name = re.sub(r"\W", "_", artifact.name)
        return self.listed(code_of(artifact, name, libraries, tuple(durations), self.needs.project))

    def listed(self, code: Code) -> Code:
        """The user's code under a name that no other code has, ours included."""
        if code.name.startswith("StandIn"):
            code = replace(code, name=f"Own{code.name}")
        while self.stage.codes.setdefault(code.name, code) != code:
            code = replace(code, name=f"{code.name}_")
        return code

    def register(self, name: str, code: Code, artifact: Artifact | None = None) -> None:
        self.contracts[name] = self.stage.codes[code.name] = code
        if artifact:
            self.artifacts[name] = artifact
        self.stage.survey(self.contracts)

    def fresh_name(self, wanted: str) -> str:
        stem = re.sub(r"\W", "", wanted, flags=re.ASCII).strip("_") or "target"
        stem = re.sub(r"^[A-Z]+(?![a-z])|^[A-Z]", lambda capitals: capitals[0].lower(), stem)
        stem = stem if stem[0].isalpha() and not keyword.iskeyword(stem) else "the" + stem.capitalize()
        taken = {*self.stage.actors, *self.contracts}
        return next(name for n in range(1, 99) if (name := stem + str(n) * (n > 1)) not in taken)
