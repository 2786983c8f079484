"""The deployments that a model starts from, and what it is shown of them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from evmassay.auditors.agent.trace import holdings
from evmassay.auditors.settings import Settings
from evmassay.plan.effort import QUICK
from evmassay.plan.leaving import find_way_out
from evmassay.scenario.abi import Function
from evmassay.scenario.codes import OWN_SOURCE
from evmassay.scenario.model import Scenario, Steps
from evmassay.scenario.scratch import DRAW
from evmassay.scenario.stage import Stage, staged
from evmassay.scenario.telling import tell
from evmassay.search.stories import plots
from evmassay.solidity.project import Artifact, Project
from evmassay.system.deploy.builder import Undeployable
from evmassay.system.deploy.planner import plan
from evmassay.system.model import System
from evmassay.system.recording.recorder import of_setup
from evmassay.system.setup.named import named

_MOST_STORIES = 3


@dataclass(frozen=True)
class World:
    deployment: System | None = None
    """None for an empty chain."""
    failure: str | None = None
    project: Project | None = field(default=None, repr=False)
    """With --setup, the project as that compiled it."""


def deployed(project: Project, target: Artifact, variant: int, settings: Settings) -> World:
    if settings.setup:
        own = of_setup(project, named(settings.setup, settings.paths))
        for system in own.systems:
            for name in system.names_of(target):
                return World(replace(system, target=name), project=own.project)
    try:
        return World(plan(project, target, variant, DRAW))
    except Undeployable as failure:
        return World(failure=str(failure))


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
        yield f"    {name} is a {code.contract}{' (a stand-in)' * code.stand_in}: {functions}"
    yield from ("The set-up, which has already run:", *told(scenario.setup))
    yield from ("Holdings after it:", *holdings(stage, since_the_start=False))
    for acts in [each for each in plots(stage, origin, deployment.numbers) if each][:_MOST_STORIES]:
        steps = tuple(step for act in acts for step in act)
        stage.back(origin)
        stage.play(steps)
        yield from ("Honest use that works:", *told((*steps, *find_way_out(stage, steps, QUICK).steps)))


def _declared(function: Function) -> str:
    kind = " view" if function.is_view else " payable" * function.payable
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
