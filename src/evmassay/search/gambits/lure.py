"""An owner who calls a stranger's contract lends it his `tx.origin`."""

from collections.abc import Iterator
from itertools import product

from evmassay.proof.verdict import HarmKind
from evmassay.search.arena import Arena
from evmassay.search.blame import Blame
from evmassay.search.gambits.proposal import Proposal, told
from evmassay.world.assumptions import LURED_OWNER
from evmassay.world.expressions import Ref
from evmassay.world.filling import plain_arguments
from evmassay.world.scenario import Call, Callback
from evmassay.world.timing import opcodes_used

_ORIGIN = 0x32
_KINDS: tuple[HarmKind, ...] = ("theft", "takeover", "destruction")


def lured_owner(arena: Arena) -> Iterator[Proposal]:
    stage, story, puppet = arena.stage, arena.story, arena.tactics.puppet
    arena.go_to_end()
    if _ORIGIN not in opcodes_used(stage):
        return
    lure = Call(stage.scenario.deployer, puppet, "")
    words = arena.tactics.words
    for (target, function), amount in product(
        dict.fromkeys(words.functions), (words.pots or words.stakes)[:2]
    ):
        call = Call(puppet, target, function.signature, plain_arguments(function, Ref(puppet), amount))
        steps = (*story.steps, Callback(puppet, (call,)), lure)
        for kind in _KINDS:
            if arena.sign_of(steps, kind) and not arena.sign_of((*story.steps, call), kind):
                yield Proposal(told(arena, steps, LURED_OWNER), kind, Blame("tx-origin", call))
