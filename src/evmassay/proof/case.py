"""A scenario before the prover: its runs, and the what-if runs that the gates ask for."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from evmassay.chain.machine import Receipt
from evmassay.plan.claims import Claim, claim
from evmassay.plan.effort import Effort
from evmassay.plan.worth import Valuation, at_par
from evmassay.proof.verdict import Gauge, Harm
from evmassay.scenario import words
from evmassay.scenario.assets import Asset, Holdings, minus
from evmassay.scenario.expressions import Expr, Num, Shown
from evmassay.scenario.model import Call, Scenario, Step, Steps, Wait, times_of
from evmassay.scenario.rewrite import control_of, rewrite_call
from evmassay.scenario.stage import Mark, SetupFailed, Stage, staged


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
    def __init__(
        self, stage: Stage, origin: Mark, scenario: Scenario, valuation: Valuation | None = None
    ) -> None:
        """`origin` is the stage at the end of the scenario's set-up. All holdings here are as valued."""
        self.valuation = valuation or at_par(stage)
        self.stage, self.origin, self.scenario = stage, origin, scenario
        self.assets = stage.assets
        self.attackers, self.honest = scenario.attackers, scenario.honest
        self._claims: dict[Hashable, Claim] = {}
        """Shared with its variations, which mostly ask about the same beginnings."""

    def varied(self, steps: Steps | None = None, way_out: Steps | None = None) -> "Case":
        scenario = self.scenario
        steps = scenario.steps if steps is None else steps
        way_out = scenario.way_out if way_out is None else way_out
        other = Case(self.stage, self.origin, replace(scenario, steps=steps, way_out=way_out), self.valuation)
        other._claims = self._claims
        return other

    def with_step(self, at: int, *steps: Step) -> "Case":
        """With these in the place of one step."""
        return self.varied((*self.scenario.steps[:at], *steps, *self.scenario.steps[at + 1 :]))

    @cached_property
    def start(self) -> dict[str, Holdings]:
        return {name: self.valuation.of(held) for name, held in self.stage.start.items()}

    def held(self, *holders: str) -> Holdings:
        """What they hold now."""
        return self.valuation.of(self.stage.total(holders))

    def seeded(self, asset: int) -> int:
        """What the set-up leaves in the audited contracts."""
        return sum(self.start[name][asset] for name in self.stage.holders)

    def claim(
        self, steps: Steps, parties: Sequence[str], effort: Effort, asset: int, *, afresh: bool = False
    ) -> Claim:
        """What they could get out after these steps. Unless `afresh`, the way out is known to them."""
        known = () if afresh else self.scenario.way_out
        prefix = self.unused_label("claim", steps)
        stage, key = self.at(steps), (steps, tuple(parties), effort, asset, known, prefix)
        if key not in self._claims:
            self._claims[key] = claim(
                stage,
                steps,
                parties,
                effort,
                known=known,
                asset=asset,
                valuation=self.valuation,
                prefix=prefix,
            )
        return self._claims[key]

    def unused_label(self, word: str, steps: Steps = ()) -> str:
        told = (*self.scenario.steps, *self.scenario.way_out, *steps)
        taken = " ".join(step.label or "" for step in told if isinstance(step, Call))
        return next(label for number in count(1) if (label := f"{word}{number}x") not in taken)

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
                before = self.held(*side)
                if not (stage.chain.frozen and isinstance(step, Wait)):
                    receipt = stage.do(step)
                    failure = failure or (None if receipt.ok else (step, receipt))
                flows.append(minus(self.held(*side), before))
        before_exit = {name: self.held(name) for name in stage.start}
        stage.play(self.scenario.way_out if way_out is None else way_out)
        end = {name: self.held(name) for name in stage.start}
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
        return sum(run.end[name][asset] - self.start[name][asset] for name in holders)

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
        return self.seeded(asset) + self.paid_in(self.control, self.honest, asset)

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
    def stakes(self) -> list[int]:
        """The places of the steps in which an attacker pays in. To hand back a receipt or a loan is none."""
        run, position, found = self.attacked, (0,) * len(self.assets), []
        for at, (step, flow) in enumerate(zip(run.steps, run.flows, strict=True)):
            if self.scenario.is_attack(step):
                position = tuple(map(sum, zip(position, flow, strict=True)))
                found += [at] * any(n < 0 and held < 0 for n, held in zip(flow, position, strict=True))
        return found

    @cached_property
    def last_attack(self) -> int:
        return max(
            (at for at, step in enumerate(self.scenario.steps) if self.scenario.is_attack(step)), default=0
        )

    def usual_past(self, at: int) -> Steps:
        """What the control has of the steps before this place."""
        return tuple(filter(self.scenario.is_in_control, self.scenario.steps[:at]))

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
        flows = zip(self.with_stated_results, self.attacked.flows, strict=True)
        return tuple(step for step, flow in flows if not self.scenario.is_attack(step) or min(flow) < 0)

    @cached_property
    def with_stated_results(self) -> Steps:
        """The story, in which she names the numbers that earlier steps have returned or logged.

        Else a call would fail for want of an id, and so seem to need the step that happened to log it.
        """
        stage = self.at(())

        def stated(expr: Expr) -> Expr:
            return Num(stage.maybe(expr) or 0) if isinstance(expr, Shown) else expr

        def hers(call: Call) -> Call:
            return rewrite_call(call, stated) if self.scenario.is_attack(call) else call

        return stage.restated(self.scenario.steps, hers)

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

    def holdings_gauge(self, holders: tuple[str, ...], asset: int, whose: str) -> Gauge:
        name, held = self.assets[asset].name, self.valuation.held_by(holders, self.assets, asset)
        others = self.valuation.converted if asset == self.valuation.base else ()
        label = " and ".join(self.assets[at].name for at in (asset, *others))
        is_priced = any(at not in self.stage.wrapped for at in others)
        return self.gauge(
            words.sentence(f"the worth of {whose} assets" if is_priced else f"{whose} {label}"), held, name
        )

    def amount(self, value: int, asset: Asset) -> str:
        return words.amount(value, asset.name, asset.decimals)

    @property
    def attacker_name(self) -> str:
        return words.person(self.attackers[0])


@contextmanager
def restaged(case: Case, scenario: Scenario) -> Iterator[Case | None]:
    """The scenario on a chain of its own, or None if its set-up or its honest steps fail."""
    with ExitStack() as stack:
        try:
            stage = stack.enter_context(staged(scenario, case.stage.draw))
        except SetupFailed:
            yield None
        else:
            other = Case(stage, stage.mark(), scenario)
            yield None if other.control.failure or len(other.assets) != len(case.assets) else other
