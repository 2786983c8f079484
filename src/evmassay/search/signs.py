"""Cheap signs that a run did harm. They only decide what is worth the prover's time."""

from dataclasses import dataclass

from evmassay.proof.case import dust
from evmassay.proof.harms.destruction import damaged, hijacked_slot
from evmassay.proof.harms.forgery import balances, supply
from evmassay.proof.losses import MATERIAL
from evmassay.proof.verdict import HarmKind
from evmassay.search.properties import Watch
from evmassay.search.stories import Story
from evmassay.world.assets import Asset
from evmassay.world.stage import Stage


@dataclass(frozen=True)
class Sign:
    kind: HarmKind
    size: int
    """How much is lost or forged, or 1."""
    faint: bool = False
    """The loss is too small to count."""
    small: bool = False
    """The gain is small, and more of the same may enlarge it."""


class Signs:
    """Reads a stage against one story's control. It must be made while the stage is at the story's end."""

    def __init__(self, stage: Stage, story: Story, ledgers: list[Asset]) -> None:
        self.stage, self.story = stage, story
        self.attackers, self.honest = stage.scenario.attackers, stage.scenario.honest
        self.everyone = tuple(stage.start)
        self.slot = hijacked_slot()
        self.damaged = damaged(stage, self.slot)
        self.purse = stage.total(self.attackers)
        self.dust = [dust(asset) for asset in stage.assets]
        self.enough = [
            max(int(MATERIAL * n), least) for n, least in zip(story.at_stake, self.dust, strict=True)
        ]
        self.ledgers = [
            (asset, self._held(asset), sum(balances(stage, asset, self.everyone))) for asset in ledgers
        ]
        self._covered = {asset for asset, _, total in self.ledgers if total <= (supply(stage, asset) or 0)}
        """The tokens whose supply covers the balances after honest use."""
        self.rights = story.rights[:6]
        self.watch = Watch(stage)

    def _held(self, asset: Asset) -> int:
        return sum(balances(self.stage, asset, self.attackers))

    def before_leaving(self, actors: set[str]) -> list[Sign]:
        stage, found = self.stage, []
        if damaged(stage, self.slot) != self.damaged:
            return [Sign("destruction", 1)]
        if actors and self.rights:
            gained = any(stage.maybe(right.probe(actor)) for right in self.rights for actor in self.attackers)
            if gained or not all(stage.maybe(right.probe(right.call.actor)) for right in self.rights):
                found.append(Sign("takeover", 1 + gained))
        for asset, held, total in self.ledgers:
            if self._held(asset) > held or stage.asset(asset.name) == asset:
                found += self._forged(asset, held, total)
        return found + [Sign("property", 1)] * self.watch.is_broken()

    def _forged(self, asset: Asset, held: int, total: int) -> list[Sign]:
        stage = self.stage
        gain, stated = self._held(asset) - held, supply(stage, asset)
        if gain <= 0 and (stated is None or stated >= total):
            return []
        now = sum(balances(stage, asset, self.everyone))
        size = max(now - stated if stated is not None else 0, min(gain, now - total))
        paid = any(a < b for a, b in zip(stage.total(self.attackers), self.purse, strict=True) if gain > 0)
        outgrows = stated is not None and now - stated >= dust(asset) and asset in self._covered
        return [Sign("forgery", size)] if size >= dust(asset) and (outgrows or not paid) else []

    def after_leaving(self) -> Sign | None:
        stage = self.stage
        ends = stage.total(self.honest)
        if ends == self.story.outcome:
            return None
        gains = [now - then for now, then in zip(stage.total(self.attackers), self.purse, strict=True)]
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
                found = Sign("theft", size, faint=loss < self.enough[asset], small=size < self.enough[asset])
                if not found.faint:
                    return found
            elif loss >= self.enough[asset] and -gains[asset] < 0.9 * loss:
                found = found or Sign("lock", loss)
        return found
