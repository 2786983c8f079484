"""The ordinary path: an attack must beat what plain, intended use gives any newcomer."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile

from evmassay.plan.entries import Newcomer, has_explicit_entry
from evmassay.plan.leaving import QUICK
from evmassay.plan.timing import reads_block_number
from evmassay.proof.case import Case
from evmassay.proof.gates import chance
from evmassay.proof.gates.resizing import fixed_handout, funding, guessed_setting
from evmassay.proof.losses import (
    MATERIAL,
    Loss,
    could_have,
    is_anyones,
    losses,
    needs_stake,
    poorer,
    still_owed,
)
from evmassay.proof.tricks import then_leaving, unrolled, without_tricks
from evmassay.proof.verdict import Harm, HarmKind, Refusal
from evmassay.proof.way_out import with_best_way_out
from evmassay.scenario.assets import TOKEN_PLUMBING, Asset, dust, is_bare_transfer
from evmassay.scenario.bets import is_bet
from evmassay.scenario.expressions import Expr, Items
from evmassay.scenario.model import Call, Step, Steps, Wait, actor_of
from evmassay.scenario.player import Unanswered
from evmassay.scenario.rewrite import names_in, rewrite, scaled
from evmassay.scenario.stage import Stage

_GATE = "ordinary path"
_COMPOUND = ("items", "text", "bytes", "encode", "sign")


def path(case: Case, loss: Loss, kind: HarmKind) -> Refusal | None:
    """A harm that needs a trick is no ordinary use. One that plain calls cause must empty a deposit."""
    if any(map(is_bet, case.scenario.steps)):
        return chance.fair_play(case, loss)
    for story in unrolled(case):
        openly = case.varied(story)
        if loss.shown_in(case, openly.attacked) and (refusal := path(openly, loss, kind)):
            return refusal
    plain = without_tricks(case, loss)
    if plain != case.scenario.steps and not loss.shown_in(case, then_leaving(case, plain), share=0.25):
        return None
    if kind == "lock" and _is_earned(case, loss):
        return Refusal(
            _GATE, f"it accrues to {case.attacker_name} with time, and she has only not collected it"
        )
    reasons = _as_a_player(case, loss, kind) if needs_stake(case, loss.asset) else _for_free(case, loss, kind)
    reason = next(reasons, None) or _only_gifts(case, loss)
    reason = reason or guessed_setting(case, lambda other: loss.shown_in(other, other.attacked, share=0.25))
    return Refusal(_GATE, reason) if reason else None


def _is_earned(case: Case, loss: Loss) -> bool:
    """Whether it takes time, and she can then collect it. That is a yield, or else it is a theft."""
    steps = case.scenario.steps
    if loss.shown_in(case, case.run(steps, frozen_from=case.first_attack)):
        return False
    return case.gain(then_leaving(case, steps), loss.asset) >= loss.together / 2


def _as_a_player(case: Case, loss: Loss, kind: HarmKind) -> Iterator[str]:
    """Why an attacker who pays in like anyone else may have come by her result fairly."""
    run, first, who = case.attacked, case.first_attack, case.attacker_name
    later = zip(run.steps[first:], run.flows[first:], strict=True)
    if any(not case.scenario.is_attack(step) and min(flow) < 0 for step, flow in later):
        yield "another honest user who traded at the same moments would cause the same loss"
    for asset, token in enumerate(case.assets):
        theirs = case.paid_in(run, case.honest, asset)
        if asset == loss.asset and not theirs:
            theirs = sum(case.stage.start[name][asset] for name in case.stage.audited)
        if theirs and case.outlay(run, asset) > theirs and not _could_be_borrowed(case, loss):
            yield f"{who} stakes more {token.name} than all the others, so she may simply have outbid them"
    strike = max((at + 1 for at, step in enumerate(run.steps) if isinstance(step, Wait)), default=0)
    strike = max(strike if any(map(case.scenario.is_attack, run.steps[strike:])) else 0, first)
    if loss.due - could_have(case, run.steps[:strike], loss.victim, loss.asset) > loss.short / 2:
        yield "the victim could not have taken it back at that time: it was a bet or a bid, not a deposit"
    if kind == "lock":
        if not _a_crumb_would_do(case, loss):
            yield "her payment ties the assets up as any open bet, loan or order does"
        return
    gain = case.gain(run, loss.asset)
    spends = any(case.gain(run, other) < 0 for other in range(len(case.assets)))
    # Leaving would sell again what she has just bought.
    buying = (play(case, case.only_payments) for play in (Case.run, then_leaving))
    if spends and any(case.gain(bought, loss.asset) > gain / 100 for bought in buying):
        yield f"{who} buys it at the going price"
    if not _grows_with_time(case, loss, gain):
        yield from fixed_handout(case, loss)
    elif gain < 1.5 * case.gain(then_leaving(case, _once_each(case)), loss.asset):
        yield "it is what the same stake earns anyone in the same time"


def _a_crumb_would_do(case: Case, loss: Loss) -> bool:
    if all(case.outlay(case.attacked, at) <= dust(asset) for at, asset in enumerate(case.assets)):
        return True
    is_attack, part = case.scenario.is_attack, Fraction(1, 1_000)
    smaller = case.run(tuple(scaled((s,), part)[0] if is_attack(s) else s for s in case.scenario.steps))
    is_smaller = all(
        100 * case.outlay(smaller, at) <= case.outlay(case.attacked, at) for at in range(len(case.assets))
    )
    return is_smaller and smaller.failure is None and loss.shown_in(case, smaller, share=0.9)


def _could_be_borrowed(case: Case, loss: Loss) -> bool:
    """Whether her whole stake comes back within one turn and one moment, as a flash loan's must."""
    steps, first = case.scenario.steps, case.first_attack
    is_one_turn = steps[first : first + len(case.scenario.attack)] == case.scenario.attack
    return is_one_turn and loss.recurs_in(case, case.run(steps, frozen_from=first), share=0.9)


