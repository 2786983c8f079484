"""The careful victim, as far as it shows without a run: nobody does the attacker a favour."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.proof.gates.involvement import (
    for_her_alone,
    grants,
    involves,
    involving_her,
    is_business,
    lure,
    names_her,
    price_paid,
    uses,
    whole_story,
)
from evmassay.proof.gates.secrets import known_secrets, private_notes
from evmassay.proof.verdict import Refusal
from evmassay.scenario import assumptions as assumed
from evmassay.scenario import words
from evmassay.scenario.assets import APPROVE, APPROVE_ALL
from evmassay.scenario.codes import STAND_IN_FEED, STAND_IN_QUIET_TOKEN
from evmassay.scenario.expressions import (
    Ref,
)
from evmassay.scenario.model import Call, Callback, Deploy, Note, Reject, Scenario, Step, actor_of
from evmassay.scenario.rewrite import names_in

FAVOUR = "names the attacker, or uses her results"
NO_FAVOURS = (
    "no honest party may give the attacker anything but a price or a wage, and she would have to take more"
)
_HER_OWN_NOTE = "an honest call would have to show it first. What a public view gives, she can note herself"


def conduct(scenario: Scenario) -> Refusal | None:
    for check in (_unstated, _refusals, _favours, _favours_in_setup, private_notes, known_secrets):
        for reason in check(scenario):
            return Refusal("careful victim", reason, _HER_OWN_NOTE if check is private_notes else "")
    return None


def _results(scenario: Scenario, step: Step) -> set[str | None]:
    """The labels of the attacker's steps, but for those that are made out to the one who takes this step."""
    return {
        s.label for s in scenario.attack if isinstance(s, Call | Note) and actor_of(step) not in names_in(s)
    }


def without_favours(scenario: Scenario) -> Scenario:
    """A pending purchase from her belongs to the story. Any other way out that names her is dropped."""
    hers = {step.label for step in scenario.attack if isinstance(step, Call | Note)}
    naming = [s for s in scenario.way_out if is_business(scenario, s) and names_her(scenario, s, hers)]
    if (
        assumed.VISIBLE_MEMPOOL in scenario.assumes
        and naming
        and uses(naming[0], hers)
        and naming[0] == scenario.way_out[0]
    ):
        return replace(scenario, steps=(*scenario.steps, naming[0]), way_out=scenario.way_out[1:])
    if involving_her(scenario):
        return scenario
    gone = [step for step in naming if not uses(step, hers)]
    labels = {step.label for step in gone if isinstance(step, Call)} - {None}
    return replace(
        scenario, way_out=tuple(s for s in scenario.way_out if s not in gone and not uses(s, labels))
    )


def _unstated(scenario: Scenario) -> Iterator[str]:
    needed = {
        assumed.FALSE_TOKEN
        for code in scenario.contracts.values()
        if code.stand_in and code.contract == STAND_IN_QUIET_TOKEN
    }
    events = {assumed.START_FEE: assumed.FEE_TOKEN, assumed.MOVE_PRICE: assumed.MOVING_MARKET}
    for step in whole_story(scenario):
        if isinstance(step, Call) and scenario.is_stand_in(step.target) and step.function in events:
            needed.add(events[step.function])
            if step in scenario.way_out:
                yield "the outside world acts in the way out, which is for the honest parties alone"
    feeds = [
        step.arguments[0]
        for step in scenario.setup
        if isinstance(step, Deploy) and scenario.is_stand_in(step.name)
        if scenario.contracts[step.name].contract == STAND_IN_FEED
    ]
    if len(set(feeds)) < len(feeds) or not all(isinstance(token, Ref) for token in feeds):
        yield "a token has one market: each stand-in feed must name a token of its own"
    for name in sorted(needed - set(scenario.assumes)):
        yield f"it rests on {assumed.ASSUMPTIONS[name]}, and does not state the assumption {name}"


def _refusals(scenario: Scenario) -> Iterator[str]:
    """A user's contract refuses ether during one call, and then takes it again. It does nothing else."""
    programmed = [
        s for s in whole_story(scenario) if isinstance(s, Reject | Callback) and not scenario.is_attack(s)
    ]
    if programmed:
        user = programmed[0].actor
        expected = [Reject(user), Callback(user, (), 0)]
        call = scenario.steps[-2] if len(scenario.steps) > 2 else None
        is_single = isinstance(call, Call) and call.times == 1
        if scenario.attack or not (is_single and programmed == list(scenario.steps[-3::2]) == expected):
            yield "a user's contract may only refuse ether during the story's last call, with no attacker"


def _favours(scenario: Scenario) -> Iterator[str]:
    hers = {step.label for step in scenario.attack if isinstance(step, Call | Note)}
    granted, sale = grants(scenario), price_paid(scenario)
    prices = [scenario.steps[sale[1]]] if sale else []
    deals = involving_her(scenario)
    for step in (*scenario.steps, *scenario.way_out):
        actor = actor_of(step)
        if actor is None or scenario.is_attack(step):
            continue
        waived = step in (*granted, *lure(scenario), *prices) and step not in scenario.way_out
        is_deal = bool(deals) and is_business(scenario, step)
        labels = _results(scenario, step) if step in scenario.way_out else hers
        if not is_deal and names_her(scenario, step, labels) and (not waived or uses(step, hers)):
            yield f"{words.person(actor)} {FAVOUR}"
    # That users approve one another, as they do an operator, is known only from a project's own tests.
    trusted = (*scenario.contracts, *(scenario.honest if scenario.state.origin else ()))
    for step in whole_story(scenario):
        if (
            isinstance(step, Call)
            and step.function in (APPROVE, APPROVE_ALL)
            and not scenario.is_attack(step)
        ):
            spender = step.arguments[0]
            if not (isinstance(spender, Ref) and spender.name in trusted) and step not in granted:
                yield f"{words.person(step.actor)} approves something that is not under audit"


def _favours_in_setup(scenario: Scenario) -> Iterator[str]:
    """The set-up may fund an attacker only as it funds a user."""
    for step in filter(scenario.is_attack, scenario.setup):
        if not (isinstance(step, Call) and step.function in (APPROVE, APPROVE_ALL)):
            yield "in the set-up an attacker may only approve: her other steps belong to the attack"
    for step in for_her_alone(scenario):
        if not is_business(scenario, step):
            who = next(name for name in scenario.attackers if involves(step, name))
            yield f"the set-up gives {words.person(who)} something that no user gets"
