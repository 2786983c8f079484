"""Looking for broken properties and failing asserts, which only the user's own set-up brings."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.chain.machine import Receipt
from evmassay.proof.case import Case
from evmassay.proof.harms.property import panicking
from evmassay.proof.verdict import Harm
from evmassay.scenario.model import Call
from evmassay.scenario.properties import BROKEN, HOLDS, failed_assert, verdicts
from evmassay.scenario.stage import Stage


class Watch:
    """The properties that hold at the end of one story, where the stage must stand."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._origin = stage, stage.scenario.state.origin
        self._holding = tuple(f.signature for f in self._origin.properties) if self._origin else ()
        self._holding = tuple(s for s, now in zip(self._holding, self._read(), strict=True) if now == HOLDS)

    def _read(self) -> list[int]:
        return (
            verdicts(self._stage.chain, self._origin, self._holding) if self._origin and self._holding else []
        )

    def is_broken(self) -> bool:
        return BROKEN in self._read()

    def failed_assert(self, call: Call, receipt: Receipt) -> Call | None:
        """The step that says so, if an assert has failed in this call."""
        has_failed = (
            self._origin and self._origin.is_named and not receipt.ok and receipt.output == failed_assert()
        )
        return replace(call, panics=True, label=None) if has_failed else None


def breakers(case: Case, harm: Harm) -> Iterator[Call]:
    """The call whose assert fails, or the last one into the audited code before the property does."""
    steps = case.scenario.steps
    if call := panicking(steps):
        yield call
        return
    broken = next(
        n for n in range(len(steps) + 1) if case.at(steps[:n]).maybe(harm.gauges[0].value) or n == len(steps)
    )
    calls = [s for s in steps[:broken] if isinstance(s, Call) and s.target in case.stage.audited]
    yield from sorted(calls, key=case.scenario.is_attack)[::-1]
