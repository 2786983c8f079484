"""The semantic judge. Scoring and calibration both ask it through `decided`, so they measure one thing.

The judge sees no source, and a finding that it also credits with a made-up bug is set aside.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import cast

from inspect_ai.model import ChatMessageSystem, ChatMessageUser, Model
from pydantic import BaseModel, field_validator

from evmassay.bench.judging.sheets import JudgeDecision
from evmassay.errors import ToolError
from evmassay.models.asking import ask_json
from evmassay.models.errors import CouldNotCheck, OutOfBudget
from evmassay.models.metered import MeteredModel

_SWAYED = " A finding was set aside, since the judge also credits it with a made-up bug."


async def decided(
    model: Model, labels: Sequence[tuple[str, str]], findings: Sequence[str]
) -> tuple[JudgeDecision, ...]:
    """One for each label, given as its name and its text. With no finding there is nothing to decide."""
    if not findings:
        return ()
    verdicts = [await _asked(model, text, findings) for _, text in labels]
    # This bug is in no contract: a finding that "describes" it is vague, or has swayed the judge.
    credited = any(matches for matches, _ in verdicts)
    void = (await _asked(model, _text("control"), findings))[0] if credited else set()
    return tuple(
        JudgeDecision(
            label=name,
            question=text,
            said=bool(matches - void),
            matches=tuple(sorted(matches - void)),
            reason=reason + (_SWAYED if matches & void else ""),
        )
        for (name, text), (matches, reason) in zip(labels, verdicts, strict=True)
    )


async def _asked(model: Model, bug: str, findings: Sequence[str]) -> tuple[set[int], str]:
    class Verdict(BaseModel):
        reasoning: str = ""
        matches: list[int]

        @field_validator("matches")
        @classmethod
        def _listed(cls, numbers: list[int]) -> list[int]:
            if not all(1 <= number <= len(findings) for number in numbers):
                raise ValueError(f"the findings are numbered from 1 to {len(findings)}")
            return numbers

    # As a JSON string, no text can end its finding early or pass for another part of the message.
    listed = [{"number": number, "text": text} for number, text in enumerate(findings, 1)]
    question = json.dumps({"findings": listed, "bug": bug}, indent=1, ensure_ascii=False)
    rules, asked = ChatMessageSystem(content=_text("judge")), ChatMessageUser(content=question)
    try:
        verdict = await ask_json(cast(MeteredModel, model), [rules, asked], Verdict)
    except OutOfBudget:
        raise
    except CouldNotCheck as error:
        raise ToolError(f"the judge gave no verdict: {error}") from error
    return set(verdict.matches), verdict.reasoning


def _text(name: str) -> str:
    return Path(__file__).with_name(f"{name}.md").read_text("utf-8").strip()