def _grows_with_time(case: Case, loss: Loss, gain: int) -> bool:
    steps, first = case.scenario.steps, case.first_attack
    needs_time = case.gain(case.run(steps, frozen_from=first), loss.asset) < gain / 2
    if needs_time and any(isinstance(step, Wait) for step in steps[first:]):
        return True
    if not (needs_time or reads_block_number(case.stage)):
        return False
    # One second may tip a position over an edge. That is no yield unless more seconds give more.
    spaced = (*steps[:first], *(each for step in steps[first:] for each in (step, Wait(2, 2))))
    return case.gain(case.run(spaced), loss.asset) > gain * 1.1


def _once_each(case: Case) -> Steps:
    """The story in which the attacker asks for nothing twice between one payment or wait and the next."""

    def deduplicated(expr: Expr) -> Expr:
        if not isinstance(expr, Items) or len({item.kind for item in expr.items}) > 1:
            return expr
        return Items(
            tuple({stage.maybe(i) if i.kind not in _COMPOUND else i: i for i in expr.items}.values())
        )

    stage, run = case.at(()), case.attacked
    kept: list[Step] = []
    seen: set[object] = set()
    for step, flow in zip(run.steps, run.flows, strict=True):
        if isinstance(step, Wait) or min(flow) < 0:
            seen.clear()
        elif isinstance(step, Call) and case.scenario.is_attack(step):
            single = rewrite(step, deduplicated)
            step = (
                single
                if isinstance(single, Call) and "[]" in step.function and "((" not in step.function
                else step
            )
            step = replace(step, times=1)
            transaction = _transaction(stage, step)
            if transaction in seen:
                continue
            seen.add(transaction)
        kept.append(step)
        stage.do(step)
    return tuple(kept)


def _transaction(stage: Stage, call: Call) -> object:
    try:
        return stage.transaction(call)
    except Unanswered:
        return call


def _for_free(case: Case, loss: Loss, kind: HarmKind) -> Iterator[str]:
    """Why what an attacker gets for nothing may be meant for whoever asks."""
    # No contract gives away what its own books still promise to a depositor.
    is_depositor = loss.victim != case.scenario.deployer and loss.due <= 0 and not is_anyones(case, loss)
    if kind == "lock" or (is_depositor and still_owed(case, loss)) or _is_pickpocketed(case, loss):
        return
    if case.largest_take(loss.asset) < loss.stake / 2:
        yield "no single call empties a deposit: each pays a small amount, as a faucet or a keeper's tip does"
    yield from fixed_handout(case, loss)


def _is_pickpocketed(case: Case, loss: Loss) -> bool:
    """Whether it leaves a wallet that offered nothing. An owner's approval may be what feeds a faucet."""
    had, has = (run.before_exit[loss.victim][loss.asset] for run in (case.control, case.attacked))
    calls = [step for step in case.scenario.attack if isinstance(step, Call)]
    by_the_token = all(
        call.function in TOKEN_PLUMBING and call.target == case.assets[loss.asset].name for call in calls
    )
    acted = loss.victim == case.scenario.deployer or any(
        actor_of(step) == loss.victim for step in case.scenario.steps
    )
    return had - has >= loss.short / 2 and (by_the_token or not acted)


