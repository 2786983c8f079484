"""Telling what the accounts of a dumped state are, by their code."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from evmassay.scenario.model import Preset
from evmassay.solidity.bytecode import metadata, opcodes
from evmassay.solidity.project import Artifact, Project

_DELEGATECALL = 0xF4
_IMPLEMENTATION = 0x360894A13BA1A3210667C828492DB98DCA3E2076CC3735A920A3CA505D382BBC  # EIP-1967
_BEACON = 0xA3F0AD74E5423AEBFD80D3EF4346578335A9A72AEAEE59FF6CB3582B35133D50


@dataclass(frozen=True)
class Recognised:
    artifacts: tuple[Artifact, ...]
    """Those whose functions it offers: what is behind a proxy, and then its own. None if it is unknown."""
    is_logic: bool = False
    """It is only there for a proxy to run."""


def recognise(accounts: Sequence[Preset], project: Project) -> dict[int, Recognised]:
    coded = {account.address: account for account in accounts if account.code}
    own = {address: found for address, a in coded.items() if (found := _artifact(a.code, project))}
    logic = {address: artifact for address, artifact in own.items() if artifact.kind == "contract"}
    behind = {
        address: list(dict.fromkeys(_behind(account, coded, logic, project)))
        for address, account in coded.items()
        if _forwards(account.code, own.get(address))
    }
    run_by_others = {each for found in behind.values() for each in found}
    return {
        address: Recognised(
            tuple(own[each] for each in (*behind.get(address, ()), address) if each in own),
            address in run_by_others,
        )
        for address in coded
    }


def _artifact(code: bytes, project: Project) -> Artifact | None:
    """The compiler leaves zeros where immutables and the addresses of libraries go."""
    alike = (a for a in project.artifacts if len(a.runtime) == len(code))
    alike = (a for a in alike if metadata(a.runtime) == metadata(code))
    return next((a for a in alike if all(x in (0, y) for x, y in zip(a.runtime, code, strict=True))), None)


def _forwards(code: bytes, artifact: Artifact | None) -> bool:
    has_fallback = artifact is None or any(entry["type"] == "fallback" for entry in artifact.abi)
    return has_fallback and _DELEGATECALL in opcodes(code)


def _behind(
    proxy: Preset, coded: Mapping[int, Preset], logic: Mapping[int, Artifact], project: Project
) -> Iterator[int]:
    slots = dict(proxy.storage)
    if slots.get(_IMPLEMENTATION) in logic:
        yield slots[_IMPLEMENTATION]
        return
    holder = coded.get(slots.get(_BEACON, 0), proxy)
    in_code = [address for address in logic if address.to_bytes(20) in holder.code]
    if holder is proxy and in_code:
        # A clone's arguments come after the address that it runs.
        yield min(in_code, key=lambda address: holder.code.index(address.to_bytes(20)))
        return
    # A beacon, a diamond, or a proxy with a slot of its own.
    for address in (*in_code, *(value % 2**160 for _, value in holder.storage)):
        if address in logic and address != proxy.address and project.sources[logic[address].source].in_scope:
            yield address
