"""What the shards of each contract did, added up."""

from collections.abc import Iterable

from evmassay.findings import ContractReport
from evmassay.search.events import Line, Progress, Searched, Skipped


class Tally:
    """One contract's shards."""

    def __init__(self, name: str, file: str) -> None:
        self.name, self._file = name, file
        self.calls: dict[int, int] = {}
        self._searched: list[Searched] = []
        self._reasons: dict[int, str] = {}

    def record(self, shard: int, event: Progress | Searched | Skipped) -> None:
        if isinstance(event, Skipped):
            self._reasons[shard] = event.reason
            return
        self.calls[shard] = event.calls
        if isinstance(event, Searched):
            self._searched.append(event)

    def report(self, cut_short: str | None) -> ContractReport:
        """`cut_short` says why the run ended early, if it did."""
        calls = sum(self.calls.values())
        finished = bool(self._searched) and not cut_short
        # A worker that Ctrl-C ended has made its calls, though it never gave its coverage.
        begun = calls > 0 and bool(self._searched or not self._reasons)
        if not (finished or begun):
            reason = self._reasons[min(self._reasons)] if self._reasons else cut_short
            reason = reason or "No worker was left to search it."
            return ContractReport(self.name, self._file, "skipped", reason, calls=calls)
        lines = _union(shard.lines for shard in self._searched)
        covered = _union(shard.covered for shard in self._searched) & lines
        coverage = round(len(covered) / len(lines), 4) if lines else None
        return ContractReport(self.name, self._file, "searched", coverage=coverage, calls=calls)


def _union(sets: Iterable[frozenset[Line]]) -> frozenset[Line]:
    return frozenset[Line]().union(*sets)
