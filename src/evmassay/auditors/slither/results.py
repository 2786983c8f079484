"""Slither's results as claims."""

import re
from collections.abc import Iterator, Mapping, Sequence

from evmassay.auditors.claims import Claim, is_dependency
from evmassay.auditors.protocol import Scope
from evmassay.auditors.slither.answer import DetectorInfo, DetectorResult, DetectorResults, Element
from evmassay.auditors.slither.program import NotAnalysed
from evmassay.findings import Severity
from evmassay.solidity.graph import closure
from evmassay.solidity.outline import lineage
from evmassay.solidity.project import Artifact, Source
from evmassay.solidity.syntax import header

_SEVERITIES: dict[str, Severity] = {"High": "high", "Medium": "medium", "Low": "low"}
_PLACE = re.compile(r"\(([^()\n]+)#(\d+)(?:-\d+)?\)")
_LINK = re.compile(r"\[([^\]]+)\]\([^)]+\)")
_CLASSES = {
    "reentrancy": r"reentrancy-.*",
    "access-control": r"arbitrary-send-.*|protected-vars|unprotected-upgrade",
    "selfdestruct": r"suicidal",
    "delegatecall": r"controlled-delegatecall",
    "unchecked-call": r"unchecked-.*|unused-return",
    "randomness": r"weak-prng",
    "arithmetic": r"divide-before-multiply|incorrect-exp|incorrect-shift",
    "accounting": r"msg-value-loop|delegatecall-loop",
    "storage": r"uninitialized-storage",
}
"""Our name for a class -> Slither's checks of it. Any other check is a class of its own."""


def claims_of(results: DetectorResults, targets: Sequence[Artifact], scope: Scope) -> Iterator[Claim]:
    sources, owners = scope.project.sources, _owners(targets, scope)
    checks = {check.check: check for check in results.checks}
    for result in (result for result in results.detectors if result.impact in _SEVERITIES):
        named = {each.source_mapping.filename_relative for each in result.elements}
        if strangers := named - {"", *sources}:
            raise NotAnalysed(f"Slither reported on {min(strangers)}, which is not a file that it was given.")
        ours = [each for each in result.elements if _owner(each, sources) in owners]
        if ours:
            check = checks.get(result.check, DetectorInfo(check=result.check, title=result.check))
            yield _claim(result, check, ours, scope)


def _owners(targets: Sequence[Artifact], scope: Scope) -> set[str]:
    """The targets and the user's own code that they are made of. Code outside any contract has no name."""
    project = scope.project
    files = {name for target in targets for name in closure(project.sources, target.source)}
    parts = {(each.source, each.name) for target in targets for each in lineage(project, target)}
    parts |= {(target.source, target.name) for target in targets}
    for file in files:
        kinds = header(project.sources[file].text).kinds
        parts |= {(file, ""), *((file, name) for name, kind in kinds.items() if kind == "library")}
    return {f"{file}:{name}" for file, name in parts if not is_dependency(project.sources[file])}


def _source(element: Element, sources: Mapping[str, Source]) -> str:
    name = element.source_mapping.filename_relative
    return name if name in sources else ""


def _owner(element: Element, sources: Mapping[str, Source]) -> str:
    contract = element.within("contract")
    return f"{_source(contract or element, sources)}:{contract.name if contract else ''}"


def _claim(result: DetectorResult, check: DetectorInfo, elements: Sequence[Element], scope: Scope) -> Claim:
    sources, subject = scope.project.sources, elements[0]
    if subject.type == "contract":
        subject = next((each for each in elements if each.type == "function"), subject)
    owner, function = _owner(subject, sources), _function(subject)
    statements = (each for each in elements if each.type == "node" and _owner(each, sources) == owner)
    place = next((each for each in statements if _function(each) == function), subject)
    source = _source(place, sources) or owner.rpartition(":")[0]
    classes = (name for name, pattern in _CLASSES.items() if re.fullmatch(pattern, result.check))
    told = _PLACE.sub(lambda found: _place(found, source, scope), result.description)
    lines = (line.strip().removeprefix("- ") for line in told.split("\n"))
    return Claim(
        detector=result.check,
        title=check.title,
        bug_class=next(classes, result.check),
        severity=_SEVERITIES[result.impact],
        owner=owner,
        function=function,
        source=source,
        line=sources[source].text.encode().count(b"\n", 0, place.source_mapping.start) + 1,
        reasons=(*filter(None, lines), f"Slither's confidence in this check is {result.confidence.lower()}."),
        advice=" ".join(_LINK.sub(r"\1", check.recommendation).split()) or None,
    )


def _place(found: re.Match[str], source: str, scope: Scope) -> str:
    name, line = found.groups()
    return f"(line {line})" if name == source else f"({scope.files.get(name, name)}:{line})"


def _function(element: Element) -> str:
    function, contract = element.within("function"), element.within("contract")
    if function is None:
        return ""
    builds = function.name.startswith("slitherConstructor") or (contract and function.name == contract.name)
    return "constructor" if builds else function.name
