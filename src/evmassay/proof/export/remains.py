"""What an attack may still do after a good fix, which a regression test must not take for the harm."""

from dataclasses import replace

from evmassay.proof.case import Case
from evmassay.proof.export.rehearsal import DRAW
from evmassay.proof.policy import MATERIAL, REMEDIES
from evmassay.proof.verdict import Gauge, Proof
from evmassay.scenario.assets import dust
from evmassay.scenario.assumptions import LIMITED_GRANT
from evmassay.scenario.expressions import Hash, Sign, Worked
from evmassay.scenario.model import Call
from evmassay.scenario.rewrite import expressions
from evmassay.scenario.stage import staged


def stakes(proof: Proof) -> dict[Gauge, int]:
    """A thief's collateral that she got back, and how much of it she must lose for her gain to be a loan."""
    if proof.harm.kind != "theft":
        return {}
    with staged(proof.scenario, DRAW) as stage:
        case, found = Case(stage, stage.mark(), proof.scenario), {}
        for at, asset in enumerate(case.assets):
            least = int(MATERIAL * case.outlay(case.attacked, at))
            is_other = asset.name != proof.harm.unit
            if is_other and least >= dust(asset) and case.gain(case.attacked, at) > -least // 2:
                found[case.holdings_gauge(case.attackers, at, f"{case.attacker_name}'s")] = least
        return found


def with_chores(proof: Proof) -> Proof:
    """A loop is often fixed by working it off in parts, so the victim first tries each free call for that."""
    scenario, harm = proof.scenario, proof.harm
    if harm.kind != "denial" or not (harm.victim and harm.contract):
        return proof
    [worked] = (gauge.value for gauge in harm.gauges)
    at = next(n for n, step in enumerate(scenario.way_out) if Worked(getattr(step, "label", "")) == worked)
    with staged(scenario, DRAW) as stage:
        case = Case(stage, stage.mark(), scenario)
        for target, function in stage.services():
            if target == harm.contract and function.name and not function.inputs:
                chore, way_out = Call(harm.victim, target, function.signature), case.scenario.way_out
                before = case.at((*case.control_steps, *way_out[:at]))
                is_idle = not any(before.flow((chore,), harm.victim)) and before.succeeds((chore, chore))
                busier = case.varied(way_out=(*way_out[:at], replace(chore, times=REMEDIES), *way_out[at:]))
                case = busier if is_idle and busier.shows(harm) else case
    return replace(proof, scenario=case.scenario)


def margin(proof: Proof, gauge: Gauge) -> int:
    """She may still take what she was granted."""
    if LIMITED_GRANT not in proof.scenario.assumes or gauge.unit != proof.harm.unit:
        return gauge.margin
    return max(gauge.margin, abs(gauge.attack - gauge.control) - proof.harm.amount // 2)


def may_be_luck(proof: Proof) -> bool:
    """Whether she works out a draw, which after a fix is a guess."""
    kinds = {type(expr) for step in proof.scenario.attack for expr in expressions(step)}
    return proof.harm.kind == "theft" and Hash in kinds and Sign not in kinds
