"""Who works when, and who sees what. What a worker does with its job is the caller's affair.

To use workers of your own, pass a coroutine from a `Job` to a `Work` to `grow(shape, worker, folder)`.
"""

import json
import re
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

import anyio
from pydantic import JsonValue

from evmassay.auditors.forest import briefs
from evmassay.auditors.forest.records import ForestRecord, WorkerRecord, keep, transcript_json
from evmassay.auditors.forest.shape import ROLES, Shape, Stage
from evmassay.base.words import explain

_MOST_OBJECTS = 200


@dataclass(frozen=True)
class Job:
    name: str
    stage: Stage
    brief: str
    steps: int
    model: str | None
    role: str | None = None
    branch: int | None = None
    transcript: list[JsonValue] = field(default_factory=list)
    """The worker fills it. It is kept however the worker ends."""


@dataclass(frozen=True)
class Work:
    report: str
    attachments: Mapping[str, str] = field(default_factory=dict)
    """Texts by file name, such as a diff. A branch's are shown to its judge."""
    wrote_submission: bool = False


Worker = Callable[[Job], Awaitable[Work]]


@dataclass(frozen=True)
class Grown:
    verdict: Work | None
    """The global judge's, unless it failed."""
    record: ForestRecord


async def grow(
    shape: Shape, worker: Worker, folder: Path, *, fatal: tuple[type[Exception], ...] = ()
) -> Grown:
    """A failed worker is recorded and the rest go on, unless its error is `fatal`: that is raised."""
    forest = _Forest(shape, worker, folder, fatal)
    try:
        return Grown(await forest.grow(), forest.record)
    except ExceptionGroup as group:
        raise _first(group) from None
    finally:
        forest.save()


def _first(error: Exception) -> Exception:
    return _first(error.exceptions[0]) if isinstance(error, ExceptionGroup) else error


class _Forest:
    def __init__(
        self, shape: Shape, worker: Worker, folder: Path, fatal: tuple[type[Exception], ...]
    ) -> None:
        self._shape, self._worker, self._folder, self._fatal = shape, worker, folder, fatal
        self._seats = anyio.Semaphore(shape.worker_concurrency)
        self._began = time.monotonic()
        self._done: dict[str, Work] = {}
        self.record = ForestRecord()

    async def grow(self) -> Work | None:
        await self._run(self._job("scout", briefs.scout(self._shape)))
        self._choose_roles(self._done.get("scout"))
        async with anyio.create_task_group() as trees:
            for role in self.record.selected_roles:
                trees.start_soon(self._tree, role)
        if not any(map(self._has_reported, self.record.selected_roles)):
            return None
        reports: dict[str, str] = {}
        for role in self.record.selected_roles:
            judge = f"{role}-judge"
            # A judge's failure must not lose what its branches found.
            reports |= self._shown([judge] if judge in self._done else self._branches(role))
        await self._run(self._job("global", briefs.global_judge(reports)))
        return self._done.get("global")

    def save(self) -> None:
        self.record.seconds = round(time.monotonic() - self._began, 3)
        self.record.save(self._folder)

    def _choose_roles(self, scout: Work | None) -> None:
        given = tuple(dict.fromkeys(self._shape.roles))
        chosen = chosen_roles(scout.attachments.get("scout.json", scout.report)) if scout else ()
        self.record.roles_from = "options" if given else "scout" if chosen else "catalogue"
        self.record.selected_roles = (given or chosen or tuple(ROLES))[: self._shape.max_tree_roles]

    async def _tree(self, role: str) -> None:
        """Its judge waits for its own branches, and for no other tree."""
        async with anyio.create_task_group() as branches:
            for number in range(1, self._shape.branches_per_tree + 1):
                branches.start_soon(self._run, self._job("branch", briefs.branch(role, number), role, number))
        if self._has_reported(role):
            reports = self._shown(self._branches(role), attached=True)
            await self._run(self._job("judge", briefs.judge(role, reports), role))

    def _branches(self, role: str) -> list[str]:
        return [f"{role}-{number}" for number in range(1, self._shape.branches_per_tree + 1)]

    def _has_reported(self, role: str) -> bool:
        return not self._done.keys().isdisjoint(self._branches(role))

    def _shown(self, names: list[str], *, attached: bool = False) -> dict[str, str]:
        shown = {}
        for name in names:
            work = self._done.get(
                name, Work("This worker failed, so its part of the code may be unexamined.")
            )
            shown[name] = work.report
            shown |= {f"{name}/{file}": text for file, text in work.attachments.items() if attached}
        return shown

    def _job(self, stage: Stage, brief: str, role: str | None = None, branch: int | None = None) -> Job:
        name = f"{role}-{branch or stage}" if role else stage
        return Job(name, stage, brief, self._shape.steps[stage], self._shape.models.get(stage), role, branch)

    async def _run(self, job: Job) -> None:
        async with self._seats:
            started, work = time.monotonic(), Work("")
            error: str | None = "it was stopped"
            try:
                work = await self._worker(job)
                error = _fault(job, work)
            except Exception as failure:
                error = explain(failure)
                if isinstance(failure, self._fatal):
                    raise
            finally:
                self._record(job, work, error, started)

    def _record(self, job: Job, work: Work, error: str | None, started: float) -> None:
        report, transcript = f"{job.name}/report.md", f"{job.name}/transcript.json"
        attached = {f"{job.name}/files/{PurePosixPath(n).name}": text for n, text in work.attachments.items()}
        texts = {transcript: transcript_json(job.transcript), **attached}
        keep(self._folder, job.name, texts | ({report: work.report} if work.report else {}))
        record = WorkerRecord(
            name=job.name,
            stage=job.stage,
            role=job.role,
            branch=job.branch,
            model=job.model,
            started=round(started - self._began, 3),
            seconds=round(time.monotonic() - started, 3),
            error=error,
            report=report if work.report else None,
            transcript=transcript,
            attachments=tuple(attached),
        )
        self.record.workers.append(record)
        self.save()
        if error is None:
            self._done[job.name] = work


def _fault(job: Job, work: Work) -> str | None:
    if work.wrote_submission and job.stage != "global":
        return "it wrote the submission, which only the global judge may"
    return None if work.report.strip() else "it left no report"


def chosen_roles(text: str) -> tuple[str, ...]:
    """From the last JSON object that lists any. Unknown and repeated roles are dropped."""
    for answer in _objects(text):
        listed = answer.get("recommended_roles", answer.get("roles"))
        if isinstance(listed, list):
            return tuple(dict.fromkeys(role for role in listed if isinstance(role, str) and role in ROLES))
    return ()


def _objects(text: str) -> Iterator[dict[str, object]]:
    for start in list(re.finditer(r'\{\s*"', text))[::-1][:_MOST_OBJECTS]:
        try:
            yield json.JSONDecoder().raw_decode(text, start.start())[0]
        except (ValueError, RecursionError):
            continue
