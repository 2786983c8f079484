"""Compile the files in scope in few runs, yet so that no file's fault costs another its result."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from evmassay.base.progress import say
from evmassay.errors import ToolError
from evmassay.solidity.compiler import Compilation, run_compiler
from evmassay.solidity.diagnostics import Diagnostic, explain, progress
from evmassay.solidity.graph import Graph
from evmassay.solidity.imports import remapped, unit_name
from evmassay.solidity.plan import Plan
from evmassay.solidity.project import Artifact, Source
from evmassay.solidity.remappings import Remapping, parse_remapping
from evmassay.solidity.settings import CompilerSettings
from evmassay.toolchain import solc

MAX_RUNTIME_BYTES = 24_576
_SETBACKS_BEFORE_HALVING = 2
_BATCH_CHARACTERS = 3_000_000


@dataclass
class CompileJob:
    """One file in scope on its way to a result."""

    plan: Plan
    settings: CompilerSettings | None
    """What to try next; None once the job is over."""
    artifacts: tuple[Artifact, ...] | None = None
    refusals: dict[str, tuple[Diagnostic, ...]] = field(default_factory=dict)
    """The last errors of each release that was tried."""
    missing: ToolError | None = None
    """Why a release that it needed could not be had."""

    def succeed(self, settings: CompilerSettings, artifacts: Sequence[Artifact]) -> None:
        self.artifacts = tuple(artifacts)
        too_large = self.plan.must_fit and any(
            len(each.runtime) > MAX_RUNTIME_BYTES for each in self.artifacts
        )
        self.settings = replace(settings, optimize=True) if too_large and not settings.optimize else None

    def fail(self, settings: CompilerSettings, errors: tuple[Diagnostic, ...]) -> None:
        if self.artifacts is not None:
            self.settings = None  # Only the attempt to make it smaller has failed.
            return
        self.refusals[settings.version] = errors
        older = self.plan.older_series(settings.version)
        self.settings = self.plan.adjust(settings, errors) or (self.plan.start(older) if older else None)

    def do_without(self, error: ToolError, available: Sequence[str]) -> None:
        self.missing = self.missing or error
        versions = tuple(
            each for each in self.plan.versions if each in available and each not in self.refusals
        )
        self.plan = replace(self.plan, versions=versions)
        self.settings = self.plan.start(versions[0]) if versions and self.artifacts is None else None

    @property
    def lacks_compiler(self) -> bool:
        return self.artifacts is None and not self.refusals

    def reason(self) -> str:
        if self.lacks_compiler:
            return f"{self.plan.target} could not be compiled: {self.missing}"
        version = max(self.refusals, key=lambda each: progress(self.refusals[each]))
        also = f" Another release might accept it, but {self.missing}" if self.missing else ""
        return explain(self.refusals[version], self.plan.target, version) + also


def build(graph: Graph, plans: Sequence[Plan]) -> list[CompileJob]:
    jobs = [CompileJob(plan, plan.start(plan.versions[0])) for plan in plans]
    missing: dict[str, ToolError] = {}
    while settings := next((job.settings for job in jobs if job.settings), None):
        group = _batch(graph, [job for job in jobs if job.settings == settings])
        if settings.version not in missing:
            try:
                _advance(graph, group, settings)
                continue
            except ToolError as error:
                say(f"solc {settings.version} is not available; looking for an installed release")
                missing[settings.version] = error
        available = [version for version in solc.installed() if version not in missing]
        for job in group:
            if job.settings == settings:
                job.do_without(missing[settings.version], available)
    return jobs


def _batch(graph: Graph, jobs: Sequence[CompileJob]) -> Sequence[CompileJob]:
    """The first jobs, up to a size that bounds the compiler's memory, and what an interrupt loses."""
    names: set[str] = set()
    size, limit = 0, _BATCH_CHARACTERS
    for count, job in enumerate(jobs):
        size += sum(len(graph.sources[name].text) for name in job.plan.files if name not in names)
        names.update(job.plan.files)
        if count == 0:
            limit += size  # The others are likely to share its imports, however large those are.
        elif size > limit:
            return jobs[:count]
    return jobs


def _advance(
    graph: Graph, group: Sequence[CompileJob], settings: CompilerSettings, setbacks: int = 0
) -> None:
    """Give every job of the group its verdict under these settings."""
    compilation = _compile(graph, group, settings)
    if not compilation.errors:
        by_source: dict[str, list[Artifact]] = {}
        for artifact in compilation.artifacts:
            by_source.setdefault(artifact.source, []).append(artifact)
        for job in group:
            job.succeed(settings, [each for name in job.plan.files for each in by_source.get(name, ())])
        return
    held_up = []
    for job in group:
        errors = tuple(error for error in compilation.errors if error.source in job.plan.files)
        if errors or len(group) == 1:
            job.fail(settings, errors or compilation.errors)
        else:
            held_up.append(job)
    # Halving finds a fault that names no file. It also bounds the work when there are many broken
    # files, of which the compiler may report only one a run.
    halve = len(held_up) == len(group) or setbacks >= _SETBACKS_BEFORE_HALVING
    middle = len(held_up) // 2 if halve else 0
    for part in filter(None, (held_up[:middle], held_up[middle:])):
        _advance(graph, part, settings, setbacks + 1)


def _compile(graph: Graph, group: Sequence[CompileJob], settings: CompilerSettings) -> Compilation:
    sources = [graph.sources[name] for name in sorted({name for job in group for name in job.plan.files})]
    texts = {source.name: source.text for source in sources}
    imports = {source.name: tuple(source.imports.values()) for source in sources}
    return run_compiler(texts, settings, remappings_for(sources, settings), imports)


def remappings_for(sources: Sequence[Source], settings: CompilerSettings) -> list[str]:
    """The project's remappings, and one more for each import that they would not lead where we found it."""
    given = [parse_remapping(each, "The project") for each in settings.remappings]
    return [*settings.remappings, *(each for source in sources for each in _remappings(source, given))]


def _remappings(source: Source, given: Sequence[Remapping] = ()) -> Iterator[str]:
    context = re.split("[:=]", source.name)[0]
    for written, target in source.imports.items():
        if remapped(written, source.name, given) != target:
            yield f"{context}:{unit_name(written, source.name)}={target}"
