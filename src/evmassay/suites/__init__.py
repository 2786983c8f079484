"""Benchmark suites. Each is a folder that knows nothing of the others."""

from importlib import import_module
from typing import TYPE_CHECKING

from evmassay.errors import InputError

if TYPE_CHECKING:
    from evmassay.bench.suite import AnySuite

SUITES = {
    name: f"evmassay.suites.{name}.suite" for name in ("pairs", "labelled", "evmbench", "skills", "quests")
}
"""The module whose `SUITE` is each one's class. Only the chosen one is imported."""

ACTIONS = {
    "export": ("evmassay.suites.evmbench.export_command", "write the paired corpus in EVMbench's layout"),
    "images": ("evmassay.suites.evmbench.images_command", "build and tag the images of EVMbench's tasks"),
    "new": ("evmassay.suites.skills.new_command", "make the folder of a new skill benchmark"),
}
"""Suites' own actions of `assay bench`: the module with `add_arguments` and `run`, and a summary."""


def suite_class(name: str) -> "type[AnySuite]":
    if name not in SUITES:
        raise InputError(f"There is no suite {name!r}. Choose from: {', '.join(SUITES)}.")
    suite: type[AnySuite] = import_module(SUITES[name]).SUITE
    return suite
