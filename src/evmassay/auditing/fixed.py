"""Whether a known bug is shown to be gone. That a search or a model missed it this time shows nothing."""

from collections.abc import Iterator
from contextlib import suppress

from evmassay.auditing.places import shared_folder
from evmassay.auditors.protocol import Scope
from evmassay.auditors.settings import Settings
from evmassay.errors import InputError
from evmassay.proof.fix import load_for
from evmassay.proof.store import FILE_NAME, load_proof
from evmassay.search.fixes import check_and_search
from evmassay.solidity.outline import lineage
from evmassay.solidity.project import Project


def is_fixed(finding_id: str, contract: str, function: str, scope: Scope, settings: Settings) -> bool:
    """Its proof in the output folder is stopped on today's code, or the code that it was in is gone."""
    outcomes = set(_outcomes(finding_id, scope, settings))
    if outcomes & {"still works", "no longer applies"}:
        return False
    return "stopped" in outcomes or not _is_there(contract, function, scope.project)


def _outcomes(finding_id: str, scope: Scope, settings: Settings) -> Iterator[str]:
    for path in sorted(settings.out.glob(f"proofs/*/{FILE_NAME}")):
        if finding_id not in path.parent.name.split("-"):
            continue
        with suppress(InputError):  # A proof that is damaged, or does not fit the code, shows nothing.
            proof = load_proof(path).proof
            own = (
                load_for(proof.scenario, shared_folder(settings.paths))
                if proof.scenario.state.origin
                else None
            )
            yield check_and_search(proof, own or scope.project).outcome


def _is_there(contract: str, function: str, project: Project) -> bool:
    namesakes = [artifact for artifact in project.artifacts if artifact.name == contract]
    ancestry = [outline for artifact in namesakes for outline in lineage(project, artifact)]
    names = {name for each in ancestry for name in (*each.variables, *(f.name for f in each.functions))}
    is_broken = any(contract in failure.contracts for failure in project.failures)
    return is_broken or function in names or bool(namesakes and not function.isidentifier())
