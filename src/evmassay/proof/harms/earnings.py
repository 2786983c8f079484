"""Credit is paid for: what a stake has earned is minted once, and not each time that she asks."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.verdict import Harm
from evmassay.scenario.assets import dust
from evmassay.scenario.model import Call, Steps, Wait


def forgeries(case: Case) -> Iterator[Harm]:
    """A faucet pays as often, but it needs neither a stake nor time."""
    steps, who = case.scenario.steps, case.attacker_name
    last = steps[case.last_attack]
    if not isinstance(last, Call):
        return
    call = replace(last, label=None, times=1)
    asked = [
        at for at, s in enumerate(steps) if isinstance(s, Call) and replace(s, label=None, times=1) == call
    ]
    before, everyone = steps[: asked[0]], tuple(case.start)
    if (len(asked) < 2 and last.times < 2) or not any(isinstance(step, Wait) for step in before):
        return

    def paid(past: Steps, times: int = 1) -> tuple[int, ...]:
        return case.at(past).flow((call,) * times, call.actor)

    once, often = paid(before), paid(before, policy.REPEATS)
    unstaked = paid(tuple(step for step in before if not case.scenario.is_attack(step)))
    at_once = paid(tuple(step for step in before if not isinstance(step, Wait)))
    for at, asset in enumerate(case.assets) if min(often) >= 0 else ():
        more = case.gain(case.attacked, at) - once[at]
        made = case.net(case.attacked, everyone, at) - case.net(case.control, everyone, at)
        is_earned = unstaked[at] == 0 and at_once[at] < policy.TRACE * once[at] and once[at] >= dust(asset)
        is_endless = often[at] >= policy.SAME * policy.REPEATS * once[at]
        if at and is_earned and is_endless and min(made, more) >= policy.SAME * once[at]:
            summary = (
                f"{who} has earned {case.amount(once[at], asset)}, and {call.name} mints that again "
                f"each time that she asks. She ends with {case.amount(more, asset)} too much."
            )
            gauge = case.holdings_gauge(case.attackers, at, f"{who}'s")
            yield Harm("forgery", summary, (gauge,), call.target, None, asset.name, more, "credit")
