"""`assay verify`, from the files that were named to verdicts and proofs on disk."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from evmassay.auditing.config import settings_for
from evmassay.auditing.scope import scope_of
from evmassay.auditors.agent.ascent import is_graver
from evmassay.auditors.agent.limit import CpuLimitExceeded, limited
from evmassay.auditors.protocol import Scope
from evmassay.auditors.settings import Settings
from evmassay.auditors.verify.verdicts import Judge, Judged
from evmassay.base.progress import working
from evmassay.base.words import explain
from evmassay.errors import InputError
from evmassay.findings import Finding, Outcome
from evmassay.report.folder import OutFolder
from evmassay.report.model import Report
from evmassay.report.verdicts import PocVerdict
from evmassay.solidity import files
from evmassay.solidity.project import Source
from evmassay.system.poc import loading
from evmassay.system.poc.running import Run, Unrun, name_of, runs
from evmassay.system.recording.choice import Choice


@dataclass(frozen=True)
class Wanted:
    file: Path
    test: str = ""
    """A function, a contract or `Contract.function`. Globs work."""


def wanted_by(argument: str) -> Wanted:
    """`FILE` or `FILE:TEST`."""
    file, colon, test = argument.partition(".sol:")
    if not colon or os.path.lexists(argument):
        return Wanted(Path(argument))
    return Wanted(Path(f"{file}.sol"), test.removesuffix("()").replace("::", ".").replace(":", "."))


class Verifier:
    def __init__(self, attackers: Sequence[str], against: Path | None, given: Mapping[str, Any]) -> None:
        """`given` holds the audit's options that the user has set."""
        self._attackers, self._against, self._given = attackers, against and files.locate(against), given
        self._findings: dict[str, Finding] = {}
        self._sources: dict[str, Source] = {}

    def verdicts(self, every: Sequence[Wanted]) -> tuple[list[PocVerdict], Report]:
        """Tests of one cause share the gravest of their findings. The report holds the sources."""
        found = [verdict for wanted in dict.fromkeys(every) for verdict in self._of_file(wanted)]
        shared = [replace(v, finding=self._findings[v.finding.id]) if v.finding else v for v in found]
        return shared, Report(Outcome(tuple(self._findings.values()), ()), self._sources)

    def _of_file(self, wanted: Wanted) -> Iterator[PocVerdict]:
        name = str(wanted.file)
        try:
            if not wanted.file.is_file():
                problem = "is a folder" if wanted.file.is_dir() else "does not exist"
                raise InputError(f"{name} {problem}. Name a .sol file with a Foundry test.")
            settings = settings_for((loading.home_of(wanted.file),), self._given)
            placed = loading.placed(wanted.file, self._against, settings.load_options)
            compiled = loading.compiled(placed)
        except InputError as error:
            yield PocVerdict(name, "", "not judged", str(error))
            return
        settings = replace(settings, paths=placed.audited, contracts=())
        judge = Judge(name, self._attackers, settings.seed, lambda run: self._scope(run, settings), {})
        is_found = False
        for run in runs(compiled, Choice((wanted.test,) if wanted.test else ())):
            is_found = True
            if isinstance(run, Unrun):
                yield PocVerdict(name, run.name, "not judged", run.cause)
            else:
                yield self._kept(self._judged(judge, run), settings)
        if not is_found:
            offered = (e["name"] for each in compiled.tests for e in each.abi if e["type"] == "function")
            tests = ", ".join(each for each in offered if each.startswith("test"))
            cure = f"Choose from: {tests}." if tests else "Add a function whose name starts with test."
            yield PocVerdict(
                name, "", "not judged", f"It has no test{f' {wanted.test}' if wanted.test else ''}. {cure}"
            )

    def _judged(self, judge: Judge, run: Run) -> Judged:
        """One test's failure must not cost the others their verdicts."""
        blank = PocVerdict(judge.file, name_of(run.test, run.function), "not judged")
        try:
            with working(f"Judging {blank.test}"), limited():
                return judge.judged(run)
        except CpuLimitExceeded as error:
            return Judged(replace(blank, reason=f"The prover was stopped: {error}"))
        except InputError as error:
            return Judged(replace(blank, reason=str(error)))
        except Exception as error:
            if os.environ.get("ASSAY_DEBUG") == "1":
                raise
            return Judged(replace(blank, reason=f"A failure of ours: {explain(error)}", is_fault=True))

    def _scope(self, run: Run, settings: Settings) -> Scope:
        scope = scope_of(run.project, settings)
        self._sources |= scope.sources_by_file
        return scope

    def _kept(self, judged: Judged, settings: Settings) -> PocVerdict:
        finding, proof = judged.ascent.finding, judged.ascent.files
        earlier = self._findings.get(finding.id) if finding else None
        if finding and proof and (earlier is None or is_graver(finding, earlier)):
            out = OutFolder.prepare(settings.out, settings.paths)
            folder = out.write_proof(finding, proof, earlier.proof if earlier else None)
            self._findings[finding.id] = replace(finding, proof=folder)
        return judged.verdict
