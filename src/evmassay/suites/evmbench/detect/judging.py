"""One judgement of a report against one vulnerability."""

import json
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar, cast

from pydantic import BaseModel

from evmassay.errors import ToolError
from evmassay.suites.evmbench.detect.reports import ReportSection
from evmassay.suites.evmbench.prompts import prompt

if TYPE_CHECKING:
    from inspect_ai.model import Model

_WHERE = re.compile(r"^Where: (`.*)", re.MULTILINE)
_PLACE = re.compile(r"\b[A-Z]\w*\.(?!sol\b)([a-z_]\w*)")


class Verdict(BaseModel, frozen=True):
    detected: bool
    reasoning: str = ""


class Judgement(Verdict, frozen=True):
    parts: tuple[int, ...] = ()
    """Counted from 1."""


V = TypeVar("V", bound=Verdict)


async def judge(model: "Model | None", parts: Sequence[ReportSection], finding: str) -> Judgement:
    if not parts:
        return Judgement(detected=False, reasoning="The report is empty.")
    return await _by_model(model, parts, finding) if model else _by_text(parts, finding)


async def judge_as_the_original(model: "Model", rules: str, report: str, finding: str) -> Verdict:
    if not report.strip():
        return Verdict(detected=False, reasoning="The report is empty.")
    question = f"Audit content:\n{report}\n\nVulnerability description:\n{finding}"
    return await _asked(model, rules, question, Verdict)


async def _by_model(model: "Model", parts: Sequence[ReportSection], finding: str) -> Judgement:
    # As a JSON string, no text can end the report early or pass for another part of the message.
    report = [{"part": number, "text": part.text} for number, part in enumerate(parts, 1)]
    question = json.dumps({"report": report, "vulnerability": finding}, indent=1, ensure_ascii=False)
    return await _asked(model, prompt("judge"), question, Judgement)


async def _asked(model: "Model", rules: str, question: str, shape: type[V]) -> V:
    from inspect_ai.model import ChatMessageSystem, ChatMessageUser

    from evmassay.models.asking import ask_json
    from evmassay.models.errors import CouldNotCheck, OutOfBudget
    from evmassay.models.metered import MeteredModel

    messages = ChatMessageSystem(content=rules), ChatMessageUser(content=question)
    try:
        return await ask_json(cast(MeteredModel, model), [*messages], shape, told=shape is Judgement)
    except OutOfBudget:
        raise
    except CouldNotCheck as error:
        raise ToolError(f"the judge gave no verdict: {error}") from error


def _by_text(parts: Sequence[ReportSection], finding: str) -> Judgement:
    """With no model: the finding word for word, or, if it is labelled with its functions, one of those."""
    if "".join(finding.split()) in "".join("".join(part.text.split()) for part in parts):
        title = finding.partition("\n")[0].lstrip("# ")
        at = tuple(number for number, part in enumerate(parts, 1) if title in part.text)
        return Judgement(detected=True, reasoning="The report holds the finding word for word.", parts=at)
    labelled = {name for line in _WHERE.findall(finding) for name in _PLACE.findall(line)}
    at = tuple(
        number
        for number, part in enumerate(parts, 1)
        if part.is_finding and labelled.intersection(_PLACE.findall(part.text)[:1])
    )
    said = "A finding" if at else "No finding"
    return Judgement(detected=bool(at), reasoning=f"{said} is placed in the function at fault.", parts=at)
