"""Credit is paid for: a pledge must not have far more minted against it than it has in the plain way."""

from collections.abc import Iterator
from fractions import Fraction

from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates import purchase
from evmassay.proof.gates.price import is_far_below_the_price
from evmassay.proof.losses import Loss
from evmassay.proof.sizes import resized
from evmassay.proof.verdict import Harm, Refusal
from evmassay.scenario.assets import TOTAL_SUPPLY, dust
from evmassay.scenario.expressions import View


def forgeries(case: Case) -> Iterator[Harm | Refusal]:
    """Nobody need hold the token yet: whoever takes it later bears the loss."""
    run, who, scenario = case.attacked, case.attacker_name, case.scenario
    gains = [case.gain(run, at) for at in range(len(case.assets))]
    pledged = [at for at, asset in enumerate(case.assets) if -gains[at] >= dust(asset)]
    for at, asset in enumerate(case.assets) if len(pledged) == 1 and scenario.is_one_turn else ():
        if not at or asset.is_nft or gains[at] < dust(asset):
            continue
        supply = View(asset.name, TOTAL_SUPPLY)
        usual, now = (case.at(steps).maybe(supply) or 0 for steps in (case.control_steps, scenario.steps))
        # The issuer stands in for the holders to come.
        loss = Loss(scenario.deployer, at, 0, 0, gains[at], gains[at])
        if now - usual >= gains[at] and _has_a_size(case, at) and is_far_below_the_price(case, loss):
            price = case.amount(-gains[pledged[0]], case.assets[pledged[0]])
            summary = (
                f"{who} has {case.amount(gains[at], asset)} minted against {price}, "
                "far more than the same payment gets anybody in the plain way."
            )
            gauges = (case.holdings_gauge(case.attackers, at, f"{who}'s"),)
            harm = Harm("forgery", summary, gauges, asset.name, None, asset.name, gains[at], "credit")
            yield purchase.instant(case, harm) or harm


def _has_a_size(case: Case, asset: int) -> bool:
    """Whether what is minted follows her amounts. A faucet for members pays the same whatever they are."""
    steps, is_attack, gain = case.scenario.steps, case.scenario.is_attack, case.gain(case.attacked, asset)
    for factor in (Fraction(1, 2), Fraction(2)):
        run = case.run(tuple(resized(step, factor) if is_attack(step) else step for step in steps))
        if run.failure is None and abs(case.gain(run, asset) - gain) > policy.NEGLIGIBLE * gain:
            return True
    return False
