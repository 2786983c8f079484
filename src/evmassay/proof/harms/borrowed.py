"""Credit is paid for: a loan that is repaid at once must not buy her a better price meanwhile."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.proof import policy
from evmassay.proof.case import Case, Run
from evmassay.proof.verdict import Harm
from evmassay.scenario.assets import TOKEN_PLUMBING, TRANSFER, dust, is_approval, minus
from evmassay.scenario.expressions import Num, Ref
from evmassay.scenario.model import Call, Callback, Force, Step, Steps

_DOUBT = "what she gets is a stock that is for sale, and no user is shown to have a claim on it"


def forgeries(case: Case) -> Iterator[Harm]:
    """She trades with one contract in another's callback. Every other contract ends as it began."""
    scenario, steps = case.scenario, case.scenario.steps
    told = [(at, step) for at, step in enumerate(steps[:-1]) if isinstance(step, Callback)]
    # A stock in a deployment that we have guessed is our own gift.
    if scenario.trusted is None or len(told) != 1 or not scenario.is_one_turn:
        return
    [(at, callback)] = told
    loan, trades = steps[at + 1], [call for call in callback.calls if call.function not in TOKEN_PLUMBING]
    if not (isinstance(loan, Call) and scenario.is_attack(loan) and len(trades) == callback.times == 1):
        return
    [trade] = trades
    if trade.target == loan.target or not {trade.target, loan.target} <= case.stage.audited.keys():
        return
    before, after = steps[:at], (*steps[: at + 2], replace(callback, calls=(), times=0))
    start, lent = case.run(before, ()), case.run(after, ())
    if any(any(_change(start, lent, name)) for name in case.stage.contracts if name != trade.target):
        return
    plain = (*filter(is_approval, callback.calls), trade)
    sold, openly = _change(start, lent, trade.target), [_sale(case, each, plain) for each in (before, after)]
    asset = sold.index(min(sold))
    taken, most = -sold[asset], max(-each[asset] for each in openly)
    prices = [(n, price) for n, price in enumerate(sold) if n != asset]
    is_same_price = all(price <= each[n] for each in openly for n, price in prices)
    is_more = min(-each[asset] for each in openly) > 0 and taken >= (1 + policy.MATERIAL) * most
    is_hers = (
        case.gain(case.attacked, asset) >= policy.SAME * taken and taken - most >= dust(case.assets[asset])
    ) and all(-case.gain(case.attacked, n) <= price for n, price in prices)
    if is_same_price and is_more and is_hers and _follows(case, before, plain, loan.target, asset):
        kind, who = case.assets[asset], case.attacker_name
        summary = (
            f"{who} gets {case.amount(taken, kind)} from {trade.name} in the midst of {loan.name}; "
            f"for the same payment before or after it, at most {case.amount(most, kind)}."
        )
        gauge = case.holdings_gauge(case.attackers, asset, f"{who}'s")
        yield Harm(
            "forgery", summary, (gauge,), trade.target, None, kind.name, taken - most, "credit", _DOUBT
        )


def _change(start: Run, run: Run, holder: str) -> tuple[int, ...]:
    return minus(run.end[holder], start.end[holder])


def _sale(case: Case, past: Steps, calls: tuple[Call, ...]) -> tuple[int, ...]:
    """What the calls change in the holdings of the last one's contract."""
    return _change(case.run(past, ()), case.run((*past, *calls), ()), calls[-1].target)


def _follows(case: Case, past: Steps, calls: tuple[Call, ...], lender: str, asset: int) -> bool:
    """Whether the trade pays less once the lender holds twice as much. An offer by design would not."""
    usual, her = -_sale(case, past, calls)[asset], calls[-1].actor
    for at, (kind, held) in enumerate(zip(case.assets, case.at(past).holdings(lender), strict=True)):
        gift: Step = Force(case.attackers[0], lender, Num(held))
        if at:
            gift = Call(her, kind.name, TRANSFER, (Ref(lender), Num(held)))
        if held and 0 < -_sale(case, (*past, gift), calls)[asset] < policy.SAME * usual:
            return True
    return False
