"""Which contracts an audit is about, and what reports call their files."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from evmassay.auditors.protocol import Scope
from evmassay.auditors.settings import Settings
from evmassay.errors import InputError
from evmassay.findings import ContractReport
from evmassay.solidity.project import Artifact, Project

_KINDS = {"abstract": "an abstract contract", "interface": "an interface", "library": "a library"}
CURE = "Audit a contract that inherits or uses it, or have it only read, with --auditor patterns or slither."


def scope_of(project: Project, settings: Settings) -> Scope:
    """Raises InputError when that leaves nothing to search."""
    files = _files(project, settings.paths)

    def names_of(source: str, name: str) -> set[str]:
        return {name, f"{source}:{name}", f"{files[source]}:{name}"}

    def chosen(source: str, name: str) -> bool:
        return not settings.contracts or not names_of(source, name).isdisjoint(settings.contracts)

    artifacts = [artifact for artifact in project.artifacts if project.sources[artifact.source].in_scope]
    eligible = [artifact for artifact in artifacts if artifact.kind == "contract"]
    if not settings.deploys:
        used = set() if settings.contracts else imported_by(project, eligible)
        eligible += [a for a in artifacts if a.kind in ("library", "abstract") and a.source not in used]
    names = [(artifact.source, artifact.name) for artifact in eligible]
    broken = {
        (failure.source, name): failure.reason
        for failure in project.failures
        # A file too broken to name a contract may still hold one.
        for name in failure.contracts or [PurePosixPath(failure.source).name]
    }
    if not names:
        raise _nothing_to_search(list(broken.values()), artifacts)
    for name in settings.contracts:
        if not any(name in names_of(*known) for known in (*names, *broken)):
            raise _unknown(name, artifacts, [known for _, known in (*names, *broken)])

    selected = [artifact for artifact in artifacts if chosen(artifact.source, artifact.name)]
    skipped = tuple(
        ContractReport(name, files[source], "skipped", reason)
        for (source, name), reason in broken.items()
        if chosen(source, name)
    )
    targets = tuple(artifact for artifact in eligible if chosen(artifact.source, artifact.name))
    if not targets:
        raise _nothing_to_search([report.reason or "" for report in skipped], selected)
    return Scope(project, targets, skipped, frozenset(artifact.key for artifact in selected), files)


def skipped_functions(scope: Scope) -> Iterator[str]:
    from evmassay.scenario.widths import excess, too_wide  # It loads the EVM's codecs.

    for target in scope.targets:
        yield from (f"{target.name}.{each.name} was skipped: {excess(each)}." for each in too_wide(target))


def imported_by(project: Project, contracts: Sequence[Artifact]) -> set[str]:
    """What is in these files is read as a part of the contracts."""
    from evmassay.solidity.graph import closure  # It loads the parser, which `--help` can do without.

    return {name for contract in contracts for name in closure(project.sources, contract.source)}


def base_of(project: Project, paths: Sequence[Path]) -> Path:
    return Path(os.path.commonpath([(path if path.is_dir() else project.root).resolve() for path in paths]))


def _files(project: Project, paths: Sequence[Path]) -> dict[str, str]:
    base = base_of(project, paths)
    places = {name: source.path.resolve() for name, source in project.sources.items()}
    files = {
        name: place.relative_to(base).as_posix() for name, place in places.items() if base in place.parents
    }
    taken = set(files.values())
    for name in places.keys() - files.keys():
        # An import from outside the audited folder keeps the compiler's name for it, if that is free.
        files[name] = os.path.relpath(places[name], base) if name in taken else name
    return files


def _nothing_to_search(failures: Sequence[str], artifacts: Sequence[Artifact]) -> InputError:
    if failures:
        return InputError("\n".join(dict.fromkeys(failures)))
    if not artifacts:
        return InputError("There is nothing to deploy: the Solidity that was given defines no contract.")
    kinds = ", ".join(f"{artifact.name} is {_KINDS[artifact.kind]}" for artifact in artifacts[:5])
    more = f", and {len(artifacts) - 5} more are of those kinds" if len(artifacts) > 5 else ""
    cure = "Audit a contract that implements it." if {a.kind for a in artifacts} == {"interface"} else CURE
    return InputError(f"There is nothing to deploy: {kinds}{more}. {cure}")


def _unknown(name: str, artifacts: Sequence[Artifact], known: Sequence[str]) -> InputError:
    kind = next((_KINDS[artifact.kind] for artifact in artifacts if artifact.name == name), None)
    problem = f"is {kind}, which can't be deployed alone" if kind else "is not in the audited files"
    return InputError(f"--contract {name} {problem}. Choose from: {', '.join(sorted(set(known)))}.")
