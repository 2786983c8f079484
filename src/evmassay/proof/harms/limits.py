"""Forgery: a function that is re-entered hands out more than its own check allows."""

from collections.abc import Iterator

from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.tricks import unrolled
from evmassay.proof.verdict import Harm
from evmassay.scenario.assets import dust
from evmassay.scenario.model import Call, Callback, door_of


def forgeries(case: Case) -> Iterator[Harm]:
    """The same calls, made one after the other in any order, are refused, and get her less."""
    scenario, run = case.scenario, case.attacked
    inner = {door_of(call) for step in scenario.attack if isinstance(step, Callback) for call in step.calls}
    doors = [s for s in scenario.attack if isinstance(s, Call) and door_of(s) in inner]
    if not doors or not scenario.is_one_turn or case.pays_anything(run):
        return
    issued = [
        (at, asset)
        for at, asset in enumerate(case.assets)
        if (case.gain(run, at) >= dust(asset) and _is_minted(case, at)) or _is_a_stock(case, at)
    ]
    openly = [case.run(story) for story in unrolled(case)] if issued else []
    for at, asset in issued:
        gain, most = case.gain(run, at), max(case.gain(each, at) for each in openly)
        if 0 < (1 + policy.MATERIAL) * most <= gain and _is_refused(case, doors[-1]):
            summary = (
                f"{case.attacker_name} gets {case.amount(gain, asset)} by re-entering {doors[-1].name}; "
                f"with the same calls one after the other, at most {case.amount(most, asset)}."
            )
            gauge = case.holdings_gauge(case.attackers, at, f"{case.attacker_name}'s")
            doubt = "no user is shown to lose, and a limit for each account can be passed with more accounts"
            home = asset.name if _is_minted(case, at) else doors[-1].target
            yield Harm("forgery", summary, (gauge,), home, None, asset.name, gain - most, "credit", doubt)


def _is_minted(case: Case, asset: int) -> bool:
    everyone = tuple(case.start)
    is_more = case.net(case.attacked, everyone, asset) > case.net(case.control, everyone, asset)
    return is_more and case.assets[asset].name in case.stage.audited


def _is_a_stock(case: Case, asset: int) -> bool:
    """Whether it comes out of the audited contracts. In a deployment that we guess, that is our own gift."""
    contracts = tuple(case.stage.audited)
    taken = case.net(case.control, contracts, asset) - case.net(case.attacked, contracts, asset)
    # A limit of a few wei is no rounding where the whole stock is hardly more.
    stock = sum(case.control.before_exit[name][asset] for name in contracts)
    least = min(dust(case.assets[asset]), policy.NEGLIGIBLE * stock)
    gain = case.gain(case.attacked, asset)
    return case.scenario.trusted is not None and gain >= least > 0 and taken >= policy.SAME * gain


def _is_refused(case: Case, outer: Call) -> bool:
    """Whether the inner calls of that function fail once the outer one is over."""
    steps = case.scenario.steps
    plain = tuple(step for step in steps[: steps.index(outer) + 1] if not isinstance(step, Callback))
    again = [
        call
        for step in steps
        if isinstance(step, Callback)
        for call in step.calls * min(step.times, policy.MOST_UNROLLED)
        if door_of(call) == door_of(outer)
    ]
    return not case.at(plain).succeeds(again)
