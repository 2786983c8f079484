"""The ordinary path: an attack must cost its victim more than plain, intended use by anybody would."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from evmassay.plan.timing import reads_block_number
from evmassay.proof import policy
from evmassay.proof.case import Case, Run
from evmassay.proof.gates import chance
from evmassay.proof.gates.going_rate import is_no_price, is_oversold
from evmassay.proof.gates.kind import is_paid_in_another_kind
from evmassay.proof.gates.price import is_underpaid, pays_less_than_she_names
from evmassay.proof.gates.pushed import is_sold_short
from evmassay.proof.gates.resizing import ANY_SETTING, guessed_setting, is_a_handout
from evmassay.proof.losses import Loss, could_have, needs_stake, poorer
from evmassay.proof.sizes import resized
from evmassay.proof.solvency import is_anybodys
from evmassay.proof.tricks import needs_foreknowledge, unrolled, without_tricks
from evmassay.proof.twins import (
    ordinary_twins,
    repeats_pay,
    then_leaving,
    with_exit,
)
from evmassay.proof.verdict import HarmKind, Refusal
from evmassay.scenario.assets import TOKEN_PLUMBING, dust, is_approval
from evmassay.scenario.bets import is_bet
from evmassay.scenario.model import Call, Steps, Wait, actor_of, times_of
from evmassay.scenario.rewrite import names_in, scaled

_GATE = "ordinary path"
_A_CRUMB = "it would have to lock as much when she stakes only a tiny amount"
_HANDOUT = Refusal(
    _GATE,
    "the amount is fixed by the contract, not by what others have paid in: it is a handout",
    "her gain would have to grow when the stakes are raised",
    "With every stake and stock many times larger, she gains little more.",
)
_FIXED_LOSS = Refusal(
    _GATE,
    "the loss does not grow with the stakes, so it is taken for a fixed charge",
    "the loss would have to grow when the stakes are raised",
    "With every payment and stock many times larger, the victim loses little more. A number that is not "
    "itself paid, such as the size of a promise, is raised only if it has a unit.",
)


def path(case: Case, loss: Loss, kind: HarmKind) -> Refusal | None:
    if any(map(is_bet, case.scenario.steps)):
        return chance.fair_play(case, loss)
    for story in unrolled(case):
        openly = case.varied(story)
        if _does_as_well(case, loss, openly.attacked) and (refusal := path(openly, loss, kind)):
            return refusal
    if needs_a_trick(case, loss):
        return None
    refusals = (
        _as_a_player(case, loss, kind) if needs_stake(case, loss.asset) else _for_free(case, loss, kind)
    )
    if refusal := next(refusals, None):
        return refusal
    # No setting is meant to pay twice out of another's due, or to give more than is paid for.
    pays_twice = repeats_pay(case, loss) and (loss.is_owed or is_no_price(case, loss))
    if pays_twice or pays_less_than_she_names(case, loss):
        return None
    reason = guessed_setting(case, partial(_is_still_free, case, loss))
    return Refusal(_GATE, reason, ANY_SETTING) if reason else None


def _is_still_free(case: Case, loss: Loss, other: Case) -> bool:
    """Whether the loss is there under another setting, and the few wei that she pays are no price there."""
    is_a_price = any(
        0 < -case.gain(case.attacked, at) < dust(asset) <= -other.gain(other.attacked, at)
        for at, asset in enumerate(case.assets)
        if at != loss.asset
    )
    return loss.shown_in(other, other.attacked, policy.TRACE) and not is_a_price


def _does_as_well(case: Case, loss: Loss, run: Run) -> bool:
    """A loan that leaves her pledge behind is not the attack in which she walks off with both."""
    return loss.shown_in(case, run) and not (
        run.failure
        and any(
            case.gain(case.attacked, at) >= 0 and -case.gain(run, at) >= dust(asset)
            for at, asset in enumerate(case.assets)
            if at != loss.asset
        )
    )


def by_the_clock(case: Case, loss: Loss) -> Refusal | None:
    """Each of her transactions takes a second, which the control lacks. Interest runs on meanwhile."""
    scenario = case.scenario
    idle = tuple(step if scenario.is_in_control(step) else Wait(times_of(step)) for step in scenario.steps)
    run = case.run(idle)
    if run.failure or loss.due - case.net(run, (loss.victim,), loss.asset) < policy.MOST * loss.short:
        return None
    tried = "With a second's pause in the place of each of her transactions, the victim loses as much."
    return Refusal(
        _GATE, "the loss comes with the time that passes", "her calls would have to cause it", tried
    )


def needs_a_trick(case: Case, loss: Loss) -> bool:
    plain = without_tricks(case, loss)
    if plain != case.scenario.steps and not loss.shown_in(case, then_leaving(case, plain), policy.TRACE):
        return True
    return is_sold_short(case, loss) or is_paid_in_another_kind(case, loss) or needs_foreknowledge(case, loss)


def _as_a_player(case: Case, loss: Loss, kind: HarmKind) -> Iterator[Refusal]:
    """Why an attacker who pays in like anyone else may have come by her result fairly."""
    run, who = case.attacked, case.attacker_name
    gain, is_flash = case.gain(run, loss.asset), _could_be_borrowed(case, loss)
    if not (is_flash or (loss.is_owed and kind == "lock")) and (token := _outbids_in(case, loss)):
        reason = f"{who} stakes more {token} than all the others, so she may simply have outbid them"
        tried = "With half of their stake it does no such harm."
        yield Refusal(_GATE, reason, "it would have to work with a smaller stake, or in one moment", tried)
    spends = any(case.gain(run, other) < 0 for other in range(len(case.assets)) if other != loss.asset)
    if kind == "theft" and spends and not (is_underpaid(case, loss) or is_no_price(case, loss)):
        # Leaving would sell again what she has just bought.
        buying = (play(case, case.only_payments) for play in (Case.run, then_leaving))
        if any(case.gain(bought, loss.asset) > policy.SLACK * gain for bought in buying):
            yield Refusal(
                _GATE,
                f"{who} buys it at the going price",
                "the same payment would have to buy far less when it is made as users make theirs",
            )
    twins = (steps for steps in ordinary_twins(case, loss) if loss.remains_after(case, steps, policy.AS_MUCH))
    twin = next(twins, None)
    if kind == "lock":
        gains = [case.gain(run, at) for at in range(len(case.assets))]
        is_unpaid = loss.is_owed and min(gains) >= 0 < max(gains)
        if twin is not None and not (is_unpaid or _a_crumb_would_do(case, loss)):
            yield _as_costly(case, loss, twin, _A_CRUMB)
        if twin is None and _only_stays_in(case, loss) and not _a_crumb_would_do(case, loss):
            reason = f"it is only in use while {who} keeps her stake in, as a pool is that backs her position"
            yield Refusal(_GATE, reason, _A_CRUMB, "Once she leaves as users do, the victim is paid.")
        return
    is_yield = grows_with_time(case, loss, case.first_attack)
    if twin is not None and is_yield:
        reason = "it is what the same stake earns anyone in the same time"
        yield Refusal(_GATE, reason, "she would have to get more than one who asks once")
    if twin is not None and not (loss.is_owed or (case.scenario.is_one_turn and _was_hers(case, loss))):
        remedy = "the books would have to promise more than is there, or she would have to beat that user"
        yield _as_costly(case, loss, twin, remedy)
    is_a_debt = loss.is_owed and (not loss.is_of_earnings or is_oversold(case, loss))
    if not (is_yield or is_a_debt or _takes_a_share(case, loss)) and is_a_handout(case, loss):
        yield _of_a_fixed_size(case, loss)


def _of_a_fixed_size(case: Case, loss: Loss) -> Refusal:
    is_kept = case.gain(case.attacked, loss.asset) >= policy.THIEFS_SHARE * loss.together
    return _HANDOUT if is_kept else _FIXED_LOSS


def _only_stays_in(case: Case, loss: Loss) -> bool:
    """Whether all that she does is pay in for herself."""
    hers = [(at, step) for at, step in enumerate(case.scenario.steps) if case.scenario.is_attack(step)]
    is_for_herself = all(names_in(step).isdisjoint(case.honest) for _, step in hers)
    return not loss.is_owed and is_for_herself and all(at in case.stakes or is_approval(s) for at, s in hers)


def _takes_a_share(case: Case, loss: Loss) -> bool:
    """Whether she gets at once a part of what a user had earned, and a smaller part for a smaller stake."""
    scenario, gain = case.scenario, case.gain(case.attacked, loss.asset)
    if loss.victim == scenario.deployer or not (scenario.is_one_turn and _was_hers(case, loss)):
        return False
    smaller = _with_a_crumb(case)
    return smaller.failure is None and 0 < case.gain(smaller, loss.asset) < policy.TRACE * gain


def _with_a_crumb(case: Case) -> Run:
    is_attack = case.scenario.is_attack
    return case.run(tuple(scaled((s,), policy.CRUMB)[0] if is_attack(s) else s for s in case.scenario.steps))


def _as_costly(case: Case, loss: Loss, twin: Steps, remedy: str) -> Refusal:
    calls = ", ".join(
        dict.fromkeys(s.name for s in twin if isinstance(s, Call) and case.scenario.is_attack(s))
    )
    cost = case.amount(
        loss.due - case.net(case.run(twin), (loss.victim,), loss.asset), case.assets[loss.asset]
    )
    reason = "another honest user who traded at the same moments would cause the same loss"
    return Refusal(
        _GATE, reason, remedy, f"In her place, one who calls only {calls} costs the victim {cost}."
    )


def _was_hers(case: Case, loss: Loss) -> bool:
    """Whether the victim could have had it all a moment before, and does nothing afterwards."""
    run, first = case.attacked, case.first_attack
    later = zip(run.steps[first:], run.flows[first:], strict=True)
    if any(not case.scenario.is_attack(step) and min(flow) < 0 for step, flow in later):
        return False
    return not loss.is_short_with(could_have(case, run.steps[:first], loss))


def _outbids_in(case: Case, loss: Loss) -> str | None:
    """The asset of which she stakes the most, if the attack works only while she does."""
    run, is_attack = case.attacked, case.scenario.is_attack
    for asset, token in enumerate(case.assets):
        theirs = case.paid_in(run, case.honest, asset) or (asset == loss.asset and case.seeded(asset))
        if not theirs or (hers := case.outlay(run, asset)) <= theirs:
            continue
        part = Fraction(theirs, 2 * hers)
        smaller = (resized(s, part) if is_attack(s) else s for s in run.steps)
        outweighed = (s if is_attack(s) else scaled((s,), 1 / part)[0] for s in run.steps)
        for other in (case.varied(tuple(steps)) for steps in (smaller, outweighed)):
            is_smaller = case.outlay(other.attacked, asset) <= max(
                theirs, other.paid_in(other.control, case.honest, asset)
            )
            lost = poorer(other, other.attacked, loss.asset) if other.attacked.failure is None else 0
            if is_smaller and other.control.failure is None and lost >= policy.TRACE * part * loss.together:
                break
        else:
            return token.name
    return None


def _a_crumb_would_do(case: Case, loss: Loss) -> bool:
    # A minimum may keep her from paying less than a hundredth of what she locks.
    crumbs = [
        max(dust(a), policy.SLACK * loss.short * (at == loss.asset)) for at, a in enumerate(case.assets)
    ]
    if all(case.outlay(case.attacked, at) <= crumb for at, crumb in enumerate(crumbs)):
        return True
    smaller = _with_a_crumb(case)
    is_smaller = all(
        case.outlay(smaller, at) <= policy.SLACK * case.outlay(case.attacked, at)
        for at in range(len(case.assets))
    )
    return is_smaller and smaller.failure is None and loss.remains_after(case, smaller.steps, policy.SAME)


def _could_be_borrowed(case: Case, loss: Loss) -> bool:
    """Whether her whole stake comes back within one turn and one moment, as a flash loan's must."""
    return case.scenario.is_one_turn and loss.recurs_in(
        case, case.run(case.scenario.steps, frozen_from=case.first_attack), policy.SAME
    )


