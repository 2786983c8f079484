"""Playing quests in this process, with replies given by the test."""

import json
from dataclasses import dataclass, field
from functools import cache

import anyio

from evmassay.suites.quests.playing.game import Game
from evmassay.suites.quests.playing.prompts import PromptStyle
from evmassay.suites.quests.playing.quest import Quest
from evmassay.suites.quests.problem import read_problems
from evmassay.suites.quests.speakers.gold import GoldPlayer
from evmassay.suites.quests.world.abi import calldata
from evmassay.suites.quests.world.addresses import Address

STRANGER = Address.named("stranger")
_LITERAL = "export const executeSkill = () => "

OWN_PROBLEM = """format = 1
kind = "atomic"
category = "mine"
hint = "Call deposit()."
gold = ["wrap(percent(await balance(BNB), part))"]

[parameters]
part = "choice(25, 50)"

[wordings]
precise = "Wrap {part}% of my BNB."
moderate = "Make {part}% of my BNB into WBNB."
vague = "I want {part}% of my coins as a token."

[checks]
"rises(balance(WBNB, me), before(balance(BNB, me)) * part / 100)" = 40
"falls(balance(BNB, me), before(balance(BNB, me)) * part / 100)" = 40
"nothing_else()" = 20
"""


@cache
def problems():
    return {problem.id: problem for problem in read_problems()}


def block(code):
    return f"```typescript\n{code}\n```"


def returning(value):
    return block(_LITERAL + f"({json.dumps(value)})")


def pay(to, value, **more):
    return returning({"to": to, "value": str(int(value)), **more})


def call(to, signature, *arguments, **more):
    return returning({"to": to, "data": "0x" + calldata(signature, arguments).hex(), **more})


def plan(steps):
    return json.dumps({"plan": {"subtasks": [{"step": step} for step in range(steps)]}})


@dataclass
class Hasty:
    """A runner that needs no Deno for a script that only returns a literal."""

    real: object
    seconds: float = 60

    def run(self, code, url, inputs):
        if code.startswith(_LITERAL):
            return json.loads(code.removeprefix(_LITERAL).strip()[1:-1])
        return self.real.run(code, url, inputs)


@dataclass
class Replies:
    """Gives these in order, and then the last again."""

    replies: list
    turns: list = field(default_factory=list)

    async def __call__(self, turn):
        self.turns.append(turn)
        return self.replies[min(len(self.turns), len(self.replies)) - 1]


@dataclass
class Board:
    world: object
    runner: object

    def game(self, name, seed="0", difficulty=None, **style):
        self.world.reset()
        return Game(Quest(problems()[name], self.world, self.runner, seed, difficulty), PromptStyle(**style))

    def values(self, name):
        return problems()[name].draw("0", self.world.book)

    def play(self, name, *replies):
        self.speaker = Replies(replies)
        return played(self.game(name), self.speaker)

    def gold(self, name, **how):
        game = self.game(name, **how)
        return played(game, GoldPlayer.of(game))


def played(game, speaker):
    anyio.run(game.play, speaker)
    return game.finish()


def failed(result):
    return [f"{check.name} {check.message}" for check in result.checks if not check.passed]
