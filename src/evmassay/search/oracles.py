"""Cheap signals that a run did harm. They only decide what is worth the prover's time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from evmassay.plan.sizing import CRUMB, is_material, usual_amounts
from evmassay.plan.worth import at_par
from evmassay.proof import policy
from evmassay.proof.harms.destruction import damaged, hijacked_slot
from evmassay.proof.harms.forgery import supply
from evmassay.proof.losses import least_loss
from evmassay.proof.verdict import HarmKind
from evmassay.scenario.abi import selector
from evmassay.scenario.assets import TOTAL_SUPPLY, Asset, Holdings, dust, minus
from evmassay.scenario.codes import STAND_IN_ISSUED
from evmassay.scenario.expressions import Ref
from evmassay.scenario.model import Steps
from evmassay.scenario.stage import Stage
from evmassay.search.properties import Watch
from evmassay.search.stories.story import Story

_MOST_RIGHTS = 6
_FAR_BETTER = 2.5
"""An honest borrower asks for half of what she may."""


@dataclass(frozen=True)
class Signal:
    kind: HarmKind
    size: int
    """How much is lost or forged, or 1."""
    faint: bool = False
    """The loss is too small to count."""
    small: bool = False
    """The gain is small, and more of the same may enlarge it."""
    bargain: tuple[tuple[int, int], float] | None = None
    """If she pays in another asset: the two assets, and how much she gets of one for the other."""
    takes_a_deposit: bool = False
    """Somebody ends with less than she began with, which the story alone does not cost her."""
    is_at_once: bool = False
    """She empties a stock with no time passing, so it is no yield of hers."""
    is_paid_for: bool = False
    """The attackers are out of pocket, so a right that they have may only be a member's."""


