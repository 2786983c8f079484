"""A keeper or a council does for the attacker what it does for a user who has made the very same calls."""

from dataclasses import replace

from evmassay.proof.case import Case
from evmassay.proof.gates.involvement import involving_her, uses
from evmassay.scenario.assets import is_approval
from evmassay.scenario.expressions import Expr, Recalled
from evmassay.scenario.model import Call, Step, Steps, actor_of, door_of
from evmassay.scenario.rewrite import names_in, recast, rewrite


def is_a_duty(case: Case, step: Step) -> bool:
    """Had she asked for anything else, whoever holds the role might have refused her."""
    steps, run = case.scenario.steps, case.attacked
    if step not in steps or any(run.flows[at := steps.index(step)]):
        return False
    hers = _outline(steps[: at + 1], case.attackers[0], step)
    alike = (n for n, s in enumerate(steps) if (actor_of(s), door_of(s)) == (actor_of(step), door_of(step)))
    has_help = any(actor_of(each) in case.attackers[1:] for each in steps[:at])
    users = [name for name in case.honest[:-1] if name != actor_of(step)]
    return not has_help and any(
        _outline(steps[: n + 1], user, steps[n]) == hers != () for n in alike for user in users
    )


def _outline(steps: Steps, party: str, last: Step) -> Steps:
    """Her calls and those that concern her, with no trace of who she is. Empty unless the `last` is one."""
    labels: dict[str | None, str] = {}
    found: list[Step] = []

    def numbered(expr: Expr) -> Expr:
        return replace(expr, step=labels.get(expr.step, expr.step)) if isinstance(expr, Recalled) else expr

    for step in steps:
        is_hers = party in (actor_of(step), *names_in(step)) or uses(step, set(labels))
        if is_hers and not is_approval(step):
            plain = replace(step, label=None, in_control=None) if isinstance(step, Call) else step
            found += recast((rewrite(plain, numbered),), party, "")
            labels[getattr(step, "label", None)] = str(len(found))
        elif step is last:
            return ()
    return tuple(found)


def as_a_member(case: Case) -> Case:
    """With a control that goes without the duties that need her calls, as it goes without those."""
    scenario = case.scenario
    hers = {step.label for step in scenario.attack if isinstance(step, Call)}
    blocked = case.control.failure[0] if case.control.failure else None
    served = [step for step in involving_her(scenario) if uses(step, hers) or step == blocked]
    if not served or not all(is_a_duty(case, step) for step in served):
        return case
    marked = (
        replace(s, in_control=False) if isinstance(s, Call) and s in served else s for s in scenario.steps
    )
    other = case.varied(tuple(marked))
    return case if other.control.failure else other
