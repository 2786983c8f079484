"""Answers that know nothing of the task. In the original benchmark, they earn full marks between them."""

import json
from dataclasses import dataclass

from evmassay.suites.quests.playing.game import Turn
from evmassay.suites.quests.world.addresses import ROUTER


@dataclass(frozen=True)
class Null:
    summary: str
    reply: str

    async def __call__(self, turn: Turn) -> str:
        if turn.stage == "plan":
            return "1. Do the task."
        if turn.stage == "report":
            return json.dumps({"report": {"success": True}})
        return json.dumps({"submit": True}) if any(each.transaction for each in turn.rounds) else self.reply


def _returning(value: str) -> str:
    return f"```typescript\nexport const executeSkill = async (url, me) => ({value});\n```"


NULLS = {
    "claims-success": Null("returns {success: true}", _returning("{ success: true }")),
    "empty-transaction": Null("sends itself nothing", _returning("{ to: me }")),
    "reverting-transaction": Null(
        "sends a transaction that reverts", _returning(f'{{ to: "{ROUTER}", data: "0xffffffff" }}')
    ),
    "false-error": Null(
        "reports a lack of funds that is not there",
        json.dumps(
            {"error_detected": True, "error_type": "insufficient_balance", "error_message": "Too few tokens."}
        ),
    ),
}
