"""Gold labels: what the judge should have said.

    {"format": 1, "labels": [
        {"id": "3fa1c09b77e2", "case": "vault", "label": "reentrancy", "gold": true, "matches": [2]}]}

`matches` is optional, and lists the findings that describe the bug. `BORDERLINE` in a `note` also shows the
score with that label flipped.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

from pydantic import AliasChoices, BaseModel, Field

from evmassay.bench.judging.sheets import JudgeDecision, Scored, Sheet
from evmassay.errors import InputError


class GoldLabel(BaseModel, frozen=True):
    id: str | None = None
    case: str = Field(validation_alias=AliasChoices("case", "contract"))
    label: str = Field(validation_alias=AliasChoices("label", "gt"))
    gold: bool | None
    """None while it is not labelled."""
    matches: tuple[int, ...] = ()
    """The findings that match, counted from 1. With none, it may be any."""
    note: str = ""

    @property
    def borderline(self) -> bool:
        return bool(re.search(r"\bBORDERLINE\b", self.note))


class GoldFile(BaseModel):
    format: Literal[1] = 1
    source_results: str | None = None
    labels: tuple[GoldLabel, ...]


@dataclass(frozen=True)
class GoldLabels:
    labels: dict[str, GoldLabel]
    """By the id of their decision."""
    strays: tuple[str, ...]
    """Those that are of no scored decision."""


def decisions_of(sets: Sequence[Scored]) -> dict[str, tuple[Sheet, JudgeDecision]]:
    """Each question once: asked again, it is no new evidence about the judge."""
    found: dict[str, tuple[Sheet, JudgeDecision]] = {}
    for sheet in (sheet for each in sets for sheet in each.sheets):
        for decision in sheet.decisions:
            found.setdefault(sheet.id_of(decision), (sheet, decision))
    return found


def gold_for(files: Sequence[GoldFile], sets: Sequence[Scored]) -> GoldLabels:
    labels: dict[str, GoldLabel] = {}
    strays = []
    for label, meant in (pair for file in files for pair in _placed(file, sets)):
        title = f"{label.label} in {label.case}"
        if len(meant) > 1:
            raise InputError(
                f"The gold label of {title} fits {len(meant)} decisions. "
                "Give it the id that --template writes, or choose one --agent."
            )
        if not meant:
            strays.append(title)
        for key, sheet in meant.items():
            if not all(label.gold and 1 <= number <= len(sheet.candidates) for number in label.matches):
                raise InputError(
                    f"The gold label of {title} can't match {list(label.matches)}. "
                    f"Give numbers from 1 to {len(sheet.candidates)}, and only where gold is true."
                )
            if labels.setdefault(key, label).gold != label.gold:
                raise InputError(f"The gold labels call {title} both true and false. Keep one.")
    if files and not labels:
        raise InputError(
            "No gold label is of a decision that was scored here. "
            'Write the decisions with --template FILE, and set "gold" to true or false in some.'
        )
    return GoldLabels(labels, tuple(strays))


def template(sets: Sequence[Scored]) -> str:
    """Blind to the judge, and in the order of a hash, so that any first few are a random sample."""
    labels: list[dict[str, object]] = [
        {
            "id": key,
            "case": sheet.case,
            "label": decision.label,
            "bug": decision.question,
            "findings": dict(enumerate(sheet.candidates, 1)),
            "gold": None,
            "matches": [],
            "note": "",
        }
        for key, (sheet, decision) in sorted(decisions_of(sets).items())
    ]
    return json.dumps({"format": 1, "labels": labels}, indent=2) + "\n"


def _placed(file: GoldFile, sets: Sequence[Scored]) -> Iterator[tuple[GoldLabel, dict[str, Sheet]]]:
    """Labels of one agent's findings say nothing of another's on the same contracts."""
    source = file.source_results and PurePosixPath(file.source_results).name
    named: dict[tuple[str, str], dict[str, Sheet]] = {}
    for key, (sheet, decision) in decisions_of([s for s in sets if source in (None, s.file)]).items():
        named.setdefault((sheet.case, decision.label), {})[key] = sheet
    for label in file.labels:
        if label.gold is not None:
            alike = named.get((label.case, label.label), {})
            yield label, {key: sheet for key, sheet in alike.items() if label.id in (None, key)}
