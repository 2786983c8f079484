"""What a set-up that is not trusted may hold at all. The other gates take it to be a real owner's."""

from collections.abc import Iterator

from evmassay.proof import policy
from evmassay.proof.usage import Sources
from evmassay.proof.verdict import Refusal
from evmassay.scenario import abi
from evmassay.scenario import expressions as x
from evmassay.scenario.assumptions import APPROVE_RACE
from evmassay.scenario.codes import OWN_SOURCE
from evmassay.scenario.expressions import Expr
from evmassay.scenario.model import Adopt, Call, Code, Deploy, Force, Scenario, Step, Wait
from evmassay.scenario.rewrite import Place, expressions, leaves, walk
from evmassay.solidity.project import Project

RIGGED = "rigged set-up"


def unplayed(scenario: Scenario, sources: Sources | None) -> Refusal | None:
    if scenario.trusted is None:
        return None
    if APPROVE_RACE in scenario.assumes:
        return Refusal(RIGGED, f"standard tokens fail under {APPROVE_RACE} too, so it can't be assumed")
    project = sources.project if sources else None
    for steps, in_setup in ((scenario.setup[scenario.trusted :], True), (scenario.steps, False)):
        for step in steps:
            if reason := next(_faults(step, scenario, project, in_setup=in_setup), None):
                return Refusal(RIGGED, reason, step=step)
    return None


def arguments_of(step: Step, scenario: Scenario) -> Iterator[tuple[Place, str, Expr]]:
    if isinstance(step, Call):
        yield from leaves(abi.input_types(step.function), step.arguments)
    elif isinstance(step, Deploy):
        inputs = _code(step, scenario).constructor.inputs
        yield from leaves(tuple(parameter.type for parameter in inputs), step.arguments)


def _code(step: Deploy | Adopt, scenario: Scenario) -> Code:
    return next(code for code in scenario.codes if code.name == step.code)


def _faults(step: Step, scenario: Scenario, project: Project | None, *, in_setup: bool) -> Iterator[str]:
    if isinstance(step, Deploy | Adopt):
        yield from _planted(step, scenario, project, in_setup=in_setup)
    if isinstance(step, Wait) or scenario.is_attack(step):
        return
    if isinstance(step, Force) and not scenario.state.origin:
        yield "only an attacker forces ether in"
    # In a story from a test, what she knows is tested by experiment, which can't see into code of hers.
    is_transparent = scenario.state.origin and not any(isinstance(each, Deploy) for each in scenario.attack)
    for _, abi_type, argument in () if is_transparent else arguments_of(step, scenario):
        if abi_type == "address" and not isinstance(argument, x.Ref) and argument != x.ZERO:
            yield "an honest party gives addresses by name, since anyone might hold the key of another"
        if isinstance(argument, x.Blob) and len(argument.value) > policy.LONGEST_OPAQUE:
            yield "an honest party sends no raw bytes. Use abi.encodeCall, or sign"
    for expr in expressions(step):
        works_with_a_result = isinstance(expr, x.Math) and any(
            isinstance(inner, x.Returned | x.Logged) for inner in walk(expr)
        )
        if works_with_a_result or isinstance(expr, x.Worked | x.Succeeds | x.Stored | x.CodeSize):
            yield "an honest party uses literals, views and plain results, and does not probe the chain"


def _planted(
    step: Deploy | Adopt, scenario: Scenario, project: Project | None, *, in_setup: bool
) -> Iterator[str]:
    code = _code(step, scenario)
    if not in_setup:
        if not scenario.is_attack(step):
            yield "honest parties deploy and name contracts only in the set-up"
    elif code.source == OWN_SOURCE:
        yield (
            "your contracts are the attacker's: only she deploys them, and only in the attack. "
            "For an outside dependency, use a stand-in, or a mock in a Foundry test"
        )
    elif isinstance(step, Deploy) and step.actor != scenario.deployer and not scenario.state.origin:
        yield "in the set-up only the deployer deploys"
    elif project and not code.stand_in and _acts_unaudited(code, project):
        yield f"{code.contract} is not under audit, so its faults prove nothing. Use a stand-in"


def _acts_unaudited(code: Code, project: Project) -> bool:
    """A library or a bare proxy has no way to act. Its `Code` may list the functions of what is behind it."""
    if project.sources[code.source].in_scope:
        return False
    artifact = next(a for a in project.artifacts if (a.source, a.name) == (code.source, code.contract))
    functions = (abi.function_from_abi(entry) for entry in artifact.abi if entry["type"] == "function")
    return artifact.kind != "library" and not all(function.is_view for function in functions)
