"""Skill benchmarks in the forefy format, as a suite of `assay bench`."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, get_args

from evmassay.base.async_pool import Worker
from evmassay.base.files import write_file
from evmassay.base.options import Option
from evmassay.base.tables import Table
from evmassay.bench.agents import Agent
from evmassay.bench.answers import Grade
from evmassay.bench.auditors import auditing_agents
from evmassay.bench.cases import Broken, Case, Group, Material, digest_of
from evmassay.bench.measures import Measure, mean, pooled, ratio
from evmassay.bench.run.staging import own_files
from evmassay.bench.suite import Check, Results, Submission, Suite
from evmassay.bench.suite_options import SuiteOptions
from evmassay.errors import InputError
from evmassay.sandbox import Spec, require
from evmassay.suites.skills import leaderboard
from evmassay.suites.skills.agents import references, skilled
from evmassay.suites.skills.benchmark import Benchmark, Question, read_benchmark
from evmassay.suites.skills.scoring import Scorer
from evmassay.suites.skills.skill import fetch_skills, read_skill

Corpus = Literal["all", "public", "private"]


@dataclass(frozen=True)
class SkillOptions(SuiteOptions):
    # fmt: off
    skills: Annotated[tuple[Path, ...], Option(
        "--skill", "paths", "suite", "a folder with a SKILL.md", "DIR", role="choice", many=True,
    )] = ()
    registry: Annotated[str | None, Option(
        "--registry", "text", "suite", "also take skills from here", "URL", role="choice",
    )] = None
    benchmark: Annotated[str | None, Option(
        "--benchmark", "text", "suite", "its id in the registry", "ID", role="choice",
    )] = None
    corpus: Annotated[Corpus, Option(
        "--corpus", "text", "suite", "with both, skills are certified", choices=get_args(Corpus),
        role="choice",
    )] = "all"
    forge_std: Annotated[Path | None, Option(
        "--forge-std", "path", "suite", "a checkout of it, for benchmarks of tests", "DIR",
    )] = None
    since: Annotated[str | None, Option(
        "--since", "text", "suite", "for validate: the published commit (default: HEAD)", "REF",
        role="choice",
    )] = None
    # fmt: on


class Skills(Suite[SkillOptions]):
    name = "skills"
    summary = "a skill benchmark in the forefy format, by its own scorer and by a strict score"
    unit = "case"
    Options = SkillOptions

    @cached_property
    def _benchmark(self) -> Benchmark:
        return read_benchmark(self.request.path)

    @cached_property
    def _scorer(self) -> Scorer:
        plain = Spec(kind=self.request.sandbox or "bubblewrap")
        return Scorer(self._benchmark, plain, self.options.forge_std)

    @cached_property
    def _others(self) -> tuple[Agent, ...]:
        return (*auditing_agents(), *(references(self._benchmark) if self.request.path else ()))

    @cached_property
    def _skills(self) -> tuple[Agent, ...]:
        options = self.options
        if bool(options.registry) != bool(options.benchmark):
            raise InputError("--registry and --benchmark go together. Give both.")
        skills = [read_skill(path, self.request.path) for path in options.skills]
        if options.registry and options.benchmark:
            skills += fetch_skills(options.registry, options.benchmark)
        taken, agents = {agent.name for agent in self._others}, []
        for skill in skills:
            names = [skill.name, *(f"{skill.name}-{number}" for number in range(2, len(skills) + 2))]
            name = next(name for name in names if name not in taken)
            agents.append(skilled(skill, name, self._benchmark, self.request.settings_for(None)))
            taken.add(agents[-1].name)
        return tuple(agents)

    @property
    def agents(self) -> Sequence[Agent]:
        return (*self._skills, *self._others)

    @property
    def entrants(self) -> Sequence[str]:
        return [agent.name for agent in self._skills]

    default_agents = entrants

    @property
    def measures(self) -> Sequence[Measure]:
        own = mean("score", "Own score", "score", digits=4, gold=1, note="The benchmark's own scorer.py.")
        clean = ratio("specificity", "Clean cases right", "quiet", "clean", gold=1)
        return (
            *([own] if not self.request.path or self._scorer.can_run else []),
            *pooled("", "Strict ", gold=1),
            clean,
        )

    def load(self, path: Path | None, variant: int | None) -> Material:
        if variant is not None:
            raise InputError("A skill benchmark has no variants. Leave out --variant.")
        benchmark = self._benchmark if path == self.request.path else read_benchmark(path)
        cases = [self._case(question, benchmark) for question in benchmark.questions]
        sources = {case.name: own_files(case) for case in cases}
        chosen = [case for case in cases if self.options.corpus in ("all", case.category)]
        if not chosen:
            raise InputError(
                f"{path} has no expected-private.json. Only its holder can run the private corpus."
            )
        usable = [case for case in chosen if any(sources[case.name].values())]
        lost = "corpus/{} has no one folder of that name with source in it"
        return Material(
            tuple(Group(case.name, None, (case,), (case.category,)) for case in usable),
            tuple(
                Broken(case.name, None, lost.format(case.category)) for case in chosen if case not in usable
            ),
            digest_of(
                sources, [case.truth for case in cases], benchmark.scorer, dict(benchmark.program.sections)
            ),
            notes=()
            if self._scorer.can_run
            else ("The benchmark's own scorer was not run: it needs --forge-std.",),
        )

    async def admit(self, group: Group, worker: Worker) -> str | None:
        """Before anything is spent on answers that could not be graded."""
        require(self._scorer.plain.kind)
        return None

    async def grade(self, submission: Submission) -> Grade:
        from evmassay.suites.skills.grading import grade

        return await grade(self._scorer, submission)

    async def checks(self, material: Material, results: Results, worker: Worker) -> Sequence[Check]:
        from evmassay.suites.skills import rules

        benchmark = self._benchmark
        return [
            *rules.layout(benchmark),
            *rules.history(benchmark, self.options.since),
            *rules.leaks(benchmark),
            *await rules.scoring(self._scorer, results),
        ]

    def tables(self, results: Results) -> Sequence[Table]:
        return leaderboard.tables(leaderboard.leaderboard(results))

    def write(self, results: Results, folder: Path) -> None:
        if results.finished:
            places = list(map(asdict, leaderboard.leaderboard(results)))
            board = {"format": 1, "corpus_hash": results.record.corpus, "leaderboard": places}
            write_file(folder / "leaderboard.json", json.dumps(board, indent=2).encode() + b"\n")

    @staticmethod
    def _case(question: Question, benchmark: Benchmark) -> Case:
        return Case(
            question.name,
            folder=question.folder,
            reference=question,
            prompt=benchmark.program.invocation,
            truth=dict(question.expected),
            category=question.corpus,
            answers=tuple(bug.type for bug in question.bugs if bug.type),
        )


SUITE = Skills
