"""Conservation: a gain is net of all that the attacker pays, and comes out of what the victims lose."""

from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates.going_rate import is_no_price
from evmassay.proof.losses import Loss, poorer
from evmassay.proof.twins import repeats_pay
from evmassay.proof.verdict import Refusal
from evmassay.scenario import words
from evmassay.scenario.assets import dust, is_approval
from evmassay.scenario.expressions import Ref
from evmassay.scenario.rewrite import expressions, names_in, offers, recast

_GATE = "conservation"
NO_GAIN = "does not end with what the honest parties lose"
_AS_THEFT = "the attacker would have to end with them"


def _least_price(case: Case, asset: int) -> int:
    """Less than dust is a real price where honest use has left the contracts little more than dust."""
    if not any(flow[asset] for flow in case.control.flows):
        return dust(case.assets[asset])
    held = sum(case.control.before_exit[name][asset] for name in case.stage.holders)
    return max(min(dust(case.assets[asset]), held // policy.PRICE_OF_A_POOL), 1)


def of_theft(case: Case, loss: Loss) -> Refusal | None:
    """Among assets with no price, richer means better off in one and worse off in none."""
    run, who = case.attacked, case.attacker_name
    gain = case.gain(run, loss.asset)
    if gain < max(dust(case.assets[loss.asset]), policy.THIEFS_SHARE * loss.together):
        return Refusal(_GATE, f"{who} {NO_GAIN}", "she would have to take it out")
    for other, asset in enumerate(case.assets):
        # A seller who keeps the goods also goes without what an honest sale would have brought her later.
        cost = -case.gain(run, other)
        cost = min(cost, -case.net(run, case.attackers, other)) if offers(case.scenario) else cost
        if cost >= _least_price(case, other) and not (other != loss.asset and is_no_price(case, loss)):
            reason = f"{who} pays for it in {asset.name}, which makes it a trade"
            remedy = f"she would have to get her {asset.name} back, or far more for it than users get"
            return Refusal(_GATE, reason, remedy)
    return None


def of_lock(case: Case, loss: Loss) -> Refusal | None:
    """Her cost is all that she puts at risk, unless she has it back and the books still end short."""
    run, who = case.attacked, case.attacker_name
    for other, asset in enumerate(case.assets):
        limit = policy.SAME * loss.together if other == loss.asset else _least_price(case, other)
        cost = -case.gain(run, other) if loss.is_owed else case.outlay(run, other)
        if cost >= limit:
            reason = f"{who} has to put up more {asset.name} than the loss is shown to be worth"
            return Refusal(_GATE, reason, "it would have to cost her less than it costs the victim")
    contracts = case.stage.holders
    kept = case.net(run, contracts, loss.asset) - case.net(case.control, contracts, loss.asset)
    # Where the books are short of what she never paid, nothing has been sent anywhere.
    is_unpaid = loss.is_owed and any(
        case.gain(run, at) > 0 for at in range(len(case.assets)) if at != loss.asset
    )
    if kept >= policy.MOST * loss.together or is_unpaid or (loss.is_owed and repeats_pay(case, loss)):
        return None
    if any(step.kind == "deploy" for step in case.scenario.attack):
        reason = "the assets may be in a contract of her own, so it must be shown as a theft"
        return Refusal(_GATE, reason, _AS_THEFT)
    # Another honest party, such as the seller, is paid what the books still promise to a user.
    is_a_users = loss.is_owed and loss.victim != case.scenario.deployer and not loss.is_of_earnings
    is_misdirected = is_a_users and poorer(case, run, loss.asset) < policy.TRACE * loss.short
    if not (is_misdirected or _names_another(case, loss)):
        return Refusal(_GATE, "the assets went to an account that the code itself names", _AS_THEFT)
    if payee := _paid_his_own_due(case, loss):
        reason = f"{who} only has {words.person(payee)} paid, whose own call would cost the victim as much"
        return Refusal(_GATE, reason, _AS_THEFT)
    is_gone = loss.together - max(kept, 0) - max(case.gain(run, loss.asset), 0) >= policy.MOST * loss.together
    if is_gone and case.scenario.trusted is not None and not loss.is_owed:
        return Refusal(_GATE, "the assets went to an account outside the story, as a handout may", _AS_THEFT)
    return None


def _paid_his_own_due(case: Case, loss: Loss) -> str | None:
    """Another honest party who gets the earnings, where the owner has stocked too little for both."""
    named = {name for step in case.scenario.attack for name in names_in(step)}
    if loss.victim in named or not loss.is_of_earnings:
        return None
    for payee in (name for name in case.honest if name in named):
        now, usual = (case.net(run, (payee,), loss.asset) for run in (case.attacked, case.control))
        if now - usual < policy.MOST * loss.short:
            continue
        his = case.scenario.steps
        for attacker in case.attackers:
            his = recast(his, attacker, payee)
        if his != case.scenario.steps and loss.recurs_in(case, case.run(his), policy.SAME):
            return payee
    return None


def _names_another(case: Case, loss: Loss) -> bool:
    """Whether the loss needs a call in which she names an account that is not hers."""
    naming = [
        step
        for step in case.scenario.attack
        if not is_approval(step)
        and any(isinstance(e, Ref) and e.name not in case.attackers for e in expressions(step))
    ]
    others = tuple(step for step in case.scenario.steps if step not in naming)
    return bool(naming) and not loss.recurs_in(case, case.run(others))
