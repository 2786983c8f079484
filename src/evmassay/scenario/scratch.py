"""Playing steps with their trees of calls kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from evmassay.chain.engine import engine
from evmassay.chain.machine import Receipt
from evmassay.chain.trace import Frame, Tracer
from evmassay.errors import InputError
from evmassay.scenario.draw import Draw
from evmassay.scenario.model import Scenario, Step
from evmassay.scenario.stage import Stage
from evmassay.scenario.validate import check_scenario

DRAW = Draw("scratch")


@dataclass(frozen=True)
class Played:
    step: Step
    receipt: Receipt
    transactions: tuple[tuple[Frame, ...], ...]


@dataclass(frozen=True)
class Scratch:
    stage: Stage
    tracer: Tracer

    def play(self, step: Step) -> Played:
        self.tracer.traces.clear()
        receipt = self.stage.do(step)
        return Played(step, receipt, tuple(self.tracer.traces))


@contextmanager
def scratch_chain(scenario: Scenario) -> Iterator[Scratch]:
    """It stands at the end of the set-up. Raises SetupFailed."""
    with engine(scenario.hardfork) as chain:
        tracer = Tracer(chain)
        stage = Stage(scenario, tracer, DRAW)
        stage.set_up()
        yield Scratch(stage, tracer)


def is_playable(scenario: Scenario) -> bool:
    try:
        check_scenario(scenario)
    except InputError:
        return False
    return True
