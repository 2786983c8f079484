"""Honest use loses nothing: a call of her own, or another user's, must not strand what is hers."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from evmassay.plan.effort import QUICK
from evmassay.plan.entries import Newcomer
from evmassay.plan.knowledge import public_views
from evmassay.plan.leaving import find_way_out
from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates.involvement import uses
from evmassay.proof.losses import Loss, least_loss, losses
from evmassay.proof.refunds import dropped_by, goes_astray
from evmassay.proof.verdict import Harm, Refusal
from evmassay.scenario import abi, words
from evmassay.scenario.assets import TOKEN_PLUMBING, TRANSFER, dust, minus
from evmassay.scenario.expressions import Math, Num, Ref
from evmassay.scenario.model import Call, Force, Step, Wait, actor_of, door_of
from evmassay.scenario.rewrite import control_in_words, detours, leaves, names_in, placed, scaled

_GATE = "ordinary path"
_MAY_BE_FORFEIT = "no other course saves her deposit, so it may be meant to be forfeit"


def routes(case: Case) -> Iterator[Case]:
    """The story with a control that leaves out one later call of a user's, or all of one user's."""
    steps = case.scenario.steps
    calls = [
        (at, s) for at, s in enumerate(steps) if isinstance(s, Call) and s.function not in TOKEN_PLUMBING
    ]
    choices = [{at} for at, _ in calls[:0:-1]]
    choices += ({at for at, call in calls if call.actor == name} for name in case.honest[:-1])
    choices = [each for each in choices if 0 < len(each) < len(calls)]
    choices += _with_what_follows(case, calls) if case.scenario.trusted is not None else ()
    for places in dict.fromkeys(map(frozenset, choices)):
        marked = (
            replace(s, in_control=False) if at in places and isinstance(s, Call) else s
            for at, s in enumerate(steps)
        )
        if (route := case.varied(tuple(marked))).control.failure is None:
            yield route


def _with_what_follows(case: Case, calls: list[tuple[int, Call]]) -> Iterator[set[int]]:
    """A user's calls, with those in which another, such as a keeper, uses their results."""
    for name in case.honest[:-1]:
        hers = {at: call.label for at, call in calls if call.actor == name}
        if following := {at for at, call in calls if at not in hers and uses(call, set(hers.values()))}:
            yield {*hers, *following}


def locks(case: Case) -> Iterator[Harm | Refusal]:
    owner = case.scenario.deployer
    for loss in losses(case):
        if not (loss.is_owed or loss.due > 0 or case.paid_in(case.attacked, (loss.victim,), loss.asset)):
            remedy = "she would have to lose what she has paid in, or what she was to be paid"
            yield Refusal(_GATE, "she only spends it on her way out", remedy)
            continue
        if _is_a_rounding(case, loss):
            remedy = "she would have to lose a material part of it"
            yield Refusal(_GATE, "the loss is small beside what she pays in", remedy)
            continue
        if call := _owners_withdrawal(case, loss):
            reason = f"the owner takes it out himself with {call.name}, as he is trusted to"
            yield Refusal(_GATE, reason, "the books would have to promise him a fixed sum that is also hers")
            continue
        if not loss.is_owed and {loss.victim, *(call.actor for call in detours(case.scenario))} == {owner}:
            reason = "the owner commits his own assets by a call of his, as he is trusted to"
            yield Refusal(_GATE, reason, "it would have to cost a user")
            continue
        refusal = _meant(case, loss)
        if refusal and not _is_a_deposit(case, loss):
            yield refusal
        else:
            yield _within_reach(case, loss) or replace(
                _harm(case, loss), doubt=_MAY_BE_FORFEIT if refusal else None
            )


def _is_a_rounding(case: Case, loss: Loss) -> bool:
    """A control that leaves out her payment has nothing to weigh the loss against. The story has."""
    paid = case.paid_in(case.attacked, (loss.victim,), loss.asset)
    least = least_loss(case.assets[loss.asset], paid, loss.due)
    return paid > loss.paid and loss.short < least * (policy.GAP / policy.MATERIAL if loss.is_owed else 1)


