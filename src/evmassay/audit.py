"""One audit, from paths to findings."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from evmassay.auditors import open_auditor
from evmassay.auditors.protocol import Update
from evmassay.auditors.scope import scope_of
from evmassay.auditors.settings import DEFAULT_AUDITOR, DEFAULT_OUT, Settings, usable_cores
from evmassay.findings import Outcome
from evmassay.report.folder import OutFolder
from evmassay.report.model import Report
from evmassay.solidity.load import load_project
from evmassay.toolchain.progress import reporting

StrPath = str | os.PathLike[str]


def audit(
    path_or_paths: StrPath | Iterable[StrPath],
    *,
    budget: float | None = None,
    budget_each: float | None = None,
    calls: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    contracts: str | Iterable[str] = (),
    out: StrPath = DEFAULT_OUT,
    auditor: str = DEFAULT_AUDITOR,
    progress: Callable[[Update], None] | None = None,
) -> Outcome:
    """Audit .sol files or folders as `assay audit` does, writing proofs and reports into `out`.

    Prints nothing: `progress`, which may be called from another thread, gets updates that `str` words.
    Raises `InputError` when there is nothing to search, and `ToolError` when a tool is missing.
    After Ctrl-C it returns what was found, with `interrupted` set.
    """
    paths = [path_or_paths] if isinstance(path_or_paths, str | os.PathLike) else path_or_paths
    settings = Settings(
        paths=tuple(map(Path, paths)),
        budget=budget,
        budget_each=budget_each,
        calls=calls,
        seed=seed,
        jobs=usable_cores() if jobs is None else jobs,
        contracts=(contracts,) if isinstance(contracts, str) else tuple(contracts),
        out=Path(out),
        auditor=auditor,
    )
    return run(settings, progress or (lambda update: None)).outcome


def run(settings: Settings, progress: Callable[[Update], None]) -> Report:
    with reporting(progress), open_auditor(settings) as auditor:
        scope = scope_of(load_project(settings.paths), settings)
        out = OutFolder.prepare(settings.out, audited=[*settings.paths, *scope.paths])
        report = Report(auditor.audit(scope, out, progress), scope.sources_by_file)
    return out.write_reports(report)
