"""A user claims a reward with a secret, at once or after committing to it. The attacker copies her calls."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from evmassay.plan.filling import plain_arguments
from evmassay.plan.tracing.solver import Solver
from evmassay.plan.trees import leaf_of, made_up_roots, rooted
from evmassay.scenario import abi
from evmassay.scenario.abi import Function
from evmassay.scenario.assets import minus
from evmassay.scenario.assumptions import VISIBLE_MEMPOOL
from evmassay.scenario.expressions import ZERO, Hash, Num, Ref, Text
from evmassay.scenario.model import Call, Step, Steps
from evmassay.scenario.rewrite import expressions, with_another
from evmassay.search.executor import Executor
from evmassay.search.root_cause.blame import Blame
from evmassay.search.templates.proposal import Proposal, told

_SECRETS = ("bytes32", "string")
_MOST_FLOWS = 40


def copied(executor: Executor) -> Iterator[Proposal]:
    stage, acts, actor = executor.stage, executor.story.acts, executor.mutators.account
    posting = executor.story.steps
    if not acts:
        yield from _set_up_with_a_secret(executor)
    if len(acts) != 1 or not any(isinstance(e, Hash) for step in posting for e in expressions(step)):
        return
    user, solver = stage.scenario.honest[1], Solver(stage)
    for flow in islice(_flows(executor, user), _MOST_FLOWS):
        executor.go_to_start()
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
        scenario = told(executor, (*story, replace(claim, actor=actor)), VISIBLE_MEMPOOL, way_out=(claim,))
        yield Proposal(scenario, "theft", Blame("front-running", claim))


def _set_up_with_a_secret(executor: Executor) -> Iterator[Proposal]:
    """The deployer has given the hash of an answer, which one user knows."""
    stage, user = executor.stage, executor.stage.scenario.honest[0]
    executor.go_to_start()
    roots = made_up_roots(stage, stage.scenario.setup)
    claims = [flow[0] for flow in islice(_flows(executor, user), _MOST_FLOWS * bool(roots)) if len(flow) == 1]
    for leaf in [leaf_of(stage, claim, roots) for claim in claims if isinstance(claim, Call)]:
        if leaf:
            hers = replace(leaf.claim, actor=executor.mutators.account)
            scenario = told(executor, (hers,), VISIBLE_MEMPOOL, way_out=(leaf.claim,))
            yield Proposal(
                rooted(scenario, leaf.root, leaf.hash), "theft", Blame("front-running", leaf.claim)
            )


def _flows(executor: Executor, user: str) -> Iterator[Steps]:
    """A claim alone, and a claim after a commitment and a pause."""
    free = [(t, f) for t, f in executor.stage.services() if not f.payable]
    secretive = [(t, f) for t, f in free if any(p.type in _SECRETS for p in f.inputs)]
    pause = tuple(executor.mutators.waits[:1])
    for number, claim in product((0, 1), secretive):
        call, poster = _with_secrets(user, *claim, number), executor.stage.scenario.honest[0]
        # An account that it names may be the one that has put the reward up.
        yield from dict.fromkeys(((call,), (with_another(call, Ref(user), Ref(poster)),)))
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
