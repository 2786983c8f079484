"""Whose it is. What she gave away, or what any stranger could collect, is no claim of hers."""

from itertools import takewhile

from evmassay.plan.anybody import strangers_take
from evmassay.plan.effort import QUICK
from evmassay.plan.entries import Newcomer, has_explicit_entry
from evmassay.plan.tracing.solver import trace_of
from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates.resizing import funding
from evmassay.proof.harms.takeover import rights
from evmassay.proof.losses import Loss, losses, needs_stake, poorer
from evmassay.proof.solvency import is_anybodys
from evmassay.proof.twins import repeats_pay
from evmassay.proof.verdict import Harm, Refusal
from evmassay.proof.way_out import with_best_way_out
from evmassay.scenario import words
from evmassay.scenario.abi import selector
from evmassay.scenario.assets import TRANSFER, TRANSFER_FROM, dust, is_bare_transfer, minus, usual_amount
from evmassay.scenario.expressions import Num, Ref, Stored, View
from evmassay.scenario.model import Call, Force, Step, Wait, actor_of
from evmassay.scenario.rewrite import expressions, names_in
from evmassay.scenario.stage import Stage

_GATE = "ordinary path"
_ONLY_GIFTS = "only assets that were sent without being credited are lost"
_CREDITED = "the victim would have to pay in by a call that credits her"


def hers(case: Case, loss: Loss) -> Refusal | None:
    if loss.is_owed:
        return None
    if reason := _only_gifts(case, loss) or _gift_of_another_asset(case, loss):
        return Refusal(_GATE, reason, _CREDITED)
    if reason := _sale_for_nothing(case, loss):
        return Refusal("careful victim", reason, "the pool would have to be stocked before she trades")
    if reason := _first_come(case, loss):
        return Refusal(_GATE, reason, "the contract would have to keep it for one party")
    return None


def _first_come(case: Case, loss: Loss) -> str | None:
    """A deposit that anybody can take out is still hers. Earnings are, if the contract keeps them for her."""
    victim, way_out = loss.victim, case.scenario.way_out
    is_paid_in = loss.due < policy.MOST * loss.short or (
        victim == case.scenario.deployer
        and not case.scenario.state.origin
        and case.seeded(loss.asset) >= policy.MOST * loss.short
    )
    if is_paid_in or case.scenario.assumes or not is_anybodys(case, victim, loss.asset, loss.short):
        return None
    stage = case.at(case.control_steps)
    paying = (n for n in range(len(way_out)) if max(strangers_take(stage, way_out[: n + 1], victim)) > 0)
    if (
        (at := next(paying, None)) is None
        or not isinstance(call := way_out[at], Call)
        or _is_kept_for(case, at, victim)
    ):
        return None
    return f"any stranger could collect it with {call.name}, so it is no claim of {words.person(victim)}'s"


def _is_kept_for(case: Case, at: int, victim: str) -> bool:
    """Whether the contract knows her, and the call that pays is no work for which it is the wage."""
    scenario, way_out = case.scenario, case.scenario.way_out
    call, origin = way_out[at], scenario.state.origin
    assert isinstance(call, Call)
    stage = case.at((*case.control_steps, *way_out[:at]))
    getters = [
        View(name, f.signature) for name, f in stage.views() if name == call.target and len(f.outputs) == 1
    ]
    address = stage.addresses[victim]
    if victim != scenario.deployer:
        told = zip(case.control.steps, case.control.flows, strict=True)
        naming = [(s, flow) for s, flow in told if actor_of(s) != victim and victim in names_in(s)]
        is_paid = any(min(flow) < 0 for _, flow in naming)
        named = [s for s, _ in naming if isinstance(s, Call) and s.target == call.target]
        # To be named with no amount, as a treasury is, gives her no claim on a keeper's wage.
        has_an_amount = any(isinstance(e, Num) for step in named for e in expressions(step))
        is_payee = is_paid or has_an_amount or (named and not (call.actor == victim and _is_work(case, at)))
        return bool(is_payee) or (call.actor != victim and address in map(stage.maybe, getters))
    if origin and (call.target, call.function) in origin.public:
        return False
    slots = (Stored(call.target, slot) for slot in range(policy.PLAIN_SLOTS))
    is_known = address in (*map(stage.maybe, getters), *map(stage.maybe, slots))
    is_known = is_known or address.to_bytes(20) in stage.chain.code(stage.addresses[call.target])
    # A project's own tests show whose call it is. A stranger's test does not, so he must hold some right.
    is_known = is_known or bool(origin and (scenario.trusted is None or rights(stage)))
    return is_known and not _is_work(case, at)


