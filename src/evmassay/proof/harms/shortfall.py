"""Theft and lock: an honest party gets back less than is hers."""

from collections.abc import Iterator

from evmassay.proof.case import Case
from evmassay.proof.gates import careful, conservation, grant, ordinary
from evmassay.proof.gates.conduct import grants
from evmassay.proof.harms import valued
from evmassay.proof.losses import Loss, losses
from evmassay.proof.verdict import Harm, HarmKind, Refusal
from evmassay.scenario import words


def thefts(case: Case) -> Iterator[Harm | Refusal]:
    yield from valued.thefts(case)
    for loss in losses(case):
        yield conservation.of_theft(case, loss) or _judged(case, loss, "theft")


def locks(case: Case) -> Iterator[Harm | Refusal]:
    for loss in losses(case):
        if conservation.of_theft(case, loss):
            yield conservation.of_lock(case, loss) or _judged(case, loss, "lock")


def _judged(case: Case, loss: Loss, kind: HarmKind) -> Harm | Refusal:
    if grants(case.scenario):
        return grant.exceeded(case, loss) or careful.victim(case, loss) or _harm(case, loss, kind)
    return ordinary.path(case, loss, kind) or careful.victim(case, loss) or _harm(case, loss, kind)


def _harm(case: Case, loss: Loss, kind: HarmKind) -> Harm:
    asset, victim = case.assets[loss.asset], words.person(loss.victim)
    who = case.attacker_name
    gauges = [
        case.holdings_gauge((loss.victim,), asset, f"{victim}'s"),
        case.holdings_gauge(case.honest, asset, "all honest parties'"),
    ]
    paid = case.paid_in(case.control, (loss.victim,), loss.asset)
    got, usual = (case.net(run, (loss.victim,), loss.asset) + paid for run in (case.attacked, case.control))
    if got < 0:
        summary = f"{victim} loses {case.amount(-got, asset)} from the wallet; without {who}, nothing."
    else:
        verb = "gets back" if paid else "can collect"
        summary = f"{victim} {verb} {case.amount(got, asset)}; without {who}, {case.amount(usual, asset)}."
    gain = case.gain(case.attacked, loss.asset)
    allowed = grant.allowance(case, loss) if grants(case.scenario) else 0
    if kind == "theft":
        gauges.append(case.holdings_gauge(case.attackers, asset, f"{who}'s"))
        within = f", of which she was granted {case.amount(allowed, asset)}" if allowed else ""
        summary += f" {who} gains {case.amount(gain, asset)}{within}."
    elif gain > 0:
        summary += f" {who} gains {case.amount(gain, asset)}."
    else:
        summary += f" It costs {who} {case.amount(-gain, asset) if gain < 0 else 'only gas'}."
    lost = loss.together - allowed
    return Harm(kind, words.sentence(summary), tuple(gauges), None, loss.victim, asset.name, lost)
