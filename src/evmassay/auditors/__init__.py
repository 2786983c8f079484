"""Strategies that turn compiled source into findings."""

from contextlib import AbstractContextManager
from importlib import import_module

from evmassay.auditors.protocol import Auditor
from evmassay.auditors.settings import Settings
from evmassay.errors import InputError

AUDITORS = {
    "search": "evmassay.auditors.search.opening",
    "patterns": "evmassay.auditors.patterns.auditor",
    "slither": "evmassay.auditors.slither.auditor",
}
"""The module whose `opened(settings)` gives each auditor. Only the chosen one is imported."""


def open_auditor(settings: Settings) -> AbstractContextManager[Auditor]:
    """It is opened before compiling, so that it can get ready meanwhile."""
    if settings.auditor not in AUDITORS:
        raise InputError(f"There is no auditor {settings.auditor!r}. Choose from: {', '.join(AUDITORS)}.")
    opened: AbstractContextManager[Auditor] = import_module(AUDITORS[settings.auditor]).opened(settings)
    return opened