def _is_work(case: Case, at: int) -> bool:
    """Whether a call of the way out changes how others fare, or pays only as time passes."""
    way_out, usual = case.scenario.way_out, case.control
    call = way_out[at]
    assert isinstance(call, Call)
    without = case.run(case.control_steps, (*way_out[:at], *way_out[at + 1 :]))
    if any(without.end[name] != usual.end[name] for name in case.honest if name != call.actor):
        return True
    stage, others = case.at((*case.control_steps, *way_out[:at])), case.stage.audited
    held = stage.total(others)
    pay = stage.flow((call,), call.actor)
    stage.do(call)
    if any(then - now > got for then, now, got in zip(held, stage.total(others), pay, strict=True)):
        return True
    prompt = (step for step in (*case.control_steps, *way_out[:at]) if not isinstance(step, Wait))
    stage = case.at(tuple(prompt))
    return max(stage.flow((call,), call.actor)) < policy.NEGLIGIBLE * max(pay)


def _only_gifts(case: Case, loss: Loss) -> str | None:
    """Assets left lying in a contract that has a proper way in belong to whoever picks them up."""
    setup, control, contracts = case.scenario.setup, case.control, case.stage.audited
    funded = funding(case, loss.asset)
    given = [(actor_of(setup[at]), n) for at, n in funded.items() if is_bare_transfer(setup[at], contracts)]
    for at, (step, flow) in enumerate(zip(control.steps, control.flows, strict=True)):
        joined = takewhile(lambda s: isinstance(s, Call) and s.joined, control.steps[at + 1 :])
        hers = (s for s in joined if actor_of(step) in (actor_of(s), *names_in(s)))
        if isinstance(step, Call) and is_bare_transfer(step, contracts) and _is_revenue(case, loss, step):
            continue
        # Whatever call follows, it has not credited her with what a stranger could take in the same way.
        if is_bare_transfer(step, contracts) and (
            not any(_may_credit(case, s) for s in hers)
            or is_anybodys(case, loss.victim, loss.asset, loss.short)
        ):
            given.append((actor_of(step), max(-flow[loss.asset], 0)))
    gifts, her_own = sum(n for _, n in given), sum(n for giver, n in given if giver == loss.victim)
    # What still lies there at the end of the control is no part of anybody's loss.
    gifts = max(gifts - sum(control.end[name][loss.asset] for name in contracts), her_own)
    beyond = poorer(case, case.attacked, loss.asset) - gifts
    # What others lose beside her gift is a loss of their own, and is judged as one.
    beyond = min(beyond, loss.short - her_own) if her_own else beyond
    least = max(
        policy.MATERIAL * case.paid_in(control, case.honest, loss.asset), dust(case.assets[loss.asset])
    )
    if not gifts or beyond >= least or (needs_stake(case, loss.asset) and repeats_pay(case, loss)):
        return None
    # The proper way in may be the owner's alone, or closed by now.
    owner_pays_in = any(_may_credit(case, setup[at]) for at in funded)
    told = zip(case.attacked.steps, case.attacked.flows, strict=True)
    # Or it is only for the invited, and the story shows it.
    is_entered = any(flow[loss.asset] < 0 and _may_credit(case, step) for step, flow in told)
    has_a_way_in = owner_pays_in or is_entered or has_explicit_entry(case.at(()), loss.asset)
    if has_a_way_in or _is_change(case, loss) or _goes_to_any_user(case, loss) or _can_be_credited(case):
        return _ONLY_GIFTS
    return None


def _gift_of_another_asset(case: Case, loss: Loss) -> str | None:
    """A pool turns a gift of one asset into a claim on all of its assets."""
    control, contracts = case.control, case.stage.audited
    gifts = [
        step
        for step, flow in zip(control.steps, control.flows, strict=True)
        if is_bare_transfer(step, contracts) and not flow[loss.asset]
    ]
    if not gifts:
        return None
    plain = case.varied(tuple(step for step in case.scenario.steps if step not in gifts))
    if plain.control.failure or any(losses(plain)) or not _can_be_credited(case):
        return None
    return _ONLY_GIFTS


def _is_change(case: Case, loss: Loss) -> bool:
    """Whether the call that pays her also draws that token, as a router does, which hands back the rest."""
    token, run = case.assets[loss.asset].name, case.attacked
    for at, (step, flow) in enumerate(zip(run.steps, run.flows, strict=True)):
        if loss.asset and isinstance(step, Call) and case.scenario.is_attack(step) and flow[loss.asset] > 0:
            stage = case.at(run.steps[:at])
            asked = trace_of(stage, step).asked.get(stage.addresses[token], ())
            return selector(TRANSFER_FROM) in asked and selector(TRANSFER) in asked
    return False


