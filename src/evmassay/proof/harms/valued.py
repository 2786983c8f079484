"""Theft across assets: a trade at a bad price, under an assumption that gives reference prices."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from evmassay.plan.entries import Newcomer
from evmassay.plan.guesses import DAY
from evmassay.plan.timing import YEAR
from evmassay.proof import prices
from evmassay.proof.case import Case, Run
from evmassay.proof.gates import careful
from evmassay.proof.gates.conduct import borrows_a_note, grants
from evmassay.proof.gates.conservation import LEAST_SHARE, NO_GAIN
from evmassay.proof.losses import MATERIAL, Loss
from evmassay.proof.prices import Prices
from evmassay.proof.verdict import Harm, Refusal
from evmassay.scenario import words
from evmassay.scenario.assets import dust
from evmassay.scenario.assumptions import MOVING_MARKET, VISIBLE_MEMPOOL
from evmassay.scenario.expressions import Expr, Math, Now, Num
from evmassay.scenario.model import Call, Steps, Wait
from evmassay.scenario.rewrite import expressions, rewrite

_WIDEST_MOVE = 2


@dataclass(frozen=True)
class ValuedLoss(Loss):
    """Its amounts are worths, in the prices' base asset."""

    prices: Prices

    def shown_in(self, case: Case, run: Run, share: float = 0.5) -> bool:
        return self.due - self.prices.net(case, run, (self.victim,)) >= share * self.short


def thefts(case: Case) -> Iterator[Harm | Refusal]:
    if grants(case.scenario):
        return
    if MOVING_MARKET in case.scenario.assumes:
        for loss in _losses(case, prices.of_feeds(case, case.control_steps), case.honest):
            yield _conserved(case, loss) or _ignores_the_market(case, loss) or _harm(case, loss)
    for at, call in _sandwiched(case) if VISIBLE_MEMPOOL in case.scenario.assumes else ():
        before = sum(not case.scenario.is_attack(step) for step in case.scenario.steps[:at])
        rate = prices.of_trade(case.control.flows[before])
        for loss in _losses(case, rate, (call.actor,)) if rate else ():
            yield _conserved(case, loss) or _unprotected(case, loss, at, call) or _harm(case, loss)


def _losses(case: Case, rates: Prices, victims: tuple[str, ...]) -> Iterator[ValuedLoss]:
    attacked, control = case.attacked, case.control
    together = rates.net(case, control, case.honest) - rates.net(case, attacked, case.honest)
    for victim in victims:
        due = rates.net(case, control, (victim,))
        short = due - rates.net(case, attacked, (victim,))
        assets = range(len(case.assets))
        paid = (
            max(case.paid_in(control, (victim,), at), -case.net(attacked, (victim,), at)) for at in assets
        )
        stake = max(rates.worth(tuple(paid)) + max(due, 0), short)
        is_compensated = any(
            attacked.end[victim][at] > control.end[victim][at] for at in assets if not rates.each[at]
        )
        least = max(dust(case.assets[rates.base]), MATERIAL * stake)
        if min(short, together) >= least and not is_compensated:
            yield ValuedLoss(victim, rates.base, due, short, stake, together, rates)


def _gain(case: Case, loss: ValuedLoss, run: Run) -> int:
    return loss.prices.worth(tuple(case.gain(run, at) for at in range(len(case.assets))))


def _conserved(case: Case, loss: ValuedLoss) -> Refusal | None:
    unpriced = (at for at, price in enumerate(loss.prices.each) if not price)
    pays_more = any(case.gain(case.attacked, at) < 0 for at in unpriced)
    if pays_more or _gain(case, loss, case.attacked) < LEAST_SHARE * loss.together:
        return Refusal("conservation", f"{case.attacker_name} {NO_GAIN}")
    return None


def _sandwiched(case: Case) -> Iterator[tuple[int, Call]]:
    """The honest call that the attacker goes around, if all her steps are right beside it."""
    steps, is_attack = case.scenario.steps, case.scenario.is_attack
    hers = [at for at, step in enumerate(steps) if is_attack(step)]
    inside = [at for at in range(hers[0], hers[-1]) if at not in hers]
    if len(inside) == 1 and isinstance(call := steps[inside[0]], Call) and call.times == 1:
        yield inside[0], call


def _unprotected(case: Case, loss: ValuedLoss, at: int, call: Call) -> Refusal | None:
    """She would use any limit that works, in this function or in another that makes the same trade."""
    reason = careful.stale_id(case, loss) or careful.loose_limits(case, loss)
    past = tuple(step for step in case.scenario.steps[:at] if not case.scenario.is_attack(step))
    signs = [(n > 0) - (n < 0) for n in case.control.flows[len(past)]]
    for use in [] if reason else Newcomer(case.at(past), call.actor).uses():
        same_trade = [(n < 0) - (n > 0) for n in use.paid] == signs and use.key != (
            call.target,
            call.function,
        )
        if same_trade and careful.has_a_limit(case, (*past, *use.calls[:-1]), use.calls[-1]):
            reason = "another function makes the same trade, with a limit that protects her"
    return Refusal("careful victim", reason) if reason else None


