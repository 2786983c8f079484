"""Runs an auditor that uses a model under `assay audit`, as an evaluation of one sample."""

import asyncio
import hashlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from evmassay.auditors.protocol import Auditor, Job, Scope
from evmassay.auditors.reading.parts import SourceParts
from evmassay.auditors.settings import Settings
from evmassay.auditors.updates import Found, Update
from evmassay.base.async_pool import AsyncPool
from evmassay.base.cache import cache_dir
from evmassay.base.locks import locked
from evmassay.base.words import counted
from evmassay.errors import InputError
from evmassay.findings import Finding, Outcome
from evmassay.models.access import Access
from evmassay.models.evaluation import evaluate
from evmassay.models.ledger import Ledger
from evmassay.models.plan import Planned, Stage, planned
from evmassay.system.setup.named import named

_COUNT_EVERY = 5.0
_RESUMED = "The spending includes that of an unfinished run of this audit. --fresh starts anew."


@contextmanager
def evaluating(auditor: Auditor, settings: Settings) -> Iterator[Callable[[Job], Outcome]]:
    """Raises InputError, with nothing sent, unless each of its models can be used."""
    settings = _anchored(settings)
    access = Access(settings.model_options, Ledger(max_cost=settings.max_cost))
    for stage in _stages(auditor, settings):
        access.open(stage.model or "")
    auditor.check(settings)
    audited = [path if path.is_dir() else path.parent for path in settings.paths]
    with closing(AsyncPool(settings.jobs, audited)) as pool:
        yield lambda job: _audit(auditor, replace(job, settings=settings), access, pool)


def budget_of(auditor: Auditor, settings: Settings, scope: Scope) -> tuple[Planned, ...]:
    """It opens no model, so it needs no key."""
    stages, targets = _stages(auditor, settings), scope.targets
    files = len({target.source for target in targets})
    return planned(stages, settings.model_options, SourceParts(scope).whole.tokens, len(targets), files)


def _stages(auditor: Auditor, settings: Settings) -> list[Stage]:
    """Each with its model named."""
    stages = [replace(stage, model=stage.model or settings.model) for stage in auditor.plan(settings)]
    if not all(stage.model for stage in stages):
        raise InputError(f"The auditor {settings.auditor} needs a model, as in: --model openai/gpt-5")
    return stages


def _audit(auditor: Auditor, job: Job, access: Access, pool: AsyncPool) -> Outcome:
    ledger, news = access.ledger, _News(job.progress)
    models = access.models(draw=f"seed {job.settings.seed}")
    job = replace(job, access=models, work=partial(pool.call, news.tell), progress=news.tell)
    with _run_of(job.settings, job.scope) as file:
        ledger.resume(file)
        notes = (_RESUMED,) if ledger.spend() else ()
        outcome = _evaluated(auditor, job, access, news)
        cut_short = outcome.interrupted or models.account.stopped or models.account.outage
        if not (cut_short and ledger.committed):
            file.unlink(missing_ok=True)
    asked = (f"Requests went to {each}." for each in models.sent())
    return replace(outcome, spend=ledger.spend(), notes=(*outcome.notes, *asked, *notes))


def _evaluated(auditor: Auditor, job: Job, access: Access, news: "_News") -> Outcome:
    async def work() -> Outcome:
        counting = asyncio.create_task(news.count(access.ledger))
        try:
            return await auditor.run(job)
        finally:
            counting.cancel()
            await access.aclose()

    try:
        return evaluate(work, job.out.subfolder("logs"), "audit")
    except KeyboardInterrupt:
        outcome = job.unfinished("The audit was interrupted.")
        findings = news.found | {each.id: each for each in outcome.findings}
        return replace(outcome, findings=tuple(findings.values()), interrupted=True)


class _News:
    """Passes progress on, and remembers the proofs of a search that Ctrl-C may end before it reports."""

    def __init__(self, progress: Callable[[Update], None]) -> None:
        self.found: dict[str, Finding] = {}
        self._progress = progress
        self._last: Update | None = None

    def tell(self, update: Update) -> None:
        if isinstance(update, Found):
            self.found[update.finding.id] = update.finding
        if update != self._last:
            self._progress(update)
        self._last = update

    async def count(self, ledger: Ledger) -> None:
        while True:
            await asyncio.sleep(_COUNT_EVERY)
            if requests := sum(each.requests for each in ledger.spend()):
                paid = sum(each.dollars or 0 for each in ledger.spend())
                cost = f", ${paid:.2f}" if paid else ""
                self.tell(f"{counted(requests, 'request')} to models so far{cost}")


def _anchored(settings: Settings) -> Settings:
    """An evaluation and its workers have working folders of their own."""
    setup = settings.setup and named(settings.setup, settings.paths)
    return replace(
        settings,
        paths=tuple(path.absolute() for path in settings.paths),
        out=settings.out.absolute(),
        agents_file=settings.agents_file and settings.agents_file.absolute(),
        setup=f"{setup.file.absolute()}:{setup.contract or ''}" if setup else None,
        no_cache=settings.no_cache or settings.fresh,
    )


@contextmanager
def _run_of(settings: Settings, scope: Scope) -> Iterator[Path]:
    """The ledger's file. Until an audit ends, one of the same source into the same folder resumes it.

    It is in the cache, since an audited project could bring an output folder with a ledger of its own.
    """
    sources = sorted((name, source.text) for name, source in scope.project.sources.items())
    run = (sources, settings.out.resolve(), settings.auditor, settings.model, settings.base_url)
    file = cache_dir() / "spending" / f"{hashlib.sha256(ascii(run).encode()).hexdigest()[:16]}.jsonl"
    file.parent.mkdir(exist_ok=True)
    with locked(file.with_suffix(".lock"), _refuse_a_second_run):
        if settings.fresh:
            file.unlink(missing_ok=True)
        yield file


def _refuse_a_second_run() -> None:
    raise InputError("The same audit is running already. Wait for it, or give another --out.")