def _goes_to_any_user(case: Case, loss: Loss) -> bool:
    """Whether the victim comes by it only by paying in on her way out, as anybody with the means can."""
    stage, victim = case.at(case.control_steps), loss.victim
    floor = tuple(map(min, stage.holdings(victim), stage.start[victim]))
    pays = any(
        stage.do(s).ok and min(minus(stage.holdings(victim), floor)) < 0 for s in case.scenario.way_out
    )
    return pays and is_anybodys(case, victim, loss.asset, loss.short, with_funds=True)


def _is_revenue(case: Case, loss: Loss, gift: Call) -> bool:
    """Whether it goes to a contract that holds nothing else, from which only the victim's way out gets it."""
    others = case.run(tuple(step for step in case.control_steps if step != gift), ())
    homes = [name for name in case.stage.holders if others.end[name] != case.control.before_exit[name]]
    told = zip(others.steps, others.flows, strict=True)
    entered = {step.target for step, flow in told if isinstance(step, Call) and min(flow) < 0}
    entered |= {
        step.target for step in case.scenario.setup if _may_credit(case, step) and isinstance(step, Call)
    }
    is_apart = not any(any(others.end[name]) or name in entered for name in homes)
    return is_apart and not is_anybodys(case, loss.victim, loss.asset, loss.short)


def only_leftovers(case: Case, harm: Harm) -> Refusal | None:
    """The user's own set-up may leave such gifts too, and no step shows them."""
    scenario = case.scenario
    if not (scenario.state.origin and scenario.attack and harm.kind in ("theft", "lock")):
        return None
    lost = (at for at, asset in enumerate(case.assets) if asset.name == harm.unit)
    held = sum(map(case.seeded, lost))
    if held and _can_be_credited(case):
        return Refusal(
            _GATE, "only assets that the set-up sent without their being credited are lost", _CREDITED
        )
    return None


def _may_credit(case: Case, step: Step) -> bool:
    calls = {(name, function.signature) for name, function in case.stage.services() if function.name}
    return isinstance(step, Call) and (step.target, step.function) in calls


def _can_be_credited(case: Case) -> bool:
    """Whether some call that anyone can make takes the gift onto the books, out of the attacker's reach."""
    steps, first, contracts = case.scenario.steps, case.first_attack, case.stage.holders
    for use in Newcomer(case.at(steps[:first]), case.honest[0], label="credit").uses():
        held = case.at(steps[:first]).total(contracts)
        if case.stage.succeeds(use.calls) and case.stage.total(contracts) == held:
            credited, _ = with_best_way_out(case.varied((*steps[:first], *use.calls, *steps[first:])), QUICK)
            if not any(losses(credited)):
                return True
    return False


def _sale_for_nothing(case: Case, loss: Loss) -> str | None:
    """A call that would pay if the contract had a stock of another asset is a sale into an empty pool.

    It leaves the pool with no price, for whoever trades next too.
    """
    control = case.control
    for at, (step, flow) in enumerate(zip(control.steps, control.flows, strict=True)):
        if not (isinstance(step, Call) and min(flow) < 0 and max(flow) <= 0):
            continue
        is_hers = step.actor == loss.victim and flow[loss.asset] < 0
        is_unkept = is_hers and is_anybodys(case, loss.victim, loss.asset, loss.short, with_funds=True)
        if is_unkept or not flow[loss.asset]:
            stage = case.at(control.steps[:at])
            if any(_buys(stage, step, asset) for asset, n in enumerate(flow) if not n):
                who = "the victim" if step.actor == loss.victim else words.person(step.actor)
                return f"{who} sells for nothing into an empty pool"
    return None


def _buys(stage: Stage, call: Call, asset: int) -> bool:
    """Whether it pays this asset once some has been sent in and, if need be, taken onto the books."""
    kind, actor = stage.assets[asset], call.actor
    stock = Num(usual_amount(kind, stage.holdings(actor)[asset]))
    by_token = Call(actor, kind.name, TRANSFER, (Ref(call.target), stock))
    with stage.trial():
        if not stage.do(by_token if asset else Force(actor, call.target, stock)).ok:
            return False
        for booking in ((), *(use.calls for use in Newcomer(stage, actor, label="stock").uses())):
            with stage.trial():
                if stage.succeeds(booking) and stage.flow((call,), actor)[asset] > 0:
                    return True
    return False
