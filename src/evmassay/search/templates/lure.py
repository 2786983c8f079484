"""An owner who calls a stranger's contract lends it his `tx.origin`."""

from collections.abc import Iterator
from itertools import product

from evmassay.plan.filling import plain_arguments
from evmassay.plan.timing import opcodes_used
from evmassay.proof.verdict import HarmKind
from evmassay.scenario.assumptions import LURED_OWNER
from evmassay.scenario.expressions import Ref
from evmassay.scenario.model import Call, Callback
from evmassay.search.executor import Executor
from evmassay.search.root_cause.blame import Blame
from evmassay.search.templates.proposal import Proposal, told

_ORIGIN = 0x32
_KINDS: tuple[HarmKind, ...] = ("theft", "takeover", "destruction")


def lured_owner(executor: Executor) -> Iterator[Proposal]:
    stage, story, puppet = executor.stage, executor.story, executor.mutators.puppet
    executor.go_to_end()
    if _ORIGIN not in opcodes_used(stage):
        return
    lure = Call(stage.scenario.deployer, puppet, "")
    words = executor.mutators.words
    for (target, function), amount in product(
        dict.fromkeys(words.functions), (words.pots or words.stakes)[:2]
    ):
        call = Call(puppet, target, function.signature, plain_arguments(function, Ref(puppet), amount))
        steps = (*story.steps, Callback(puppet, (call,)), lure)
        for kind in _KINDS:
            if executor.signal_of(steps, kind) and not executor.signal_of((*story.steps, call), kind):
                yield Proposal(told(executor, steps, LURED_OWNER), kind, Blame("tx-origin", call))
