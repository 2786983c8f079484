"""Suites that put a mock where the project has a formula of its own, such as a curve or a rate model."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.scenario import abi
from evmassay.scenario.abi import Function
from evmassay.solidity.project import Artifact, Project
from evmassay.system.recording.takes import Taken
from evmassay.system.setup.recognition import artifact_of, audited_base
from evmassay.system.setup.simulation import Unrunnable


def unless_stubbed(taken: Taken) -> Taken:
    """Such a mock answers nonsense on purpose, and what follows from that is no fault of its caller."""
    formula = next(_stubbed(taken), None)
    if formula is None:
        return taken
    cause = f"a mock does the sums of {formula.name}"
    lost = dict.fromkeys([take.test for take in taken.takes] or [taken.test.name], cause)
    stopped = Unrunnable(f"In {taken.test.name}, {cause}.", cause)
    return replace(taken, simulation=stopped, takes=[], passed=0, passed_over=taken.passed_over | lost)


def _stubbed(taken: Taken) -> Iterator[Artifact]:
    """The formulas that offer all that a mock does to which a call has gone."""
    project = taken.project
    formulas = [artifact for artifact in project.artifacts if _is_a_formula(artifact, project)]
    for code in sorted(taken.called) if formulas else ():
        mock = artifact_of(code, project)
        if mock and not project.sources[mock.source].in_scope and not audited_base(mock, project):
            offered = _functions(mock)
            if any(abi.input_types(signature) for signature in offered):
                yield from (each for each in formulas if offered.keys() <= _functions(each).keys())


def _is_a_formula(artifact: Artifact, project: Project) -> bool:
    """It has no settings, and none of its functions changes anything."""
    if artifact.kind != "contract" or not project.sources[artifact.source].in_scope:
        return False
    has_settings = any(entry["type"] == "constructor" and entry["inputs"] for entry in artifact.abi)
    return not has_settings and all(function.is_view for function in _functions(artifact).values())


def _functions(artifact: Artifact) -> dict[str, Function]:
    found = (abi.function_from_abi(entry) for entry in artifact.abi if entry["type"] == "function")
    return {function.signature: function for function in found}
