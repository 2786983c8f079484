"""The report for a pull request or a document."""

from collections.abc import Iterator

from evmassay.findings import ContractReport, Finding
from evmassay.report.escape import markdown, markdown_code
from evmassay.report.model import Report, effort, facts, proof_facts, refusal
from evmassay.version import __version__


def render(report: Report) -> str:
    outcome = report.outcome
    blocks = [
        "# Audit report",
        f"By evmassay {__version__}, with seed {outcome.seed}. {report.summary}",
        *(block for finding in outcome.findings for block in _finding(finding, report)),
        "## Contracts",
        "\n".join(
            ["| Contract | File | Status | Detail |", "|---|---|---|---|", *map(_row, outcome.contracts)]
        ),
        *_listing("Refused on the ladder, so not findings", list(map(refusal, outcome.refused))),
        *_listing("Faults", list(outcome.faults)),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _finding(finding: Finding, report: Report) -> Iterator[str]:
    yield f"## {finding.severity.capitalize()}: {markdown(finding.title)}"
    place = markdown_code(f"{finding.file}:{finding.line}")
    yield f"{place} ({markdown(finding.harm)}, {markdown_code(finding.id)})"
    if excerpt := report.excerpt(finding):
        yield f"> {markdown_code(excerpt)}"
    yield "\n".join(f"{number}. {markdown(step)}" for number, step in enumerate(finding.story, 1))
    yield "\n".join(
        [
            *(f"- **{label}:** {markdown(text)}" for label, text in facts(finding)),
            *(f"- **{label}:** {markdown_code(text)}" for label, text in proof_facts(finding)),
        ]
    )


def _row(contract: ContractReport) -> str:
    detail = effort(contract) if contract.status == "searched" else _one_line(contract.reason or "")
    return f"| {markdown(contract.name)} | {markdown(contract.file)} | {contract.status} | {detail} |"


def _listing(heading: str, entries: list[str]) -> list[str]:
    return [f"## {heading}", "\n".join(f"- {_one_line(entry)}" for entry in entries)] if entries else []


def _one_line(text: str) -> str:
    return markdown(" ".join(text.split()))
