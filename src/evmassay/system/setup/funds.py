"""Giving users and attackers alike the tokens and the approvals that a project's own users have."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from evmassay.chain.engine import keccak
from evmassay.scenario.assets import APPROVE, APPROVE_ALL, TOTAL_SUPPLY, TRANSFER, Asset
from evmassay.scenario.expressions import ETHER, MAX_WORD, Num, Ref, View
from evmassay.scenario.model import Call, Preset, State
from evmassay.system.deploy import funding
from evmassay.system.deploy.builder import Builder
from evmassay.system.setup.actions import Action, Dealt, Sent, sent_in
from evmassay.system.setup.recognition import MINT

_EACH = 10**12
"""Whole tokens."""
_WRAPPED = 10**6 * 10**18
_LAST_NFT = 15
"""Tests count their ids from the bottom, and an actor finds her own among the first sixteen."""


@dataclass(frozen=True)
class Habits:
    """What the tests give their users, and whom those approve."""

    tokens: frozenset[int]
    receipts: frozenset[int]
    """Those that are issued for a payment, as shares are."""
    handed: frozenset[int]
    """Those that a test hands out itself."""
    approvals: tuple[tuple[int, int, str], ...]
    """A token, a spender, and the function."""
    is_telling: bool
    """Whether anybody pays or approves at all. If not, the tests say nothing about funds."""


def habits_of(actions: Collection[Action], contracts: Collection[int]) -> Habits:
    handed = {action.token for action in actions if isinstance(action, Dealt) and action.token}
    approvals, receipts = dict[tuple[int, int, str], None](), set[int]()
    calls = [sent for sent in sent_in(actions) if not sent.frame.creates]
    for sent in calls:
        frame = sent.frame
        if function := next((each for each in (APPROVE, APPROVE_ALL) if frame.calls(each)), None):
            approvals |= (
                {(frame.address, frame.word(0), function): None} if frame.word(0) in contracts else {}
            )
        elif is_handout(sent, contracts) or (frame.calls(MINT) and sent.is_alone):
            handed.add(frame.address)
        elif not sent.is_alone or frame.value:
            receipts.update(
                log.emitter for log in sent.logs if log.topics[:2] == (transfer_topic(), bytes(32))
            )
    approved = {token for token, _, _ in approvals}
    is_telling = bool(approvals) or any(sent.frame.value or not sent.is_alone for sent in calls)
    return Habits(
        frozenset(approved | handed), frozenset(receipts), frozenset(handed), tuple(approvals), is_telling
    )


def transfer_topic() -> bytes:
    return keccak(b"Transfer(address,address,uint256)")


def is_handout(sent: Sent, contracts: Collection[int]) -> bool:
    """Whether it could be a mock token's `mint`, `setBalance` or `transfer` to a person."""
    frame = sent.frame
    is_approval = frame.calls(APPROVE) or frame.calls(APPROVE_ALL)
    is_to_a_person = 0 < frame.word(0) < 2**160 and frame.word(0) not in contracts
    return sent.is_alone and len(frame.data) == 68 and is_to_a_person and not (is_approval or frame.creates)


