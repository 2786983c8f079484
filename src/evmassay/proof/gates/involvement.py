"""The honest steps that involve the attacker: grants, a lure, and her business as a payee or a seller."""

from evmassay.scenario import assumptions as assumed
from evmassay.scenario.assets import MINT, TOKEN_PLUMBING, TRANSFER
from evmassay.scenario.expressions import (
    ETHER,
    ZERO,
    Num,
    Recalled,
    Ref,
    Sign,
)
from evmassay.scenario.model import Call, Note, Scenario, Step, actor_of, door_of
from evmassay.scenario.rewrite import expressions, names_in, recast


def grants(scenario: Scenario) -> list[Step]:
    """Where a limited grant is assumed, the honest steps that name an attacker, but for a lure."""
    if assumed.LIMITED_GRANT not in scenario.assumes:
        return []
    return [
        step
        for step in scenario.steps
        if actor_of(step) in scenario.honest
        and names_in(step) & set(scenario.attackers)
        and step not in lure(scenario)
    ]


def involving_her(scenario: Scenario) -> list[Step]:
    """Honest steps that name her to an audited contract, or use her results: a payee's or a seller's."""
    hers = {step.label for step in scenario.attack if isinstance(step, Call | Note)}
    story = (step for step in scenario.steps if step not in (*grants(scenario), *lure(scenario)))
    return [
        step
        for step in (*for_her_alone(scenario), *story)
        if actor_of(step) in scenario.honest
        and is_business(scenario, step)
        and names_her(scenario, step, hers)
    ]


def price_paid(scenario: Scenario) -> tuple[int, int] | None:
    """The places of a call in which she makes something out to a user, and of that user's payment to her."""
    steps = scenario.steps
    for at, step in () if assumed.LIMITED_GRANT in scenario.assumes else enumerate(steps):
        if isinstance(step, Call) and step.actor in scenario.honest[:-1] and _pays_her(scenario, step):
            deliveries = (
                place
                for place, each in enumerate(steps[:at])
                if scenario.is_attack(each) and is_business(scenario, each) and step.actor in names_in(each)
            )
            return next(((place, at) for place in deliveries), None)
    return None


def _pays_her(scenario: Scenario, call: Call) -> bool:
    """Ether that went to her contract would hand her control."""
    people = [each.name for each in scenario.actors if each.role == "attacker" and not each.operator]
    if call.function == TRANSFER:
        return call.target in scenario.contracts and call.arguments[0] in list(map(Ref, people))
    return not call.function and call.target in people


def is_business(scenario: Scenario, step: Step) -> bool:
    if isinstance(step, Note):  # A voucher, from one who signs them for users too.
        notes = (each for each in scenario.steps if isinstance(each, Note) and each.actor == step.actor)
        users = set(scenario.honest[:-1]) - {step.actor}
        return isinstance(step.value, Sign) and any(names_in(each) & users for each in notes)
    door = door_of(step)
    is_audited = door is not None and door[0] in scenario.contracts and not scenario.is_stand_in(door[0])
    return door is not None and is_audited and door[1] not in TOKEN_PLUMBING


def names_her(scenario: Scenario, step: Step, labels: set[str | None]) -> bool:
    return uses(step, labels) or not names_in(step).isdisjoint(scenario.attackers)


def uses(step: Step, labels: set[str | None]) -> bool:
    return any(isinstance(e, Recalled) and e.step in labels for e in expressions(step))


def lure(scenario: Scenario) -> list[Step]:
    """The one empty call that a lured owner makes."""
    calls: list[Step] = [
        step
        for step in scenario.steps
        if isinstance(step, Call)
        and (step.actor, step.function, step.times) == (scenario.deployer, "", 1)
        and step.value in (ZERO, Num(0, ETHER))
        and step.target in scenario.attackers
    ]
    return calls if len(calls) == 1 and assumed.LURED_OWNER in scenario.assumes else []


def for_her_alone(scenario: Scenario) -> list[Step]:
    """The steps of the set-up that do for an attacker what none does for a user."""

    def shape(step: Step, who: str) -> object:
        [step] = recast((step,), who, "someone")
        if isinstance(step, Call):  # Each gets an NFT of her own.
            # More of an outside token is only capital, if she could borrow it for her one turn.
            is_capital = scenario.is_one_turn and scenario.is_stand_in(step.target) and step.function == MINT
            plain = tuple(
                None if isinstance(e, Num) and (is_capital or not e.unit) else e for e in step.arguments
            )
            return step.actor, step.target, step.function, plain, step.value, step.times
        return step

    for_users = {
        shape(step, user) for step in scenario.setup for user in scenario.honest[:-1] if involves(step, user)
    }
    return [
        step
        for step in scenario.setup
        if any(involves(step, her) and shape(step, her) not in for_users for her in scenario.attackers)
    ]


def involves(step: Step, actor: str) -> bool:
    return actor_of(step) == actor or actor in names_in(step)


def whole_story(scenario: Scenario) -> tuple[Step, ...]:
    return (*scenario.setup, *scenario.steps, *scenario.way_out)