class _Ledger:
    """A token or a book of credit, as it stands after honest use."""

    def __init__(self, stage: Stage, asset: Asset) -> None:
        self.asset, self._read, self._address = asset, stage.chain.read, stage.addresses[asset.name]
        asking = {name: stage.calldata(asset.view, (Ref(name),)) for name in stage.start}
        self.hers = [asking.pop(name) for name in stage.scenario.attackers]
        self.others, self.itself = list(asking.values()), [asking[asset.name]]
        self.held, self.stock = self.sum(self.hers), self.sum(self.itself)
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
        self._valuation = at_par(stage)
        self._least = [list(self._least_losses(*each)) for each in zip(self.honest, story.ends, strict=True)]
        self._ledgers = [_Ledger(stage, asset) for asset in ledgers]
        # These are asked after every attack, so their calldata is made once.
        rights = story.rights[:_MOST_RIGHTS]
        self._hers = [stage.transaction(r.used_by(name)) for r in rights for name in self.attackers]
        # A call that pays him fails whenever the pot is empty, which is no loss of his right.
        unpaid = (right.call for right in rights if not any(stage.flow((right.call,), right.call.actor)))
        self._his = list(map(stage.transaction, unpaid))
        self.watch = Watch(stage)
        self.minted: list[int] = []
        """The places of the tokens that are made when they are lent."""
        self.prices: dict[tuple[int, int], float] = {}
        """For each two assets, the best rate that the prover has taken for a trade."""

    def _least_losses(self, party: str, end: Holdings) -> Iterator[int]:
        stage, worth = self.stage, self._valuation.of
        start = stage.start[party]
        paid, due = worth(minus(start, stage.holdings(party))), worth(minus(end, start))
        # What a stake earns in a few seconds is lost whenever a wait has run the owner's stock dry.
        crumbs = [n // CRUMB * is_material(stage, paid) for n in usual_amounts(stage)]
        # A borrower has paid nothing in, and a few more seconds of interest are still nothing to her.
        return (
            max(least_loss(asset, max(n, 0), more), int(-n * policy.GAP), crumb * (n == 0 < more < crumb))
            for asset, n, more, crumb in zip(stage.assets, paid, due, crumbs, strict=True)
        )

    def before_leaving(self, actors: set[str]) -> list[Signal]:
        stage, found = self.stage, []
        if damaged(stage, self.slot) != self.damaged:
            return [Signal("destruction", 1)]
        if actors and self._hers:
            gained = any(map(self._works, self._hers))
            if gained or not all(map(self._works, self._his)):
                found.append(Signal("takeover", 1 + gained, is_paid_for=self._has_paid()))
        for ledger in self._ledgers:
            found += self._forged(ledger)
        return found + self.unbacked() + [Signal("property", 1)] * self.watch.is_broken()

    def unbacked(self) -> list[Signal]:
        """She has had far more of a token minted against her pledge than users get, or has left none."""
        gains = minus(self.stage.total(self.attackers), self.attackers_start) if self.minted else ()
        costs = [at for at, gain in enumerate(gains) if -gain >= self.dust[at]]
        got = [at for at in self.minted if gains[at] >= self.dust[at] and len(costs) < 2]
        if not costs:
            return [Signal("forgery", gains[at]) for at in got][:1]
        bargains = ((at, self.bargain(gains, at, costs[0])) for at in got)
        return [Signal("forgery", gains[at], bargain=bargain) for at, bargain in bargains if bargain][:1]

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
        if gain >= policy.TRACE * ledger.total:
            size = max(size, min(gain, ledger.stock - ledger.sum(ledger.itself)))
        if size < least:
            return []
        outgrows = stated is not None and now - stated >= least and ledger.is_covered
        return [Signal("forgery", size)] if outgrows or not (gain > 0 and self._has_paid()) else []

    def _has_paid(self) -> bool:
        return min(minus(self.stage.total(self.attackers), self.attackers_start)) < 0

    def note_a_price(self, assets: tuple[int, int], rate: float) -> None:
        """A bargain may be refused for another reason than its rate, so a known price rises only so far."""
        self.prices[assets] = min(rate, _FAR_BETTER * self.prices.get(assets, rate) / 2)

    def bargain(self, gains: Holdings, got: int, paid: int) -> tuple[tuple[int, int], float] | None:
        """Her rate, if it is far better than any that has turned out to be a price."""
        wholes = self.stage.assets[got].whole, self.stage.assets[paid].whole
        rate = gains[got] * wholes[1] / (-gains[paid] * wholes[0])
        return ((got, paid), rate) if rate > _FAR_BETTER * self.prices.get((got, paid), 0) else None

    def on_leaving(self) -> Signal | None:
        """Plays the story's way out. Where a call of it fails, the books may still owe what it was to pay."""
        receipts = self.stage.play(self.story.way_out)
        return self.after_leaving(is_owed=not all(receipt.ok for receipt in receipts))

    def after_leaving(self, *, is_owed: bool = False) -> Signal | None:
        stage, worth = self.stage, self._valuation.of
        ends = tuple(map(stage.holdings, self.honest))
        if ends == self.story.ends:
            return None
        shorts = [worth(minus(usual, end)) for usual, end in zip(self.story.ends, ends, strict=True)]
        gains = worth(minus(stage.total(self.attackers), self.attackers_start))
        found = None
        for asset, theirs in enumerate(zip(*shorts, strict=True)):
            loss, gain = sum(theirs), gains[asset]
            costs = [at for at, g in enumerate(gains) if at != asset and -g >= self.dust[at]]
            bargain = (
                self.bargain(gains, asset, costs[0]) if len(costs) == 1 and not stage.examples.calls else None
            )
            if loss < self.dust[asset] and not costs:
                found = found or self._misdirected(asset, theirs, ends, gain)
            if loss < self.dust[asset] or (costs and not bargain):
                continue
            enough = min(least[asset] for least, short in zip(self._least, theirs, strict=True) if short > 0)
            if gain >= self.dust[asset]:
                enough = (
                    max(int(enough * policy.GAP / policy.MATERIAL), 1) if is_owed and not costs else enough
                )
                # A victim who can't have all may get nothing, so the gain is the truer size.
                size = min(loss, gain)
                starts = (
                    worth(minus(stage.start[name], end)) for name, end in zip(self.honest, ends, strict=True)
                )
                lost = max(min(start[asset], short) for start, short in zip(starts, theirs, strict=True))
                found = Signal(
                    "theft", size, loss < enough, size < enough, bargain, lost >= enough and not bargain
                )
                if not found.faint:
                    return found
            elif loss >= enough and -gain < policy.SAME * loss:
                found = found or Signal("lock", loss)
        return found

    def _misdirected(
        self, asset: int, shorts: tuple[int, ...], ends: tuple[Holdings, ...], gain: int
    ) -> Signal | None:
        """A user's deposit has gone to another honest party, as when a fee is paid out again and again."""
        for user, least, short, end in zip(self.honest[:-1], self._least, shorts, ends, strict=False):
            lost = minus(self.stage.start[user], end)
            if min(short, lost[asset]) >= least[asset] and min(lost) >= 0 and -gain < self.dust[asset]:
                return Signal("lock", short)
        return None


def minted_by(stage: Stage, loans: Iterable[Steps]) -> list[int]:
    """The places of the tokens that only the audited code issues, or whose supply grows by a loan."""
    codes = (stage.contracts[asset.name].name for asset in stage.assets[1:])
    found = [at for at, code in enumerate(codes, 1) if code == STAND_IN_ISSUED]
    for *pledge, call in loans:
        with stage.trial():
            stage.play(pledge)
            before = [supply(stage, asset) or 0 for asset in stage.assets[1:]]
            stage.do(call)
            after = [supply(stage, asset) or 0 for asset in stage.assets[1:]]
        found += (at for at, grown in enumerate(minus(tuple(after), tuple(before)), 1) if grown > 0)
    return found
