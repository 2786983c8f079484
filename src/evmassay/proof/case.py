"""A scenario before the prover: its runs, and the what-if runs that the gates ask for."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property

from evmassay.chain.machine import Receipt
from evmassay.proof.verdict import Gauge, Harm
from evmassay.scenario import words
from evmassay.scenario.assets import Asset, Holdings, minus
from evmassay.scenario.expressions import Expr, Math
from evmassay.scenario.model import Scenario, Step, Steps, Wait, times_of
from evmassay.scenario.rewrite import control_of
from evmassay.scenario.stage import Mark, Stage


@dataclass(frozen=True)
class Run:
    steps: Steps
    failure: tuple[Step, Receipt] | None
    """The first step that failed. The run goes on past it."""
    flows: tuple[Holdings, ...]
    """What each step changed in the holdings of the side that made it: its actor, or all attackers."""
    before_exit: dict[str, Holdings]
    end: dict[str, Holdings]


class Case:
    def __init__(self, stage: Stage, origin: Mark, scenario: Scenario) -> None:
        """`origin` is the stage at the end of the scenario's set-up."""
        self.stage, self.origin, self.scenario = stage, origin, scenario
        self.assets = stage.assets
        self.attackers, self.honest = scenario.attackers, scenario.honest

    def varied(self, steps: Steps | None = None, way_out: Steps | None = None) -> "Case":
        scenario = self.scenario
        steps = scenario.steps if steps is None else steps
        way_out = scenario.way_out if way_out is None else way_out
        return Case(self.stage, self.origin, replace(scenario, steps=steps, way_out=way_out))

    @cached_property
    def control_steps(self) -> Steps:
        return control_of(self.scenario).steps

    @cached_property
    def attacked(self) -> Run:
        return self.run(self.scenario.steps)

    @cached_property
    def control(self) -> Run:
        return self.run(self.control_steps)

    def at(self, steps: Steps) -> Stage:
        """The stage after these steps."""
        self.stage.back(self.origin)
        self.stage.play(steps)
        return self.stage

    def run(self, steps: Steps, way_out: Steps | None = None, *, frozen_from: int | None = None) -> Run:
        """From step `frozen_from` until the way out, no time passes."""
        stage = self.at(())
        failure, flows = None, []
        with self._clock():
            for index, step in enumerate(steps):
                stage.chain.frozen = frozen_from is not None and index >= frozen_from
                side = self._side(step)
                before = stage.total(side)
                if not (stage.chain.frozen and isinstance(step, Wait)):
                    receipt = stage.do(step)
                    failure = failure or (None if receipt.ok else (step, receipt))
                flows.append(minus(stage.total(side), before))
        before_exit = {name: stage.holdings(name) for name in stage.start}
        stage.play(self.scenario.way_out if way_out is None else way_out)
        end = {name: stage.holdings(name) for name in stage.start}
        return Run(steps, failure, tuple(flows), before_exit, end)

    @contextmanager
    def _clock(self) -> Iterator[None]:
        try:
            yield
        finally:
            self.stage.chain.frozen = False

    def _side(self, step: Step) -> tuple[str, ...]:
        if self.scenario.is_attack(step):
            return self.attackers
        return () if step.kind == "wait" or step.kind == "adopt" else (step.actor,)

    def net(self, run: Run, holders: tuple[str, ...], asset: int) -> int:
        return sum(run.end[name][asset] - self.stage.start[name][asset] for name in holders)

    def gain(self, run: Run, asset: int) -> int:
        """What the attackers end with in this run, beyond what doing nothing would give them."""
        return self.net(run, self.attackers, asset) - self.net(self.control, self.attackers, asset)

    def outlay(self, run: Run, asset: int) -> int:
        """The most that the attackers are ever out of pocket."""
        position = deepest = 0
        for step, flow in zip(run.steps, run.flows, strict=True):
            if self.scenario.is_attack(step):
                position += flow[asset]
                deepest = min(deepest, position)
        return -deepest

    def largest_take(self, asset: int) -> int:
        """The most that one transaction pays the attackers. All that honest steps hand them counts as one."""
        run = self.attacked
        takes = [
            (flow[asset], times_of(step))
            for step, flow in zip(run.steps, run.flows, strict=True)
            if self.scenario.is_attack(step)
        ]
        diverted = self.gain(run, asset) - sum(taken for taken, _ in takes)
        return max(diverted, *(taken // times for taken, times in takes))

    def at_stake(self, asset: int) -> int:
        """What the set-up and the honest steps pay in."""
        seeded = sum(self.stage.start[name][asset] for name in self.stage.audited)
        return seeded + self.paid_in(self.control, self.honest, asset)

    def pays_anything(self, run: Run) -> bool:
        return any(self.outlay(run, asset) for asset in range(len(self.assets)))

    def paid_in(self, run: Run, parties: tuple[str, ...], asset: int) -> int:
        return sum(
            max(-flow[asset], 0)
            for step, flow in zip(run.steps, run.flows, strict=True)
            if self._side(step)[:1] and self._side(step)[0] in parties
        )

    @cached_property
    def first_attack(self) -> int:
        return next((at for at, step in enumerate(self.scenario.steps) if self.scenario.is_attack(step)), 0)

    @cached_property
    def without_waits(self) -> "Case":
        return self.varied(tuple(step for step in self.scenario.steps if not isinstance(step, Wait)))

    @property
    def without_payments(self) -> Steps:
        """The story without the steps in which an attacker pays anything."""
        run, is_attack = self.attacked, self.scenario.is_attack
        flows = zip(run.steps, run.flows, strict=True)
        return tuple(step for step, flow in flows if not (is_attack(step) and min(flow) < 0))

    @property
    def only_payments(self) -> Steps:
        """The story without the attacker's other steps."""
        run, is_attack = self.attacked, self.scenario.is_attack
        flows = zip(run.steps, run.flows, strict=True)
        return tuple(step for step, flow in flows if not is_attack(step) or min(flow) < 0)

    @property
    def honest_results(self) -> list[int]:
        """What each of them pays in, and ends with, in the control."""
        each = [((name,), at) for name in self.honest for at in range(len(self.assets))]
        return [measure(self.control, *which) for which in each for measure in (self.paid_in, self.net)]

    def readings(self, steps: Steps, values: list[Expr]) -> list[int]:
        stage = self.at((*steps, *self.scenario.way_out))
        return [stage.maybe(value) or 0 for value in values]

    def shows(self, harm: Harm, *, completely: bool = False) -> bool:
        """Whether another case's harm is there in this one too. If `completely`, no step may fail."""
        readings = []
        for steps in (self.scenario.steps, self.control_steps):
            stage = self.at(())
            if not all(receipt.ok for receipt in stage.play(steps)) and completely:
                return False
            stage.play(self.scenario.way_out)
            readings.append([stage.maybe(gauge.value) or 0 for gauge in harm.gauges])
        return all(gauge.shown_by(*pair) for gauge, *pair in zip(harm.gauges, *readings, strict=True))

    def shown_frozen(self, gauges: tuple[Gauge, ...], start: int) -> bool:
        """Whether the gauges still show the harm if no time passes from this step on."""
        self.run(self.scenario.steps, frozen_from=start)
        return all(gauge.shown_by(self.stage.maybe(gauge.value) or 0, gauge.control) for gauge in gauges)

    def gauge(self, label: str, value: Expr, unit: str | None = None) -> Gauge:
        start = self.at(()).maybe(value) or 0
        [attack], [control] = (
            self.readings(steps, [value]) for steps in (self.scenario.steps, self.control_steps)
        )
        return Gauge(label, value, start, attack, control, unit)

    def holdings_gauge(self, holders: tuple[str, ...], asset: Asset, whose: str) -> Gauge:
        return self.gauge(f"{words.sentence(whose)} {asset.name}", total_of(holders, asset), asset.name)

    def amount(self, value: int, asset: Asset) -> str:
        return words.amount(value, asset.name, asset.decimals)

    @property
    def attacker_name(self) -> str:
        return words.person(self.attackers[0])


def total_of(holders: tuple[str, ...], asset: Asset) -> Expr:
    total = asset.held_by(holders[0])
    for holder in holders[1:]:
        total = Math("add", total, asset.held_by(holder))
    return total
