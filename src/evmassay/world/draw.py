"""A draw: the keys and block values of one run, which no scenario can choose."""

import hashlib
from dataclasses import dataclass

from evmassay.chain.machine import Genesis
from evmassay.world.scenario import Scenario

ETHER_EACH = 10**7 * 10**18
"""What every actor starts with. It stands for whatever an attacker could borrow: only net gains count."""

_EARLIEST = 1_800_000_000


@dataclass(frozen=True)
class Draw:
    seed: str

    def derive(self, purpose: str) -> bytes:
        return hashlib.sha256(f"{self.seed}/{purpose}".encode()).digest()

    def key(self, actor: str) -> bytes:
        return self.derive(f"key/{actor}")

    def genesis(self, scenario: Scenario) -> Genesis:
        return Genesis(
            keys=tuple(self.key(actor.name) for actor in scenario.actors if actor.operator is None),
            # An operator passes one share on to her contract.
            balance=2 * ETHER_EACH,
            timestamp=_EARLIEST + int.from_bytes(self.derive("time")[:3]),
            number=300 + self.derive("number")[0],
            entropy=self.derive("hashes"),
        )
