"""The turns of one attempt, from the first prompt to the score.

A composite problem starts with an unscored plan. Each round then makes one transaction or query, and the
model sees the result. Three failures skip a subtask. It ends after the last subtask, on `{"submit": true}`,
or after twice the optimal number of rounds. Unlike in the original, `{"submit": false}` goes on past the
plan, an unreadable plan sets no end, and a bare submit is not a round.
"""

import threading
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from anyio import to_thread

from evmassay.bench.answers import Stored
from evmassay.suites.quests.checking.score import PASS_MARK, CheckResult
from evmassay.suites.quests.parameters import recorded
from evmassay.suites.quests.playing.prompts import PromptStyle, Stage, system_prompt, task_prompt
from evmassay.suites.quests.playing.quest import Quest, Round
from evmassay.suites.quests.playing.replies import Reply
from evmassay.suites.quests.problem import Kind

_TRIES = 3
_LONGEST_REPLY = 2**18


@dataclass(frozen=True)
class Turn:
    stage: Stage
    system: str
    user: str
    rounds: tuple[Round, ...]
    """As `user` shows them."""


Speaker = Callable[[Turn], Awaitable[str]]


class Exchange(Stored):
    stage: Stage
    prompt: str
    reply: str
    code: str | None = None
    outcome: Round | None = None


class GameRecord(Stored):
    """All that is kept of an attempt."""

    format: int = 1
    kind: Kind
    parameters: dict[str, str | int | float]
    difficulty: str
    task: str
    system: str
    exchanges: tuple[Exchange, ...]
    checks: tuple[CheckResult, ...]
    base: int
    steps: int
    optimal: int

    @property
    def efficiency(self) -> float:
        return min(1.0, self.optimal / max(1, self.steps))

    @property
    def score(self) -> float:
        return self.base * self.optimal / max(self.optimal, self.steps)

    @property
    def error(self) -> str | None:
        """Of the last round."""
        outcomes = [each.outcome for each in self.exchanges if each.outcome]
        return outcomes[-1].error if outcomes else "The agent took no step."

    @property
    def passed(self) -> bool:
        return self.score >= PASS_MARK

    @property
    def reason(self) -> str | None:
        """Why it did not pass."""
        if self.passed:
            return None
        if self.base >= PASS_MARK:
            return f"It took {self.steps} steps, where {self.optimal} are enough."
        errors = [each.outcome.error for each in self.exchanges if each.outcome and each.outcome.error]
        failed = (f"{check.name}: {check.message}" for check in self.checks if not check.passed)
        return self.error or "; ".join([*failed, *errors[-1:]])


class Game:
    def __init__(self, quest: Quest, style: PromptStyle) -> None:
        self.quest = quest
        self.style = style
        self._system = system_prompt(quest, style)
        self._exchanges: list[Exchange] = []
        self._acting = threading.Lock()
        self._over = False
        self._fault: Exception | None = None
        self._plan: list[str] = []
        self._step = 0

    @property
    def rounds(self) -> tuple[Round, ...]:
        return tuple(each.outcome for each in self._exchanges if each.outcome)

    async def play(self, speak: Speaker) -> None:
        if self.quest.problem.kind == "atomic":
            await self._act(await self._ask(speak, "answer"))
            return
        self._plan = (await self._ask(speak, "plan")).subtasks
        last = await self._work(speak)
        if self.quest.problem.report:
            said = last.having("report") or (await self._ask(speak, "report")).having("report") or {}
            self.quest.report = said["report"] if isinstance(said.get("report"), dict) else {}

    async def _work(self, speak: Speaker) -> Reply:
        failures = 0
        while True:
            reply = await self._ask(speak, "round")
            if reply.submit and not reply.acts:
                return reply
            outcome = await self._act(reply)
            failures = failures + 1 if outcome.error else 0
            if (reply.submit and not outcome.error) or (failures == _TRIES and outcome.gave_up):
                return reply
            if failures in (0, _TRIES):
                self._step, failures = self._step + 1, 0
                if self._plan and self._step >= len(self._plan) and reply.submit is not False:
                    return reply
            if len(self.rounds) == 2 * len(self.quest.problem.gold):
                return reply

    async def _ask(self, speak: Speaker, stage: Stage) -> Reply:
        prompt = task_prompt(self.quest, self.style, stage, self._plan, self._step, self.rounds)
        text = await speak(Turn(stage, self._system, prompt, self.rounds))
        reply = Reply(text[:_LONGEST_REPLY].encode(errors="replace").decode())
        self._exchanges.append(Exchange(stage=stage, prompt=prompt, reply=reply.text, code=reply.code))
        return reply

    async def _act(self, reply: Reply) -> Round:
        return await to_thread.run_sync(self._act_now, reply)

    def _act_now(self, reply: Reply) -> Round:
        with self._acting:
            if self._over:
                return Round(error="The time is up.")
            try:
                outcome = self.quest.act(reply)
            except Exception as fault:
                self._fault = fault
                raise
            self._exchanges[-1] = self._exchanges[-1].model_copy(update={"outcome": outcome})
            return outcome

    def finish(self) -> GameRecord:
        """Raises any fault of ours that was met while the agent's clock ran."""
        # An agent that is stopped may leave a round running, which must not outlast its problem.
        with self._acting:
            self._over = True
        if self._fault:
            raise self._fault
        quest = self.quest
        base, checks = quest.judge()
        return GameRecord(
            kind=quest.problem.kind,
            parameters={name: recorded(value) for name, value in quest.values.items()},
            difficulty=quest.difficulty,
            task=quest.task,
            system=self._system,
            exchanges=tuple(self._exchanges),
            checks=checks,
            base=base,
            steps=len(self.rounds),
            optimal=len(quest.problem.gold),
        )
