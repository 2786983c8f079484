"""Benchmark suites. Each is a folder that knows nothing of the others."""

from importlib import import_module
from typing import TYPE_CHECKING

from evmassay.errors import InputError

if TYPE_CHECKING:
    from evmassay.bench.suite import Suite

SUITES = {"pairs": "evmassay.suites.pairs.suite"}
"""The module whose `SUITE` is each one. Only the chosen one is imported."""


def open_suite(name: str) -> "Suite":
    if name not in SUITES:
        raise InputError(f"There is no suite {name!r}. Choose from: {', '.join(SUITES)}.")
    suite: Suite = import_module(SUITES[name]).SUITE
    return suite
