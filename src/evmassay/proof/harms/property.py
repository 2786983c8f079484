"""Property: one of the user's own invariants or assertions fails. Only their own set-up can bring one."""

from collections.abc import Iterator

from evmassay.proof.case import Case
from evmassay.proof.verdict import Harm, Refusal
from evmassay.scenario import abi
from evmassay.scenario.assets import APPROVE, APPROVE_ALL
from evmassay.scenario.expressions import Broken, Worked
from evmassay.scenario.model import Call, Callback, Force, Origin, Steps
from evmassay.scenario.properties import BROKEN, FAILED_ASSERT, HOLDS, failed_assert, verdicts
from evmassay.system.setup.targets import unusable


def violations(case: Case) -> Iterator[Harm | Refusal]:
    origin = case.scenario.state.origin
    if origin is None:
        return
    if call := panicking(case.scenario.steps):
        yield _failed_assert(case, call)
    elif origin.properties:
        yield from _broken(case, origin)


def panicking(steps: Steps) -> Call | None:
    return next((step for step in steps if isinstance(step, Call) and step.panics), None)


def unclaimed(steps: Steps, origin: Origin) -> str | None:
    """A step that the test's own fuzzer could never take."""
    for step in steps:
        if isinstance(step, Force):
            return "ether that is forced in"
        for call in step.calls if isinstance(step, Callback) else (step,):
            is_free = not isinstance(call, Call) or call.function in (APPROVE, APPROVE_ALL)
            if isinstance(call, Call) and not is_free and (call.target, call.function) not in origin.calls:
                return call.name
    return None


def _broken(case: Case, origin: Origin) -> Iterator[Harm | Refusal]:
    signatures = tuple(function.signature for function in origin.properties)
    attacked, control = (
        verdicts(case.at(steps).chain, origin, signatures)
        for steps in (case.scenario.steps, case.control_steps)
    )
    if BROKEN not in attacked:
        return
    causes = unusable(case.at(()), origin)
    for signature, now, usually in zip(signatures, attacked, control, strict=True):
        name = abi.function_name(signature)
        if now != BROKEN:
            continue
        if signature in causes:
            yield Refusal("negation", f"{name} can't be used: {causes[signature]}")
        elif usually != HOLDS:
            yield Refusal("negation", f"{name} does not hold in the control either")
        elif step := unclaimed(case.scenario.steps, origin):
            yield Refusal("ordinary path", f"{origin.contract} does not claim {name} under {step}")
        else:
            summary = f"{origin.contract}.{name} fails; without {case.attacker_name}, it holds."
            yield Harm("property", summary, (case.gauge(f"{name} fails", Broken(signature)),))


def _failed_assert(case: Case, call: Call) -> Harm | Refusal:
    steps = case.scenario.steps
    stage = case.at(steps[: steps.index(call)])
    # A mock's panic, or bytes of the attacker's own, would look the same. They survive this change.
    for name, code in stage.contracts.items():
        if not code.stand_in:
            runtime = stage.chain.code(stage.addresses[name])
            stage.chain.replace_code(stage.addresses[name], runtime.replace(failed_assert()[:4], b"none"))
    if stage.do(call).ok:
        return Refusal("ordinary path", f"the panic in {call.name} does not come from the audited code")
    summary = f"An assert fails in {call.name}, which its author held to be impossible."
    gauge = case.gauge(f"An assert fails in {call.name}", Worked(FAILED_ASSERT))
    return Harm("property", summary, (gauge,), call.target)
