"""The same story with a token that fails quietly, or that takes a fee."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from evmassay.scenario import codes
from evmassay.scenario.assets import APPROVE, minus
from evmassay.scenario.assumptions import FALSE_TOKEN, FEE_TOKEN, START_FEE
from evmassay.scenario.expressions import ZERO, Ref
from evmassay.scenario.model import Call, Deploy, Scenario, actor_of, door_of
from evmassay.scenario.rewrite import expressions, recast, scaled
from evmassay.search.executor import Executor
from evmassay.search.root_cause.blame import Blame
from evmassay.search.templates.proposal import Proposal, told

_WHALE = Fraction(80)
"""A fee of 1% on this many times her deposit is most of it."""


def unpaid(executor: Executor) -> Iterator[Proposal]:
    """The attacker gets in with a payment that fails, and then leaves as anyone does."""
    story, actor = executor.story, executor.mutators.account
    for token, call in _deposits(executor):
        unapproved = Call(actor, token, APPROVE, (Ref(call.target), ZERO))
        attack = (unapproved, *recast(story.steps, call.actor, actor), *story.ways_out[actor])
        scenario = told(executor, (*story.steps, *attack), FALSE_TOKEN)
        scenario = _with_token(scenario, token, codes.STAND_IN_QUIET_TOKEN)
        yield Proposal(scenario, "theft", Blame("unchecked-call", call))


def taxed(executor: Executor) -> Iterator[Proposal]:
    """Only where users choose the token: an owner who fixes or lists it knows whether it takes a fee."""
    story, (first, second, *_, deployer) = executor.story, executor.stage.scenario.honest
    for token, call in _deposits(executor):
        listing = (
            s for s in executor.stage.scenario.setup if (door_of(s) or ("",))[0] in executor.stage.audited
        )
        if Ref(token) in expressions(call) and not any(Ref(token) in expressions(s) for s in listing):
            hers = tuple(step for step in story.way_out if actor_of(step) in (first, None))
            his = scaled(recast((*story.steps, *hers), first, second), _WHALE)
            steps = (Call(deployer, token, START_FEE), *story.steps, *his)
            scenario = _with_token(told(executor, steps, FEE_TOKEN), token, codes.STAND_IN_FEE_TOKEN)
            yield Proposal(scenario, "lock", Blame("fee-on-transfer", call))


def _deposits(executor: Executor) -> Iterator[tuple[str, Call]]:
    """The plain stand-in that the story's one user pays in, and her call."""
    stage, acts = executor.stage, executor.story.acts
    if len(acts) == 1 and isinstance(call := acts[0][-1], Call) and executor.story.way_out:
        executor.go_to_end()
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
