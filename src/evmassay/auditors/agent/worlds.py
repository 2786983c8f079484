"""The deployments that a model starts from, and what it is shown of them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

from evmassay.auditors.agent.trace import holdings
from evmassay.auditors.settings import Settings
from evmassay.auditors.verify.takers import has_a_taker
from evmassay.errors import InputError, ToolError
from evmassay.plan.effort import QUICK
from evmassay.plan.leaving import find_way_out
from evmassay.scenario.abi import Function
from evmassay.scenario.codes import OWN_SOURCE
from evmassay.scenario.model import Scenario, Steps
from evmassay.scenario.scratch import DRAW
from evmassay.scenario.stage import Stage, staged
from evmassay.scenario.telling import tell
from evmassay.search.stories.story import each_plot
from evmassay.solidity.project import Artifact, Project
from evmassay.system.deploy.builder import Undeployable
from evmassay.system.deploy.cache import SystemCache
from evmassay.system.deploy.planner import plan
from evmassay.system.model import Recording, System
from evmassay.system.recording.choice import Choice
from evmassay.system.recording.recorder import of_setup, of_tests
from evmassay.system.setup.named import named

_MOST_STORIES = 3
_AN_ATTACK = re.compile(r"(?i:attack|exploit|drain|steal)|Hack|_hack|Po[Cc]|POC|_poc(?![a-z])")
"""In the name of a test or of its contract. Only a theft can be told by an experiment."""
_NO_SEED = -1
"""The search plans under other draws, and must not be handed these guesses."""


@dataclass(frozen=True)
class World:
    deployment: System | None = None
    """None for an empty chain."""
    failure: str | None = None
    project: Project | None = field(default=None, repr=False)
    """For a deployment from a test or a script, the project as that compiled it."""


def deployed(project: Project, target: Artifact, variant: int, settings: Settings) -> World:
    """The user's own set-up comes first, then that of her tests, and then our guess."""
    own = _recording(project, variant, settings)
    for system in own.systems:
        for name in system.names_of(target):
            return World(replace(system, target=name), project=own.project)
    cache = SystemCache(project, _NO_SEED)
    guess = cache.load(target.key, variant)
    if guess is None:
        try:
            guess = plan(project, target, variant, DRAW)
        except Undeployable as failure:
            guess = str(failure)
        cache.save(target.key, variant, guess)
    return World(failure=guess) if isinstance(guess, str) else World(guess)


def _recording(project: Project, variant: int, settings: Settings) -> Recording:
    if settings.setup:
        return of_setup(project, named(settings.setup, settings.paths))
    # The audit's notes say why tests can't be run.
    with suppress(InputError, ToolError):
        if not (variant or settings.no_tests):
            return of_tests(project, settings.paths, settings.load_options, Choice(settings.tests), 1)
    return Recording(project)


def described(deployment: System) -> str:
    with staged(deployment.scenario, DRAW) as stage:
        return "\n".join(_description(stage, deployment))


def _description(stage: Stage, deployment: System) -> Iterator[str]:
    scenario, origin = stage.scenario, stage.mark()

    def told(steps: Steps) -> Iterator[str]:
        units = {asset.name: asset.decimals for asset in stage.assets}
        return (f"    {tell(step, scenario, units)}" for step in steps)

    yield f"Actors: {', '.join(f'{actor.name} ({actor.role})' for actor in scenario.actors)}"
    yield "Contracts, by the names that a script uses:"
    for name, code in stage.contracts.items():
        functions = ", ".join(map(_declared, code.functions))
        yield f"    {name} is a {code.contract}{' (a stand-in)' if code.stand_in else ''}: {functions}"
    yield from ("The set-up, which has already run:", *told(scenario.setup))
    yield from ("Holdings after it:", *holdings(stage, since_the_start=False))
    unnamed = (story for story in deployment.stories if not _AN_ATTACK.search(story.test))
    stories = list(islice((each for each in unnamed if not has_a_taker(stage, each.steps)), _MOST_STORIES))
    for story in stories:
        yield from (f"Calls that work, from the project's test {story.test}:", *told(story.steps))
    guessed = () if stories else filter(None, each_plot(stage, origin, deployment.numbers))
    for acts in islice(guessed, _MOST_STORIES):
        steps = tuple(step for act in acts for step in act)
        stage.back(origin)
        stage.play(steps)
        yield from ("Honest use that works:", *told((*steps, *find_way_out(stage, steps, QUICK).steps)))


def _declared(function: Function) -> str:
    kind = " view" if function.is_view else (" payable" if function.payable else "")
    if function.inputs and not function.name:
        return f'fallback as "{function.signature}"{kind}'
    return (function.signature or "receive()") + kind


def widened(base: System | None, scenario: Scenario, project: Project) -> System:
    """The deployment with whatever a script has added to its set-up."""
    by_name = {(artifact.source, artifact.name): artifact for artifact in project.artifacts}
    artifacts = {
        name: by_name[code.source, code.contract]
        for name, code in scenario.contracts.items()
        if not code.stand_in and code.source != OWN_SOURCE and (code.source, code.contract) in by_name
    }
    base = base or System(scenario, {}, (), target=next(iter(artifacts), ""))
    bare = scenario.with_steps(())
    return replace(base, scenario=bare, artifacts=artifacts | dict(base.artifacts))
