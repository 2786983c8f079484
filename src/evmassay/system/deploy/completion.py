"""A set-up that somebody else suggests, finished as our own deployer would finish it."""

from dataclasses import replace

from evmassay.scenario.model import Scenario
from evmassay.scenario.scratch import DRAW
from evmassay.scenario.stage import SetupFailed, staged
from evmassay.solidity.project import Project
from evmassay.system.deploy import owner
from evmassay.system.deploy.builder import Builder
from evmassay.system.deploy.needs import Needs
from evmassay.system.model import System


def completed(scenario: Scenario, deployment: System, project: Project) -> Scenario:
    """With the initialisers and unset settings that our own deployer would never leave out."""
    try:
        with staged(scenario, DRAW) as stage, stage.chain.thrifty():
            builder = Builder(stage, Needs(project, prefer_own_tokens=False), 0)
            builder.setup += scenario.setup
            for name, code in scenario.contracts.items():
                builder.register(name, code, deployment.artifacts.get(name))
            owner.initialise(builder, appointments=True)
            return replace(scenario, codes=tuple(stage.codes.values()), setup=tuple(builder.setup))
    except SetupFailed:
        return scenario
