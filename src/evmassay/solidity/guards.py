"""The functions whose source asks who calls, and nothing else, in one statement."""

import re

from evmassay.solidity.outline import lineage
from evmassay.solidity.project import Artifact, Project
from evmassay.solidity.syntax import without_comments

_CALLER = r"(?:msg\.sender|_msgSender\(\))"
_KEPT = r"(?P<kept{}>[\w$]+)(?:\(\))?"
_IS_THE_HOLDER = (
    rf"(?:{_CALLER}=={_KEPT.format(1)}|{_KEPT.format(2)}=={_CALLER}|(?P<kept3>[\w$]+)\[{_CALLER}\])"
)
_GUARD = re.compile(rf"(?<=[{{;])(?:require\(|assert\()?{_IS_THE_HOLDER}[,);]")
_ASKED = re.compile(rf"(?<=[{{;])([\w$]+)\((?:[\w$]+,)?(?:{_CALLER})?\);")


def guarded(project: Project, artifact: Artifact) -> tuple[str, ...]:
    """Such a statement in a function or its modifiers shows a right, even if its answer is thrown away."""
    ancestry = lineage(project, artifact)
    views = [e for e in artifact.abi if e["type"] == "function" and e["stateMutability"] in ("view", "pure")]
    kept = {name for contract in ancestry for name in contract.variables} | {view["name"] for view in views}
    questions = {view["name"] for view in views if [each["type"] for each in view["outputs"]] == ["bool"]}
    texts: dict[str, tuple[str, tuple[str, ...], bool]] = {}
    for contract in reversed(ancestry):
        lines = without_comments(project.sources[contract.source].text).split("\n")
        for function in (each for each in contract.functions if each.has_body):
            text = "".join("".join(lines[function.line - 1 : function.end_line]).split())
            texts[function.name] = _outermost(text), function.calls, function.is_modifier

    def asks(name: str) -> bool:
        text, _, is_modifier = texts[name]
        compares = any(kept.intersection(found.groupdict().values()) for found in _GUARD.finditer(text))
        return compares or any(
            found[1] in questions and (is_modifier or "ender" in found[0]) for found in _ASKED.finditer(text)
        )

    def modifiers(calls: tuple[str, ...]) -> list[str]:
        return [name for name in calls if name in texts and texts[name][2]]

    offered = {entry.get("name") for entry in artifact.abi} - {view["name"] for view in views}
    found = (
        name
        for name, (_, calls, _) in texts.items()
        if name in offered and any(map(asks, (name, *modifiers(calls))))
    )
    return tuple(sorted(found))


def _outermost(text: str) -> str:
    """A body without its inner blocks, since a check in one of those holds only sometimes."""
    start, _, body = text.partition("{")
    while (inner := re.sub(r"\{[^{}]*\}(?=.*\})", ";", body)) != body:
        body = inner
    return f"{start}{{{body}"
