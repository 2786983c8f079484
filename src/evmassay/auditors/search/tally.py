"""What the shards of each contract did, added up."""

from collections.abc import Iterable, Iterator, Mapping

from evmassay.findings import ContractReport, FileCoverage, Unreached
from evmassay.search.events import Checked, Line, Skipped

FEW_ATTACKS = 200


class Tally:
    """One contract's shards."""

    def __init__(self, name: str, file: str, files: Mapping[str, str] | None = None) -> None:
        """`files` gives what reports call each source."""
        self.name, self._file, self._files = name, file, files or {}
        self.calls: dict[int, int] = {}
        """Its share of the calls of each shard of its group."""
        self._searched: list[Checked] = []
        self._reasons: dict[int, str] = {}

    def record(self, shard: int, event: Checked | Skipped) -> None:
        if isinstance(event, Skipped):
            self._reasons[shard] = event.reason
        else:
            self._searched.append(event)

    def report(self, cut_short: str | None) -> ContractReport:
        """`cut_short` says why the run ended early, if it did."""
        calls = sum(self.calls.values())
        finished = bool(self._searched and (calls or not cut_short or self._searched[0].attacks is None))
        # A worker that Ctrl-C ended has made its calls, though it never gave its coverage.
        begun = calls > 0 and bool(self._searched or not self._reasons)
        if not (finished or begun):
            reason = self._reasons[min(self._reasons)] if self._reasons else cut_short
            reason = reason or "No worker was left to search it."
            return ContractReport(self.name, self._file, "skipped", reason, calls=calls)
        lines = _union(shard.lines for shard in self._searched)
        covered = _union(shard.covered for shard in self._searched) & lines
        coverage = round(len(covered) / len(lines), 4) if lines else None
        return ContractReport(
            self.name,
            self._file,
            "searched",
            self._shortfall(),
            coverage=coverage,
            calls=calls,
            unreached=tuple(self._unreached()),
            lines=tuple(
                FileCoverage(
                    self._files.get(source, source),
                    _within(source, covered),
                    _within(source, lines - covered),
                )
                for source in sorted({source for source, _ in lines})
            ),
        )

    def _shortfall(self) -> str | None:
        counts = [shard.attacks for shard in self._searched if shard.attacks is not None]
        if not counts or sum(counts) >= FEW_ATTACKS:
            return None
        return f"Only {sum(counts)} attacks were tried, which says little. Raise --calls or --budget."

    def _unreached(self) -> Iterator[Unreached]:
        """A function that succeeded in any shard was reached."""
        shards = [{each.function: each for each in shard.unreached} for shard in self._searched]
        for function in sorted(shards[0] if shards else ()):
            if all(function in shard for shard in shards):
                failures = [shard[function] for shard in shards]
                # Shards end in any order, and the report must not depend on it.
                most = max(failures, key=lambda each: (each.tries, each.reason, each.advice))
                yield Unreached(function, sum(each.tries for each in failures), most.reason, most.advice)


def _within(source: str, lines: Iterable[Line]) -> frozenset[int]:
    return frozenset(line for name, line in lines if name == source)


def _union(sets: Iterable[frozenset[Line]]) -> frozenset[Line]:
    return frozenset[Line]().union(*sets)
