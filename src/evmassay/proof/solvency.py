"""The first law's experiment: put the missing assets back, and see whether the books then pay her."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.plan.anybody import strangers_take
from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.scenario.assets import MINT, TRANSFER, Holdings, is_bare_transfer, minus
from evmassay.scenario.expressions import Expr, Num, Ref, Shown
from evmassay.scenario.model import Call, Force, Step, Steps, Wait, actor_of
from evmassay.scenario.rewrite import recast, rewrite


def still_owed(case: Case, victim: str, asset: int, short: int) -> int:
    """The fixed amount that she is owed: it is paid once it is there, and she gets no more if more is.

    A share of whatever the contract holds is no such promise, nor is what any stranger could collect, nor a
    sum that users are free to name, such as a grant that they vote her.
    """
    steps, net = case.scenario.steps, case.net(case.attacked, (victim,), asset)
    # Books that have gone wrong may promise her more than she has lost.
    for times in () if case.assets[asset].is_nft else (1, policy.LARGER_STAKES[-1]):
        enough = _refilled(case, victim, asset, short, times)
        owed = min(case.net(case.run((*steps, *enough)), (victim,), asset) - net, short) if enough else 0
        if owed >= policy.TRACE * short:
            break
    else:
        return 0
    plenty = _refilled(case, victim, asset, short, 2 * times)
    if not plenty or is_anybodys(case, victim, asset, short) or _is_hers_to_name(case, victim, asset, short):
        return 0
    once, twice = (
        case.claim((*steps, *refill, *case.scenario.way_out), (victim,), policy.ONE_CALL, asset, afresh=True)
        for refill in (enough, plenty)
    )
    return owed if twice.net[asset] - once.net[asset] < policy.TRACE * owed else 0


def _is_hers_to_name(case: Case, victim: str, asset: int, amount: int) -> bool:
    """Whether no user has paid it in, and she would get twice as much if users had doubled each sum."""

    def doubled(expr: Expr) -> Expr:
        is_a_sum = isinstance(expr, Num) and (expr.value == amount or (expr.unit and expr.value < amount))
        return Num(2 * expr.value) if isinstance(expr, Num) and is_a_sum else expr

    def asking(step: Step) -> Step:
        is_a_users = actor_of(step) in (victim, *case.honest[:-1])
        return rewrite(step, doubled) if is_a_users and step not in paying else step

    if case.paid_in(case.control, case.honest, asset):
        return False
    usual = (case.scenario.steps, case.scenario.way_out)
    told = case.run((*case.control_steps, *case.scenario.way_out), ())
    paying = [step for step, flow in zip(told.steps, told.flows, strict=True) if min(flow) < 0]
    greedy = tuple(tuple(map(asking, part)) for part in usual)
    if greedy == usual:
        return False
    refill = _refilled(case, victim, asset, amount, policy.LARGER_STAKES[-1])
    less, more = (
        case.net(case.run((*steps, *refill), way_out), (victim,), asset) for steps, way_out in (usual, greedy)
    )
    return more - less >= policy.SAME * amount


def is_a_race(case: Case, victim: str, asset: int, at: int) -> bool:
    """Whether the books promise the same assets to her and to the attacker, before the wait at this place.

    If she leaves first, the attacker's later steps go unpaid. They are paid the same again once the assets
    are put back, or else she has been paid the attacker's part too.
    """
    steps, gain = case.scenario.steps, case.gain(case.attacked, asset)
    wait = steps[at]
    assert isinstance(wait, Wait)
    effort = replace(policy.INFORMED, longest_wait=policy.GROWTH * wait.seconds)
    hers = case.claim(steps[:at], (victim,), effort, asset)
    left = (*steps[:at], *hers.steps)
    refill = _refilled(case, victim, asset, gain, policy.LARGER_STAKES[-1]) if gain > 0 else ()
    unpaid, paid = (case.run((*left, *each, *steps[at:]), ()) for each in ((), refill))
    if not unpaid.failure or case.gain(unpaid, asset) >= policy.MOST * gain:
        return False
    lent = sum(
        flow[asset]
        for step, flow in zip(paid.steps, paid.flows, strict=True)
        if step in refill and case.scenario.is_attack(step)
    )
    is_owed = policy.MOST * gain <= case.gain(paid, asset) - lent <= policy.GROWTH * gain
    return is_owed or hers.net[asset] - case.net(case.control, (victim,), asset) >= policy.SAME * gain


def is_anybodys(case: Case, victim: str, asset: int, amount: int, *, with_funds: bool = False) -> bool:
    """Whether her way out would pay a stranger too. `with_funds`, he can pay what it costs."""
    takes = [strangers_take(case.at(case.control_steps), case.scenario.way_out, victim)]
    if with_funds or any(is_bare_transfer(step, case.stage.audited) for step in case.control_steps):
        takes.append(_picked_up(case, victim))
    return any(case.valuation.of(take)[asset] >= policy.MOST * amount for take in takes)


def _picked_up(case: Case, victim: str) -> Holdings:
    """To pick up a gift may take funds. So one who has them takes her way out, with her numbers."""
    stage, funded = case.at(case.control_steps), case.attackers[0]

    def known(expr: Expr) -> Expr:
        value = stage.maybe(expr) if isinstance(expr, Shown) else None
        return expr if value is None else Num(value)

    held = stage.holdings(funded)
    stage.play(recast(tuple(rewrite(step, known) for step in case.scenario.way_out), victim, funded))
    return minus(stage.holdings(funded), held)


def _refilled(case: Case, victim: str, asset: int, short: int, times: int) -> Steps:
    """Steps that give each contract what it lacks, so many times over. Empty if nobody has that much."""
    usual, now = case.control.before_exit, case.attacked.before_exit
    holders = [name for name in case.stage.holders if usual[name][asset] > case.control.end[name][asset]]
    holders = holders or [name for name in case.stage.holders if usual[name][asset]]
    stage, taken = case.at(case.scenario.steps), []
    for holder in holders:
        amount = times * max(usual[holder][asset] - now[holder][asset], short)
        for at in (asset, *case.valuation.converted * (asset == case.valuation.base)):
            paying = (
                step
                for step in _payments(case, victim, at, holder, amount)
                if _arrives(case, step, holder, at)
            )
            taken += [step for step in [next(paying, None)] if step]
    stage.back(case.origin)
    return tuple(taken)


def _payments(case: Case, victim: str, asset: int, to: str, amount: int) -> Iterator[Step]:
    token, scenario = case.assets[asset].name, case.scenario
    others = [a.name for a in scenario.actors if a.name != victim and not a.operator][::-1]
    if not asset:
        yield from (Force(name, to, Num(amount)) for name in others)
        return
    if scenario.is_stand_in(token):
        yield Call(scenario.deployer, token, MINT, (Ref(to), Num(amount)))
    holders = (name for name in case.stage.actors[::-1] if name != victim)
    yield from (Call(name, token, TRANSFER, (Ref(to), Num(amount))) for name in holders)


def _arrives(case: Case, step: Step, to: str, asset: int) -> bool:
    held = case.stage.holdings(to)[asset]
    return case.stage.do(step).ok and case.stage.holdings(to)[asset] > held