def grows_with_time(case: Case, loss: Loss, first: int) -> bool:
    """From the `first` step on. A delay of any length gives the same, and a second may tip a position."""
    steps, gain = case.scenario.steps, case.gain(case.attacked, loss.asset)
    needs_time = case.gain(case.run(steps, frozen_from=first), loss.asset) < policy.MOST * gain
    if not (needs_time or reads_block_number(case.stage)):
        return False
    if not any(isinstance(step, Wait) for step in steps[first:]):
        spaced = (*steps[:first], *(each for step in steps[first:] for each in (step, Wait(2, 2))))
        return case.gain(case.run(spaced), loss.asset) > gain * policy.GROWTH
    # A call that comes too early leaves her without her stake, or with just that. Interest gives any result.
    results = set()
    for factor in (Fraction(2), Fraction(1, 2), *(Fraction(1, n) for n in policy.LARGER_STAKES[::-1])):
        later = (_stretched(step, factor) if isinstance(step, Wait) else step for step in steps[first:])
        run = case.run((*steps[:first], *later))
        other = case.gain(run, loss.asset)
        if other > 0 and not gain / policy.GROWTH < other < gain * policy.GROWTH:
            return True
        results |= {round(other / (policy.FELT * gain))} if other < 0 < gain else set()
    return len(results) > 2


