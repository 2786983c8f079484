"""Tests that put a mock where the project has a formula of its own, such as a curve or a rate model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from evmassay.scenario import abi
from evmassay.solidity.project import Artifact, Project
from evmassay.system.recording.takes import Taken
from evmassay.system.setup.recognition import artifact_of, audited_base, by_signature
from evmassay.system.setup.simulation import Unrunnable


def unless_stubbed(taken: Taken) -> Taken:
    """Such a mock answers nonsense on purpose, and what follows from that is no fault of its caller."""
    project = taken.project
    formulas = [artifact for artifact in project.artifacts if _is_a_formula(artifact, project)]

    def cause(called: frozenset[bytes]) -> str:
        formula = next(_stubbed(called, formulas, project), None)
        return f"a mock does the sums of {formula.name}" if formula else ""

    if of_all := cause(taken.called):
        lost = dict.fromkeys([take.test for take in taken.takes] or [taken.test.name], of_all)
        taken = replace(taken, simulation=Unrunnable(f"In {taken.test.name}, {of_all}.", of_all), passed=0)
    else:
        lost = {take.test: own for take in taken.takes if (own := cause(take.called))}
        taken = replace(taken, passed=taken.passed - len(lost))
    takes = [take for take in taken.takes if take.test not in lost]
    return replace(taken, takes=takes, passed_over=taken.passed_over | lost)


def _stubbed(called: frozenset[bytes], formulas: Sequence[Artifact], project: Project) -> Iterator[Artifact]:
    """The formulas that offer all that one of the called mocks does."""
    for code in sorted(called) if formulas else ():
        mock = artifact_of(code, project)
        if mock and not project.sources[mock.source].in_scope and not audited_base(mock, project):
            offered = by_signature(mock)
            if any(abi.input_types(signature) for signature in offered):
                yield from (each for each in formulas if offered.keys() <= by_signature(each).keys())


def _is_a_formula(artifact: Artifact, project: Project) -> bool:
    """It has no settings, and none of its functions changes anything."""
    if artifact.kind != "contract" or not project.sources[artifact.source].in_scope:
        return False
    has_settings = any(entry["type"] == "constructor" and entry["inputs"] for entry in artifact.abi)
    return not has_settings and all(function.is_view for function in by_signature(artifact).values())
