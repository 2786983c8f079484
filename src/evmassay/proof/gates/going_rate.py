"""What the attacker's payment is worth by the contracts' own dealings with honest users."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from operator import le

from evmassay.plan.effort import AT_ONCE
from evmassay.plan.knowledge import own_views
from evmassay.proof import policy
from evmassay.proof.case import Case, Run
from evmassay.proof.gates.kind import is_paid_in_another_kind
from evmassay.proof.gates.price import adapted, for_the_most, is_far_below_the_price
from evmassay.proof.losses import Loss, has_lost_a_right
from evmassay.scenario.abi import input_types
from evmassay.scenario.assets import APPROVE, TOKEN_PLUMBING, dust, is_approval
from evmassay.scenario.expressions import MAX_WORD, ZERO, Expr, Items, Num, Ref
from evmassay.scenario.model import Call, Step, Steps, actor_of
from evmassay.scenario.rewrite import recast, rewrite_call, scaled


def is_no_price(case: Case, loss: Loss) -> bool:
    """Whether an experiment shows that what she pays in other assets does not buy what she gets."""
    if is_far_below_the_price(case, loss) or is_paid_in_another_kind(case, loss):
        return True
    if _is_counted_twice(case, loss):
        return True
    return loss.victim != case.scenario.deployer and (
        has_lost_a_right(case, loss) or is_oversold(case, loss) or beats_the_users_rate(case, loss)
    )


def _paid(case: Case, loss: Loss) -> dict[int, int]:
    gains = ((at, case.gain(case.attacked, at)) for at in range(len(case.assets)) if at != loss.asset)
    return {at: -gain for at, gain in gains if gain < 0}


def _is_counted_twice(case: Case, loss: Loss) -> bool:
    """Whether the same payment gets her under half as much when her lists name each item only once.

    What it leaves unspent must not be hers still, as a credit or as ether that she has overpaid.
    """

    def once(expr: Expr) -> Expr:
        return Items(tuple(dict.fromkeys(expr.items))) if isinstance(expr, Items) else expr

    def plainly(call: Call) -> Call:
        given = zip(input_types(call.function), call.arguments, strict=True)
        single = tuple(once(e) if kind in ("address[]", "uint256[]") else e for kind, e in given)
        return replace(call, arguments=single) if call.value == ZERO else call

    def books(run: Run) -> list[int]:
        stage = case.at(run.steps)
        return [stage.maybe(view) or 0 for her in case.attackers for view in own_views(stage, her)]

    scenario = case.scenario
    steps = tuple(plainly(s) if isinstance(s, Call) and scenario.is_attack(s) else s for s in scenario.steps)
    if steps == scenario.steps:
        return False
    run = adapted(case.varied(steps), loss)
    usual, now = ([case.gain(each, at) for at in range(len(case.assets))] for each in (run, case.attacked))
    others = (at for at in range(len(now)) if at != loss.asset)
    pays_as_much = all(abs(usual[at] - now[at]) <= policy.SLACK * abs(now[at]) for at in others)
    gets_less = 0 <= usual[loss.asset] < policy.MOST * now[loss.asset]
    return not run.failure and pays_as_much and gets_less and all(map(le, books(run), books(case.attacked)))


def is_oversold(case: Case, loss: Loss) -> bool:
    """Whether she gets goods that the victim has paid for and is still owed.

    Had she paid beside the victim, both would be served at one rate, and she would get much less. A seller
    who has only stocked too little can't serve both then either.
    """
    paid, victim, her = _paid(case, loss), loss.victim, case.attackers[0]
    if not (loss.is_owed and len(paid) == 1) or loss.paid or victim == case.scenario.deployer:
        return False
    [(currency, price)] = paid.items()
    spent = -max(case.net(run, (victim,), currency) for run in (case.control, case.attacked))
    if spent <= 0:
        return False
    ratio, control, told = Fraction(price, spent), case.control, list[Step]()
    for step, flow in zip(control.steps, control.flows, strict=True):
        is_copied = actor_of(step) == victim and (flow[currency] < 0 or is_approval(step))
        told += (step, *scaled(recast((step,), victim, her), ratio)) if is_copied else (step,)
    way_out = case.scenario.way_out
    leaving = recast(tuple(step for step in way_out if actor_of(step) == victim), victim, her)
    beside = case.run(tuple(told), (*way_out, *leaving))
    hers, usual = case.gain(beside, loss.asset), case.net(beside, (victim,), loss.asset) * ratio
    return (
        beside.failure is None
        and -case.gain(beside, currency) >= policy.SAME * price
        and 0 < policy.SAME * usual <= hers <= policy.GROWTH * usual
        and case.gain(case.attacked, loss.asset) >= (1 + policy.MATERIAL) * hers
    )


def beats_the_users_rate(case: Case, loss: Loss) -> bool:
    """Whether the same asset buys far less if it goes in as users' does, and comes out as the victim's does.

    A price that is merely absurd is the same by both routes. Two that disagree are the contracts' fault.
    """
    paid = _paid(case, loss)
    if len(paid) != 1:
        return False
    [(currency, price)] = paid.items()
    if case.assets[currency].is_nft or case.assets[loss.asset].is_nft:
        return False
    best = max(_rates(case, loss, currency, price), default=0)
    return 0 < policy.TWO_PRICES * best * price <= case.gain(case.attacked, loss.asset)


def _rates(case: Case, loss: Loss, currency: int, price: int) -> list[Fraction]:
    """At the least size, from her own, that buys more than a rounding."""
    past, her = case.usual_past(case.first_attack), case.attackers[0]
    exits = [
        call
        for call in recast(case.scenario.way_out, loss.victim, her)
        if isinstance(call, Call) and call.actor == her and _is_a_service(case, call)
    ]
    for factor in policy.SIZES_OF_A_QUOTE if exits else ():
        ways = ((*past, *way) for way in as_users_pay(case, currency, price * factor))
        if rates := [r for way in ways for r in _bought(case, way, len(past), exits, (currency, loss.asset))]:
            return rates
    return []


def as_users_pay(case: Case, currency: int, amount: int) -> Iterator[Steps]:
    """The attacker pays this in, by each function through which a user of the story pays."""
    control = case.control
    entries = {
        (step.target, step.function): (step, flow.index(min(flow)), -min(flow))
        for step, flow in zip(control.steps, control.flows, strict=True)
        if isinstance(step, Call) and step.actor in case.honest[:-1] and _is_a_service(case, step)
        if sum(n < 0 for n in flow) == 1
    }
    for entry, asset, paid in entries.values():
        yield _paying(case, entry, (asset, paid), (currency, amount))


def _is_a_service(case: Case, call: Call) -> bool:
    return call.target in case.stage.audited and call.function not in TOKEN_PLUMBING


def _paying(case: Case, entry: Call, old: tuple[int, int], new: tuple[int, int]) -> Steps:
    """A user's way in, made by the attacker with another asset and amount, and with no limits."""
    her, (theirs, hers) = case.attackers[0], (case.assets[at].name for at, _ in (old, new))

    def change(expr: Expr) -> Expr:
        if isinstance(expr, Num) and expr.value == old[1]:
            return Num(new[1], hers)
        return Ref(hers) if expr == Ref(theirs) else ZERO if _is_an_amount(expr) else expr

    [call] = recast((rewrite_call(entry, change),), entry.actor, her)
    approval = Call(her, hers, APPROVE, (Ref(entry.target), Num(MAX_WORD)))
    return (approval, call) if new[0] else (call,)


