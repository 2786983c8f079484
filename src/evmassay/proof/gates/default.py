"""The careful victim acts in time. A penalty for her own default is no harm."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, pairwise

from evmassay.plan.entries import Newcomer, WayIn
from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates.ordinary import grows_with_time
from evmassay.proof.gates.price import is_underpaid, pays_less_than_she_names
from evmassay.proof.gates.secrets import copies_at
from evmassay.proof.losses import Loss, could_have, losses, needs_stake, poorer
from evmassay.proof.sizes import resized
from evmassay.proof.solvency import is_a_race
from evmassay.proof.twins import repeats_pay
from evmassay.proof.verdict import Refusal
from evmassay.scenario import abi, words
from evmassay.scenario.assets import TOKEN_PLUMBING
from evmassay.scenario.expressions import Num, Recalled
from evmassay.scenario.model import Call, Door, Step, Steps, Wait, actor_of, door_of
from evmassay.scenario.rewrite import leaves, offers, placed, recast

_IDLE = "the victim loses only by idling"
_REMEDY = (
    "it would have to work from the first moment at which the victim can leave, or leave the books short"
)


def in_time(case: Case, loss: Loss) -> Refusal | None:
    """What she misses by another's default, such as his rent, is no more a harm than his penalty."""
    others = (
        each
        for each in (() if loss.is_owed else losses(case))
        if each.asset == loss.asset and each.victim != loss.victim and each.short >= policy.TRACE * loss.short
    )
    by_others = (reason for each in others for reason in _by_waiting(case, each))
    reason = next(chain(_by_waiting(case, loss), _by_a_report(case, loss), by_others), None)
    return Refusal("careful victim", reason, _REMEDY) if reason else None


def _by_waiting(case: Case, loss: Loss) -> Iterator[str]:
    scenario = case.scenario
    yield from () if loss.is_owed else _by_the_same_call(case, loss)
    yield from _by_objecting(case, loss)
    pause = _decisive_wait(case, loss)
    if pause is None and not loss.is_owed and _waits_out_a_term(case, loss):
        if loss.victim == scenario.deployer and case.seeded(loss.asset) >= policy.MOST * loss.short:
            yield "the attacker enters for what the owner has put up, and waits: others had time to do better"
        elif not offers(scenario) and any(_takes_her_on(case, loss, at) for at in case.stakes):
            yield "the attacker takes up the victim's challenge and waits, and she had that time to answer"
    # Her own call is what the attack waits for, whenever she sends it.
    if pause is None or (copies_at(scenario) or 0) > pause:
        return
    if loss.is_owed:
        yield from _answers(case, loss, pause) if case.first_attack < pause else ()
        return
    if needs_stake(case, loss.asset) and not offers(scenario):
        # An owner leaves a reserve lying so that it can be earned, but only once.
        is_owners = loss.victim == scenario.deployer
        if repeats_pay(case, loss) if is_owners else _works_on_a_newcomer(case, loss, pause + 1):
            return
    is_users = loss.victim != scenario.deployer
    if is_users and any(at < pause for at in case.stakes) and is_a_race(case, loss.victim, loss.asset, pause):
        yield from _answers(case, loss, pause)
        return
    if _is_announced(case, loss, pause) and not grows_with_time(case, loss, pause):
        yield "the attacker shows her hand and then waits, and the honest parties had that time to answer"
    yield from _her_chances(case, loss, pause)


def _by_objecting(case: Case, loss: Loss) -> Iterator[str]:
    """Whenever the attacker makes a choice and then waits, every honest party makes the other choice."""
    told: list[Step] = []
    choices: list[Call] = []
    names: dict[str, None] = {}
    for at, step in enumerate(case.scenario.steps[: case.last_attack]):
        if isinstance(step, Call) and case.scenario.is_attack(step) and at not in case.stakes:
            choices += _other_choices(step)
        elif isinstance(step, Wait):
            for call in (replace(each, actor=party) for each in choices for party in case.honest):
                if not case.at(case.usual_past(at)).succeeds((call,)) and case.at(tuple(told)).do(call).ok:
                    told.append(call)
                    names[call.name] = None
            choices = []
        told.append(step)
    opposed = (*told, *case.scenario.steps[case.last_attack :])
    if names and (not loss.remains_after(case, opposed) or _only_outweighs(case, loss, opposed)):
        yield f"the honest parties have time to object with {' and '.join(names)}, and then nothing is lost"


def _only_outweighs(case: Case, loss: Loss, opposed: Steps) -> bool:
    """Whether the objections fail only because her stake is the largest: they stop half of the others'."""
    run, is_attack = case.attacked, case.scenario.is_attack
    for asset in range(len(case.assets)):
        theirs, hers = case.paid_in(run, case.honest, asset), case.outlay(run, asset)
        if 0 < theirs <= hers:
            part = Fraction(theirs, 2 * hers)
            alone, against = (
                case.gain(case.run(tuple(resized(s, part) if is_attack(s) else s for s in steps)), loss.asset)
                for steps in (run.steps, opposed)
            )
            return against <= 0 < alone
    return False


