"""The contracts that a test creates after its set-up. They make a system of their own."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from evmassay.scenario.abi import Function
from evmassay.scenario.codes import code_of
from evmassay.scenario.model import Code, Preset
from evmassay.solidity.project import Artifact
from evmassay.system.recording.takes import Take
from evmassay.system.setup.actions import Sent, sent_in
from evmassay.system.setup.frames import Frame
from evmassay.system.setup.recognition import IMPLEMENTATION, code_for, recognise
from evmassay.system.setup.start import Start, as_audited


@dataclass(frozen=True)
class Creation:
    code: Code
    artifact: Artifact | None
    arguments: bytes = b""
    """Those of its constructor, if the test itself creates it."""


@dataclass(frozen=True)
class Creations:
    contracts: Mapping[int, Creation]
    """Those that need a name."""
    preamble: int
    """How many of the take's actions it takes to make them."""


def creations_of(take: Take, start: Start) -> Creations:
    sends = [(at, action) for at, action in enumerate(take.actions) if isinstance(action, Sent)]
    made = {f.address: (at, f, sent) for at, sent in sends for f in (sent.frame, *sent.inner) if f.creates}
    if not made:
        return Creations({}, 0)
    frames = [frame for _, sent in sends for frame in sent.inner]
    behind = {frame.caller: frame.address for frame in frames[::-1] if frame.kind == "DELEGATECALL"}
    accounts = [
        Preset(address, code=frame.output, storage=((IMPLEMENTATION, behind.get(address, 0)),))
        for address, (_, frame, _) in made.items()
    ]
    found = recognise((*start.state.accounts, *accounts), take.project)
    present = {artifact.key for artifact in start.register.audited.values()}
    contracts, preamble = {}, 0
    for address, (at, frame, sent) in made.items():
        if address not in found:
            continue
        seen = as_audited(found[address], take.project)
        creation = Creation(code_for(seen, take.project), next(iter(seen.artifacts), None))
        is_new = not creation.code.stand_in and creation.artifact and creation.artifact.key not in present
        later = (each.frame for each in sent_in(take.actions[at + 1 :]))
        if frame is sent.frame:
            creation = _deployed(creation, seen.artifacts[-1] if seen.artifacts else None, frame)
        elif not (is_new or any(f.address == address or address.to_bytes(20) in f.data for f in later)):
            continue
        contracts[address], preamble = creation, at + 1
    return Creations(contracts, preamble)


def _deployed(creation: Creation, own: Artifact | None, frame: Frame) -> Creation:
    """A proxy's code goes by its own name, and also lists the functions behind it."""
    if own is None or len(own.creation) > len(frame.data):
        return replace(creation, code=replace(creation.code, creation=frame.data, constructor=Function("")))
    size, itself = len(own.creation), code_of(replace(own, links=()), own.name, {})
    plain = tuple(f for f in itself.functions if not f.name and "" not in creation.code.by_signature)
    code = replace(
        creation.code,
        contract=itself.contract,
        source=itself.source,
        creation=frame.data[:size],
        constructor=itself.constructor,
        functions=(*creation.code.functions, *plain) if creation.code.functions else (),
    )
    return Creation(code, creation.artifact, frame.data[size:])
