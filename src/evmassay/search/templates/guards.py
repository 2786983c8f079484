"""A function asks who calls, and lets a stranger through all the same."""

from collections.abc import Iterator

from evmassay.plan.filling import plain_arguments
from evmassay.scenario.expressions import Num, Ref
from evmassay.scenario.model import Call
from evmassay.search.executor import Executor
from evmassay.search.root_cause.blame import Blame
from evmassay.search.templates.proposal import Proposal, told

_A_SETTING = Num(7)


def unguarded(executor: Executor) -> Iterator[Proposal]:
    stage, account = executor.stage, executor.stage.scenario.attackers[0]
    guarded = [(name, f) for name, f in stage.services() if f.name in stage.audited[name].guarded]
    # One that hands a seat over tells the bug best.
    for name, function in sorted(guarded, key=lambda each: "address" not in each[1].signature):
        call = Call(account, name, function.signature, plain_arguments(function, Ref(account), _A_SETTING))
        executor.go_to_start()
        if stage.works((call,)):
            yield Proposal(told(executor, (call,), way_out=()), "takeover", Blame("access-control", call))
