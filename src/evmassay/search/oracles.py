"""Cheap signals that a run did harm. They only decide what is worth the prover's time."""

from dataclasses import dataclass

from evmassay.proof.harms.destruction import damaged, hijacked_slot
from evmassay.proof.harms.forgery import supply
from evmassay.proof.policy import MATERIAL
from evmassay.proof.verdict import HarmKind
from evmassay.scenario.abi import selector
from evmassay.scenario.assets import TOTAL_SUPPLY, Asset, dust
from evmassay.scenario.expressions import Ref
from evmassay.scenario.stage import Stage
from evmassay.search.properties import Watch
from evmassay.search.stories import Story

_MOST_RIGHTS = 6


@dataclass(frozen=True)
class Signal:
    kind: HarmKind
    size: int
    """How much is lost or forged, or 1."""
    faint: bool = False
    """The loss is too small to count."""
    small: bool = False
    """The gain is small, and more of the same may enlarge it."""


class _Ledger:
    """A token or a book of credit, as it stands after honest use."""

    def __init__(self, stage: Stage, asset: Asset) -> None:
        self.asset, self._read, self._address = asset, stage.chain.read, stage.addresses[asset.name]
        asking = {name: stage.calldata(asset.view, (Ref(name),)) for name in stage.start}
        self.hers = [asking.pop(name) for name in stage.scenario.attackers]
        self.others = list(asking.values())
        self.held = self.sum(self.hers)
        self.total = self.held + self.sum(self.others)
        self._has_supply = supply(stage, asset) is not None
        self.is_covered = self.total <= (self.supply() or 0)

    def sum(self, questions: list[bytes]) -> int:
        return sum([int.from_bytes((self._read(self._address, data) or b"")[:32]) for data in questions])

    def supply(self) -> int | None:
        answer = self._read(self._address, selector(TOTAL_SUPPLY)) if self._has_supply else None
        return int.from_bytes(answer[:32]) if answer else None


class Oracles:
    """Reads a stage against one story's control. It must be made while the stage is at the story's end."""

    def __init__(self, stage: Stage, story: Story, ledgers: list[Asset]) -> None:
        self.stage, self.story = stage, story
        self.attackers, self.honest = stage.scenario.attackers, stage.scenario.honest
        self.slot = hijacked_slot()
        self.damaged = damaged(stage, self.slot)
        self.attackers_start = stage.total(self.attackers)
        self.dust = [dust(asset) for asset in stage.assets]
        self.enough = [
            max(int(MATERIAL * n), least) for n, least in zip(story.at_stake, self.dust, strict=True)
        ]
        self._ledgers = [_Ledger(stage, asset) for asset in ledgers]
        # These are asked after every attack, so their calldata is made once.
        rights = story.rights[:_MOST_RIGHTS]
        self._hers = [stage.transaction(r.used_by(name)) for r in rights for name in self.attackers]
        self._his = [stage.transaction(right.call) for right in rights]
        self.watch = Watch(stage)

    def before_leaving(self, actors: set[str]) -> list[Signal]:
        stage, found = self.stage, []
        if damaged(stage, self.slot) != self.damaged:
            return [Signal("destruction", 1)]
        if actors and self._his:
            gained = any(map(self._works, self._hers))
            if gained or not all(map(self._works, self._his)):
                found.append(Signal("takeover", 1 + gained))
        for ledger in self._ledgers:
            found += self._forged(ledger)
        return found + [Signal("property", 1)] * self.watch.is_broken()

    def _works(self, transaction: tuple[int, int, bytes, int]) -> bool:
        sender, to, data, _ = transaction
        return self.stage.chain.read(to, data, sender) is not None

    def _forged(self, ledger: _Ledger) -> list[Signal]:
        held = ledger.sum(ledger.hers)
        gain = held - ledger.held
        stated = ledger.supply()
        if gain <= 0 and (stated is None or stated >= ledger.total):
            return []
        now, least = held + ledger.sum(ledger.others), dust(ledger.asset)
        size = max(now - stated if stated is not None else 0, min(gain, now - ledger.total))
        if size < least:
            return []
        outgrows = stated is not None and now - stated >= least and ledger.is_covered
        paid = gain > 0 and any(
            a < b for a, b in zip(self.stage.total(self.attackers), self.attackers_start, strict=True)
        )
        return [Signal("forgery", size)] * (outgrows or not paid)

    def after_leaving(self) -> Signal | None:
        stage = self.stage
        ends = stage.total(self.honest)
        if ends == self.story.outcome:
            return None
        gains = [
            now - then for now, then in zip(stage.total(self.attackers), self.attackers_start, strict=True)
        ]
        found = None
        for asset, (usual, end) in enumerate(zip(self.story.outcome, ends, strict=True)):
            loss = usual - end
            if loss < self.dust[asset] or any(
                -g >= self.dust[at] for at, g in enumerate(gains) if at != asset
            ):
                continue
            if gains[asset] >= self.dust[asset]:
                # A victim who can't have all may get nothing, so the gain is the truer size.
                size = min(loss, gains[asset])
                found = Signal(
                    "theft", size, faint=loss < self.enough[asset], small=size < self.enough[asset]
                )
                if not found.faint:
                    return found
            elif loss >= self.enough[asset] and -gains[asset] < 0.9 * loss:
                found = found or Signal("lock", loss)
        return found
