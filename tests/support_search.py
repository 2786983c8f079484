"""Deploying and searching the small contracts of `search_contracts` in this process."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from evmassay.plan.reach import reach
from evmassay.scenario.abi import function_name
from evmassay.scenario.draw import Draw
from evmassay.scenario.model import Call, Steps
from evmassay.scenario.stage import Stage, staged
from evmassay.search.events import Discovery, Event, Task
from evmassay.search.groups import Group, guessed_group
from evmassay.search.searcher import Searcher, Shard
from evmassay.solidity.load import load_project
from evmassay.solidity.project import Artifact, Project
from evmassay.system.deploy.planner import plan
from evmassay.system.model import System

CONTRACTS = Path(__file__).with_name("search_contracts")
ETH = 10**18


@cache
def project(file: str) -> Project:
    loaded = load_project([CONTRACTS / f"{file}.sol"])
    assert not loaded.failures, loaded.failures
    return loaded


def located(name: str) -> tuple[Project, Artifact]:
    """`name` is `File.Contract`."""
    file, contract = name.split(".")
    return project(file), next(a for a in project(file).artifacts if a.name == contract)


@cache
def deployment(name: str, variant: int = 0) -> System:
    return plan(*located(name), variant, Draw("planning"))


@contextmanager
def deployed(name: str, variant: int = 0) -> Iterator[Stage]:
    """Under other keys and block values than the plan was made with."""
    with staged(deployment(name, variant).scenario, Draw("testing")) as stage:
        yield stage


@cache
def group(name: str, seed: int = 0) -> Group:
    return guessed_group(*located(name), seed)


def search(name: str, calls: int, seed: int = 0, *, first: bool = False) -> tuple[list[Discovery], int]:
    """The best discovery of each cause, and the calls that were made."""
    loaded, _ = located(name)
    best: dict[str, Discovery] = {}
    with ExitStack() as chains:
        task = Task(group(name, seed), seed, 0, calls=calls)
        shard = Shard(loaded, task, lambda: first and bool(best), chains)
        for event in shard.events():
            if isinstance(event, Discovery):
                best[event.cause.key] = event
        return list(best.values()), shard.calls


def events_of(name: str, calls: int) -> list[Event]:
    """A whole task, coverage included. It works once in a process."""
    loaded, _ = located(name)
    events: list[Event] = []
    Searcher(loaded).run(Task(group(name), 0, 0, calls=calls), events.append, lambda: False)
    return events


@cache
def first_found(name: str) -> Discovery:
    found, calls = search(name, 150_000, first=True)
    assert found, f"nothing was found in {name} in {calls} calls"
    return found[0]


def procedure_of(stage: Stage, function: str) -> Steps:
    """The first that the planner finds for it."""
    return next(steps for steps in reach(stage, (), 12_000).procedures if names(steps)[-1] == function)


def names(steps: Steps) -> list[str]:
    """The function of each call, and the kind of every other step."""
    return [function_name(s.function) or "receive" if isinstance(s, Call) else s.kind for s in steps]


def line_of(file: str, marker: str) -> int:
    lines = (CONTRACTS / f"{file}.sol").read_text().splitlines()
    [number] = [at for at, line in enumerate(lines, 1) if line.endswith(f"// {marker}")]
    return number
