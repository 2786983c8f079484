"""Which contracts an audit is about, what reports call their files, and what they say of those left out."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from evmassay.auditors.protocol import Scope
from evmassay.auditors.settings import Settings
from evmassay.base.words import counted, from_here
from evmassay.errors import InputError
from evmassay.findings import ContractReport
from evmassay.solidity.files import other_language
from evmassay.solidity.project import Artifact, Project, Reason

_KINDS = {"abstract": "an abstract contract", "interface": "an interface", "library": "a library"}
_CURE = "Audit a contract that inherits or uses it, or have it only read, with --auditor patterns or slither."
_MOST_NAMES = 50
_WORDS: dict[Reason, str] = {
    "excluded": "by --exclude",
    "imported": "imported from outside the project's sources",
    "hidden": "with a hidden name",
    "not built": "that the project does not build",
    "mock": "of mocks",
    "script": "of scripts",
    "test": "of tests",
}
"""In the order of the note, which puts first what a reader is likeliest to miss."""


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
        used = set() if settings.contracts else _imported(project, eligible)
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


def notes_on(scope: Scope, settings: Settings) -> Iterator[str]:
    """What a reader needs to know to see how much was audited."""
    if settings.config and settings.configured:
        yield f"{from_here(settings.config)} sets {', '.join(settings.configured)}."
    yield from notes_on_files(scope.project, _base(scope.project, settings.paths))
    if settings.deploys and not settings.contracts and (unused := _unused(scope)):
        yield f"Not audited, since no audited contract imports them: {listed(unused)}. {_CURE}"
    if settings.auditor == "patterns" and any(target.kind == "library" for target in scope.targets):
        yield "Of a library that no contract uses, patterns reads only what its public functions reach."


def skipped_functions(scope: Scope) -> Iterator[str]:
    from evmassay.scenario.widths import excess, too_wide  # It loads the EVM's codecs.

    for target in scope.targets:
        yield from (f"{target.name}.{each.name} was skipped: {excess(each)}." for each in too_wide(target))


def _imported(project: Project, contracts: Sequence[Artifact]) -> set[str]:
    """What is in these files is read as a part of the contracts."""
    from evmassay.solidity.graph import closure  # It loads the parser, which `--help` can do without.

    return {name for contract in contracts for name in closure(project.sources, contract.source)}


def _unused(scope: Scope) -> list[str]:
    """The abstract contracts and libraries in scope whose files no target imports."""
    used = _imported(scope.project, scope.targets)
    return [
        artifact.name
        for artifact in scope.project.artifacts
        if artifact.key in scope.answerable
        and artifact.kind in ("abstract", "library")
        and artifact.source not in used
    ]


def _base(project: Project, paths: Sequence[Path]) -> Path:
    return Path(os.path.commonpath([(path if path.is_dir() else project.root).resolve() for path in paths]))


def _files(project: Project, paths: Sequence[Path]) -> dict[str, str]:
    base = _base(project, paths)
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
    cure = "Audit a contract that implements it." if {a.kind for a in artifacts} == {"interface"} else _CURE
    return InputError(f"There is nothing to deploy: {kinds}{more}. {cure}")


def _unknown(name: str, artifacts: Sequence[Artifact], known: Sequence[str]) -> InputError:
    kind = next((_KINDS[artifact.kind] for artifact in artifacts if artifact.name == name), None)
    problem = f"is {kind}, which can't be deployed alone" if kind else "is not in the audited files"
    return InputError(f"--contract {name} {problem}. Choose from: {', '.join(sorted(set(known)))}.")


def notes_on_files(project: Project, base: Path) -> Iterator[str]:
    """Names are relative to `base`."""

    def paths(reason: Reason) -> list[Path]:
        return sorted(each.path for each in project.left_out if each.reason == reason)

    def name(path: Path) -> str:
        return os.fsencode(os.path.relpath(path, base)).decode(errors="backslashreplace")

    if groups := {reason: group for reason in _WORDS if (group := paths(reason))}:
        kinds = ", ".join(f"{counted(len(group), 'file')} {_WORDS[why]}" for why, group in groups.items())
        audited = [source.path for source in project.sources.values() if source.in_scope]
        places = _gathered([path for group in groups.values() for path in group], audited, base)
        names = listed([name(place) + ("/" if is_folder else "") for place, is_folder in places])
        cure = "" if groups.keys() == {"excluded"} else " To audit one, name it or use --include."
        yield f"Left out: {kinds}. That is: {names}.{cure}"
    if others := paths("language"):
        names = listed([f"{name(path)} ({other_language(path)})" for path in others])
        yield f"Not audited, since only Solidity can be: {names}."
    if links := paths("link"):
        names = listed([name(path) for path in links])
        yield f"Not audited, as links to nothing, to another kind of file or out of bounds: {names}."
    for layout in project.layouts:
        if layout.assumed:
            yield layout.assumed if layout.folder == base else f"In {name(layout.folder)}, {layout.assumed}"


def listed(names: Sequence[str]) -> str:
    more = f", and {len(names) - _MOST_NAMES:,} more" if len(names) > _MOST_NAMES else ""
    return ", ".join(names[:_MOST_NAMES]) + more


def _gathered(paths: Sequence[Path], audited: Sequence[Path], base: Path) -> list[tuple[Path, bool]]:
    """A folder stands for its files, if it has several and none of them is audited."""
    in_use = {base, *base.parents, *(folder for path in audited for folder in path.parents)}
    tops = [next((each for each in reversed(path.parents) if each not in in_use), path) for path in paths]
    counts = Counter(tops)
    places = (
        (top, True) if counts[top] > 1 else (path, False) for top, path in zip(tops, paths, strict=True)
    )
    return list(dict.fromkeys(places))
