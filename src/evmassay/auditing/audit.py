"""One audit, from paths to findings."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from evmassay.auditing.baseline import load_baseline
from evmassay.auditing.catalogue import auditor_for
from evmassay.auditing.changes import narrowed
from evmassay.auditing.config import settings_for
from evmassay.auditing.git import fork_point
from evmassay.auditing.notes import notes_on
from evmassay.auditing.places import shared_folder, top_of
from evmassay.auditing.scope import scope_of, skipped_functions
from evmassay.auditing.suppression import suppressed
from evmassay.auditors import uses_model
from evmassay.auditors.protocol import Job, Scope
from evmassay.auditors.settings import DEFAULT_AUDITOR, DEFAULT_OUT, MODEL_OPTIONS, OPTIONS, Settings
from evmassay.auditors.updates import Update
from evmassay.base.progress import reporting
from evmassay.errors import AssayError
from evmassay.findings import Outcome
from evmassay.models.plan import Planned
from evmassay.report.folder import OutFolder, set_reports_aside
from evmassay.report.model import Report
from evmassay.solidity.load import load_project
from evmassay.system.setup.named import named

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
    tests: Names | None = None,
    no_tests: bool = False,
    fresh: bool = False,
    cluster: str | None = None,
    baseline: StrPath | None = None,
    update_baseline: bool = False,
    no_suppress: bool = False,
    config: StrPath | None = None,
    no_config: bool = False,
    out: StrPath | None = None,
    auditor: str = DEFAULT_AUDITOR,
    progress: Callable[[Update], None] | None = None,
    **model_options: object,
) -> Outcome:
    """Audit .sol files or folders as `assay audit` does, writing proofs and reports into `out`.

    The keywords are the flags with underscores, except `contracts`, `remappings`, `agents_file`,
    `model_args`, `prices` and `roles`. There is none for --format, --verbose, --fail-on, --plan or
    --allow-skipped.

    A keyword that is None takes its value from the project's assay.toml, or else its default.
    `model_options` are the fields of `ModelSettings`, such as `model`, `base_url` and `max_cost`.
    Prints nothing: `progress`, which may be called from another thread, gets updates that `str` words.
    Raises `InputError` when there is nothing to search, and `ToolError` when a tool is missing.
    After Ctrl-C it returns what was found, with `interrupted` set.
    """
    stated = {**locals(), **model_options}
    if unknown := sorted(model_options.keys() - MODEL_OPTIONS.keys()):
        raise TypeError(f"audit() got an unexpected keyword argument {unknown[0]!r}")
    keywords = {name: value for name, value in stated.items() if name in OPTIONS and value is not None}
    paths = [path_or_paths] if isinstance(path_or_paths, str | os.PathLike) else path_or_paths
    given = {name: OPTIONS[name].typed(value) for name, value in keywords.items()}
    return run(settings_of_run(tuple(map(Path, paths)), given), progress or (lambda update: None)).outcome


def settings_of_run(paths: tuple[Path, ...], given: Mapping[str, Any]) -> Settings:
    """A run that ends here has failed like any other, and leaves no report that could pass for its own."""
    try:
        return settings_for(paths, given)
    except AssayError:
        out = given.get("out", Path(DEFAULT_OUT))
        if not given.get("plan") and ("out" in given or not out.is_symlink()):
            set_reports_aside(out)
        raise


def run(settings: Settings, progress: Callable[[Update], None]) -> Report:
    set_reports_aside(settings.out)
    # What can be wrong with these is said before any time is spent.
    baseline = settings.baseline and load_baseline(settings.baseline, updating=settings.update_baseline)
    load = _loader(settings)

    with reporting(progress), _opened(settings) as audit_of:
        scope, notes = load()
        out = OutFolder.prepare(settings.out, audited=[*settings.paths, *scope.paths])
        if scope.targets:
            outcome = audit_of(Job(scope, settings, out, progress=progress))
        else:
            outcome = Outcome((), scope.skipped, seed=settings.seed)

    outcome = replace(outcome, notes=(*notes, *outcome.notes))
    if not settings.no_suppress:
        outcome = suppressed(outcome, scope.sources_by_file)
    if baseline:
        outcome = baseline.applied(outcome, scope, settings)
    return out.write_reports(Report(outcome, scope.sources_by_file, top_of(shared_folder(settings.paths))))


def plan(settings: Settings, progress: Callable[[Update], None]) -> tuple[Planned, ...]:
    """What the audit may ask of models. Nothing is sent, and nothing written to `out`."""
    if not uses_model(settings.auditor):
        return ()
    with reporting(progress):
        auditor = auditor_for(settings)
        scope, _ = _loader(settings)()

    from evmassay.auditing.evaluation import budget_of  # It loads Inspect.

    return budget_of(auditor, settings, scope) if scope.targets else ()


@contextmanager
def _opened(settings: Settings) -> Iterator[Callable[[Job], Outcome]]:
    """It is opened before compiling, so that it can refuse at once, or get ready meanwhile."""
    auditor = auditor_for(settings)
    if uses_model(settings.auditor):
        from evmassay.auditing.evaluation import evaluating  # It loads Inspect.

        with evaluating(auditor, settings) as audit_of:
            yield audit_of
        return
    auditor.check(settings)
    with auditor.opened(settings):
        yield auditor.run_here


def _loader(settings: Settings) -> Callable[[], tuple[Scope, list[str]]]:
    """Checks the options at once, and leaves the compiling for later."""
    ref = settings.changed_since
    base = fork_point(shared_folder(settings.paths), ref) if ref else None
    also = (named(settings.setup, settings.paths).file,) if settings.setup and settings.deploys else ()

    def load() -> tuple[Scope, list[str]]:
        options = replace(settings.load_options, also=also)
        scope = scope_of(load_project(settings.paths, options), settings)
        notes = list(notes_on(scope, settings))
        if base and ref:
            scope, left_out = narrowed(scope, base, ref)
            notes.append(left_out)
        if settings.deploys:
            notes += skipped_functions(scope)
        return scope, notes

    return load