def _is_an_amount(expr: Expr) -> bool:
    return isinstance(expr, Num) and bool(expr.unit or expr.value >= policy.FAR)


def _bought(
    case: Case, before: Steps, start: int, exits: list[Call], pair: tuple[int, int]
) -> Iterator[Fraction]:
    """The rate of each exit that is a trade: it pays with no time passing, and her payment is gone."""
    currency, goods = pair
    entered = case.run(before, ())
    paid = -sum(flow[currency] for flow in entered.flows[start:])
    if entered.failure or paid <= 0:
        return
    for call in (form for each in exits for form in _without_limits(each)):
        told = (*before, for_the_most(case, before, call, goods))
        got = case.run(told, (), frozen_from=start).flows[-1][goods]
        if got >= dust(case.assets[goods]):
            back = case.claim(told, case.attackers, AT_ONCE, currency, afresh=True).net[currency]
            if -back >= policy.SAME * paid:
                yield Fraction(got, paid)


def _without_limits(call: Call) -> Iterator[Call]:
    """With one of its amounts at a time, since the others may be the victim's limits."""
    places = [at for at, argument in enumerate(call.arguments) if _is_an_amount(argument)]
    yield call
    for kept in places if len(places) > 1 else ():
        given = (ZERO if at in places and at != kept else each for at, each in enumerate(call.arguments))
        yield replace(call, arguments=tuple(given))
