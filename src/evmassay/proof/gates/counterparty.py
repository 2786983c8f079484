"""An honest party may buy from the attacker, or owe her pay. Then only what she takes beyond that counts."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import takewhile

from evmassay.plan.effort import AT_ONCE, QUICK
from evmassay.plan.examples import renamed
from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates import careful
from evmassay.proof.gates.conduct import FAVOUR, NO_FAVOURS, conduct
from evmassay.proof.gates.duty import is_a_duty
from evmassay.proof.gates.involvement import involving_her
from evmassay.proof.gates.ordinary import grows_with_time, needs_a_trick
from evmassay.proof.gates.secrets import borrows_a_note
from evmassay.proof.losses import Loss
from evmassay.proof.signatures import is_void
from evmassay.proof.twins import once_each, repeats_pay, with_exit
from evmassay.proof.verdict import Refusal
from evmassay.proof.way_out import with_best_way_out
from evmassay.scenario import abi, words
from evmassay.scenario.assets import minus
from evmassay.scenario.assumptions import VISIBLE_MEMPOOL
from evmassay.scenario.expressions import Expr, Hash, Num, Ref
from evmassay.scenario.model import Call, Step, Wait, actor_of, door_of, times_of
from evmassay.scenario.rewrite import expressions, leaves, names_in, offers, placed, recast
from evmassay.scenario.scratch import is_playable

_GATE = "careful victim"


def as_a_sale(case: Case) -> Case | None:
    """The case whose control keeps the fewest of her calls that the honest steps need: her offer."""
    scenario, steps = case.scenario, case.scenario.steps
    last = max((at for at, step in enumerate(steps) if actor_of(step) in case.honest), default=0)
    kept = {at for at, step in enumerate(steps[:last]) if isinstance(step, Call) and scenario.is_attack(step)}
    offering = partial(_offering, case)
    if not kept or offering(kept).control.failure:
        return None
    for at in sorted(kept, reverse=True):
        if not offering(kept - {at}).control.failure:
            kept.remove(at)
    # An honest seller collects her price too.
    sale = offering(kept)
    way_out = with_best_way_out(sale, policy.ONE_LOOK)[0].scenario.way_out
    usual = sale.varied(way_out=way_out).honest_results
    for at in (
        at
        for at in range(last, len(steps))
        if max(case.attacked.flows[at]) > 0 and scenario.is_attack(steps[at])
    ):
        collected = offering({*kept, at}).varied(way_out=way_out)
        if not collected.control.failure and collected.honest_results == usual:
            kept.add(at)
    return offering(kept)


def _offering(case: Case, places: set[int]) -> Case:
    marked = (
        replace(step, in_control=True) if at in places and isinstance(step, Call) else step
        for at, step in enumerate(case.scenario.steps)
    )
    return case.varied(tuple(marked))


def on_delivery(case: Case, delivery: int, payment: int) -> Case | None:
    """The case whose control keeps the fewest of her calls that hand over what a user then pays her for.

    It must be a claim that she had herself, and that she can take back only by what she did beforehand.
    One who buys what any seller may revoke has only trusted her.
    """
    scenario, steps = case.scenario, case.scenario.steps
    hers = {at for at, step in enumerate(steps[:payment]) if scenario.is_attack(step)}
    kept = set(hers)
    for at in sorted((at for at in hers if at < delivery), reverse=True):
        if not _offering(case, kept - {at}).control.failure:
            kept.remove(at)
    sale, hidden = _offering(case, kept), hers - kept
    if sale.control.failure or any(borrows_a_note(scenario, steps[at]) for at in hidden):
        return None
    seller, buyer = (actor_of(steps[at]) or "" for at in (delivery, payment))
    leaving = recast(tuple(s for s in scenario.way_out if actor_of(s) in (buyer, None)), buyer, seller)
    stage = case.at(steps[:delivery])
    held = stage.holdings(seller)
    stage.play(leaving)
    was_hers = max(minus(stage.holdings(seller), held)) > 0
    unprepared = case.run(tuple(step for at, step in enumerate(steps) if at not in hidden))
    return sale if was_hers and unprepared.end[buyer] == sale.control.end[buyer] else None


def undelivered(case: Case, loss: Loss) -> Refusal | None:
    """She pays the attacker, and gets from an honest seller what she does not get from this one."""
    steps, control = case.scenario.steps, case.control
    paying = [
        at
        for at, (step, flow) in enumerate(zip(steps, case.attacked.flows, strict=True))
        if at > case.first_attack and actor_of(step) == loss.victim and min(flow) < 0
    ]
    remedy = "the victim would have to pay the attacker for something, and not get it"
    if not paying or not any(
        test(case, loss, paying[-1]) for test in (_is_paid_over, _is_hers_later, _is_stuck)
    ):
        naming = involving_her(case.scenario)
        reason = "the victim's step needs the attacker's, and it is no purchase from her"
        return favoured(naming[0]) if naming else Refusal(_GATE, reason, remedy)
    if loss.short < policy.MOST * (loss.paid + case.net(control, (loss.victim,), loss.asset)):
        return Refusal(_GATE, "the victim gets most of what she has bought", remedy)
    if _only_buys_less(case, loss):
        return Refusal(_GATE, "the victim gets less only because she pays less", remedy)
    care = careful.stale_id(case, loss) or careful.loose_limits(case, loss)
    return Refusal(_GATE, care, careful.CARE) if care else None


def _only_buys_less(case: Case, loss: Loss) -> bool:
    """Whether she gets as much for each unit that she pays as in the control, where she goes on buying."""
    now, usual = (
        [case.net(run, (loss.victim,), at) for at in range(len(case.assets))]
        for run in (case.attacked, case.control)
    )
    prices = [(-paid, -then) for paid, then in zip(now, usual, strict=True) if paid < 0]
    return now[loss.asset] > 0 and all(
        now[loss.asset] * then >= policy.SAME * usual[loss.asset] * paid for paid, then in prices
    )


def _is_paid_over(case: Case, loss: Loss, at: int) -> bool:
    """Whether the price is the attacker's at once, or hers to collect from an honest sale too."""
    steps, price = case.scenario.steps, min(case.attacked.flows[at])
    asset, most = case.attacked.flows[at].index(price), -policy.MOST * price
    before, after = (case.valuation.of(case.at(steps[:cut]).total(case.attackers)) for cut in (at, at + 1))
    if minus(after, before)[asset] >= most:
        return True
    waits = tuple(takewhile(lambda step: isinstance(step, Wait), steps[at + 1 :]))
    unsold, sold = (*case.usual_past(at), *waits), (*case.usual_past(at + 1), *waits)
    greedy = case.claim(sold, case.attackers, replace(AT_ONCE, is_greedy=True), asset, afresh=True)
    for call in (
        s for s in (*steps[at:], *greedy.steps) if isinstance(s, Call) and case.scenario.is_attack(s)
    ):
        early, late = (
            case.valuation.of(case.at(each).flow((call,), call.actor))[asset] for each in (unsold, sold)
        )
        if late - early >= most and not loss.shown_in(
            case, case.run((*sold, call, *case.control_steps[len(sold) :]))
        ):
            return True
    return False


