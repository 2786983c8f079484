"""A draw: the keys and block values of one run, which no scenario can choose."""

import hashlib
from dataclasses import dataclass, replace

from evmassay.chain.machine import Account, Genesis
from evmassay.scenario.model import Actor, Scenario

ETHER_EACH = 10**7 * 10**18
"""What every actor starts with. It stands for whatever an attacker could borrow: only net gains count."""

_PROMPT = 32
"""Within this many seconds of the end of a test's set-up, its short deadlines are still ahead."""
_EARLIEST = 1_800_000_000


@dataclass(frozen=True)
class Draw:
    seed: str

    def derive(self, purpose: str) -> bytes:
        return hashlib.sha256(f"{self.seed}/{purpose}".encode()).digest()

    def key(self, actor: str) -> bytes:
        return self.derive(f"key/{actor}")

    def keys(self, actors: tuple[Actor, ...]) -> dict[str, bytes]:
        drawn = {a.name: self.key(a.name) for a in actors if a.operator is None and a.address is None}
        return drawn | {a.name: a.key.to_bytes(32) for a in actors if a.key is not None}

    def genesis(self, scenario: Scenario) -> Genesis:
        state = scenario.state
        accounts = {
            a.address: Account(a.address, a.balance, a.nonce, a.code, a.storage) for a in state.accounts
        }
        for address in (actor.address for actor in scenario.actors if actor.address is not None):
            accounts[address] = replace(accounts.get(address, Account(address)), balance=2 * ETHER_EACH)
        # The in-process EVM mines a block for each thing that is written into it.
        writes = sum(3 + len(account.storage) for account in accounts.values())
        drawn = self.derive("time")
        return Genesis(
            keys=tuple(self.keys(scenario.actors).values()),
            # An operator passes one share on to her contract.
            balance=2 * ETHER_EACH,
            timestamp=(
                _EARLIEST + int.from_bytes(drawn[:3])
                if state.timestamp is None
                else state.timestamp + drawn[0] % (_PROMPT if state.origin else 256)
            ),
            number=max(300 + writes, state.number) + self.derive("number")[0],
            entropy=self.derive("hashes"),
            accounts=tuple(accounts.values()),
        )
