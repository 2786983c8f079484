"""What the prover answers: a proof of harm, or a refusal with its reason."""

from dataclasses import dataclass, field
from typing import Literal

from evmassay.scenario.expressions import BigInt, Expr
from evmassay.scenario.model import Scenario, Step

HarmKind = Literal["theft", "lock", "takeover", "destruction", "forgery", "denial", "property"]
Law = Literal["solvency", "claims", "honest use", "rights", "credit"]


@dataclass(frozen=True)
class Gauge:
    """One number, read when a run ends, that differs between the attack and the control."""

    label: str
    """What it reads, such as "Alice's ETH" or "Mallory can call vault.pause"."""
    value: Expr
    start: BigInt
    """Its reading after the set-up."""
    attack: BigInt
    control: BigInt
    unit: str | None = None
    """`ETH` or a token's name for an amount. Without one it is a count, or 1 for yes and 0 for no."""

    @property
    def margin(self) -> int:
        """Half the gap: other chains have other block values, so amounts need not repeat to the wei."""
        return (abs(self.attack - self.control) + 1) // 2

    def shown_by(self, attack: int, control: int) -> bool:
        return (attack - control if self.attack > self.control else control - attack) >= self.margin


@dataclass(frozen=True)
class Unit:
    name: str
    """`ETH`, or the token's name in the scenario."""
    decimals: int


@dataclass(frozen=True)
class Harm:
    kind: HarmKind
    summary: str
    """The end of the story: "Alice gets back 0 ETH; without Mallory she gets 5 ETH."."""
    gauges: tuple[Gauge, ...]
    """The harm is there when every one of them shows it."""
    contract: str | None = None
    """The contract that is destroyed, taken over or forged, by its name in the scenario."""
    victim: str | None = None
    unit: str | None = None
    amount: BigInt = 0
    """What is lost or forged."""
    law: Law | None = None
    """The one that is broken. Proofs of format 1 name none."""
    doubt: str | None = None
    """Why the evidence is weaker than usual, which ranks the finding one level lower."""


@dataclass(frozen=True)
class Proof:
    scenario: Scenario
    harm: Harm
    units: tuple[Unit, ...]


@dataclass(frozen=True)
class Refusal:
    gate: str
    reason: str
    remedy: str = field(default="", compare=False)
    """What would have to be different."""
    tried: str = field(default="", compare=False)
    """The gate's own experiment and its result, where the reason does not tell them."""
    control: str = field(default="", compare=False)
    """The story that was run as the control, and how it ended. Empty if nothing was run."""
    step: Step | None = field(default=None, compare=False)
    """The step at fault, if it is one."""

    @property
    def details(self) -> str:
        remedy = self.remedy and f"To be a proof, {self.remedy}."
        return " ".join(filter(None, (self.tried, self.control, remedy)))

    @property
    def explanation(self) -> str:
        return f"{self.reason}. {self.details}".rstrip()
