"""The careful victim: she uses her own ids, names the right tokens, sets her limits and looks at prices."""

from dataclasses import replace
from itertools import product, takewhile

from evmassay.plan.pool import slots, wants_an_nft
from evmassay.plan.timing import reads_block_number
from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates import terms
from evmassay.proof.gates.batches import worked_off
from evmassay.proof.gates.receipts import unredeemed
from evmassay.proof.gates.secrets import copies_at
from evmassay.proof.losses import Loss, needs_stake
from evmassay.proof.tricks import is_donation
from evmassay.proof.verdict import Harm, Refusal
from evmassay.scenario import abi
from evmassay.scenario.expressions import Expr, Num, Ref, Sign
from evmassay.scenario.model import Call, Step, Steps, Wait, actor_of, times_of
from evmassay.scenario.player import signed
from evmassay.scenario.rewrite import Place, expressions, leaves, placed, rewrite_expr, with_another

_GATE = "careful victim"
CARE = "the loss would have to stay when the victim takes that care"


def victim(case: Case, loss: Loss) -> Refusal | None:
    reason = stale_id(case, loss) or loose_limits(case, loss)
    if not (reason or loss.is_owed):
        reason = unredeemed(case, loss) or _blind_trade(case, loss)
        reason = reason or terms.offered(case, loss)
    return Refusal(_GATE, reason, CARE) if reason else worked_off(case)


def pays_it_away(case: Case, loss: Loss) -> Refusal | None:
    """A party who deals with the attacker still names herself as the one to be paid."""
    run, told = case.attacked, list[Step]()
    for step, flow in zip(run.steps, run.flows, strict=True):
        for her in case.attackers if actor_of(step) == loss.victim and min(flow) >= 0 else ():
            step = with_another(step, Ref(her), Ref(loss.victim))
        told.append(step)
    if tuple(told) == run.steps or (own := case.run(tuple(told))).failure or loss.shown_in(case, own):
        return None
    return Refusal(_GATE, "the victim has her own assets paid to the attacker", CARE)


def too_slow(case: Case, harm: Harm) -> Refusal | None:
    """All that an attacker does while an honest call is pending must fit into one block."""
    start = copies_at(case.scenario)
    if start is None:
        return None
    turn = takewhile(case.scenario.is_attack, case.scenario.steps[start:])
    is_single = sum(times_of(step) for step in turn) == 1
    if is_single or (not reads_block_number(case.stage) and case.shown_frozen(harm.gauges, start)):
        return None
    reason = "the attacker may need more than one block, and a pending call does not wait"
    return Refusal(_GATE, reason, "her steps would have to fit into one block")


def _entries_after_attacker(case: Case) -> list[int]:
    run = case.attacked
    return [
        at
        for at in range(case.first_attack, len(run.steps))
        if isinstance(step := run.steps[at], Call) and step.in_control is None and step.actor in case.honest
    ]


def stale_id(case: Case, loss: Loss) -> str | None:
    """An id that was written down beforehand may mean the attacker's entry once she has gone first."""
    steps = case.scenario.steps
    entries = sum(times_of(step) for step in case.scenario.attack)
    for at in _entries_after_attacker(case):
        call, stage = steps[at], case.at(steps[:at])
        assert isinstance(call, Call)
        given = leaves(abi.input_types(call.function), call.arguments)
        numbers = [(place, expr, stage.maybe(expr) or 0) for place, kind, expr in given if abi.is_uint(kind)]
        stage = case.at(case.usual_past(at))
        fixed = [(place, expr, value) for place, expr, value in numbers if stage.maybe(expr) == value]
        for (place, stale, value), shift in product(
            fixed, {*range(1, min(entries, policy.IDS_AHEAD)), entries}
        ):
            if value < policy.LARGEST_ID:
                moved = replace(call, arguments=placed(call.arguments, place, Num(value + shift)))
                later, way_out = steps[at + 1 :], case.scenario.way_out
                corrected = (_renumbered(part, call.actor, stale, value + shift) for part in (later, way_out))
                for rest, leaving in dict.fromkeys([(later, way_out), (*corrected,)]):
                    run = case.run((*steps[:at], moved, *rest), leaving)
                    # The attacker may then have nothing to collect.
                    is_done = run.failure is None or case.scenario.is_attack(run.failure[0])
                    if is_done and not loss.shown_in(case, run):
                        return "the victim uses a fixed id that the attacker's own entry has taken"
    return None


