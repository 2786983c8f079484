"""What-if runs of a proved attack, each of which points to the calls that may be at fault."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise

from evmassay.chain.machine import GAS_LIMIT
from evmassay.plan import knowledge
from evmassay.proof.case import Case
from evmassay.proof.harms.takeover import rights
from evmassay.proof.verdict import Proof
from evmassay.scenario import abi
from evmassay.scenario.assets import TRANSFER, is_bare_transfer, minus
from evmassay.scenario.expressions import Encode, Expr, Items, Math, Num, Ref, Stored, View
from evmassay.scenario.model import Call, Callback, Force
from evmassay.scenario.rewrite import leaves, rewrite, rewrite_call, scaled, walk
from evmassay.search.widths import narrow_limits

_AMOUNTS = ("number", "math")
_CRUMB = Fraction(1, 10**6)


def credits_less(case: Case, gift: int, call: Call) -> bool:
    """Whether the gift changes what the books say of the caller, or no view says anything of her."""
    steps = case.scenario.steps
    until = steps[: steps.index(call, gift) + 1]
    views = list(knowledge.own_views(case.at(until), call.actor))
    books = [list(map(case.at(each).maybe, views)) for each in (until, until[:gift] + until[gift + 1 :])]
    return not any(books[0]) or books[0] != books[1]


def pays_her(case: Case, gift: int) -> bool:
    """Whether she needs the gift to gain. It may only round the pot up, so that she can empty it."""
    steps = case.scenario.steps
    without = case.run(steps[:gift] + steps[gift + 1 :])
    gains = [(case.gain(case.attacked, at), case.gain(without, at)) for at in range(len(case.assets))]
    return not any(0 < gain <= 2 * other for gain, other in gains)


def at_a_moved_price(case: Case) -> Iterator[Call]:
    """Her dealings with one contract at a rate that follows her earlier trade with another."""
    steps, flows = case.scenario.steps, case.attacked.flows
    trades = [
        (at, step)
        for at, step in enumerate(steps)
        if isinstance(step, Call) and case.scenario.is_attack(step) and min(flows[at]) < 0 < max(flows[at])
    ]
    for (first, trade), (at, call) in combinations(trades, 2):
        if trade.target != call.target and call.target in case.stage.audited:
            more = scaled((trade,), Fraction(1, 10))
            flow = case.run((*steps[:first], *more, *steps[first:])).flows[at + 1]
            if not min(flow) or abs(max(flow) * min(flows[at]) / (min(flow) * max(flows[at])) - 1) > 0.02:
                yield call


def _a_crumb_of_a_view(expr: Expr) -> Expr:
    """She may borrow the most that a view allows."""
    return Math("div", expr, Num(_CRUMB.denominator)) if isinstance(expr, View) else expr


def on_borrowed_tokens(case: Case) -> Iterator[Call]:
    """Her calls to one contract during a loan from another, if a far smaller loan would gain her nothing."""
    steps, assets = case.scenario.steps, range(len(case.assets))
    for at, (callback, loan) in enumerate(pairwise(steps)):
        if (
            isinstance(callback, Callback)
            and isinstance(loan, Call)
            and max(case.attacked.flows[at + 1]) <= 0
        ):
            lent = (rewrite(step, _a_crumb_of_a_view) for step in scaled((callback, loan), _CRUMB))
            smaller = (*steps[:at], *lent, *steps[at + 2 :])
            is_needed = not any(case.gain(case.run(smaller), asset) > 0 for asset in assets)
            if is_needed and smaller != steps and case.at(()).succeeds(smaller[: at + 2]):
                others = (call for call in callback.calls if call.target != loan.target)
                yield from (c for c in others if c.target in case.stage.audited and c.function != TRANSFER)


def approving_herself(case: Case, hers: list[Call]) -> Iterator[Call]:
    """She follows the owner's procedure. Anyone may ask and be paid, but the step between must refuse her."""
    leaving = (s for s in case.scenario.way_out if isinstance(s, Call) and s.actor == case.scenario.deployer)
    his = list(dict.fromkeys((call.target, call.function) for call in leaving))
    if len(his) > 2 and his == list(dict.fromkeys((call.target, call.function) for call in hers)):
        yield next(call for call in hers if (call.target, call.function) == his[1])


