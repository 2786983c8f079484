"""What a run would do and could cost, told before anything is spent."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import fmean

from evmassay.base.escape import terminal
from evmassay.base.tables import Cell, Figure, aligned
from evmassay.base.words import counted
from evmassay.bench.agents import Agent
from evmassay.bench.cases import Broken, titled
from evmassay.bench.record import ArmRecord, described
from evmassay.bench.request import Effort
from evmassay.bench.run.admitting import to_admit
from evmassay.bench.run.folder import RunFolder
from evmassay.bench.run.matrix import Matrix
from evmassay.bench.run.runner import continued
from evmassay.bench.run.staging import own_files
from evmassay.bench.statistics.spending import mismatches
from evmassay.models.ledger import Ledger
from evmassay.models.plan import Planned, Stage, planned, table
from evmassay.models.prices import estimated_tokens

SCHEMA = 1
_ESTIMATE = (
    "Tokens and dollars are estimates, as if every conversation held the whole source and took all its steps."
)


@dataclass(frozen=True)
class ArmPlan:
    name: str
    kind: str
    settings: str
    saved: int
    to_run: int
    stages: tuple[Planned, ...]
    """For a case of the mean size, with as many steps as any case allows."""
    requests: int
    """This and `dollars` are for all that is left to run, within the limits for a case."""
    dollars: float | None


@dataclass(frozen=True)
class RunPlan:
    suite: str
    corpus: str
    out: Path
    seed: int
    repeats: int
    sanitize: str
    preregistration: str | None
    groups: tuple[str, ...]
    cases: int
    vulnerable: int | None
    to_admit: int
    broken: tuple[Broken, ...]
    agents: tuple[ArmPlan, ...]
    judge: str | None
    spent: float
    max_cost: float | None
    max_cost_each: float | None
    warnings: tuple[str, ...]
    notes: tuple[str, ...]

    @property
    def dollars(self) -> float | None:
        prices = [arm.dollars for arm in self.agents]
        return None if None in prices else round(sum(price or 0 for price in prices), 6)

    def fields(self) -> dict[str, object]:
        return {"schema": SCHEMA, **asdict(self), "dollars": self.dollars}

    def json(self) -> str:
        return json.dumps(self.fields(), indent=2, default=str) + "\n"

    def text(self) -> str:
        arms: list[list[Cell]] = [
            [arm.name, Figure(str(arm.to_run)), Figure(str(arm.saved)), arm.settings] for arm in self.agents
        ]
        vulnerable = "" if self.vulnerable is None else f"({self.vulnerable} vulnerable) "
        lines = [
            f"{self.suite}, corpus {self.corpus[:12]}, {self.sanitize}, seed {self.seed}, into {self.out}",
            f"{counted(len(self.agents), 'agent')} x {counted(self.cases, 'case')} "
            f"{vulnerable}x {counted(self.repeats, 'repeat')}",
            *([f"Pre-registered, with the hash {self.preregistration:.12}"] if self.preregistration else []),
            *([f"To be admitted first: {self.to_admit}"] if self.to_admit else []),
            *self.notes,
            *(f"Broken: {broken}" for broken in self.broken),
            "",
            *aligned([("Agent", "To run", "Saved", "Settings"), *arms]),
            *self._budget(),
            *(f"Warning: {warning}" for warning in self.warnings),
        ]
        return "".join(f"{terminal(line)}\n" for line in lines)

    def _budget(self) -> Iterator[str]:
        asking = [arm for arm in self.agents if arm.stages]
        for arm in asking:
            yield from ("", f"{arm.name}, for one case:", *(f"  {line}" for line in table(arm.stages)))
            yield f"  For the {arm.to_run:,} to run: up to {_amount(arm.requests, arm.dollars)}"
        if asking:
            requests = sum(arm.requests for arm in asking)
            yield from ("", f"Budget: up to {_amount(requests, self.dollars)}.", _ESTIMATE)
        if self.judge:
            yield f"The judge, {self.judge}, comes on top of that, within --max-cost."
        if self.max_cost is not None:
            yield f"The run stops at --max-cost {self.max_cost:g}, of which ${self.spent:,.4f} is spent."
        elif asking and self.max_cost_each is not None:
            yield f"Each case stops at --max-cost-each {self.max_cost_each:g}. --max-cost limits the total."
        elif asking:
            yield "Nothing limits the run's cost. Set --max-cost."


def plan_of(matrix: Matrix, folder: RunFolder) -> RunPlan:
    """Runs nothing and writes nothing. Raises InputError where the run would be refused."""
    earlier, record = continued(matrix, folder), matrix.record()
    saved = Counter(cell.arm for cell in folder.answers.read()) if earlier else Counter()
    each = len(record.cases) * record.repeats
    source = _source_tokens(matrix) if any(agent.model for agent in matrix.agents) else 0
    warnings = list(mismatches([arm.compared for arm in record.arms if arm.kind == "agent"]))
    warnings += (
        f"{agent.name} has no limit on steps. The estimate supposes {agent.usual_steps} a case, "
        "and is no ceiling."
        for agent, arm in zip(matrix.agents, record.arms, strict=True)
        if arm.steps is None and agent.usual_steps > 1
    )
    if source and (absent := sum(bool(c.folder and not c.folder.exists()) for c in matrix.cases.values())):
        warnings.append(f"The source of {counted(absent, 'case')} is not fetched yet, nor in the estimate.")
    return RunPlan(
        suite=record.suite,
        corpus=record.corpus,
        out=folder.path,
        seed=record.seed,
        repeats=record.repeats,
        sanitize=record.sanitize,
        preregistration=record.preregistration.digest if record.preregistration else None,
        groups=tuple(titled(group.name, group.variant) for group in matrix.groups),
        cases=len(record.cases),
        vulnerable=None if record.measures else sum(c.label.vulnerable for c in record.cases if c.label),
        to_admit=len(to_admit(matrix, earlier)),
        broken=record.broken,
        agents=tuple(
            _arm(matrix, agent, arm, saved[arm.name], each - saved[arm.name], source)
            for agent, arm in zip(matrix.agents, record.arms, strict=True)
        ),
        judge=record.grading.rules.judge,
        spent=Ledger(folder.ledger).committed,
        max_cost=matrix.request.max_cost,
        max_cost_each=matrix.request.effort.max_cost_each,
        warnings=tuple(warnings),
        notes=record.notes,
    )


def _arm(matrix: Matrix, agent: Agent, arm: ArmRecord, saved: int, to_run: int, source: int) -> ArmPlan:
    settings, effort = matrix.request.settings_for(agent.model), matrix.request.effort
    options = replace(matrix.request.model_options, model=agent.model)
    if agent.model and agent.steps_for:
        steps = sorted(map(agent.steps_for, matrix.cases.values()), reverse=True)
        by_steps = {most: planned((Stage("agent", steps=most),), options, source) for most in steps}
        stages = next(iter(by_steps.values()), ())
        # A resumed run is planned as if the longest cases were left.
        left = [by_steps[most] for most in steps for _ in range((saved + to_run) // len(steps))][:to_run]
    else:
        stages = planned(agent.planned(settings, effort), options, source)
        left = [stages] * to_run
    dollars = None
    if all(stage.dollars is not None for stage in stages):
        dollars = round(sum(_dollars(each, effort) for each in left), 6)
    words = "a floor" if arm.kind == "null" else described(arm)
    requests = sum(stage.requests for each in left for stage in each)
    return ArmPlan(arm.name, arm.kind, words, saved, to_run, stages, requests, dollars)


def _dollars(stages: Sequence[Planned], effort: Effort) -> float:
    """For one case, within its limits."""
    dollars = sum(stage.dollars or 0.0 for stage in stages)
    tokens = sum(stage.input_tokens + stage.output_tokens for stage in stages)
    dollars *= min(1, (effort.max_tokens_each or tokens) / tokens) if tokens else 0
    return min(dollars, effort.max_cost_each or dollars)


def _source_tokens(matrix: Matrix) -> int:
    """Of the mean case. In a folder, agents are taken to read only the Solidity."""
    sizes = [
        estimated_tokens(case.prompt)
        + sum(
            estimated_tokens(text)
            for path, text in own_files(case).items()
            if path in case.files or path.endswith(".sol")
        )
        for case in matrix.cases.values()
    ]
    return max(1, round(fmean(sizes or [0])))


def _amount(requests: int, dollars: float | None) -> str:
    price = "a price that is unknown (see --price)" if dollars is None else f"${dollars:,.2f}"
    return f"{counted(requests, 'request')} and {price}"
