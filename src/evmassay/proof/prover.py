"""The prover. Whoever proposes an attack, this alone decides whether it is a proof."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from evmassay.chain.deadline import working_on
from evmassay.plan.leaving import THOROUGH, Effort
from evmassay.proof.case import Case, Run
from evmassay.proof.gates import careful, conservation, framing, late_binding, ordinary, recorded
from evmassay.proof.gates.conduct import conduct, grants
from evmassay.proof.harms import denial, destruction, forgery, shortfall, takeover, unaided
from evmassay.proof.harms.property import panicking, violations
from evmassay.proof.mocks import misused
from evmassay.proof.verdict import Harm, HarmKind, Proof, Refusal, Unit
from evmassay.proof.way_out import with_best_way_out
from evmassay.scenario import abi, words
from evmassay.scenario.bets import is_bet
from evmassay.scenario.model import Call, Scenario, Wait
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
"""In the order in which they are looked for."""
KINDS: tuple[HarmKind, ...] = (*HARMS, "denial")
"""Denial comes last. It is about the calls of the way out as they were written."""

_AFTER_LEAVING = ("theft", "lock")


@working_on("the hearing of a suspected attack")
def judge(scenario: Scenario, seed: int = 0, kinds: Sequence[HarmKind] = KINDS) -> Proof | Refusal:
    """Accept an attack only for harm that the same story without it does not show."""
    check_scenario(scenario)
    if refusal := conduct(scenario) or misused(scenario):
        return refusal
    draws = late_binding.draws(scenario, seed)
    try:
        with staged(scenario, next(draws)) as stage:
            verdict = examine(Case(stage, stage.mark(), scenario), kinds)
    except SetupFailed as failure:
        return Refusal("completion", f"the set-up fails: {failure}")
    if isinstance(verdict, Refusal):
        return verdict
    return late_binding.holds(verdict.scenario, verdict.harm, draws) or verdict


def examine(case: Case, kinds: Sequence[HarmKind], effort: Effort = THOROUGH) -> Proof | Refusal:
    """Every gate that one draw can answer."""
    if refusal := _incomplete(case.control, "negation", "the control") or _incomplete(
        case.attacked, "completion", "the attack"
    ):
        return refusal
    if refusal := _divided(case.scenario):
        return refusal
    staying = case.varied(way_out=())
    leaving: Case | None = None
    unfinished = False
    refusals = []
    for kind in (kind for kind in kinds if kind in _possible(case.scenario)):
        if kind == "denial":
            for found in denial.denials(case):
                if not isinstance(found, Refusal):
                    return _proof(*found)
                refusals.append(found)
            continue
        if kind in _AFTER_LEAVING and leaving is None:
            leaving, unfinished = with_best_way_out(case, effort, to_the_end="lock" in kinds)
        judged = leaving if leaving and kind in _AFTER_LEAVING else staying
        if kind == "lock" and unfinished and effort is THOROUGH:
            refusals.append(
                Refusal("careful victim", "the honest way out may only be slow or long: it was not ruled out")
            )
            continue
        for verdict in HARMS[kind](judged) if case.scenario.attack else unaided.locks(judged):
            if isinstance(verdict, Harm):
                return _proof(judged, verdict)
            refusals.append(verdict)
    # A theft that fails only for want of a gain says less than why the same loss is no lock.
    refusals.sort(key=lambda refusal: refusal.reason.endswith(conservation.NO_GAIN))
    return next(iter(refusals), Refusal("negation", "nobody is worse off than in the control run"))


def _possible(scenario: Scenario) -> Sequence[HarmKind]:
    if not scenario.attack:
        return ("lock",)
    if panicking(scenario.steps) and not grants(scenario):
        return ("property",)
    # Only of an amount can it be said that it exceeds a grant, or that a bet won it.
    return ("theft",) if grants(scenario) or any(map(is_bet, scenario.steps)) else KINDS


def _incomplete(run: Run, gate: str, name: str) -> Refusal | None:
    if run.failure is None:
        return None
    step, receipt = run.failure
    what = f"call to {step.name} by {words.person(step.actor)}" if isinstance(step, Call) else step.kind
    return Refusal(gate, f"in {name}, the {what} fails: {abi.revert_reason(receipt.output)}")


def _divided(scenario: Scenario) -> Refusal | None:
    for before, step in zip((None, *scenario.steps), scenario.steps, strict=False):
        joined = isinstance(step, Call) and step.joined and not scenario.is_attack(step)
        if joined and before is not None and (scenario.is_attack(before) or isinstance(before, Wait)):
            return Refusal("careful victim", "the attacker comes between two calls that are made as one")
    return None


def _proof(case: Case, harm: Harm) -> Proof | Refusal:
    units = {asset.name: Unit(asset.name, asset.decimals) for asset in case.assets}
    if harm.unit:
        units.setdefault(harm.unit, Unit(harm.unit, 18))
    refusal = (
        careful.too_slow(case, harm) or framing.framed(case, harm) or ordinary.only_leftovers(case, harm)
    )
    return (
        refusal
        or recorded.honest_use(case, harm)
        or Proof(replace(case.scenario), harm, tuple(units.values()))
    )
