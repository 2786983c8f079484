"""Which of a project's test contracts are run, and compiling them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from evmassay.errors import InputError
from evmassay.solidity.bounds import workspace
from evmassay.solidity.build import build
from evmassay.solidity.graph import Graph, closure, read_graph
from evmassay.solidity.options import LoadOptions
from evmassay.solidity.plan import Plan, plan_for
from evmassay.solidity.project import Artifact, Project
from evmassay.solidity.syntax import header
from evmassay.system.recording.choice import Choice
from evmassay.system.setup.named import offers

MOST_FILES = 32
"""Compiling a test file takes seconds, and far longer than running it."""
_TEST = re.compile(r"\bfunction\s+(?:test|invariant|setUp)")
_BY_NAME = re.compile(r"\b(?:deployCode|getCode|getDeployedCode)")
_CALLED = re.compile(r"\.\s*(\w+)\s*[({]")


@dataclass(frozen=True)
class Suite:
    """A test contract."""

    test: Artifact
    project: Project
    """With everything that the test imports, as it was compiled for the test."""


@dataclass(frozen=True)
class Sources:
    graph: Graph
    files: tuple[str, ...]
    """The test files that are run, the most promising first."""
    notes: tuple[str, ...]


def read(project: Project, paths: Sequence[Path], options: LoadOptions, choice: Choice) -> Sources | None:
    """None if the project has no Solidity tests."""
    found = tuple(dict.fromkeys(_test_files(project)))
    if not found:
        return None
    graph = read_graph(paths, replace(options, also=found))
    if graph.root != project.root:
        return Sources(graph, (), ("The tests were not run: they import from above the project's folder.",))
    holding = [
        name
        for name in graph.wanted
        if "contract" in header(graph.sources[name].text).kinds.values()
        and not graph.sources[name].in_scope
        and _may_use_the_audited(graph, name)
        and choice.may_be_in(graph.sources[name])
    ]
    chosen = _most_promising(graph, holding, project)
    if not chosen:
        return None
    rest = len(holding) - len(chosen)
    note = f"{rest} test files were not run, as they call little that the others don't. --tests chooses."
    return Sources(graph, chosen, (note,) if rest else ())


def _test_files(project: Project) -> Iterator[Path]:
    """Foundry and Hardhat 3 both take those in the test folder, and any `.t.sol` among the sources."""
    for layout in (each for each in project.layouts if each.tool in ("foundry", "hardhat")):
        # Neither a config nor a link may set us reading elsewhere.
        around = (workspace(layout.folder) or project.root).resolve()
        places = [(layout.tests, "*.sol"), *((folder, "*.t.sol") for folder in layout.sources)]
        for folder, glob in (place for place in places if place[0].resolve().is_relative_to(around)):
            found = (file for file in sorted(folder.rglob(glob)) if file.resolve().is_relative_to(around))
            yield from (file for file in found if file.is_file() and not _is_ours(file))


def _is_ours(file: Path) -> bool:
    """A regression test plays an attack."""
    return file.parent.parent.name == "regression" and file.with_name("Harness.sol").exists()


def _own(graph: Graph, name: str) -> list[str]:
    """The file, and the tests' helpers that it imports."""
    return [
        each
        for each in closure(graph.sources, name)
        if each in graph.wanted and not graph.sources[each].in_scope
    ]


def _may_use_the_audited(graph: Graph, name: str) -> bool:
    texts = [graph.sources[each].text for each in _own(graph, name)]
    has_tests = name.endswith(".t.sol") or any(map(_TEST.search, texts))
    # An import that leads nowhere may have been meant to.
    imports_it = any(
        graph.sources[each].in_scope or each in graph.faults for each in closure(graph.sources, name)
    )
    return has_tests and (imports_it or any(map(_BY_NAME.search, texts)))


def _most_promising(graph: Graph, names: Sequence[str], project: Project) -> tuple[str, ...]:
    """Each next file is the one that names most of the functions that the files so far have not."""
    audited = {
        entry["name"]
        for artifact in project.artifacts
        if artifact.kind == "contract" and project.sources[artifact.source].in_scope
        for entry in artifact.abi
        if entry["type"] == "function" and entry["stateMutability"] not in ("view", "pure")
    }
    calls = {name: audited.intersection(_CALLED.findall(graph.sources[name].text)) for name in sorted(names)}
    chosen: list[str] = []
    seen: set[str] = set()
    while calls and len(chosen) < MOST_FILES:
        best = max(calls, key=lambda name: (len(calls[name] - seen), len(calls[name])))
        chosen.append(best)
        seen |= calls.pop(best)
    return tuple(chosen)


def compiled(sources: Sources, project: Project, jobs: int) -> tuple[list[Suite], dict[str, str]]:
    """The suites, and why each of the other files does not compile."""
    graph, failures = sources.graph, dict[str, str]()
    built = _built(graph, sources.files, jobs, failures)
    suites: list[Suite] = []
    for name in (name for name in sources.files if name in built):
        seen = replace(project, sources=graph.sources, artifacts=_preferring(built[name], project))
        suites += (Suite(each, seen) for each in built[name] if each.source == name and _is_suite(each))
    return suites, failures


def named_in(sources: Sources, stem: str) -> tuple[Artifact, ...]:
    """The contracts of a helper file that no test imports, for `deployCode`."""
    names = [name for name in sources.graph.wanted if Path(name).stem == stem]
    return tuple(each for built in _built(sources.graph, names, 1, {}).values() for each in built)


def _built(
    graph: Graph, names: Sequence[str], jobs: int, failures: dict[str, str]
) -> Mapping[str, tuple[Artifact, ...]]:
    plans = []
    for name in names:
        try:
            plans.append(_for_a_test(plan_for(graph, name)))
        except InputError as error:
            failures[name] = str(error)
    with ThreadPoolExecutor(jobs) as threads:
        parts = threads.map(partial(build, graph), (plans[at::jobs] for at in range(jobs)))
        done = [job for part in parts for job in part]
    failures |= {job.plan.target: job.reason() for job in done if job.artifacts is None}
    return {job.plan.target: job.artifacts for job in done if job.artifacts is not None}


def _for_a_test(plan: Plan) -> Plan:
    """Through IR a test takes minutes to compile, so that is left for code that needs it."""
    return replace(plan, preference=replace(plan.preference, via_ir=False), must_fit=False)


def _preferring(own: Sequence[Artifact], project: Project) -> tuple[Artifact, ...]:
    keys = {artifact.key for artifact in own}
    return (*own, *(artifact for artifact in project.artifacts if artifact.key not in keys))


def _is_suite(artifact: Artifact) -> bool:
    names = [entry["name"] for entry in artifact.abi if entry["type"] == "function"]
    takes = any(entry["type"] == "constructor" and entry["inputs"] for entry in artifact.abi)
    has_tests = any(name.startswith(("test", "invariant")) for name in names)
    return artifact.kind == "contract" and not takes and (has_tests or offers(artifact, "setUp"))
