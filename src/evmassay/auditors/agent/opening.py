"""What a conversation is first told of the project."""

from evmassay.auditors.agent.state import AuditState
from evmassay.auditors.reading.parts import SourceParts
from evmassay.auditors.reading.tools import Library
from evmassay.models.metered import MeteredModel

_MOST_TOKENS = 24_000
_MOST_LISTED = 100


def opening(state: AuditState, model: MeteredModel) -> str:
    """The audited source itself if it leaves the model room to work, and otherwise a list of it."""
    scope, source = state.job.scope, SourceParts(state.job.scope)
    names = f"Contracts under audit: {', '.join(map(state.name_of, scope.targets))}"
    parts = source.cut(source.whole, min(_MOST_TOKENS, model.context_tokens // 4))
    if len(parts) == 1:
        return f"{names}\n{source.shown(parts[0])}"
    listing = Library.of(scope).listing().split("\n")
    if (more := len(listing) - _MOST_LISTED) > 0:
        listing[_MOST_LISTED:] = [f"and {more} more, which list_files names"]
    return "\n".join((names, "Read them with the tools. The files are:", *listing))
