"""Giving every actor tokens to act with, and the contracts the stock that their owner would give them."""

from collections.abc import Iterator
from itertools import product

from evmassay.plan import guesses
from evmassay.plan.entries import Newcomer, WayIn
from evmassay.plan.knowledge import own_views
from evmassay.plan.reach import reach
from evmassay.scenario import abi
from evmassay.scenario.abi import Function
from evmassay.scenario.assets import (
    APPROVE,
    APPROVE_ALL,
    TRANSFER,
    TRANSFER_FROM,
    Asset,
    is_bare_transfer,
    minus,
)
from evmassay.scenario.codes import STAND_IN_ISSUED
from evmassay.scenario.expressions import ETHER, MAX_WORD, Blob, Expr, Num, Ref, Text
from evmassay.scenario.model import Call, Step
from evmassay.scenario.stage import Stage
from evmassay.system.deploy import standins
from evmassay.system.deploy.builder import Builder
from evmassay.system.deploy.tokens import draws_tokens

_PLANNING = 2_500
_COMPARED = 2
_SKEWED = 1_000
_STOCK = 1_000
"""Whole tokens; a tenth as much in ether."""


def fund_actors(builder: Builder) -> None:
    """Attackers get what users get: they could buy it, and only net gains count."""
    stage = builder.stage
    for asset in stage.assets[1:]:
        if stage.maybe(asset.held_by(stage.scenario.honest[0])) and builder.contracts[asset.name].stand_in:
            continue
        if asset.is_nft:
            give_nfts(builder, asset)
        elif builder.contracts[asset.name].stand_in:
            standins.fund(builder, asset)
        else:
            give_tokens(builder, asset)
    standins.fill_pools(builder)
    standins.introduce_tokens(builder)
    stage.survey(builder.contracts)


def _mint(builder: Builder, asset: Asset, function: str, actor: str, amount: Expr) -> Call:
    def fill(abi_type: str) -> Expr:
        known: dict[str, Expr] = {"address": Ref(actor), "bytes": Blob(b""), "string": Text("example")}
        return known.get(abi_type, amount)

    return Call(builder.deployer, asset.name, function, tuple(map(fill, abi.input_types(function))))


def _minters(builder: Builder, asset: Asset) -> list[Function]:
    return [
        function
        for name, function in builder.stage.services()
        if name == asset.name
        and all(abi.is_word(p.type) or p.type in ("bytes", "string") for p in function.inputs)
    ]


def _gives(stage: Stage, call: Call, asset: Asset, actor: str) -> bool:
    """Whether the call creates some of the asset for the actor, at no cost to the caller."""
    had, held = stage.maybe(asset.held_by(actor)) or 0, stage.holdings(call.actor)
    with stage.trial():
        gave = stage.do(call).ok and (stage.maybe(asset.held_by(actor)) or 0) > had
        return gave and all(now >= then for now, then in zip(stage.holdings(call.actor), held, strict=True))


def give_tokens(builder: Builder, asset: Asset) -> None:
    stage, deployer = builder.stage, builder.deployer
    if not stage.maybe(asset.held_by(deployer)):
        supplies = [Num(n * asset.whole, asset.name) for n in (10**7, 10**4)]
        minters = [f for f in _minters(builder, asset) if any(abi.is_uint(p.type) for p in f.inputs)]
        mints = (_mint(builder, asset, f.signature, deployer, n) for n, f in product(supplies, minters))
        builder.add(*next(([call] for call in mints if _gives(stage, call, asset, deployer)), []))
    held = stage.maybe(asset.held_by(deployer)) or 0
    # About a hundredth each, so that no attacker starts with a say that the market would not sell her.
    share = Num(10 ** max(len(str(held)) - 3, 0), asset.name)
    # What an attacker is given, a user is given too, even if she has some already.
    # In one world her contract has none, as any new account: a book may forget whom it has never seen.
    holders = [name for name in stage.actors if not (builder.variant and name in stage.operators)]
    if held >= 10 and not all(stage.maybe(asset.held_by(actor)) for actor in holders):
        for actor in (name for name in holders if name != deployer):
            builder.add(Call(deployer, asset.name, TRANSFER, (Ref(actor), share)))