def _only_gifts(case: Case, loss: Loss) -> str | None:
    """Assets left lying in a contract that has a proper way in belong to whoever picks them up."""
    setup, control, contracts = case.scenario.setup, case.control, case.stage.audited
    funded = funding(case, loss.asset)
    gifts = sum(n for at, n in funded.items() if is_bare_transfer(setup[at], contracts))
    for at, (step, flow) in enumerate(zip(control.steps, control.flows, strict=True)):
        joined = takewhile(lambda s: isinstance(s, Call) and s.joined, control.steps[at + 1 :])
        hers = (s for s in joined if actor_of(step) in (actor_of(s), *names_in(s)))
        # Whatever call follows, it has not credited her with what a stranger could take in the same way.
        if is_bare_transfer(step, contracts) and (
            not any(_may_credit(case, s) for s in hers) or is_anyones(case, loss)
        ):
            gifts += max(-flow[loss.asset], 0)
    beyond = poorer(case, case.attacked, loss.asset) - gifts
    least = max(MATERIAL * case.paid_in(control, case.honest, loss.asset), dust(case.assets[loss.asset]))
    if not gifts or beyond >= least or is_repeated(case, loss):
        return None
    # The proper way in may be the owner's alone, or closed by now.
    owner_pays_in = any(_may_credit(case, setup[at]) for at in funded)
    if owner_pays_in or has_explicit_entry(case.at(()), loss.asset) or _can_be_credited(case):
        return "only assets that were sent without being credited are lost"
    return None


def only_leftovers(case: Case, harm: Harm) -> Refusal | None:
    """The user's own set-up may leave such gifts too, and no step shows them."""
    scenario = case.scenario
    if not (scenario.state.origin and scenario.attack and harm.kind in ("theft", "lock")):
        return None
    lost = (at for at, asset in enumerate(case.assets) if asset.name == harm.unit)
    held = sum(case.stage.start[name][at] for at in lost for name in case.stage.audited)
    if held and _can_be_credited(case):
        return Refusal(_GATE, "only assets that the set-up sent without their being credited are lost")
    return None


def _may_credit(case: Case, step: Step) -> bool:
    calls = {(name, function.signature) for name, function in case.stage.services() if function.name}
    return isinstance(step, Call) and (step.target, step.function) in calls


def _can_be_credited(case: Case) -> bool:
    """Whether some call that anyone can make takes the gift onto the books, out of the attacker's reach."""
    steps, first, contracts = case.scenario.steps, case.first_attack, tuple(case.stage.audited)
    for use in Newcomer(case.at(steps[:first]), case.honest[0], label="credit").uses():
        held = case.at(steps[:first]).total(contracts)
        if case.stage.succeeds(use.calls) and case.stage.total(contracts) == held:
            credited, _ = with_best_way_out(case.varied((*steps[:first], *use.calls, *steps[first:])), QUICK)
            if not any(losses(credited)):
                return True
    return False


def is_repeated(case: Case, loss: Loss) -> bool:
    """Whether a paying attacker gets much more by asking again than by asking once."""
    once = _once_each(case)
    if once == case.scenario.steps or not needs_stake(case, loss.asset):
        return False
    return case.gain(case.attacked, loss.asset) >= 1.5 * max(
        case.gain(then_leaving(case, once), loss.asset), 1
    )


def not_bought_or_awaited(case: Case, harm: Harm, *, is_hijack: bool = False) -> Refusal | None:
    """A right that is for sale, or that opens to all with time, is not taken."""
    pays = any(case.gain(case.attacked, asset) < 0 for asset in range(len(case.assets)))
    if (pays or _paid_for(case, harm)) and not (is_hijack and _is_refundable(case)):
        return Refusal(_GATE, f"{case.attacker_name} pays for it")
    if not case.without_waits.shows(harm):
        return Refusal(_GATE, "it opens to everyone with time")
    return _not_guessed(case, harm)


def _is_refundable(case: Case) -> bool:
    """Whether what she pays is a deposit. That may buy a say, but never the run of a contract's storage."""
    run = case.attacked
    left = then_leaving(case, case.only_payments)
    return all(-case.gain(left, at) <= MATERIAL * case.outlay(run, at) for at in range(len(case.assets)))


def _not_guessed(case: Case, harm: Harm) -> Refusal | None:
    reason = guessed_setting(case, lambda other: other.shows(harm))
    return Refusal(_GATE, reason) if reason else None


def _paid_for(case: Case, harm: Harm) -> bool:
    free = case.without_payments
    return free != case.scenario.steps and not case.varied(free).shows(harm)


def unpaid_and_instant(case: Case, harm: Harm, forged: Asset) -> Refusal | None:
    """What is bought or earned is not forged."""

    def pays(story: Case) -> bool:
        return any(
            story.gain(story.attacked, at) < 0 for at, asset in enumerate(case.assets) if asset != forged
        )

    if pays(case):
        return Refusal(_GATE, f"{case.attacker_name} pays for it")
    steps, is_attack = case.scenario.steps, case.scenario.is_attack
    giftless = tuple(s for s in steps if is_attack(s) or not is_bare_transfer(s, case.stage.audited))
    if giftless != steps and _once_each(case) == steps:
        other = case.varied(giftless)
        if pays(other) or not other.shows(harm):
            return Refusal(_GATE, "assets that were sent without being credited pay for it")
    return instant(case, harm)


def instant(case: Case, harm: Harm) -> Refusal | None:
    if not case.shown_frozen(harm.gauges, 0):
        return Refusal(_GATE, "it is earned over time")
    return _not_guessed(case, harm)
