"""A test may show a real flaw with nothing at stake. Retellings give it a victim, or a size that counts.

They only propose: the prover hears each as it hears any story that it does not trust.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile

from evmassay.plan.effort import QUICK
from evmassay.plan.examples import renamed
from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates.price import for_the_most
from evmassay.scenario.assets import TOKEN_PLUMBING, is_approval, is_bare_transfer
from evmassay.scenario.expressions import ETHER, ZERO, Expr, Num
from evmassay.scenario.model import Call, Callback, Force, Scenario, Step, Steps, actor_of, door_of
from evmassay.scenario.rewrite import expressions, names_in, recast, rewrite, scaled
from evmassay.scenario.scratch import DRAW, is_playable
from evmassay.scenario.stage import staged

_CRUMB = 1_000
"""A stake of less than one in so many of a whole token is too small for a loss of it to count."""
_BOUNDLESS = 10**30
"""More than any faucet gives, at 18 decimals."""
_LEAVERS = " Users who came in as the attacker did then leave as she does."


def retold(scenario: Scenario) -> Iterator[tuple[Scenario, str]]:
    """Each with a sentence that says what was changed."""
    told = ""
    if (factor := _enlargement(scenario, scenario.steps)) > 1:
        scenario, told = _enlarged(scenario, factor), f"Its amounts are {factor:.0e} times the test's."
        yield scenario, told
    elif (factor := _enlargement(scenario, scenario.attack)) > 1:
        steps = (scaled((s,), Fraction(factor))[0] if scenario.is_attack(s) else s for s in scenario.steps)
        yield scenario.with_steps(tuple(steps)), f"The attacker's amounts are {factor:.0e} times the test's."
    elif (raised := _boundless(scenario)) != scenario.steps:
        yield scenario.with_steps(raised), f"The attacker's numbers are {_BOUNDLESS:.0e} times the test's."
    if (owed := _with_a_payee(scenario)) and is_playable(owed):
        yield owed, f"{told} The account that the owner has named then asks as the attacker does.".strip()
    if (left := _with_leavers(scenario)) and is_playable(left):
        yield left, f"{told}{_LEAVERS}".strip()
    if pressed := _pressed(left or scenario):
        so_far = told + _LEAVERS if left else told
        yield pressed, f"{so_far} The attacker repeats her last call for as long as it pays.".strip()
    if late := _at_the_last_moment(scenario):
        yield (
            late,
            "A user first pays in as often as she can but once, and the attacker only forces in a little.",
        )
    if (staked := _with_a_depositor(scenario)) and is_playable(staked):
        yield staked, f"{told} The test has nobody else pay in, so a user does as the attacker does.".strip()


def _with_a_payee(scenario: Scenario) -> Scenario | None:
    """One whom the owner has named, and who takes no step, ends the story by asking as the attacker has."""
    told = (*scenario.setup[scenario.trusted or 0 :], *scenario.steps, *scenario.way_out)
    calls = tuple(step for step in scenario.attack if isinstance(step, Call) and step.value == ZERO)
    targets = {call.target for call in calls if not scenario.is_stand_in(call.target)}
    named = {
        name
        for step in told
        if isinstance(step, Call) and step.actor == scenario.deployer and step.target in targets
        if step.function not in TOKEN_PLUMBING
        for name in names_in(step)
    }
    idle = [name for name in scenario.honest[:-1] if name in named - set(map(actor_of, told))]
    if len(idle) != 1 or calls != scenario.attack:
        return None
    asking = (replace(call, actor=idle[0], label=None) for call in calls)
    hers = (renamed(call, scenario.attackers, idle[0]) for call in asking)
    return replace(scenario, way_out=(*hers, *scenario.way_out))


def _with_leavers(scenario: Scenario) -> Scenario | None:
    """A way out that takes many arguments, as a liquidity provider's does, is shown by the attacker's own."""
    if scenario.way_out:
        return None
    with staged(scenario, DRAW) as stage:
        case = Case(stage, stage.mark(), scenario)
        told = [
            (s, f) for s, f in zip(scenario.steps, case.attacked.flows, strict=True) if isinstance(s, Call)
        ]
        hers = [
            (call, flow) for call, flow in told if scenario.is_attack(call) and call.target in stage.audited
        ]
        entry, paid = next(((call, flow) for call, flow in hers if min(flow) < 0), (None, (0,)))
        taking = next((call for call, flow in hers if min(flow) >= 0 < max(flow)), None)
        if entry is None or taking is None:
            return None
        asset, way_out = paid.index(min(paid)), list[Step]()
        for call, flow in told:
            is_earlier = call in scenario.steps[: case.first_attack]
            if is_earlier and door_of(call) == door_of(entry) and flow[asset] < 0:
                copy = renamed(replace(taking, actor=call.actor, label=None), case.attackers, call.actor)
                [sized] = scaled((copy,), Fraction(flow[asset], paid[asset]))
                assert isinstance(sized, Call)
                way_out.append(for_the_most(case, (*case.control_steps, *way_out), sized, asset))
    return replace(scenario, way_out=tuple(way_out)) if way_out else None


def _pressed(scenario: Scenario) -> Scenario | None:
    """A test may stop as soon as a callback has broken the books, before that has paid."""
    if not any(isinstance(step, Callback) for step in scenario.attack):
        return None
    if not (isinstance(last := scenario.steps[-1], Call) and scenario.is_attack(last)):
        return None
    again = replace(last, label=None, times=1)
    with staged(scenario, DRAW) as stage:
        run = Case(stage, stage.mark(), scenario).run((*scenario.steps, *(again,) * policy.REPEATS), ())
    paying = list(takewhile(lambda flow: min(flow) >= 0 < max(flow), run.flows[len(scenario.steps) :]))
    return replace(scenario, steps=(*scenario.steps, replace(again, times=len(paying)))) if paying else None


def _at_the_last_moment(scenario: Scenario) -> Scenario | None:
    """Where only the last payment lets anything out, forced ether locks most just before it."""
    forced = next((step for step in scenario.attack if isinstance(step, Force)), None)
    payment = next(iter(scenario.way_out), None)
    if forced is None or not isinstance(payment, Call) or not isinstance(payment.value, Num):
        return None
    usual = tuple(step for step in scenario.steps if not scenario.is_attack(step))
    again = replace(payment, label=None, times=1)
    with staged(scenario, DRAW) as stage:
        case = Case(stage, stage.mark(), scenario)
        stage.play(usual)
        times = sum(stage.do(again).ok for _ in range(policy.REPEATS))
        crumb = Num(payment.value.value // _CRUMB, ETHER)
        if not (crumb.value and 1 < times < policy.REPEATS):
            return None
        usual += (replace(again, actor=scenario.honest[0], times=times - 1),)
        pot = case.at(usual).total(stage.audited)[0]
        before, after = (case.claim(s, case.honest, QUICK, 0, afresh=True) for s in (usual, (*usual, again)))
    if after.net[0] - before.net[0] < policy.MOST * pot:
        return None
    return replace(scenario, steps=(*usual, replace(forced, value=crumb)), way_out=(again, *after.steps))


def _boundless(scenario: Scenario) -> Steps:
    """A ledger that is no token moves no asset, so nothing has shown which of her numbers are amounts."""
    numbers = [e for step in scenario.steps for e in expressions(step) if isinstance(e, Num)]

    def raised(expr: Expr) -> Expr:
        is_amount = isinstance(expr, Num) and _CRUMB <= expr.value < _BOUNDLESS
        return Num(expr.value * _BOUNDLESS) if is_amount and isinstance(expr, Num) else expr

    if any(each.unit for each in numbers):
        return scenario.steps
    return tuple(rewrite(step, raised) if scenario.is_attack(step) else step for step in scenario.steps)


def _enlargement(scenario: Scenario, steps: Steps) -> int:
    """Tests like to count in wei."""
    with staged(scenario, DRAW) as stage:
        amounts = (e for step in steps for e in expressions(step) if isinstance(e, Num) and e.unit)
        stakes = [Fraction(e.value, asset.whole) for e in amounts if (asset := stage.asset(e.unit or ETHER))]
    largest = max(stakes, default=0)
    return int(10 ** len(str(int(1 / largest)))) if 0 < largest < Fraction(1, _CRUMB) else 1


def _enlarged(scenario: Scenario, factor: int) -> Scenario:
    def grown(steps: Steps) -> Steps:
        return scaled(steps, Fraction(factor))

    setup = (grown((step,))[0] if _is_a_stock(scenario, step) else step for step in scenario.setup)
    return replace(scenario, setup=tuple(setup), steps=grown(scenario.steps), way_out=grown(scenario.way_out))


def _is_a_stock(scenario: Scenario, step: Step) -> bool:
    """The owner hands it to an audited contract, and nobody is credited."""
    audited = {name: code for name, code in scenario.contracts.items() if not code.stand_in}
    return actor_of(step) == scenario.deployer and (
        isinstance(step, Force) or is_bare_transfer(step, audited)
    )


def _with_a_depositor(scenario: Scenario) -> Scenario | None:
    """She follows the attacker in, with as much as the test has stocked the contracts with, in its place."""
    with staged(scenario, DRAW) as stage:
        case = Case(stage, stage.mark(), scenario)
        assets, run = range(len(case.assets)), case.attacked
        if any(case.paid_in(run, case.honest[:-1], asset) for asset in assets):
            return None
        calls = {at: step for at in case.stakes if isinstance(step := run.steps[at], Call)}
        entry = next(
            (at for at, call in calls.items() if call.function and call.target in stage.audited), None
        )
        if entry is None:
            return None
        price = -min(run.flows[entry])
        asset = run.flows[entry].index(-price)
        stock = case.seeded(asset) + case.paid_in(run, (scenario.deployer,), asset)
    her, user = calls[entry].actor, scenario.honest[0]
    approvals = (step for step in scenario.steps[:entry] if is_approval(step) and actor_of(step) == her)
    copies = tuple(replace(s, label=None) for s in (*approvals, calls[entry]) if isinstance(s, Call))
    hers = tuple(renamed(step, scenario.attackers, user) for step in recast(copies, her, user))
    steps = (
        *scenario.steps[: entry + 1],
        *scaled(hers, Fraction(max(stock, price), price)),
        *scenario.steps[entry + 1 :],
    )
    trusted = scenario.trusted or 0
    return replace(
        scenario,
        setup=(
            *scenario.setup[:trusted],
            *(s for s in scenario.setup[trusted:] if not _is_a_stock(scenario, s)),
        ),
        steps=tuple(step for step in steps if not _is_a_stock(scenario, step)),
    )
