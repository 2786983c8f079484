"""From the paths that a user names to compiled contracts."""

from collections.abc import Sequence
from pathlib import Path

from evmassay.errors import InputError
from evmassay.solidity.build import Job, build
from evmassay.solidity.graph import Graph, read_graph
from evmassay.solidity.plan import Plan, plan_for, unsatisfiable
from evmassay.solidity.project import Artifact, Failure, Project
from evmassay.solidity.syntax import header
from evmassay.toolchain.releases import RELEASES, numbers


def load_project(paths: Sequence[Path]) -> Project:
    """Compile .sol files and folders. A file that can't be compiled becomes one of the `failures`.

    Raises InputError for a path that gives no Solidity, and ToolError if the lack of a compiler
    leaves nothing compiled.
    """
    graph = read_graph(paths)
    plans: dict[str, Plan] = {}
    reasons: dict[str, str] = {}
    for name in (name for name, source in graph.sources.items() if source.in_scope):
        try:
            plans[name] = plan_for(graph, name)
        except InputError as error:
            reasons[name] = str(error)
    jobs = build(graph, list(plans.values()))
    artifacts = _one_per_key(jobs)
    for job in (job for job in jobs if job.artifacts is None):
        plan = plans[job.plan.target]
        if job.lacks_compiler and numbers(plan.versions[0]) > numbers(RELEASES[-1]):
            reasons[plan.target] = unsatisfiable(graph.sources, plan.files)
        elif job.lacks_compiler and job.missing and not artifacts and plan.versions[0] in RELEASES:
            raise job.missing
        else:
            reasons[plan.target] = job.reason()
    failures = tuple(_failure(graph, name, reason) for name, reason in sorted(reasons.items()))
    return Project(graph.root, graph.sources, artifacts, failures)


def _one_per_key(jobs: Sequence[Job]) -> tuple[Artifact, ...]:
    """A file in scope keeps the result of its own settings, whatever its importers needed."""
    chosen: dict[str, Artifact] = {}
    for job in jobs:
        for artifact in job.artifacts or ():
            if artifact.key not in chosen or artifact.source == job.plan.target:
                chosen[artifact.key] = artifact
    return tuple(chosen[key] for key in sorted(chosen))


def _failure(graph: Graph, name: str, reason: str) -> Failure:
    kinds = header(graph.sources[name].text).kinds
    return Failure(name, tuple(each for each, kind in kinds.items() if kind == "contract"), reason)