def _other_choices(call: Call) -> Iterator[Call]:
    """The call with a flag, or a member of an enum, the other way."""
    for place, kind, choice in leaves(abi.input_types(call.function), call.arguments):
        for other in (Num(0), Num(1)) if kind in ("bool", "uint8") else ():
            if other != choice:
                yield replace(call, arguments=placed(call.arguments, place, other), label=None)


def _by_the_same_call(case: Case, loss: Loss) -> Iterator[str]:
    """What the attacker does before a wait, the victim may be meant to do too, as at a roll call."""
    steps = case.scenario.steps
    for at, (call, wait) in enumerate(pairwise(steps)):
        is_free = isinstance(call, Call) and case.scenario.is_attack(call) and at not in case.stakes
        if is_free and isinstance(call, Call) and isinstance(wait, Wait):
            hers = recast((replace(call, label=None),), call.actor, loss.victim)
            if case.at(steps[: at + 1]).succeeds(hers) and _saves(case, loss, at + 1, hers):
                yield f"{_IDLE}: if she calls {call.name} as the attacker does, she is safe"


def _waits_out_a_term(case: Case, loss: Loss) -> bool:
    """Whether she gets it only after a wait, and then all at once."""
    gain, first = case.gain(case.attacked, loss.asset), case.first_attack
    waits = [at for at, step in enumerate(case.scenario.steps) if isinstance(step, Wait) and at > first]
    if gain <= 0 or not waits:
        return False
    at_once = case.gain(case.run(case.scenario.steps, frozen_from=first), loss.asset)
    return at_once < policy.TRACE * gain and not grows_with_time(case, loss, first)


def _is_announced(case: Case, loss: Loss, pause: int) -> bool:
    """Whether the loss needs a call of hers, other than a payment, made while the victim could watch."""
    steps = case.scenario.steps
    since = (
        max((at for at in range(pause) if actor_of(steps[at]) == loss.victim), default=0)
        if offers(case.scenario)
        else 0
    )
    early = [
        at
        for at, step in enumerate(steps[:pause])
        if at >= since and isinstance(step, Call) and case.scenario.is_attack(step)
        if step.function not in TOKEN_PLUMBING and at not in case.stakes
    ]
    return bool(early) and not loss.shown_in(
        case, case.run(tuple(s for at, s in enumerate(steps) if at not in early))
    )


def _takes_her_on(case: Case, loss: Loss, at: int) -> bool:
    """Whether this payment shuts the victim's way out."""
    before, after = (could_have(case, case.scenario.steps[:cut], loss) for cut in (at, at + 1))
    return loss.is_short_with(after) and not loss.is_short_with(before)


def _decisive_wait(case: Case, loss: Loss) -> int | None:
    """The last wait that the loss needs, with those after it left out."""
    steps = case.scenario.steps
    pauses = [at for at, step in enumerate(steps[: case.last_attack]) if isinstance(step, Wait)]
    for count, pause in reversed(list(enumerate(pauses))):
        if not _harms(
            case.varied(tuple(s for at, s in enumerate(steps) if at not in pauses[count:])), loss, policy.MOST
        ):
            return pause
    return None


def _harms(other: Case, loss: Loss, share: float) -> bool:
    """Whether she ends short of the other story's own control."""
    due = min(loss.due, other.net(other.control, (loss.victim,), loss.asset))
    is_lost = loss.is_owed or poorer(other, other.attacked, loss.asset) >= share * min(
        loss.short, loss.together
    )
    return is_lost and replace(loss, due=due).remains_after(other, other.scenario.steps, share)


def _works_on_a_newcomer(case: Case, loss: Loss, cut: int) -> bool:
    steps = case.scenario.steps
    early = [step for step in steps[:cut] if actor_of(step) in case.honest]
    rest = [step for step in steps[:cut] if actor_of(step) not in case.honest]
    return bool(early) and loss.recurs_in(case, case.run((*rest, *early, *steps[cut:])))


def _answers(case: Case, loss: Loss, pause: int) -> Iterator[str]:
    """Calls that only the attacker's first steps make possible, such as a dispute or a vote against."""
    steps = case.scenario.steps
    for party in dict.fromkeys((loss.victim, case.scenario.deployer)):
        for use in Newcomer(case.at(steps[:pause]), party, label="answer").uses():
            is_new = not case.at(case.usual_past(pause)).succeeds(use.calls)
            if (
                is_new
                and _saves(case, loss, pause, use.calls)
                and not (loss.is_owed and _only_feeds_her(case, loss, pause, use))
            ):
                who, answer = words.person(party), use.calls[-1].name
                yield f"{who} has time to answer with {answer}, and then nothing is lost"


