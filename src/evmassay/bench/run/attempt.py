"""One agent's try at one case."""

import shutil
import time
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from anyio import to_thread
from pydantic import JsonValue

from evmassay.base.async_pool import Overran, Worker, within
from evmassay.base.cache import scratch
from evmassay.base.words import explain
from evmassay.bench.agents import RECORDS, Agent, Assignment
from evmassay.bench.answers import Answer, Leak, worst
from evmassay.bench.cases import Case
from evmassay.bench.request import Request
from evmassay.bench.run.budget import RecordedModels, blameless, spent
from evmassay.bench.run.folder import Kept
from evmassay.bench.run.staging import Shown, staged
from evmassay.bench.suite import AnySuite
from evmassay.datasets.sanitize import Sanitized
from evmassay.errors import ToolError
from evmassay.findings import Finding, Spend
from evmassay.models.access import acting
from evmassay.sandbox import SandboxError


@dataclass(frozen=True)
class Attempt:
    suite: AnySuite
    request: Request
    agent: Agent
    case: Case
    shown: Shown | None
    """None for gold and the null agents, which read nothing."""
    repeat: int
    models: RecordedModels | None

    async def make(self, worker: Worker, kept: Kept) -> Answer:
        """The agent's failure is an answer. What is raised is our own."""
        request, agent, case = self.request, self.agent, self.case
        done = (self.shown or Shown()).sanitized
        with staged(case, self.shown) as folder, scratch("answer-") as out, scratch("kept-") as files:
            given = Assignment(
                folder=folder,
                out=out,
                kept=files,
                # Every case has the same seed, which therefore tells an agent nothing.
                seed=request.seed + self.repeat,
                effort=request.effort,
                worker=worker,
                prompt=done.disguise(case.prompt),
                repeat=self.repeat,
                model=agent.model,
                models=self.models,
                settings=request.settings_for(agent.model),
                sandbox=request.sandbox,
                cluster=request.cluster,
                case=case if agent.kind == "gold" else None,
            )
            async with self.suite.setting(case, agent, given) as assignment:
                if assignment.folder != folder or assignment.case is not given.case:
                    raise ToolError("the suite gave the agent source that did not pass the sanitizer")
                began = time.monotonic()
                with blameless(self.models):
                    answer = await self._solved(assignment)
                seconds = round(time.monotonic() - began, 3)
                answer = await self.suite.collect(case, assignment, answer)
            findings = tuple(_with_proof_kept(finding, out, kept.proofs) for finding in answer.findings)
            _keep(files, kept.files)
        observed = await to_thread.run_sync(self._observed, answer)
        answer = answer.model_copy(update={"findings": findings, "seconds": seconds, **observed})
        return _restored(answer, kept.files, done) if done.level == "anon" else answer

    async def _solved(self, assignment: Assignment) -> Answer:
        try:
            with acting(self.models.get("agent")) if self.models else nullcontext():
                return await within(self.request.effort.deadline, self.agent.solve(assignment))
        except SandboxError:
            raise
        except Exception as error:
            cause = f"{self.agent.name} failed: {explain(error)}"
            findings = assignment.so_far[-1].findings if assignment.so_far else ()
            return Answer(
                findings=findings,
                unchecked=cause,
                limits=("--timeout",) if isinstance(error, Overran) else (),
            )

    def _observed(self, answer: Answer) -> dict[str, object]:
        seen: dict[str, object] = {}
        if self.shown:
            seen |= {
                "leak": worst([self.shown.leak, self._prompted()]),
                "unsanitized": self.shown.unsanitized,
            }
        if self.models and (stages := spent(self.models)):
            whole = sum(stages.values(), Spend())
            seen |= {
                "stages": stages,
                "requests": whole.requests,
                "tokens": whole.tokens,
                "cost": whole.dollars,
            }
        if self.models:
            seen |= {
                "sent": self.models.sent(),
                "limits": (*answer.limits, *sorted(self.models.account.limits)),
            }
        return seen

    def _prompted(self) -> Leak | None:
        if not (self.shown and self.models):
            return None
        return self.models.requests.leak(self.case, self.shown, self.agent.name, hinted=self.agent.hinted)


def _restored(answer: Answer, files: Path, done: Sanitized) -> Answer:
    """With the real names, which are the truth's. The records of how it was reached stay as they were."""

    def back(value: JsonValue) -> JsonValue:
        if isinstance(value, dict):
            return {key: back(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(back, value))
        return done.restore(value) if isinstance(value, str) else value

    for path in files.rglob("*"):
        if path.is_file() and not path.is_relative_to(files / RECORDS):
            with suppress(UnicodeDecodeError):
                path.write_bytes(done.restore(path.read_bytes().decode()).encode())
    words = {name: back(getattr(answer, name)) for name in ("text", "data", "unchecked")}
    return answer.model_copy(update={**words, "findings": tuple(map(done.restore_finding, answer.findings))})


def _keep(files: Path, place: Path) -> None:
    """Only plain files: through a link, an agent could have its grader read anything."""

    def odd(parent: str, names: list[str]) -> list[str]:
        paths = (Path(parent, name) for name in names)
        return [path.name for path in paths if path.is_symlink() or not (path.is_file() or path.is_dir())]

    shutil.rmtree(place, ignore_errors=True)
    if any(files.iterdir()):
        shutil.copytree(files, place, ignore=odd, copy_function=shutil.copyfile)


def _with_proof_kept(finding: Finding, out: Path, proofs: Path) -> Finding:
    """Its path becomes relative to `proofs`, so that a run's folder can be moved."""
    if not (finding.proof and finding.proof.resolve().is_relative_to(out)):
        return replace(finding, proof=None)
    kept = proofs / finding.proof.name
    shutil.rmtree(kept, ignore_errors=True)
    shutil.copytree(finding.proof, kept, symlinks=True)
    return replace(finding, proof=Path(kept.name))
