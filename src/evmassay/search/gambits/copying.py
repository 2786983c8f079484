"""A user claims a reward with a secret, at once or after committing to it. The attacker copies her calls."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from evmassay.search.arena import Arena
from evmassay.search.blame import Blame
from evmassay.search.gambits.proposal import Proposal, told
from evmassay.search.tracing.solver import Solver
from evmassay.world import abi
from evmassay.world.abi import Function
from evmassay.world.assets import minus
from evmassay.world.assumptions import VISIBLE_MEMPOOL
from evmassay.world.expressions import ZERO, Hash, Num, Ref, Text
from evmassay.world.filling import plain_arguments
from evmassay.world.rewrite import expressions
from evmassay.world.scenario import Call, Step, Steps

_SECRETS = ("bytes32", "string")
_MOST_FLOWS = 40


def copied(arena: Arena) -> Iterator[Proposal]:
    stage, acts, actor = arena.stage, arena.story.acts, arena.tactics.account
    posting = arena.story.steps
    if len(acts) != 1 or not any(isinstance(e, Hash) for step in posting for e in expressions(step)):
        return
    user, solver = stage.scenario.honest[1], Solver(stage)
    for flow in islice(_flows(arena, user), _MOST_FLOWS):
        arena.go_to_start()
        steps = solver.mended((*posting, *flow), 8)
        if not (steps and stage.succeeds(steps) and max(minus(stage.holdings(user), stage.start[user])) > 0):
            continue
        *before, claim = steps
        assert isinstance(claim, Call)
        story: list[Step] = []
        for step in before:
            story += (
                [step, replace(step, actor=actor)]
                if isinstance(step, Call) and step.actor == user
                else [step]
            )
        scenario = told(arena, (*story, replace(claim, actor=actor)), VISIBLE_MEMPOOL, way_out=(claim,))
        yield Proposal(scenario, "theft", Blame("front-running", claim))


def _flows(arena: Arena, user: str) -> Iterator[Steps]:
    """A claim alone, and a claim after a commitment and a pause."""
    free = [(t, f) for t, f in arena.stage.services() if not f.payable]
    secretive = [(t, f) for t, f in free if any(p.type in _SECRETS for p in f.inputs)]
    pause = tuple(arena.tactics.waits[:1])
    for number, claim in product((0, 1), secretive):
        yield (_with_secrets(user, *claim, number),)
        for commitment in (each for each in secretive if each != claim):
            yield _with_secrets(user, *commitment, number), *pause, _with_secrets(user, *claim, number)


def _with_secrets(user: str, target: str, function: Function, number: int) -> Call:
    arguments = list(plain_arguments(function, Ref(user), ZERO))
    for at, parameter in enumerate(function.inputs):
        secret = Text(f"secret {at + 1} of {user}")
        if parameter.type in _SECRETS:
            arguments[at] = secret if parameter.type == "string" else Hash(("string",), (secret,))
        elif abi.is_uint(parameter.type):
            arguments[at] = Num(number)
    return Call(user, target, function.signature, tuple(arguments))