def give_nfts(builder: Builder, asset: Asset) -> None:
    stage = builder.stage
    stand_in = builder.contracts[asset.name].stand_in
    functions = ["mint(address,uint256)"] if stand_in else [f.signature for f in _minters(builder, asset)]
    for number, actor in enumerate(stage.actors, start=1):
        if not stage.maybe(asset.held_by(actor)):
            mints = (_mint(builder, asset, function, actor, Num(number)) for function in functions)
            builder.add(*next(([call] for call in mints if _gives(stage, call, asset, actor)), []))
    # A list of one user's NFTs goes wrong only once it has two.
    user, second = stage.scenario.honest[0], Num(len(stage.actors) + 1)
    if stand_in and stage.maybe(asset.held_by(user)) == 1:
        builder.add(_mint(builder, asset, functions[0], user, second))


def approvals(builder: Builder) -> dict[tuple[str, str], list[Step]]:
    """For each token and audited contract, the calls by which every actor lets it spend that token."""
    stage = builder.stage
    found: dict[tuple[str, str], list[Step]] = {}
    for asset, spender in product(stage.assets[1:], stage.audited):
        offered = builder.contracts[asset.name].by_signature
        all_or_none = asset.is_nft or APPROVE not in offered
        function, limit = (APPROVE_ALL, Num(1)) if all_or_none else (APPROVE, Num(MAX_WORD))
        if spender != asset.name and function in offered and (TRANSFER_FROM in offered or all_or_none):
            found[asset.name, spender] = [
                Call(a, asset.name, function, (Ref(spender), limit)) for a in stage.actors
            ]
    return found


def needed_approvals(builder: Builder, granted: dict[tuple[str, str], list[Step]]) -> set[tuple[str, str]]:
    """Real users approve a contract only for a token that it takes from them in ordinary use."""
    stage, numbers = builder.stage, sorted(builder.numbers)
    payers = (stage.scenario.honest[0], builder.deployer)

    ways_in = [entry for payer in payers if granted for entry in Newcomer(stage, payer, numbers).entries()]

    def still_works(entry: WayIn) -> bool:
        payer = entry.calls[0].actor
        held = stage.holdings(payer)
        with stage.trial():
            # A price may move with the clock, so only which assets she pays is compared.
            paid = minus(held, stage.holdings(payer)) if stage.succeeds(entry.calls) else ()
        return [amount > 0 for amount in paid] == [amount > 0 for amount in entry.paid]

    needed = set()
    for (token, spender), calls in granted.items():
        with stage.trial():
            for call in calls:
                if isinstance(call, Call):
                    stage.do(Call(call.actor, token, call.function, (Ref(spender), Num(0))))
            if not all(map(still_works, ways_in)) or _is_receipt_of(stage, token, spender):
                needed.add((token, spender))
        # A router's way in may need another's contract or data that we can't make up.
        if not ways_in and draws_tokens(stage, spender) and not stage.asset(spender):
            needed.add((token, spender))
    return needed


def _is_receipt_of(stage: Stage, token: str, spender: str) -> bool:
    """A token that nobody holds yet can only come from the system, which may need it back."""
    at = [asset.name for asset in stage.assets].index(token)
    is_issued = token in stage.audited or stage.contracts[token].name == STAND_IN_ISSUED
    return is_issued and not any(stage.start[actor][at] for actor in stage.actors)


