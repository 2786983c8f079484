"""A cheap model flags, and a strong one confirms or refutes each flag. With no flag it is not asked."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from pydantic import BaseModel, model_validator

from evmassay.auditors.protocol import Auditor, Job
from evmassay.auditors.reading.answers import Level, merged, outcome_for, prompt
from evmassay.auditors.reading.parts import Part, SourceParts
from evmassay.auditors.reading.survey import messages_for, read, survey
from evmassay.auditors.settings import Settings
from evmassay.base.words import counted
from evmassay.findings import Finding, Outcome
from evmassay.models.asking import ask_json
from evmassay.models.plan import Stage


class _Ruling(BaseModel):
    claim: int
    reason: str
    confirmed: bool
    severity: Level | None = None


class _Rulings(BaseModel):
    rulings: list[_Ruling]


class Cascade(Auditor):
    def plan(self, settings: Settings) -> list[Stage]:
        return [Stage("flag", settings.cheap_model, each="part"), Stage("confirm", each="part")]

    async def audit(self, job: Job) -> Outcome:
        flagged = await read(job, job.models.get("flag", job.settings.cheap_model), "flag")
        notes = [
            *flagged.notes,
            *([] if job.settings.cheap_model else ["With no --cheap-model, one model did both stages."]),
        ]
        flags, source, strong = merged(flagged.findings), SourceParts(job.scope), job.models.get("confirm")
        if not flags:
            return outcome_for(job, (), flagged.unread, notes)
        refuted: dict[str, str] = {}

        def belongs(flag: Finding, part: Part) -> bool:
            """A flag in code that may not be shown goes with the first line of all."""
            shown = flag.file not in source.installed and source.whole.holds(flag.file, flag.line)
            return part.holds(flag.file, flag.line) if shown else part.rows[0] == source.whole.rows[0]

        async def question(part: Part) -> list[Finding]:
            if not (claims := [flag for flag in flags if belongs(flag, part)]):
                return []
            messages = messages_for(job, source, part, prompt("confirm"), _listed(claims))
            confirmed = []
            for ruling in (await ask_json(strong, messages, _rulings_on(len(claims)))).rulings:
                claim, reason = claims[ruling.claim - 1], " ".join(ruling.reason.split())
                if ruling.confirmed:
                    said = (*claim.notes, f"Confirmed by {strong}: {reason}")
                    confirmed.append(replace(claim, severity=ruling.severity or claim.severity, notes=said))
                else:
                    refuted[claim.id] = f"{strong} refuted {claim.title}. {reason}"
            return confirmed

        job.progress(f"{strong} is checking {counted(len(flags), 'claim')}")
        checked = await survey(job, source, strong, question)
        notes += [*checked.notes, *(refuted[flag.id] for flag in flags if flag.id in refuted)]
        ruled = {*refuted, *(each.id for each in checked.findings)}
        outcome = outcome_for(job, checked.findings, checked.unread | flagged.unread, notes)
        return replace(outcome, suspicions=tuple(flag for flag in flags if flag.id not in ruled))


def _listed(claims: Sequence[Finding]) -> str:
    described = (
        {"title": c.title, "file": c.file, "line": c.line, "reason": " ".join(c.story)} for c in claims
    )
    return "\n".join(f"Claim {number}: {json.dumps(each)}" for number, each in enumerate(described, 1))


def _rulings_on(count: int) -> type[_Rulings]:
    class Rulings(_Rulings):
        @model_validator(mode="after")
        def _complete(self) -> Self:
            """A claim that was passed over is not refuted."""
            if sorted(ruling.claim for ruling in self.rulings) != list(range(1, count + 1)):
                raise ValueError(f"each of the claims 1 to {count} needs one ruling")
            return self

    return Rulings


AUDITOR = Cascade
