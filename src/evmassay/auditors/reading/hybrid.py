"""The static tools and the search first; then one reading, with what they found as hints."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from evmassay.auditors import slither
from evmassay.auditors.protocol import Auditor, Job
from evmassay.auditors.reading.answers import merged, outcome_for
from evmassay.auditors.reading.parts import Part
from evmassay.auditors.reading.survey import read
from evmassay.auditors.settings import Settings
from evmassay.base.words import counted
from evmassay.findings import ContractReport, Finding, Outcome
from evmassay.models.plan import Stage
from evmassay.report.model import never_succeeded

_MOST_HINTS = 30
_LONGEST_HINT = 240


class Hybrid(Auditor):
    def plan(self, settings: Settings) -> list[Stage]:
        return [Stage("read", each="part")]

    async def audit(self, job: Job) -> Outcome:
        tools = ["patterns", *(["slither"] if await job.work(slither.available) else [])]
        static = [await job.model_free(tool) for tool in tools]
        searched = await job.model_free("search")
        job.keep(searched)
        warnings = merged(finding for outcome in static for finding in outcome.findings)
        reading = await read(job, job.models.get("read"), "hints", hints=partial(_hints, searched, warnings))
        said = outcome_for(job, reading.findings, reading.unread, reading.notes)

        proved = {(each.contract, each.function, each.bug_class) for each in searched.findings}
        claims = (
            each for each in said.findings if (each.contract, each.function, each.bug_class) not in proved
        )
        unread = {(each.file, each.name): each.reason for each in said.contracts if each.status == "skipped"}
        analysers = " and ".join(outcome.analyser or "" for outcome in static)
        note = f"The model saw the search's results, and {counted(len(warnings), 'warning')} by {analysers}."
        return replace(
            searched,
            findings=(*searched.findings, *claims),
            contracts=tuple(_both(each, unread.get((each.file, each.name))) for each in searched.contracts),
            faults=(*(fault for outcome in static for fault in outcome.faults), *searched.faults),
            notes=(*searched.notes, note, *said.notes),
        )


def _both(searched: ContractReport, unread: str | None) -> ContractReport:
    """A contract is checked only if the search and the model both got through it."""
    if unread is None:
        return searched
    return replace(
        searched, status="skipped", reason=" ".join(dict.fromkeys(filter(None, (searched.reason, unread))))
    )


def _hints(searched: Outcome, warnings: Sequence[Finding], part: Part) -> str:
    def told(label: str, findings: Sequence[Finding]) -> list[str]:
        here = (each for each in findings if part.holds(each.file, each.line))
        return [f"{label} at {each.file}:{each.line}, {each.title}" for each in here]

    contracts = [contract for contract in searched.contracts if contract.file in part.files]
    hints = [
        *told("Proved attack", searched.findings),
        *(f"Not searched: {each.name}" for each in contracts if each.status == "skipped"),
        *(f"Inconclusive: {each.name}. {each.reason}" for each in contracts if each.status == "inconclusive"),
        *told("Warning", warnings),
        *(
            f"In the search, {contract.name}.{function.function} {never_succeeded(function)}"
            for contract in contracts
            for function in contract.unreached
        ),
    ]
    lines = [f"- {' '.join(hint.split())[:_LONGEST_HINT]}" for hint in hints[:_MOST_HINTS]]
    more = [f"{len(hints) - _MOST_HINTS} lesser results are not shown."] if len(hints) > _MOST_HINTS else []
    return "\n".join(["The tools' results:", *(lines or ["None."]), *more])


AUDITOR = Hybrid
