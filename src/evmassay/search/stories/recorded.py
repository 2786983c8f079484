"""A story from one of the project's tests, with all that the search needs to know of it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from evmassay.plan.effort import QUICK
from evmassay.plan.examples import adopted, as_hers, pays_in, renamed
from evmassay.plan.leaving import find_way_out
from evmassay.scenario.assets import is_open_to_all
from evmassay.scenario.model import Call, Steps, Wait, actor_of
from evmassay.scenario.rewrite import recast
from evmassay.scenario.stage import Mark, Stage
from evmassay.search.stories.story import Story, hooks, told, with_grabs
from evmassay.system.model import Recorded


def recall(stage: Stage, origin: Mark, recorded: Recorded) -> Story:
    account = stage.scenario.attackers[0]
    stage.back(origin)
    user, entry = _first_stake(stage, recorded.acts)
    story = told(stage, origin, recorded.acts, recorded.way_out)
    story.test = recorded.test
    rest = (*story.steps[story.steps.index(entry[-1]) + 1 :], *story.way_out) if entry else ()
    way_in, way_out = _as_the_attacker(stage, user, entry, rest)
    ways_in = list(dict.fromkeys(filter(None, (way_in, *_other_ways_in(stage, account)))))
    way_out = _way_out(stage, ways_in, way_out)
    for name in stage.scenario.attackers:
        story.ways_in[name] = [(*hooks(stage, name), *recast(each, account, name)) for each in ways_in]
        story.ways_out[name] = recast(way_out, account, name)
    return with_grabs(stage, story)


def _as_the_attacker(stage: Stage, user: str, entry: Steps, rest: Steps) -> tuple[Steps, Steps]:
    """The user's way in and what she does after it, all in the attacker's own favour."""
    scenario = stage.scenario

    def hers(steps: Steps) -> Steps:
        return tuple(
            step
            for step in steps
            if isinstance(step, Wait)
            or (isinstance(step, Call) and step.actor == user and is_open_to_all(scenario, step))
        )

    account = scenario.attackers[0]
    both = adopted(stage, (*hers(entry), *hers(rest)), user, account)
    both = tuple(renamed(step, scenario.honest, account) for step in both)
    return both[: len(hers(entry))], both[len(hers(entry)) :]


def _first_stake(stage: Stage, acts: tuple[Steps, ...]) -> tuple[str, Steps]:
    """Who pays in first, a user if any does, and her own steps up to that payment."""
    found: dict[str, Steps] = {}
    with stage.trial():
        for at, act in enumerate(acts):
            actor = actor_of(act[-1])
            if actor and actor not in found and _pays(stage, act, actor):
                found[actor] = tuple(
                    step for each in acts[: at + 1] for step in each if actor_of(step) == actor
                )
            stage.play(act)
    return min(found.items(), key=lambda each: each[0] == stage.scenario.deployer, default=("", ()))


def _pays(stage: Stage, steps: Steps, actor: str) -> bool:
    calls_the_audited = any(isinstance(step, Call) and step.target in stage.audited for step in steps)
    return calls_the_audited and pays_in(stage, steps, actor)


def _other_ways_in(stage: Stage, actor: str) -> Iterator[Steps]:
    for (target, _), calls in stage.examples.calls.items():
        if target in stage.audited:
            hers = (replace(as_hers(stage, call, actor), label=f"{actor}_in") for call in calls[:3])
            yield from [(call,) for call in hers if _pays(stage, (call,), actor)][:1]


def _way_out(stage: Stage, ways_in: list[Steps], written: Steps) -> Steps:
    """The user's own, if it pays one who comes after her too."""
    actor = stage.scenario.attackers[0]
    for way_in in ways_in:
        with stage.trial():
            if stage.succeeds(way_in):
                held = stage.holdings(actor)
                with stage.trial():
                    working = tuple(takewhile(lambda step: stage.do(step).ok, written))
                    is_paid = any(now > then for now, then in zip(stage.holdings(actor), held, strict=True))
                if is_paid and working == written:
                    return written
                return find_way_out(stage, way_in, QUICK, [actor]).steps or written
    return written
