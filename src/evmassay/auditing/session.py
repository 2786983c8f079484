"""One project before a coding agent: the agent auditor's tools, an audit, and the check of a fix.

The MCP server keeps one session, and each plain command has one of its own. It reads only the project, and
writes only the output folder.
"""

import json
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from types import MethodType
from typing import Any

from pydantic import TypeAdapter

from evmassay.auditing.audit import run as run_audit
from evmassay.auditing.config import settings_for
from evmassay.auditing.scope import scope_of
from evmassay.auditors.agent import skill
from evmassay.auditors.agent.actions import ToolAnswer
from evmassay.auditors.agent.proposal import FoundryTest
from evmassay.auditors.agent.state import AuditState
from evmassay.auditors.agent.toolbox import ATTACKING, Tool, Toolbox
from evmassay.auditors.protocol import Scope
from evmassay.auditors.settings import BUDGETS, DEFAULT_AUDITOR, Settings
from evmassay.auditors.updates import Update
from evmassay.base.async_pool import tell
from evmassay.base.progress import reporting
from evmassay.errors import InputError
from evmassay.findings import ContractReport, Outcome
from evmassay.proof.fix import load_for
from evmassay.proof.retrial import concluded
from evmassay.proof.store import FILE_NAME, load_proof
from evmassay.report import text
from evmassay.report.folder import OutFolder
from evmassay.report.model import never_succeeded
from evmassay.search.fixes import check_and_search
from evmassay.solidity import files
from evmassay.solidity.load import load_project
from evmassay.system.setup.named import named

Work = Callable[..., Awaitable[Any]]
"""Runs a picklable function, here or in another process."""

LONGEST_AUDIT = 3_600
_MOST_UNREACHED = 20
_FIX_VERDICTS = {
    "works": "NOT FIXED: the attack still works.",
    "stopped": "FIXED: the attack is stopped, and honest use still works.",
    "honest use broken": "NOT A FIX: the new code breaks honest use.",
    "no longer applies": "NOT JUDGED: the proof no longer applies to the new code.",
}


@dataclass(frozen=True)
class _Context:
    scope: Scope
    settings: Settings
    work: Work
    progress: Callable[[Update], None]

    @property
    def out(self) -> OutFolder:
        """It is made only when there is a proof to keep."""
        return OutFolder.prepare(self.settings.out, [*self.settings.paths, *self.scope.paths])


