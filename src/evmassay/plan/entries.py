"""Learning how a user gets in: the calls by which she pays into the audited contracts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from evmassay.plan.attempts import TRIES, Attempts
from evmassay.plan.examples import as_hers, examples_of
from evmassay.plan.kinds import kinds_on
from evmassay.plan.pool import Pool
from evmassay.plan.sizing import is_material, without_floors
from evmassay.scenario.abi import Function
from evmassay.scenario.assets import TRANSFER, Holdings, is_bare_transfer, minus, usual_amount
from evmassay.scenario.expressions import Num, Ref
from evmassay.scenario.model import Call
from evmassay.scenario.stage import Stage

_PREFIXES = 8
_HURRIED_TRIES = 4


@dataclass(frozen=True)
class WayIn:
    calls: tuple[Call, ...]
    paid: Holdings
    """What it takes from her; negative for what it gives her."""

    @property
    def pays(self) -> bool:
        return max(self.paid) > 0

    @property
    def key(self) -> tuple[str, str]:
        return self.calls[-1].target, self.calls[-1].function


class Newcomer:
    """Tries each function as a well-meaning user would, on the stage's present state."""

    def __init__(
        self, stage: Stage, actor: str, numbers: Sequence[int] = (), label: str = "in", tries: int = TRIES
    ) -> None:
        """`tries` is how many sets of arguments she tries for each function."""
        self.stage = stage
        self.actor = actor
        self.numbers = numbers
        self.label = f"{actor}_{label}"
        self._attempts = Attempts(stage, kinds_on(stage), tries)
        self._hurried = Attempts(stage, kinds_on(stage), _HURRIED_TRIES)

    def uses(self) -> list[WayIn]:
        """For each function that she can call, the most natural call: one that pays in, if any does."""
        direct = self._direct(())
        found = {entry.key: entry for entry in direct}
        for entry in self._pushed([e for e in direct if e.pays]):
            if not (entry.key in found and found[entry.key].pays):
                found[entry.key] = entry
        return list(found.values())

    def entries(self, *, deep: bool = True) -> list[WayIn]:
        """The ways in, with those that need one call before them, such as joining or buying a token."""
        uses = self.uses()
        found = {entry.key: entry for entry in uses if entry.pays}
        for first in sorted(uses, key=lambda entry: entry.pays)[: _PREFIXES * deep]:
            # What a paying call gives her may open a second door; without that it is no prefix.
            if (first.pays and min(first.paid) >= 0) or self.stage.is_hurried():
                continue
            with self.stage.trial():
                self.stage.play(first.calls)
                for entry in self._direct(first.calls, skip=[*found, first.key]):
                    paid = tuple(map(sum, zip(first.paid, entry.paid, strict=True)))
                    if entry.pays and (not first.pays or min(entry.paid) >= 0) and max(paid) > 0:
                        found[entry.key] = WayIn(first.calls + entry.calls, paid)
        return list(found.values())

    def entry(self, contract: str, function: Function) -> WayIn | None:
        """Her way in by one function, if it has one."""
        found = self._use(Pool(self.stage, (), self.numbers), contract, function, self.label)
        return found if found and found.pays else None

    def _direct(self, before: tuple[Call, ...], skip: Sequence[tuple[str, str]] = ()) -> list[WayIn]:
        stage, pool = self.stage, Pool(self.stage, before, self.numbers)
        label = self.label + str(len(before) + 1) * bool(before)
        doors = [(name, f) for name, f in stage.services() if (name, f.signature) not in skip]
        with stage.chain.thrifty():
            return list(filter(None, (self._use(pool, *door, label) for door in doors)))

    def _use(self, pool: Pool, contract: str, function: Function, label: str) -> WayIn | None:
        stage = self.stage
        examples = examples_of(stage, contract, function.signature)
        hers = (replace(as_hers(stage, each, self.actor), label=label) for each in examples)
        attempts = self._hurried if stage.is_hurried() else self._attempts
        call = next(filter(self._pays_in, hers), None) or attempts.working(
            pool, self.actor, contract, function, label, goal=self._pays_in
        )
        if call is None:
            return None
        if max(self._paid(call)) > 0:
            call = without_floors(stage, call)
        return WayIn((call,), self._paid(call))

    def _paid(self, call: Call) -> Holdings:
        """Burning her own tokens for nothing is no payment."""
        stage = self.stage
        others = [*stage.holders, *(name for name in stage.scenario.honest if name != self.actor)]
        paid = tuple(-n for n in stage.flow((call,), self.actor))
        if max(paid) <= 0:
            return paid
        theirs = stage.total(others)
        with stage.trial():
            stage.do(call)
            has_arrived = max(minus(stage.total(others), theirs)) > 0
        return paid if has_arrived else tuple(min(n, 0) for n in paid)

    def _pays_in(self, call: Call) -> bool:
        """An amount that was taken for a fee or a count gives a deposit that is too small to lose."""
        return is_material(self.stage, tuple(max(n, 0) for n in self._paid(call)))

    def _pushed(self, direct: list[WayIn]) -> Iterator[WayIn]:
        """Ways in by which she sends tokens and then, in one indivisible step, has them credited."""
        stage = self.stage
        held = stage.holdings(self.actor)
        tokens = [
            (asset, usual_amount(asset, held[at]))
            for at, asset in enumerate(stage.assets)
            if at and held[at] and not asset.is_nft and not any(entry.paid[at] > 0 for entry in direct)
        ]
        for contract in stage.audited:
            usable = [token for token in tokens if token[0].name != contract]
            elsewhere = [
                (name, function.signature) for name, function in stage.services() if name != contract
            ]
            for bundle in (*combinations(usable, 1), *combinations(usable, 2)):
                if stage.is_hurried():
                    return
                pushes = tuple(
                    Call(self.actor, asset.name, TRANSFER, (Ref(contract), Num(n, asset.name)), joined=at > 0)
                    for at, (asset, n) in enumerate(bundle)
                )
                with stage.trial():
                    crediting = self._direct(pushes, elsewhere) if stage.succeeds(pushes) else []
                    sent = minus(held, stage.holdings(self.actor))
                for entry in crediting:
                    paid = tuple(map(sum, zip(sent, entry.paid, strict=True)))
                    # What the call gives her anyway is not bought with the tokens.
                    is_free = stage.flow(entry.calls, self.actor) == tuple(-n for n in entry.paid)
                    if min(paid) < 0 < max(paid) and not is_free:
                        yield WayIn((*pushes, replace(entry.calls[0], joined=True)), paid)


def has_explicit_entry(stage: Stage, asset: int) -> bool:
    """Whether users can pay this asset in by some call that credits it, and not just by sending it."""
    return any(
        entry.paid[asset] > 0 and not is_bare_transfer(entry.calls[-1], stage.contracts)
        for entry in Newcomer(stage, stage.scenario.honest[0]).entries(deep=False)
    )
