"""Making an honest call fail for good: by refusing its payment, by a gift, or by growing its loop."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from evmassay.chain.machine import GAS_LIMIT
from evmassay.plan.entries import Newcomer
from evmassay.plan.filling import plain_arguments
from evmassay.scenario.expressions import ETHER, Num, Ref
from evmassay.scenario.model import Call, Reject, Step, Steps, door_of
from evmassay.scenario.rewrite import with_amounts
from evmassay.scenario.validate import MOST_TIMES
from evmassay.search.executor import Executor
from evmassay.search.mutation.twists import may_call_back
from evmassay.search.root_cause.blame import Blame
from evmassay.search.stories.story import planned_way_out
from evmassay.search.templates.openings import gift_of
from evmassay.search.templates.proposal import Proposal, told

_SAMPLE = 4
_MOST_FLOODS = 40


def spoiled(executor: Executor) -> Iterator[Proposal]:
    """The call may be one of the way out, or the next user's way in, as a higher bid is."""
    stage, story, mutators = executor.stage, executor.story, executor.mutators
    tricks: list[tuple[Steps, Step]] = [
        (way_in, Reject(mutators.puppet)) for way_in in dict.fromkeys(story.ways_in[mutators.puppet])
    ]
    tricks += [((), gift_of(mutators.account, target, Num(1, ETHER))) for target in stage.audited]
    last = (way_in[-1] for way_in in story.ways_in[mutators.account])
    doors = dict.fromkeys((c.target, f) for c in last if isinstance(c, Call) and (f := stage.function(c)))
    for way_in, trick in tricks:
        executor.go_to_end()
        if not stage.succeeds(way_in):
            continue
        user = Newcomer(stage, stage.scenario.honest[1], tries=20)
        entries = list(filter(None, (user.entry(*door) for door in doors)))
        for calls in (story.way_out, *(entry.calls for entry in entries)):
            usual, twin, now = (
                _results(executor, (*steps, *calls))[len(steps) :] for steps in ((), way_in, (*way_in, trick))
            )
            for call, *worked in zip(calls, usual, twin, now, strict=True):
                if isinstance(call, Call) and list(map(bool, worked)) == [True, True, False]:
                    cause = "rejecting-recipient" if way_in else "forced-balance"
                    scenario = told(executor, (*story.steps, *way_in, trick), way_out=calls)
                    yield Proposal(scenario, "denial", Blame(cause, call))
                    break


def obstructed(executor: Executor) -> Iterator[Proposal]:
    """The same for the last call of any procedure, in which her contract may have had a user's part."""
    stage, copies = executor.stage, executor.mutators.copies
    for steps in {(door_of(s[-1]), len(s)): s for s in copies.usage.procedures[::-1]}.values():
        for (*before, call), trick in _obstacles(executor, steps):
            executor.go_to_start()
            is_fair = isinstance(call, Call) and not stage.scenario.is_attack(call) and stage.succeeds(before)
            if is_fair and not stage.works((trick, call)) and stage.works((trick,)) and stage.do(call).ok:
                assert isinstance(call, Call)
                cause = "rejecting-recipient" if isinstance(trick, Reject) else "forced-balance"
                rest = planned_way_out(copies, (*before, call))
                scenario = told(executor, (*before, trick), way_out=(replace(call, label=None), *rest))
                yield Proposal(scenario, "denial", Blame(cause, call))
                break


def _obstacles(executor: Executor, steps: Steps) -> Iterator[tuple[Steps, Step]]:
    """A gift of one wei of each asset, and a refusal of what the last call sends back to any one payer."""
    stage, copies, her = executor.stage, executor.mutators.copies, executor.mutators.puppet
    for name, asset in product(stage.audited, stage.assets):
        yield from [(steps, gift_of(executor.mutators.account, name, Num(1, asset.name)))] * (
            not asset.is_nft
        )
    if not may_call_back(stage):
        return
    for at, step in reversed(list(enumerate(steps[:-1]))):
        if isinstance(step, Call) and door_of(step) in copies.usage.stakes:
            hers = replace(copies.bound(step, her, None), label=step.label)
            yield (*steps[:at], hers, *steps[at + 1 :]), Reject(her)


def _results(executor: Executor, steps: Steps) -> list[int]:
    """The gas that each step uses after the story, or 0 where it fails."""
    executor.go_to_end()
    return [receipt.gas * receipt.ok for receipt in executor.stage.play(steps)]


def flooded(executor: Executor) -> Iterator[Proposal]:
    """A few cheap calls show what each adds to an honest call's gas, and so how many it takes."""
    story = executor.story
    usual = _results(executor, story.way_out)
    for before, flood in islice(_floods(executor), _MOST_FLOODS * bool(story.way_out)):
        runs = (
            _results(executor, (*before, replace(flood, times=n), *story.way_out)) for n in (1, 1 + _SAMPLE)
        )
        few, more = (run[len(before) :] for run in runs)
        for call, was, low, high in zip(story.way_out, usual, few[1:], more[1:], strict=True):
            each = (high - low) // _SAMPLE
            if isinstance(call, Call) and was and low and more[0] and each * MOST_TIMES > GAS_LIMIT * 1.1:
                times = min(-(-GAS_LIMIT * 11 // 10 // each // 50) * 50, MOST_TIMES)
                steps = (*story.steps, *before, replace(flood, times=times))
                yield Proposal(told(executor, steps), "denial", Blame("unbounded-loop", call))
                break


def _floods(executor: Executor) -> Iterator[tuple[Steps, Call]]:
    """A call that costs her next to nothing, and what she must do first."""
    actor, stage = executor.mutators.account, executor.stage
    ways_in = list(dict.fromkeys(executor.story.ways_in[actor]))[:2]
    for *before, call in (with_amounts(way_in, 1) for way_in in ways_in):
        yield from [(tuple(before), replace(call, label=None))] if isinstance(call, Call) else []
    for first in ((), *(with_amounts(way_in, MOST_TIMES) for way_in in ways_in[:1])):
        for target, function in stage.services():
            for party in dict.fromkeys(
                plain_arguments(function, Ref(name), Num(1)) for name in (actor, stage.scenario.honest[0])
            ):
                yield first, Call(actor, target, function.signature, party)
