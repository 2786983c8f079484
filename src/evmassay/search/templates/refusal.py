"""A user's contract refuses one payment, and the code that sent it does not notice."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.scenario.assumptions import REFUSING_RECIPIENT
from evmassay.scenario.model import Actor, Call, Callback, Reject, Steps
from evmassay.scenario.rewrite import recast
from evmassay.search.executor import Executor
from evmassay.search.root_cause.blame import Blame
from evmassay.search.templates.proposal import Proposal, told


def forfeited(executor: Executor) -> Iterator[Proposal]:
    stage, story, user = executor.stage, executor.story, executor.stage.scenario.honest[0]
    wallet, steps = f"{user}Contract", (*story.steps, *story.way_out)
    if stage.scenario.state.origin or wallet in stage.start:
        return
    at = _first_repayment(executor, steps, user)
    if at is None or not isinstance(step := steps[at], Call):
        return
    # The attacker's contract stands in for hers, to see cheaply whether the call survives a refusal.
    puppet = executor.mutators.puppet
    executor.go_to_start()
    if stage.succeeds(recast((*steps[:at], Reject(user), step), user, puppet)):
        hers = recast((*steps[:at], Reject(user), step, Callback(user, (), 0)), user, wallet)
        scenario = told(executor, hers, REFUSING_RECIPIENT, way_out=())
        actors = (*scenario.actors, Actor(wallet, "user", operator=user))
        yield Proposal(replace(scenario, actors=actors), "lock", Blame("unchecked-call", step))


def _first_repayment(executor: Executor, steps: Steps, user: str) -> int | None:
    stage = executor.stage
    executor.go_to_start()
    for at, step in enumerate(steps):
        held = stage.holdings(user)[0]
        stage.do(step)
        if held < min(stage.holdings(user)[0], stage.start[user][0]):
            return at
    return None
