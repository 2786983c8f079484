"""She stakes and waits as a user does, and then asks for her reward several times."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.plan.timing import PART_WAY
from evmassay.proof import policy
from evmassay.scenario.model import Call, Wait, door_of
from evmassay.search.executor import Executor
from evmassay.search.root_cause.blame import Blame
from evmassay.search.templates.proposal import Proposal, told

_AGAIN = 2


def minted_again(executor: Executor) -> Iterator[Proposal]:
    """A reward that is minted comes out of nobody's claim, so no oracle sees it."""
    stage, mutators = executor.stage, executor.mutators
    usage, her = mutators.copies.usage, mutators.account
    for steps in usage.procedures:
        if door_of(steps[-1]) not in usage.payouts or not mutators.waits:
            continue
        users = mutators.copies.users_of(steps)
        hers = mutators.copies.retold(steps, dict.fromkeys(users, her))
        *before, call = (*executor.approvals, *hers)
        before += [PART_WAY] * (not any(isinstance(step, Wait) for step in before))
        executor.go_to_start()
        if isinstance(call, Call) and call.actor == her and stage.succeeds(before):
            again = (replace(call, label=None),) * (1 + _AGAIN)
            once, often = max(stage.flow(again[:1], her)), max(stage.flow(again, her))
            if often >= policy.SAME * len(again) * once > 0:
                scenario = told(executor, (*before, *again), way_out=())
                yield Proposal(scenario, "forgery", Blame("accounting", again[0]))