def _only_feeds_her(case: Case, loss: Loss, at: int, answer: WayIn, waited: int = 0) -> bool:
    """Whether the answer pays in, and the attacker gains as much as before: it is only one more victim's."""
    gain, answered = case.gain(case.attacked, loss.asset), case.run(_during(case, at, answer.calls, waited))
    return answer.pays and 0 < policy.MOST * gain <= case.gain(answered, loss.asset)


def _saves(case: Case, loss: Loss, at: int, calls: Steps, waited: int = 0) -> bool:
    return not loss.remains_after(case, _during(case, at, calls, waited))


def _during(case: Case, at: int, calls: Steps, waited: int) -> Steps:
    """The story with these calls, made so far into the wait at this place."""
    steps, wait = case.scenario.steps, case.scenario.steps[at]
    assert isinstance(wait, Wait)
    return *steps[:at], *_part(wait, waited), *calls, *_part(wait, wait.seconds - waited), *steps[at + 1 :]


def _part(wait: Wait, seconds: int) -> Steps:
    return (Wait(seconds, max(wait.blocks * seconds // wait.seconds, 1)),) if seconds else ()


def _her_chances(case: Case, loss: Loss, pause: int) -> Iterator[str]:
    """What she could have done at first, and at the last moment before the attack starts to work."""
    steps, wait = case.scenario.steps, case.scenario.steps[pause]
    assert isinstance(wait, Wait)
    rest = tuple(
        s for at, s in enumerate(steps) if at > pause and (at > case.last_attack or not isinstance(s, Wait))
    )

    def after(seconds: int) -> Case:
        return case.varied((*steps[:pause], *_part(wait, seconds), *rest))

    safe, harmful = 1, wait.seconds
    for _ in range(policy.BISECTIONS):
        middle = math.isqrt(safe * harmful)
        other = after(middle)
        is_begun = poorer(other, other.attacked, loss.asset) >= policy.NEGLIGIBLE * loss.together
        safe, harmful = (safe, middle) if is_begun else (middle, harmful)
    last = int(safe * (1 - policy.SLACK))
    is_sudden = poorer(after(last), after(last).attacked, loss.asset) <= 0
    worked: set[Door | None] = {door_of(s) for s in (*case.scenario.setup, *steps, *case.scenario.way_out)}
    for moment in dict.fromkeys((0, last)):
        before = (*steps[:pause], *_part(wait, moment))
        when = f"after {words.duration(moment)}" if moment else "at once"
        effort = replace(policy.INFORMED, longest_wait=last - moment)
        if not loss.is_short_with(case.claim(before, (loss.victim,), effort, loss.asset).net[loss.asset]):
            yield f"{_IDLE}: if she leaves {when}, before the attack works, she is paid"
        # A buyer need not guess what the seller has left in place.
        for party in case.honest if is_sudden and not offers(case.scenario) else ():
            for use in Newcomer(case.at(before), party, label="care").uses():
                worked.add(use.key)
                is_safe = party == loss.victim and _saves(case, loss, pause, use.calls, moment)
                if is_safe and not _only_feeds_her(case, loss, pause, use, moment):
                    yield f"{_IDLE}: if she calls {use.calls[-1].name} {when}, she is safe"
    hers = {door_of(step) for step in case.scenario.way_out if actor_of(step) == loss.victim}
    if is_sudden and not offers(case.scenario) and hers.intersection(map(door_of, case.scenario.attack)):
        # A function that was open to her at an earlier step is known, and is shut by now.
        for at in range(pause):
            uses = Newcomer(case.at(steps[:at]), loss.victim, label="care").uses()
            worked.update(use.key for use in uses)
        for name, function in case.stage.services():
            if (name, function.signature) not in worked:
                yield (
                    "her only known way out is the attacker's own call, which opens late: it may be a "
                    f"penalty, and {name}.{abi.shown_name(function.signature)}, which nobody could call, "
                    "her proper way"
                )


def _by_a_report(case: Case, loss: Loss) -> Iterator[str]:
    """A price or a score that turns against her is like a deadline that passes."""
    steps, flows = case.scenario.steps, case.attacked.flows
    for at, step in enumerate(steps[: case.last_attack]):
        is_anothers = isinstance(step, Call) and step.actor in case.honest and step.actor != loss.victim
        if (
            loss.is_owed
            or offers(case.scenario)
            or not (isinstance(step, Call) and is_anothers)
            or any(flows[at])
        ):
            continue
        if not any(actor_of(s) == loss.victim and any(f) for s, f in zip(steps[:at], flows, strict=False)):
            continue
        given = zip(abi.input_types(step.function), step.arguments, strict=True)
        if not any("int" in abi_type and not isinstance(each, Recalled) for abi_type, each in given):
            continue
        if _harms(case.with_step(at, Wait(1)), loss, policy.TRACE):
            continue
        if is_underpaid(case, loss) or pays_less_than_she_names(case, loss):
            continue
        if not loss.is_short_with(could_have(case, steps[:at], loss)):
            yield f"the harm needs {step.name} to turn against the victim, who can leave before that"
