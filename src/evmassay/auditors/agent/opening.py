"""What a conversation is first told of the project."""

from evmassay.auditors.agent.bank import Bank
from evmassay.auditors.reading.parts import Shelf
from evmassay.auditors.reading.tools import Library
from evmassay.models.metered import MeteredModel

_MOST_TOKENS = 24_000
_MOST_LISTED = 100


def opening(bank: Bank, model: MeteredModel) -> str:
    """The audited source itself if it leaves the model room to work, and otherwise a list of it."""
    scope, shelf = bank.job.scope, Shelf(bank.job.scope)
    names = f"Contracts under audit: {', '.join(map(bank.name_of, scope.targets))}"
    parts = shelf.cut(shelf.whole, min(_MOST_TOKENS, model.context_tokens // 4))
    if len(parts) == 1:
        return f"{names}\n{shelf.shown(parts[0])}"
    listing = Library.of(scope).listing().split("\n")
    more = [f"and {len(listing) - _MOST_LISTED} more, which list_files names"] * (len(listing) > _MOST_LISTED)
    return "\n".join((names, "Read them with the tools. The files are:", *listing[:_MOST_LISTED], *more))
