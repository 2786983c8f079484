"""The attacker sells an entry of hers to a user, and takes it back by a right that the sale has left her."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from evmassay.plan.pool import LARGEST_ID
from evmassay.plan.sizing import in_full
from evmassay.scenario.assets import APPROVE, TRANSFER, TRANSFER_FROM, is_approval
from evmassay.scenario.expressions import ETHER, Expr, Num, Ref
from evmassay.scenario.model import Call, Steps, actor_of, door_of
from evmassay.scenario.rewrite import moves_a_price, placed, recast
from evmassay.search.executor import Executor
from evmassay.search.root_cause.blame import Blame
from evmassay.search.stories.copies import Copies
from evmassay.search.templates.proposal import Proposal, told

_MOST_SALES = 6

Sale = tuple[Steps, Steps, Expr]
"""Her steps up to the sale, those of the sale, and the entry's id."""


def taken_back(executor: Executor) -> Iterator[Proposal]:
    """The stage is used in between, so each is found whole before it is given."""
    executor.go_to_start()
    for sale in list(islice(_sales(executor), _MOST_SALES)):
        executor.go_to_start()
        if proposal := next(_undone(executor, *sale), None):
            yield proposal


def _sales(executor: Executor) -> Iterator[Sale]:
    """A user buys it through the contracts, or is handed it and pays her by a plain transfer."""
    stage, copies, her = executor.stage, executor.mutators.copies, executor.mutators.account
    scenario, procedures = stage.scenario, copies.usage.procedures
    first, buyer, *_ = scenario.honest
    seen: set[object] = set()
    for *before, last in procedures:
        assert isinstance(last, Call)
        is_plain = not any(moves_a_price(scenario, s) or actor_of(s) == scenario.deployer for s in before)
        names_one = any(kind == "person" for _, kind, _ in copies.holes(last))
        is_paid = door_of(last) in copies.usage.payments and door_of(last) not in copies.usage.payouts
        if door_of(last) in seen or not (is_plain and _is_keyed(copies, last) and is_paid != names_one):
            continue
        hers = copies.retold(tuple(before), {first: her, buyer: her}, tag="sale")
        nfts = (e for s in hers if isinstance(s, Call) for _, kind, e in copies.holes(s) if kind == "nft")
        for key in [*copies.ids(hers) * copies.takes_an_id(last), *nfts][:1]:
            if is_paid:
                approvals = recast(tuple(filter(is_approval, hers)), her, buyer)
                sale: Steps = (*approvals, _for_entry(copies, last, buyer, key))
            else:
                sale = (_for_entry(copies, last, her, key, buyer), *_payment(executor, hers, buyer))
            if stage.works((*hers, *sale)):
                seen.add(door_of(last))
                yield hers, sale, key


def _is_keyed(copies: Copies, call: Call) -> bool:
    """An NFT that is in the contracts' keeping is an entry under its own number."""
    return copies.takes_an_id(call) or any(kind == "nft" for _, kind, _ in copies.holes(call))


def _for_entry(copies: Copies, example: Call, actor: str, key: Expr, person: str | None = None) -> Call:
    call = copies.bound(example, actor, key, person)
    for place, kind, _ in () if copies.takes_an_id(example) else copies.holes(call):
        call = replace(call, arguments=placed(call.arguments, place, key)) if kind == "nft" else call
    return call


def _payment(executor: Executor, hers: Steps, buyer: str) -> Iterator[Call]:
    """Half of what the entry has cost her."""
    stage, her = executor.stage, executor.mutators.account
    cost, asset = min(zip(stage.flow(hers, her), stage.assets, strict=True), key=lambda each: each[0])
    if cost < 0 and not asset.is_nft:
        price = Num(-cost // 2, asset.name)
        if asset.name == ETHER:
            yield Call(buyer, her, "", value=price)
        else:
            yield Call(buyer, asset.name, TRANSFER, (Ref(her), price))


def _undone(executor: Executor, hers: Steps, sale: Steps, key: Expr) -> Iterator[Proposal]:
    """With at most one call before the sale and one after it. Then she leaves as the buyer would have."""
    stage, mutators = executor.stage, executor.mutators
    her, buyer = mutators.account, stage.scenario.honest[1]
    keyed = [example for example in mutators.copies.examples if _is_keyed(mutators.copies, example)]
    calls = [replace(_for_entry(mutators.copies, example, her, key), label=None) for example in keyed]
    for nft in (asset.name for asset in stage.assets if asset.is_nft and asset.name in stage.audited):
        calls += (
            Call(her, nft, APPROVE, (Ref(her), key)),
            Call(her, nft, TRANSFER_FROM, (Ref(buyer), Ref(her), key)),
        )
    with stage.trial():
        stage.play((*hers, *sale))
        # The buyer knows the entry by its number, and not as a result of hers.
        number = stage.word(key)
        way_out = _way_out(executor, buyer, Num(number) if number < LARGEST_ID else key)
    approvals = tuple(recast((s,), buyer, her)[0] for s in way_out if is_approval(s))
    cashing = recast(tuple(s for s in way_out if not is_approval(s)), buyer, her)
    for first in ((), *((call,) for call in calls)) if way_out else ():
        with stage.trial():
            if not (stage.succeeds((*approvals, *hers, *first, *sale)) and stage.works(way_out)):
                continue
            takings = (c for c in calls if stage.works((c,)) and not stage.works((c, *way_out)))
            found = [
                (call, *rest)
                for call, rest in product(takings, (cashing, ()))
                if max(stage.flow((call, *rest), her)) > 0
            ]
        for taking in found[:1]:
            steps = (*approvals, *hers, *first, *sale, *taking)
            blamed = next(step for step in sale if isinstance(step, Call) and not is_approval(step))
            yield Proposal(told(executor, steps, way_out=way_out), "theft", Blame("access-control", blamed))


def _way_out(executor: Executor, buyer: str, key: Expr) -> Steps:
    """The buyer's call that the entry pays, at once or after a wait, even if it costs him another asset."""
    stage, copies = executor.stage, executor.mutators.copies
    given = (s for steps in copies.usage.procedures for s in steps if isinstance(s, Call) and is_approval(s))
    approvals = tuple(dict.fromkeys(replace(step, actor=buyer) for step in given))
    payouts = (each for each in copies.examples if door_of(each) in copies.usage.payouts)
    calls = [in_full(_for_entry(copies, each, buyer, key)) for each in payouts if _is_keyed(copies, each)]
    pauses: list[Steps] = [(), *((wait,) for wait in executor.mutators.waits[:-1])]
    for pause, call, needed in product(pauses, calls, ((), approvals)):
        if max(stage.flow(steps := (*needed, *pause, call), buyer)) > 0:
            return steps
    return ()
