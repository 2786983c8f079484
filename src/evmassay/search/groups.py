"""What is searched as one: systems that hold the same audited contracts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from evmassay.scenario.abi import Function, function_name
from evmassay.scenario.draw import Draw
from evmassay.solidity.project import Artifact, Project
from evmassay.system.deploy.builder import Undeployable
from evmassay.system.deploy.planner import VARIANTS, plan
from evmassay.system.model import System

FALLBACK = "fallback()"


@dataclass(frozen=True)
class Group:
    targets: tuple[str, ...]
    """The `Artifact.key` of each contract whose budget it spends. A contract has one such group."""
    systems: tuple[System, ...] = field(compare=False, repr=False)
    guests: tuple[str, ...] = ()
    """Contracts of other groups that its systems deploy too. What happens to them here counts for them."""

    @property
    def key(self) -> str:
        return self.targets[0]

    @cached_property
    def active(self) -> tuple[str, ...]:
        """The targets that have a function to attack. Each brings one share of the budget."""
        return tuple(key for key in self.targets if any(writers(system, key) for system in self.systems))


def instances(system: System, key: str) -> list[str]:
    """The names under which a contract can be called. The code behind a proxy offers no functions."""
    contracts = system.scenario.contracts
    named = (name for name, artifact in system.artifacts.items() if artifact.key == key)
    return [name for name in named if contracts[name].functions or name == system.target]


def writers(system: System, key: str) -> list[Function]:
    """A contract's state-changing functions."""
    codes = (system.scenario.contracts[name] for name in instances(system, key))
    return list({f.signature: f for code in codes for f in code.functions if not f.is_view}.values())


def entry_point(signature: str, artifact: Artifact) -> str:
    """What reports call a function. `fallback` is one, though it has a signature for each shape of data."""
    if function_name(signature):
        return signature
    has_receive = any(entry["type"] == "receive" for entry in artifact.abi)
    return "receive()" if has_receive and not signature else FALLBACK


def entry_points(systems: Iterable[System], key: str) -> dict[str, list[tuple[Function, Artifact]]]:
    """A contract's state-changing functions, each with the ways to call it and the code that then runs."""
    found: dict[str, dict[str, tuple[Function, Artifact]]] = {}
    for system in systems:
        for function in writers(system, key):
            artifact = system.artifacts[instances(system, key)[0]]
            ways = found.setdefault(entry_point(function.signature, artifact), {})
            ways.setdefault(function.signature, (function, artifact))
    return {name: list(ways.values()) for name, ways in found.items()}


def held(systems: Iterable[System], keys: Iterable[str]) -> tuple[str, ...]:
    """Those of the contracts that any of the systems deploys."""
    there = {a.key for system in systems for a in system.artifacts.values() if instances(system, a.key)}
    return tuple(key for key in keys if key in there)


def recorded_groups(systems: Sequence[System], keys: Sequence[str]) -> list[Group]:
    """Systems that share a target are one group. One that holds no target is left out."""
    holds = [set(held([system], keys)) for system in systems]
    parts: list[set[str]] = []
    for own in filter(None, holds):
        parts = [*(part for part in parts if not part & own), own.union(*(p for p in parts if p & own))]
    return [
        Group(
            tuple(key for key in keys if key in part),
            tuple(system for system, own in zip(systems, holds, strict=True) if own & part),
        )
        for part in parts
    ]


def draw_for(seed: int, shard: int) -> Draw:
    return Draw(f"search/{seed}/{shard}")


def guess(project: Project, target: Artifact, variant: int, seed: int) -> System | str:
    """A system around the target, or why there is none."""
    try:
        return plan(project, target, variant, draw_for(seed, 0))
    except Undeployable as failure:
        return str(failure)


def group_of(key: str, guesses: Sequence[System | str]) -> Group:
    """Raises `Undeployable` if no guess gave a system."""
    systems: list[System] = []
    for each in guesses:
        if isinstance(each, System) and all(each.scenario.setup != s.scenario.setup for s in systems):
            systems.append(each)
    if not systems:
        raise Undeployable(guesses[0])
    return Group((key,), tuple(systems))


def guessed_group(project: Project, target: Artifact, seed: int = 0) -> Group:
    """One contract's, planned in this process. Raises `Undeployable`."""
    return group_of(target.key, [guess(project, target, variant, seed) for variant in range(VARIANTS)])


def dealt(systems: Sequence[System], shard: int, shards: int) -> list[System]:
    """A shard's systems. Each recorded story goes to one shard."""
    hands, before = [], 0
    for system in systems:
        hands.append(replace(system, stories=system.stories[(shard - before) % shards :: shards]))
        before += len(system.stories)
    return hands