def ending_again(case: Case, unit: str | None) -> Iterator[Call]:
    """She pays in for an accomplice, and two functions each pay it out. The second should have refused."""
    hers = [step for step in case.scenario.attack if isinstance(step, Call)]
    stage, paying = case.at(()), {}
    for step in case.scenario.steps:
        held = case.held(*case.attackers)
        stage.do(step)
        gains = zip(case.assets, minus(case.held(*case.attackers), held), strict=True)
        if isinstance(step, Call) and step in hers and any(n > 0 for asset, n in gains if asset.name == unit):
            paying[step.function] = step
    accomplices = {Ref(name) for name in case.attackers if hers and name != hers[0].actor}
    if len(paying) == 2 and accomplices.intersection(hers[0].arguments) and hers[0] not in paying.values():
        yield list(paying.values())[-1]


def after_a_bounce(case: Case) -> Iterator[Call]:
    """She refuses a payment, stops refusing, and is then paid it several times."""
    steps, flows = case.scenario.steps, case.attacked.flows
    for at, step in enumerate(steps):
        if isinstance(step, Callback) and not step.calls:
            later = zip(steps[at:], flows[at:], strict=True)
            paying = [s for s, flow in later if isinstance(s, Call) and max(flow) > 0]
            yield from paying[:1] * (sum(call.times for call in paying) > 1)


def seizing(case: Case) -> Iterator[Call]:
    """The call that gives her a right of the deployer's, in an attack that goes on to use it."""
    steps, is_attack = case.scenario.steps, case.scenario.is_attack
    used = {(s.target, s.function) for s in case.scenario.attack if isinstance(s, Call)}
    held = [r for r in rights(case.at(case.control_steps)) if (r.call.target, r.call.function) in used]
    for at, step in enumerate(steps if held else ()):
        stage = case.at(steps[: at + 1])
        if isinstance(step, Call) and is_attack(step) and step.target in stage.audited:
            # One who has paid in may ask for it back. That is no right of the owner's.
            gained = [r for r in held if any(stage.maybe(r.probe(name)) for name in case.attackers)]
            if any(not stage.maybe(r.probe(case.scenario.deployer)) for r in gained):
                yield step


def wraps_below_zero(case: Case, proof: Proof, call: Call) -> bool:
    """Whether she ends with a number near the largest there is, and named none like it."""
    stage = case.at(())
    named = (stage.maybe(e) or 0 for root in call.arguments for e in _outer(root) if e.kind in _AMOUNTS)
    return proof.harm.amount >> 250 > 0 and all(n >> 200 == 0 for n in named)


def class_of(case: Case, call: Call) -> str:
    """What the call's arguments alone give away."""
    scenario = case.scenario
    stage = case.at(scenario.steps[: scenario.steps.index(call)] if call in scenario.steps else ())
    given = [e for root in call.arguments for e in _outer(root)]
    elsewhere = any(isinstance(e, Ref) and e.name in stage.contracts and e.name != call.target for e in given)
    own = stage.contracts[call.target].by_signature
    if any(isinstance(e, Encode) and (elsewhere or e.function not in own) for e in given):
        return "arbitrary-call"
    inner = {e.kind for root in given for e in walk(root)}
    if {"now", "hash"} <= inner:
        return "weak-randomness"
    # A stand-in keeps no secret: its storage holds such things as a price.
    if any(isinstance(e, Stored) and not scenario.is_stand_in(e.of) for root in given for e in walk(root)):
        return "exposed-secret"
    puppets: list[Expr] = [Ref(name) for name in stage.operators]
    account, needs_code = Ref(scenario.attackers[0]), False
    if any(puppet in given for puppet in puppets):
        plain = rewrite_call(call, lambda e: account if e in puppets else e)
        # It may only refuse a caller who names herself.
        another = rewrite_call(call, lambda e: Ref(scenario.honest[0]) if e in puppets else e)
        tries = (another, *(replace(plain, actor=name) for name in scenario.attackers))
        needs_code = not any(stage.works((each,)) for each in tries)
    values = [stage.maybe(e) or 0 for e in given if e.kind in _AMOUNTS]
    exact = any(n >= 2**64 and n & (n - 1) == 0 for n in values) or any(n >> 250 for n in values)
    is_negative = any(1 < 2**256 - n < 2**200 for n in values)
    if is_negative or (exact and len(scenario.attack) < 9 and not _accepts_anything(case, call)):
        return "arithmetic"
    if needs_code:
        return "untrusted-contract"
    return "access-control" if any(Ref(name) in given for name in scenario.honest) else "accounting"