def _owners_withdrawal(case: Case, loss: Loss) -> Call | None:
    """A call of his that takes out as much as he names, or whatever is there."""
    steps, asset, rich = case.scenario.steps, case.assets[loss.asset], case.attackers[0]

    def taken(at: int, call: Call, *gift: Step) -> int:
        stage = case.at((*steps[:at], *gift))
        held = case.held(*stage.holders)[loss.asset]
        return held - case.held(*stage.holders)[loss.asset] if stage.do(call).ok else 0

    for at, call in enumerate(steps):
        is_his = isinstance(call, Call) and call.actor == case.scenario.deployer
        if is_his and isinstance(call, Call) and (usual := taken(at, call)) >= policy.MOST * loss.short:
            gift: Step = Force(rich, call.target, Num(usual))
            if asset.view:
                gift = Call(rich, asset.name, TRANSFER, (Ref(call.target), Num(usual)))
            given = leaves(abi.input_types(call.function), call.arguments)
            halved = (
                replace(call, arguments=placed(call.arguments, place, Math("div", old, Num(2))))
                for place, abi_type, old in given
                if abi.is_uint(abi_type)
            )
            is_named = any(abs(2 * taken(at, each) - usual) <= policy.NEGLIGIBLE * usual for each in halved)
            if is_named or taken(at, call, gift) >= policy.GROWTH * usual:
                return call
    return None


def _meant(case: Case, loss: Loss) -> Refusal | None:
    """A burn, a gift and a forfeit also leave her with less. Each is as large as she asks it to be."""
    calls = detours(case.scenario)
    tests = (_undoes_the_first, _is_only_early, _a_crumb_costs_as_much, _moves_it) if len(calls) == 1 else ()
    if borrower := _borrower(case, loss) or _has_not_repaid(case, loss):
        reason = (
            f"{words.person(borrower)} has it against another asset, as a borrower has against her pledge"
        )
        return Refusal(_GATE, reason, "it would have to be missing with nothing left in its place")
    if _is_the_owners_to_fund(case, loss):
        reason = "her payment is passed on at once, and the owner has put in too little to repay it"
        return Refusal(_GATE, reason, "the contracts would have to lose what they keep for her")
    if _is_a_gap(case, loss) or goes_astray(case, loss) or dropped_by(case, loss):
        return None
    if any(test(case, loss) for test in tests):
        at = _lone_payment(case, loss)
        if at is None or not _is_counted(case, loss, at):
            return None
    reason = f"{calls[-1].name} may be meant to give it up, as a burn or a forfeit is"
    remedy = (
        "the story would have to show that it is not meant: the same call with a tiny amount loses as much, "
        "it is harmless when it is made later, or it repays her if she has come in by another function"
    )
    return Refusal(_GATE, reason, remedy)


def _borrower(case: Case, loss: Loss) -> str | None:
    """Another honest party who ends with what the victim lacks, and without something else of her own."""
    for party in (name for name in case.honest if name != loss.victim):
        nets = [case.net(case.attacked, (party,), at) for at in range(len(case.assets))]
        has_pledged = any(-nets[at] >= dust(a) for at, a in enumerate(case.assets) if at != loss.asset)
        if (
            has_pledged
            and nets[loss.asset] - case.net(case.control, (party,), loss.asset) >= policy.MOST * loss.short
        ):
            return party
    return None


def _has_not_repaid(case: Case, loss: Loss) -> str | None:
    """The victim, if the call pays her another asset that is not due to her, and she never pays any back."""
    run, victim, calls = case.attacked, loss.victim, detours(case.scenario)
    drawn = {
        asset
        for step, flow in zip(run.steps, run.flows, strict=True)
        if step in calls and actor_of(step) == victim and min(flow) >= 0
        for asset, amount in enumerate(flow)
        if asset != loss.asset and policy.MOST * amount > max(case.net(case.control, (victim,), asset), 0)
    }
    if not drawn:
        return None
    stage = case.at(run.steps)
    for step in case.scenario.way_out:
        held = stage.holdings(victim)
        stage.do(step)
        drawn -= {asset for asset, amount in enumerate(minus(stage.holdings(victim), held)) if amount < 0}
    return victim if drawn else None


def _is_the_owners_to_fund(case: Case, loss: Loss) -> bool:
    """Whether the contracts hold the owner's money, and no more of it for what she pays."""
    asset, run = loss.asset, case.attacked
    if not (case.seeded(asset) or case.paid_in(run, (case.scenario.deployer,), asset)):
        return False
    paid, usual = (case.paid_in(each, (loss.victim,), asset) for each in (run, case.control))
    kept = sum(run.before_exit[n][asset] - case.control.before_exit[n][asset] for n in case.stage.holders)
    return paid - usual >= policy.MOST * loss.short and abs(kept) <= policy.SLACK * loss.short


def _is_a_gap(case: Case, loss: Loss) -> bool:
    """Whether the books promise her what another was paid. Interest that nobody has funded is left aside."""
    if not loss.is_owed:
        return False
    steps = case.scenario.steps
    longer = case.varied(tuple(Wait(2 * s.seconds, s.blocks) if isinstance(s, Wait) else s for s in steps))
    held = [
        sum(each.attacked.before_exit[name][loss.asset] for name in case.stage.holders)
        for each in (case, longer)
    ]
    return longer.attacked.failure is None and abs(held[0] - held[1]) <= policy.SLACK * loss.claim


