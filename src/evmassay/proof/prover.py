"""The prover. Whoever proposes an attack, this alone decides whether it is a proof."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from evmassay.chain.deadline import working_on
from evmassay.plan.effort import QUICK, Effort
from evmassay.proof import policy
from evmassay.proof.anonymity import without_names
from evmassay.proof.case import Case, Run
from evmassay.proof.gates import (
    careful,
    conservation,
    counterparty,
    duty,
    framing,
    late_binding,
    need,
    own_code,
    ownership,
    price,
    recorded,
    untrusted,
    wages,
)
from evmassay.proof.gates.conduct import conduct, without_favours
from evmassay.proof.gates.involvement import grants, involving_her, price_paid
from evmassay.proof.harms import (
    denial,
    destruction,
    forgery,
    overpaid,
    shortfall,
    stranded,
    takeover,
    unaided,
)
from evmassay.proof.harms.property import panicking, violations
from evmassay.proof.losses import losses
from evmassay.proof.mocks import misused
from evmassay.proof.refusals import explained, no_harm
from evmassay.proof.usage import Sources
from evmassay.proof.verdict import Harm, HarmKind, Proof, Refusal, Unit
from evmassay.proof.way_out import with_best_way_out
from evmassay.scenario import abi, words
from evmassay.scenario.assumptions import HOOK_TOKEN, OPEN_CLAIMS, OUTSIDE_ANSWERS, SHALLOW_POOL
from evmassay.scenario.bets import is_bet
from evmassay.scenario.codes import STAND_IN_HOOK_TOKEN, STAND_IN_OUTSIDE
from evmassay.scenario.model import Call, Scenario, Wait
from evmassay.scenario.rewrite import (
    blames_a_fee,
    detours,
    offers,
    overpayment,
    pushes_a_price,
    refuser,
    unmarked,
)
from evmassay.scenario.stage import SetupFailed, staged
from evmassay.scenario.validate import check_scenario

HARMS: dict[HarmKind, Callable[[Case], Iterator[Harm | Refusal]]] = {
    "theft": shortfall.thefts,
    "destruction": destruction.destructions,
    "takeover": takeover.takeovers,
    "forgery": forgery.forgeries,
    "lock": shortfall.locks,
    "property": violations,
}
"""In the order in which they are looked for, the gravest first."""
KINDS: tuple[HarmKind, ...] = (*HARMS, "denial")
"""Denial comes last. It is about the calls of the way out as they were written."""

_RETELLINGS = (wages.as_a_payer, counterparty.pending_purchase, counterparty.unhelped)
"""Other readings of a story that is refused as it is written."""
_AFTER_LEAVING = ("theft", "lock")
NOT_RULED_OUT = Refusal(
    "careful victim",
    "the honest way out may only be slow or long: it was not ruled out",
    "the attacker would have to end with the assets",
)


@working_on("the hearing of a suspected attack")
def judge(
    scenario: Scenario, seed: int = 0, kinds: Sequence[HarmKind] = KINDS, sources: Sources | None = None
) -> Proof | Refusal:
    """Accept an attack only for harm that the same story without it does not show.

    With the `sources`, a set-up that is not trusted is also compared with what a real deployer would do.
    """
    if refusal := refused_on_form(scenario, sources):
        return refusal
    heard = _as_heard(scenario)
    draws = late_binding.draws(heard, seed)
    try:
        with staged(heard, next(draws)) as stage:
            verdict = examine(Case(stage, stage.mark(), heard), kinds, sources=sources)
    except SetupFailed as failure:
        return explained(Refusal("completion", f"the set-up fails: {failure}", step=failure.step))
    if isinstance(verdict, Refusal):
        return verdict
    if refusal := late_binding.holds(verdict.scenario, verdict.harm, draws):
        return explained(refusal)
    return replace(verdict, scenario=replace(verdict.scenario, codes=scenario.codes))


def refused_on_form(scenario: Scenario, sources: Sources | None = None) -> Refusal | None:
    """What its steps show without a run."""
    check_scenario(scenario)
    heard = _as_heard(scenario)
    refusal = untrusted.unplayed(heard, sources) or conduct(heard) or misused(heard)
    return explained(refusal) if refusal else None


def _as_heard(scenario: Scenario) -> Scenario:
    return without_favours(without_names(unmarked(scenario)))


def examine(
    case: Case, kinds: Sequence[HarmKind], effort: Effort = policy.THOROUGH, sources: Sources | None = None
) -> Proof | Refusal:
    """Every gate that one draw can answer."""
    if places := price_paid(case.scenario):
        if sale := counterparty.on_delivery(case, *places):
            return _heard(sale, kinds, effort, sources)
        return explained(counterparty.favoured(case.scenario.steps[places[1]]))
    case = duty.as_a_member(case)
    written, broken = case, _incomplete(case.control, "negation", "the control")
    if broken and (case.scenario.attack or not any(stranded.routes(case))):
        sale = None if grants(case.scenario) else counterparty.as_a_sale(case)
        if sale is None:
            return _otherwise(written, kinds, effort, sources) or explained(broken)
        case = sale
    verdict = _heard(case, kinds, effort, sources)
    return verdict if isinstance(verdict, Proof) else _otherwise(written, kinds, effort, sources) or verdict


def _otherwise(
    written: Case, kinds: Sequence[HarmKind], effort: Effort, sources: Sources | None
) -> Proof | None:
    is_open = not (grants(written.scenario) or written.attacked.failure)
    for retold in _RETELLINGS if is_open and effort is policy.THOROUGH else ():
        if (deal := retold(written)) and isinstance(other := _heard(deal, kinds, effort, sources), Proof):
            return other
    return None


def _heard(case: Case, kinds: Sequence[HarmKind], effort: Effort, sources: Sources | None) -> Proof | Refusal:
    refusal = _incomplete(case.attacked, "completion", "the attack") or _divided(case.scenario)
    if refusal := refusal or own_code.forbidden_call(case):
        return explained(refusal)
    if role := counterparty.trusted_with_a_role(case):
        return explained(role)
    refusals = []
    for judged, verdict in _verdicts(case, kinds, effort):
        if isinstance(verdict, Harm):
            verdict = _whatever_the_harm(judged, verdict, sources) or verdict
        if isinstance(verdict, Harm):
            return _proof(judged, verdict)
        refusals.append((verdict, judged))
    # A theft that fails only for want of a gain says less than why the same loss is no lock.
    refusals.sort(
        key=lambda each: (each[0].gate == "negation", each[0].reason.endswith(conservation.NO_GAIN))
    )
    return explained(*refusals[0]) if refusals else explained(no_harm(case), case)


def _verdicts(case: Case, kinds: Sequence[HarmKind], effort: Effort) -> Iterator[tuple[Case, Harm | Refusal]]:
    """Each with the telling of the story that it is about."""
    scenario = case.scenario
    wanted = [kind for kind in kinds if kind in _possible(scenario)]
    if not scenario.attack:
        yield from _unaided(case, effort) if wanted else ()
        return
    staying, leaving, unfinished = case.varied(way_out=()), None, False
    for kind in wanted:
        if kind == "denial":
            yield from (each if isinstance(each, tuple) else (case, each) for each in denial.denials(case))
        elif kind not in _AFTER_LEAVING:
            yield from ((staying, verdict) for verdict in HARMS[kind](staying))
        else:
            if leaving is None or (kind == "lock" and unfinished and any(losses(leaving))):
                leaving, unfinished = with_best_way_out(case, effort, to_the_end=kind == "lock")
            if kind == "lock" and unfinished and effort is policy.THOROUGH and any(losses(leaving)):
                yield leaving, NOT_RULED_OUT
                continue
            for told in (leaving, *(_retold(leaving, effort) if kind == "theft" else ())):
                yield from (
                    (told, each) for each in HARMS[kind](told) if told is leaving or isinstance(each, Harm)
                )
    if leaving:
        yield leaving, no_harm(leaving)


def _retold(case: Case, effort: Effort) -> Iterator[Case]:
    """A thief may have left her gain or her pledge lying, or have paid more than she had to."""
    brief = QUICK if effort is policy.THOROUGH else effort
    for asset in dict.fromkeys(loss.asset for loss in losses(case) if conservation.of_theft(case, loss)):
        for told in (
            shortfall.cashed_out(case, asset, brief),
            shortfall.repaid(case, asset, brief),
            price.cheapest(case, asset),
        ):
            if told.scenario != case.scenario and not (told.attacked.failure or told.control.failure):
                yield told


def _unaided(case: Case, effort: Effort) -> Iterator[tuple[Case, Harm | Refusal]]:
    """With no attacker, each route by which the users might have gone instead is a control."""
    is_given = blames_a_fee(case.scenario) or refuser(case.scenario)
    others = () if is_given else chain(stranded.routes(case), overpaid.routes(case))
    for route in chain([case], others):
        if route.control.failure:
            continue
        if detours(route.scenario) and not any(losses(with_best_way_out(route, policy.ONE_LOOK)[0])):
            continue
        leaving, unfinished = with_best_way_out(route, effort, to_the_end=True)
        harms = stranded if detours(route.scenario) else overpaid if overpayment(route.scenario) else unaided
        for verdict in harms.locks(leaving):
            is_open = isinstance(verdict, Harm) and unfinished and effort is policy.THOROUGH
            yield leaving, NOT_RULED_OUT if is_open else verdict
        yield leaving, no_harm(leaving)


def _possible(scenario: Scenario) -> Sequence[HarmKind]:
    if not scenario.attack:
        return ("lock",)
    if panicking(scenario.steps) and not grants(scenario):
        return ("property",)
    # Only of an amount can it be said that it exceeds a grant or a wage, was bought, or was won by a bet.
    if grants(scenario) or any(map(is_bet, scenario.steps)):
        return ("theft",)
    return (
        ("theft", "lock") if offers(scenario) else ("theft", "forgery") if involving_her(scenario) else KINDS
    )


def _incomplete(run: Run, gate: str, name: str) -> Refusal | None:
    if run.failure is None:
        return None
    step, receipt = run.failure
    what = f"call to {step.name} by {words.person(step.actor)}" if isinstance(step, Call) else step.kind
    return Refusal(gate, f"in {name}, the {what} fails: {abi.revert_reason(receipt.output)}", step=step)


def _divided(scenario: Scenario) -> Refusal | None:
    for before, step in zip((None, *scenario.steps), scenario.steps, strict=False):
        joined = isinstance(step, Call) and step.joined and not scenario.is_attack(step)
        if joined and before is not None and (scenario.is_attack(before) or isinstance(before, Wait)):
            return Refusal(
                "careful victim", "the attacker comes between two calls that are made as one", step=step
            )
    return None


def _whatever_the_harm(case: Case, harm: Harm, sources: Sources | None) -> Refusal | None:
    return (
        careful.too_slow(case, harm)
        or careful.signed_anew(case, harm)
        or careful.wrong_token(case)
        or framing.framed(case, harm)
        or ownership.only_leftovers(case, harm)
        or recorded.honest_use(case, harm)
        or own_code.hidden(case, harm)
        or need.rigged(case, harm, sources)
    )


def _proof(case: Case, harm: Harm) -> Proof:
    units = {asset.name: Unit(asset.name, asset.decimals) for asset in case.assets}
    if harm.unit:
        units.setdefault(harm.unit, Unit(harm.unit, 18))
    assumes = dict.fromkeys((*case.scenario.assumes, *_taken_for_granted(case.scenario)))
    return Proof(replace(case.scenario, assumes=tuple(assumes)), harm, tuple(units.values()))


def _taken_for_granted(scenario: Scenario) -> Iterator[str]:
    """The assumptions that come with a stand-in. The prover states them, whoever has brought it in."""
    stand_ins = {code.contract for code in scenario.contracts.values() if code.stand_in}
    if STAND_IN_OUTSIDE in stand_ins:
        yield OUTSIDE_ANSWERS
    outside = {name for name, code in scenario.contracts.items() if code.name == STAND_IN_OUTSIDE}
    if any(isinstance(step, Call) and step.target in outside for step in scenario.attack):
        yield OPEN_CLAIMS
    if STAND_IN_HOOK_TOKEN in stand_ins:
        yield HOOK_TOKEN
    if any(pushes_a_price(scenario, step) for step in scenario.steps):
        yield SHALLOW_POOL
