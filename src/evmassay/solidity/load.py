"""From the paths that a user names to compiled contracts.

A file is skipped if it is over 8 MB, nests brackets 200 deep, or takes 15 minutes to compile. The audit
stops at 20,000 files, 256 MB, or folders 64 deep. Files may be UTF-8, UTF-16, UTF-32 or Windows-1252.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from evmassay.errors import InputError
from evmassay.solidity.build import CompileJob, build
from evmassay.solidity.bundle import read_bundle
from evmassay.solidity.graph import Graph, read_graph
from evmassay.solidity.options import LoadOptions
from evmassay.solidity.plan import Plan, plan_for, unsatisfiable
from evmassay.solidity.project import Artifact, Failure, Project
from evmassay.solidity.syntax import header
from evmassay.toolchain.releases import RELEASES, numbers

__all__ = ["LoadOptions", "load_project"]


def load_project(paths: Sequence[Path], options: LoadOptions = LoadOptions()) -> Project:  # noqa: B008
    """Compile .sol files and folders, or one standard-JSON input.

    A file that can't be compiled becomes one of the `failures`. Raises InputError for a path that gives no
    Solidity or a file of `options.also` that does not compile, and ToolError if the lack of a compiler
    leaves nothing compiled.
    """
    is_bundle = any(path.suffix.lower() == ".json" and path.is_file() for path in paths)
    graph = read_bundle(paths, options) if is_bundle else read_graph(paths, options)
    project = _compiled(graph)
    if project.failures and any(layout.has_scoped_remappings for layout in project.layouts):
        # Nothing in a project says which Foundry builds it, and before 1.8 all shared one copy of a library.
        shared = _compiled(read_graph(paths, replace(options, scoped_remappings=False)))
        project = min(project, shared, key=lambda each: len(each.failures))
    for failure in project.failures:
        if not project.sources[failure.source].in_scope:
            raise InputError(failure.reason)
    return project


def _compiled(graph: Graph) -> Project:
    plans: dict[str, Plan] = {}
    reasons: dict[str, str] = {}
    for name in sorted(graph.wanted):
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
    layouts = {layout.folder: layout for layout in graph.wanted.values()}
    return Project(graph.root, graph.sources, artifacts, failures, tuple(layouts.values()), graph.left_out)


def _one_per_key(jobs: Sequence[CompileJob]) -> tuple[Artifact, ...]:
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
