"""The attacks that seemed to do harm and that the prover refused, kept for the report."""

from collections import Counter
from dataclasses import dataclass

from evmassay.proof.verdict import HarmKind, Refusal
from evmassay.scenario.model import Steps

MOST_REFUSALS = 30
"""Of one system."""


@dataclass(frozen=True)
class Refused:
    harm: HarmKind
    gate: str
    reason: str
    attack: Steps
    explanation: str


class Refusals:
    """The shortest attack for each reason that the prover has given."""

    def __init__(self) -> None:
        self._shortest: dict[tuple[str, str], Refused] = {}
        self._times: Counter[tuple[str, str]] = Counter()

    def add(self, harm: HarmKind, refusal: Refusal, attack: Steps) -> None:
        key = harm, refusal.reason
        self._times[key] += 1
        if key not in self._shortest or len(attack) < len(self._shortest[key].attack):
            self._shortest[key] = Refused(harm, refusal.gate, refusal.reason, attack, refusal.details)

    def commonest(self) -> list[tuple[Refused, int]]:
        return [(self._shortest[key], times) for key, times in self._times.most_common(MOST_REFUSALS)]
