"""The test or script that `--setup FILE:CONTRACT` names, compiled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from evmassay.errors import InputError
from evmassay.solidity.build import remappings_for
from evmassay.solidity.compiler import run_compiler
from evmassay.solidity.diagnostics import explain
from evmassay.solidity.graph import closure
from evmassay.solidity.project import Artifact, Project


@dataclass(frozen=True)
class Named:
    file: Path
    contract: str | None
    """None leaves it to the file, if that has only one with a `setUp()` or a `run()`."""


def named(option: str, audited: Sequence[Path]) -> Named:
    """The file is looked for from the working folder, and then from each audited one."""
    file, _, contract = option.rpartition(":") if not option.endswith(".sol") else (option, "", "")
    if not file.endswith(".sol"):
        raise InputError(f"--setup {option} is not FILE:CONTRACT, such as test/Vault.t.sol:VaultTest.")
    found = next((place for folder in (Path(), *audited) if (place := folder / file).is_file()), None)
    if found is None:
        raise InputError(f"--setup names {file}, which was not found. Give its path from the working folder.")
    return Named(found, contract or None)


def offers(artifact: Artifact, name: str) -> bool:
    return any(e["type"] == "function" and e["name"] == name and not e["inputs"] for e in artifact.abi)


def compiled(project: Project, wanted: Named) -> tuple[Project, Artifact]:
    """`project` must have been loaded with the file. It comes back with the code that the file deploys.

    A test may need other settings than the audited files had, and running code is known by its bytes.
    """
    source = next(name for name, each in project.sources.items() if each.path.samefile(wanted.file))
    test = _chosen([a for a in project.artifacts if a.source == source], wanted)
    assert test.settings
    sources = [project.sources[name] for name in sorted(closure(project.sources, source))]
    texts = {each.name: each.text for each in sources}
    imports = {each.name: tuple(each.imports.values()) for each in sources}
    build = run_compiler(texts, test.settings, remappings_for(sources, test.settings), imports)
    if build.errors:
        raise InputError(explain(build.errors, source, test.compiler))
    built = {artifact.key: artifact for artifact in build.artifacts}
    artifacts = tuple(built.get(artifact.key, artifact) for artifact in project.artifacts)
    return replace(project, artifacts=artifacts), built[test.key]


def _chosen(declared: list[Artifact], wanted: Named) -> Artifact:
    contracts = [artifact for artifact in declared if artifact.kind == "contract"]
    likely = [a for a in contracts if offers(a, "setUp") or offers(a, "run")] or contracts
    found = [a for a in contracts if a.name == wanted.contract] if wanted.contract else likely
    if len(found) != 1:
        cause = f"no contract {wanted.contract} that can be deployed" if wanted.contract else "no one test"
        cure = f"Name one of these after a colon: {', '.join(a.name for a in likely)}."
        raise InputError(f"{wanted.file} has {cause}. {cure if likely else 'Name a test or a script.'}")
    [test] = found
    takes = any(e["type"] == "constructor" and e["inputs"] for e in test.abi)
    runs = [e for e in test.abi if e["type"] == "function" and e["name"] == "run"]
    if takes or (runs and not offers(test, "run")):
        what = "constructor" if takes else "run"
        raise InputError(
            f"The {what} of {test.name} takes arguments, which --setup can't give. "
            "Name a small contract that inherits from it and passes them."
        )
    return test