class Funds:
    def __init__(self, builder: Builder) -> None:
        self._builder, self._stage = builder, builder.stage
        self._approved: set[tuple[int, int, str]] = set()
        self.given: set[str] = set()
        self.dealt: list[Preset] = []
        """What has been written to the stage's storage, and must be there from the start."""
        self.notes: list[str] = []

    def as_in(self, habits: Habits, names: Mapping[int, str]) -> None:
        """It is called again for contracts that have come since. `names` goes by the test's addresses."""
        builder, stage = self._builder, self._stage
        for token in (token for token in names if token in habits.tokens):
            asset = stage.asset(names[token])
            if asset is None or asset.name in self.given:
                continue
            code = builder.contracts[asset.name]
            # A share that nobody has paid for would dilute the others.
            is_free = code.stand_in and (token in habits.handed or "deposit()" in code.by_signature)
            if is_free or token not in habits.receipts:
                self._give(asset)
        for approval in habits.approvals:
            token, spender, function = approval
            if token in names and spender in names and approval not in self._approved:
                self._approved.add(approval)
                limit = Num(MAX_WORD if function == APPROVE else 1)
                builder.add(
                    *(Call(a, names[token], function, (Ref(names[spender]), limit)) for a in stage.actors)
                )
        stage.survey(builder.contracts)

    def by_guessing(self) -> None:
        """With no test to go by: every mock token, and the approvals that a way in turns out to need."""
        builder = self._builder
        for asset in self._stage.assets[1:]:
            if builder.contracts[asset.name].stand_in and not asset.is_nft:
                self._give(asset)
        funding.fund_actors(builder)
        self.given.update(
            a.name
            for a, n in zip(
                self._stage.assets, self._stage.start[self._stage.scenario.honest[0]], strict=True
            )
            if n
        )
        unapproved = builder.save()
        granted = {pair: calls for pair, calls in funding.approvals(builder).items() if builder.add(*calls)}
        needed = funding.needed_approvals(builder, granted)
        builder.take_back(unapproved)
        for pair, calls in granted.items():
            if pair in needed:
                builder.add(*calls)

    def _give(self, asset: Asset) -> None:
        builder = self._builder
        self.given.add(asset.name)
        if not builder.contracts[asset.name].stand_in:
            (funding.give_nfts if asset.is_nft else funding.give_tokens)(builder, asset)
        elif asset.is_nft:
            for at, actor in enumerate(self._stage.actors):
                builder.add(Call(builder.deployer, asset.name, MINT, (Ref(actor), Num(_LAST_NFT - at))))
        elif not (self._minted(asset) or self._shared_out(asset)):
            self.given.remove(asset.name)
            self.notes.append(
                f"Users could not be given any {asset.name}. Let the owner hold some, or give it a mint."
            )

    def _minted(self, asset: Asset) -> bool:
        builder, stage = self._builder, self._stage
        plenty = Num(_EACH * asset.whole, asset.name)
        mints = [Call(builder.deployer, asset.name, MINT, (Ref(actor), plenty)) for actor in stage.actors]
        return MINT in builder.contracts[asset.name].by_signature and builder.add(*mints)

    def _shared_out(self, asset: Asset) -> bool:
        builder, stage, deployer = self._builder, self._stage, self._builder.deployer
        wrapping = Call(deployer, asset.name, "deposit()", value=Num(_WRAPPED, ETHER))
        if not ("deposit()" in builder.contracts[asset.name].by_signature and builder.add(wrapping)):
            self._deal(asset, 100 * _EACH * asset.whole)
        held = stage.maybe(asset.held_by(deployer)) or 0
        share = Num(10 ** max(len(str(held)) - 3, 0), asset.name)
        gifts = [Call(deployer, asset.name, TRANSFER, (Ref(a), share)) for a in stage.actors if a != deployer]
        return bool(held) and builder.add(*gifts)

    def _deal(self, asset: Asset, amount: int) -> None:
        """As forge-std's `deal` does: find the slots of the owner's balance and the supply, and add."""
        stage, token = self._stage, self._stage.addresses[asset.name]
        if not stage.scenario.state.origin or token not in (a.address for a in stage.scenario.state.accounts):
            return
        views = (View(asset.name, asset.view, (Ref(self._builder.deployer),)), View(asset.name, TOTAL_SUPPLY))
        written = [pair for view in views for pair in self._raised(token, view, amount)]
        self.dealt += [Preset(token, storage=tuple(written))] if written else []

    def _raised(self, token: int, view: View, amount: int) -> Iterator[tuple[int, int]]:
        stage, before = self._stage, self._stage.maybe(view)
        for slot in stage.chain.slots_read(token, stage.calldata(view.function, view.arguments)):
            old = stage.chain.storage(token, slot)
            stage.chain.store(token, slot, (old + amount) & MAX_WORD)
            if before is not None and stage.maybe(view) == before + amount:
                yield slot, (old + amount) & MAX_WORD
                return
            stage.chain.store(token, slot, old)


def folded(state: State, patches: Iterable[Preset], cheat: str) -> State:
    """The state with this code and storage written over it. Its origin keeps a record."""
    accounts, patches = {account.address: account for account in state.accounts}, tuple(patches)
    for patch in patches:
        old = accounts.get(patch.address, Preset(patch.address))
        storage = tuple(sorted((dict(old.storage) | dict(patch.storage)).items()))
        accounts[patch.address] = replace(old, code=patch.code or old.code, storage=storage)
    if not (patches and state.origin):
        return state
    cheats = dict.fromkeys((*state.origin.cheats, *((patch.address, cheat) for patch in patches)))
    origin = replace(state.origin, folded=(*state.origin.folded, *patches), cheats=tuple(cheats))
    return replace(state, accounts=tuple(accounts.values()), origin=origin)
