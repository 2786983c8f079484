"""What every format renders, and the words that they share."""

import os
import shlex
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from evmassay.errors import AssayError
from evmassay.findings import SEVERITIES, ContractReport, Evidence, Finding, Outcome, Refused
from evmassay.solidity.project import Source

_EVIDENCE: dict[Evidence, str] = {
    "claimed": "nothing was run, so this may be a false alarm",
    "synthetic": "run on the in-process EVM only",
    "standalone": "its Foundry test passes",
    "live": "passes under forge, and as signed transactions on anvil",
}
_LONGEST_EXCERPT = 200


@dataclass(frozen=True)
class Report:
    outcome: Outcome
    sources: Mapping[str, Source] = field(default_factory=dict)
    """By the name that findings and contracts give as their `file`."""
    top: Path | None = None
    """The repository's folder, from which other tools expect paths."""

    def excerpt(self, finding: Finding) -> str | None:
        source = self.sources.get(finding.file)
        # Not splitlines: the compiler's lines end at a line feed alone.
        lines = source.text.split("\n") if source else []
        if not 0 < finding.line <= len(lines):
            return None
        line = lines[finding.line - 1].strip()
        return line if len(line) <= _LONGEST_EXCERPT else line[:_LONGEST_EXCERPT] + "..."

    def reachable(self, file: str) -> str:
        return from_here(self.sources[file].path) if file in self.sources else file

    @property
    def verb(self) -> str:
        """What was done to a contract that was not skipped."""
        return "read" if self.outcome.analyser else "searched"

    @property
    def method(self) -> str:
        analyser = self.outcome.analyser
        return f"static analysis by {analyser}" if analyser else f"seed {self.outcome.seed}"

    def effort(self, contract: ContractReport) -> str:
        if self.outcome.analyser:
            return "nothing was run"
        # Rounded down, so that 100% means every line.
        coverage = "" if contract.coverage is None else f"{int(contract.coverage * 100 + 1e-9)}% of lines, "
        return coverage + counted(contract.calls, "call")

    @property
    def summary(self) -> str:
        """It never lets "no findings" stand alone when something went unchecked."""
        outcome = self.outcome
        searched = sum(contract.status == "searched" for contract in outcome.contracts)
        skipped = len(outcome.contracts) - searched
        counts = Counter(finding.severity for finding in outcome.findings)
        levels = ", ".join(f"{counts[level]} {level}" for level in reversed(SEVERITIES) if counts[level])
        found = f"{counted(len(outcome.findings), 'finding')} ({levels})" if levels else "No findings"
        caveat = "each is an unproved claim" if levels else "this is no sign that the code is safe"
        sentences = [
            f"{found} in {counted(searched, 'contract')} {self.verb}." if searched or levels else "",
            f"Nothing was run: {caveat}." if outcome.analyser and (searched or levels) else "",
            f"{counted(skipped, 'contract')} could not be checked." if skipped else "",
            "The audit was interrupted." if outcome.interrupted else "",
            f"{counted(len(outcome.faults), 'fault')} may have cost findings." if outcome.faults else "",
        ]
        return " ".join(filter(None, sentences))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def from_here(path: Path) -> str:
    """A path that opens from the working folder."""
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def facts(finding: Finding) -> list[tuple[str, str]]:
    """What follows the story, each with its label."""
    return [
        *([("Outcome", finding.outcome)] if finding.outcome else []),
        *([("Loss", finding.loss)] if finding.loss else []),
        *(("Assumes", assumption) for assumption in finding.assumes),
        ("Evidence", f"{finding.evidence}: {_EVIDENCE[finding.evidence]}"),
        *([("Advice", finding.advice)] if finding.advice else []),
        *(("Note", note) for note in finding.notes),
    ]


def proof_facts(finding: Finding) -> list[tuple[str, str]]:
    """Like `facts`, but to be copied and pasted."""
    if finding.proof is None:
        return []
    folder = from_here(finding.proof)
    command = os.environ.get("ASSAY_COMMAND", "assay")
    return [("Proof", folder), ("Re-check", f"{command} prove {shlex.quote(folder)}")]


def tag(finding: Finding) -> str:
    """A claim has shown no harm, so it goes by its detector."""
    return f"claimed by {finding.detector}" if finding.detector else finding.harm


def bullets(finding: Finding) -> list[tuple[str, str]]:
    """The story's sentences, each with its mark. Those of a claim are no steps, so they have no numbers."""
    claimed = finding.evidence == "claimed"
    return [("-" if claimed else f"{number}.", step) for number, step in enumerate(finding.story, 1)]


def refusal(refused: Refused) -> str:
    return f"{refused.contract}.{refused.function}, at the {refused.rung} rung: {refused.reason}"


def explain(error: BaseException) -> str:
    if isinstance(error, AssayError):
        return str(error)
    return f"{type(error).__name__}: {error}".removesuffix(": ")