def _stretched(wait: Wait, factor: Fraction) -> Wait:
    return Wait(max(int(wait.seconds * factor), 1), max(int(wait.blocks * factor), 1))


def _for_free(case: Case, loss: Loss, kind: HarmKind) -> Iterator[Refusal]:
    """Why what an attacker gets for nothing may be meant for whoever asks."""
    # No contract gives away what its own books still promise to a user.
    is_users = loss.is_owed and loss.victim != case.scenario.deployer
    if is_users or _is_pickpocketed(case, loss):
        return
    if kind == "theft" and not _can_take_most(case, loss):
        reason = (
            "no single call empties a deposit: each pays a small amount, as a faucet or a keeper's tip does"
        )
        tried = f"Made {policy.REPEATS} times in one moment, her best call still takes less than half."
        yield Refusal(_GATE, reason, "one account would have to be able to take half of the claim", tried)
    if not _is_made_out_to_her(case, loss) and is_a_handout(case, loss):
        yield _of_a_fixed_size(case, loss)


def _is_made_out_to_her(case: Case, loss: Loss) -> bool:
    """Whether the attacker must name the victim, to get what the victim's own call would pay nobody else."""
    is_named = any(loss.victim in names_in(step) for step in case.scenario.attack)
    is_payee = loss.victim != case.scenario.deployer and not loss.paid
    return is_named and is_payee and not is_anybodys(case, loss.victim, loss.asset, loss.short)