class Session:
    def __init__(
        self, project: Path, given: Mapping[str, Any], work: Work, progress: Callable[[Update], None]
    ) -> None:
        """`given` holds the audit's options that the user has set. Raises InputError."""
        self._path, self._given, self._work, self._progress = files.locate(project), given, work, progress
        self._folder = self._path if self._path.is_dir() else self._path.parent
        self._settings()
        self._toolbox: Toolbox | None = None
        self._seen: dict[Path, int | None] = {}

    @property
    def tools(self) -> list[Tool]:
        return [
            self.guide,
            self.audit,
            self.deployment,
            *map(self._bound, ATTACKING),
            self.verify_file,
            self.check_fix,
        ]

    async def toolbox(self) -> Toolbox:
        """The project is read again once it has changed, and what was proved on the old code is forgotten."""
        if self._toolbox is None or self._seen != {path: _changed_at(path) for path in self._seen}:
            settings = self._settings()
            scope: Scope = await self._work(_load, settings)
            self._toolbox = Toolbox(AuditState(_Context(scope, settings, self._work, self._progress)))
            self._seen = {path: _changed_at(path) for path in self._watched(scope, settings)}
        return self._toolbox

    async def guide(self) -> ToolAnswer:
        """Read this first: what the prover accepts, and how to write a Foundry test or a script for it."""
        return ToolAnswer(skill.manual())

    async def audit(self, seconds: float = 45) -> ToolAnswer:
        """Search the project for attacks with no model, and prove each one found.

        Args:
            seconds: How long to search. Compiling and proving come on top.
        """
        if not 0 < seconds <= LONGEST_AUDIT:
            raise InputError(f"Give more than 0 seconds, and at most {LONGEST_AUDIT:,}.")
        state = (await self.toolbox()).state
        limits: dict[str, Any] = {**dict.fromkeys(BUDGETS), "budget": seconds}
        outcome, report = await self._work(_audit, replace(state.job.settings, **limits))
        state.findings |= {finding.id: finding for finding in outcome.findings}
        return ToolAnswer(report, finding=next(iter(outcome.findings), None), faults=outcome.faults)

    async def deployment(self, contract: str = "") -> ToolAnswer:
        """Show how a contract is deployed and honestly used, and what the last audit never reached in it.

        Args:
            contract: Its name. Add /2 for a second guess at its deployment. With one contract, leave it out.
        """
        toolbox = await self.toolbox()
        state = toolbox.state
        names = list(map(state.name_of, state.job.scope.targets))
        if contract or len(names) == 1:
            shown = (await toolbox.deployment(contract)).text
        else:
            shown = f"Name one of these contracts to see its deployment: {', '.join(names)}."
        wanted = contract.removesuffix("/2").rpartition(":")[2]
        return ToolAnswer("\n".join((shown, *_never_reached(state.job.settings.out, wanted))))

    async def verify_file(
        self, file: str, test: str = "", attacker: str = "", tune: bool = False
    ) -> ToolAnswer:
        """Put a Foundry test that lies in the project before the prover, such as a reported proof of concept.

        Args:
            file: Its path from the project's folder.
            test: A function or a contract in it. Leave it out for all of them.
            attacker: Her name in the test, if it is not plain. `none` if honest use alone does the harm.
            tune: Whether to search for better amounts, repeats and orders if it takes too little.
        """
        path = self._inside(file)
        if not files.is_solidity(path):
            raise InputError(f"{file} is no .sol file in {self._folder}.")
        written = FoundryTest(files.read_config(path), path, test, (attacker,) if attacker else (), tune)
        return await (await self.toolbox()).judge_test(written)

    async def check_fix(self, finding: str) -> ToolAnswer:
        """Run a proof on the project's source as it is now: is the attack stopped, and does honest use work?

        Args:
            finding: Its id, such as 1a836e36.
        """
        proofs = self._settings().out / "proofs"
        kept = [each.parent for each in sorted(proofs.glob(f"*/{FILE_NAME}")) if each.resolve() == each]
        found = [folder for folder in kept if finding in folder.name.split("-")[1:]]
        if not found:
            known = ", ".join(folder.name for folder in kept) or "none yet"
            raise InputError(f"No proof has the id {finding!r}. The proofs are: {known}.")
        answer: ToolAnswer = await self._work(_check_fix, found[-1], self._path)
        return answer

    def _settings(self) -> Settings:
        """Workers have working folders of their own, so every path is absolute."""
        settings = settings_for((self._path,), {**self._given, "auditor": DEFAULT_AUDITOR, "model": None})
        out = (
            settings.out.absolute()
            if "out" in {*self._given, *settings.configured}
            else self._folder / settings.out
        )
        if "out" not in self._given and out.is_symlink():
            raise InputError(f"{out} is a link, which could lead anywhere. Remove it, or give --out.")
        setup = settings.setup and named(settings.setup, settings.paths)
        return replace(
            settings,
            out=out.resolve(),
            baseline=settings.baseline and settings.baseline.absolute(),
            setup=f"{setup.file.absolute()}:{setup.contract or ''}" if setup else None,
        )

    def _bound(self, method: Tool) -> Tool:
        @wraps(MethodType(method, self))
        async def tool(**arguments: object) -> ToolAnswer:
            return await method(await self.toolbox(), **arguments)

        return tool

    def _inside(self, file: str) -> Path:
        with suppress(OSError, ValueError, RuntimeError):
            if (path := (self._folder / file).resolve()).is_relative_to(self._folder):
                return path
        raise InputError(f"{file!r} is outside the project, which is all that this server reads.")

    def _watched(self, scope: Scope, settings: Settings) -> set[Path]:
        """A folder changes when a file is added to it."""
        sources = scope.project.sources.values()
        folders = {source.path.parent for source in sources if source.in_scope}
        folders.update(folder for layout in scope.project.layouts for folder in layout.sources)
        configs = (self._folder / name for name in (*files.ROOT_MARKERS, "assay.toml"))
        return {*(source.path for source in sources), *(folders - {settings.out.parent}), *configs}


def _changed_at(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return None


def _load(settings: Settings) -> Scope:
    also = (named(settings.setup, settings.paths).file,) if settings.setup else ()
    return scope_of(load_project(settings.paths, replace(settings.load_options, also=also)), settings)


def _audit(settings: Settings) -> tuple[Outcome, str]:
    report = run_audit(settings, tell)
    return report.outcome, text.render(report, text.Style(is_brief=True))


def _check_fix(folder: Path, path: Path) -> ToolAnswer:
    proof = load_proof(folder).proof
    trial = concluded(check_and_search(proof, load_for(proof.scenario, path)))
    why = trial.proof.harm.summary if trial.proof and trial.outcome == "works" else trial.reason
    return ToolAnswer("\n".join(filter(None, (_FIX_VERDICTS[trial.outcome], why, *trial.notes))))


def _never_reached(out: Path, contract: str) -> Iterator[str]:
    report = out / "report.json"
    try:
        listed = json.loads(report.read_bytes())["contracts"] if report.resolve() == report else []
        contracts = TypeAdapter(list[ContractReport]).validate_python(listed)
    except (OSError, ValueError, LookupError, TypeError):
        contracts = []
    contracts = [each for each in contracts if contract in ("", each.name)]
    if not contracts:
        yield "No audit has said what the search never reaches here."
        return
    lines = [f"{c.name} is {c.status}: {c.reason}" for c in contracts if c.status != "searched"]
    lines += (f"{c.name}.{f.function} {never_succeeded(f)}" for c in contracts for f in c.unreached)
    yield "Never reached in the last audit:" if lines else "In the last audit, every function succeeded."
    yield from (f"    {line}" for line in lines[:_MOST_UNREACHED])
    if len(lines) > _MOST_UNREACHED:
        yield f"    and {len(lines) - _MOST_UNREACHED} more, in {report}"


def told(function: Callable[..., Any], *arguments: object) -> Any:
    """For a worker, whose word of compiling and other slow work then reaches its listener."""
    with reporting(tell):
        return function(*arguments)
