"""From many discoveries to one finding a cause, climbing the ladder while the search goes on."""

import queue
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import takewhile

from evmassay.auditors.protocol import Scope
from evmassay.auditors.search.attempt import Attempt
from evmassay.auditors.updates import Found, Update
from evmassay.findings import SEVERITIES, Finding, Refused
from evmassay.proof.ladder import Climb
from evmassay.report.folder import OutFolder
from evmassay.search.events import Discovery, Task


@dataclass
class _Attempts:
    """The attempts on one cause, best first."""

    attempts: list[Attempt] = field(default_factory=list)
    climbing: bool = False
    winner: Attempt | None = None
    finding: Finding | None = None

    @property
    def best(self) -> Attempt | None:
        return next((each for each in self.attempts if not (each.climbed and each.climbed.refusal)), None)

    @property
    def passed_over(self) -> list[Attempt]:
        """Whether one that ranks after the winner was tried depends on timing, so reports omit those."""
        return list(takewhile(lambda attempt: attempt is not self.winner, self.attempts))


class Proving:
    """Only the climbs run on other threads."""

    def __init__(self, scope: Scope, out: OutFolder, progress: Callable[[Update], None]) -> None:
        self._scope, self._out, self._progress = scope, out, progress
        self._cases: dict[str, _Attempts] = {}
        self._arrivals = 0
        self._done: queue.SimpleQueue[tuple[_Attempts, Attempt, Climb]] = queue.SimpleQueue()

    def add(self, task: Task, discovery: Discovery) -> None:
        if discovery.cause.artifact not in self._scope.answerable:
            return
        self._arrivals += 1
        order = (discovery.rank, task.group.key, task.shard, self._arrivals)
        attempts = self._case_of(discovery).attempts
        if twin := next((attempt for attempt in attempts if attempt.discovery == discovery), None):
            twin.order = min(twin.order, order)
        else:
            attempts.append(Attempt(discovery, self._scope, order))
        attempts.sort(key=lambda attempt: attempt.order)

    def _case_of(self, discovery: Discovery) -> _Attempts:
        """Workers that meet one bug at the same time may blame two of the functions that it takes."""
        for case in self._cases.values():
            known = [attempt.discovery for attempt in case.attempts]
            if any(each.cause.key == discovery.cause.key or each.is_twin_of(discovery) for each in known):
                return case
        return self._cases.setdefault(discovery.cause.key, _Attempts())

    @property
    def climbing(self) -> int:
        return sum(case.climbing for case in self._cases.values())

    @property
    def found(self) -> int:
        return sum(case.winner is not None for case in self._cases.values())

    def advance(self, threads: int, *, settle: bool) -> None:
        """Start climbs. Until it is time to `settle`, a cause that has a proof is not climbed again."""
        for case in self._cases.values():
            best = case.best
            if case.climbing or best is None or best is case.winner or (case.winner and not settle):
                continue
            if best.climbed:
                self._publish(case, best)
            elif self.climbing < threads:
                case.climbing = True
                threading.Thread(target=self._climb, args=(case, best), daemon=True).start()

    def collect(self, seconds: float = 0) -> None:
        try:
            case, attempt, climbed = self._done.get(timeout=seconds)
        except queue.Empty:
            return
        case.climbing, attempt.climbed = False, climbed
        if not climbed.refusal:
            self._publish(case, attempt)

    def results(self) -> tuple[list[Finding], list[Refused], list[str]]:
        """Findings, refusals and faults. A cause whose climb has not ended is reported as it stands."""
        while not self._done.empty():
            self.collect()
        cases = [case for _, case in sorted(self._cases.items())]
        for case in cases:
            if case.winner is None and case.best:
                self._publish(case, case.best)
        findings = [case.finding for case in cases if case.finding]
        findings.sort(key=lambda f: (-SEVERITIES.index(f.severity), f.file, f.line, f.id))
        refused = [refusal for case in cases for each in case.passed_over if (refusal := each.refused)]
        faults = [fault for case in cases if case.winner for fault in case.winner.faults]
        return findings, list(dict.fromkeys(refused)), faults

    def _climb(self, case: _Attempts, attempt: Attempt) -> None:
        self._done.put((case, attempt, attempt.climb()))

    def _publish(self, case: _Attempts, attempt: Attempt) -> None:
        if attempt.faults and case.winner and not case.winner.faults:
            # A proof that was run is worth more than a shorter one that could not be.
            case.attempts.remove(attempt)
            return
        earlier, finding = case.finding, attempt.finding()
        try:
            folder = self._out.write_proof(finding, attempt.files(), earlier.proof if earlier else None)
            finding = replace(finding, proof=folder)
        except Exception as error:
            attempt.failed("written", error)
            if case.winner and earlier and earlier.proof:
                # The longer proof of the same cause is still whole on the disk.
                case.attempts.remove(attempt)
                case.winner.faults += attempt.faults
                return
        case.winner, case.finding = attempt, finding
        if earlier is None:
            self._progress(Found(finding))
