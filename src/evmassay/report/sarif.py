"""SARIF 2.1.0, within what GitHub's code scanning takes.

A finding in the baseline keeps its alert open, and one that a comment accepts has no alert.
"""

import json
import os
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from evmassay.base.escape import markdown, terminal
from evmassay.findings import SEVERITIES, Finding
from evmassay.report import systems
from evmassay.report.model import Report, bullets, facts, never_succeeded, proof_facts, suspicion
from evmassay.version import __version__

Json = dict[str, Any]

MOST_RESULTS = 5_000
"""GitHub keeps no more of a run, and refuses one with five times as many."""
LONGEST_DESCRIPTION = 1_000
MOST_BYTES = 9_000_000
"""Of results. GitHub takes 10 MB once compressed, so this is safe whatever the text."""

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LONGEST_SENTENCE = 1_000
_MOST_NOTIFICATIONS = 200
_LEVELS = {"high": "error", "medium": "warning", "low": "note"}
_SCORES = {"high": "8.0", "medium": "5.5", "low": "2.0"}
_PROVED = (
    "The attack was run beside a control without it, and only the attack shows the harm. Its proof is a "
    "Foundry project. After a fix, run: assay prove PROOF --against PATH"
)
_CLAIMED = "A static check or a model made this claim. Nothing was run, so it may be a false alarm."


def render(report: Report) -> str:
    outcome = report.outcome
    # Known findings stay, or their alerts would close as fixed. GitHub has no use for `suppressions`,
    # so one that a comment accepts is left out.
    known = [each.finding for each in outcome.accepted if each.by == "baseline"]
    new = {finding.id for finding in outcome.findings}
    ranked = sorted(
        [*outcome.findings, *known], key=lambda f: (f.id not in new, -SEVERITIES.index(f.severity))
    )
    results: list[Json] = []
    room = MOST_BYTES
    for finding in ranked[:MOST_RESULTS]:
        result = _result(finding, report)
        if known:
            result["baselineState"] = "new" if finding.id in new else "unchanged"
        room -= len(_dump(result)) + len(_dump(_rule(finding)))
        if room < 0:
            break
        results.append(result)
    rules = {_rule_id(finding): _rule(finding) for finding in ranked[: len(results)]}
    notifications = list(_notifications(report, len(ranked) - len(results)))
    run = {
        "tool": {"driver": {"name": "evmassay", "version": __version__, "rules": list(rules.values())}},
        "invocations": [
            {
                "executionSuccessful": not (outcome.faults or outcome.interrupted),
                "toolExecutionNotifications": notifications[:_MOST_NOTIFICATIONS],
            }
        ],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    signature = {"generator": f"evmassay {__version__}"}
    return _dump({"version": "2.1.0", "properties": signature, "$schema": _SCHEMA, "runs": [run]}) + "\n"


def _dump(value: Json) -> str:
    return json.dumps(value, indent=1, ensure_ascii=True)


def _rule_id(finding: Finding) -> str:
    """GitHub takes an alert's severity from its rule, so each severity is a rule of its own."""
    name = f"claimed/{finding.detector}" if finding.detector else finding.bug_class
    return f"{quote(name, errors='replace')[:200]}/{finding.severity}"


def _rule(finding: Finding) -> Json:
    claimed = finding.evidence == "claimed"
    kind = _plain(finding.detector or finding.bug_class)[:200]
    summary = f"Unproved claim: {kind}" if claimed else f"Proved attack: {kind}"
    meaning = _CLAIMED if claimed else _PROVED
    return {
        "id": _rule_id(finding),
        "shortDescription": {"text": summary},
        "fullDescription": {"text": f"{summary}. {meaning}"[:LONGEST_DESCRIPTION]},
        "help": {"text": meaning},
        "defaultConfiguration": {"level": _LEVELS[finding.severity]},
        "properties": {
            "tags": ["security", "solidity"],
            "precision": "medium" if claimed else "very-high",
            "security-severity": _SCORES[finding.severity],
        },
    }


def _result(finding: Finding, report: Report) -> Json:
    title = f"{finding.title.removesuffix('.')}."
    labelled = [*facts(finding), *proof_facts(finding)]
    plain = [
        _plain(title),
        *(f"{mark} {_plain(step)}" for mark, step in bullets(finding)),
        *(f"{label}: {_plain(text)}" for label, text in labelled),
    ]
    marked = [
        _marked(title),
        "\n".join(f"{mark} {_marked(step)}" for mark, step in bullets(finding)),
        *(f"**{label}:** {_marked(text)}" for label, text in labelled),
    ]
    return {
        "ruleId": _rule_id(finding),
        "level": _LEVELS[finding.severity],
        "message": {"text": "\n".join(plain), "markdown": "\n\n".join(filter(None, marked))},
        "locations": [_location(report, finding.file, max(1, finding.line))],
        # upload-sarif adds GitHub's own, `primaryLocationLineHash`, and warns of any other value there.
        "partialFingerprints": {"evmassayFindingId/v1": finding.id},
        "properties": {"id": finding.id, "evidence": finding.evidence, "harm": finding.harm},
    }


def _location(report: Report, file: str, line: int) -> Json:
    text = report.line(file, line) or ""
    start = len(text) - len(text.lstrip()) + 1
    region = {"startLine": line, "startColumn": start, "endLine": line, "endColumn": len(text) + 1}
    uri = quote(os.fsencode(report.from_top(file)))
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _notifications(report: Report, left_out: int) -> Iterator[Json]:
    def notice(level: str, text: str, file: str | None = None) -> Json:
        place = {"locations": [_location(report, file, 1)]} if file else {}
        return {"level": level, "message": {"text": _plain(" ".join(text.split()))}, **place}

    outcome = report.outcome
    if left_out:
        yield notice("warning", f"{left_out:,} more findings are in report.json: GitHub would not take them.")
    yield from (notice("error", fault) for fault in outcome.faults)
    for each in (each for each in outcome.contracts if each.status == "skipped"):
        yield notice("warning", f"{each.name} could not be checked: {each.reason}", each.file)
    for each in (each for each in outcome.contracts if each.status == "inconclusive"):
        yield notice("warning", f"The search of {each.name} is inconclusive: {each.reason}", each.file)
    for each in (each for each in outcome.contracts if each.status == "searched" and each.reason):
        yield notice("note", f"{each.name}: {each.reason}", each.file)
    yield from (notice("note", note) for note in outcome.notes)
    for suspected in outcome.suspicions:
        yield notice("note", f"Suspected, but not proved: {suspicion(suspected)}", suspected.file)
    for accepted in (each for each in outcome.accepted if each.by == "comment"):
        yield notice("note", f"A comment accepts {accepted.finding.title}: {accepted.reason}")
    for each in outcome.contracts:
        for function in each.unreached:
            words = f"{each.name}.{function.function} never succeeded: {never_succeeded(function)}"
            yield notice("note", words, each.file)
    for system in outcome.systems:
        yield notice("note", f"Checked {systems.title(system)}. {systems.effort(system)}")
    for system in outcome.systems:
        yield from (notice("note", f"Refused: {systems.refusal(each)}") for each in system.refused)
    for system in outcome.systems:
        yield from (notice("note", f"Story: {systems.told(each)}") for each in system.stories)


def _plain(text: str) -> str:
    """Even in SARIF's plain text, brackets make a link and braces a placeholder."""
    return _braces(re.sub(r"[\\\[\]]", r"\\\g<0>", terminal(text)[:_LONGEST_SENTENCE]))


def _marked(text: str) -> str:
    return _braces(markdown(text[:_LONGEST_SENTENCE]))


def _braces(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