def _renumbered(steps: Steps, actor: str, old: Expr, new: int) -> Steps:
    def change(step: Call) -> Call:
        arguments = (rewrite_expr(each, lambda e: Num(new) if e == old else e) for each in step.arguments)
        return replace(step, arguments=tuple(arguments))

    return tuple(change(step) if isinstance(step, Call) and step.actor == actor else step for step in steps)


def loose_limits(case: Case, loss: Loss) -> str | None:
    steps = list(case.scenario.steps)
    for at in _entries_after_attacker(case):
        step = steps[at]
        if isinstance(step, Call):
            # With the same clock: a limit that bites only because a second has passed is no protection.
            past = (s if case.scenario.is_in_control(s) else Wait(times_of(s)) for s in steps[:at])
            steps[at] = _tightened(case, tuple(past), step)
    tight = tuple(steps)
    if tight != case.scenario.steps and not loss.shown_in(case, case.run(tight)):
        return "the victim's call has a limit that protects her when it is set tight"
    return None


def has_a_limit(case: Case, past: Steps, call: Call) -> bool:
    return _tightened(case, past, call) != call


def _tightened(case: Case, past: Steps, call: Call) -> Call:
    """The call with each limit one percent from where it would fail in the control."""
    stage = case.at(past)

    def effect(place: Place, value: int) -> object:
        with stage.trial():
            trial = replace(call, arguments=placed(call.arguments, place, Num(value)))
            return stage.do(trial).ok and stage.holdings(call.actor)

    for place, abi_type, argument in leaves(abi.input_types(call.function), call.arguments):
        given = stage.maybe(argument) if "int" in abi_type else None
        if given is None:
            continue
        largest = 2 ** (int(abi_type.partition("int")[2]) - abi_type.startswith("int")) - 1
        given = given if abi.is_uint(abi_type) else signed(given)
        usual = effect(place, given)
        for failing in (largest, 0 if abi.is_uint(abi_type) else -largest):
            working = given
            if effect(place, failing):
                continue
            while abs(failing - working) > max(min(abs(working), abs(failing)) * policy.CRUMB, 1):
                middle = (working + failing) // 2
                working, failing = (middle, failing) if effect(place, middle) == usual else (working, middle)
            # An amount or an id changes what the call does. A limit changes nothing until it bites.
            if working != given and not effect(place, failing):
                slack = abs(working) // round(1 / policy.SLACK) * (-1 if working > given else 1)
                call = replace(call, arguments=placed(call.arguments, place, Num(working + slack)))
                break
    return call


def _blind_trade(case: Case, loss: Loss) -> str | None:
    """A user who trades at a pool's price looks at the price. Only a deposit may be made blind."""
    run, control = case.attacked, case.control
    later = _entries_after_attacker(case)
    if not later or not needs_stake(case, loss.asset):
        return None
    paid = {asset for at in later for asset, flow in enumerate(run.flows[at]) if flow < 0}
    got = {asset for flows in control.flows for asset, flow in enumerate(flows) if flow > 0}
    if len(paid) > 1 or any(case.assets[asset].name not in case.stage.audited for asset in got):
        return "the victim trades one asset against another without looking at the price"
    donates = any(is_donation(case, loss, at) for at in range(len(run.steps)))
    if donates and sum(min(run.flows[at]) < 0 for at in later) > 1:
        return "it pays only if several users in a row deposit at a price that is plainly wrong"
    return None


def signed_anew(case: Case, harm: Harm) -> Refusal | None:
    """Whoever signs for her way out as she takes it could sign for another, so none is ruled out."""
    if harm.kind not in ("lock", "denial") or harm.law == "solvency":
        return None
    for step in case.scenario.way_out:
        signers = {each.signer for each in expressions(step) if isinstance(each, Sign)}
        if actor_of(step) == harm.victim and signers - {harm.victim}:
            reason = "her way out takes another party's signature, who is free to sign for a different one"
            return Refusal(_GATE, reason, "the assets would have to be missing", step=step)
    return None


def wrong_token(case: Case) -> Refusal | None:
    """Both kinds of token have a `transferFrom`, so code that asks for a collection takes a coin too."""
    coins = {Ref(asset.name) for asset in case.assets[1:] if not asset.is_nft}
    for call in case.scenario.steps:
        if isinstance(call, Call) and call.actor in case.honest and (function := case.stage.function(call)):
            for _, parameter, given in slots(function.inputs, call.arguments):
                if given in coins and wants_an_nft(parameter):
                    reason = "an honest party names a fungible token where the code asks for a collection"
                    return Refusal(_GATE, reason, CARE, step=call)
    return None
