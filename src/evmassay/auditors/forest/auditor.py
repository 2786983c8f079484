"""The forest as an auditor: its workers read, its branches may prove, and its global judge reports.

What a worker proves is always reported. The search is not run. A failed worker is not retried, and if a
whole role or the global judge fails, the contracts count as not checked. Reports and transcripts are in
`assay-out/forest/`.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from inspect_ai.model import ChatMessage, ChatMessageAssistant, ChatMessageSystem, ChatMessageUser

from evmassay.auditors.agent.opening import opening
from evmassay.auditors.agent.state import AuditState
from evmassay.auditors.agent.tools import ModelToolbox, instructions
from evmassay.auditors.forest import briefs, growth
from evmassay.auditors.forest.records import ForestRecord
from evmassay.auditors.forest.shape import STAGES, Stage, shape_of
from evmassay.auditors.protocol import Auditor, Job
from evmassay.auditors.reading.answers import Answer, claimed, merged, outcome_for, prompt
from evmassay.auditors.reading.tools import Library
from evmassay.auditors.settings import Settings
from evmassay.base.words import counted
from evmassay.findings import Finding, Outcome
from evmassay.models import plan as planning
from evmassay.models.asking import converse
from evmassay.models.prose import read_json

_NAMES: dict[Stage, str] = {
    "scout": "scout",
    "branch": "branch",
    "judge": "tree judge",
    "global": "global judge",
}
_JUDGES = ("judge", "global")


class ForestAuditor(Auditor):
    def plan(self, settings: Settings) -> list[planning.Stage]:
        shape = shape_of(settings)
        trees = shape.workers["judge"]
        workers = {"branch": (trees, shape.branches_per_tree), "judge": (trees,)}
        return [
            planning.Stage(
                _NAMES[stage],
                shape.models.get(stage),
                workers.get(stage, (1,)),
                shape.steps[stage],
                stage in _JUDGES,
            )
            for stage in STAGES
        ]

    async def audit(self, job: Job) -> Outcome:
        workers, folder = _Workers(job), job.out.subfolder("forest")
        grown = await growth.grow(shape_of(job.settings), workers.work, folder)
        record = grown.record
        said = read_json(grown.verdict.report, Answer).findings if grown.verdict else []
        notes = (
            f"The forest's roles were {', '.join(record.selected_roles)}. The reports and transcripts of its "
            f"{counted(len(record.workers), 'worker')} are in {folder.name}/ in the output folder.",
            *(f"The worker {name} failed: {error}" for name, error in sorted(record.errors.items())),
        )
        claims = [claimed(each, job.scope, job.settings.auditor) for each in said]
        return workers.outcome(claims, next(_gaps(record), None), notes)


def _gaps(record: ForestRecord) -> Iterator[str]:
    """A tree can do without a branch or its judge. Without all its branches, nobody took its role."""
    for role in record.selected_roles:
        branches = [each for each in record.workers if each.role == role and each.stage == "branch"]
        if all(each.error for each in branches):
            yield f"Every {role} branch failed: {branches[0].error}"
    if error := record.errors.get("global"):
        yield f"The global judge failed: {error}"


class _Workers:
    def __init__(self, job: Job) -> None:
        self._job, self._state = job, AuditState(job)
        self._openings: dict[str | None, str] = {}

    async def work(self, post: growth.Job) -> growth.Work:
        job, stage = self._job, post.stage
        model = job.models.get(_NAMES[stage], post.model, draw=post.name, judge=stage in _JUDGES)
        toolbox = ModelToolbox(self._state, lambda: job.keep(self.outcome([], None, ())))
        if post.model not in self._openings:
            self._openings[post.model] = opening(self._state, model)
        system = [prompt("task"), briefs.text("worker")]
        if stage == "branch":
            system.append(instructions("proving"))
        task = [self._openings[post.model], post.brief]
        if stage == "global":
            if self._state.findings:
                task.append(briefs.text("proved") + self._proved())
            task.append(prompt("answer"))
        messages: list[ChatMessage] = [
            ChatMessageSystem(content="\n".join(system)),
            ChatMessageUser(content="\n\n".join(task)),
        ]
        job.progress(f"The forest's {post.name} is at work")
        try:
            await converse(
                model,
                messages,
                [*Library.of(job.scope).tools, *(toolbox.tools if stage == "branch" else ())],
                steps=post.steps,
                done=lambda: _is_a_report(messages[-1], stage),
                nudge=prompt("answer") if stage == "global" else briefs.text("worker"),
            )
        finally:
            post.transcript.extend(
                each.model_dump(mode="json", exclude_none=True, exclude={"id"}) for each in messages
            )
        return growth.Work(
            messages[-1].text, {"proved.json": self._proved(toolbox.proved)} if toolbox.proved else {}
        )

    def outcome(self, claims: list[Finding], gap: str | None, notes: tuple[str, ...]) -> Outcome:
        """What is proved comes from the prover's own record, which no judge can reach."""
        job, state = self._job, self._state
        unread = {each.key: gap for each in job.scope.targets if gap}
        outcome = outcome_for(job, state.unproved(claims), unread, notes)
        return replace(
            outcome,
            findings=merged((*state.findings.values(), *outcome.findings)),
            refused=tuple(dict.fromkeys(state.refused)),
            faults=tuple(dict.fromkeys(state.faults)),
            analyser=None if state.findings else outcome.analyser,
        )

    def _proved(self, ids: set[str] | None = None) -> str:
        findings = (each for id, each in sorted(self._state.findings.items()) if ids is None or id in ids)
        return json.dumps([{"title": each.title, "outcome": each.outcome} for each in findings], indent=1)


def _is_a_report(message: ChatMessage, stage: Stage) -> bool:
    if not isinstance(message, ChatMessageAssistant) or message.tool_calls or not message.text.strip():
        return False
    with suppress(ValueError):
        return stage != "global" or read_json(message.text, Answer) is not None
    return False


AUDITOR = ForestAuditor
