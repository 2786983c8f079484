"""From an attack that runs and takes nothing, to ones that may: other amounts, repeats and orders."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random

from evmassay.auditors.agent.proposal import own_contracts
from evmassay.plan.effort import AT_ONCE
from evmassay.plan.timing import waits
from evmassay.proof.case import Case
from evmassay.proof.losses import shortfalls
from evmassay.proof.usage import usual_way_out
from evmassay.scenario.expressions import MAX_WORD, Expr, Num
from evmassay.scenario.model import Call, Callback, Scenario, Step, Steps, Wait
from evmassay.scenario.rewrite import expressions, rewrite, scaled
from evmassay.scenario.scratch import DRAW, is_playable, scratch_chain
from evmassay.scenario.stage import staged
from evmassay.search.campaign import Campaign
from evmassay.search.learning import Learning
from evmassay.search.mutation.mutators import Plan
from evmassay.search.root_cause.blame import blame
from evmassay.search.triage.hearings import Triage
from evmassay.system.model import Recorded, System

_CLIMBING_CALLS = 15_000
_SEARCHING_CALLS = 30_000
_MOST_OFFERED = 4
_FACTORS = tuple(map(Fraction, ("2", "1/2", "10", "1/10", "1000", "1/1000")))
_REPEATS = (2, 5, 20, 100)

Score = tuple[int, float]
"""Minus the steps that fail, and how much changes hands."""


def tuned(deployment: System, scenario: Scenario, seed: int) -> Iterator[Scenario]:
    """The likeliest first. Only the attacker's steps and the waits differ from those given."""
    with scratch_chain(scenario) as scratch:
        deploys = all(scratch.play(step).receipt.ok or step.kind != "deploy" for step in scenario.steps)
        if not (deploys and scenario.attack and any(scratch.stage.functions())):
            return
    yield from map(scenario.with_steps, _climbed(scenario, deployment.numbers))
    # The search's own moves are for one attacker and her programmable contract.
    if len(scenario.attackers) == 2 and not own_contracts(scenario):
        yield from searched(deployment, scenario, seed)


def _climbed(scenario: Scenario, numbers: tuple[int, ...]) -> list[Steps]:
    with staged(scenario, DRAW) as stage, stage.chain.thrifty():
        origin = stage.mark()
        case = Case(stage, origin, replace(scenario, way_out=usual_way_out(stage, scenario)))
        limit = stage.chain.sent + _CLIMBING_CALLS
        scores = {scenario.steps: _score(case, scenario.steps)}
        path = [scenario.steps]
        while stage.chain.sent < limit:
            for steps in _neighbours(case, path[-1], numbers):
                if (
                    steps not in scores
                    and stage.chain.sent < limit
                    and is_playable(scenario.with_steps(steps))
                ):
                    scores[steps] = _score(case, steps)
            best = max(scores, key=scores.__getitem__)
            if best == path[-1]:
                break
            path.append(best)
    # The gates may refuse the greediest, so those on the way to it are offered too.
    return [steps for steps in path[:0:-1] if scores[steps][0] == 0][:_MOST_OFFERED]


def _score(case: Case, steps: Steps) -> Score:
    failures = sum(not receipt.ok for receipt in case.at(()).play(steps))
    run, total = case.run(steps), 0.0
    for at, asset in enumerate(case.assets):
        lost = sum(loss.short for loss in shortfalls(case, run) if loss.asset == at)
        total += (lost + min(case.gain(run, at), lost)) / max(case.at_stake(at), asset.whole)
    # Rounded, so that a crumb more is no reason for a longer attack.
    return -failures, float(f"{total:.2g}")


