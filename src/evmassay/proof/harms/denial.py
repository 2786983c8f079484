"""Denial: an honest call works in the control, and after the attack stays impossible."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from evmassay.chain.machine import GAS_LIMIT, Receipt
from evmassay.plan import knowledge
from evmassay.plan.entries import Newcomer
from evmassay.plan.filling import fillings
from evmassay.plan.timing import waits
from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates.batches import worked_off
from evmassay.proof.gates.resizing import guessed_setting
from evmassay.proof.tricks import unrolled
from evmassay.proof.verdict import Harm, Refusal
from evmassay.scenario import words
from evmassay.scenario.abi import Parameter
from evmassay.scenario.assets import is_bare_transfer, minus
from evmassay.scenario.expressions import ZERO, Expr, Math, Num, Ref, Worked
from evmassay.scenario.model import Call, Force, Reject, Step, Steps, Wait, times_of
from evmassay.scenario.stage import Stage

_OUT_OF_GAS = GAS_LIMIT // 2


@dataclass(frozen=True)
class _Attempt:
    receipt: Receipt
    matters: bool
    """Whether it moves any honest party's assets."""


def denials(case: Case) -> Iterator[tuple[Case, Harm] | Refusal]:
    """Each call of the written way out is tried. A harm comes with a case in which it has a label."""
    yield from _denials(case)
    if dealing := _as_a_counterparty(case):
        yield from (
            each for each in _denials(dealing) if isinstance(each, tuple) and _strands_a_stake(each[0])
        )


def _as_a_counterparty(case: Case) -> Case | None:
    """The call may be one that only her part makes possible, as repaying her loan is.

    The control then has her plain calls, and lacks only her refusal of a payment.
    """
    scenario = case.scenario
    *calls, last = scenario.attack
    if not (calls and isinstance(last, Reject) and all(isinstance(each, Call) for each in calls)):
        return None
    kept = (replace(s, in_control=True) if isinstance(s, Call) and s in calls else s for s in scenario.steps)
    dealing = case.varied(tuple(kept))
    return None if dealing.control.failure else dealing


def _strands_a_stake(case: Case) -> bool:
    """Whether users would get back what they have paid in, and now have no way to. Else they lose nothing."""
    users = case.honest[:-1]
    for asset in range(len(case.assets)):
        most, usual = (
            policy.MOST * case.paid_in(case.control, users, asset),
            case.net(case.control, users, asset),
        )
        if most and usual > -most:
            theirs = case.claim(case.scenario.steps, case.honest, policy.INFORMED, asset, afresh=True)
            if -theirs.net[asset] >= most:
                return True
    return False


def _denials(case: Case) -> Iterator[tuple[Case, Harm] | Refusal]:
    way_out = case.scenario.way_out
    for at, step in enumerate(way_out):
        if not isinstance(step, Call):
            continue
        call = replace(step, label=step.label or f"{step.actor}_denied")
        cut = case.varied(way_out=(*way_out[:at], call))
        if not _is_denied(cut):
            continue
        if step.target not in case.stage.audited:
            yield Refusal("ordinary path", f"{step.name} is not under audit, and may fail by its own fault")
        else:
            whole = case.varied(way_out=(*way_out[:at], call, *way_out[at + 1 :]))
            refusal = _ordinary(cut, way_out[at + 1 :]) or _remedied(cut, call)
            refusal = refusal or worked_off(cut) or _guessed(cut)
            yield refusal or (whole, _harm(cut, call))


def _attempt(case: Case, steps: Steps) -> _Attempt:
    *before, call = case.scenario.way_out
    stage = case.at((*steps, *before))
    held = [stage.holdings(name) for name in case.honest]
    receipt = stage.do(call)
    return _Attempt(receipt, held != [stage.holdings(name) for name in case.honest])


def _is_denied(case: Case) -> bool:
    # A call that used no gas was never sent: one of its arguments had no value.
    failed = _attempt(case, case.scenario.steps).receipt
    return not failed.ok and failed.gas > 0 and _attempt(case, case.control_steps).receipt.ok


def _ordinary(case: Case, later: Steps) -> Refusal | None:
    """Plain use may fill a cap or use something up. It takes a trick, or a cost that outgrows a block."""
    steps = case.scenario.steps
    if _attempt(case, steps).receipt.gas > _OUT_OF_GAS and (smaller := _fits_again(case)):
        working, paying = smaller, [case.scenario.is_attack(step) for step in steps]
    else:
        twins = [_attempt(case, _disarmed(case, story)) for story in unrolled(case) or [steps]]
        if not all(twin.receipt.ok for twin in twins):
            return Refusal("ordinary path", "plain use by anyone stops the call too, as a sold-out cap does")
        working, paying = twins[0], [_is_trick(case, step) for step in steps]
    if not (working.matters or _opens_the_way(case, later) or _moves_the_stake(case)):
        return Refusal("ordinary path", "the call that fails would move no honest party's assets")
    for at, asset in enumerate(case.assets):
        cost = sum(-min(flow[at], 0) for flow, pays in zip(case.attacked.flows, paying, strict=True) if pays)
        if cost > max(policy.MATERIAL * case.at_stake(at), policy.SLACK * asset.whole):
            return Refusal("conservation", f"it costs {case.attacker_name} too much {asset.name}")
    return None


def _opens_the_way(case: Case, later: Steps) -> bool:
    """Whether the rest of the way out pays the honest parties with the call, and not without it."""
    before = (*case.control_steps, *case.scenario.way_out[:-1])
    call = case.scenario.way_out[-1]
    with_it, without = (case.at((*before, *part, *later)).total(case.honest) for part in ((call,), ()))
    return max(minus(with_it, without)) > 0


