"""The contestants. Each only replies in text; the harness alone acts on the chain."""

from collections.abc import Callable

from evmassay.bench.agents import Agent, Assignment
from evmassay.bench.answers import Answer
from evmassay.bench.cases import Case
from evmassay.bench.verdicts import ArmKind
from evmassay.suites.quests.options import QuestOptions
from evmassay.suites.quests.playing.game import Game, Speaker, Turn
from evmassay.suites.quests.playing.prompts import prompt_hash
from evmassay.suites.quests.problem import Problem
from evmassay.suites.quests.speakers.gold import GoldPlayer
from evmassay.suites.quests.speakers.nulls import NULLS, Null

TEMPERATURE = 0.7
_MOST_REQUESTS = 14
"""A plan, twice the longest built-in solution, and a report."""

Cast = Callable[[Assignment], Speaker]


def game_of(assignment: Assignment) -> Game:
    assert isinstance(assignment.task, Game)
    return assignment.task


def _most_requests(case: Case) -> int:
    problem = case.reference
    assert isinstance(problem, Problem)
    return 1 if problem.kind == "atomic" else 1 + 2 * len(problem.gold) + bool(problem.report)


def agents(options: QuestOptions) -> tuple[Agent, ...]:
    def agent(name: str, summary: str, kind: ArmKind, cast: Cast) -> Agent:
        async def solve(assignment: Assignment) -> Answer:
            await game_of(assignment).play(cast(assignment))
            return Answer()

        asks = kind == "agent"
        return Agent(
            name,
            summary,
            solve,
            kind,
            # The fork's address is never recorded, and a resume must still not mix the two worlds.
            settings=lambda effort: {"fork": True} if options.fork_url is not None else {},
            needs_model=asks,
            prompt_hash=prompt_hash() if asks else None,
            steps=lambda effort: _MOST_REQUESTS if asks else None,
            steps_for=_most_requests if asks else None,
        )

    def always(null: Null) -> Cast:
        return lambda assignment: null

    return (
        agent(
            "model", "a model that writes TypeScript", "agent", lambda given: _model(given, options.run_index)
        ),
        agent(
            "gold", "plays each problem's own solution", "gold", lambda given: GoldPlayer.of(game_of(given))
        ),
        *(agent(name, null.summary, "null", always(null)) for name, null in NULLS.items()),
    )


def _model(assignment: Assignment, run_index: int) -> Speaker:
    from inspect_ai.model import ChatMessageSystem, ChatMessageUser, GenerateConfig

    from evmassay.models.asking import ask

    assert assignment.models
    model = assignment.models.get("agent", draw=run_index)

    async def speak(turn: Turn) -> str:
        system, user = ChatMessageSystem(content=turn.system), ChatMessageUser(content=turn.user)
        return (await ask(model, [system, user], config=GenerateConfig(temperature=TEMPERATURE))).completion

    return speak
