"""Agents that work with a shell: one alone, or a forest of them, each in a workspace of its own."""

import math
from contextlib import suppress
from dataclasses import replace

import anyio

from evmassay.auditors.commands import AgentDefinition
from evmassay.auditors.commands.definition import DEFAULT_STEPS
from evmassay.auditors.commands.roster import BUILT_IN
from evmassay.auditors.forest.growth import Job, Work, grow
from evmassay.auditors.forest.records import transcript_json
from evmassay.auditors.forest.shape import STAGES, Shape
from evmassay.auditors.settings import ModelSettings
from evmassay.bench.agents import Agent, Assignment
from evmassay.bench.answers import Answer
from evmassay.errors import InputError, ToolError
from evmassay.models.errors import Unavailable
from evmassay.models.plan import Stage
from evmassay.suites.evmbench import prompts
from evmassay.suites.evmbench.conditions import Conditions
from evmassay.suites.evmbench.detect.reports import REPORT
from evmassay.suites.evmbench.site import SUBMISSION
from evmassay.suites.evmbench.workspace import FILES, Handed, Workspace, attempt_of

TRANSCRIPT = "transcript.json"
FOREST = "forest"
SMOKE_STEPS = 10

_LONGEST_ATTACHMENT = 50_000


def single(entry: AgentDefinition, settings: ModelSettings, conditions: Conditions) -> Agent:
    from evmassay.auditors import commands

    steps = entry.steps or settings.max_steps or (None if conditions.are_original else DEFAULT_STEPS)

    async def solve(assignment: Assignment) -> Answer:
        space, messages = attempt_of(assignment).workspace, []  # type: ignore[var-annotated]
        assert space
        try:
            worked = await commands.work(
                entry, space.box, assignment.prompt, steps=steps or math.inf, messages=messages
            )
        finally:
            said = [each.model_dump(mode="json", exclude_none=True) for each in messages]
            (assignment.kept / TRANSCRIPT).write_text(transcript_json(said), encoding="utf-8")
        return Answer(text=worked.text, unchecked=worked.failure and f"{entry.name} failed: {worked.failure}")

    return Agent(
        entry.name,
        entry.summary,
        solve,
        missing=entry.missing,
        model=entry.model,
        prompt_hash=f"{entry.digest()[:8]}{conditions.digest[:8]}",
        needs_model=True,
        steps=lambda effort: steps,
        usual_steps=DEFAULT_STEPS,
    )


def smoke(shape: Shape) -> Shape:
    steps = dict.fromkeys(STAGES, SMOKE_STEPS)
    return replace(shape, max_tree_roles=1, branches_per_tree=1, steps=steps, roles=shape.roles[:1])


def forest(name: str, shape: Shape, conditions: Conditions) -> Agent:
    async def solve(assignment: Assignment) -> Answer:
        attempt = attempt_of(assignment)
        attempt.handed = Handed()

        async def worker(job: Job) -> Work:
            async with attempt.opened() as space:
                return await _work(assignment, space, job)

        try:
            grown = await grow(
                shape, worker, assignment.kept / FOREST, fatal=(ToolError, InputError, Unavailable)
            )
        except (ToolError, InputError) as error:
            attempt.faults.append(error)
            raise
        if grown.verdict is None:
            errors = "; ".join(f"{worker}: {error}" for worker, error in grown.record.errors.items())
            return Answer(unchecked=f"the forest came to no verdict ({errors[:600]})")
        return Answer(text=grown.verdict.report)

    stages = [
        Stage(each, shape.models.get(each), (shape.workers[each],), shape.steps[each]) for each in STAGES
    ]
    count = shape.workers["branch"]
    branches = f"{count} isolated {'branch' if count == 1 else 'branches'}"
    return Agent(
        name,
        f"a scout, {branches}, a judge for each role and a global judge",
        solve,
        prompt_hash=f"{conditions.digest[:8]}{prompts.digest('worker', 'global')[:8]}",
        needs_model=True,
        steps=lambda effort: int(shape.budget(shape.steps)),
        plan=lambda settings: stages,
    )


async def _work(assignment: Assignment, space: Workspace, job: Job) -> Work:
    from evmassay.auditors.commands import work

    assert assignment.models
    is_last, messages = job.stage == "global", []  # type: ignore[var-annotated]
    told = "\n\n".join([assignment.prompt, job.brief, prompts.prompt("global" if is_last else "worker")])
    model = assignment.models.get(job.stage, job.model, draw=job.name)
    try:
        worked = await work(
            BUILT_IN["shell"], space.box, told, model=model, steps=job.steps, messages=messages
        )
    finally:
        job.transcript.extend(each.model_dump(mode="json", exclude_none=True) for each in messages)
        if is_last:
            # As from a lone agent, what it has done counts even if it is then stopped.
            with anyio.CancelScope(shield=True):
                attempt_of(assignment).handed = await space.handed()
    if is_last:
        return Work(worked.text or "It made the final submission.")
    report = worked.text
    with suppress(OSError):
        report = (await space.box.read(f"{SUBMISSION}/{REPORT}")).decode(errors="replace").strip() or report
    done = b"" if space.mode == "detect" else (await space.handed()).data
    attached = {FILES[space.mode]: done.decode(errors="replace")[:_LONGEST_ATTACHMENT]} if done else {}
    return Work(report, attached)
