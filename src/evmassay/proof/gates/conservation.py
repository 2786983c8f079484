"""Conservation: a gain is net of all that the attacker pays, and comes out of what the victims lose."""

from evmassay.proof.case import Case
from evmassay.proof.losses import Loss
from evmassay.proof.verdict import Refusal
from evmassay.scenario.assets import dust
from evmassay.scenario.expressions import Ref
from evmassay.scenario.rewrite import expressions

_GATE = "conservation"
NO_GAIN = "does not end with what the honest parties lose"
LEAST_SHARE = 0.05
"""Of the loss, what a thief must end with."""


def _least_price(case: Case, asset: int) -> int:
    """Less than dust is a real price where honest trades have left the contracts little more than dust."""
    if all(flow[asset] <= 0 for flow in case.control.flows):
        return dust(case.assets[asset])
    held = sum(case.control.before_exit[name][asset] for name in case.stage.audited)
    return max(min(dust(case.assets[asset]), held // 10**6), 1)


def of_theft(case: Case, loss: Loss) -> Refusal | None:
    """There are no reference prices, so richer means better off in one asset and worse off in none."""
    run, who = case.attacked, case.attacker_name
    gain = case.gain(run, loss.asset)
    if gain < max(dust(case.assets[loss.asset]), LEAST_SHARE * loss.together):
        return Refusal(_GATE, f"{who} {NO_GAIN}")
    for other, asset in enumerate(case.assets):
        if -case.gain(run, other) >= _least_price(case, other):
            return Refusal(_GATE, f"{who} pays for it in {asset.name}, which makes it a trade")
    return None


def of_lock(case: Case, loss: Loss) -> Refusal | None:
    """Her cost is all that she puts at risk, whether or not she later gets it back."""
    run, who = case.attacked, case.attacker_name
    for other, asset in enumerate(case.assets):
        limit = 0.9 * loss.together if other == loss.asset else _least_price(case, other)
        if case.outlay(run, other) >= limit:
            return Refusal(_GATE, f"{who} has to put up more {asset.name} than the loss is shown to be worth")
    contracts = tuple(case.stage.audited)
    kept = case.net(run, contracts, loss.asset) - case.net(case.control, contracts, loss.asset)
    names_an_account = any(isinstance(e, Ref) for step in case.scenario.attack for e in expressions(step))
    if kept < loss.together / 2 and any(step.kind == "deploy" for step in case.scenario.attack):
        return Refusal(_GATE, "the assets may be in a contract of her own, so it must be shown as a theft")
    if kept < loss.together / 2 and not names_an_account:
        return Refusal(_GATE, "the assets went to an account that the code itself names")
    return None