def _moves_the_stake(case: Case) -> bool:
    """Whether the call would put to its use what the users have paid in, and can't take back."""
    control, users, holders = case.control, case.honest[:-1], case.stage.holders
    for asset in range(len(case.assets)):
        most = policy.MOST * case.paid_in(control, users, asset)
        if most and sum(control.before_exit[n][asset] - control.end[n][asset] for n in holders) >= most:
            theirs = case.claim(case.scenario.steps, case.honest, policy.INFORMED, asset, afresh=True)
            return -theirs.net[asset] >= most
    return False


def _is_trick(case: Case, step: Step) -> bool:
    """To trade with an outside contract is ordinary. To call one for nothing is not."""
    if not (isinstance(step, Call) and case.scenario.is_attack(step)):
        return case.scenario.is_attack(step) and isinstance(step, Reject | Force)
    if is_bare_transfer(step, case.stage.contracts):
        return bool(step.function)
    run = case.attacked
    is_outside = case.scenario.is_stand_in(step.target) and not case.stage.asset(step.target)
    return is_outside and not any(
        any(f) for each, f in zip(run.steps, run.flows, strict=True) if each == step
    )


def _disarmed(case: Case, steps: Steps) -> Steps:
    """A second passes in each trick's place, so that the clock stays the same."""
    return tuple(Wait(1) if _is_trick(case, step) else step for step in steps)


def _fits_again(case: Case) -> _Attempt | None:
    """A smaller attack after which the call works at a far higher price. An `assert` burns all gas too."""
    usual = _attempt(case, case.control_steps).receipt.gas
    size = sum(times_of(step) for step in case.scenario.attack)
    while size := size // 2:
        attempt = _attempt(case, tuple(_first(case, size)))
        if attempt.receipt.ok:
            return attempt if attempt.receipt.gas > max(policy.HEAVY * GAS_LIMIT, 2 * usual) else None
    return None


def _first(case: Case, count: int) -> Iterator[Step]:
    """The story with only so many of the attacker's transactions."""
    for step in case.scenario.steps:
        if not case.scenario.is_attack(step):
            yield step
        elif count > 0:
            yield replace(step, times=min(step.times, count)) if isinstance(step, Call) else step
            count -= times_of(step)


def _remedied(case: Case, call: Call) -> Refusal | None:
    stage = case.at((*case.scenario.steps, *case.scenario.way_out[:-1]))
    own = list(_variations(stage, call))
    held = stage.holdings(call.actor)
    for other in own:
        with stage.trial():
            if stage.do(other).ok and any(minus(stage.holdings(call.actor), held)):
                return Refusal("careful victim", "the same function works with other arguments")
    for remedy in _remedies(stage, call):
        with stage.trial():
            for _ in range(1 if isinstance(remedy, Wait) else policy.REMEDIES):
                if not stage.do(remedy).ok:
                    break
                with stage.trial():
                    if stage.do(call).ok:
                        return Refusal("careful victim", f"it works again after {_named(remedy)}")
    return None


def _variations(stage: Stage, call: Call) -> Iterator[Call]:
    for entry in Newcomer(stage, call.actor).uses():
        if entry.key == (call.target, call.function) and len(entry.calls) == 1:
            yield entry.calls[0]
    for value in (
        Math("mul", call.value, Num(policy.OTHER_PAYMENT)),
        Math("div", call.value, Num(policy.OTHER_PAYMENT)),
    ):
        yield replace(call, value=value)
    function = stage.contracts[call.target].by_signature.get(call.function)
    for arguments in (
        fillings(function.inputs, _Choices(stage, call.actor), policy.FILLINGS) if function else ()
    ):
        yield replace(call, arguments=arguments)


def _remedies(stage: Stage, call: Call) -> list[Step]:
    """Waiting, or any other call by the one who is denied or by the owner, who may name the attacker."""
    found: list[Step] = list(waits(stage))
    for actor in dict.fromkeys((call.actor, stage.scenario.deployer)):
        choices = _Choices(stage, actor)
        for contract, function in stage.services():
            if (contract, function.signature) != (call.target, call.function):
                filled = fillings(function.inputs, choices, policy.FILLINGS)
                found += (Call(actor, contract, function.signature, arguments) for arguments in filled)
    return found


class _Choices:
    def __init__(self, stage: Stage, actor: str) -> None:
        known = (
            *knowledge.own_views(stage, actor),
            *map(Num, (1, 0, 2, 100)),
            *knowledge.public_views(stage),
        )
        self._numbers = knowledge.distinct(stage, known)
        self._people: list[Expr] = [Ref(name) for name in (actor, *stage.scenario.attackers)]

    def __call__(self, parameter: Parameter) -> Sequence[Expr]:
        if parameter.type == "address":
            return [*self._people, ZERO]
        return list(self._numbers.values()) if "int" in parameter.type else []


def _guessed(case: Case) -> Refusal | None:
    reason = guessed_setting(case, _is_denied)
    return Refusal("ordinary path", reason) if reason else None


def _named(step: Step) -> str:
    if isinstance(step, Call):
        return f"{words.person(step.actor)} calls {step.name}"
    return "a wait"


def _harm(case: Case, call: Call) -> Harm:
    who, what = words.person(call.actor), call.name
    receipt = _attempt(case, case.scenario.steps).receipt
    why = "it runs out of gas" if receipt.gas > _OUT_OF_GAS else "it reverts"
    summary = f"{who} can no longer call {what}: {why}; without {case.attacker_name}, it works."
    gauge = case.gauge(words.sentence(f"{who}'s call to {what} works"), Worked(call.label or ""))
    return Harm("denial", words.sentence(summary), (gauge,), call.target, call.actor)
