"""A scenario's set-up on the in-process EVM, where steps can be tried and taken back."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from evmassay.chain.engine import Engine, Snapshot, engine
from evmassay.chain.machine import Receipt
from evmassay.scenario import abi
from evmassay.scenario.assets import (
    BALANCE_OF,
    ETH,
    OWNER_OF,
    TOKEN_PLUMBING,
    TOTAL_SUPPLY,
    TRANSFER,
    TRANSFER_FROM,
    WRAPPING,
    Asset,
    Holdings,
    dust,
    ledger_views,
    minus,
)
from evmassay.scenario.codes import STAND_IN_OUTSIDE
from evmassay.scenario.draw import Draw
from evmassay.scenario.examples import Examples
from evmassay.scenario.expressions import Num, Ref, View
from evmassay.scenario.model import Call, Code, Scenario, Step, Steps
from evmassay.scenario.player import Player
from evmassay.scenario.rewrite import expressions

STRANGER = "_stranger"
"""An account with no assets and no history, for asking what anybody at all could do. It is in no scenario."""


class SetupFailed(Exception):
    def __init__(self, step: Step, receipt: Receipt) -> None:
        super().__init__(abi.revert_reason(receipt.output))
        self.step = step


@dataclass(frozen=True)
class Mark:
    snapshot: Snapshot
    receipts: dict[str, Receipt]


class Stage(Player):
    def __init__(self, scenario: Scenario, chain: Engine, draw: Draw) -> None:
        super().__init__(scenario, chain, draw)
        self.chain = chain
        self.contracts: dict[str, Code] = {}
        self.audited: dict[str, Code] = {}
        """The contracts that are the user's own code."""
        self.holders: tuple[str, ...] = ()
        """Those, and the outside contracts that may keep assets for them."""
        self.assets: tuple[Asset, ...] = (ETH,)
        self.wrapped: frozenset[int] = frozenset()
        """The places of the outside tokens that are ether under another name."""
        self.start: dict[str, Holdings] = {}
        """What each actor and contract holds after the set-up."""
        honest = (step for step in (*scenario.steps, *scenario.way_out) if not scenario.is_attack(step))
        self.examples = Examples(honest if scenario.state.origin else ())
        """The calls of a project's own tests, which show what arguments its functions take."""
        self.is_hurried: Callable[[], bool] = lambda: False
        """While it says so, ways in and out are looked for only briefly. The prover is never hurried."""
        self._readers: dict[str, list[tuple[int, bytes]]] = {}
        self.addresses[STRANGER] = int.from_bytes(draw.derive(STRANGER)[:20])
        chain.start(draw.genesis(scenario))
        self.create_attacker_contracts()

    def set_up(self) -> None:
        for step in self.scenario.setup:
            receipt = self.do(step)
            if not receipt.ok:
                raise SetupFailed(step, receipt)
        self.survey(self.scenario.contracts)

    def survey(self, contracts: dict[str, Code]) -> None:
        """Take stock of the contracts, their tokens and everyone's holdings."""
        self.contracts = contracts
        self.audited = {
            name: code for name, code in contracts.items() if not code.stand_in and code.functions
        }
        keepers = (name for name, code in contracts.items() if code.name == STAND_IN_OUTSIDE)
        self.holders = (*self.audited, *keepers)
        self.assets = (ETH, *filter(None, map(self._as_token, contracts)))
        self._readers.clear()
        self.wrapped = frozenset(
            at for at, asset in enumerate(self.assets) if at and self._wraps_ether(asset)
        )
        self.start = {name: self.holdings(name) for name in (*self.actors, *contracts)}

    @property
    def actors(self) -> list[str]:
        return [actor.name for actor in self.scenario.actors]

    def _as_token(self, name: str) -> Asset | None:
        functions = self.contracts[name].by_signature
        if TRANSFER not in functions and TRANSFER_FROM not in functions:
            return None
        if OWNER_OF in functions and BALANCE_OF in functions:
            return Asset(name, BALANCE_OF, 0, is_nft=True)
        views = [BALANCE_OF] if BALANCE_OF in functions else []
        views += [view for view in ledger_views(self.contracts[name]) if self._moves(name, view)]
        if not views:
            return None
        decimals = self.maybe(View(name, "decimals()")) if "decimals()" in functions else None
        if decimals is None or decimals > 36:
            held = self.maybe(View(name, views[0], (Ref(self.scenario.deployer),))) or 0
            decimals = 0 if 0 < held < 10**15 else 18
        token = Asset(name, views[0], decimals)
        return replace(token, decimals=0) if self._is_all_dust(token) else token

    def _is_all_dust(self, token: Asset) -> bool:
        """A submitted test may count in wei throughout, on a token of which there is no more than that."""
        scenario = self.scenario
        if scenario.trusted is None or not scenario.state.origin or token.name not in self.audited:
            return False
        amounts = (e for step in scenario.steps for e in expressions(step) if isinstance(e, Num) and e.unit)
        supply = self.maybe(View(token.name, TOTAL_SUPPLY)) or 0
        return 0 < supply < dust(token) and all(each.value <= supply for each in amounts)

    def _wraps_ether(self, token: Asset) -> bool:
        """Whether anybody can turn ether into as much of it, and back."""
        if token.name in self.audited or not set(WRAPPING) <= self.contracts[token.name].by_signature.keys():
            return False
        user, amount = self.scenario.deployer, Num(10**18)
        held, ether = self.maybe(token.held_by(user)) or 0, self.chain.balance(self.addresses[user])
        with self.trial():
            self.do(Call(user, token.name, WRAPPING[0], value=amount))
            is_wrapped = self.maybe(token.held_by(user)) == held + amount.value
            self.do(Call(user, token.name, WRAPPING[1], (amount,)))
            return is_wrapped and self.chain.balance(self.addresses[user]) == ether

    def _moves(self, name: str, view: str) -> bool:
        """Whether `transfer` moves this ledger, which makes it a token under another name."""
        deployer, user = self.scenario.deployer, self.scenario.honest[0]
        theirs = View(name, view, (Ref(user),))
        before = self.maybe(theirs)
        with self.trial():
            sent = self.do(Call(deployer, name, TRANSFER, (Ref(user), Num(1))))
            return sent.ok and before is not None and self.maybe(theirs) == before + 1

    def holdings(self, holder: str) -> Holdings:
        readers = self._readers.get(holder)
        if readers is None:
            readers = self._readers[holder] = [
                (self.addresses[asset.name], self.calldata(asset.view, (Ref(holder),)))
                for asset in self.assets[1:]
            ]
        read = self.chain.read
        ether = self.chain.balance(self.addresses[holder])
        return (ether, *[int.from_bytes((read(to, data) or b"")[:32]) for to, data in readers])

    def total(self, holders: Iterable[str]) -> Holdings:
        return tuple(map(sum, zip((0,) * len(self.assets), *map(self.holdings, holders), strict=True)))

    def asset(self, name: str) -> Asset | None:
        return next((asset for asset in self.assets if asset.name == name), None)

    def function(self, call: Call) -> abi.Function | None:
        code = self.contracts.get(call.target)
        return code.by_signature.get(call.function) if code else None

    def functions(self) -> Iterator[tuple[str, abi.Function]]:
        """What the audited contracts offer that can change their state."""
        for name, code in self.audited.items():
            yield from ((name, function) for function in code.functions if not function.is_view)

    def services(self) -> Iterator[tuple[str, abi.Function]]:
        """The same without the plumbing of tokens."""
        for name, function in self.functions():
            if not (function.signature in TOKEN_PLUMBING and self.asset(name)):
                yield name, function

    def views(self, *inputs: str) -> Iterator[tuple[str, abi.Function]]:
        for name, code in self.audited.items():
            for function in code.functions:
                if function.is_view and tuple(p.type for p in function.inputs) == inputs:
                    yield name, function

    def mark(self) -> Mark:
        return Mark(self.chain.snapshot(), dict(self.receipts))

    def back(self, mark: Mark, *, keep: bool = True) -> None:
        self.chain.restore(mark.snapshot, keep=keep)
        self.receipts = dict(mark.receipts)

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Nothing that happens inside is kept."""
        mark = self.mark()
        try:
            yield
        finally:
            self.back(mark, keep=False)

    def restated(self, steps: Iterable[Step], change: Callable[[Call], Call]) -> Steps:
        """Plays the steps, and returns them. Each call is changed just before it is made."""
        played: list[Step] = []
        for step in steps:
            played.append(change(step) if isinstance(step, Call) else step)
            self.do(played[-1])
        return tuple(played)

    def flow(self, steps: Iterable[Step], actor: str) -> Holdings:
        """What the steps would change in her holdings. Nothing, if one of them fails."""
        held = self.holdings(actor)
        with self.trial():
            return minus(self.holdings(actor) if self.succeeds(steps) else held, held)

    def works(self, steps: Iterable[Step]) -> bool:
        """Whether the steps would all succeed."""
        with self.trial():
            return self.succeeds(steps)

    def succeeds(self, steps: Iterable[Step]) -> bool:
        """Play steps until one fails."""
        return all(self.do(step).ok for step in steps)


@contextmanager
def staged(scenario: Scenario, draw: Draw) -> Iterator[Stage]:
    """A fresh chain that stands at the end of the scenario's set-up."""
    with engine(scenario.hardfork) as chain:
        stage = Stage(scenario, chain, draw)
        stage.set_up()
        yield stage
