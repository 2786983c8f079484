"""A test's token that calls the attacker back. Ours plays it, so that the test's code can't do the work."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from evmassay.scenario import abi
from evmassay.scenario.assets import MINT, OWNER_OF, TRANSFER, TRANSFER_FROM
from evmassay.scenario.codes import STAND_IN_HOOK_TOKEN, built_in
from evmassay.system.poc.deeds import Deed
from evmassay.system.poc.inventory import Inventory
from evmassay.system.setup.actions import Sent
from evmassay.system.setup.frames import Frame, with_inner
from evmassay.system.setup.funds import transfer_topic


class Hooks:
    def __init__(self, frames: Sequence[Frame], inventory: Inventory, puppets: Collection[int]) -> None:
        self._puppets = puppets
        self._mocks = {
            address
            for address, each in inventory.creations.items()
            if each.code.stand_in and OWNER_OF not in each.code.by_signature and address not in puppets
        }
        self.tokens = {token for token, _, _ in self.heard_in(frames)}
        asked = {f.address for f in frames if f.caller in self.tokens and f.kind == "STATICCALL"}
        outside = {a for a, known in inventory.start.register.contracts.items() if known.code.stand_in}
        self._registries = (asked & (self._mocks | outside)) - self.tokens

    def heard_in(self, frames: Sequence[Frame]) -> Iterator[tuple[int, int, bool]]:
        """A token, the contract of hers that it calls in a transfer, and whether she is the payer."""
        for frame, inner in with_inner(frames):
            if frame.ok and frame.address in self._mocks and (sides := _sides(frame)):
                for call, _ in with_inner(inner):
                    if call.kind == "CALL" and call.address in self._puppets and call.address in sides:
                        yield frame.address, call.address, call.address != sides[1]
            yield from self.heard_in(inner)

    def plainly(self, deeds: Sequence[Deed]) -> Iterator[Deed]:
        """Without the calls that only set the hooks up. Any way to mint such a token is its `mint`."""
        for deed in deeds:
            sent = deed.action
            if not isinstance(sent, Sent) or sent.frame.creates:
                yield deed
            elif sent.frame.address not in self.tokens:
                if sent.frame.address not in self._registries:
                    yield deed
            elif minting := _as_a_mint(sent.frame):
                yield replace(deed, action=Sent(minting, (), sent.now), inner=())
            elif any(map(sent.frame.calls, built_in(STAND_IN_HOOK_TOKEN).by_signature)):
                yield deed


def _sides(frame: Frame) -> tuple[int, ...]:
    """The payer and the payee of a transfer."""
    if frame.calls(TRANSFER):
        return frame.caller, frame.word(0)
    return (frame.word(0), frame.word(1)) if frame.calls(TRANSFER_FROM) else ()


def _as_a_mint(frame: Frame) -> Frame | None:
    minted = [log for log in frame.logs if log.topics[:2] == (transfer_topic(), bytes(32))]
    if len(minted) != 1 or len(minted[0].topics) != 3:
        return None
    return replace(frame, data=abi.selector(MINT) + minted[0].topics[2] + minted[0].data, output=b"")
