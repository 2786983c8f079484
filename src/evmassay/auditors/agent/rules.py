"""What a model may write at all. The prover's gates trust a set-up; these rules do not."""

from collections.abc import Iterator

from evmassay.auditors.agent.proposal import OWN_SOURCE, Draft
from evmassay.proof.verdict import Refusal
from evmassay.scenario import abi
from evmassay.scenario import expressions as x
from evmassay.scenario.assumptions import APPROVE_RACE
from evmassay.scenario.expressions import Expr
from evmassay.scenario.model import Adopt, Call, Code, Deploy, Force, Scenario, Step, Wait
from evmassay.scenario.rewrite import Place, expressions, leaves, walk
from evmassay.scenario.script.honest import Expectation
from evmassay.solidity.project import Project

CHEATCODES = 0x7109709ECFA91A80626FF3989D68F67F5B1DD12D
NO_CHEATCODES = Refusal("cheatcodes", "it uses Foundry's cheatcode address, which no real chain has")
RIGGED = "rigged set-up"

_LONGEST_OPAQUE = 19
"""Bytes. Any more could hide an address."""


def broken_rule(draft: Draft, project: Project) -> Refusal | None:
    scenario, script = draft.scenario, draft.script
    if _names_the_cheatcodes(draft):
        return NO_CHEATCODES
    if script.hardfork:
        return Refusal(RIGGED, "the hard fork is the one that the code was compiled for")
    if APPROVE_RACE in scenario.assumes:
        return Refusal(RIGGED, f"standard tokens fail under {APPROVE_RACE} too, so it can't be assumed")
    for lines, in_setup in ((script.setup_lines, True), (script.attack_lines, False)):
        for line in lines:
            assert not isinstance(line.item, Expectation)
            if reason := next(_faults(line.item, scenario, project, in_setup=in_setup), None):
                return Refusal(RIGGED, f"line {line.line}, `{line.text}`: {reason}")
    pending = (
        reason for step in scenario.way_out for reason in _faults(step, scenario, project, in_setup=False)
    )
    return next((Refusal(RIGGED, f"in the way out, {reason}") for reason in pending), None)


def arguments_of(step: Step, scenario: Scenario) -> Iterator[tuple[Place, str, Expr]]:
    if isinstance(step, Call):
        yield from leaves(abi.input_types(step.function), step.arguments)
    elif isinstance(step, Deploy):
        inputs = _code(step, scenario).constructor.inputs
        yield from leaves(tuple(parameter.type for parameter in inputs), step.arguments)


def _code(step: Deploy | Adopt, scenario: Scenario) -> Code:
    return next(code for code in scenario.codes if code.name == step.code)


def _names_the_cheatcodes(draft: Draft) -> bool:
    """For a plain answer. The calls of a run are checked too, since an address can be worked out."""
    address, scenario = CHEATCODES.to_bytes(20), draft.scenario
    texts = (draft.solidity, *(line.text for line in (*draft.script.setup_lines, *draft.script.attack_lines)))
    in_code = any(address in code.creation for code in scenario.codes if code.source == OWN_SOURCE)
    return in_code or any("hevm cheat code" in text or address.hex() in text.lower() for text in texts)


def _faults(step: Step, scenario: Scenario, project: Project, *, in_setup: bool) -> Iterator[str]:
    if isinstance(step, Deploy | Adopt):
        yield from _planted(step, scenario, project, in_setup=in_setup)
    if isinstance(step, Wait) or scenario.is_attack(step):
        return
    if isinstance(step, Force):
        yield "only an attacker forces ether in"
    for _, abi_type, argument in arguments_of(step, scenario):
        if abi_type == "address" and not isinstance(argument, x.Ref) and argument != x.ZERO:
            yield "an honest party gives addresses by name, since anyone might hold the key of another"
        if isinstance(argument, x.Blob) and len(argument.value) > _LONGEST_OPAQUE:
            yield "an honest party sends no raw bytes. Use abi.encodeCall, or sign"
    for expr in expressions(step):
        works_with_a_result = isinstance(expr, x.Math) and any(
            isinstance(inner, x.Returned | x.Logged) for inner in walk(expr)
        )
        if works_with_a_result or isinstance(expr, x.Worked | x.Succeeds | x.Stored | x.CodeSize):
            yield "an honest party uses literals, views and plain results, and does not probe the chain"


def _planted(step: Deploy | Adopt, scenario: Scenario, project: Project, *, in_setup: bool) -> Iterator[str]:
    code = _code(step, scenario)
    if not in_setup:
        if not scenario.is_attack(step):
            yield "honest parties deploy and name contracts only in the set-up"
    elif code.source == OWN_SOURCE:
        yield "your contracts are the attacker's: only she deploys them, and only in the attack"
    elif isinstance(step, Deploy) and step.actor != scenario.deployer:
        yield "in the set-up only the deployer deploys"
    elif not code.stand_in and not project.sources[code.source].in_scope and _has_a_way_to_act(code, project):
        yield f"{code.contract} is not under audit, so its faults prove nothing. Use a stand-in"


def _has_a_way_to_act(code: Code, project: Project) -> bool:
    """A library or a bare proxy has none. Its `Code` may list the functions of what is behind it."""
    artifact = next(a for a in project.artifacts if (a.source, a.name) == (code.source, code.contract))
    functions = (abi.function_from_abi(entry) for entry in artifact.abi if entry["type"] == "function")
    return artifact.kind != "library" and not all(function.is_view for function in functions)