def stock_contracts(builder: Builder, *, generous: bool) -> None:
    """The owner's own payments: rewards, stock, a bankroll.

    A gift of an asset that users also pay in changes what they get, so only some worlds have one.
    """
    stage, numbers = builder.stage, sorted(builder.numbers)
    theirs = Newcomer(stage, stage.scenario.honest[0], numbers).entries()
    open_to_users, unstocked = {entry.key for entry in theirs}, len(builder.setup)
    for entry in Newcomer(stage, builder.deployer, numbers, label="stock").entries(deep=False):
        name = abi.function_name(entry.calls[-1].function)
        meant_for_owner = guesses.says(name, guesses.STOCKING) and generous
        # A call that pays him out of the stock, as closing down does, is no way to add to it.
        flows = zip(stage.assets, entry.paid, strict=True)
        draws_down = any(paid < 0 and asset.name not in stage.audited for asset, paid in flows)
        # To offer an NFT is a story of its own, whose terms the planner chooses better.
        is_an_offer = any(paid > 0 and a.is_nft for a, paid in zip(stage.assets, entry.paid, strict=True))
        # So is a grant, which he would not make out to himself.
        is_an_offer |= entry.key not in open_to_users and Ref(builder.deployer) in entry.calls[-1].arguments
        is_wanted = (entry.key not in open_to_users or meant_for_owner) and not (draws_down or is_an_offer)
        if is_wanted and (generous or not any(_skews(stage, entry, other) for other in theirs[:_COMPARED])):
            builder.add(
                *(
                    Call(c.actor, c.target, c.function, c.arguments, c.value, None, c.joined)
                    for c in entry.calls
                )
            )
    if len(builder.setup) > unstocked:
        theirs = Newcomer(stage, stage.scenario.honest[0], numbers).entries()
    stage.survey(builder.contracts)
    for contract, (at, asset) in product(stage.audited, enumerate(stage.assets)):
        paid_in = any(entry.paid[at] > 0 and entry.key[0] == contract for entry in theirs)
        paid_in |= at > 0 and builder.contracts[asset.name].name in standins.DERIVED
        # A token that stands for a stake may pay rewards in another.
        is_a_receipt = any(
            entry.key[0] == contract and max(entry.paid[1:], default=0) > 0 for entry in theirs
        )
        is_other_token = stage.asset(contract) is not None and at > 0 and not is_a_receipt
        if stage.holdings(contract)[at] or asset.is_nft:
            continue
        if generous or not (paid_in or is_other_token or (at and _is_paid_in_later(builder, contract, at))):
            builder.add(*next(([gift] for gift in _gifts(builder, contract, asset)), []))
    stage.survey(builder.contracts)


def _skews(stage: Stage, stock: WayIn, entry: WayIn) -> bool:
    """Whether a user is then credited with next to nothing, as after a gift to a vault with no shares."""
    credits = []
    for before in ((), stock.calls):
        with stage.trial():
            if not stage.succeeds((*before, *entry.calls)):
                return False
            credits.append([stage.maybe(view) or 0 for view in own_views(stage, entry.calls[0].actor)])
    return any(now * _SKEWED < usual for usual, now in zip(*credits, strict=False))


def _is_paid_in_later(builder: Builder, contract: str, asset: int) -> bool:
    """Whether some procedure brings the token in. A gift beside it would hide what a thief takes."""
    stage = builder.stage
    if not draws_tokens(stage, contract):
        return False
    usage = reach(stage, sorted(builder.numbers), _PLANNING)
    paying = (
        steps for steps in usage.procedures if not any(is_bare_transfer(s, stage.audited) for s in steps)
    )
    return any(stage.flow(steps, contract)[asset] > 0 for steps in paying)


def _can_send_tokens(stage: Stage, contract: str) -> bool:
    code = stage.chain.code(stage.addresses[contract])
    has_library = bool(stage.contracts[contract].links)
    return has_library or abi.selector(TRANSFER) in code or TRANSFER.encode() in code


def _gifts(builder: Builder, contract: str, asset: Asset) -> Iterator[Call]:
    if asset.name == ETHER:
        plain = builder.contracts[contract].by_signature.get("")
        if plain and plain.payable:
            yield Call(builder.deployer, contract, "", value=Num(_STOCK // 10 * asset.whole, ETHER))
    elif asset.name != contract and _can_send_tokens(builder.stage, contract):
        held = builder.stage.maybe(asset.held_by(builder.deployer)) or 0
        amount = min(_STOCK * asset.whole, 10 ** max(len(str(held)) - 3, 0))
        if held:
            yield Call(builder.deployer, asset.name, TRANSFER, (Ref(contract), Num(amount, asset.name)))
