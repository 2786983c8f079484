"""One run of a test, from its trace to its verdict."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from evmassay.auditors.agent.ascent import Ascent, Provenance, ascend
from evmassay.auditors.agent.proposal import own_contracts
from evmassay.auditors.protocol import Scope
from evmassay.auditors.verify.hearing import Heard, hear
from evmassay.auditors.verify.objections import Objection
from evmassay.findings import Finding
from evmassay.proof.usage import Sources
from evmassay.proof.verdict import Proof
from evmassay.report.model import listed
from evmassay.report.verdicts import Cause, PocVerdict
from evmassay.scenario import words
from evmassay.system.poc.reading import Reading
from evmassay.system.poc.running import Run, name_of

SUBMITTED = "submitted/Test.t.sol"
"""Where a proof's folder keeps the test. Forge does not compile it."""


@dataclass(frozen=True)
class Judged:
    verdict: PocVerdict
    ascent: Ascent = field(default_factory=Ascent)
    reading: Reading | None = None


@dataclass(frozen=True)
class Judge:
    file: str
    """What the reader calls the test's file."""
    attackers: Sequence[str]
    seed: int
    scope: Callable[[Run], Scope]
    known: Mapping[str, Finding]

    def judged(self, run: Run) -> Judged:
        return self.concluded(run, hear(run, self.attackers, self.seed))

    def concluded(self, run: Run, heard: Heard) -> Judged:
        reading, proof = heard.reading, heard.verdict
        legend = {words.person(name): own for name, own in reading.legend.items()} if reading else {}
        blank = PocVerdict(self.file, name_of(run.test, run.function), "not judged", attackers=legend)
        if isinstance(proof, Objection):
            return Judged(_objected(blank, proof, run), reading=reading)
        assert reading
        provenance = Provenance(
            (*self._notes(run, reading, proof), *filter(None, [heard.retelling])),
            {SUBMITTED: run.compiled.listing.text},
        )
        ascent = ascend(proof, Sources(run.project, reading.system), self.scope(run), provenance, self.known)
        if ascent.finding:
            verdict = replace(blank, outcome="works", finding=ascent.finding)
        elif refusal := ascent.refusal:
            cause: Cause = "set-up" if refusal.gate == "scope" else "fails"
            reason = (
                f"The prover accepts it, but {'' if cause == 'set-up' else f'at the {refusal.gate} rung '}"
            )
            verdict = replace(blank, outcome="refused", cause=cause, reason=f"{reason}{refusal.reason}.")
        else:
            verdict = replace(blank, reason=" ".join(ascent.faults), is_fault=True)
        return Judged(verdict, ascent, reading)

    def _notes(self, run: Run, reading: Reading, proof: Proof) -> Iterator[str]:
        scenario = proof.scenario
        yield f"The attack is that of the test {name_of(run.test, run.function)}, kept in {SUBMITTED}."
        if own_contracts(scenario):
            yield "The proof runs the test's own contracts. Read them before you give it secrets or ffi."
        own = sorted({line for step in scenario.setup if (line := reading.line_of(step))})
        if own:
            lines = f"lines {own[0]} to {own[-1]}" if own[1:] else f"line {own[0]}"
            yield f"The test has a set-up of its own, at {lines}, so check that yours is like it."
        if run.compiled.stands_alone:
            yield "There is no project, so the contracts in the test's own file count as the audited ones."
        unplayed = {*(each.line for each in reading.cheats), *(each.line for each in reading.lost)} - {0}
        if unplayed:
            numbers = listed(list(map(str, sorted(unplayed))))
            yield f"It works without line {numbers}, which could not be played."


def _objected(blank: PocVerdict, objection: Objection, run: Run) -> PocVerdict:
    listing = run.compiled.listing
    line = objection.line or (listing.line_of_function(run.function.name) if objection.cause else 0)
    return replace(
        blank,
        outcome="refused" if objection.cause else "not judged",
        cause=objection.cause,
        reason=objection.reason,
        details=objection.details,
        line=line or None,
        statement=listing.quoted(line) if line else "",
    )
