"""The order of a deployment: construct, initialise, fund, approve, follow factories, open, charge, stock."""

from contextlib import suppress
from dataclasses import replace

from evmassay.chain.engine import engine
from evmassay.plan.guesses import DAY
from evmassay.scenario.codes import latest_hardfork
from evmassay.scenario.draw import Draw
from evmassay.scenario.model import CAST, Scenario, State, Step
from evmassay.scenario.stage import SetupFailed, Stage, staged
from evmassay.solidity.bytecode import metadata
from evmassay.solidity.project import Artifact, Project
from evmassay.system.deploy import factories, fees, fixed, funding, owner, rewards, tokens
from evmassay.system.deploy.builder import Builder, Undeployable
from evmassay.system.deploy.needs import Needs
from evmassay.system.model import System

VARIANTS = 2
"""Worlds that differ where deployment is a guess: the owner's gifts, and whose tokens are used."""

_MOST_CREATORS = 2
_PAST = range(1_438_000_000, 1_820_000_000)
"""From Ethereum's first block to the latest time at which a run starts."""

Approvals = dict[tuple[str, str], list[Step]]


def plan(project: Project, target: Artifact, variant: int, draw: Draw) -> System:
    """Raises `Undeployable` if no arguments satisfy the constructor, and no other contract creates it."""
    needs = Needs(project, prefer_own_tokens=variant == 1)
    # What another contract creates may go on asking its creator, so one world has it made that way.
    if variant == 1 and (created := _created(needs, target, variant, draw)):
        return created
    try:
        return _plan(needs, target, variant, draw)
    except Undeployable:
        if start := _before_its_dates(needs, target):
            with suppress(Undeployable):
                return _plan(needs, target, variant, draw, start)
        if variant != 1 and (created := _created(needs, target, variant, draw)):
            return created
        raise


def _created(needs: Needs, target: Artifact, variant: int, draw: Draw) -> System | None:
    for creator in _creators(needs.project, target):
        with suppress(Undeployable):
            deployment = _plan(needs, creator, variant, draw)
            for name in (name for name, artifact in deployment.artifacts.items() if artifact is target):
                return replace(deployment, target=name)
    return None


def _before_its_dates(needs: Needs, target: Artifact) -> int | None:
    """A constructor may insist that a date in the source is still to come."""
    dates = (n for contract in needs.lineage(target.key) for n in contract.numbers if n in _PAST)
    return min((date - DAY for date in dates), default=None)


def _creators(project: Project, target: Artifact) -> list[Artifact]:
    """A constructor may ask its creator for its settings."""
    mark = metadata(target.runtime)
    others = (a for a in project.artifacts if a.kind == "contract" and a is not target)
    return [artifact for artifact in others if mark and mark in artifact.creation][:_MOST_CREATORS]


def _plan(needs: Needs, target: Artifact, variant: int, draw: Draw, start: int | None = None) -> System:
    hardfork = latest_hardfork([target])
    parts: fixed.Parts = {}
    while True:
        empty = Scenario(hardfork, CAST, (), (), state=State(fixed.presets(parts), start))
        try:
            deployment = _plan_on(empty, parts, needs, target, variant, draw)
        except fixed.Unforeseen as more:
            parts = more.parts
            continue
        needed = latest_hardfork(deployment.artifacts.values(), hardfork)
        if needed == hardfork:
            return deployment
        hardfork = needed


def _plan_on(
    empty: Scenario, parts: fixed.Parts, needs: Needs, target: Artifact, variant: int, draw: Draw
) -> System:
    with engine(empty.hardfork) as chain, chain.thrifty():
        stage = Stage(empty, chain, draw)
        builder = Builder(stage, needs, variant, parts)
        name = builder.deploy(target)
        granted = _prepare(builder, {})
        if factories.follow(builder):
            granted = _prepare(builder, granted)
        owner.open_doors(builder)
        tokens.list_another(builder)
        granted = _approve(builder, granted)
        owner.initialise(builder, appointments=True)
        owner.seal(builder)
        # A token that could not move before may move now.
        funding.fund_actors(builder)
        fees.set_fees(builder)
        before_stock = stage.mark()
        funding.stock_contracts(builder, generous=variant == 1)
        needed = funding.needed_approvals(builder, granted)
        stage.back(before_stock)
        needed |= funding.needed_approvals(builder, {k: v for k, v in granted.items() if k not in needed})
        scenario = builder.scenario()
    for pair, calls in granted.items():
        if pair not in needed:
            # The owner's own approval stays if his set-up calls use it.
            scenario = _without(scenario, calls, draw) or _without(scenario, calls[1:], draw) or scenario
    numbers = tuple(sorted(builder.numbers))
    return System(rewards.with_felt_rewards(scenario, numbers, draw), builder.artifacts, numbers, target=name)


def _prepare(builder: Builder, granted: Approvals) -> Approvals:
    """Initialise, fund and approve whatever is new."""
    owner.initialise(builder, appointments=False)
    tokens.provide_any(builder)
    return _approve(builder, granted)


def _approve(builder: Builder, granted: Approvals) -> Approvals:
    funding.fund_actors(builder)
    wanted = funding.approvals(builder).items()
    return {pair: calls for pair, calls in wanted if pair in granted or builder.add(*calls)}


def _without(scenario: Scenario, idle: list[Step], draw: Draw) -> Scenario | None:
    trimmed = replace(scenario, setup=tuple(step for step in scenario.setup if step not in idle))
    try:
        with staged(trimmed, draw):
            return trimmed
    except SetupFailed:
        return None
