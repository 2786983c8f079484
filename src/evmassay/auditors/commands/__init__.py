"""Agents that work in a sandbox: our shell loop, command-line agents, and users' own."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from evmassay.auditors.commands.entry import Entry
from evmassay.auditors.commands.roster import Roster, load_roster

if TYPE_CHECKING:
    from evmassay.auditors.commands.working import Worked, work
    from evmassay.auditors.job import ModelAuditor
    from evmassay.auditors.settings import Settings

__all__ = ["Entry", "Roster", "Worked", "auditors", "load_roster", "work"]


def auditors(settings: "Settings") -> Mapping[str, "ModelAuditor"]:
    from evmassay.auditors.commands.auditor import CommandAuditor

    return {name: CommandAuditor(entry) for name, entry in load_roster(settings.agents_file).agents.items()}


def __getattr__(name: str) -> Any:
    """Listing agents must not cost the import of Inspect."""
    if name not in ("Worked", "work"):
        raise AttributeError(name)
    from evmassay.auditors.commands import working

    return getattr(working, name)
