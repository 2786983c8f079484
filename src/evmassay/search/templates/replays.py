"""Openings that make the calls of a project's own tests again, in the attacker's name and to her own ends."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from evmassay.plan.examples import adopted, as_hers, renamed
from evmassay.scenario import abi
from evmassay.scenario.assets import is_open_to_all
from evmassay.scenario.expressions import Ref
from evmassay.scenario.model import Call, Callback, Steps, Wait, actor_of
from evmassay.scenario.rewrite import expressions, leaves, placed
from evmassay.search.mutation.mutators import LAST, Mutators, Plan, at_the_end

_MOST_ADDRESSES = 4


def impersonations(mutators: Mutators) -> Iterator[Plan]:
    """Each honest call by her, before and after its time. Then those of the other tests."""
    stage, story, actor = mutators.stage, mutators.story, mutators.account
    placed_calls = [(gap, step) for at, act in enumerate(story.acts) for step in act for gap in (at, at + 1)]
    placed_calls += [(LAST, step) for step in story.way_out]
    placed_calls += [(LAST, calls[0]) for calls in stage.examples.calls.values()]
    for gap, step in dict.fromkeys(placed_calls) if story.test else ():
        if isinstance(step, Call) and is_open_to_all(stage.scenario, step):
            for call in dict.fromkeys(_in_her_favour(mutators, step, actor)):
                yield [(gap, call)]


def _in_her_favour(mutators: Mutators, call: Call, actor: str) -> Iterator[Call]:
    """With her for everyone, for nobody but the sender, and for each address by itself."""
    bare = replace(call, actor=actor, label=None, joined=False)
    yield from (as_hers(mutators.stage, call, actor), bare)
    found = leaves(abi.input_types(call.function), call.arguments)
    for place in [place for place, kind, _ in found if kind == "address"][-_MOST_ADDRESSES:]:
        yield replace(bare, arguments=placed(bare.arguments, place, Ref(actor)))


def retellings(mutators: Mutators) -> Iterator[Plan]:
    """All that one party does, by her, ahead of the story and after it."""
    stage, story = mutators.stage, mutators.story
    whole = (*story.steps, *story.way_out)
    for party, gap in product(
        dict.fromkeys(filter(None, map(actor_of, whole))) if story.test else (), (0, LAST)
    ):
        theirs = tuple(
            step
            for step in whole
            if isinstance(step, Wait)
            or (isinstance(step, Call) and step.actor == party and is_open_to_all(stage.scenario, step))
        )
        yield [(gap, step) for step in adopted(stage, theirs, party, mutators.account)]


def stand_ins(mutators: Mutators) -> Iterator[Plan]:
    """Her own contract takes the place of one that users name, such as a token, and calls back."""
    stage, puppet = mutators.stage, mutators.puppet
    out = mutators.story.ways_out[puppet]
    for way_in in mutators.ways_in(puppet) if mutators.story.test else ():
        named = (e.name for step in way_in for e in expressions(step) if isinstance(e, Ref))
        for contract in dict.fromkeys(name for name in named if name in stage.contracts):
            entry, exit_ = (
                tuple(renamed(step, (contract,), puppet) for step in part) for part in (way_in, out)
            )
            yield at_the_end(*entry, *exit_)
            yield from _re_entered(puppet, (*entry, *exit_))


def _re_entered(puppet: str, steps: Steps) -> Iterator[Plan]:
    for at, step in enumerate(steps):
        if isinstance(step, Call):
            yield at_the_end(*steps[:at], Callback(puppet, (replace(step, label=None),)), *steps[at:])