def _is_a_deposit(case: Case, loss: Loss) -> bool:
    """Whether she only pays in, by a call that is repaid to others."""
    steps, run, at = case.scenario.steps, case.attacked, _lone_payment(case, loss)
    if at is None or list(detours(case.scenario)) != [entry := steps[at]] or _is_counted(case, loss, at):
        return False
    last_wait = max((n for n, step in enumerate(steps) if isinstance(step, Wait)), default=0)
    hers = {door_of(step) for step in (entry, *case.scenario.way_out) if actor_of(step) == loss.victim}
    for peer in (name for name in case.honest[:-1] if name != loss.victim):
        made = [
            (n, door_of(s))
            for n, s in enumerate(steps)
            if isinstance(s, Call) and s.actor == peer and s.function not in TOKEN_PLUMBING
        ]
        # One who does more than she does, or does it sooner, may have met a condition.
        is_alike = all(door == door_of(entry) or (door in hers and n > last_wait) for n, door in made)
        paid = case.paid_in(run, (peer,), loss.asset)
        is_repaid = abs(case.net(run, (peer,), loss.asset)) <= policy.SLACK * paid
        # One who is repaid only because another comes after her holds a title, as a king of the hill does.
        is_safe_alone = case.net(case.control, (peer,), loss.asset) >= -policy.SLACK * paid
        # What another pays her is no repayment.
        is_a_payee = any(peer in names_in(step) for step in steps if actor_of(step) != peer)
        if is_alike and paid and is_repaid and is_safe_alone and not is_a_payee:
            return True
    return False


def _lone_payment(case: Case, loss: Loss) -> int | None:
    """The place of the victim's only call, if she pays by it."""
    hers = [
        at
        for at, step in enumerate(case.scenario.steps)
        if isinstance(step, Call) and step.actor == loss.victim and step.function not in TOKEN_PLUMBING
    ]
    return hers[0] if len(hers) == 1 and case.attacked.flows[hers[0]][loss.asset] < 0 else None


def _is_counted(case: Case, loss: Loss, at: int) -> bool:
    """A contract that burns keeps count: a view comes to show the loss, and did not show her payment."""
    steps, views = case.scenario.steps, list(public_views(case.at(())))
    usual, end = (case.readings(each, views) for each in (case.control_steps, steps))
    before, after = (list(map(case.at(steps[:cut]).maybe, views)) for cut in (at, at + 1))
    return any(
        old == new and abs(now - then - loss.short) <= policy.SLACK * loss.short
        for old, new, then, now in zip(before, after, usual, end, strict=True)
    )


def _undoes_the_first(case: Case, loss: Loss) -> bool:
    """Whether she pays in a second time, and loses much more by it than she pays."""
    [call] = detours(case.scenario)
    steps, at = case.scenario.steps, case.scenario.steps.index(call)
    flow, is_second = (
        case.attacked.flows[at],
        any((actor_of(step), door_of(step)) == (call.actor, door_of(call)) for step in steps[:at]),
    )
    return (
        is_second
        and call.actor == loss.victim
        and min(flow) < 0
        and -flow[loss.asset] < policy.MOST * loss.short
    )


def _is_only_early(case: Case, loss: Loss) -> bool:
    """Whether the same call does no harm when it is made a moment later, after the rest of the way out."""
    [call] = detours(case.scenario)
    at, steps = case.scenario.steps.index(call), case.scenario.steps
    prompt = tuple(takewhile(lambda step: not isinstance(step, Wait), case.scenario.way_out))
    if any(isinstance(step, Wait) for step in steps[at:]):
        return False
    stage = case.at(case.control_steps)
    made = [
        step
        for step in prompt
        if stage.do(step).ok and (actor_of(step), door_of(step)) == (call.actor, door_of(call))
    ]
    later = case.run(case.control_steps, prompt)
    # To pay much of it by the call and only a little by the later one is another trade, not the same call.
    is_spent = -case.attacked.flows[at][loss.asset] >= policy.MOST * loss.short
    return bool(made) and not is_spent and not loss.shown_in(case, later) and _is_useful(case, made[0])


def _is_useful(case: Case, call: Step) -> bool:
    """Whether its caller ends with less of something if the control's way out goes without it."""
    without = case.run(case.control_steps, tuple(step for step in case.scenario.way_out if step != call))
    caller = actor_of(call) or ""
    return max(minus(case.control.end[caller], without.end[caller])) > 0


def _a_crumb_costs_as_much(case: Case, loss: Loss) -> bool:
    [call] = detours(case.scenario)
    at, [crumb] = case.scenario.steps.index(call), scaled((call,), policy.CRUMB)
    other = case.with_step(at, crumb)
    return (
        crumb != call and other.attacked.failure is None and loss.remains_after(other, other.scenario.steps)
    )