def _is_hers_later(case: Case, loss: Loss, at: int) -> bool:
    """Whether she can collect the price once the victim has left, whether she has delivered or not."""
    price, way_out = min(case.attacked.flows[at]), case.scenario.way_out
    asset, effort = case.attacked.flows[at].index(price), replace(QUICK, is_greedy=True)
    claims = (
        case.claim((*steps, *way_out), case.attackers, effort, asset, afresh=True)
        for steps in (case.control_steps, case.scenario.steps)
    )
    return asset != loss.asset and all(each.net[asset] >= -policy.SAME * price for each in claims)


def _is_stuck(case: Case, _: Loss, at: int) -> bool:
    """Whether the price stays in the contracts, where even the seller can't get it."""
    price = min(case.attacked.flows[at])
    asset, told = case.attacked.flows[at].index(price), (*case.scenario.steps, *case.scenario.way_out)
    hers = case.claim(told, case.attackers, replace(QUICK, is_greedy=True), asset, afresh=True)
    left = case.run((*told, *hers.steps), ())
    return case.net(left, case.stage.holders, asset) >= -policy.SAME * price and hers.net[asset] >= 0


def pending_purchase(case: Case) -> Case | None:
    """The case in which the first step of the way out, which she has seen coming, is a purchase from her."""
    steps, way_out = case.scenario.steps, case.scenario.way_out
    if VISIBLE_MEMPOOL not in case.scenario.assumes or not (way_out and isinstance(way_out[0], Call)):
        return None
    bought = case.varied((*steps, way_out[0]), way_out[1:])
    return as_a_sale(bought) if bought.control.failure and not bought.attacked.failure else None


def unhelped(case: Case) -> Case | None:
    """The story without the honest steps that name her, such as a keeper's, and what she does after them."""
    scenario, naming = case.scenario, involving_her(case.scenario)
    if not naming or naming[0] not in scenario.steps[case.first_attack :]:
        return None
    cut = scenario.steps[: scenario.steps.index(naming[0])]
    way_out = tuple(step for step in scenario.way_out if names_in(step).isdisjoint(case.attackers))
    short = case.varied(cut, way_out)
    is_fair = is_playable(short.scenario) and not (conduct(short.scenario) or involving_her(short.scenario))
    return short if is_fair and not short.control.failure else None


