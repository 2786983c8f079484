"""Auditors as agents: each sees a case exactly as `assay audit FOLDER` would."""

from collections.abc import Callable, Mapping
from pathlib import Path

from pydantic import JsonValue

from evmassay.auditors import open_auditor, slither
from evmassay.auditors.scope import scope_of
from evmassay.auditors.settings import Settings
from evmassay.bench.agents import Agent, Assignment
from evmassay.bench.answers import Answer
from evmassay.bench.request import Effort
from evmassay.errors import ToolError
from evmassay.findings import Outcome
from evmassay.report.folder import OutFolder
from evmassay.solidity.load import load_project


def compile_case(folder: Path) -> None:
    """Into the cache, so that no agent pays for the compiler, nor is blamed for its absence."""
    load_project([folder])


def answer_of(outcome: Outcome) -> Answer:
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


def _agent(
    name: str,
    summary: str,
    settings: Callable[[Effort], Mapping[str, JsonValue]] = lambda effort: {},
    missing: Callable[[], str | None] = lambda: None,
) -> Agent:
    async def solve(assignment: Assignment) -> Answer:
        effort = assignment.effort
        chosen = Settings(
            fresh=True,  # An answer must not lean on an earlier attempt's proofs.
            paths=(assignment.folder,),
            budget=effort.budget,
            calls=None if effort.budget else effort.calls,
            seed=assignment.seed,
            jobs=1,  # The cores are shared out among cases.
            out=assignment.out,
            auditor=name,
        )
        return answer_of(await assignment.worker.call(_audit, chosen))

    return Agent(name, summary, solve, settings=settings, missing=missing)


def _audit(settings: Settings) -> Outcome:
    with open_auditor(settings) as auditor:
        scope = scope_of(load_project(settings.paths), settings)
        return auditor.audit(scope, OutFolder.prepare(settings.out, settings.paths), lambda update: None)


def _search_settings(effort: Effort) -> Mapping[str, JsonValue]:
    return {"budget": effort.budget} if effort.budget else {"calls": effort.calls}


def _slither_missing() -> str | None:
    try:
        slither.version()
    except ToolError as error:
        return str(error)
    return None


def auditing_agents() -> tuple[Agent, ...]:
    return AUDITING_AGENTS


AUDITING_AGENTS = (
    _agent("search", "the model-free attack search, which reports only what it proves", _search_settings),
    _agent("patterns", "static detectors on the syntax tree"),
    _agent(
        "slither",
        "Slither, run as an outside program",
        lambda effort: {"version": slither.version()},
        _slither_missing,
    ),
)
