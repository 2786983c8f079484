"""What the shards did, added up for each contract and system, and when finding nothing says nothing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from evmassay.base.words import counted
from evmassay.findings import ContractReport, FileCoverage, RefusedAttack, SystemReport, Unreached
from evmassay.report.model import listed
from evmassay.scenario import abi
from evmassay.search.events import Checked, Failure, Line, Skipped, Usage
from evmassay.search.review.payments import Payments
from evmassay.search.triage.refusals import MOST_REFUSALS

_CUT_OFF = "The audit was interrupted before the search could say what it had checked."
_CURES = {
    False: (
        "Make it succeed in a Foundry test, from which an audit learns.",
        "Deploy it and use it in a Foundry test, from which an audit learns.",
    ),
    True: (
        "No story from the tests makes it succeed: add a test that does so by real calls alone.",
        "Add a test that uses it as a user would, from start to end.",
    ),
}
"""For a function and for a contract, by whether the run has learned from the project's tests or set-up."""
FEW_ATTACKS = 200
"""Fewer don't even cover the openings that the search tries on a small contract."""


class Tally:
    """One contract's shards."""

    def __init__(
        self, name: str, file: str, files: Mapping[str, str] | None = None, *, has_tests: bool = False
    ) -> None:
        """`files` gives what reports call each source."""
        self.name, self._file, self._files = name, file, files or {}
        self._function_cure, self._contract_cure = _CURES[has_tests]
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
        calls, checked = sum(self.calls.values()), _merged(self._searched)
        if not self._searched and calls and not self._reasons:
            # A worker that Ctrl-C ended has made its calls, though it never gave its account.
            return ContractReport(self.name, self._file, "inconclusive", _CUT_OFF, calls=calls)
        if not self._searched or (cut_short and checked.functions and not calls):
            reason = self._reasons[min(self._reasons)] if self._reasons else cut_short
            reason = reason or "No worker was left to search it."
            return ContractReport(self.name, self._file, "skipped", reason, calls=calls)
        lines, covered = checked.lines, checked.covered
        cause = cause_of(checked, self._contract_cure)
        return ContractReport(
            self.name,
            self._file,
            "inconclusive" if cause else "searched",
            cause,
            coverage=round(len(covered) / len(lines), 4) if lines else None,
            calls=calls,
            unreached=tuple(self._unreached(checked)),
            lines=tuple(
                FileCoverage(
                    self._files.get(source, source),
                    _within(source, covered),
                    _within(source, lines - covered),
                )
                for source in sorted({source for source, _ in lines})
            ),
            attacks=checked.attacks if checked.functions else None,
            honest=tuple(sorted(checked.functions & checked.usage.honest)),
        )

    def _unreached(self, checked: Checked) -> Iterator[Unreached]:
        """A function that succeeded in any shard was reached."""
        for function in sorted(checked.functions - checked.usage.succeeded):
            failures = [each for each in checked.failures if each.function == function]
            # Shards end in any order, and the report must not depend on it.
            most = max(
                failures,
                key=lambda each: (each.caller or "", each.tries, each.reason, each.diagnosis),
                default=Failure(function, 0, "", ""),
            )
            advice = f"{most.diagnosis} {self._function_cure}".strip()
            yield Unreached(function, sum(f.tries for f in failures), most.reason, advice, most.caller)


def merged_system(bare: SystemReport, shards: Sequence[SystemReport]) -> SystemReport:
    """`shards` are in their own order, so that the report does not depend on which ended first."""
    stories = {(each.test, each.steps): each for shard in reversed(shards) for each in shard.stories}
    order = dict.fromkeys((each.test, each.steps) for shard in shards for each in shard.stories)
    refused: dict[tuple[str, str], RefusedAttack] = {}
    for each in (each for shard in shards for each in shard.refused):
        first = refused.get((each.harm, each.reason), replace(each, times=0))
        refused[each.harm, each.reason] = replace(first, times=first.times + each.times)
    return replace(
        shards[0] if shards else bare,
        recorded=bare.recorded,
        stories=tuple(stories[key] for key in order),
        attacks=sum(shard.attacks for shard in shards),
        refused=tuple(sorted(refused.values(), key=lambda each: -each.times)[:MOST_REFUSALS]),
    )


def _merged(shards: Sequence[Checked]) -> Checked:
    return Checked(
        lines=frozenset().union(*(shard.lines for shard in shards)),
        covered=frozenset().union(*(shard.covered for shard in shards)),
        functions=frozenset().union(*(shard.functions for shard in shards)),
        payable=frozenset().union(*(shard.payable for shard in shards)),
        usage=Usage.merged(shard.usage for shard in shards),
        failures=tuple(failure for shard in shards for failure in shard.failures),
        payments={signature: each for shard in shards for signature, each in shard.payments.items()},
        attacks=sum(shard.attacks for shard in shards),
    )


def _within(source: str, lines: Iterable[Line]) -> frozenset[int]:
    return frozenset(line for name, line in lines if name == source)


def cause_of(checked: Checked, cure: str) -> str | None:
    """None if the search counts. `cure` says how the user can show the search the way."""
    if not checked.functions:
        return None
    causes = []
    if checked.functions.isdisjoint(checked.usage.succeeded):
        causes.append("None of its state-changing functions succeeded.")
    elif untried := _untried_ways(checked):
        what = "got in, but none got out" if checked.usage.got_in else "got in and out"
        who = "An honest party" if checked.usage.got_in else "No honest party"
        names = listed([abi.function_name(signature) for signature in untried])
        causes.append(f"{who} {what}: {names} never moved any assets in honest use.")
    if checked.attacks < FEW_ATTACKS:
        tried = "was" if checked.attacks == 1 else "were"
        causes.append(f"Only {counted(checked.attacks, 'attack')} {tried} tried. Raise --calls or --budget.")
    elif causes:
        causes.append(cure)
    return " ".join(causes) or None


def _untried_ways(checked: Checked) -> list[str]:
    """If nobody got back what she had put in, the functions that might have let her in or out.

    There are none in a contract that holds nothing. Nor are there in a sale, a burner or a donation jar:
    there every function that can pay has been seen to, or is the owner's.
    """
    if checked.usage.got_back:
        return []
    return [each for each in sorted(checked.functions - checked.usage.paid) if _is_a_way(each, checked)]


def _is_a_way(signature: str, checked: Checked) -> bool:
    usage, code = checked.usage, checked.payments[signature]
    if not code.ends_well:
        return False
    if signature in usage.succeeded:
        # Such as a withdrawal that has only ever paid nothing.
        takes = usage.inside or checked.payable or any(each.tokens for each in checked.payments.values())
        return _pays(code) and signature in usage.public and bool(takes) and not usage.got_paid
    if any(failure.function == signature and failure.is_guarded for failure in checked.failures):
        # Such as an arbiter's release, but not the rescue of a kind of asset that was never there.
        reaches = (code.ether and "ether" in usage.inside) or (code.tokens and "tokens" in usage.inside)
        return reaches and not usage.got_paid
    if _pays(code) or code.delegates:
        return True
    if usage.got_in:
        return code.calls
    return signature in checked.payable and any(map(_pays, checked.payments.values()))


def _pays(code: Payments) -> bool:
    return code.ether or code.tokens