def _ignores_the_market(case: Case, loss: ValuedLoss) -> Refusal | None:
    """It must trade at the old price. A contract that follows the market, as by liquidating, is sound."""
    steps = case.scenario.steps
    at_first = prices.of_feeds(case, ())
    traded = [at for at, price in enumerate(at_first.each) if at and price and _moves(case, at)]
    if len(traded) < len(prices.feeds(case)):
        return Refusal("careful victim", "a feed prices a token that nobody trades: it may be the wrong feed")
    for old, new in zip(at_first.each, loss.prices.each, strict=True):
        if old > new * _WIDEST_MOVE or new > old * _WIDEST_MOVE:
            return Refusal("ordinary path", "the market more than doubles or halves")
    still = case.varied(tuple(Wait(1) if prices.is_move(case, step) else step for step in steps))
    last_move = max((at for at, step in enumerate(steps) if prices.is_move(case, step)), default=len(steps))
    trades = (
        at
        for at in range(last_move, len(steps))
        if case.scenario.is_attack(steps[at]) and any(case.attacked.flows[at])
    )
    trade = next(trades, None)
    if trade is None or any(map(any, _her_flows(case, last_move))):
        return Refusal("ordinary path", "she trades before the market moves, as anyone who bets on it does")
    flows = zip(case.attacked.flows[trade], still.attacked.flows[trade], strict=True)
    if any(abs(moved - unmoved) > abs(moved) // 100 for moved, unmoved in flows):
        return Refusal("ordinary path", "the contract follows the market: she trades at the going price")
    if at_first.worth(still.attacked.flows[trade]) > loss.short / 4:
        return Refusal("ordinary path", "the feed and the contract disagree before the market moves")
    return _expires(case, last_move)


def _moves(case: Case, asset: int) -> bool:
    return any(flow[asset] for flow in case.attacked.flows)


def _her_flows(case: Case, until: int) -> Iterator[tuple[int, ...]]:
    run = case.attacked
    return (
        flow
        for step, flow in zip(run.steps[:until], run.flows, strict=False)
        if case.scenario.is_attack(step)
    )


def _expires(case: Case, move: int) -> Refusal | None:
    """An offer that its maker could have given a deadline would have had a tight one."""
    steps, now = case.scenario.steps, case.at(()).chain.now()
    stories = [steps] * any(borrows_a_note(case.scenario, step) for step in steps)
    for step in steps[:move]:
        for expr in expressions(step):
            is_literal = isinstance(expr, Num) and not expr.unit and expr.value > now
            if is_literal or (isinstance(expr, Math) and Now() in (expr.left, expr.right)):
                stories.append(_with(steps, expr, Num(now + DAY)))
    for story in stories:
        prompt = tuple(step for step in story if not isinstance(step, Wait))
        late = (*story[:move], Wait(100 * YEAR), *story[move:])
        if case.run(prompt).failure is None and case.run(late).failure is not None:
            return Refusal("careful victim", "the offer has a deadline, which its maker would set tight")
    return None


def _with(steps: Steps, old: Expr, new: Expr) -> Steps:
    return tuple(rewrite(step, lambda expr: new if expr == old else expr) for step in steps)


def _harm(case: Case, loss: ValuedLoss) -> Harm:
    asset, victim = case.assets[loss.asset], words.person(loss.victim)
    sides = {f"{victim}'s": (loss.victim,), "all honest parties'": case.honest}
    gauges = tuple(
        case.gauge(f"The worth of {whose} assets", loss.prices.held_by(case, holders), asset.name)
        for whose, holders in {**sides, f"{case.attacker_name}'s": case.attackers}.items()
    )
    rates = " and ".join(
        f"{case.amount(loss.prices.worth(_one(case, at)), asset)} for each {case.assets[at].name}"
        for at, price in enumerate(loss.prices.each)
        if price and at != loss.asset
    )
    summary = (
        f"At {rates}, {victim} ends {case.amount(loss.short, asset)} poorer than without "
        f"{case.attacker_name}, who gains {case.amount(_gain(case, loss, case.attacked), asset)}."
    )
    return replace(Harm("theft", summary, gauges), victim=loss.victim, unit=asset.name, amount=loss.together)


def _one(case: Case, asset: int) -> tuple[int, ...]:
    return tuple(kind.whole * (at == asset) for at, kind in enumerate(case.assets))
