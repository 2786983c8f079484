"""Theft across assets: a trade at a bad price, under an assumption that gives reference prices."""

from collections.abc import Iterator

from evmassay.plan.entries import Newcomer
from evmassay.plan.guesses import DAY
from evmassay.plan.timing import CENTURY
from evmassay.plan.worth import ONE, Valuation
from evmassay.proof import policy, prices
from evmassay.proof.case import Case
from evmassay.proof.gates import careful, conservation
from evmassay.proof.gates.involvement import grants, involving_her
from evmassay.proof.gates.secrets import borrows_a_note
from evmassay.proof.losses import Loss, least_loss, shortfalls
from evmassay.proof.verdict import Harm, Refusal
from evmassay.scenario import words
from evmassay.scenario.assumptions import MOVING_MARKET, VISIBLE_MEMPOOL
from evmassay.scenario.expressions import Expr, Math, Now, Num
from evmassay.scenario.model import Call, Steps, Wait
from evmassay.scenario.rewrite import expressions, moves_a_price, offers, with_another


def thefts(case: Case) -> Iterator[Harm | Refusal]:
    scenario = case.scenario
    if grants(scenario) or involving_her(scenario) or offers(scenario):
        return
    if MOVING_MARKET in scenario.assumes:
        for priced, loss in _losses(case, prices.of_feeds(case, case.control_steps), case.honest):
            yield (
                conservation.of_theft(priced, loss)
                or _ignores_the_market(case, priced, loss)
                or _harm(priced, loss)
            )
    for at, call in _sandwiched(case) if VISIBLE_MEMPOOL in scenario.assumes else ():
        rate = prices.of_trade(case, case.control.flows[len(case.usual_past(at))])
        for priced, loss in _losses(case, rate, (call.actor,)) if rate else ():
            yield (
                conservation.of_theft(priced, loss)
                or _unprotected(case, priced, loss, at, call)
                or _harm(priced, loss)
            )


def _losses(case: Case, rates: Valuation, victims: tuple[str, ...]) -> Iterator[tuple[Case, Loss]]:
    """A trade's stake is all that she gives in it, and not what is left once she has been paid."""
    priced, assets = Case(case.stage, case.origin, case.scenario, rates), range(len(case.assets))
    attacked, control = case.attacked, case.control
    for loss in shortfalls(priced, priced.attacked):
        victim = (loss.victim,)
        if loss.asset != rates.base or loss.victim not in victims:
            continue
        given = (max(case.paid_in(control, victim, at), -case.net(attacked, victim, at)) for at in assets)
        stake = max(rates.of(tuple(given))[rates.base] + max(loss.due, 0), loss.short)
        is_compensated = any(
            case.net(attacked, victim, at) > case.net(control, victim, at)
            for at in assets
            if not rates.rates[at]
        )
        if (
            min(loss.short, loss.together) >= least_loss(case.assets[rates.base], stake, 0)
            and not is_compensated
        ):
            yield priced, loss


def _sandwiched(case: Case) -> Iterator[tuple[int, Call]]:
    """The honest call that the attacker goes around, if all her steps are right beside it."""
    steps, is_attack = case.scenario.steps, case.scenario.is_attack
    hers = [at for at, step in enumerate(steps) if is_attack(step)]
    inside = [at for at in range(hers[0], hers[-1]) if at not in hers]
    if len(inside) == 1 and isinstance(call := steps[inside[0]], Call) and call.times == 1:
        yield inside[0], call


def _unprotected(case: Case, priced: Case, loss: Loss, at: int, call: Call) -> Refusal | None:
    """She would use any limit that works, in this function or in another that makes the same trade."""
    reason = careful.stale_id(priced, loss) or careful.loose_limits(priced, loss)
    past = case.usual_past(at)
    signs = [(n > 0) - (n < 0) for n in case.control.flows[len(past)]]
    for use in [] if reason else Newcomer(case.at(past), call.actor).uses():
        same_trade = [(n < 0) - (n > 0) for n in case.valuation.of(use.paid)] == signs and use.key != (
            call.target,
            call.function,
        )
        if same_trade and careful.has_a_limit(case, (*past, *use.calls[:-1]), use.calls[-1]):
            reason = "another function makes the same trade, with a limit that protects her"
    return Refusal("careful victim", reason, careful.CARE) if reason else None


def _ignores_the_market(case: Case, priced: Case, loss: Loss) -> Refusal | None:
    """It must trade at the old price. A contract that follows the market, as by liquidating, is sound."""
    steps = case.scenario.steps
    at_first = prices.of_feeds(case, ())
    traded = [at for at, price in enumerate(at_first.rates) if at and price and _moves(case, at)]
    if len(traded) < len(prices.feeds(case)):
        return Refusal("careful victim", "a feed prices a token that nobody trades: it may be the wrong feed")
    for old, new in zip(at_first.rates, priced.valuation.rates, strict=True):
        if old > new * policy.WIDEST_MOVE or new > old * policy.WIDEST_MOVE:
            return Refusal("ordinary path", "the market more than doubles or halves")
    still = case.varied(tuple(Wait(1) if moves_a_price(case.scenario, step) else step for step in steps))
    last_move = max(
        (at for at, step in enumerate(steps) if moves_a_price(case.scenario, step)), default=len(steps)
    )
    trades = (
        at
        for at in range(last_move, len(steps))
        if case.scenario.is_attack(steps[at]) and any(case.attacked.flows[at])
    )
    trade = next(trades, None)
    if trade is None or any(map(any, _her_flows(case, last_move))):
        return Refusal("ordinary path", "she trades before the market moves, as anyone who bets on it does")
    flows = zip(case.attacked.flows[trade], still.attacked.flows[trade], strict=True)
    if any(abs(moved - unmoved) > policy.SLACK * abs(moved) for moved, unmoved in flows):
        return Refusal("ordinary path", "the contract follows the market: she trades at the going price")
    if at_first.of(still.attacked.flows[trade])[0] > policy.TRACE * loss.short:
        return Refusal("ordinary path", "the feed and the contract disagree before the market moves")
    gains = tuple(case.gain(still.attacked, at) for at in range(len(case.assets)))
    if at_first.of(gains)[0] > policy.TRACE * loss.short:
        return Refusal("ordinary path", "she gains without the market's move too, so it is no stale price")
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
        late = (*story[:move], Wait(CENTURY), *story[move:])
        if case.run(prompt).failure is None and case.run(late).failure is not None:
            return Refusal("careful victim", "the offer has a deadline, which its maker would set tight")
    return None


def _with(steps: Steps, old: Expr, new: Expr) -> Steps:
    return tuple(with_another(step, old, new) for step in steps)


def _harm(case: Case, loss: Loss) -> Harm:
    asset, victim, who = case.assets[loss.asset], words.person(loss.victim), case.attacker_name
    sides = {f"{victim}'s": (loss.victim,), "all honest parties'": case.honest, f"{who}'s": case.attackers}
    gauges = tuple(case.holdings_gauge(holders, loss.asset, whose) for whose, holders in sides.items())
    rates = " and ".join(
        f"{case.amount(case.assets[at].whole * case.valuation.rates[at] // ONE, asset)} "
        f"for each {case.assets[at].name}"
        for at in case.valuation.converted
        if at not in case.stage.wrapped
    )
    summary = (
        f"At {rates}, {victim} ends {case.amount(loss.short, asset)} poorer than without "
        f"{who}, who gains {case.amount(case.gain(case.attacked, loss.asset), asset)}."
    )
    return Harm("theft", summary, gauges, None, loss.victim, asset.name, loss.together, "claims")
