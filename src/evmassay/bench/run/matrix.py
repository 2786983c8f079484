"""From a request to the agents and cases that it means."""

import difflib
import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from pathlib import Path

from pydantic import JsonValue

from evmassay.auditors.settings import MODEL_OPTIONS, ModelSettings
from evmassay.bench.agents import Agent
from evmassay.bench.answers import Rules
from evmassay.bench.cases import Broken, Case, Group, Material, digest_of
from evmassay.bench.record import ArmRecord, CaseRecord, Grading, Record, Registration, versions
from evmassay.bench.request import Request
from evmassay.bench.run.arms import arms_of
from evmassay.bench.run.budget import RunBudget
from evmassay.bench.run.staging import Sanitizer
from evmassay.bench.statistics import preregistration
from evmassay.bench.statistics.preregistration import Preregistration
from evmassay.bench.suite import AnySuite
from evmassay.errors import InputError
from evmassay.models.sampling import name_of, sampling_of
from evmassay.models.secrets import Secrets, keys_in_environment

_NOT_SHAPING = (
    "model",
    "base_url",
    "max_cost",
    "prices",
    "request_timeout",
    "retries",
    "no_cache",
    "agents_file",
    "worker_concurrency",
)


@dataclass(frozen=True)
class Matrix:
    suite: AnySuite
    request: Request
    agents: tuple[Agent, ...]
    materials: Mapping[int | None, Material]
    """By variant. The corpus as written is always among them, for its hash."""
    groups: tuple[Group, ...]
    broken: tuple[Broken, ...]
    registration: Registration | None
    budget: RunBudget
    sanitizer: Sanitizer

    @property
    def judge(self) -> str | None:
        return self.suite.judge

    def check(self) -> None:
        """Raises, with nothing sent or written, unless every model and sandbox can be used."""
        self.budget.check(self.agents, self.judge)

    @property
    def cases(self) -> dict[str, Case]:
        return {case_id(group, case): case for group in self.groups for case in group.cases}

    @property
    def unadmitted(self) -> list[Group]:
        return [group for group in self.groups if not self.materials[group.variant].admitted]

    def without(self, refused: Sequence[Broken]) -> "Matrix":
        gone = {(broken.name, broken.variant) for broken in refused}
        kept = tuple(group for group in self.groups if (group.name, group.variant) not in gone)
        return replace(self, groups=kept, broken=(*self.broken, *refused))

    def on_earlier_corpora(self) -> Iterator["Matrix"]:
        """What the same command meant before the corpus grew, wherever it meant anything."""
        file = self.request.preregistration
        plan = preregistration.load(file) if file else None
        for at in range(len(self.materials[None].earlier)):
            materials = {key: material.earlier[at] for key, material in self.materials.items()}
            try:
                groups, broken = _selected(materials, self.request, plan, self.agents, self.suite.unit)
            except InputError:  # It names a case that came later.
                continue
            yield replace(self, materials=materials, groups=groups, broken=broken)

    def record(self) -> Record:
        request = self.request
        cases = [
            CaseRecord(
                id=case_id(group, case),
                name=case.name,
                group=group.name,
                variant=group.variant,
                label=case.label,
                truth=case.truth,
                category=case.category,
                shown=shown(case),
            )
            for group in self.groups
            for case in group.cases
        ]
        if (
            not self.suite.ordered
        ):  # So that an agent with a memory learns nothing from what it is given next.
            cases.sort(key=lambda case: digest_of(request.seed, case.id))
        return Record(
            suite=self.suite.name,
            unit=self.suite.unit,
            path=str(request.path.resolve()) if request.path else None,
            corpus=self.materials[None].digest,
            variants={key: each.digest for key, each in self.materials.items() if key is not None},
            seed=request.seed,
            repeats=request.repeats,
            versions=versions(),
            started=datetime.now(UTC).isoformat(timespec="seconds"),
            options=self.suite.options.recorded("task", "grading"),
            choices=self.suite.options.recorded("choice"),
            sanitize=self.sanitizer.level,
            measures=tuple(self.suite.measures),
            grading=Grading(rules=Rules(judge=self.judge)),
            preregistration=self.registration,
            arms=tuple(map(self._arm, self.agents)),
            cases=tuple(cases),
            broken=self.broken,
            notes=tuple(
                dict.fromkeys(note for key in request.variants for note in self.materials[key].notes)
            ),
        )

    def _arm(self, agent: Agent) -> ArmRecord:
        effort, given = self.request.effort, self.request.settings_for(agent.model)
        settings = {**agent.settings(effort), **({} if agent.kind == "null" else {"timeout": effort.timeout})}
        steps = agent.steps(effort)
        if agent.model:
            limits = {"max-cost-each": effort.max_cost_each, "max-tokens-each": effort.max_tokens_each}
            settings |= _shaping(agent, given) | {key: limit for key, limit in limits.items() if limit}
            settings |= sampling_of(agent.model).by_option
            if agent.plan:
                steps = sum(math.prod(stage.workers) * stage.steps for stage in agent.plan(given))
        return ArmRecord(
            name=agent.name,
            kind=agent.kind,
            settings=settings,
            model=agent.model and name_of(agent.model),
            prompt_hash=agent.prompt_hash,
            steps=steps,
        )


