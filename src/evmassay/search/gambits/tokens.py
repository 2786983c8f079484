"""The same story with a token that fails quietly, or that takes a fee."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from evmassay.search.arena import Arena
from evmassay.search.blame import Blame
from evmassay.search.gambits.proposal import Proposal, told
from evmassay.world import codes
from evmassay.world.assets import APPROVE, minus
from evmassay.world.assumptions import FALSE_TOKEN, FEE_TOKEN, START_FEE
from evmassay.world.expressions import ZERO, Ref
from evmassay.world.rewrite import expressions, recast, scaled
from evmassay.world.scenario import Call, Deploy, Scenario, actor_of

_WHALE = Fraction(80)
"""A fee of 1% on this many times her deposit is most of it."""


def unpaid(arena: Arena) -> Iterator[Proposal]:
    """The attacker gets in with a payment that fails, and then leaves as anyone does."""
    story, actor = arena.story, arena.tactics.account
    for token, call in _deposits(arena):
        unapproved = Call(actor, token, APPROVE, (Ref(call.target), ZERO))
        attack = (unapproved, *recast(story.steps, call.actor, actor), *story.ways_out[actor])
        scenario = told(arena, (*story.steps, *attack), FALSE_TOKEN)
        scenario = _with_token(scenario, token, codes.STAND_IN_QUIET_TOKEN)
        yield Proposal(scenario, "theft", Blame("unchecked-call", call))


def taxed(arena: Arena) -> Iterator[Proposal]:
    """Only where users choose the token: an owner who fixes it knows whether it takes a fee."""
    story, (first, second, deployer) = arena.story, arena.stage.scenario.honest
    for token, call in _deposits(arena):
        if Ref(token) in expressions(call):
            hers = tuple(step for step in story.way_out if actor_of(step) in (first, None))
            his = scaled(recast((*story.steps, *hers), first, second), _WHALE)
            steps = (Call(deployer, token, START_FEE), *story.steps, *his)
            scenario = _with_token(told(arena, steps, FEE_TOKEN), token, codes.STAND_IN_FEE_TOKEN)
            yield Proposal(scenario, "lock", Blame("fee-on-transfer", call))


def _deposits(arena: Arena) -> Iterator[tuple[str, Call]]:
    """The plain stand-in that the story's one user pays in, and her call."""
    stage, acts = arena.stage, arena.story.acts
    if len(acts) == 1 and isinstance(call := acts[0][-1], Call) and arena.story.way_out:
        arena.go_to_end()
        plain = {
            s.name for s in stage.scenario.setup if isinstance(s, Deploy) and s.code == codes.STAND_IN_TOKEN
        }
        paid = minus(stage.start[call.actor], stage.holdings(call.actor))
        yield from [
            (a.name, call) for a, n in zip(stage.assets, paid, strict=True) if n > 0 and a.name in plain
        ]


def _with_token(scenario: Scenario, token: str, kind: str) -> Scenario:
    setup = tuple(
        replace(s, code=kind) if isinstance(s, Deploy) and s.name == token else s for s in scenario.setup
    )
    return replace(scenario, setup=setup, codes=(*scenario.codes, codes.built_in(kind)))
