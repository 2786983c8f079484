"""Honest use loses nothing: what she pays above the price must be hers again, or somebody else's."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.losses import shortfalls
from evmassay.proof.verdict import Harm
from evmassay.proof.way_out import with_best_way_out
from evmassay.scenario import words
from evmassay.scenario.model import Call
from evmassay.scenario.rewrite import overpayment

_DOUBT = "she could have paid the exact price, and the rest may be meant to be burnt"


def routes(case: Case) -> Iterator[Case]:
    """With a control in which one payment is smaller by the ether that is left when all have gone."""
    steps = case.scenario.steps
    paying = [(at, -flow[0]) for at, flow in enumerate(case.attacked.flows) if flow[0] < 0]
    if not paying:
        return
    leaving, _ = with_best_way_out(case, policy.ONE_LOOK)
    left = leaving.net(leaving.attacked, case.stage.holders, 0)
    for at, paid in reversed(paying):
        if isinstance(call := steps[at], Call) and call.times == 1 and policy.MATERIAL * paid <= left < paid:
            # A price that falls with time is a little higher in a draw with fewer transactions before it.
            yield leaving.with_step(at, replace(call, excess=int(left * policy.SAME)))


def locks(case: Case) -> Iterator[Harm]:
    """The smaller payment must change nothing for anybody, but that she keeps the difference."""
    call, ether = overpayment(case.scenario), case.assets[0]
    assert call
    attacked, control = case.attacked, case.control
    changed = [
        (name, at)
        for name in case.honest
        for at in range(len(case.assets))
        if abs(attacked.end[name][at] - control.end[name][at])
        > policy.CRUMB * abs(case.net(control, (name,), at))
    ]
    paid = case.paid_in(attacked, (call.actor,), 0)
    is_bought = any(case.net(control, (call.actor,), at) > 0 for at in range(1, len(case.assets)))
    for loss in shortfalls(case, attacked) if is_bought and changed == [(call.actor, 0)] else ():
        if (loss.victim, loss.asset) == changed[0] and loss.short >= policy.SAME * call.excess:
            who = words.person(call.actor)
            spent, enough = (case.amount(each, ether) for each in (paid, paid - loss.short))
            summary = f"{who} pays {spent} for what {enough} buys. Nobody can get the rest out."
            gauge = case.holdings_gauge((call.actor,), 0, f"{who}'s")
            harm = Harm("lock", words.sentence(summary), (gauge,), None, call.actor, ether.name, loss.short)
            yield replace(harm, law="honest use", doubt=_DOUBT)
