"""A user's contract refuses one payment, and the code that sent it does not notice."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.search.arena import Arena
from evmassay.search.blame import Blame
from evmassay.search.gambits.proposal import Proposal, told
from evmassay.world.assumptions import REFUSING_RECIPIENT
from evmassay.world.rewrite import recast
from evmassay.world.scenario import Actor, Call, Callback, Reject, Steps


def forfeited(arena: Arena) -> Iterator[Proposal]:
    stage, story, user = arena.stage, arena.story, arena.stage.scenario.honest[0]
    wallet, steps = f"{user}Contract", (*story.steps, *story.way_out)
    if stage.scenario.state.origin or wallet in stage.start:
        return
    at = _first_repayment(arena, steps, user)
    if at is None or not isinstance(step := steps[at], Call):
        return
    # The attacker's contract stands in for hers, to see cheaply whether the call survives a refusal.
    puppet = arena.tactics.puppet
    arena.go_to_start()
    if stage.succeeds(recast((*steps[:at], Reject(user), step), user, puppet)):
        hers = recast((*steps[:at], Reject(user), step, Callback(user, (), 0)), user, wallet)
        scenario = told(arena, hers, REFUSING_RECIPIENT, way_out=())
        actors = (*scenario.actors, Actor(wallet, "user", operator=user))
        yield Proposal(replace(scenario, actors=actors), "lock", Blame("unchecked-call", step))


def _first_repayment(arena: Arena, steps: Steps, user: str) -> int | None:
    stage = arena.stage
    arena.go_to_start()
    for at, step in enumerate(steps):
        held = stage.holdings(user)[0]
        stage.do(step)
        if held < min(stage.holdings(user)[0], stage.start[user][0]):
            return at
    return None