def _can_take_most(case: Case, loss: Loss) -> bool:
    """In one call, or by making her best one again and again at once."""
    run, enough = case.attacked, policy.MOST * loss.claim
    # Her best-paying call may only hand back a stake that she did not need.
    if min(case.largest_take(loss.asset), case.gain(run, loss.asset)) >= enough:
        return True
    hers = [
        at for at, step in enumerate(run.steps) if isinstance(step, Call) and case.scenario.is_attack(step)
    ]
    if not hers:
        return False
    at = max(hers, key=lambda n: run.flows[n][loss.asset])
    first = next(n for n in range(at, -1, -1) if not n or not case.scenario.is_attack(run.steps[n - 1]))
    actor = actor_of(run.steps[at])
    turn = tuple(
        replace(s, times=1) for s in run.steps[first : at + 1] if isinstance(s, Call) and s.actor == actor
    )
    again = with_exit(case, (*run.steps[:first], *turn * policy.REPEATS))
    return case.gain(case.run(again, frozen_from=first), loss.asset) >= enough


def _is_pickpocketed(case: Case, loss: Loss) -> bool:
    """Whether it leaves a wallet that offered nothing. An owner's approval may be what feeds a faucet."""
    had, has = (run.before_exit[loss.victim][loss.asset] for run in (case.control, case.attacked))
    calls = [step for step in case.scenario.attack if isinstance(step, Call)]
    by_the_token = all(
        call.function in TOKEN_PLUMBING and call.target == case.assets[loss.asset].name for call in calls
    )
    is_emptied = case.assets[loss.asset].name in case.stage.audited and has <= policy.MOST * had
    acted = loss.victim == case.scenario.deployer or any(
        actor_of(step) == loss.victim for step in case.scenario.steps
    )
    return had - has >= policy.MOST * loss.short and (by_the_token or not acted or is_emptied)
