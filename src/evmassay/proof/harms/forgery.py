"""Forgery: balances exceed the supply, or the attacker gives herself as much as she likes."""

from collections.abc import Iterator
from fractions import Fraction

from evmassay.plan.entries import Newcomer
from evmassay.plan.worth import total_of
from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates import purchase
from evmassay.proof.gates.counterparty import may_be_a_role
from evmassay.proof.gates.involvement import involving_her
from evmassay.proof.harms import borrowed, earnings, limits, unbacked
from evmassay.proof.twins import once_each
from evmassay.proof.verdict import Gauge, Harm, Refusal
from evmassay.scenario.assets import BALANCE_OF, TOKEN_PLUMBING, TOTAL_SUPPLY, Asset, dust, ledger_views
from evmassay.scenario.expressions import MAX_WORD, Expr, Math, Num, View
from evmassay.scenario.model import Call, Steps
from evmassay.scenario.rewrite import expressions, recast, rewrite, scaled
from evmassay.scenario.stage import STRANGER, Stage


def forgeable(stage: Stage) -> list[Asset]:
    """The audited tokens, and the ledgers that credit a user in proportion to what she pays in."""
    found = [asset for asset in stage.assets if asset.name in stage.audited and not asset.is_nft]
    user = stage.scenario.honest[0]
    ledgers = [Asset(name, view) for name, code in stage.audited.items() for view in ledger_views(code)]
    ledgers = [ledger for ledger in ledgers if not stage.asset(ledger.name)]
    entries = Newcomer(stage, user).entries(deep=False) if ledgers else []

    def credited(ledger: Asset, steps: Steps) -> int:
        with stage.trial():
            before = stage.maybe(ledger.held_by(user)) or 0
            stage.play(steps)
            return (stage.maybe(ledger.held_by(user)) or 0) - before

    for ledger in ledgers:
        in_proportion = (
            0 < 3 * credited(ledger, entry.calls) == credited(ledger, scaled(entry.calls, Fraction(3)))
            for entry in entries
        )
        if ledger.view == BALANCE_OF or any(in_proportion):
            found.append(ledger)
    return found


def balances(stage: Stage, asset: Asset, holders: tuple[str, ...]) -> list[int]:
    return [stage.maybe(asset.held_by(holder)) or 0 for holder in holders]


def supply(stage: Stage, asset: Asset) -> int | None:
    is_token = stage.asset(asset.name) == asset and TOTAL_SUPPLY in stage.contracts[asset.name].by_signature
    return stage.maybe(View(asset.name, TOTAL_SUPPLY)) if is_token else None


def forgeries(case: Case) -> Iterator[Harm | Refusal]:
    everyone = tuple(case.stage.start)
    for asset in forgeable(case.at(())):
        usual = dict(zip(everyone, balances(case.at(case.control_steps), asset, everyone), strict=True))
        usual_supply = supply(case.stage, asset)
        stage = case.at(case.scenario.steps)
        held = dict(zip(everyone, balances(stage, asset, everyone), strict=True))
        total, stated = sum(held.values()), supply(stage, asset)
        richest = max(case.attackers, key=lambda name: held[name] - usual[name])
        gain = sum(held[name] - usual[name] for name in case.attackers)
        made = total - sum(usual.values())
        if involving_her(case.scenario):
            if min(made, gain) >= dust(asset) and _is_credited_again(case, asset, gain):
                yield _unpaid(case, asset, richest, gain)
            continue
        if stated is not None and usual_supply is not None and sum(usual.values()) <= usual_supply:
            if total - stated - _room_taken(case, asset, sum(usual.values()), usual_supply) >= dust(asset):
                harm = _beyond_supply(case, asset, held, stated)
                # She may buy tokens to multiply them, as long as buying alone keeps the supply right.
                is_bought = case.varied(case.only_payments).shows(harm)
                refusal = purchase.unpaid_and_instant(case, harm, asset) if is_bought else None
                yield refusal or purchase.instant(case, harm) or harm
                continue
        elif stated is None and min(made, gain) >= dust(asset) and _only_transfers(case):
            harm = _unpaid(case, asset, richest, gain)
            yield purchase.unpaid_and_instant(case, harm, asset) or harm
            continue
        if min(made, gain) >= dust(asset):
            harm = _unpaid(case, asset, richest, gain)
            if (
                gain >= max(policy.BOUNDLESS * asset.whole, policy.DWARFS * sum(usual.values()))
                or _takes_the_cap(case, gain, total)
                or _names_any_amount(case, asset, gain)
            ):
                yield purchase.unpaid_and_instant(case, harm, asset) or harm
            else:
                yield Refusal("ordinary path", f"what she gets of {asset.name} is bounded, as from a faucet")
        # What a token holds of itself is yet to be issued.
        elif min(usual[asset.name] - held[asset.name], gain) >= dust(asset) and _takes_the_cap(
            case, gain, total
        ):
            harm = _unpaid(case, asset, richest, gain)
            yield purchase.unpaid_and_instant(case, harm, asset) or harm
    if not involving_her(case.scenario):
        for kind in (limits, earnings, unbacked, borrowed):
            yield from kind.forgeries(case)


