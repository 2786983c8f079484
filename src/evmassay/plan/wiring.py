"""What the owner has connected a system to. The planner leaves that as it is."""

from evmassay.scenario.assets import TOKEN_PLUMBING
from evmassay.scenario.expressions import Ref, View
from evmassay.scenario.model import Call, Door
from evmassay.scenario.stage import Stage


def wiring(stage: Stage) -> set[Door]:
    """The functions by which the set-up names one contract to another."""
    calls = (step for step in stage.scenario.setup if isinstance(step, Call))
    return {
        (call.target, call.function)
        for call in calls
        if call.function not in TOKEN_PLUMBING
        and any(isinstance(each, Ref) and each.name in stage.contracts for each in call.arguments)
    }


def rewires(stage: Stage, call: Call) -> bool:
    """Whether it puts another address where a contract has named one of the others."""
    getters = (
        View(name, f.signature) for name, f in stage.views() if [p.type for p in f.outputs] == ["address"]
    )
    contracts = {stage.addresses[name] for name in stage.contracts}
    wires = {getter: address for getter in getters if (address := stage.maybe(getter)) in contracts}
    with stage.trial():
        stage.do(call)
        return any(stage.maybe(getter) != address for getter, address in wires.items())
