"""Credit is paid for: a pledge must not have far more minted against it than it has in the plain way."""

from collections.abc import Iterator
from fractions import Fraction

from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates import purchase
from evmassay.proof.gates.price import is_far_below_the_price
from evmassay.proof.losses import Loss
from evmassay.proof.sizes import resized
from evmassay.proof.twins import then_leaving
from evmassay.proof.verdict import Harm, Refusal
from evmassay.scenario.assets import TOTAL_SUPPLY, dust
from evmassay.scenario.expressions import View
from evmassay.scenario.model import Steps


def forgeries(case: Case) -> Iterator[Harm | Refusal]:
    """Nobody need hold the token yet: whoever takes it later bears the loss."""
    run, who, scenario = case.attacked, case.attacker_name, case.scenario
    gains = [case.gain(run, at) for at in range(len(case.assets))]
    pledged = [at for at, asset in enumerate(case.assets) if -gains[at] >= dust(asset)]
    for at, asset in enumerate(case.assets) if len(pledged) < 2 and scenario.is_one_turn else ():
        if not at or asset.is_nft or gains[at] < dust(asset):
            continue
        if _issued(case, scenario.steps, at) - _issued(case, case.control_steps, at) < gains[at]:
            continue
        # The issuer stands in for the holders to come.
        loss = Loss(scenario.deployer, at, 0, 0, gains[at], gains[at])
        is_unbacked = is_far_below_the_price if pledged else _keeps_both
        if _has_a_size(case, at) and is_unbacked(case, loss):
            summary = f"{who} has {case.amount(gains[at], asset)} minted against "
            if pledged:
                summary += case.amount(-gains[pledged[0]], case.assets[pledged[0]])
                summary += ", far more than the same payment gets anybody in the plain way."
            else:
                summary += "a pledge, and takes the pledge back without repaying."
            gauges = (case.holdings_gauge(case.attackers, at, f"{who}'s"),)
            harm = Harm("forgery", summary, gauges, asset.name, None, asset.name, gains[at], "credit")
            yield purchase.instant(case, harm) or harm


def _issued(case: Case, steps: Steps, asset: int) -> int:
    """Its supply, or for a token that states none, all that the parties and the contracts hold."""
    stage = case.at(steps)
    stated = stage.maybe(View(case.assets[asset].name, TOTAL_SUPPLY))
    return stage.total(stage.start)[asset] if stated is None else stated


def _keeps_both(case: Case, loss: Loss) -> bool:
    """Whether one who pledges, borrows and then leaves as anybody does ends with only one of the two."""
    run, is_attack = case.attacked, case.scenario.is_attack
    told = list(zip(run.steps, run.flows, strict=True))
    taking = next(
        (at for at, (step, flow) in enumerate(told) if is_attack(step) and flow[loss.asset] > 0), None
    )
    if taking is None or min(run.flows[taking]) < 0 or not case.pays_anything(run):
        return False
    plain = (
        *(step for step, flow in told[:taking] if not is_attack(step) or max(flow) <= 0),
        run.steps[taking],
    )
    borrowed, left = case.run(plain), then_leaving(case, plain)
    owed = [at for at, asset in enumerate(case.assets) if -case.gain(borrowed, at) >= dust(asset)]
    is_repaid = case.gain(left, loss.asset) <= policy.SLACK * case.gain(borrowed, loss.asset)
    is_held = any(case.gain(left, at) <= policy.TRACE * case.gain(borrowed, at) for at in owed)
    return borrowed.failure is None and bool(owed) and (is_repaid or is_held)


def _has_a_size(case: Case, asset: int) -> bool:
    """Whether what is minted follows her amounts. A faucet for members pays the same whatever they are."""
    steps, is_attack, gain = case.scenario.steps, case.scenario.is_attack, case.gain(case.attacked, asset)
    for factor in (Fraction(1, 2), Fraction(2)):
        run = case.run(tuple(resized(step, factor) if is_attack(step) else step for step in steps))
        if run.failure is None and abs(case.gain(run, asset) - gain) > policy.NEGLIGIBLE * gain:
            return True
    return False
