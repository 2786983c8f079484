"""The quests as a suite of `assay bench`.

Our problems state 5% slippage where the original allows 50%, and `erc20_permit` needs a real permit.
"""

import threading
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager
from dataclasses import replace
from pathlib import Path

from anyio import to_thread

from evmassay.base.async_pool import Worker
from evmassay.base.cache import scratch
from evmassay.base.tables import Table
from evmassay.bench.agents import Agent, Assignment
from evmassay.bench.answers import Answer, Grade
from evmassay.bench.cases import Case, Group, Material, digest_of
from evmassay.bench.measures import Measure, mean, ratio, total
from evmassay.bench.suite import Check, Results, Row, Submission, Suite
from evmassay.errors import InputError
from evmassay.suites.quests.expressions import Meaningless
from evmassay.suites.quests.options import QuestOptions
from evmassay.suites.quests.outputs import write_outputs
from evmassay.suites.quests.playing.game import Game, GameRecord
from evmassay.suites.quests.playing.prompts import PromptStyle
from evmassay.suites.quests.playing.quest import Quest
from evmassay.suites.quests.problem import BUILT_IN, FULL_MARKS, Problem, read_problems
from evmassay.suites.quests.scripts.libraries import libraries
from evmassay.suites.quests.scripts.runner import ScriptRunner
from evmassay.suites.quests.speakers.agents import agents, game_of
from evmassay.suites.quests.world import chains

_CAVEAT = "Scores are stricter than those of the EVM-QuestBench paper, and not comparable with them."


class Quests(Suite[QuestOptions]):
    name = "quests"
    summary = "tasks in plain words that a model turns into transactions, on an offline chain"
    unit = "problem"
    Options = QuestOptions

    default_agents = ("model",)
    levels = ("raw",)
    ordered = True
    measures: Sequence[Measure] = (
        ratio("score", "Score", "points", "max_points", gold=1),
        total("total", "Total score", "points"),
        mean("passed", "Pass rate", "passed", gold=1, null=0),
    )

    _opening = threading.Lock()
    _open: tuple[ExitStack, chains.Worlds, ScriptRunner] | None = None

    @property
    def agents(self) -> Sequence[Agent]:
        return agents(self.options)

    def load(self, path: Path | None, variant: int | None) -> Material:
        if variant is not None:
            raise InputError("The quests have no variants. For other parameters, change --seed.")
        problems = read_problems(path or BUILT_IN)
        groups = tuple(
            Group(
                each.id,
                None,
                (Case(each.id, reference=each, truth={"kind": each.kind}, category=each.category),),
                tags=(each.kind, each.category),
                reference=each,
            )
            for each in self.options.chosen(problems, self.request.seed)
        )
        digest = digest_of([problem.model_dump() for problem in problems], chains.digest())
        return Material(groups, (), digest, admitted=path is None and self.options.fork_url is None)

    async def admit(self, group: Group, worker: Worker) -> str | None:
        return await to_thread.run_sync(self._flaw, group.reference)

    @asynccontextmanager
    async def setting(self, case: Case, agent: Agent, assignment: Assignment) -> AsyncIterator[Assignment]:
        with ExitStack() as stack:
            game = await to_thread.run_sync(stack.enter_context, self._game(case.reference, assignment.seed))
            yield replace(assignment, task=game, prompt=game.quest.task)

    async def collect(self, case: Case, assignment: Assignment, answer: Answer) -> Answer:
        played = await to_thread.run_sync(game_of(assignment).finish)
        return answer.model_copy(update={"data": played.model_dump(mode="json")})

    async def grade(self, submission: Submission) -> Grade:
        played = GameRecord.model_validate(submission.answer.data)
        return Grade(
            values={"points": played.score, "max_points": FULL_MARKS, "passed": played.passed},
            details={"reason": played.reason, "steps": played.steps, "optimal": played.optimal},
            # A wrong answer is an ordinary result, but gold's is a fault in the problem.
            problem=submission.answer.unchecked or (played.reason if submission.kind == "gold" else None),
        )

    async def checks(self, material: Material, results: Results, worker: Worker) -> Sequence[Check]:
        gold = [row for row in results.rows if row.arm.kind == "gold"]
        nulls = [row for row in results.rows if row.arm.kind == "null"]
        passing = sorted({row.case.name for row in nulls if row.grade.values["passed"]})
        return (
            Check(
                f"gold has full marks with {self.options.library}",
                all(row.grade.values["points"] == FULL_MARKS for row in gold),
                _points(gold, results.record.repeats),
            ),
            Check("no null agent passes a problem", not passing, ", ".join(passing)),
        )

    def write(self, results: Results, folder: Path) -> None:
        write_outputs(results, self.options, folder)

    def tables(self, results: Results) -> Sequence[Table]:
        repeats, lines = results.record.repeats, []
        for arm in (arm for arm in results.record.arms if arm.kind != "null"):
            rows = [row for row in results.rows if row.arm == arm]
            kinds = [[row for row in rows if row.case.truth == {"kind": k}] for k in ("atomic", "composite")]
            lines.append([arm.name, *(_points(some, repeats) for some in (*kinds, rows))])
        return (Table("Points", ("Agent", "Atomic", "Composite", "All"), lines, _CAVEAT),)

    def close(self) -> None:
        with self._opening:
            if self._open:
                self._open[0].close()
                self._open = None

    @contextmanager
    def _game(self, problem: object, seed: int) -> Iterator[Game]:
        assert isinstance(problem, Problem)
        options = self.options
        worlds, runner = self._shared()
        difficulty = None if options.nl_difficulty == "random" else options.nl_difficulty
        with worlds.lend() as world:
            quest = Quest(problem, world, runner, str(seed + options.run_index), difficulty)
            yield Game(quest, PromptStyle(options.library, options.naive_mode))

    def _shared(self) -> tuple[chains.Worlds, ScriptRunner]:
        with self._opening:
            if self._open is None:
                libraries()
                stack, worlds = ExitStack(), chains.Worlds(self.options.fork_url)
                runner = ScriptRunner(stack.enter_context(scratch("deno-")), self.options.script_timeout)
                stack.callback(worlds.close)
                self._open = stack, worlds, runner
            return self._open[1:]

    def _flaw(self, problem: object) -> str | None:
        try:
            with self._game(problem, self.request.seed) as game:
                return "doing nothing passes it" if game.finish().passed else None
        except Meaningless as error:
            return str(error)


def _points(rows: Sequence[Row], repeats: int) -> str:
    points, most = (
        sum(row.grade.values[name] for row in rows) / repeats for name in ("points", "max_points")
    )
    return f"{round(points, 1):,g} of {round(most, 1):,g}"


SUITE = Quests
