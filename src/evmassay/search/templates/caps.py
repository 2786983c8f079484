"""She names more than a function will take from her, and is paid for all that she has named."""

from collections.abc import Iterator
from itertools import product

from evmassay.proof import policy
from evmassay.scenario.expressions import ZERO, Num
from evmassay.scenario.model import Call, door_of
from evmassay.scenario.rewrite import with_root
from evmassay.search.executor import Executor
from evmassay.search.root_cause.blame import Blame
from evmassay.search.templates.proposal import Proposal

_FACTORS = (100, 10, 3, 2)


def overasked(executor: Executor) -> Iterator[Proposal]:
    stage, copies, her = executor.stage, executor.mutators.copies, executor.mutators.account
    ids, usage = copies.ids(executor.story.steps)[:2], copies.usage
    trades = [each for each in copies.examples if door_of(each) in usage.payments & usage.payouts]
    for example, victim in product(trades, stage.scenario.honest[:2]):
        for call in copies.each_bound(example, her, ids, victim):
            executor.go_to_end()
            if larger := next(_beyond_the_cap(executor, call), None):
                steps = (*executor.approvals, *executor.story.steps, larger)
                yield Proposal(executor.scenario(steps), "theft", Blame("accounting", larger))
                return


def _beyond_the_cap(executor: Executor, call: Call) -> Iterator[Call]:
    stage = executor.stage
    amounts = [
        (place, given) for place, kind, given in executor.mutators.copies.holes(call) if kind == "amount"
    ]
    # She names ether by sending it, and gets change.
    amounts = [((len(call.arguments),), call.value)] if call.value != ZERO else amounts
    for (place, given), factor in product(amounts[:1], _FACTORS):

        def naming(amount: int, place: tuple[int, ...] = place) -> Call:
            return with_root(call, place, Num(amount))

        usual = stage.maybe(given) or max(executor.story.at_stake)
        flow = stage.flow((naming(usual * factor),), call.actor)
        if -usual * factor < min(flow) < 0 < max(flow):
            exact = stage.flow((naming(-min(flow)),), call.actor)
            if 0 < policy.GROWTH * max(exact) <= max(flow) and min(exact) <= min(flow) / policy.GROWTH:
                yield naming(usual * factor)
