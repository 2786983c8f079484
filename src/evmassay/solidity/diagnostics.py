"""The compiler's errors, as one message each."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

CRASH = "Crash"
"""Our kind for a compiler that died or overran, which is no verdict on the source."""

_STAGES = ("ParserError", "SyntaxError", "DeclarationError", "TypeError")
_TOO_DEEP = re.compile(r"stack too deep|too deep in(side)? the stack|StackTooDeep", re.IGNORECASE)


@dataclass(frozen=True)
class Diagnostic:
    kind: str
    message: str
    source: str | None = None
    line: int | None = None

    @property
    def is_stack_too_deep(self) -> bool:
        return bool(_TOO_DEEP.search(self.message))


def errors_of(output: Mapping[str, Any], texts: Mapping[str, str]) -> tuple[Diagnostic, ...]:
    return tuple(_read(entry, texts) for entry in output.get("errors", ()) if entry["severity"] == "error")


def progress(errors: Sequence[Diagnostic]) -> tuple[int, int]:
    """How far the compiler got. The release that got furthest is likeliest to be the author's."""
    first = errors[0]
    stage = _STAGES.index(first.kind) if first.kind in _STAGES else len(_STAGES)
    return stage, (first.line or 0) if stage == 0 else -len(errors)


def explain(errors: Sequence[Diagnostic], target: str, version: str) -> str:
    first = errors[0]
    if first.kind == CRASH and not first.is_stack_too_deep:
        return f"{target} could not be compiled: {first.message}."
    place = f"{first.source}:{first.line}" if first.source and first.line else first.source or target
    importer = f", which {target} imports," if first.source not in (None, target) else ""
    cause, cure = (
        f"{first.kind}: {first.message}",
        "Correct the source, or its pragma if it needs another release",
    )
    if first.is_stack_too_deep:
        cause, cure = "the stack is too deep, even with the optimizer", "Use fewer local variables"
    more = f" (and {len(errors) - 1} more)" if len(errors) > 1 and not first.is_stack_too_deep else ""
    return f"{place}{importer} does not compile with solc {version}: {cause}{more}. {cure}."


def _read(entry: Mapping[str, Any], texts: Mapping[str, str]) -> Diagnostic:
    message = " ".join((entry.get("message") or entry.get("formattedMessage") or "").split())
    kind, message = entry.get("type", "Error"), message[:500].rstrip(".")
    location = entry.get("sourceLocation") or {}
    source, start = location.get("file", ""), location.get("start", -1)
    if source in texts:
        # solc counts bytes, not characters.
        line = texts[source].encode().count(b"\n", 0, start) + 1 if start >= 0 else None
        return Diagnostic(kind, message, source, line)
    # The oldest releases give the place only in prose.
    prose = re.match(r"(.+?):(\d+):\d+:", entry.get("formattedMessage", ""))
    if prose and prose[1] in texts:
        return Diagnostic(kind, message, prose[1], int(prose[2]))
    return Diagnostic(kind, message)
