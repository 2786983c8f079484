"""Conservation: a gain is net of all that the attacker pays, and comes out of what the victims lose."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.losses import Loss
from evmassay.proof.twins import repeats_pay
from evmassay.proof.verdict import Refusal
from evmassay.scenario import abi
from evmassay.scenario.assets import TOKEN_PLUMBING, dust
from evmassay.scenario.expressions import Num, Ref
from evmassay.scenario.model import Call
from evmassay.scenario.rewrite import expressions, leaves, placed

_GATE = "conservation"
NO_GAIN = "does not end with what the honest parties lose"
A_TRADE = "which makes it a trade"
_AS_THEFT = "the attacker would have to end with them"


def _least_price(case: Case, asset: int) -> int:
    """Less than dust is a real price where honest trades have left the contracts little more than dust."""
    if all(flow[asset] <= 0 for flow in case.control.flows):
        return dust(case.assets[asset])
    held = sum(case.control.before_exit[name][asset] for name in case.stage.audited)
    return max(min(dust(case.assets[asset]), held // policy.PRICE_OF_A_POOL), 1)


def of_theft(case: Case, loss: Loss) -> Refusal | None:
    """Among assets with no price, richer means better off in one and worse off in none."""
    run, who = case.attacked, case.attacker_name
    gain = case.gain(run, loss.asset)
    if gain < max(dust(case.assets[loss.asset]), policy.THIEFS_SHARE * loss.together):
        return Refusal(_GATE, f"{who} {NO_GAIN}", "she would have to take it out")
    for other, asset in enumerate(case.assets):
        if -case.gain(run, other) >= _least_price(case, other):
            reason = f"{who} pays for it in {asset.name}, {A_TRADE}"
            return Refusal(_GATE, reason, f"she would have to get her {asset.name} back, or buy it back")
    return None


def of_lock(case: Case, loss: Loss) -> Refusal | None:
    """Her cost is all that she puts at risk, whether or not she later gets it back."""
    run, who = case.attacked, case.attacker_name
    for other, asset in enumerate(case.assets):
        limit = policy.SAME * loss.together if other == loss.asset else _least_price(case, other)
        if case.outlay(run, other) >= limit:
            reason = f"{who} has to put up more {asset.name} than the loss is shown to be worth"
            return Refusal(_GATE, reason, "it would have to cost her less than it costs the victim")
    contracts = tuple(case.stage.audited)
    kept = case.net(run, contracts, loss.asset) - case.net(case.control, contracts, loss.asset)
    if kept >= policy.MOST * loss.together or (loss.is_owed and repeats_pay(case, loss)):
        return None
    if any(step.kind == "deploy" for step in case.scenario.attack):
        reason = "the assets may be in a contract of her own, so it must be shown as a theft"
        return Refusal(_GATE, reason, _AS_THEFT)
    if not any(isinstance(e, Ref) for step in case.scenario.attack for e in expressions(step)):
        return Refusal(_GATE, "the assets went to an account that the code itself names", _AS_THEFT)
    is_gone = loss.together - max(kept, 0) - max(case.gain(run, loss.asset), 0) >= policy.MOST * loss.together
    if is_gone and case.scenario.trusted is not None and not loss.is_owed:
        return Refusal(_GATE, "the assets went to an account outside the story, as a handout may", _AS_THEFT)
    return None


def cheapest(case: Case, asset: int) -> Case:
    """The attack with a single wei for each amount of another asset that she pays."""
    run, steps = case.attacked, []
    for step, flow in zip(run.steps, run.flows, strict=True):
        pays = any(n < 0 and case.gain(run, at) < 0 for at, n in enumerate(flow) if at != asset)
        if pays and isinstance(step, Call) and case.scenario.is_attack(step):
            arguments = step.arguments
            for place, _, given in leaves(abi.input_types(step.function), step.arguments):
                if isinstance(given, Num) and -given.value in flow:
                    arguments = placed(arguments, place, replace(given, value=1))
            step = replace(step, arguments=arguments)
        steps.append(step)
    return case.varied(tuple(steps))


def is_underpaid(case: Case, loss: Loss) -> bool:
    """Whether she may name what she pays, and gets no more for a real price than for next to nothing."""
    gain = case.gain(case.attacked, loss.asset)
    for other in _with_a_real_price(case, loss):
        run = other.attacked
        pays = any(-case.gain(run, at) >= dust(a) for at, a in enumerate(case.assets) if at != loss.asset)
        if run.failure is None and pays and case.gain(run, loss.asset) <= policy.GROWTH * gain:
            return True
    return False


def _with_a_real_price(case: Case, loss: Loss) -> Iterator[Case]:
    prices = {int(asset.whole * policy.SLACK) for at, asset in enumerate(case.assets) if at != loss.asset}
    for at, call in enumerate(case.scenario.steps):
        if isinstance(call, Call) and case.scenario.is_attack(call) and call.function not in TOKEN_PLUMBING:
            for place, abi_type, given in leaves(abi.input_types(call.function), call.arguments):
                for price in sorted(prices) if abi.is_uint(abi_type) and isinstance(given, Num) else ():
                    if isinstance(given, Num) and given.value < policy.CRUMB * price:
                        yield case.with_step(
                            at, replace(call, arguments=placed(call.arguments, place, Num(price)))
                        )
