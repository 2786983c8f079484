"""Gives Slither the contracts in few runs, yet so that no file's fault costs another its result.

All checks of high, medium and low impact run. The project's Slither config and `slither-disable` comments
have no effect.
"""

from collections.abc import Sequence

from evmassay.auditors.claims import Claim, outcome_of
from evmassay.auditors.protocol import Auditor, Job, Scope
from evmassay.auditors.settings import Settings
from evmassay.auditors.slither.program import NotAnalysed, analyse, version
from evmassay.auditors.slither.results import claims_of
from evmassay.base.progress import working
from evmassay.base.words import counted
from evmassay.findings import Outcome
from evmassay.solidity.graph import closure
from evmassay.solidity.project import Artifact, Project, Source
from evmassay.solidity.settings import CompilerSettings
from evmassay.solidity.syntax import header


class SlitherAuditor(Auditor):
    def check(self, settings: Settings) -> None:
        version()

    async def audit(self, job: Job) -> Outcome:
        scope = job.scope
        claims: list[Claim] = []
        unread = {target.key: "The audit was interrupted." for target in scope.targets}
        pending, interrupted = _batches(scope), False
        while pending and not interrupted:
            batch = pending.pop(0)
            try:
                with working(f"Running Slither on {counted(len(batch), 'contract')}"):
                    results = analyse(_sources(scope.project, batch), _settings(batch[0]))
                claims += list(claims_of(results, batch, scope))
                for target in batch:
                    del unread[target.key]
            except NotAnalysed as error:
                if halves := _halves(batch):
                    pending += halves
                else:
                    unread.update({target.key: str(error) for target in batch})
            except KeyboardInterrupt:
                interrupted = True
        return outcome_of(f"Slither {version()}", scope, claims, unread, interrupted=interrupted)


def _batches(scope: Scope) -> list[list[Artifact]]:
    """Namesakes are kept apart: together, Slither confuses them and reports the name as a fault."""
    batches: list[list[Artifact]] = []
    for file in _by_file(scope.targets):
        fitting = (
            batch
            for batch in batches
            if _settings(batch[0]) == _settings(file[0]) and _has_no_namesakes(scope.project, batch + file)
        )
        if batch := next(fitting, None):
            batch += file
        else:
            batches.append(file)
    return batches


def _has_no_namesakes(project: Project, targets: Sequence[Artifact]) -> bool:
    names = [name for source in _sources(project, targets) for name in header(source.text).kinds]
    return len(names) == len(set(names))


def _by_file(targets: Sequence[Artifact]) -> list[list[Artifact]]:
    files: dict[str, list[Artifact]] = {}
    for target in targets:
        files.setdefault(target.source, []).append(target)
    return list(files.values())


def _halves(batch: Sequence[Artifact]) -> list[list[Artifact]]:
    """A single file has none."""
    files = _by_file(batch)
    middle = len(files) // 2
    parts = (files[:middle], files[middle:]) if middle else ()
    return [[target for file in part for target in file] for part in parts]


def _sources(project: Project, targets: Sequence[Artifact]) -> list[Source]:
    names = {name for target in targets for name in closure(project.sources, target.source)}
    return [project.sources[name] for name in sorted(names)]


def _settings(target: Artifact) -> CompilerSettings:
    plain = CompilerSettings(target.compiler, target.evm_version, target.optimize, target.via_ir)
    return target.settings or plain


AUDITOR = SlitherAuditor