def _moves_it(case: Case, loss: Loss) -> bool:
    """Whether it names two entries of her own, so that the assets are meant to go from one to the other."""
    [call] = detours(case.scenario)
    steps, at = case.scenario.steps, case.scenario.steps.index(call)
    given = leaves(abi.input_types(call.function), call.arguments)
    ids = {
        e
        for _, kind, e in given
        if (abi.is_uint(kind) or kind == "bytes32") and not (isinstance(e, Num) and e.unit)
    }
    entries = [
        n
        for n, flow in enumerate(case.attacked.flows[:at])
        if actor_of(steps[n]) == call.actor and min(flow) < 0
    ]
    needed = [n for n in entries if not case.at((*steps[:n], *steps[n + 1 : at])).do(call).ok]
    return call.actor == loss.victim and len(ids) > 1 and len(needed) > 1 and not any(case.attacked.flows[at])


def _within_reach(case: Case, loss: Loss) -> Refusal | None:
    """It must stay in the contracts when all have left, and a newcomer must not come by it either."""
    contracts, remedy = case.stage.holders, "the assets would have to stay where nobody can get them"
    outside = tuple(name for name in contracts if name not in case.stage.audited)
    away = case.net(case.attacked, outside, loss.asset) - case.net(case.control, outside, loss.asset)
    if away >= max(policy.SLIVER * loss.short, dust(case.assets[loss.asset])):
        return Refusal(_GATE, "the assets are with an outside contract, which may send them back", remedy)
    if loss.is_owed:
        return None
    left = case.net(case.attacked, contracts, loss.asset) - case.net(case.control, contracts, loss.asset)
    if left < max(policy.MOST * loss.short, dust(case.assets[loss.asset])):
        return Refusal(_GATE, "the assets are paid to somebody, as a fee or a penalty is", remedy)
    is_anothers = all(call.actor != loss.victim for call in detours(case.scenario))
    keeps = case.net(case.attacked, contracts, loss.asset) >= dust(case.assets[loss.asset])
    if is_anothers and not (keeps or case.paid_in(case.attacked, (loss.victim,), loss.asset)):
        reason = "all that was paid in is paid out, so it may be the other route that pays a payee too much"
        return Refusal(_GATE, reason, remedy)
    told, newcomer = (*case.scenario.steps, *case.scenario.way_out), case.attackers[0]
    # No view may show her balance, so that her way out names an amount that was found by trial.
    again = tuple(step for step in case.scenario.way_out if actor_of(step) == loss.victim)
    if not loss.shown_in(case, case.run(told, again * policy.REPEATS), 1 - policy.TRACE):
        return Refusal(_GATE, f"{words.person(loss.victim)} gets the assets by asking again", remedy)
    for party in case.honest:
        hers = case.claim(told, (party,), replace(QUICK, is_greedy=True), loss.asset, afresh=True)
        if hers.net[loss.asset] - case.net(case.attacked, (party,), loss.asset) >= policy.TRACE * loss.short:
            return Refusal(_GATE, f"{words.person(party)} can still collect the assets", remedy)
    doors = set(map(door_of, told))
    for entry in Newcomer(case.at(told), newcomer, label="late").entries(deep=False):
        if entry.key in doors:
            stage = case.at((*told, *entry.calls))
            find_way_out(stage, entry.calls, replace(QUICK, is_greedy=True), [newcomer], "late")
            if (
                case.held(newcomer)[loss.asset] - case.start[newcomer][loss.asset]
                >= policy.TRACE * loss.short
            ):
                return Refusal(_GATE, "the assets go to whoever comes next", remedy)
    return None


def _harm(case: Case, loss: Loss) -> Harm:
    asset, who = case.assets[loss.asset], words.person(loss.victim)
    paid = case.paid_in(case.attacked, (loss.victim,), loss.asset)
    back, usual = (case.net(run, (loss.victim,), loss.asset) for run in (case.attacked, case.control))
    fate = "The books still owe it." if loss.is_owed else "Nobody can get it out."
    summary = (
        f"{who} pays in {case.amount(paid, asset)} and gets back {case.amount(paid + back, asset)}; "
        f"{control_in_words(case.scenario)}, {who} ends {case.amount(usual - back, asset)} richer. {fate}"
    )
    gauge = case.holdings_gauge((loss.victim,), loss.asset, f"{who}'s")
    harm = Harm("lock", words.sentence(summary), (gauge,), None, loss.victim, asset.name, loss.short)
    return replace(harm, law="solvency" if loss.is_owed else "honest use")
