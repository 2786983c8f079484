"""From many discoveries to one finding a cause, climbing the ladder while the search goes on."""

import queue
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from evmassay.auditors.protocol import Found, Update
from evmassay.auditors.scope import Scope
from evmassay.auditors.search.describe import contract_of, describe
from evmassay.errors import AssayError
from evmassay.findings import SEVERITIES, Evidence, Finding, Refused
from evmassay.proof.ladder import climb
from evmassay.proof.verdict import Refusal
from evmassay.report.folder import OutFolder
from evmassay.report.model import explain
from evmassay.search.events import Discovery, Task
from evmassay.toolchain.cache import scratch

_NOT_CLIMBED = "The audit was interrupted before its Foundry project was written and run."


@dataclass(frozen=True)
class _Climbed:
    evidence: Evidence = "synthetic"
    refusal: Refusal | None = None
    notes: tuple[str, ...] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)
    fault: str | None = None


@dataclass
class _Candidate:
    order: tuple[tuple[int, ...], str, int, int]
    """Rank, target, shard, and place in its shard: nothing that depends on timing."""
    discovery: Discovery
    climbed: _Climbed | None = None

    @property
    def refused(self) -> bool:
        return bool(self.climbed and self.climbed.refusal)


@dataclass
class _Case:
    """The discoveries of one cause, best first."""

    candidates: list[_Candidate] = field(default_factory=list)
    climbing: bool = False
    published: _Candidate | None = None
    folder: Path | None = None

    @property
    def best(self) -> _Candidate | None:
        return next((candidate for candidate in self.candidates if not candidate.refused), None)


class Proving:
    """Only the climbs run on other threads."""

    def __init__(self, scope: Scope, out: OutFolder, progress: Callable[[Update], None]) -> None:
        self._scope, self._out, self._progress = scope, out, progress
        self._cases: dict[str, _Case] = {}
        self._arrivals = 0
        self._done: queue.SimpleQueue[tuple[_Case, _Candidate, _Climbed]] = queue.SimpleQueue()

    def add(self, task: Task, discovery: Discovery) -> None:
        if discovery.cause.artifact not in self._scope.answerable:
            return
        self._arrivals += 1
        case = self._cases.setdefault(discovery.cause.key, _Case())
        candidate = _Candidate((discovery.rank, task.target, task.shard, self._arrivals), discovery)
        twin = next((other for other in case.candidates if other.discovery == discovery), None)
        if twin:
            twin.order = min(twin.order, candidate.order)
        else:
            case.candidates.append(candidate)
        case.candidates.sort(key=lambda candidate: candidate.order)

    @property
    def climbing(self) -> int:
        return sum(case.climbing for case in self._cases.values())

    @property
    def found(self) -> int:
        return sum(case.published is not None for case in self._cases.values())

    def advance(self, threads: int, *, settle: bool) -> None:
        """Start climbs. Until it is time to `settle`, a cause that has a proof waits for a better one."""
        for case in self._cases.values():
            best = case.best
            due = best and not best.climbed and not case.climbing and (settle or not case.published)
            if due and self.climbing < threads:
                case.climbing = True
                threading.Thread(target=self._climb, args=(case, best), daemon=True).start()

    def collect(self, seconds: float = 0) -> None:
        with suppress(queue.Empty):
            case, candidate, climbed = self._done.get(timeout=seconds)
            case.climbing, candidate.climbed = False, climbed
            if not climbed.refusal:
                self._publish(case, candidate, climbed)

    def results(self) -> tuple[list[Finding], list[Refused], list[str]]:
        """Findings, refusals, faults. Refusals ranked after a winner depend on timing, and are dropped."""
        findings, refused, faults = [], [], []
        for _, case in sorted(self._cases.items()):
            winner = case.published or case.best
            for candidate in case.candidates:
                if candidate is winner:
                    break
                if candidate.climbed and (refusal := candidate.climbed.refusal):
                    cause = candidate.discovery.cause
                    rung: Evidence = "live" if candidate.climbed.evidence == "standalone" else "standalone"
                    refused.append(Refused(contract_of(cause), cause.function, rung, refusal.reason))
            if winner:
                findings.append(self._finding(winner, case.folder))
                faults += [winner.climbed.fault] if winner.climbed and winner.climbed.fault else []
        findings.sort(key=lambda f: (-SEVERITIES.index(f.severity), f.file, f.line, f.id))
        return findings, list(dict.fromkeys(refused)), faults

    def _climb(self, case: _Case, candidate: _Candidate) -> None:
        try:
            climbed = _climb_aside(candidate.discovery, self._scope)
        except BaseException as error:  # The loop waits for an answer, even after a Rust panic.
            climbed = _unclimbed(error, {})
        self._done.put((case, candidate, climbed))

    def _publish(self, case: _Case, candidate: _Candidate, climbed: _Climbed) -> None:
        first = case.published is None
        if climbed.fault and case.published and case.published.climbed and not case.published.climbed.fault:
            return
        case.published, earlier = candidate, case.folder
        try:
            case.folder = self._out.write_proof(self._finding(candidate, None), climbed.files, earlier)
        except AssayError as error:
            case.folder, candidate.climbed = None, replace(climbed, fault=str(error))
        if first:
            self._progress(Found(self._finding(candidate, case.folder)))

    def _finding(self, candidate: _Candidate, folder: Path | None) -> Finding:
        climbed = candidate.climbed or _Climbed(notes=(_NOT_CLIMBED,))
        return replace(
            describe(candidate.discovery, self._scope, climbed.evidence, climbed.notes), proof=folder
        )


def _climb_aside(discovery: Discovery, scope: Scope) -> _Climbed:
    """In the cache, so that a proof that is refused or cut short never touches the output folder."""
    sources = {name: source.text for name, source in scope.project.sources.items()}
    with scratch("climb-") as parent:
        folder = parent / "proof"
        try:
            result = climb(discovery.proof, folder, title=discovery.cause.title, sources=sources)
        except AssayError as error:
            return _unclimbed(error, _read(folder))
        return _Climbed(result.evidence, result.refusal, tuple(result.notes), _read(folder))


def _unclimbed(error: BaseException, files: Mapping[str, bytes]) -> _Climbed:
    note = "It could not be checked under forge and anvil; see the faults."
    return _Climbed(notes=(note,), files=files, fault=f"A proof could not be checked: {explain(error)}")


def _read(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
