"""Compile a case before and after, under the same settings, and compare."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from evmassay.base.cache import scratch
from evmassay.datasets.sanitize.constants import signature
from evmassay.datasets.sanitize.result import Check, Renaming
from evmassay.datasets.sanitize.tokens import Refused
from evmassay.errors import InputError
from evmassay.solidity.build import CompileJob, build
from evmassay.solidity.files import real_path
from evmassay.solidity.graph import Graph, read_graph
from evmassay.solidity.plan import plan_for
from evmassay.solidity.project import Artifact, Source
from evmassay.solidity.syntax import header

Compare = Callable[[Artifact, Artifact, Renaming], bool]
"""Runs a contract and its renamed twin. False if they could not be run; raises Refused if they differ."""

_METADATA_HASH = re.compile(rb"\x64ipfs\x58\x22.{34}|\x65bzzr[01]\x58\x20.{32}", re.DOTALL)


@dataclass(frozen=True)
class Located:
    """A case's Solidity files among all that they import."""

    graph: Graph
    sources: Mapping[str, Source]
    """By their paths in the case."""

    @property
    def libraries(self) -> list[str]:
        """The texts that are imported but not given, and so can't be changed."""
        own = {source.name for source in self.sources.values()}
        return [source.text for name, source in self.graph.sources.items() if name not in own]


@dataclass(frozen=True)
class Built:
    jobs: Mapping[str, CompileJob]
    reasons: Mapping[str, str]
    """Why each of the other files does not compile."""

    @property
    def artifacts(self) -> list[Artifact]:
        return list({each.key: each for job in self.jobs.values() for each in job.artifacts or ()}.values())


@contextmanager
def locate(files: Mapping[str, str], solidity: Sequence[str], folder: Path | None) -> Iterator[Located]:
    with scratch("sanitize-") as spare:
        if folder is None:
            for name, text in files.items():
                (spare / name).parent.mkdir(parents=True, exist_ok=True)
                (spare / name).write_text(text, encoding="utf-8", errors="replace")
        paths = {name: (folder or spare) / name for name in solidity}
        graph = read_graph(list(paths.values()))
        by_path = {real_path(source.path): source for source in graph.sources.values()}
        yield Located(graph, {name: by_path[real_path(path)] for name, path in paths.items()})


def compile_original(case: Located) -> Built:
    plans, reasons = {}, {}
    for name, source in case.sources.items():
        try:
            plans[name] = plan_for(case.graph, source.name)
        except InputError as error:
            reasons[name] = str(error)
    jobs = dict(zip(plans, build(case.graph, list(plans.values())), strict=True))
    reasons |= {name: job.reason() for name, job in jobs.items() if job.artifacts is None}
    return Built({name: job for name, job in jobs.items() if name not in reasons}, reasons)


def check_compiled(
    case: Located, before: Built, texts: Mapping[str, str], renaming: Renaming | None, compare: Compare | None
) -> dict[str, Check]:
    """`texts` are the new ones, by their real paths. Without a renaming the bytecode must be the same."""
    changed = {source.name: _with_text(source, texts[name]) for name, source in case.sources.items()}
    graph = replace(case.graph, sources={**case.graph.sources, **changed})
    after = build(graph, [job.plan for job in before.jobs.values()])
    checks = {name: Check("tokens", reason) for name, reason in before.reasons.items()}
    for (name, old), new in zip(before.jobs.items(), after, strict=True):
        if new.artifacts is None:
            raise Refused(f"{name} compiles, but would not once sanitized: {new.reason()}")
        twins = {each.name: each for each in new.artifacts if each.source == new.plan.target}
        names = renaming.names if renaming else {}
        own = (each for each in old.artifacts or () if each.source == old.plan.target)
        pairs = [(each, twins[names.get(each.name, each.name)]) for each in own]
        differing = [(one, other) for one, other in pairs if _code(one) != _code(other)]
        if differing and renaming is None:
            raise Refused(f"{name}: without its comments, {differing[0][0].name} compiles to other bytecode.")
        checks[name] = _check_twins(name, differing, renaming, compare) if renaming else Check("bytecode")
    return checks


def _check_twins(
    name: str, pairs: Sequence[tuple[Artifact, Artifact]], renaming: Renaming, compare: Compare | None
) -> Check:
    for one, other in pairs:
        if _interface(one, renaming.names) != _interface(other, {}):
            raise Refused(f"{name}: once renamed, {one.name} would have another interface.")
    if not pairs:
        return Check("bytecode")
    if compare is None:
        return Check("interface", "it was not run")
    idle = [one.name for one, other in pairs if not compare(one, other, renaming)]
    return Check("interface", f"{', '.join(idle)} could not be deployed") if idle else Check("behaviour")


def _with_text(source: Source, text: str) -> Source:
    pairs = zip(header(source.text).imports, header(text).imports, strict=False)
    imports = {new.path: source.imports[old.path] for old, new in pairs if old.path in source.imports}
    return replace(source, text=text, imports=imports)


def _code(artifact: Artifact) -> bytes:
    """The creation code holds the runtime code. The metadata is a hash of the text, comments and all."""
    return _METADATA_HASH.sub(b"", artifact.creation)


def _interface(artifact: Artifact, names: Mapping[str, str]) -> list[str]:
    described = (
        f"{each['type']} {signature(each)} {signature({'inputs': each.get('outputs', ())})} "
        f"{each.get('stateMutability')}"
        for each in artifact.abi
    )
    return sorted(re.sub(r"[\w$]+", lambda word: names.get(word[0], word[0]), each) for each in described)
