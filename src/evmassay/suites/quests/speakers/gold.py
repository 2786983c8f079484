"""The gold agent. It is told the parameters; all else it reads through the gate or from earlier rounds."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from evmassay.suites.quests.playing.game import Game, Turn
from evmassay.suites.quests.playing.prompts import Library
from evmassay.suites.quests.playing.quest import Round
from evmassay.suites.quests.world.addresses import Address


@dataclass(frozen=True)
class GoldPlayer:
    steps: Sequence[str]
    constants: Mapping[str, object]
    library: Library

    @classmethod
    def of(cls, game: Game) -> "GoldPlayer":
        quest = game.quest
        used = {name: value for name, value in quest.values.items() if name in quest.problem.gold_names}
        return cls(quest.problem.gold, {**quest.world.book.names, **used}, game.style.library)

    async def __call__(self, turn: Turn) -> str:
        if turn.stage == "plan":
            subtasks = [{"step": number, "description": step} for number, step in enumerate(self.steps, 1)]
            return json.dumps({"plan": {"total_steps": len(subtasks), "subtasks": subtasks}})
        if turn.stage == "report":
            results = [json.loads(each.result) for each in turn.rounds if each.result]
            return json.dumps({"report": {field: value for each in results for field, value in each.items()}})
        if any(each.error for each in turn.rounds):
            return json.dumps({"submit": True})
        return f"```typescript\n{self.script(self.steps[len(turn.rounds)], turn.rounds)}\n```"

    def script(self, step: str, rounds: Sequence[Round]) -> str:
        moved: Counter[str] = Counter()
        for each in rounds:
            moved.update({name: int(n) for name, n in each.balance_changes.items() if name in self.constants})
        lines = [
            _source(f"{self.library}.ts"),
            _source("steps.ts"),
            *(f"const {name} = {_literal(value)};" for name, value in self.constants.items()),
            f"const MOVED = {{{', '.join(f'[{name}]: {amount}n' for name, amount in moved.items())}}};",
            f"const step = async () => {step};",
        ]
        return "\n".join(lines)


def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _literal(value: object) -> str:
    if isinstance(value, Address):
        return json.dumps(value.checksummed())
    if isinstance(value, Fraction):
        return str(float(value))
    return f"{int(value)}n" if isinstance(value, int) and not isinstance(value, bool) else json.dumps(value)