def _shaping(agent: Agent, given: ModelSettings) -> dict[str, JsonValue]:
    """The options for models that were given, and that can change this agent's answers."""
    shaping: dict[str, JsonValue] = {}
    for name, option in MODEL_OPTIONS.items():
        value = getattr(given, name)
        applies = name not in _NOT_SHAPING and (option.group != "forest" or "forest" in agent.name)
        if applies and value != getattr(ModelSettings, name):
            shaping[option.key] = Secrets(keys_in_environment()).without(
                list(value) if isinstance(value, tuple) else value
            )
    return shaping


def matrix_of(suite: AnySuite, request: Request) -> Matrix:
    """Runs nothing, and writes nothing."""
    effort = replace(request.effort, timeout=request.effort.timeout or suite.timeout)
    request = replace(request, effort=effort, long_replies=suite.long_replies)
    file = request.preregistration
    plan = preregistration.load(file) if file else None
    if plan and suite.measures:
        raise InputError(
            f"--preregister decides between verdicts, and {suite.name} gives scores. Leave it out."
        )
    if request.sanitize and request.sanitize not in suite.levels:
        levels = " or ".join(suite.levels)
        raise InputError(f"{suite.name} can't run with --sanitize {request.sanitize}. Give {levels}.")
    agents = arms_of(suite, request, plan.arms if plan else ())
    materials = {key: suite.load(request.path, key) for key in dict.fromkeys([None, *request.variants])}
    groups, broken = _selected(materials, request, plan, agents, suite.unit)
    return Matrix(
        suite,
        request,
        agents,
        materials,
        groups,
        broken,
        registration=Registration(name=file.name, digest=plan.digest, text=plan.text)
        if file and plan
        else None,
        budget=RunBudget(request),
        sanitizer=Sanitizer(request.sanitize or suite.sanitize),
    )


def shown(case: Case) -> str:
    return digest_of(dict(case.files), *filter(None, [case.prompt]))


def case_id(group: Group, case: Case) -> str:
    return digest_of(case.name, group.variant, shown(case))[:16]


def _selected(
    materials: Mapping[int | None, Material],
    request: Request,
    plan: Preregistration | None,
    agents: Sequence[Agent],
    unit: str,
) -> tuple[tuple[Group, ...], tuple[Broken, ...]]:
    chosen = _chosen(materials[None], request, unit)
    if plan:
        _check_covered(plan, request.preregistration, [each.name for each in agents], chosen, materials[None])
        chosen = set(plan.split) if plan.split and not request.only else chosen
    asked = [materials[key] for key in dict.fromkeys(request.variants)]
    return (
        tuple(group for material in asked for group in material.groups if group.name in chosen),
        tuple(broken for material in asked for broken in material.broken if broken.name in chosen),
    )


def _check_covered(
    plan: Preregistration, file: Path | None, agents: Collection[str], chosen: set[str], material: Material
) -> None:
    """A rule that was applied to a part of what it names would decide nothing."""
    known = _wanted(material, (), "")
    for arm in plan.arms:
        if arm not in agents:
            raise InputError(f"{file} registers the arm {arm}. Add --agent {arm}, or give no --agent.")
    for name in plan.split or sorted(known):
        if name not in known:
            raise InputError(f"{file} registers {name}, which the corpus lacks. Correct its split.")
        if name not in chosen:
            raise InputError(
                f"{file} registers {name}, which --only or --limit leaves out. Run all of its split."
            )


def _chosen(material: Material, request: Request, unit: str) -> set[str]:
    """A malformed group takes no place within the limit, and is still reported."""
    wanted = _wanted(material, request.only, unit)
    order = _sampling_order((group for group in material.groups if group.name in wanted), request.seed)
    return wanted - {group.name for group in order[request.limit or len(order) :]}


def _wanted(material: Material, patterns: Sequence[str], unit: str) -> set[str]:
    known = {broken.name: (broken.name,) for broken in material.broken} | {
        group.name: (group.name, *group.tags) for group in material.groups
    }
    wanted = set() if patterns else set(known)
    for pattern in patterns:
        if not (matched := {name for name, names in known.items() if _matches(pattern, names)}):
            near = difflib.get_close_matches(pattern, {name for names in known.values() for name in names}, 1)
            cure = f"Did you mean {near[0]}?" if near else "`assay bench list SUITE` shows their names."
            raise InputError(f"--only {pattern} matches no {unit}. {cure}")
        wanted |= matched
    return wanted


def _matches(pattern: str, names: Collection[str]) -> bool:
    return pattern in names or any(fnmatchcase(name, pattern) for name in names)


def _sampling_order(groups: Iterable[Group], seed: int) -> list[Group]:
    """Seeded, and so that any first few hold groups with and without a bug in the corpus's proportion."""
    strata: dict[bool, list[Group]] = {True: [], False: []}
    for group in sorted(groups, key=lambda group: digest_of(seed, group.name)):
        strata[group.has_bug].append(group)
    places = [
        (index / len(stratum), group) for stratum in strata.values() for index, group in enumerate(stratum)
    ]
    return [group for _, group in sorted(places, key=lambda place: place[0])]
