"""Auditors as agents: each sees a case exactly as `assay audit FOLDER` would."""

import asyncio
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from pydantic import JsonValue

from evmassay import auditors
from evmassay.auditing.catalogue import auditor_for
from evmassay.auditing.scope import scope_of
from evmassay.auditors import AUDITORS, THEN_PROVED, slither, uses_model
from evmassay.auditors.commands import AgentDefinition, load_roster
from evmassay.auditors.protocol import Job, Scope, Work
from evmassay.auditors.settings import MODEL_OPTIONS, ModelSettings, Settings
from evmassay.base.async_pool import Worker
from evmassay.bench.agents import RECORDS, Agent, Assignment
from evmassay.bench.answers import Answer
from evmassay.bench.cases import digest_of
from evmassay.bench.request import Effort
from evmassay.errors import ToolError
from evmassay.findings import Outcome
from evmassay.models.plan import Stage
from evmassay.report.folder import MARKER, OutFolder
from evmassay.solidity.load import load_project


def auditing_agents() -> tuple[Agent, ...]:
    """Every built-in auditor and command-line agent."""
    roster = load_roster().agents
    return tuple(agent_for(name, roster) for name in (*AUDITORS, *roster))


def agent_for(name: str, roster: Mapping[str, AgentDefinition]) -> Agent:
    """The auditor that `--auditor name` means, with what a run must record of it."""

    def plan(given: ModelSettings) -> Sequence[Stage]:
        settings = _settings(name, given)
        return auditor_for(settings).plan(settings)

    def check(given: ModelSettings) -> None:
        settings = _settings(name, given)
        auditor_for(settings).check(settings)

    solve = partial(_audit, name)
    agent = Agent(name, "", solve, needs_model=uses_model(name), plan=plan, check=check, is_auditor=True)
    if name.endswith(THEN_PROVED):
        first = agent_for(name.removesuffix(THEN_PROVED), roster)
        return replace(
            agent,
            summary=f"{first.summary}, whose claims agent then tries to prove",
            settings=lambda effort: {**first.settings(effort), **_search_settings(effort)},
            missing=first.missing,
            model=first.model,
            prompt_hash=digest_of(first.prompt_hash, _prompts("agent"))[:16],
            hinted=first.hinted or not first.needs_model,
        )
    if name not in AUDITORS:
        own = roster[name]
        return replace(
            agent, summary=own.summary, model=own.model, missing=own.missing, prompt_hash=own.digest()
        )
    listed = AUDITORS[name]
    agent = replace(agent, summary=listed.summary)
    if name == "slither":
        return replace(agent, settings=lambda _: {"version": slither.version()}, missing=_no_slither)
    if listed.searches:
        agent = replace(agent, settings=_search_settings)
    return replace(agent, prompt_hash=_prompts(name), hinted=listed.searches) if listed.uses_model else agent


def compile_case(folder: Path) -> None:
    """Into the cache, so that no agent pays for the compiler, nor is blamed for its absence."""
    load_project([folder])


def answer_of(outcome: Outcome) -> Answer:
    """An inconclusive search flags nothing. As a gap it would be scored a false alarm on safe code."""
    gaps = [
        *(
            f"{each.name} was skipped: {each.reason}"
            for each in outcome.contracts
            if each.status == "skipped"
        ),
        *outcome.faults,
        *(["The audit was interrupted."] if outcome.interrupted else []),
    ]
    return Answer(findings=outcome.findings, unchecked=" ".join(gaps) or None)


async def _audit(name: str, assignment: Assignment) -> Answer:
    effort = assignment.effort
    settings = replace(
        _settings(name, assignment.settings),
        fresh=True,  # An answer must not lean on an earlier attempt's proofs.
        paths=(assignment.folder,),
        budget=effort.budget,
        calls=None if effort.budget else effort.calls,
        seed=assignment.seed,
        jobs=1,  # The cores are shared out among cases.
        cluster=assignment.cluster,
        out=assignment.out,
    )
    work = _in_turn(assignment.worker)
    scope, out = await work(_scope, settings), OutFolder.prepare(settings.out, settings.paths)
    job = Job(scope, settings, out, assignment.models, work, kept=assignment.so_far)
    try:
        return answer_of(await auditor_for(settings).run(job))
    finally:
        if uses_model(name):
            _keep_records(assignment)


def _settings(name: str, given: ModelSettings) -> Settings:
    own = {option: getattr(given, option) for option in MODEL_OPTIONS if uses_model(name)}
    return Settings((Path(),), auditor=name, **own)


@cache
def _prompts(name: str) -> str:
    folder = Path(auditors.__file__).parent / AUDITORS[name].module.partition(".")[0] / "prompts"
    return digest_of([file.read_text("utf-8") for file in sorted(folder.glob("*.md"))])[:16]


def _scope(settings: Settings) -> Scope:
    return scope_of(load_project(settings.paths), settings)


def _in_turn(worker: Worker) -> Work:
    """An attempt has one worker, which concurrent branches must share."""
    lock = asyncio.Lock()

    async def work(function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        async with lock:
            return await worker.call(function, *arguments, **keywords)

    return work


def _keep_records(assignment: Assignment) -> None:
    """Transcripts and the like. Proofs are kept with their findings."""
    if any(path.name not in ("proofs", MARKER) for path in assignment.out.iterdir()):
        others = shutil.ignore_patterns("proofs", MARKER)
        shutil.copytree(assignment.out, assignment.kept / RECORDS, symlinks=True, ignore=others)


def _search_settings(effort: Effort) -> Mapping[str, JsonValue]:
    return {"budget": effort.budget} if effort.budget else {"calls": effort.calls}


def _no_slither() -> str | None:
    try:
        slither.version()
    except ToolError as error:
        return str(error)
    return None