def _accepts_anything(case: Case, call: Call) -> bool:
    """Whether a large but unremarkable number works as well as the extreme one."""
    steps = case.scenario.steps
    before = steps[: steps.index(call)] if call in steps else ()
    stage = case.at(before)

    def tamed(expr: Expr) -> Expr:
        value = stage.maybe(expr) if expr.kind in _AMOUNTS else None
        return (
            Num(10**33 + 7)
            if value and value >= 2**64 and (value & (value - 1) == 0 or value >> 250)
            else expr
        )

    # Old tokens refuse by returning false.
    plain = rewrite_call(call, tamed)
    moves = [any(any(stage.flow((each,), name)) for name in case.attackers) for each in (call, plain)]
    return stage.do(plain).ok and moves != [True, False]


def _outer(expr: Expr) -> Iterator[Expr]:
    """An argument's own values, and not those that a view inside it is asked about."""
    if isinstance(expr, Items):
        for item in expr.items:
            yield from _outer(item)
    else:
        yield expr


def calling_back(case: Case) -> Iterator[Call]:
    """The calls during which the attacker's contract uses up a reaction."""
    stage = case.at(())
    counters = [Stored(name, 0) for name in stage.operators]
    for step in (*case.scenario.steps, *case.scenario.way_out):
        before = list(map(stage.word, counters))
        stage.do(step)
        if (
            isinstance(step, Call)
            and step.target in stage.audited
            and list(map(stage.word, counters)) != before
        ):
            yield step


def newly_failing(case: Case, *, out_of_gas: bool = False) -> Iterator[Call]:
    way_out = case.scenario.way_out
    usual, now = (case.at(steps).play(way_out) for steps in (case.control_steps, case.scenario.steps))
    for step, was, receipt in zip(way_out, usual, now, strict=True):
        if isinstance(step, Call) and was.ok and not receipt.ok and step.target in case.stage.audited:
            is_exhausted = receipt.gas > GAS_LIMIT // 2 and any(
                call.times > 1 for call in case.scenario.attack if isinstance(call, Call)
            )
            if is_exhausted or not out_of_gas:
                yield step


def donation(case: Case) -> int | None:
    for at, step in enumerate(case.scenario.steps):
        if isinstance(step, Force):
            return at
        if (
            isinstance(step, Call)
            and case.scenario.is_attack(step)
            and is_bare_transfer(step, case.stage.contracts)
        ):
            following = case.scenario.steps[at + 1 : at + 2]
            credited = any(isinstance(s, Call) and s.joined for s in following)
            flow = case.attacked.flows[at]
            is_a_way_in = not step.function and any(
                isinstance(s, Call) and not s.function for s in case.control_steps
            )
            if not credited and not is_a_way_in and min(flow) < 0 and max(flow) <= 0:
                return at
    return None


def past_a_width(case: Case, proof: Proof) -> Iterator[tuple[Call, int]]:
    """A call that is given more than a narrow integer holds, where the same attack in small does no harm."""
    scenario, stage = case.scenario, case.at(())
    limits = [
        limit for limit in narrow_limits(stage) if limit > max(map(case.at_stake, range(len(case.assets))))
    ]
    wide: list[tuple[Call, int]] = []
    for step in scenario.steps:
        if isinstance(step, Call) and scenario.is_attack(step) and limits:
            numbers = (
                e
                for _, kind, e in leaves(abi.input_types(step.function), step.arguments)
                if kind == "uint256"
            )
            sizes = [stage.maybe(number) or 0 for number in numbers]
            wide += ((step, limit) for limit in limits if any(limit <= size < 4 * limit for size in sizes))
        stage.do(step)
    small = tuple(scaled((s,), Fraction(1, 4))[0] if scenario.is_attack(s) else s for s in scenario.steps)
    if wide and not case.varied(small).shows(proof.harm):
        yield wide[0]
