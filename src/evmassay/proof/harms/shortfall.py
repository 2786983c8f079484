"""Theft and lock: an honest party gets back less than is hers."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.plan.effort import QUICK, Effort
from evmassay.plan.knowledge import own_views
from evmassay.plan.timing import CENTURY
from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates import (
    careful,
    conservation,
    counterparty,
    default,
    grant,
    ordinary,
    ownership,
    pushed,
    wages,
)
from evmassay.proof.gates.involvement import grants, involving_her
from evmassay.proof.gates.kind import is_paid_in_another_kind
from evmassay.proof.gates.price import is_far_below_the_price
from evmassay.proof.harms import valued
from evmassay.proof.losses import Loss, losses
from evmassay.proof.signatures import has_a_void_one
from evmassay.proof.solvency import is_anybodys
from evmassay.proof.verdict import Harm, HarmKind, Refusal
from evmassay.scenario import words
from evmassay.scenario.expressions import View
from evmassay.scenario.model import Wait, actor_of
from evmassay.scenario.rewrite import offers


def thefts(case: Case) -> Iterator[Harm | Refusal]:
    yield from valued.thefts(case)
    for loss in losses(case, is_cheated=_is_cheated):
        yield conservation.of_theft(case, loss) or _judged(case, loss, "theft")


def _is_cheated(case: Case, loss: Loss) -> bool:
    """Whether what the victim gets instead is a price that the attacker has herself set, far too low."""
    gains = [case.gain(case.attacked, at) for at in range(len(case.assets))]
    is_switched = pushed.is_sold_short(case, loss) or is_paid_in_another_kind(case, loss)
    return is_switched or (
        case.scenario.is_one_turn
        and min(gains) < 0 < gains[loss.asset]
        and is_far_below_the_price(case, loss)
    )


def locks(case: Case) -> Iterator[Harm | Refusal]:
    for loss in losses(case):
        if conservation.of_theft(case, loss):
            yield conservation.of_lock(case, loss) or _uncollected(case, loss) or _judged(case, loss, "lock")


def cashed_out(case: Case, asset: int, effort: Effort = QUICK) -> Case:
    """The attack, after which she takes all that the books let her."""
    steps = case.scenario.steps
    effort = replace(effort, is_greedy=True)
    return case.varied((*steps, *case.claim(steps, case.attackers, effort, asset, afresh=True).steps))


def repaid(case: Case, asset: int, effort: Effort) -> Case:
    """The attack, after which she wins back what she has left of any other asset."""
    steps, run = case.scenario.steps, case.attacked
    for other in (at for at in range(len(case.assets)) if at != asset and case.gain(run, at) < 0):
        steps += case.claim(steps, case.attackers, effort, other, afresh=True).steps
    return case.varied(steps)


def _uncollected(case: Case, loss: Loss) -> Refusal | None:
    """What she could still collect is her gain, and is judged as one."""
    if loss.is_owed:
        return None
    cashed = cashed_out(case, loss.asset)
    if cashed.gain(cashed.attacked, loss.asset) < policy.MOST * loss.together:
        return _hers_if_she_stays(case, loss)
    found = list(thefts(cashed))
    if any(isinstance(each, Harm) for each in found):
        return None
    reason = f"{case.attacker_name} has only not collected it, and it is hers by right"
    why = next((each for each in found if isinstance(each, Refusal)), Refusal("conservation", ""))
    return replace(why, reason=f"{reason}: {why.reason}" if why.reason else reason)


def _hers_if_she_stays(case: Case, loss: Loss) -> Refusal | None:
    """A fee for leaving first may go to whoever stays. That is not locked, and she has only stayed."""
    if not case.stakes or ordinary.needs_a_trick(case, loss):
        return None
    told, effort = (*case.scenario.steps, *case.scenario.way_out), replace(policy.ONE_CALL, is_greedy=True)
    hers = case.claim(told, case.attackers, effort, loss.asset, afresh=True)
    if hers.net[loss.asset] < policy.MOST * loss.together:
        return None
    reason = (
        f"it goes to whoever stays longer, and {case.attacker_name} can collect it once the victim has left"
    )
    return Refusal("conservation", reason, "it would have to be within nobody's reach")


def _judged(case: Case, loss: Loss, kind: HarmKind) -> Harm | Refusal:
    scenario = case.scenario
    if refusal := ordinary.by_the_clock(case, loss):
        return refusal
    if offers(scenario):
        if refusal := careful.pays_it_away(case, loss):
            return refusal
        if wages.is_her_payee(case, loss.victim):
            return wages.unearned(case, loss) or _harm(case, loss, kind)
        return counterparty.undelivered(case, loss) or default.in_time(case, loss) or _harm(case, loss, kind)
    if grants(scenario):
        refusal = grant.exceeded(case, loss)
    else:
        refusal = counterparty.as_a_payee(case, loss) if involving_her(scenario) else None
        refusal = refusal or ordinary.path(case, loss, kind)
        refusal = refusal or (None if ordinary.needs_a_trick(case, loss) else ownership.hers(case, loss))
    refusal = refusal or careful.victim(case, loss) or pushed.unlimited(case, loss)
    return refusal or default.in_time(case, loss) or _harm(case, loss, kind)


def _harm(case: Case, loss: Loss, kind: HarmKind) -> Harm:
    asset, victim = case.assets[loss.asset], words.person(loss.victim)
    who = case.attacker_name
    gauges = [case.holdings_gauge((loss.victim,), loss.asset, f"{victim}'s")]
    together = case.holdings_gauge(case.honest, loss.asset, "all honest parties'")
    # What the books owe her may have been paid to another honest party.
    gauges += [together] if together.control - together.attack >= policy.MOST * loss.together else []
    got, usual = (
        case.net(run, (loss.victim,), loss.asset) + loss.paid for run in (case.attacked, case.control)
    )
    other = "payer" if wages.is_her_payee(case, loss.victim) else "seller"
    without = f"from an honest {other}" if offers(case.scenario) else f"without {who}"
    if got < 0:
        instead = f"she gets back {case.amount(usual, asset)}" if usual > 0 else "nothing"
        summary = f"{victim} loses {case.amount(-got, asset)} from the wallet; {without}, {instead}."
    else:
        verb = "gets back" if loss.paid else "can collect"
        summary = f"{victim} {verb} {case.amount(got, asset)}; {without}, {case.amount(usual, asset)}."
    gain = case.gain(case.attacked, loss.asset)
    allowed = grant.allowance(case, loss) if grants(case.scenario) else 0
    if kind == "theft":
        gauges.append(case.holdings_gauge(case.attackers, loss.asset, f"{who}'s"))
        within = f", of which she was granted {case.amount(allowed, asset)}" if allowed else ""
        summary += f" {who} gains {case.amount(gain, asset)}{within}."
    elif gain > 0:
        summary += f" {who} gains {case.amount(gain, asset)}."
    else:
        summary += f" It costs {who} {case.amount(-gain, asset) if gain < 0 else 'only gas'}."
    harm = Harm(
        kind, words.sentence(summary), tuple(gauges), None, loss.victim, asset.name, loss.together - allowed
    )
    return replace(harm, law="solvency" if loss.is_owed else "claims", doubt=_doubt(case, loss))


def _doubt(case: Case, loss: Loss) -> str | None:
    if wages.is_her_payee(case, loss.victim):
        return "the payer may be meant to be free to take back what has not been collected"
    if offers(case.scenario):
        return "the victim buys from the attacker, and might have seen what she was buying"
    if has_a_void_one(case):
        return "it needs a signer that is left unset, which a user or the owner could avoid"
    later = (*case.scenario.steps, Wait(CENTURY), *case.scenario.way_out)
    if not loss.shown_in(case, case.run(later, ())):
        return "she gets it back if she waits for more than a year"
    if any(counterparty.may_be_a_role(case, step) for step in involving_her(case.scenario)):
        return "an honest party has named the attacker, which may have been meant to let her take more"
    is_users = loss.victim != case.scenario.deployer and not loss.is_owed
    if not (is_users and is_anybodys(case, loss.victim, loss.asset, loss.short)):
        return None
    if not _is_booked(case, loss):
        return "no view shows that the assets are kept for the victim, and her way out would pay anybody"
    if case.scenario.trusted is not None and loss.victim not in map(actor_of, case.scenario.steps):
        return "the victim has only been named to the contract, and her way out would pay anybody"
    return None


def _is_booked(case: Case, loss: Loss) -> bool:
    stage = case.at(case.control_steps)
    getters = (View(name, f.signature) for name, f in stage.views() if len(f.outputs) == 1)
    if stage.addresses[loss.victim] in map(stage.maybe, getters):
        return True
    views = list(own_views(stage, loss.victim))
    return list(map(stage.maybe, views)) != list(map(case.at(()).maybe, views))