def as_a_payee(case: Case, loss: Loss, naming: list[Step] | None = None) -> Refusal | None:
    """She is named as a payee or a member, and takes more than that is for.

    A role may let her do anything in one plain call. So she must get more than the amount that is named,
    or need what no holder of a right needs: to ask again, a callback, a second account, or a signature that
    is nobody's.
    """
    naming = involving_her(case.scenario) if naming is None else naming
    pay = [_pay(case, loss, step) for step in naming]
    is_more = all(pay) and case.gain(case.attacked, loss.asset) > (1 + policy.MATERIAL) * sum(pay)
    # An amount that is not paid in at once may be a rate.
    is_funded = all(_paid(case, loss.asset, step) for step in naming)
    if is_more and (is_funded or not grows_with_time(case, loss, 0)):
        return None
    is_a_member = not any(may_be_a_role(case, step) for step in naming)
    is_repeated = (loss.is_owed or loss.victim != case.scenario.deployer) and repeats_pay(case, loss)
    is_repeated = is_repeated and not _could_ask_at_once(case, loss)
    if is_repeated and loss.is_owed and all(map(_has_an_amount, naming)):
        return None
    paying = (
        at for at, flow in enumerate(case.attacked.flows) if flow[loss.asset] >= policy.MOST * loss.short
    )
    if is_a_member and any(is_void(case, at) for at in paying):
        return None
    if is_a_member and (is_repeated or needs_a_trick(case, loss) or _needs_an_accomplice(case, loss, naming)):
        return None
    return favoured(naming[0])


def _could_ask_at_once(case: Case, loss: Loss) -> bool:
    """Whether one call that names all that she takes pays it too. To ask in parts is then no trick."""
    run, single = case.attacked, case.varied(once_each(case))
    hers = (
        flow[loss.asset] for s, flow in zip(run.steps, run.flows, strict=True) if case.scenario.is_attack(s)
    )
    whole, gain = Num(sum(n for n in hers if n > 0)), case.gain(run, loss.asset)
    for at, (call, flow) in enumerate(zip(single.scenario.steps, single.attacked.flows, strict=True)):
        if isinstance(call, Call) and case.scenario.is_attack(call) and flow[loss.asset] > 0:
            for place, kind, _ in leaves(abi.input_types(call.function), call.arguments):
                asking = replace(call, arguments=placed(call.arguments, place, whole))
                if (
                    abi.is_uint(kind)
                    and case.gain(single.with_step(at, asking).attacked, loss.asset) >= policy.AS_MUCH * gain
                ):
                    return True
    return False


def trusted_with_a_role(case: Case) -> Refusal | None:
    """A step that names her, with no amount and as no user is named, may let her do anything."""
    for step in () if offers(case.scenario) else involving_her(case.scenario):
        if not _has_an_amount(step) and may_be_a_role(case, step):
            return favoured(step)
    return None


def _has_an_amount(step: Step) -> bool:
    return any(isinstance(e, Num) and e.unit for e in expressions(step))


def may_be_a_role(case: Case, step: Step) -> bool:
    """Unless it funds her pay, or users are named or served in the same way."""
    scenario = case.scenario
    alike = (
        each
        for each in (*scenario.setup, *scenario.steps)
        if (each.kind, door_of(each)) == (step.kind, door_of(step))
    )
    return not (
        is_a_duty(case, step)
        or any(_paid(case, at, step) for at in range(len(case.assets)))
        or any(names_in(each).intersection(scenario.honest[:-1]) for each in alike)
    )


def _needs_an_accomplice(case: Case, loss: Loss, naming: list[Step]) -> bool:
    named = [name for name in case.attackers if any(name in names_in(step) for step in naming)]
    steps = case.scenario.steps
    for other in (name for name in case.attackers if named and name not in named):
        steps = tuple(renamed(s, (other,), named[0]) for s in steps)
        steps = tuple(
            replace(s, actor=named[0]) if isinstance(s, Call) and s.actor == other else s for s in steps
        )
    return steps != case.scenario.steps and not loss.remains_after(
        case, with_exit(case, steps), policy.AS_MUCH
    )


def _paid(case: Case, asset: int, step: Step) -> int:
    run = case.control
    return sum(-min(flow[asset], 0) for each, flow in zip(run.steps, run.flows, strict=True) if each == step)


def favoured(step: Step) -> Refusal:
    return Refusal(_GATE, f"{words.person(actor_of(step) or '')} {FAVOUR}", NO_FAVOURS, step=step)


def _pay(case: Case, loss: Loss, step: Step) -> int:
    """The most that a step could mean her to have, if it names or pays an amount."""
    unit = case.assets[loss.asset].name
    # In a hash, such as a Merkle leaf, an amount that stands beside her name is hers.
    leaves = (e.arguments for e in expressions(step) if isinstance(e, Hash))
    hers = [e for leaf in leaves if not set(leaf).isdisjoint(map(Ref, case.attackers)) for e in leaf]
    if actor_of(step) != loss.victim and (amounts := _amounts(hers, unit)):
        return sum(amounts)
    return times_of(step) * max([_paid(case, loss.asset, step), *_amounts(expressions(step), unit)])


def _amounts(given: Iterable[Expr], unit: str) -> set[int]:
    return {each.value for each in given if isinstance(each, Num) and each.unit == unit}
