"""A call that repays those who came in one way, and sends astray what came in another."""

from dataclasses import replace
from fractions import Fraction

from evmassay.plan.effort import AT_ONCE
from evmassay.plan.entries import Newcomer
from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.losses import Loss
from evmassay.scenario.assets import APPROVE, WRAPPING, minus
from evmassay.scenario.expressions import ETHER, MAX_WORD, ZERO, Num, Ref
from evmassay.scenario.model import Call, Steps, actor_of, door_of
from evmassay.scenario.rewrite import detours, names_in, scaled


def goes_astray(case: Case, loss: Loss) -> Call | None:
    """The call that would repay her had she paid by another function, and that moves her payment elsewhere.

    It is then no forfeit and no role's choice, but the ordinary refund, as a keeper or a messenger makes it.
    """
    scenario, run = case.scenario, case.attacked
    paying = [
        at for at, flow in enumerate(run.flows) if actor_of(run.steps[at]) == loss.victim and min(flow) < 0
    ]
    if len(paying) != 1 or not isinstance(payment := run.steps[paying[0]], Call):
        return None
    before, after = run.steps[: paying[0]], (*run.steps[paying[0] + 1 :], *scenario.way_out)
    moving = _moving(case, loss, (*before, payment), after)
    if not moving:
        return None
    before += _means(case, loss, -run.flows[paying[0]][loss.asset])
    for entry in Newcomer(case.at(before), loss.victim).entries(deep=False):
        paid = case.valuation.of(entry.paid)[loss.asset]
        if entry.key != door_of(payment) and paid > 0:
            calls = (*entry.calls[:-1], replace(entry.calls[-1], label=payment.label))
            flows = _takings(case, loss, (*before, *calls), after)
            if (at := next((at for at in moving if flows[at] >= policy.SAME * paid), None)) is not None:
                return moving[at]
    return None


def _means(case: Case, loss: Loss, amount: int) -> Steps:
    """Another function may take wrapped ether in place of ether, and needs her approval."""
    wrapped = [case.assets[at].name for at in case.stage.wrapped if not loss.asset]
    tokens = wrapped or [case.assets[loss.asset].name] * bool(loss.asset)
    return (
        *(Call(loss.victim, name, WRAPPING[0], value=Num(amount, ETHER)) for name in wrapped),
        *(
            Call(loss.victim, name, APPROVE, (Ref(spender), Num(MAX_WORD)))
            for name in tokens
            for spender in case.stage.audited
        ),
    )


def _moving(case: Case, loss: Loss, before: Steps, after: Steps) -> dict[int, Call]:
    """The later calls that name nobody, and move as much as she loses from one contract into another."""
    stage, found, people = case.at(before), {}, set(case.stage.actors)
    for at, step in enumerate(after):
        held = {name: case.held(name)[loss.asset] for name in stage.holders}
        if stage.do(step).ok and isinstance(step, Call) and people.isdisjoint(names_in(step)):
            changes = [case.held(name)[loss.asset] - old for name, old in held.items()]
            if min(max(changes), -min(changes)) >= policy.MOST * loss.short:
                found[at] = step
    return found


def _takings(case: Case, loss: Loss, before: Steps, after: Steps) -> list[int]:
    stage, found = case.at(before), []
    for step in after:
        held = case.held(loss.victim)[loss.asset]
        stage.do(step)
        found.append(case.held(loss.victim)[loss.asset] - held)
    return found


def dropped_by(case: Case, loss: Loss) -> Call | None:
    """Another user's call that takes her place unpaid, where his outbidding her would have repaid her."""
    steps, run = case.scenario.steps, case.attacked
    paying = [at for at, flow in enumerate(run.flows) if flow[loss.asset] < 0]
    hers = [at for at in paying if actor_of(steps[at]) == loss.victim]
    if len(hers) != 1 or not isinstance(entry := steps[hers[0]], Call):
        return None
    stake = -run.flows[hers[0]][loss.asset]
    for at, call in ((at, steps[at]) for at in paying if at > hers[0]):
        is_another = (
            isinstance(call, Call) and call.actor in case.honest[:-1] and door_of(call) != door_of(entry)
        )
        if not (is_another and isinstance(call, Call) and {call, entry} & set(detours(case.scenario))):
            continue
        # Without his call she has her payment back, or what she has bid for.
        spared = case.run((*steps[:at], *steps[at + 1 :])).end[loss.victim]
        if spared == run.end[loss.victim] or min(minus(spared, run.end[loss.victim])) < 0:
            continue
        [higher] = scaled((replace(entry, actor=call.actor, label=call.label),), Fraction(2))
        assert isinstance(higher, Call)
        higher = higher if entry.value == ZERO else replace(higher, value=Num(2 * stake, ETHER))
        if case.at(()).succeeds(outbid := (*steps[:at], higher, *steps[at + 1 :])):
            back, before = (
                case.claim(told, (loss.victim,), AT_ONCE, loss.asset, afresh=True).net[loss.asset]
                for told in (outbid, steps[:at])
            )
            if abs(back) <= policy.SLACK * stake and -before >= policy.MOST * stake:
                return call
    return None