def _is_credited_again(case: Case, asset: Asset, gain: int) -> bool:
    """Whether an amount that is made out to her, as others are to users, is hers as often as she asks."""
    naming, steps = involving_her(case.scenario), case.scenario.steps
    named = sum(
        e.value for step in naming for e in expressions(step) if isinstance(e, Num) and e.unit == asset.name
    )
    if not named or any(may_be_a_role(case, step) for step in naming) or case.pays_anything(case.attacked):
        return False
    once, often = (
        sum(balances(case.at(each), asset, case.attackers))
        for each in (
            once_each(case),
            (*steps, *steps[case.last_attack : case.last_attack + 1] * policy.REPEATS),
        )
    )
    return once <= policy.GROWTH * named < gain and often - once >= policy.REPEATS * named


def _room_taken(case: Case, asset: Asset, held: int, stated: int) -> int:
    """How much nearer the supply the honest steps bring the balances. The last straw is not the forgery."""
    stage = case.at(())
    room = (supply(stage, asset) or 0) - sum(balances(stage, asset, tuple(stage.start)))
    return max(room - (stated - held), 0)


def _only_transfers(case: Case) -> bool:
    return all(isinstance(step, Call) and step.function in TOKEN_PLUMBING for step in case.scenario.attack)


def _names_any_amount(case: Case, asset: Asset, gain: int) -> bool:
    """Whether she has named what she gets, and gets a boundless amount if she names that."""
    boundless = Num(policy.BOUNDLESS * max(asset.whole, gain // policy.DWARFS), asset.name)

    def raised(expr: Expr) -> Expr:
        return boundless if isinstance(expr, Num) and expr.value == gain else expr

    steps = tuple(rewrite(s, raised) if case.scenario.is_attack(s) else s for s in case.scenario.steps)
    if steps == case.scenario.steps:
        return False
    # What she picks up on the way may cover a small price, and never a boundless one.
    run, assets = case.run(steps), range(len(case.assets))
    pays_more = any(
        case.gain(run, at) < policy.GROWTH * min(case.gain(case.attacked, at), 0) for at in assets
    )
    return not pays_more and sum(balances(case.at(steps), asset, case.attackers)) >= boundless.value


def _takes_the_cap(case: Case, gain: int, total: int) -> bool:
    """Whether she names a large part of all there can be, and so leaves nothing for the next comer."""
    stage = case.at(case.scenario.steps[: case.first_attack])
    naming = [
        s
        for s in case.scenario.attack
        if any(stage.maybe(e) == gain for e in expressions(s) if isinstance(e, Num | Math | View))
    ]
    if not naming or not isinstance(naming[0], Call) or gain < policy.TRACE * total:
        return False
    stated = rewrite(naming[0], lambda e: Num(gain) if isinstance(e, View) and stage.maybe(e) == gain else e)
    again = recast((stated,), naming[0].actor, STRANGER)
    return case.at(case.control_steps).succeeds(again) and not case.at(case.scenario.steps).succeeds(again)


def _ledger_gauge(case: Case, asset: Asset, holder: str) -> Gauge:
    label = f"{asset.name}.{asset.view.partition('(')[0]}({holder})"
    return case.gauge(label, asset.held_by(holder), asset.name)


def _unpaid(case: Case, asset: Asset, holder: str, gain: int) -> Harm:
    gauge = _ledger_gauge(case, asset, holder)
    summary = (
        f"{case.attacker_name} ends with {case.amount(gauge.attack, asset)} and has paid nothing; "
        f"without these steps, {case.amount(gauge.control, asset)}."
    )
    return Harm("forgery", summary, (gauge,), asset.name, None, asset.name, min(gain, MAX_WORD), "credit")


def _beyond_supply(case: Case, asset: Asset, held: dict[str, int], stated: int) -> Harm:
    # One balance is enough where it alone is too large, and then a sum could wrap.
    largest = max(held, key=held.__getitem__)
    holders = (largest,) if held[largest] > stated else tuple(name for name, amount in held.items() if amount)
    exceeds = Math("gt", total_of(holders, asset), View(asset.name, TOTAL_SUPPLY))
    gauge = case.gauge(f"Balances of {asset.name} exceed its total supply", exceeds)
    total = sum(held.values())
    summary = (
        f"Balances add up to {case.amount(total - stated, asset)} more than the total supply of "
        f"{case.amount(stated, asset)}; without {case.attacker_name}, the supply covers them."
    )
    return Harm(
        "forgery", summary, (gauge,), asset.name, None, asset.name, min(total - stated, MAX_WORD), "credit"
    )
