"""One audit, from paths to findings."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from evmassay.auditors import open_auditor
from evmassay.auditors.baseline import load_baseline
from evmassay.auditors.changes import narrowed
from evmassay.auditors.config import settings_for
from evmassay.auditors.git import fork_point
from evmassay.auditors.places import shared_folder, top_of
from evmassay.auditors.protocol import Update
from evmassay.auditors.scope import notes_on, scope_of
from evmassay.auditors.settings import DEFAULT_AUDITOR, OPTIONS, Settings
from evmassay.auditors.suppression import suppressed
from evmassay.findings import Outcome
from evmassay.report.folder import OutFolder
from evmassay.report.model import Report
from evmassay.solidity.load import LoadOptions, load_project
from evmassay.toolchain.progress import reporting
from evmassay.world.setup.named import named

StrPath = str | os.PathLike[str]
Names = str | Iterable[str]


def audit(
    path_or_paths: StrPath | Iterable[StrPath],
    *,
    budget: float | None = None,
    budget_each: float | None = None,
    calls: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    contracts: Names | None = None,
    include: Names | None = None,
    exclude: Names | None = None,
    remappings: Names | None = None,
    profile: str | None = None,
    changed_since: str | None = None,
    setup: str | None = None,
    fresh: bool = False,
    baseline: StrPath | None = None,
    update_baseline: bool = False,
    no_suppress: bool = False,
    config: StrPath | None = None,
    no_config: bool = False,
    out: StrPath | None = None,
    auditor: str = DEFAULT_AUDITOR,
    progress: Callable[[Update], None] | None = None,
) -> Outcome:
    """Audit .sol files or folders as `assay audit` does, writing proofs and reports into `out`.

    A keyword that is None takes its value from the project's assay.toml, or else its default.
    Prints nothing: `progress`, which may be called from another thread, gets updates that `str` words.
    Raises `InputError` when there is nothing to search, and `ToolError` when a tool is missing.
    After Ctrl-C it returns what was found, with `interrupted` set.
    """
    keywords = {name: value for name, value in locals().items() if name in OPTIONS and value is not None}
    paths = [path_or_paths] if isinstance(path_or_paths, str | os.PathLike) else path_or_paths
    given = {name: OPTIONS[name].typed(value) for name, value in keywords.items()}
    return run(settings_for(tuple(map(Path, paths)), given), progress or (lambda update: None)).outcome


def run(settings: Settings, progress: Callable[[Update], None]) -> Report:
    folder, ref = shared_folder(settings.paths), settings.changed_since
    # What can be wrong with these is said before any time is spent.
    baseline = settings.baseline and load_baseline(settings.baseline, updating=settings.update_baseline)
    base = fork_point(folder, ref) if ref else None
    also = (named(settings.setup, settings.paths).file,) if settings.setup and settings.deploys else ()

    with reporting(progress), open_auditor(settings) as auditor:
        options = LoadOptions(settings.include, settings.exclude, settings.remappings, settings.profile, also)
        scope = scope_of(load_project(settings.paths, options), settings)
        notes = list(notes_on(scope, settings))
        if base and ref:
            scope, left_out = narrowed(scope, base, ref)
            notes.append(left_out)
        out = OutFolder.prepare(settings.out, audited=[*settings.paths, *scope.paths])
        if scope.targets:
            outcome = auditor.audit(scope, out, progress)
        else:
            outcome = Outcome((), scope.skipped, seed=settings.seed)

    outcome = replace(outcome, notes=(*notes, *outcome.notes))
    if not settings.no_suppress:
        outcome = suppressed(outcome, scope.sources_by_file)
    if baseline:
        outcome = baseline.applied(outcome, scope, settings)
    return out.write_reports(Report(outcome, scope.sources_by_file, top_of(folder)))