def _neighbours(case: Case, steps: Steps, numbers: tuple[int, ...]) -> Iterator[Steps]:
    is_attack = case.scenario.is_attack
    hers = [at for at, step in enumerate(steps) if is_attack(step)]
    yield _cashed_out(case, steps)
    for at in (at for at, step in enumerate(steps) if is_attack(step) or isinstance(step, Wait)):
        step, others = steps[at], (*steps[:at], *steps[at + 1 :])
        yield from ((*others[:to], step, *others[to:]) for to in range(len(steps)))
        yield from ((*steps[:at], each, *steps[at + 1 :]) for each in _repeated(case, step))
    honest, attack = (tuple(step for step in steps if is_attack(step) == side) for side in (False, True))
    yield from ((*honest[:to], *attack, *honest[to:]) for to in range(len(honest) + 1))
    for factor in _FACTORS:
        yield tuple(scaled((step,), factor)[0] if is_attack(step) else step for step in steps)
    known = _amounts(case, numbers)
    for old in dict.fromkeys(
        e for at in hers for e in expressions(steps[at]) if isinstance(e, Num) and e.value > 0
    ):
        places = [at for at in hers if old in expressions(steps[at])]
        near = (*(int(old.value * factor) for factor in _FACTORS), old.value + 1, old.value - 1, 1)
        for value in dict.fromkeys(n for n in (*near, *known) if 0 < n <= MAX_WORD):
            # An approval and its deposit must change together, and a stake and its withdrawal apart.
            for chosen in (places, *([at] for at in places)):
                yield tuple(_with(s, old, value) if at in chosen else s for at, s in enumerate(steps))


def _cashed_out(case: Case, steps: Steps) -> Steps:
    return (*steps, *case.claim(steps, case.attackers, AT_ONCE, 0, afresh=True).steps)


def _repeated(case: Case, step: Step) -> Iterator[Step]:
    if isinstance(step, Call | Callback):
        yield from (replace(step, times=times) for times in (1, *_REPEATS))
    elif isinstance(step, Wait):
        yield from waits(case.at(()))


def _amounts(case: Case, numbers: tuple[int, ...]) -> list[int]:
    """What honest parties pay, the contracts hold and their source mentions, and one either side."""
    paid = (e.value for step in case.control_steps for e in expressions(step) if isinstance(e, Num))
    held = (n for name in case.stage.audited for n in case.control.before_exit[name])
    return [n + shift for n in dict.fromkeys((*paid, *held, *numbers[-12:])) for shift in (0, 1, -1) if n > 1]


def _with(step: Step, old: Num, value: int) -> Step:
    def change(expr: Expr) -> Expr:
        return replace(old, value=value) if expr == old else expr

    return rewrite(step, change)


def searched(deployment: System, scenario: Scenario, seed: int) -> Iterator[Scenario]:
    """The search's own loop, in the proposer's story and with her attack, if she has one, in its corpus.

    What it proves it also tidies, so each attack comes back on the proposer's set-up, to be judged there.
    """
    acts: list[Steps] = []
    plan: Plan = []
    for step in scenario.steps:
        if scenario.is_attack(step):
            plan.append((len(acts), step))
        elif acts and isinstance(step, Call) and step.joined:
            acts[-1] += (step,)
        else:
            acts.append((step,))
    story, bare = Recorded("", tuple(acts), scenario.way_out), replace(scenario, steps=(), way_out=())
    system = replace(deployment, scenario=bare, stories=(story,), examples=story.steps)
    with staged(bare, DRAW) as stage, stage.chain.thrifty():
        if not (any(stage.functions()) and stage.works(story.steps)):
            return
        campaign = Campaign(system, stage, Random(seed), Triage(seed), Learning(_SEARCHING_CALLS))
        campaign.inherited[0] = [plan] if plan else []

        def spent() -> bool:
            return stage.chain.sent >= _SEARCHING_CALLS

        while not spent():
            for proof, _ in campaign.batch(spent, stage.chain.sent):
                found = proof.scenario
                attempt = replace(bare, steps=found.steps, way_out=found.way_out, assumes=found.assumes)
                if is_playable(attempt):
                    yield attempt
                cause = blame(proof, campaign.ordinary)
                campaign.triage.known.append((cause, proof.harm.kind))
                campaign.retire((cause.call.target, cause.call.function))
