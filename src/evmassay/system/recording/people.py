"""Which of a test's accounts must stay who they are, and which any newcomer can play."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from evmassay.scenario.assets import BALANCE_OF
from evmassay.scenario.model import Code
from evmassay.system.recording.binding import addresses_in
from evmassay.system.recording.takes import Take
from evmassay.system.setup.actions import Action, Signed, sent_in
from evmassay.system.setup.start import Start, function_in

MOST_KEPT = 6
"""Each honest party's holdings are read after every attack."""
_SPECIAL = 0x100
"""An address below this that never sends anything is a marker, and no person."""


class People:
    def __init__(self, start: Start) -> None:
        self._start = start
        self._codes = {address: known.code for address, known in start.register.contracts.items()}
        self.bound = list(dict.fromkeys(self._in_the_set_up()))
        """The starting state knows them, as holders of a position, a role or a fee."""

    def kept(self, takes: Sequence[Take], created: Mapping[int, Code]) -> list[int]:
        """Those whom most takes need come first. The owner is kept anyway."""
        counts = Counter(dict.fromkeys(self._start.callers, len(takes) + 1))
        counts.update(self.bound)
        for take in takes:
            counts.update(
                a for a in self.of(take.actions, created) if a in self.bound or self._is_fixed(a, take)
            )
        return [address for address, _ in counts.most_common() if address != self._start.owner][:MOST_KEPT]

    def of(self, actions: Sequence[Action], created: Mapping[int, Code]) -> list[int]:
        """Everyone who sends or signs, and then everyone who is only named."""
        codes = {**self._codes, **created}
        made = {frame.address for sent in sent_in(actions) for frame in sent.inner if frame.creates}
        acting = [sent.frame.caller for sent in sent_in(actions)]
        acting += (action.signer for action in actions if isinstance(action, Signed))
        named = (a for a in self._arguments(actions, codes) if isinstance(a, int) and not self._is_marker(a))
        return [a for a in dict.fromkeys((*acting, *named)) if a and a not in codes and a not in made]

    def _in_the_set_up(self) -> Iterator[int]:
        """To have been given a mock token, or to have approved, binds nobody: every actor gets as much."""
        start = self._start

        def is_funding(address: int) -> bool:
            code = self._codes.get(address)
            return code is not None and code.stand_in and BALANCE_OF in code.by_signature

        binding = [
            s
            for s in sent_in(start.actions)
            if s.frame.creates or not (s.is_alone and is_funding(s.frame.address))
        ]
        yield from self.of(binding, {})
        packed = [each for each in self._arguments(binding, self._codes) if isinstance(each, bytes)]
        packed += (sent.frame.data[-1024:] for sent in binding if sent.frame.creates)
        for address in (*start.keys, *start.labels):
            if address not in self._codes and not self._is_marker(address) and _hides(packed, address):
                yield address

    def _is_fixed(self, address: int, take: Take) -> bool:
        """Her address is part of something that can't be worked out again: bytes, a digest or a mock."""
        signs = any(isinstance(action, Signed) for action in take.actions)
        packed = [each for each in self._arguments(take.actions, self._codes) if isinstance(each, bytes)]
        has_key = address in take.keys or address in self._start.keys
        return (signs and has_key) or _hides([*packed, *(data for _, data in take.answers)], address)

    def _is_marker(self, address: int) -> bool:
        """Such as the address that stands for ether."""
        accounts = self._start.state.accounts
        is_in_code = any(address.to_bytes(20) in account.code for account in accounts)
        return address < _SPECIAL or (is_in_code and address not in self._start.keys)

    @staticmethod
    def _arguments(actions: Sequence[Action], codes: Mapping[int, Code]) -> Iterator[int | bytes]:
        for frame in (sent.frame for sent in sent_in(actions) if sent.frame.address in codes):
            code = codes[frame.address]
            if frame.creates:
                yield from addresses_in(code.constructor, frame.data[len(code.creation) :])
            elif function := function_in(code, frame.data):
                yield from addresses_in(function, frame.data[4:])


def _hides(packed: Iterable[bytes], address: int) -> bool:
    return any(address.to_bytes(20) in data for data in packed)
