"""A site's system as the search gets it: with no idle actor, and with stories that hold under other keys."""

from dataclasses import replace

from evmassay.errors import InputError
from evmassay.scenario.draw import Draw
from evmassay.scenario.model import Scenario, Steps, actor_of
from evmassay.scenario.rewrite import names_in
from evmassay.scenario.stage import SetupFailed, Stage, staged
from evmassay.scenario.validate import check_scenario
from evmassay.system.model import Recorded, System
from evmassay.system.recording.selection import Variant


def finished(variant: Variant) -> System:
    """Stories with a stake and a way out come first, and among those the short ones."""
    assert variant.site
    ranked = sorted(
        variant.kept, key=lambda each: (not each.has_stake, not each.has_exit, len(each.sends) > 4)
    )
    system = variant.site.system([each.story for each in ranked])
    needed = {name for story in system.stories for name in _parties(story.steps)}
    needed.update(_parties(variant.site.preamble))
    needed.update(a.name for a in system.scenario.actors if a.address in variant.people.bound)
    for scenario in (_with_only(system.scenario, needed), system.scenario):
        try:
            with staged(scenario, Draw("recorded")) as stage:
                stories = tuple(story for story in system.stories if _holds(stage, story))
                examples = tuple(step for story in stories for step in story.steps)
                return replace(system, scenario=scenario, stories=stories, examples=examples)
        except SetupFailed:
            continue
    return system


def _parties(steps: Steps) -> set[str | None]:
    return {name for step in steps for name in (actor_of(step), *names_in(step))}


def _with_only(scenario: Scenario, needed: set[str | None]) -> Scenario:
    """There are always two users."""
    idle = set(scenario.honest[2:-1]) - needed
    actors = tuple(actor for actor in scenario.actors if actor.name not in idle)
    return replace(
        scenario, actors=actors, setup=tuple(s for s in scenario.setup if idle.isdisjoint(_parties((s,))))
    )


def _holds(stage: Stage, story: Recorded) -> bool:
    try:
        check_scenario(stage.scenario.with_steps(story.steps))
    except InputError:
        return False
    return stage.works(story.steps)
